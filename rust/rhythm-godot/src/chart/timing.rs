//! The methods of `RhythmChart` that add tempo changes, pauses and scroll speeds.

use godot::prelude::*;
use rhythm_core::chart::ScrollSpeed;
use rhythm_core::tempo::{Addition, Pause, TempoChange};

use super::RhythmChart;

#[godot_api(secondary)]
impl RhythmChart {
    /// Sets the tempo from `beat` until the next change, in place of any change on that beat. With
    /// `beats_per_bar` above 0, bars of that length begin there too.
    #[func]
    fn add_tempo_change(&mut self, beat: f64, bpm: f64, #[opt(default = 0)] beats_per_bar: i64) {
        self.edit("RhythmChart.add_tempo_change", |chart| {
            let change = TempoChange::with_meter(beat, bpm, beats_per_bar)?;
            chart.add_timing(Addition::Change(change))
        });
    }

    /// Makes the beat stand still for `seconds`. A note on `beat` is due as the stop begins.
    #[func]
    fn add_stop(&mut self, beat: f64, seconds: f64) {
        self.edit("RhythmChart.add_stop", |chart| {
            chart.add_timing(Addition::Stop(Pause { beat, seconds }))
        });
    }

    /// Makes the beat stand still for `seconds`. A note on `beat` is due as the delay ends.
    #[func]
    fn add_delay(&mut self, beat: f64, seconds: f64) {
        self.edit("RhythmChart.add_delay", |chart| {
            chart.add_timing(Addition::Delay(Pause { beat, seconds }))
        });
    }

    /// Makes notes travel at `speed` times their usual speed, from 0 to 10,000, from `beat` until the
    /// next change. It alters [method ChartPlayer.get_progress], never when a note is due.
    #[func]
    fn add_scroll_speed(&mut self, beat: f64, speed: f64) {
        self.edit("RhythmChart.add_scroll_speed", |chart| {
            chart.add_scroll_speed(ScrollSpeed { beat, speed })
        });
    }

    /// The scroll speed that holds at `beat`. It is 1 before the first change.
    #[func]
    fn get_scroll_speed(&self, beat: f64) -> f64 {
        self.chart.scroll_speed_at(beat)
    }
}
