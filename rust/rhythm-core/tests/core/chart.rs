use rhythm_core::chart::{Chart, LiveEdit, Note};
use rhythm_core::tempo::TempoMap;

fn places(chart: &Chart) -> Vec<(f64, usize)> {
    chart
        .notes()
        .iter()
        .map(|note| (note.beat, note.lane))
        .collect()
}

fn chart_of(notes: &[(f64, usize, f64)]) -> Chart {
    let mut chart = Chart::default();
    for &(beat, lane, length) in notes {
        chart.add_note(Note::new(beat, lane, length)).unwrap();
    }
    chart
}

#[test]
fn notes_are_ordered_by_time_then_lane() {
    let chart = chart_of(&[(2.0, 0, 0.0), (-0.0, 3, 0.0), (0.0, 1, 0.0)]);
    assert_eq!(places(&chart), [(0.0, 1), (0.0, 3), (2.0, 0)]);
    assert_eq!(
        [0.0, 0.1, 1.0000001, 1.1].map(|time| chart.first_note_from(time)),
        [0, 2, 2, 3]
    );
}

#[test]
fn an_early_hold_can_be_the_last_to_end() {
    assert_eq!(chart_of(&[(0.0, 0, 8.0), (2.0, 1, 0.0)]).duration(), 4.0);
    assert_eq!(Chart::default().duration(), 0.0);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut chart = chart_of(&[(1000.0, 3, 0.0)]);
    let before = chart.clone();
    for (beat, lane, length) in [
        (0.0, 4, 0.0),
        (f64::NAN, 0, 0.0),
        (0.0, 0, -1.0),
        (0.0, 0, f64::NAN),
        (0.0, 0, 1e8),
    ] {
        assert!(chart.add_note(Note::new(beat, lane, length)).is_err());
        assert!(
            chart
                .set_notes(vec![Note::new(beat, lane, length)])
                .is_err()
        );
        assert!(
            chart
                .apply(&LiveEdit::Append {
                    beat: beat + 2000.0,
                    lane,
                    length,
                    kind: String::new(),
                    data: Default::default()
                })
                .is_err()
        );
    }
    for lanes in [0, 3, 33] {
        assert!(chart.set_lanes(lanes).is_err());
    }
    assert!(
        chart
            .set_tempo(TempoMap::steady(0.001, 0.0).unwrap())
            .is_err()
    );
    assert_eq!(chart, before);
}

#[test]
fn appending_renumbers_nothing_and_refuses_the_past() {
    let mut chart = chart_of(&[(4.0, 3, 0.0)]);
    let append = |beat| LiveEdit::append(&Note::new(beat, 0, 0.0));
    chart.apply(&append(4.0)).unwrap();
    assert!(chart.apply(&append(3.5)).is_err());
    assert_eq!(places(&chart), [(4.0, 3), (4.0, 0)]);
}

#[test]
fn notes_follow_a_corrected_tempo() {
    let mut chart = chart_of(&[(400.0, 0, 0.0)]);
    for (bpm, time) in [(173.0, 138.728), (174.0, 137.931)] {
        chart
            .set_tempo(TempoMap::steady(bpm, 0.0).unwrap())
            .unwrap();
        assert!((chart.time_of(&chart.notes()[0]) - time).abs() < 5e-4);
    }
}

#[test]
fn the_practice_chart_has_its_worked_figures() {
    let chart = Chart::from_seed(2024);
    let notes = places(&chart);
    assert_eq!(notes.len(), 86);
    assert_eq!(notes[..4], [(0.0, 2), (1.0, 3), (2.0, 1), (3.0, 2)]);
    assert_eq!(notes[85], (62.0, 1));
    assert_eq!(
        (chart.tempo.bpm_at(0.0), chart.tempo.beat_to_time(0.0)),
        (112.0, 0.0)
    );
}

#[test]
fn any_seed_uses_every_lane_and_none_twice_running() {
    for seed in [0, -1, 2_147_483_647, i64::MIN, i64::MAX] {
        let notes = places(&Chart::from_seed(seed));
        assert!((0..4).all(|lane| notes.iter().any(|note| note.1 == lane)));
        assert!(notes.windows(2).all(|pair| pair[0].1 != pair[1].1));
    }
}
