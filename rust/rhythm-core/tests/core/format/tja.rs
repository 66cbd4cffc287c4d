use rhythm_core::format::Format::Tja;

use super::{assert_refused, cues, kinds_of, played, read, read_with_kinds, speeds, with};

pub const TJA: &str = include_str!("../samples/stairs.tja");

fn course(lines: &str) -> String {
    format!("BPM:120\n#START\n{lines}\n#END")
}

fn times(lines: &str) -> Vec<i64> {
    played(&read(Tja, course(lines)).charts[0])
        .iter()
        .map(|it| it.0)
        .collect()
}

#[test]
fn each_course_is_a_chart_with_the_skin_in_lane_0() {
    let song = read(Tja, TJA);
    let [easy, oni] = &song.charts[..] else {
        panic!()
    };
    assert_eq!(
        played(easy),
        [
            (500, 0, 500),
            (1500, 1, 1500),
            (4500, 0, 4500),
            (6000, 1, 6000)
        ]
    );
    assert_eq!(kinds_of(easy), ["", "", "big_skin", "big_rim"]);
    let info = &oni.info;
    assert_eq!(
        [&info.title, &info.artist, &info.difficulty, &info.audio],
        ["Stairs", "Rhythm", "Oni", "stairs.ogg"]
    );
    assert_eq!(
        (info.level, info.preview, &info.data["rules"]),
        (8.0, 2.5, &"drums".into())
    );
}

#[test]
fn commands_take_effect_between_the_notes_of_a_measure() {
    let song = read(Tja, TJA);
    let oni = &song.charts[1];
    assert_eq!(
        played(oni),
        [
            (500, 0, 500),
            (1000, 1, 1000),
            (1500, 0, 1750),
            (2000, 0, 2000),
            (2500, 0, 3000),
            (4250, 0, 4750)
        ]
    );
    assert_eq!(kinds_of(oni), ["", "", "roll", "", "balloon", "balloon"]);
    assert_eq!(speeds(oni), [(2.0, 0.5), (4.0, 1.0)]);
    assert_eq!(
        (cues(oni), oni.cues()[0].length),
        (vec![(500, "gogo")], 4.0)
    );
    assert_eq!(
        (oni.notes()[2].width(), oni.tempo.beats_per_bar_at(4.0)),
        (2, 3)
    );
    assert_eq!(
        song.warnings,
        [
            "branches where only a perfect player's way is kept: 1 (line 29)",
            "mines left out: 1 (line 36)"
        ]
    );
    assert_eq!(kinds_of(&read_with_kinds(Tja, TJA).charts[1])[5], "mine");
}

#[test]
fn a_balloon_in_another_branch_uses_up_its_number() {
    let hits = |text: &str| {
        let song = read(Tja, text);
        let notes = song.charts[1].notes().iter();
        notes
            .filter_map(|it| it.datum("hits")?.as_u64())
            .collect::<Vec<_>>()
    };
    assert_eq!(hits(TJA), [6, 9]);
    assert_eq!(hits(&with(TJA, "p,50,80", "p,101,102")), [4, 9]);
    assert_eq!(
        hits(&with(TJA, "BALLOON:4,6,9", "BALLOONNOR:1,2\nBALLOONMAS:3")),
        [3, 2]
    );
    assert_eq!(hits(&with(TJA, "4,6,9", "")), [5, 5]);
}

#[test]
fn time_may_run_backwards() {
    assert_eq!(
        times("11,\n#BPMCHANGE 60\n#DELAY -1.5\n11,"),
        [0, 500, 1000, 2500]
    );
    assert_eq!(times("1,\n#BPMCHANGE -240\n11,"), [0, 1500, 2000]);
}

#[test]
fn the_bars_after_a_delay_or_an_odd_measure_are_on_whole_beats() {
    for lines in ["#MEASURE7/8\n1,\n#MEASURE 4/4\n1,", "1,\n#DELAY 0,13\n1,"] {
        let chart = &read(Tja, course(lines)).charts[0];
        let beat = chart.notes()[1].beat;
        assert!(
            beat.fract() == 0.0 && chart.tempo.starts_bar(beat),
            "{lines}: {beat}"
        );
    }
    assert_eq!(times("1,\n#DELAY 0,13\n1,"), [0, 2130]);
}

#[test]
fn a_roll_ends_at_the_next_note_or_with_its_course() {
    let chart = &read(Tja, course("5510,\n9009,\n60,")).charts[0];
    assert_eq!(
        played(chart),
        [
            (0, 0, 1000),
            (1000, 0, 1000),
            (2000, 0, 3500),
            (4000, 0, 6000)
        ]
    );
}

#[test]
fn a_course_for_two_is_a_chart_for_each() {
    let song = read(
        Tja,
        "BPM:90\nCOURSE:hard\n#START P1\n1,\n#END\n#START P2\n2,",
    );
    assert_eq!(
        [0, 1].map(|it| &song.charts[it].info.difficulty),
        ["Hard P1", "Hard P2"]
    );
    assert_eq!(
        song.warnings,
        ["courses with no #END, which may be cut off: 1 (line 6)"]
    );
}

#[test]
fn a_fault_that_would_move_notes_is_refused_with_its_line() {
    for (part, instead, message) in [
        (
            "BPM:120",
            "BPM:fast",
            "line 3: BPM must be a number, not \"fast\"",
        ),
        ("OFFSET:-0.5", "OFFSET:1e9", "line 5: OFFSET is"),
        ("1020,", "10?0,", "line 11: '?' is no note"),
        ("CHANGE 240", "CHANGE 0", "line 22: a tempo cannot be 0"),
        ("3/4", "3/0", "line 27: #MEASURE must be a fraction"),
        ("DELAY 0.25", "DELAY 90000", "line 36: a note is"),
    ] {
        assert_refused(Tja, with(TJA, part, instead), message);
    }
    assert_refused(
        Tja,
        "TITLE:a\nBPM:1",
        "line 2: the file ends without any #START",
    );
    assert_refused(
        Tja,
        course("1,").replace("#END", "#END\n").repeat(1025),
        "limit of 1,024",
    );
}
