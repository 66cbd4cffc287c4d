use rhythm_core::format::Format::{self, Bms, Pms};
use rhythm_core::format::ReadOptions;

use super::{
    assert_refused, cues, kinds_of, open_among, played, read, read_with_kinds, speeds, with,
};

pub const BMS: &str = include_str!("../samples/stairs.bms");

/// The lane count, and the lane of each note.
fn lanes(format: Format, lines: &str) -> (usize, Vec<usize>) {
    let chart = &read(format, lines.replace(", ", "\n")).charts[0];
    (
        chart.lanes(),
        chart.notes().iter().map(|it| it.lane).collect(),
    )
}

#[test]
fn notes_follow_the_tempos_the_stops_and_the_measures() {
    let song = read(Bms, BMS);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(
        played(chart),
        [
            (0, 0, 0),
            (500, 1, 1000),
            (1750, 7, 1750),
            (3750, 7, 3750),
            (4750, 2, 6750),
            (8750, 4, 8750)
        ]
    );
    assert_eq!(
        [4.0, 6.0].map(|it| chart.tempo.beats_per_bar_at(it)),
        [2, 4]
    );
    assert_eq!(speeds(chart), [(0.0, 2.0), (3.0, 4.0), (4.0, 1.0)]);
    assert_eq!(
        (&*info.title, &*info.difficulty, info.level),
        ("Stairs", "Hyper", 7.0)
    );
    assert_eq!(
        song.warnings,
        [
            "random parts where only the first choice is kept: 1 (line 24)",
            "mines left out: 1 (line 23)"
        ]
    );
    assert_eq!(kinds_of(&read_with_kinds(Bms, BMS).charts[0])[4], "mine");
}

#[test]
fn the_music_is_its_key_sounds_and_never_a_file_named_like_it() {
    let files = [
        ("stairs.bme", BMS.as_bytes()),
        ("stairs.wav", b""),
        ("KICK.ogg", b""),
        ("bell.wav", b""),
    ];
    let chart = &open_among(&files, &ReadOptions::default()).charts[0];
    assert!(chart.info.audio.is_empty() && chart.info.sounds.values().eq(["bell.wav", "KICK.ogg"]));
    assert_eq!([0, 1].map(|it| chart.notes()[it].sound()), ["kick", "bell"]);
    assert_eq!(cues(chart), [(0, "sound"), (1000, "sound")]);
}

#[test]
fn the_channels_in_use_give_the_lanes() {
    assert_eq!(lanes(Bms, "#00015:01, #00018:00"), (6, vec![5]));
    assert_eq!(lanes(Bms, "#00016:01, #00026:01"), (12, vec![0, 11]));
    assert_eq!(
        lanes(Bms, "#00019:01, #00021:01, #00066:0101"),
        (16, vec![7, 8, 15])
    );
    assert_eq!(lanes(Pms, "#00011:01, #00022:01"), (9, vec![0, 5]));
    assert_eq!(lanes(Pms, "#00018:01, #00017:01"), (9, vec![5, 8]));
}

#[test]
fn only_the_first_of_each_random_choice_is_played() {
    for lines in [
        "#RANDOM 3, #IF 2, #00012:01, #IF 1, #00011:01, #IF 3, #00013:01",
        "#SETRANDOM 3, #IF 1, #00012:01, #ELSEIF 3, #00011:01, #ELSE, #00013:01, #ENDIF",
        "#RANDOM 2, #IF 2, #RANDOM 2, #IF 1, #00012:01, #ENDIF, #ENDIF, #IF 1, #00011:01, #ENDIF",
        "#SWITCH 2, #CASE 1, #CASE 3, #00011:01, #SKIP, #DEF, #00012:01, #ENDSW",
    ] {
        assert_eq!(lanes(Bms, lines).1, [1], "{lines}");
    }
}

#[test]
fn the_case_of_an_id_matters_only_in_base_62() {
    let sound = |start: &str| {
        let song = read(
            Bms,
            format!("{start}\n#WAV0a low.wav\n#WAV0A high.wav\n#00011:0a"),
        );
        song.charts[0].notes()[0].sound().to_owned()
    };
    assert_eq!([sound(""), sound("#BASE 62")], ["high", "low"]);
}

#[test]
fn a_refusal_names_its_line() {
    for (part, instead, message) in [
        ("#BPM 120", "#BPM 0", "line 5: #BPM must be from"),
        (
            "#STOP01 48",
            "#STOP01 long",
            "line 11: #STOP must be a number",
        ),
        ("#STOP01 48", "#STOP01 1e30", "line 21: a note is"),
        (":0.5", ":-1", "line 18: a measure's length must be from"),
        ("#LNOBJ ZZ", "#LNTYPE 2", "line 6: long notes of #LNTYPE 2"),
    ] {
        assert_refused(Bms, with(BMS, part, instead), message);
    }
    assert_refused(
        Bms,
        "#TITLE a",
        "line 1: the file ends without any line of notes",
    );
}
