mod fields;
mod history;
mod losses;
mod notes;
mod shapes;
mod timing;

use std::sync::Arc;

use rhythm_core::chart::{Chart, Note};
use rhythm_core::edit::Editor;
use rhythm_core::tempo::TempoMap;

/// A beat, a lane and a length.
type Row = (f64, usize, f64);

fn editor_of(bpm: f64, rows: &[Row]) -> Editor {
    let mut chart = Chart::new(4, TempoMap::steady(bpm, 0.0).unwrap()).unwrap();
    let notes = rows.iter().map(|row| Note::new(row.0, row.1, row.2));
    chart.set_notes(notes.collect()).unwrap();
    Editor::new(Arc::new(chart))
}

fn rows(editor: &Editor) -> Vec<Row> {
    let notes = editor.chart().notes().iter();
    notes.map(|it| (it.beat, it.lane, it.length)).collect()
}
