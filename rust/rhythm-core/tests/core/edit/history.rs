use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Cue, Data, Note, PathPoint, ScrollSpeed};
use rhythm_core::edit::{DIVISIONS, Editor, Keep, Mark, Retime, Snap, Tapped};
use rhythm_core::tempo::{Pause, TempoChange, TempoMap};

use super::{editor_of, rows};

const SORTS: u8 = 29;

/// Mostly on a grid, sometimes off it, and now and then no beat at all.
fn any_beat(rng: &mut Rng) -> f64 {
    match rng.u8(..40) {
        0 => rng.choice([f64::NAN, f64::INFINITY, -1e300, 9e8]).unwrap(),
        1..8 => rng.f64() * 40.0 - 4.0,
        _ => f64::from(rng.i32(-12..400)) / 12.0,
    }
}

fn any_mark(rng: &mut Rng) -> Mark {
    let (beat, amount) = (any_beat(rng), any_beat(rng) / 8.0);
    let pause = Pause {
        beat,
        seconds: amount,
    };
    match rng.u8(..5) {
        0 => Mark::Tempo(TempoChange {
            beats_per_bar: rng.bool().then(|| rng.u32(..8)),
            ..TempoChange::new(beat, amount * 60.0)
        }),
        1 => Mark::Stop(pause),
        2 => Mark::Delay(pause),
        3 => Mark::Speed(ScrollSpeed {
            beat,
            speed: amount,
        }),
        _ => Mark::Cue(Cue {
            beat,
            name: rng.alphabetic().into(),
            data: Data::from_iter([("n".into(), rng.u8(..).into())]),
            ..Cue::default()
        }),
    }
}

fn edit(editor: &mut Editor, sort: u8, seed: u64) -> Result<(), Invalid> {
    let rng = &mut Rng::with_seed(seed);
    let (beat, other, lane) = (any_beat(rng), any_beat(rng), rng.usize(..5));
    let snap = Snap(rng.choice(DIVISIONS).unwrap() * u32::from(rng.u8(..5) > 0));
    let keep = rng.choice([Keep::Beats, Keep::Times]).unwrap();
    let old_mark = rng.choice(editor.marks(f64::MIN..f64::MAX));
    if rng.bool() {
        let count = editor.chart().notes().len();
        editor.select((0..rng.usize(..9)).map(|_| rng.usize(..=count)));
    }
    if rng.bool() {
        editor.select_cues(beat..other, |_| true);
    }
    let copied: Vec<Note> = editor.selected().cloned().collect();
    match sort {
        0 => editor.place(Note::new(beat, lane, other / 8.0)),
        1 => editor.toggle(beat, lane),
        2 => editor.record_key(lane, [beat, beat + other / 16.0], snap),
        3 => editor.hold_until(beat, lane),
        4 => editor.delete(),
        5 => editor.shift(beat - other, rng.i64(-5..5)),
        6 => editor.stretch(beat - other),
        7 => editor.mirror(),
        8 => editor.quantise(snap),
        9 => editor.change_extras(|extra| extra.kind = "\"é".repeat(lane)),
        10 => editor.change_extras(|extra| _ = extra.data.insert("n".into(), lane.into())),
        11 => editor.paste(&copied, beat),
        12 => editor.fill(beat..other, Chart::from_seed(rng.i64(..)).notes()),
        13 => editor.swap_mark(None, Some(any_mark(rng)), keep),
        14 => editor.swap_mark(old_mark.as_ref(), rng.bool().then(|| any_mark(rng)), keep),
        15 => {
            let bpm = other * 9.0;
            editor.retime(Retime::Bpm { beat, bpm }, keep)
        }
        16 => editor.retime(Retime::Scale(rng.choice([0.5, 2.0]).unwrap()), keep),
        17 => editor.retime(Retime::Recount(rng.choice([-0.5, beat]).unwrap()), keep),
        18 => editor.retime(Retime::Slide(beat - other), keep),
        19 => {
            let time = editor.chart().tempo.beat_to_time(beat) + other / 16.0 - 1.0;
            editor.retime(Retime::Pin { beat, time }, keep)
        }
        20 => {
            let (bpm, time) = (beat * 9.0, other);
            editor.follow_taps(Tapped { bpm, time }, keep)
        }
        21 => editor.widen(rng.i64(-3..4)),
        22 => {
            let hold = editor.chart().notes().iter().position(Note::is_hold);
            editor.select(hold);
            let (beat, lane) = (beat / 16.0, other / 8.0);
            let new = (rng.u8(..4) > 0).then_some(PathPoint { beat, lane });
            editor.bend(rng.bool().then(|| rng.usize(..3)), new)
        }
        23 => editor.name_lane(lane as i64, &"\"é".repeat(rng.usize(..3))),
        24 => editor.shift_with_cues(beat - other, rng.i64(-5..5)),
        25 => editor.delete_with_cues(),
        26 => editor.paste_with_cues(&editor.copy()?, beat),
        27 => {
            editor.kind = "k".repeat(rng.usize(..3));
            editor.place(editor.new_note(beat, lane, other / 8.0))
        }
        _ => {
            // As the inspector does, behind the editor's back.
            let mut chart = (**editor.chart()).clone();
            chart.info.title.push(rng.alphabetic());
            chart.set_lanes(rng.usize(1..8))?;
            chart.set_tempo(TempoMap::steady(other * 9.0, 0.0)?)?;
            editor.adopt(Arc::new(chart));
            Ok(())
        }
    }
}

