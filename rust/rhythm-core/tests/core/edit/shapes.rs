use std::sync::Arc;

use rhythm_core::chart::{Cue, PathPoint};
use rhythm_core::edit::{Difficulty, Editor};

use super::{editor_of, rows};

#[test]
fn a_wide_slide_stays_in_the_lanes_and_is_found_where_it_is() {
    let mut editor = editor_of(120.0, &[]);
    editor.kind = "slide".into();
    editor.toggle(1.0, 0).unwrap();
    editor.stretch(2.0).unwrap();
    editor.widen(1).unwrap();
    let (beat, lane) = (9.0, 9.0);
    editor.bend(None, Some(PathPoint { beat, lane })).unwrap();
    editor.widen(1).unwrap();
    let note = &editor.chart().notes()[0];
    let (beat, lane) = (2.0, 2.0);
    assert_eq!((note.kind(), note.width()), ("slide", 2));
    assert_eq!(note.path(), [PathPoint { beat, lane }]);
    let under = |beat: f64| [0, 1, 2, 3].map(|lane| editor.note_at(beat..beat, lane).is_some());
    assert_eq!(under(1.0), [true, true, false, false]);
    assert_eq!(under(3.0), [false, false, true, true]);
    let lane = 0.0;
    editor.bend(None, Some(PathPoint { beat, lane })).unwrap();
    assert_eq!(editor.chart().notes()[0].path(), []);
}

#[test]
fn cues_go_with_the_notes_in_one_step_and_through_a_drag() {
    let mut chart = (**editor_of(120.0, &[(2.0, 0, 0.0)]).chart()).clone();
    for beat in [1.0, 4.0] {
        let cue = Cue {
            beat,
            ..Cue::default()
        };
        chart.add_cue(cue).unwrap();
    }
    let beats = |it: &Editor| Vec::from_iter(it.chart().cues().iter().map(|cue| cue.beat));
    let mut editor = Editor::new(Arc::new(chart));
    editor.select([0]);
    editor.select_cues(0.0..4.0, |_| true);
    for pull in [3.0, 0.5] {
        editor.retract(0);
        editor.shift_with_cues(pull, 0).unwrap();
    }
    assert_eq!((editor.revision(), beats(&editor)), (1, vec![1.5, 4.0]));
    editor
        .paste_with_cues(&editor.copy().unwrap(), 8.0)
        .unwrap();
    assert_eq!(beats(&editor), [1.5, 4.0, 8.0]);
    assert_eq!(rows(&editor), [(2.5, 0, 0.0), (9.0, 0, 0.0)]);
    editor.delete_with_cues().unwrap();
    assert_eq!((beats(&editor), rows(&editor).len()), (vec![1.5, 4.0], 1));
}

#[test]
fn a_lane_whose_name_is_taken_away_leaves_no_trace() {
    let mut editor = editor_of(120.0, &[]);
    let file = editor.chart().to_rchart();
    editor.name_lane(1, " Rim ").unwrap();
    assert_eq!(editor.lane_names(), ["", "Rim", "", ""]);
    editor.name_lane(1, "").unwrap();
    assert_eq!(editor.chart().to_rchart(), file);
}

#[test]
fn difficulty_is_the_pace_of_the_busiest_part() {
    let eighths = (0..8).map(|it| (f64::from(it) / 2.0, 0, 0.0));
    let notes: Vec<_> = eighths.chain([(12.0, 0, 0.0), (12.0, 1, 0.0)]).collect();
    let difficulty = Difficulty::of(editor_of(120.0, &notes).chart());
    assert_eq!(difficulty.figure(), 4.0);
    assert_eq!(difficulty.curve(0.0..8.0, 100), [4.0, 0.0, 0.0, 0.75]);
    assert_eq!(Difficulty::of(editor_of(120.0, &[]).chart()).figure(), 0.0);
}
