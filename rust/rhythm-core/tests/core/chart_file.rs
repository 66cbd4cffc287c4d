use proptest::prelude::*;
use rhythm_core::chart::{Chart, Extra, MAX_DATA_DEPTH, MAX_FILE_BYTES, MAX_NOTES, Note};
use rhythm_core::tempo::TempoMap;

const VERSION_1: &str = include_str!("samples/chart-1.rchart");

fn read(text: &str) -> Chart {
    Chart::from_rchart(text.as_bytes()).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Chart::from_rchart(text.as_ref()).map(drop).unwrap_err().0
}

fn with_notes(notes: &str) -> String {
    format!(r#"{{"version":1,"lanes":4,"tempo":[{{"beat":0,"bpm":120}}],"notes":[{notes}]}}"#)
}

fn spans(chart: &Chart) -> Vec<(f64, f64)> {
    let span = |note| (chart.time_of(note), chart.end_time_of(note));
    chart.notes().iter().map(span).collect()
}

#[test]
fn the_manuals_example_reads_as_it_says() {
    let manual = include_str!("../../../../docs/chart-format.md");
    let chart = read(
        manual
            .split("```")
            .nth(1)
            .unwrap()
            .trim_start_matches("json"),
    );
    assert_eq!(spans(&chart), [(0.25, 0.25), (1.0, 2.0), (2.25, 2.25)]);
    assert_eq!(chart.tempo.beat_to_time(chart.cues()[0].beat), 16.75);
}

#[test]
fn version_1_is_read_and_written_back_byte_for_byte() {
    let chart = read(VERSION_1);
    assert_eq!(spans(&chart), [(0.0, 0.0), (1.75, 3.5), (5.5, 5.5)]);
    assert_eq!(
        (chart.info.difficulty.as_str(), chart.info.preview),
        ("Difícil", 12.5)
    );
    assert_eq!((chart.lanes(), chart.notes()[2].kind()), (6, "gold"));
    assert_eq!(chart.to_rchart(), VERSION_1);
}

#[test]
fn four_fields_are_enough() {
    assert_eq!(read(&with_notes("")), Chart::default());
    assert_eq!(read(&Chart::default().to_rchart()), Chart::default());
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let utf16 = format!("\u{FEFF}{VERSION_1}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let floats = [
        "\"version\": 1",
        "\"lanes\": 6",
        "\"lane\": 5",
        "\"beats_per_bar\": 3",
    ]
    .iter()
    .fold(VERSION_1.to_owned(), |text, whole| {
        text.replace(whole, &format!("{whole}.0"))
    });
    let texts = [
        format!("\u{FEFF}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n\t\r\n"),
        floats,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Chart::from_rchart(&bytes), Ok(read(VERSION_1)));
    }
}

#[test]
fn a_wrong_value_is_named_with_its_place() {
    for (right, wrong, message) in [
        (
            "\"version\": 1",
            "\"version\": 3, \"new\": 1",
            "version 3 is newer",
        ),
        ("\"version\": 1", "\"version\": 0", "version must be"),
        ("\"version\": 1,", "", "missing field `version`"),
        (
            "\"lanes\": 6",
            "\"lanes\": 33",
            "lanes must be from 1 to 32, not 33",
        ),
        ("\"lanes\": 6,", "\"lanes\": 6", "line 9"),
        (
            "\"lane\": 5",
            "\"lane\": 6",
            "notes[0]: lane must be from 0 to 5, not 6",
        ),
        (
            "\"lane\": 5",
            "\"lane\": -1",
            "notes[0].lane: expected a whole number",
        ),
        (
            "\"lane\": 5",
            "\"lane\": 1.5",
            "notes[0].lane: expected a whole number",
        ),
        (
            "\"lane\": 5",
            "\"lane\": 5, \"lane\": 4",
            "duplicate field `lane`",
        ),
        ("\"length\": 2", "\"lenght\": 2", "unknown field `lenght`"),
        (
            "\"length\": 2",
            "\"length\": -2",
            "notes[1]: length must be",
        ),
        (
            "\"beat\": 9",
            "\"beat\": \"9\"",
            "notes[2].beat: invalid type",
        ),
        ("\"beat\": 9", "\"beat\": 1e999", "line 29"),
        ("\"bpm\": 60", "\"bpm\": 0", "tempo[1]: bpm must be"),
        ("\"bpm\": 60", "\"bpm\": NaN", "line 12"),
        ("_bar\": 3", "_bar\": 0", "tempo[1]: beats_per_bar must be"),
        (
            "\"seconds\": 0.5",
            "\"seconds\": -1",
            "stops[0]: seconds must be",
        ),
    ] {
        let refusal = refusal(VERSION_1.replace(right, wrong));
        assert!(refusal.contains(message), "{wrong}: {refusal}");
    }
}