/// Makes the edits, and gives each revision that they led to with its file.
fn history(editor: &mut Editor, edits: &[(u8, u64)]) -> Vec<(usize, String)> {
    let mut states = vec![(editor.revision(), editor.chart().to_rchart())];
    for &(sort, seed) in edits {
        let outcome = edit(editor, sort, seed);
        let state = (editor.revision(), editor.chart().to_rchart());
        let read = Chart::from_rchart(state.1.as_bytes()).unwrap();
        assert_eq!(&read, &**editor.chart(), "valid and in order after {sort}");
        assert_eq!(editor.selected().count(), editor.selection().len());
        let last = states.last().unwrap();
        if outcome.is_err() || state.0 == last.0 {
            assert_eq!(&state, last, "no step, no change: {sort}");
        } else {
            states.push(state);
        }
    }
    states
}

fn assert_reaches<'a>(editor: &mut Editor, states: impl Iterator<Item = &'a (usize, String)>) {
    for (revision, file) in states {
        editor.go_to(*revision);
        assert_eq!(&editor.chart().to_rchart(), file);
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_edits_leave_a_valid_chart_and_undo_and_redo_to_the_same_bytes(
        edits in prop::collection::vec((0..SORTS, any::<u64>()), 1..40),
    ) {
        let mut editor = Editor::new(Arc::new(Chart::from_seed(1)));
        let states = history(&mut editor, &edits);
        assert_reaches(&mut editor, states.iter().rev().chain(&states));

        editor.go_to(states[states.len() / 2].0);
        let branch = history(&mut editor, &edits);
        assert_reaches(&mut editor, states.iter().zip(&branch).flat_map(|(a, b)| [a, b]));
    }
}

#[test]
fn two_hundred_edits_of_every_sort_are_each_one_step() {
    let mut editor = Editor::new(Arc::new(Chart::from_seed(2)));
    let original = editor.chart().to_rchart();
    let mut rng = Rng::with_seed(15);
    for step in 0..200 {
        let sort = (step % usize::from(SORTS)) as u8;
        let has_changed = (0..200).any(|_| {
            _ = edit(&mut editor, sort, rng.u64(..));
            editor.revision() > step
        });
        assert!(has_changed, "sort {sort} never did anything");
        assert_eq!(editor.revision(), step + 1);
    }
    let edited = editor.chart().to_rchart();
    assert_reaches(&mut editor, [(0, original), (200, edited)].iter());
}

#[test]
fn a_drag_harms_no_note_on_its_way_and_leaves_one_step() {
    let mut editor = editor_of(120.0, &[(0.0, 0, 0.0), (1.0, 0, 0.0)]);
    editor.select([0]);
    for beats in [0.5, 1.0, 2.0] {
        editor.retract(0);
        editor.shift(beats, 0).unwrap();
    }
    assert_eq!(rows(&editor), [(1.0, 0, 0.0), (2.0, 0, 0.0)]);
    assert_eq!((editor.revision(), editor.selection()), (1, &[1][..]));
    editor.go_to(0);
    assert_eq!(editor.selection(), [0]);
}
