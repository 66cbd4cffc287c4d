use std::sync::Arc;

use rhythm_core::chart::Chart;
use rhythm_core::edit::{Editor, Keep, Retime, Snap};

fn editor() -> Editor {
    let text = br#"{"version":2,"lanes":4,"tempo":[{"beat":0,"bpm":60}],"level":3,"charter":"c",
        "cover":"c.png","data":{"a":1},"metadata":{"b":2},"stems":{"v":"v.ogg"},"sounds":{"k":"k.wav"},
        "cues":[{"beat":1,"name":"x","length":2,"sound":"k"}],
        "notes":[{"beat":1,"lane":0,"length":2,"width":2,"path":[{"beat":2,"lane":2}],"sound":"k","kind":"s"}]}"#;
    let mut editor = Editor::new(Arc::new(Chart::from_rchart(text).unwrap()));
    editor.select([0]);
    editor
}

fn path(editor: &Editor) -> Vec<(f64, f64)> {
    let points = editor.chart().notes()[0].path().iter();
    points.map(|it| (it.beat, it.lane)).collect()
}

#[test]
fn edits_that_cancel_out_leave_every_field_as_it_was() {
    let mut editor = editor();
    let before = Arc::clone(editor.chart());
    for (sign, factor) in [(1.0, 2.0), (-1.0, 0.5)] {
        editor.mirror().unwrap();
        editor.shift(sign, 0).unwrap();
        editor.quantise(Snap(4)).unwrap();
        editor.retime(Retime::Scale(factor), Keep::Beats).unwrap();
    }
    let copy = editor.copy().unwrap();
    editor.delete().unwrap();
    editor.paste(copy.notes(), 1.0).unwrap();
    assert_eq!(editor.chart(), &before);
    editor.go_to(0);
    assert_eq!(editor.chart(), &before);
}

#[test]
fn a_path_and_a_cue_keep_their_times_under_a_new_tempo() {
    for (factor, beats) in [(2.0, 4.0), (0.5, 1.0)] {
        let mut editor = editor();
        let info = editor.chart().info.clone();
        editor.retime(Retime::Scale(factor), Keep::Times).unwrap();
        assert_eq!(
            (path(&editor), editor.chart().cues()[0].length),
            (vec![(beats, 2.0)], beats)
        );
        assert_eq!(editor.chart().info, info);
    }
}

#[test]
fn a_shortened_slide_ends_where_it_had_come_to() {
    let mut editor = editor();
    editor.stretch(-1.0).unwrap();
    assert_eq!(path(&editor), [(1.0, 1.0)]);
    editor.stretch(-1.0).unwrap();
    assert_eq!(
        (path(&editor), editor.chart().notes()[0].width()),
        (vec![], 2)
    );
}