#[test]
fn another_encoding_is_refused_by_its_line() {
    let latin1: Vec<u8> = VERSION_1.chars().map(|letter| letter as u8).collect();
    assert!(refusal(latin1).starts_with("line 5 is not UTF-8"));
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..VERSION_1.trim_end().len() {
        assert!(refusal(&VERSION_1.as_bytes()[..length]).contains("line"));
    }
}

#[test]
fn the_limit_on_notes_is_exact() {
    let notes = vec![r#"{"beat":1,"lane":0}"#; MAX_NOTES].join(",");
    assert_eq!(read(&with_notes(&notes)).notes().len(), MAX_NOTES);
    assert!(refusal(with_notes(&(notes + r#",{"beat":1,"lane":0}"#))).contains("1,000,000"));
}

#[test]
fn the_limits_on_size_and_depth_are_named() {
    assert!(refusal(vec![0; MAX_FILE_BYTES as usize + 1]).contains("128 MiB"));
    let nested = |depth: usize| {
        let data = r#"{"a":"#.repeat(depth) + "1" + &"}".repeat(depth);
        with_notes(&format!(r#"{{"beat":0,"lane":0,"data":{data}}}"#))
    };
    assert_eq!(read(&nested(MAX_DATA_DEPTH)).notes().len(), 1);
    for depth in [MAX_DATA_DEPTH + 1, 100_000] {
        assert!(refusal(nested(depth)).contains("128 levels"));
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn any_chart_comes_back_exactly(
        title in prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter),
        bpm in 30.0..400.0,
        notes in prop::collection::vec((-8.0..1e4_f64, 0..4_usize, 0.0..4.0, any::<i64>()), 0..20),
    ) {
        let mut chart = Chart::new(4, TempoMap::steady(bpm, 1.0 / bpm).unwrap()).unwrap();
        for (beat, lane, length, number) in notes {
            let data = [(title.clone(), number.into()), ("real".into(), beat.into())];
            let extra = Extra { kind: title.clone(), data: data.into_iter().collect(), ..Extra::default() };
            chart.add_note(Note::new(beat, lane, length).with_extra(extra)).unwrap();
        }
        chart.info.title = title;
        prop_assert_eq!(read(&chart.to_rchart()), chart);
    }
}

#[test]
fn a_file_that_would_take_too_much_memory_is_refused_before_it_takes_any() {
    let data = |items: String| format!(r#"{{"beat":0,"name":"\"{{","data":{{"a":[{items}0]}}}}"#);
    for (cues, message) in [
        (
            r#"{"beat":0,"name":""},"#.repeat(1_000_001),
            "more cues than the limit of 1,000,000",
        ),
        (
            data(r#"{"":0},"#.repeat(1_000_000)),
            "cues: more data than the limit",
        ),
        (
            data("0,".repeat(4_000_000)),
            "cues: more data than the limit",
        ),
    ] {
        let cues = cues.trim_end_matches(',');
        let text = format!(
            r#"{{"version":1,"lanes":1,"tempo":[{{"beat":0,"bpm":60}}],"notes":[],"cues":[{cues}]}}"#
        );
        let used = crate::heap::used_by(|| {
            let refusal = Chart::from_rchart(text.as_bytes()).map(drop).unwrap_err();
            assert!(refusal.0.starts_with(message), "{refusal}");
        });
        assert!(used.allocated < 1000, "{used:?}");
    }
}

#[test]
fn version_2_is_read_and_written_back_and_only_when_it_is_needed() {
    let text = include_str!("samples/chart-2.rchart");
    let chart = read(text);
    assert_eq!(chart.to_rchart(), text);
    let [wide, slide] = chart.notes() else {
        panic!()
    };
    assert_eq!(
        (wide.width(), wide.sound(), slide.lane_at(0.5)),
        (3, "kick", 1.25)
    );
    assert_eq!(
        (
            chart.info.level,
            chart.info.stems.len(),
            chart.cues()[0].length
        ),
        (7.5, 2, 4.0)
    );
    for line in text
        .lines()
        .skip(3)
        .take(8)
        .filter(|line| !line.contains("\"audio"))
    {
        let alone = VERSION_1.replacen('\n', &format!("\n{line}\n"), 1);
        assert!(
            read(&alone).to_rchart().contains("\"version\": 2"),
            "{line}"
        );
    }
    assert_eq!(
        read(&VERSION_1.replace("\"version\": 1", "\"version\": 2")).to_rchart(),
        VERSION_1
    );
}
