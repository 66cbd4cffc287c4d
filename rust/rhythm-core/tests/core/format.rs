mod any_input;
mod attachments;
mod bms;
mod funkin;
mod guitar;
mod kinds;
mod midi;
mod osu;
mod pack;
mod quaver;
mod stepmania;
mod tja;
mod writers;

use rhythm_core::Invalid;
use rhythm_core::chart::Chart;
use rhythm_core::files::{Disk, join, split};
use rhythm_core::format::{Format, ReadOptions, Song};
use rhythm_core::library::{self, Location};
use rhythm_core::rules::Rules;

const OSU: &str = include_str!("samples/stairs.osu");
const SM: &str = include_str!("samples/stairs.sm");
const SSC: &str = include_str!("samples/stairs.ssc");

fn read(format: Format, bytes: impl AsRef<[u8]>) -> Song {
    format
        .read(bytes.as_ref(), &ReadOptions::default())
        .unwrap()
}

fn read_with_kinds(format: Format, text: &str) -> Song {
    let options = ReadOptions {
        kinds: true,
        ..ReadOptions::default()
    };
    format.read(text.as_bytes(), &options).unwrap()
}

/// Reads the first of these files, in a library that has them all.
fn open_among(files: &[(&str, &[u8])], options: &ReadOptions) -> Song {
    try_open_among(files, options).unwrap()
}

fn try_open_among(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Song, Invalid> {
    let (home, disk) = (tempfile::tempdir().unwrap(), Disk::default());
    for (name, contents) in files {
        let path = home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    let library = disk.path_of(home.path()).unwrap();
    let path = join(&library, files[0].0);
    let (folder, name) = split(&path);
    let location = Location {
        folder: folder.into(),
        library,
    };
    library::open(&disk, &location, name, options)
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

fn kinds_of(chart: &Chart) -> Vec<&str> {
    chart.notes().iter().map(|note| note.kind()).collect()
}

/// Each cue's time in whole milliseconds, and its name.
fn cues(chart: &Chart) -> Vec<(i64, &str)> {
    let time = |beat| (chart.tempo.beat_to_time(beat) * 1000.0).round() as i64;
    chart
        .cues()
        .iter()
        .map(|it| (time(it.beat), &*it.name))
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

/// The samples of the games that came with rules of their own.
const OTHER_GAMES: &[(Format, &str)] = &[
    (Format::Tja, tja::TJA),
    (Format::Qua, quaver::QUA),
    (Format::CloneHero, guitar::CHART),
    (Format::Bms, bms::BMS),
    (Format::Funkin, funkin::OLDER),
    (Format::Funkin, funkin::NEWER),
];

#[test]
fn line_ends_spaces_and_byte_order_marks_change_no_chart() {
    for &(format, text) in OTHER_GAMES {
        let utf16 = format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        let texts = [
            format!("\u{FEFF}\n{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n\n"),
            text.trim_end().into(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read(format, bytes).charts, read(format, text).charts);
        }
    }
}

#[test]
fn each_game_names_rules_that_list_its_kinds() {
    for &(format, text) in OTHER_GAMES {
        for chart in read_with_kinds(format, text).charts {
            let rules = Rules::preset(chart.info.data["rules"].as_str().unwrap()).unwrap();
            rules.check().unwrap();
            // A singer's other kinds only change the pose.
            let is_pose = |kind| ["", "Alt Animation", "cheer"].contains(&kind);
            let mut kinds = kinds_of(&chart).into_iter();
            assert!(
                kinds.all(|it| is_pose(it) || rules.kind(it).is_some()),
                "{format:?}"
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
