use rhythm_core::format::Format::{Sm, Ssc};

use super::{SM, SSC, assert_refused, played, read, speeds, with};

/// The times of the notes of one measure's rows, under some timing tags.
fn starts(tags: &str, rows: &str) -> Vec<i64> {
    let rows = rows.replace(' ', "\n");
    let song = read(Sm, format!("{tags}\n#NOTES:dance-single::Easy:1::{rows};"));
    played(&song.charts[0]).iter().map(|note| note.0).collect()
}

#[test]
fn a_song_gives_its_names_notes_meter_and_labels() {
    let song = read(Ssc, SSC);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(
        [&info.title, &info.artist, &info.difficulty, &info.audio],
        ["Re: Stairs", "Rhythm", "Hard", "Stairs.ogg"]
    );
    assert_eq!(
        played(chart),
        [
            (250, 0, 250),
            (750, 1, 2500),
            (2000, 2, 2000),
            (3000, 3, 3000),
            (3500, 0, 4500)
        ]
    );
    let kinds: Vec<_> = chart
        .notes()
        .iter()
        .map(|note| (note.beat, note.kind()))
        .collect();
    assert_eq!(kinds[..3], [(0.0, ""), (1.0, "roll"), (2.0, "lift")]);
    let cues: Vec<_> = chart
        .cues()
        .iter()
        .map(|cue| (cue.beat, &*cue.name))
        .collect();
    assert_eq!(
        (cues, info.preview, chart.tempo.beats_per_bar_at(0.0)),
        (vec![(6.0, "drop")], 1.5, 3)
    );
    assert_eq!(speeds(chart), []);
    assert_eq!(
        song.warnings,
        [
            "mines left out: 1 (line 22)",
            "notes inside warps and #FAKES left out: 1 (line 24)",
            "keysounds left out for not being in #KEYSOUNDS: 1 (line 25)",
        ]
    );
}

#[test]
fn a_charts_own_timing_inherits_only_the_offset_and_only_from_version_0_7() {
    let chart = read(Ssc, SSC).charts.remove(1);
    assert_eq!(played(&chart), [(250, 4, 250), (2250, 0, 2250)]);
    assert_eq!(
        (&*chart.info.difficulty, speeds(&chart)),
        ("Hard (pump-single)", vec![(1.0, 2.0)])
    );
    let old = read(Ssc, with(SSC, "0.83", "0.6"));
    assert_eq!(played(&old.charts[1])[1], (2000, 0, 2000));
}

#[test]
fn scrolls_that_even_out_a_change_of_tempo_leave_no_speeds() {
    let text = with(SSC, "#BPMS:0=60;", "#BPMS:0=60,1=30;");
    assert_eq!(
        speeds(&read(Ssc, with(&text, "0=1,1=2", "0=0.5,1=1")).charts[1]),
        []
    );
}

#[test]
fn a_clock_that_runs_backwards_is_a_warp_until_it_catches_up() {
    assert_eq!(
        played(&read(Sm, SM).charts[0]),
        [
            (-500, 0, -500),
            (500, 1, 500),
            (1500, 0, 1500),
            (2500, 2, 3500)
        ]
    );
    for (tags, times) in [
        ("#BPMS:0=60;#STOPS:1=-1.002;", vec![0, 1000, 2000]),
        ("#BPMS:0=60;#STOPS:1=-1.5,2=1;", vec![0, 1000, 2500]),
        ("#BPMS:0=60,1=-60;", vec![0]),
        ("#BPMS:0=60,1=99999999,3=60;", vec![0, 1000]),
        ("#BPMS:0=-60,1=60;", vec![0, 1000]),
        (
            "#BPMS:-4=10,-1=60;#FREEZES:-1=2;",
            vec![2000, 3000, 4000, 5000],
        ),
        ("#BPMS:2=120;", vec![0, 500, 1000, 1500]),
        ("#BPMS:0=60,96r=120;", vec![0, 1000, 2000, 2500]),
    ] {
        assert_eq!(starts(tags, "1 1 1 1"), times, "{tags}");
    }
}

#[test]
fn a_warp_at_either_end_leaves_the_beats_outside_it_at_a_real_tempo() {
    let chart = read(Sm, with(SM, "0=60,2=-60,3=60", "0=-60,1=60,7=-60"))
        .charts
        .remove(0);
    assert_eq!(
        [-1.0, 100.0].map(|beat| chart.tempo.bpm_at(beat)),
        [60.0, 60.0]
    );
}

#[test]
fn a_brace_group_is_one_cell() {
    let rows = "{1|s|0|0}0001\n{2|n|1|0}{M|n|1|0}0{x|n|0|0}0\n3{101}{ 1 |v| 1 |0}0Y\n1{dizzy:2}[7]0V{3|v|0|0}0";
    let song = read(
        Ssc,
        format!("#BPMS:0=60;#NOTES:pump-single::Easy:1::{rows};"),
    );
    let taps = |time, lanes: [usize; 2]| lanes.map(|lane| (time, lane, time));
    let expected = [
        &taps(0, [0, 4])[..],
        &[(1000, 3, 3000)],
        &taps(2000, [1, 4]),
        &taps(3000, [0, 2]),
    ];
    assert_eq!(played(&song.charts[0]), expected.concat());
    assert_eq!(
        song.warnings,
        [
            "hidden, sudden and other looks of notes left out: 3 (line 1, line 3, line 4)",
            "fakes left out: 3 (line 2, line 3)",
            "notes for another player given to the first: 2 (line 2, line 3)",
            "attacks left out: 1 (line 4)",
            "keysounds left out for not being in #KEYSOUNDS: 1 (line 4)",
        ]
    );
}

