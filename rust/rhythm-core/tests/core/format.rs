mod any_input;
mod attachments;
mod kinds;
mod midi;
mod osu;
mod pack;
mod stepmania;
mod writers;

use rhythm_core::chart::Chart;
use rhythm_core::format::{Format, ReadOptions, Song};

const OSU: &str = include_str!("samples/stairs.osu");
const SM: &str = include_str!("samples/stairs.sm");
const SSC: &str = include_str!("samples/stairs.ssc");

fn read(format: Format, bytes: impl AsRef<[u8]>) -> Song {
    format
        .read(bytes.as_ref(), &ReadOptions::default())
        .unwrap()
}

#[track_caller]
fn assert_refused(format: Format, bytes: impl AsRef<[u8]>, message: &str) {
    let refusal = format
        .read(bytes.as_ref(), &ReadOptions::default())
        .map(drop)
        .unwrap_err()
        .0;
    assert!(refusal.contains(message), "{refusal:?} lacks {message:?}");
}

/// `text` with one part changed, which must be there.
#[track_caller]
fn with(text: &str, part: &str, instead: &str) -> String {
    assert!(text.contains(part), "{part:?} is not in the sample");
    text.replacen(part, instead, 1)
}

/// Each note's start, lane and end, in whole milliseconds.
fn played(chart: &Chart) -> Vec<(i64, usize, i64)> {
    let round = |seconds: f64| (seconds * 1000.0).round() as i64;
    let notes = chart.notes().iter();
    notes
        .map(|it| {
            (
                round(chart.time_of(it)),
                it.lane,
                round(chart.end_time_of(it)),
            )
        })
        .collect()
}

fn speeds(chart: &Chart) -> Vec<(f64, f64)> {
    chart
        .scroll_speeds()
        .iter()
        .map(|it| (it.beat, it.speed))
        .collect()
}

#[test]
fn the_way_a_file_was_saved_changes_no_note() {
    for (format, text) in [(Format::Osu, OSU), (Format::Sm, SM), (Format::Ssc, SSC)] {
        let all_played = |bytes: &[u8]| {
            read(format, bytes)
                .charts
                .iter()
                .map(played)
                .collect::<Vec<_>>()
        };
        let texts = [
            format!("\u{FEFF}\n{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \t\n\n  "),
            text.replace(',', " , ").replace('=', " = "),
            text.to_uppercase(),
            text.to_lowercase().replace("00l0", "00L0"),
            text.trim_end().into(),
        ];
        let utf16 = format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        // In Shift-JIS, whose second byte here is a backslash, and in Latin-1.
        let titles = [b"\x95\x5C".as_slice(), b"Caf\xE9"].map(|title| {
            let (before, after) = text
                .split_once("Stairs;")
                .or(text.split_once("Stairs\n"))
                .unwrap();
            let end = if format == Format::Osu { "\n" } else { ";" };
            [before.as_bytes(), title, end.as_bytes(), after.as_bytes()].concat()
        });
        for bytes in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16])
            .chain(titles)
        {
            assert_eq!(
                all_played(&bytes),
                all_played(text.as_bytes()),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_format_is_known_by_its_ending_in_any_case() {
    assert_eq!(Format::of("a.b/Song.SSC"), Ok(Format::Ssc));
    assert_eq!(Format::of("song.midi"), Ok(Format::Midi));
    assert!(Format::of("osu").is_err() && Format::of("song.osu.import").is_err());
}

#[test]
fn each_chart_has_a_name_and_a_file_name_of_its_own() {
    let chart = |name| format!("#NOTES:dance-single:{name}:Edit:1::1;");
    let song = read(
        Format::Sm,
        ["Up/Down", "up/down", "Up..Down"].map(chart).concat(),
    );
    let names: Vec<_> = song.charts.iter().map(|it| &it.info.difficulty).collect();
    assert_eq!(names, ["Up/Down", "up/down 2", "Up..Down"]);
    assert_eq!(
        song.file_stems("a"),
        ["a-up-down", "a-up-down-2", "a-up-down-3"]
    );
}

#[test]
fn names_in_an_older_encoding_keep_their_letters() {
    use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, title) in [
        (SHIFT_JIS, "夜空のソラ表"),
        (WINDOWS_1252, "Déjà l’été"),
        (WINDOWS_1252, "Größe"),
        (WINDOWS_1251, "Калинка"),
        (EUC_KR, "아리랑 고개"),
    ] {
        for (format, text) in [(Format::Osu, OSU), (Format::Ssc, SSC)] {
            let text = text.replace("Stairs", title);
            // A line that another editor has added stays as it is.
            let (before, after) = text.split_once("Rhythm").unwrap();
            let [before, after] = [before, after].map(|it| encoding.encode(it).0);
            let song = read(format, [&*before, "Bjørn".as_bytes(), &after].concat());
            let info = &song.charts[0].info;
            assert_eq!(
                [&info.title, &info.audio, &info.artist],
                [&format!("Re: {title}"), &format!("{title}.ogg"), "Bjørn"]
            );
            assert!(song.warnings[0].starts_with("text that is not UTF-8 was read as"));
        }
    }
}
