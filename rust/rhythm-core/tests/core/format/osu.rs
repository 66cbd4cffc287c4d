use rhythm_core::format::Format::Osu;

use super::{OSU, assert_refused, played, read, speeds, with};

#[test]
fn a_map_gives_its_names_and_its_notes() {
    let song = read(Osu, OSU);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(
        [&info.title, &info.artist, &info.difficulty, &info.audio],
        ["Re: Stairs", "Rhythm", "Hard", "Stairs.ogg"]
    );
    assert_eq!((info.preview, chart.lanes()), (1.5, 4));
    assert_eq!(
        played(chart),
        [
            (250, 0, 250),
            (763, 1, 763),
            (1250, 2, 2250),
            (2750, 3, 3250),
            (4300, 0, 4300),
            (4650, 1, 4650)
        ]
    );
    assert_eq!(song.warnings, ["volumes of sounds left out: 1 (line 24)"]);
}

#[test]
fn notes_after_a_red_line_between_beats_are_on_whole_beats_again() {
    let chart = read(Osu, OSU).charts.remove(0);
    let beats: Vec<f64> = chart.notes().iter().map(|note| note.beat).collect();
    assert_eq!(
        [beats[0], beats[1], beats[2], beats[5]],
        [0.0, 1.026, 2.0, 10.0]
    );
    assert_eq!(
        [0.0, 9.0].map(|beat| chart.tempo.bpm_at(beat)),
        [120.0, 240.0]
    );
    assert_eq!(
        [0.0, 9.0].map(|beat| chart.tempo.beats_per_bar_at(beat)),
        [3, 4]
    );
}

#[test]
fn scroll_speed_is_velocity_times_tempo_and_a_red_line_resets_the_velocity() {
    let speeds_of = |text: &str| speeds(&read(Osu, text).charts[0]);
    assert_eq!(
        speeds_of(&with(OSU, "4400,250", "4400,500")),
        [(2.0, 2.0), (9.0, 1.0)]
    );
    let evened = with(OSU, "1250,-50,3", "4400,-200,3");
    assert_eq!(speeds_of(&evened), []);
    assert_eq!(
        speeds_of(&with(OSU, "1250,-50,3,1,0,100,0,0", "")),
        [(9.0, 2.0)]
    );
}

#[test]
fn the_oldest_maps_move_their_timing_with_their_notes() {
    let chart = read(Osu, with(OSU, "v14", "v4")).charts.remove(0);
    assert_eq!(
        (played(&chart)[2], chart.notes()[2].beat),
        ((1274, 2, 2274), 2.0)
    );
}

#[test]
fn what_is_unreadable_is_counted_with_its_line() {
    let text = with(
        &with(OSU, "64,192,4300", "64,192,soon"),
        "4400,250",
        "4400,fast",
    );
    let song = read(
        Osu,
        with(&text, "64,192,250,1,0,0", "256,192,250,8,0,500,0"),
    );
    assert_eq!(played(&song.charts[0])[0], (250, 2, 500));
    assert_eq!(
        song.warnings,
        [
            "unreadable timing points left out: 1 (line 20)",
            "spinners made into holds in the middle lane: 1 (line 23)",
            "volumes of sounds left out: 1 (line 24)",
            "unreadable notes left out: 1 (line 27)",
        ]
    );
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (right, wrong, message) in [
        ("Mode: 3", "Mode: 1", "line 6: the map is for taiko"),
        ("Mode: 3", "", "the map is for osu! standard"),
        ("CircleSize:4", "CircleSize:33", "line 14: CircleSize"),
        (
            "CircleSize:4",
            "CircleSize:four",
            "line 14: CircleSize must be a number",
        ),
        (",4300,", ",1e300,", "line 27: a note's time"),
        (",4300,", ",NaN,", "line 27: a note's time"),
        (
            ",2250:",
            ",2000000000:",
            "line 25: a note is 2000000 s from",
        ),
        (
            "100,2,100",
            "100,99999,100",
            "line 26: a slider has 99999 slides",
        ),
    ] {
        assert_refused(Osu, with(OSU, right, wrong), message);
    }
    for (before, line) in [("[HitObjects]", 21), ("50:0:0:0:0:", 25), ("4300,1", 27)] {
        let cut = &OSU[..OSU.rfind(before).unwrap()];
        assert_refused(Osu, cut, &format!("line {line}: "));
        assert_refused(Osu, cut, "cut off");
    }
    assert_refused(
        Osu,
        OSU.to_owned() + &"0\n".repeat(1_000_000),
        "limit of 1,000,000",
    );
}

#[test]
fn a_tempo_past_10_000_bpm_still_sets_the_scroll_speed() {
    let song = read(
        Osu,
        with(
            OSU,
            "1250,-50,3,1,0,100,0,0",
            "1250,1,3,1,0,100,1,0\n1250,-10000,3,1,0,100,0,0\n1350,500,3,1,0,100,1,0",
        ),
    );
    assert_eq!(speeds(&song.charts[0])[0], (2.0, 5.0));
    assert!(song.warnings[0].starts_with("tempos outside 1 to 10,000 BPM"));
}

#[test]
fn a_value_that_moves_no_note_costs_only_a_warning() {
    let whole = read(Osu, OSU);
    for (right, wrong) in [
        ("PreviewTime: 1500", "PreviewTime: soon"),
        ("PreviewTime: 1500", "PreviewTime: 1e12"),
        ("64,192,250,1,0,0", "64,1e12,250,1,0,0"),
        ("64,192,250,1,0,0", "64,192,250,1,loud,x"),
        (",2250:0", ",2250:99999999999"),
    ] {
        let song = read(Osu, with(OSU, right, wrong));
        assert_eq!(played(&song.charts[0]), played(&whole.charts[0]), "{wrong}");
        assert_eq!(song.warnings.len(), whole.warnings.len() + 1, "{wrong}");
    }
}