#[test]
fn commas_that_touch_hold_no_measure() {
    assert_eq!(starts("#BPMS:0=60;", "1 ,, 1 , , 1"), [0, 4000, 12000]);
}

#[test]
fn a_value_that_moves_no_note_costs_only_a_warning() {
    for tags in [
        "#BPMS:0=60,3=0.0001;",
        "#BPMS:0=60,4=NaN;",
        "#BPMS:0=60,1e30=5;",
        "#STOPS:3=99999;",
        "#STOPS:8=inf;",
        "#DELAYS:4=1e12;",
        "#SAMPLESTART:1e9;",
        "#SCROLLS:0=NaN;",
        "#SCROLLS:1=1e9;",
        "#SCROLLS:-99999999=2;",
        "#LABELS:99999999=end;",
        "#COMBOS:0=2;",
        "#NOTES:unknown::Easy:1::;",
    ] {
        for format in [Sm, Ssc] {
            let notes = "#NOTES:dance-single::Easy:1::1\n1\n1\n1;";
            let song = read(format, format!("#BPMS:0=60;{tags}{notes}"));
            let times: Vec<_> = played(&song.charts[0]).iter().map(|it| it.0).collect();
            assert_eq!(times, [0, 1000, 2000, 3000], "{tags}");
            assert!(!song.warnings.is_empty(), "{tags}");
        }
    }
    let warped = starts("#BPMS:0=60,1=0.0001,2=60;#WARPS:1=1;", "1 1 1 1");
    assert_eq!(warped, [0, 1000, 2000]);
    let delayed = "#DELAYS:3=99999;#NOTES:dance-single::Easy:1::1\n1\n1\n1;";
    assert_refused(Sm, delayed, "the end of a pause");
}

#[test]
fn both_players_of_a_routine_share_the_lanes() {
    assert_eq!(starts("#BPMS:0=60;", "1 0 & 0 01"), [0, 2000]);
}

#[test]
fn what_is_left_out_is_counted_with_its_line() {
    let text = "#BPMS:0=60,\n1=0,\nx=9;\n#NOTES:dance-single::Easy:1::\n2F00\n03X0\nMM001\nM\nM;\n#NOTES:a:b;\n#NOTES:new::Easy:1::\n01;";
    let song = read(Sm, text);
    assert_eq!(song.charts[1].lanes(), 2);
    assert_eq!(
        song.warnings,
        [
            "charts left out for lacking the six fields of #NOTES: 1 (line 10)",
            "unreadable timing entries left out: 1 (line 3)",
            "tempos of 0 left out: 1 (line 2)",
            "fakes left out: 1 (line 5)",
            "hold ends without a start left out: 1 (line 6)",
            "unknown symbols left out: 1 (line 6)",
            "mines left out: 4 (line 7, line 8, ...)",
            "symbols beyond the last lane left out: 1 (line 7)",
            "holds without an end left out: 1 (line 5)",
            "unknown steps types, given as many lanes as their rows have: 1 (line 11)",
        ]
    );
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (right, wrong, message) in [
        ("6=60", "6=1e-9", "line 8: a tempo must be"),
        ("6=60", "6=NaN", "line 8: NaN is no usable number"),
        ("1=0.5", "1=1e12", "line 9: the end of a pause"),
        ("-0.25", "1e9", "line 6: #OFFSET"),
        ("0=120", "0=0.001", "line 26: a note is"),
    ] {
        assert_refused(Ssc, with(SSC, right, wrong), message);
    }
    for (format, text, before, line) in [
        (Sm, SM, "#NOTES", 5),
        (Sm, SM, "Easy", 6),
        (Sm, SM, "0030", 20),
        (Sm, SM, "00\n0020", 18),
        (Ssc, SSC, "#SCROLLS", 30),
    ] {
        let cut = &text[..text.rfind(before).unwrap()];
        assert_refused(format, cut, &format!("line {line}: "));
        assert_refused(format, cut, "cut off");
    }
    assert_refused(Sm, with(SM, "0030\n;", "0030\n0000"), "cut off");
    let early = with(&with(SM, "0.5", "86400"), "5=-1", "-1=-1");
    assert_refused(Sm, early, "line 12: a note is -86401 s");
    let chart = |rows: &str| format!("#NOTES:dance-single::Easy:1::{rows};");
    assert_refused(Sm, chart("1").repeat(1025), "limit of 1,024");
    assert_refused(
        Sm,
        chart(&"1111\n".repeat(250_001)),
        "line 250001: more notes",
    );
}
