use rhythm_core::chart::{Chart, Note};
use rhythm_core::check::Fault::{self, InsideHold, PastAudio, Stacked};
use rhythm_core::check::problems;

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
    let problems = problems(&chart, audio_seconds).into_iter();
    problems
        .map(|it| (it.fault, it.note, it.beat, it.lane))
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
