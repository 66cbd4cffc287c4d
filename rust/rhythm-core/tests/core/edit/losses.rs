use rhythm_core::Invalid;
use rhythm_core::chart::{Data, Note, PathPoint};
use rhythm_core::edit::{Editor, Keep, Mark, Retime, Snap};
use rhythm_core::tempo::{Pause, TempoMap};

use super::editor_of;

type Edit = fn(&mut Editor) -> Result<(), Invalid>;

fn stop(seconds: f64) -> Option<Mark> {
    Some(Mark::Stop(Pause { beat: 8.0, seconds }))
}

#[test]
fn each_edit_tells_what_it_lost_and_no_other_does() {
    let cases: [(Edit, &str); 14] = [
        (
            |it| it.quantise(Snap(1)),
            "1 note was replaced. 1 hold became a tap.",
        ),
        (Editor::mirror, "1 note was replaced."),
        (|it| it.shift(0.0, 3), "1 note was replaced."),
        (|it| it.shift(0.5, 0), ""),
        (|it| it.stretch(-1.0), "1 hold became a tap."),
        (|it| it.hold_until(2.0, 0), "1 hold became a tap."),
        (
            |it| it.paste(&[Note::new(0.0, 0, 0.0)], 2.0),
            "1 note was replaced.",
        ),
        (
            |it| it.fill(0.0..9.0, &[Note::new(5.0, 1, 0.0)]),
            "4 notes were replaced.",
        ),
        (
            |it| it.record_key(0, [1.0, 1.0], Snap(4)),
            "1 note was replaced.",
        ),
        (
            |it| {
                it.record_key(1, [2.0, 2.0], Snap(4))?;
                it.record_key(1, [2.0, 3.0], Snap(4))
            },
            "",
        ),
        (Editor::delete, ""),
        (
            |it| it.swap_mark(None, stop(2.0), Keep::Beats),
            "1 marker was replaced.",
        ),
        (
            |it| it.swap_mark(stop(1.0).as_ref(), stop(2.0), Keep::Times),
            "",
        ),
        (
            |it| it.retime(Retime::To(TempoMap::steady(90.0, 0.0)?), Keep::Beats),
            "1 marker was replaced.",
        ),
    ];
    for (index, (edit, told)) in cases.into_iter().enumerate() {
        let rows = [(1.0, 0, 0.0), (1.0, 3, 0.0), (1.25, 0, 0.0), (2.0, 0, 0.25)];
        let mut editor = editor_of(120.0, &rows);
        editor.swap_mark(None, stop(1.0), Keep::Beats).unwrap();
        editor.select([0, 2, 3]);
        let before = editor.revision();
        edit(&mut editor).unwrap();
        assert_ne!(editor.revision(), before, "case {index}");
        assert_eq!(
            editor.losses_since(before).to_string(),
            told,
            "case {index}"
        );
    }
}

#[test]
fn a_hold_that_a_new_stop_swallows_is_told() {
    let mut editor = editor_of(120.0, &[(8.5, 0, 0.5)]);
    editor.swap_mark(None, stop(2.0), Keep::Times).unwrap();
    assert_eq!(editor.losses_since(0).to_string(), "1 hold became a tap.");
}

#[test]
fn a_shortened_slide_is_told() {
    let mut editor = editor_of(120.0, &[(0.0, 0, 2.0)]);
    editor.select([0]);
    let (beat, lane) = (2.0, 2.0);
    let slide = editor.change_extras(|extra| extra.path = vec![PathPoint { beat, lane }]);
    slide.and(editor.stretch(-1.0)).unwrap();
    assert_eq!(editor.losses_since(0).to_string(), "1 slide was cut short.");
}

#[test]
fn a_change_of_data_leaves_each_note_its_other_keys() {
    let data = |text: &str| serde_json::from_str::<Data>(text).unwrap();
    let first = data(r#"{"a":1,"b":1,"gone":1,"in":{"x":1,"y":1}}"#);
    let second = data(r#"{"b":2,"c":2,"gone":2,"in":{"y":2}}"#);
    let mut editor = editor_of(120.0, &[(0.0, 0, 0.0), (1.0, 0, 0.0)]);
    for (index, own) in [&first, &second].into_iter().enumerate() {
        editor.select([index]);
        editor.change_data(&Data::new(), own).unwrap();
    }
    editor.select([0, 1]);
    let after = data(r#"{"a":5,"b":1,"in":{"x":5,"y":1}}"#);
    editor.change_data(&first, &after).unwrap();
    let all = editor
        .selected()
        .map(|it| it.extra.as_ref().unwrap().data.clone());
    let other = data(r#"{"a":5,"b":2,"c":2,"in":{"x":5,"y":2}}"#);
    assert_eq!(all.collect::<Vec<_>>(), [after, other]);
}
