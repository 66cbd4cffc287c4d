use rhythm_core::chart::{Chart, Note};
use rhythm_core::check::Fault::{self, InsideHold, PastAudio, Stacked};
use rhythm_core::check::problems;
use rhythm_core::rules::{Behavior, Kind, Rules};

/// The problems of notes at 120 BPM.
fn found(
    notes: &[(f64, usize, f64)],
    audio_seconds: Option<f64>,
) -> Vec<(Fault, usize, f64, usize)> {
    let mut chart = Chart::default();
    let notes = notes
        .iter()
        .map(|&(beat, lane, length)| Note::new(beat, lane, length));
    chart.set_notes(notes.collect()).unwrap();
    let problems = problems(&chart, audio_seconds, None).into_iter();
    problems
        .map(|it| (it.fault, it.note.unwrap(), it.beat, it.lane.unwrap()))
        .collect()
}

#[test]
fn chords_and_a_note_at_the_end_of_a_hold_or_of_the_audio_are_in_order() {
    assert_eq!(
        found(
            &[(0.0, 0, 2.0), (0.0, 1, 0.0), (1.0, 1, 0.0), (2.0, 0, 0.0)],
            Some(1.0)
        ),
        []
    );
}

#[test]
fn each_problem_has_its_beat_and_lane() {
    let notes = [
        (0.0, 3, 0.0),
        (0.001, 3, 0.0),
        (1.0, 2, 8.0),
        (2.0, 2, 1.0),
        (4.0, 2, 0.0),
    ];
    let clashes = [
        (Stacked, 1, 0.001, 3),
        (InsideHold, 3, 2.0, 2),
        (InsideHold, 4, 4.0, 2),
    ];
    assert_eq!(found(&notes, None), clashes);
    assert_eq!(found(&notes, Some(3.0))[1], (PastAudio, 2, 1.0, 2));
}

fn rules() -> Rules {
    use Behavior::*;
    let kinds = [
        ("bomb", Avoid),
        ("drag", Catch),
        ("swipe", Flick),
        ("drum", Roll),
        ("own", Scripted),
    ];
    let kind = |(name, behavior): (&str, _)| Kind {
        name: name.into(),
        behavior,
        ..Kind::default()
    };
    Rules {
        kinds: kinds.map(kind).into(),
        ..Rules::default()
    }
}

/// Each problem of a chart with these notes, in words.
fn said(notes: &[&str], rules: Option<&Rules>) -> Vec<String> {
    let notes = notes.join("},{");
    let text = format!(
        r#"{{"version":2,"lanes":4,"tempo":[{{"beat":0,"bpm":60}}],"sounds":{{"kick":"k.wav"}},"notes":[{{{notes}}}]}}"#
    );
    let chart = Chart::from_rchart(text.as_bytes()).unwrap();
    let problems = problems(&chart, None, rules).into_iter();
    problems
        .map(|it| format!("{}: {}", it.place(&chart), it.fault))
        .collect()
}

#[test]
fn notes_clash_where_their_shapes_meet_and_their_kinds_do_not_help() {
    let (wide, hold) = (
        r#""beat":0,"lane":0,"width":2,"length":4"#,
        r#""beat":0,"lane":0,"length":4"#,
    );
    let slide = r#""beat":0,"lane":0,"length":4,"path":[{"beat":3,"lane":3}]"#;
    let [roll, fire] = ["drum", "bomb"].map(|kind| format!(r#"{hold},"kind":"{kind}""#));
    for (first, beat, lane, kind, expected) in [
        (wide, 0, 1, "", "on top"),
        (wide, 1, 1, "", "inside"),
        (wide, 1, 2, "", ""),
        (wide, 1, 1, "bomb", ""),
        (slide, 2, 0, "", ""),
        (slide, 2, 2, "", "inside"),
        (hold, 0, 0, "drag", ""),
        (hold, 1, 0, "drag", ""),
        (hold, 1, 0, "swipe", ""),
        (hold, 0, 0, "own", ""),
        (hold, 0, 0, "bomb", "on top"),
        (hold, 1, 0, "bomb", "inside"),
        (&roll, 1, 0, "", ""),
        (&fire, 1, 0, "", "inside"),
        (&fire, 1, 0, "bomb", ""),
    ] {
        let second = format!(r#""beat":{beat},"lane":{lane},"kind":"{kind}""#);
        let found = said(&[first, &second], Some(&rules())).concat();
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{first} {second}: {found}"
        );
    }
}

#[test]
fn a_kind_that_does_not_fit_the_rules_is_found_with_its_place() {
    let notes = [
        r#""beat":1,"lane":2,"kind":"bmob""#,
        r#""beat":2,"lane":0,"kind":"bmob""#,
        r#""beat":3,"lane":0,"kind":"drum""#,
        r#""beat":4,"lane":0,"kind":"drum","length":1,"data":{"hits":"5"}"#,
        r#""beat":6,"lane":0,"kind":"swipe","data":{"direction":90,"hits":"mine"}"#,
        r#""beat":7,"lane":0,"kind":"drum","length":1,"data":{"hits":5.0},"sound":"kick""#,
    ];
    assert_eq!(
        said(&notes, Some(&rules())),
        [
            r#"beat 1 (1.000 s), lane 2: the kind "bmob" is not in the rules, so it plays as a plain note; the nearest is "bomb""#,
            "beat 3 (3.000 s), lane 0: a roll has no length",
            "beat 4 (4.000 s), lane 0: data.hits must be a whole number from 0 to 10,000",
            r#"beat 6 (6.000 s), lane 0: data.direction must be text, such as "left""#,
        ]
    );
}

#[test]
fn without_rules_a_rare_spelling_and_an_unknown_sound_are_found() {
    let kinds = [
        "mine", "mine", "mine", "mnie", "Mine", "red1", "red1", "red1", "red2", "gold",
    ];
    let note = |(beat, kind)| format!(r#""beat":{beat},"lane":0,"kind":"{kind}","sound":"kik""#);
    let notes: Vec<String> = kinds.into_iter().enumerate().map(note).collect();
    assert_eq!(
        said(&notes.iter().map(String::as_str).collect::<Vec<_>>(), None),
        [
            r#"beat 0 (0.000 s), lane 0: the sound "kik" is not in the chart's sounds"#,
            r#"beat 3 (3.000 s), lane 0: the kind "mnie" is rare, and may be a misspelling of "mine""#,
            r#"beat 4 (4.000 s), lane 0: the kind "Mine" is rare, and may be a misspelling of "mine""#,
        ]
    );
}
