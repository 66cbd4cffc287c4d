//! Charts, and plays of them whose scores are known.

use std::sync::Arc;

use rhythm_core::chart::{Chart, Note};
use rhythm_core::judge::{Game, micros};
use rhythm_core::rules::Rules;
use rhythm_core::tempo::TempoMap;
use serde_json::{Value, json};

pub fn chart(notes: usize) -> Chart {
    let mut chart = Chart::new(4, TempoMap::steady(240.0, 0.0).unwrap()).unwrap();
    let notes = (0..notes).map(|index| Note::new(4.0 + index as f64, index % 4, 0.0));
    chart.set_notes(notes.collect()).unwrap();
    chart
}

/// Hits the first `hits` notes, each `error` microseconds late. Under the preset `lanes`, each of
/// the first nine scores 300 with an error of up to 45,000.
pub fn replay(chart: &Chart, rules: &Rules, hits: usize, error: i64) -> Value {
    let game = Game::new(Arc::new(chart.clone()), rules.clone());
    let mut file: Value = serde_json::from_str(&game.replay().to_json()).unwrap();
    let steps = chart.notes()[..hits]
        .iter()
        .enumerate()
        .flat_map(|(index, note)| {
            // Each input waits for its frame, by a time that varies as it does in a game.
            let (lane, late) = (note.lane, (index as i64 + 1) * 7919 % 16_667);
            let at = micros(chart.time_of(note)) + error + late;
            [
                json!({"at": at, "act": {"press": {"lane": lane, "late": late}}}),
                json!({"at": at + 83_335, "act": {"release": {"lane": lane, "late": late / 3}}}),
            ]
        });
    file["steps"] = steps.collect();
    file
}
