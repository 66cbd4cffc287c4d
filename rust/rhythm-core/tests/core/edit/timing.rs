use rhythm_core::edit::{Editor, Keep, Mark, Retime, Snap, Tapped, Weight, grid};
use rhythm_core::tempo::{Pause, TempoChange, TempoMap};

use super::{editor_of, rows};

/// 120 BPM, and 60 from beat 8.
fn slowing() -> Editor {
    let mut editor = editor_of(120.0, &[(1.0, 0, 1.0), (10.0, 1, 0.0)]);
    let change = Mark::Tempo(TempoChange::new(8.0, 60.0));
    editor.swap_mark(None, Some(change), Keep::Beats).unwrap();
    editor
}

fn times(editor: &Editor) -> Vec<f64> {
    let chart = editor.chart();
    chart.notes().iter().map(|it| chart.time_of(it)).collect()
}

#[test]
fn notes_keep_their_times_or_their_beats_as_asked() {
    for (change, expected) in [
        (Retime::Scale(2.0), [(2.0, 0, 2.0), (20.0, 1, 0.0)]),
        (Retime::Scale(0.5), [(0.5, 0, 0.5), (5.0, 1, 0.0)]),
        (Retime::Recount(0.5), [(0.5, 0, 1.0), (9.5, 1, 0.0)]),
        (Retime::Recount(9.0), [(-8.0, 0, 1.0), (1.0, 1, 0.0)]),
        (Retime::Slide(0.5), [(0.0, 0, 1.0), (9.5, 1, 0.0)]),
    ] {
        let mut editor = slowing();
        editor.retime(change.clone(), Keep::Times).unwrap();
        assert_eq!(rows(&editor), expected, "{change:?}");
        assert_eq!(times(&editor), [0.5, 6.0]);

        let mut editor = slowing();
        editor.retime(change, Keep::Beats).unwrap();
        assert_eq!(rows(&editor), rows(&slowing()));
        assert_ne!(times(&editor), [0.5, 6.0]);
    }
}

#[test]
fn a_pinned_beat_changes_only_its_own_tempo() {
    let mut editor = slowing();
    let (beat, time) = (10.0, 5.0);
    let pin = Retime::Pin { beat, time };
    editor.retime(pin, Keep::Beats).unwrap();
    assert_eq!(times(&editor), [0.5, 5.0]);
    let too_early = Retime::Pin { beat, time: 3.0 };
    assert!(editor.retime(too_early, Keep::Beats).is_err());
}

#[test]
fn a_beat_is_pinned_in_a_tempo_that_began_before_beat_0() {
    let mut editor = slowing();
    editor.retime(Retime::Recount(9.0), Keep::Times).unwrap();
    let (beat, time) = (1.0, 5.5);
    let pin = Retime::Pin { beat, time };
    editor.retime(pin, Keep::Beats).unwrap();
    assert_eq!(editor.chart().tempo.beat_to_time(beat), time);
}

#[test]
fn a_mark_replaces_its_like_and_the_last_tempo_stays() {
    let mut editor = editor_of(120.0, &[(4.0, 0, 0.0)]);
    for seconds in [1.0, 0.25] {
        let stop = Mark::Stop(Pause { beat: 2.0, seconds });
        editor.swap_mark(None, Some(stop), Keep::Beats).unwrap();
    }
    assert_eq!(times(&editor), [2.25]);
    let marks = editor.marks(0.0..9.0);
    let mut remove = |mark| editor.swap_mark(Some(mark), None, Keep::Beats).is_ok();
    assert_eq!([0, 1, 1].map(|it| remove(&marks[it])), [false, true, false]);
}

#[test]
fn uneven_taps_with_a_gap_give_the_tempo_and_the_phase() {
    let mut rng = fastrand::Rng::with_seed(3);
    let beats = (20..44).filter(|beat| *beat != 30);
    let tap = |beat| 0.1 + f64::from(beat) * 60.0 / 140.0 + (rng.f64() - 0.5) * 0.04;
    let taps: Vec<f64> = beats.map(tap).collect();
    let mut editor = editor_of(120.0, &[]);
    let tapped = Tapped::fit(&taps).unwrap();
    editor.follow_taps(tapped, Keep::Beats).unwrap();
    let tempo = &editor.chart().tempo;
    assert_eq!(tempo.bpm_at(0.0), 140.0);
    assert!((tempo.timing().first_beat - 0.1).abs() < 0.01);
    assert_eq!(Tapped::fit(&taps[..3]), None);
    assert_eq!(Tapped::fit(&[1.0; 5]), None);
}

#[test]
fn the_grid_thins_out_and_survives_any_tempo() {
    let tempo = TempoMap::default();
    let weights = |end, gap| -> Vec<Weight> {
        let lines = grid(&tempo, 0.0..end, Snap(2), gap);
        lines.iter().map(|line| line.weight).collect()
    };
    let (bar, beat, part) = (Weight::Bar, Weight::Beat, Weight::Part);
    assert_eq!(weights(0.8, 0.1), [bar(0), part, beat, part]);
    assert_eq!(weights(2.1, 0.3), [bar(0), beat, beat, beat, bar(1)]);
    assert_eq!(weights(9.0, 3.0), [bar(0), bar(2), bar(4)]);
    let warp = TempoMap::steady(1e9, 0.0).unwrap();
    assert!(grid(&warp, 0.0..10.0, Snap(48), 0.1).len() <= 101);
}
