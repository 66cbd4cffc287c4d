//! The methods of `RhythmChart` that add and read cues.

use godot::prelude::*;
use rhythm_core::chart::{ChartView, Cue};

use super::RhythmChart;
use crate::data::{ScriptDictionary, from_dictionary, to_dictionary};
use crate::report::OrReport;

/// A cue as a script gets it. It is empty once a refusal has been logged under `place`.
pub fn cue_at(chart: ChartView, index: i64, place: &str) -> VarDictionary {
    let describe = |cue: &Cue| {
        vdict! {
            "name" => &StringName::from(&cue.name),
            "beat" => cue.beat,
            "length" => cue.length,
            "time" => chart.tempo.beat_to_time(cue.beat),
            "end_time" => chart.tempo.beat_to_time(cue.beat + cue.length),
            "sound" => &StringName::from(&cue.sound),
            "data" => &to_dictionary(&cue.data),
        }
    };
    chart
        .cue(index)
        .map(describe)
        .or_report(place)
        .unwrap_or_default()
}

#[godot_api(secondary)]
impl RhythmChart {
    /// Adds a moment that [signal ChartPlayer.cue_reached] announces, or with a `length` in beats
    /// a stretch. `data` holds what JSON can, and `sound` names one of [member sounds].
    #[func]
    fn add_cue(
        &mut self,
        beat: f64,
        name: StringName,
        #[opt(default = ScriptDictionary::default())] data: ScriptDictionary,
        #[opt(default = 0.0)] length: f64,
        #[opt(default = "")] sound: StringName,
    ) {
        self.edit("RhythmChart.add_cue", |chart| {
            chart.add_cue(Cue {
                beat,
                name: name.to_string(),
                length,
                sound: sound.to_string(),
                data: from_dictionary(&data.0)?,
            })
        });
    }

    /// How many cues it has. They are ordered by time.
    #[func]
    fn get_cue_count(&self) -> i64 {
        self.chart.cues().len() as i64
    }

    /// A cue's `name`, `beat`, `length` in beats, `time` and `end_time` in song seconds, `sound`
    /// and `data`.
    #[func]
    fn get_cue(&self, cue_index: i64) -> VarDictionary {
        cue_at(self.chart.view(), cue_index, "RhythmChart.get_cue")
    }

    /// Takes a cue out. Later ones move down by one.
    #[func]
    fn remove_cue(&mut self, cue_index: i64) {
        self.edit("RhythmChart.remove_cue", |chart| {
            chart.remove_cue(cue_index)
        });
    }
}
