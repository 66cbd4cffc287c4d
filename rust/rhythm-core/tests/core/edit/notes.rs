use rhythm_core::chart::{Chart, Note};
use rhythm_core::edit::{Keep, Retime, Snap, division_of};

use super::{editor_of, rows};

#[test]
fn a_thousand_pastes_of_triplets_stay_on_thirds_through_a_new_tempo() {
    let mut editor = editor_of(173.0, &[0.0, 1.0, 2.0].map(|it| (it / 3.0, 0, 0.0)));
    editor.select(0..3);
    for _ in 0..1000 {
        let copied: Vec<Note> = editor.selected().cloned().collect();
        editor.paste(&copied, copied[2].beat + 1.0 / 3.0).unwrap();
    }
    let pasted = editor.revision();
    let (beat, bpm) = (0.0, 174.0);
    let faster = Retime::Bpm { beat, bpm };
    editor.retime(faster, Keep::Beats).unwrap();
    for (revision, time) in [(editor.revision(), 137.931), (pasted, 138.728)] {
        editor.go_to(revision);
        let chart = Chart::from_rchart(editor.chart().to_rchart().as_bytes()).unwrap();
        let beats = chart.notes().iter().map(|note| note.beat);
        assert!(beats.eq((0..3003).map(|third| f64::from(third) / 3.0)));
        assert_eq!(chart.notes()[1200].beat, 400.0);
        assert!((chart.time_of(&chart.notes()[1200]) - time).abs() < 0.0005);
    }
}

#[test]
fn a_key_adds_a_note_or_removes_the_one_that_covers_its_place() {
    let mut editor = editor_of(120.0, &[(0.333, 1, 0.0), (1.0, 2, 4.0)]);
    for (beat, lane) in [(1.0 / 3.0, 1), (3.0, 2), (3.0, 3)] {
        editor.toggle(beat, lane).unwrap();
    }
    editor.hold_until(4.5, 3).unwrap();
    assert_eq!(rows(&editor), [(3.0, 3, 1.5)]);
    assert!(editor.hold_until(4.5, 0).is_err());
}

#[test]
fn a_selection_keeps_its_shape_at_the_edge_of_the_lanes() {
    let mut editor = editor_of(120.0, &[(0.0, 0, 1.0), (1.0, 2, 0.0), (9.0, 0, 0.0)]);
    editor.select([0, 1]);
    editor.shift(0.5, 3).unwrap();
    assert_eq!(rows(&editor)[..2], [(0.5, 1, 1.0), (1.5, 3, 0.0)]);
    editor.mirror().unwrap();
    editor.stretch(-2.0).unwrap();
    assert_eq!(rows(&editor), [(0.5, 2, 0.0), (1.5, 0, 0.0), (9.0, 0, 0.0)]);
}

#[test]
fn quantising_moves_both_ends_and_merges_what_meets() {
    let mut editor = editor_of(120.0, &[(0.3, 0, 0.73), (2.01, 1, 0.0), (2.05, 1, 0.0)]);
    editor.select(0..3);
    editor.quantise(Snap(3)).unwrap();
    assert_eq!(rows(&editor), [(1.0 / 3.0, 0, 2.0 / 3.0), (2.0, 1, 0.0)]);
}

#[test]
fn a_paste_that_needs_more_lanes_is_refused_whole() {
    let mut editor = editor_of(120.0, &[]);
    let refusal = editor.paste(&[Note::new(0.0, 0, 0.0), Note::new(1.0, 5, 0.0)], 0.0);
    let expected = "these notes need 6 lanes, and the chart has 4";
    assert_eq!(refusal.unwrap_err().0, expected);
    assert_eq!(editor.revision(), 0);
}

#[test]
fn filling_a_range_leaves_the_rest_and_avoids_a_hold_that_reaches_in() {
    let mut editor = editor_of(120.0, &[(0.0, 0, 5.0), (4.0, 2, 0.0), (8.0, 2, 0.0)]);
    let offered = [(3.0, 1), (4.0, 0), (4.0, 1), (6.0, 0), (8.0, 3)];
    let offered = offered.map(|(beat, lane)| Note::new(beat, lane, 0.0));
    editor.fill(4.0..8.0, &offered).unwrap();
    let expected = [(0.0, 0, 5.0), (4.0, 1, 0.0), (6.0, 0, 0.0), (8.0, 2, 0.0)];
    assert_eq!(rows(&editor), expected);
}

#[test]
fn a_recorded_key_is_a_hold_only_if_it_was_held() {
    let mut editor = editor_of(120.0, &[]);
    editor.record_key(0, [0.52, 0.7], Snap(4)).unwrap();
    editor.record_key(1, [0.98, 1.76], Snap(4)).unwrap();
    assert_eq!(rows(&editor), [(1.0, 0, 0.0), (2.0, 1, 1.5)]);
}

#[test]
fn steps_reach_the_grid_first_and_divisions_are_the_coarsest() {
    assert_eq!([1, -1].map(|it| Snap(4).step(0.3, it)), [0.5, 0.25]);
    assert_eq!([1, -1].map(|it| Snap(3).step(0.333, it)), [2.0 / 3.0, 0.0]);
    assert_eq!(Snap(0).nearest(0.31), 0.31);
    let found = [-2.0, 0.5, 2.0 / 3.0, 0.75, 1.0 / 48.0, 0.01].map(division_of);
    assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), Some(9), None]);
}

#[test]
fn a_view_has_the_holds_that_began_before_it() {
    let editor = editor_of(120.0, &[(0.0, 0, 50.0), (1.0, 1, 0.0), (41.0, 1, 0.0)]);
    let seen: Vec<usize> = editor.notes_in(40.0..44.0).map(|it| it.0).collect();
    assert_eq!(seen, [0, 2]);
    assert_eq!(editor.last_beat(), Some(50.0));
}

#[test]
fn a_view_thins_out_taps_and_cuts_holds_at_its_edges() {
    let rows = [
        (0.0, 0, 9.0),
        (2.0, 1, 0.0),
        (2.0, 2, 0.0),
        (2.25, 1, 0.0),
        (2.5, 1, 0.0),
    ];
    let mut editor = editor_of(60.0, &rows);
    editor.select(editor.notes_in_box(2.0..2.5, 1..=1).collect::<Vec<_>>());
    assert_eq!(editor.copy().unwrap().notes().len(), 2);
    let shown = editor.shown_notes(1.0..3.0, 0.3);
    let shown: Vec<_> = shown
        .map(|it| (it.index, it.hold, it.is_selected))
        .collect();
    assert_eq!(
        shown,
        [
            (0, Some([1.0, 3.0]), false),
            (1, None, true),
            (2, None, false),
            (4, None, false)
        ]
    );
    assert_eq!(editor.note_times(1.0..2.5), [2.0, 2.25]);
}
