//! The methods of `RhythmChart` that add to its tempo map and its scroll speeds, and read them.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::ScrollSpeed;
use rhythm_core::tempo::{Addition, BEAT_RANGE, Pause, TIME_RANGE, TempoChange};

use super::RhythmChart;
use crate::report::OrReport;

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

    /// Each change of tempo in order, with its `beat`, `bpm` and `beats_per_bar`, which is 0 where
    /// the meter stays.
    #[func]
    fn get_tempo_changes(&self) -> Array<VarDictionary> {
        let describe = |it: &TempoChange| vdict! { "beat" => it.beat, "bpm" => it.bpm, "beats_per_bar" => it.beats_per_bar.unwrap_or(0) };
        self.chart
            .tempo
            .timing()
            .changes
            .iter()
            .map(describe)
            .collect()
    }

    /// Each stop in order, with its `beat` and `seconds`.
    #[func]
    fn get_stops(&self) -> Array<VarDictionary> {
        describe(&self.chart.tempo.timing().stops)
    }

    /// Each delay in order, with its `beat` and `seconds`.
    #[func]
    fn get_delays(&self) -> Array<VarDictionary> {
        describe(&self.chart.tempo.timing().delays)
    }

    /// The song time of `beat`.
    #[func]
    fn beat_to_time(&self, beat: f64) -> f64 {
        let beat =
            Invalid::unless_within("beat", beat, BEAT_RANGE).or_report("RhythmChart.beat_to_time");
        beat.map_or(0.0, |beat| self.chart.tempo.beat_to_time(beat))
    }

    /// The beat at `song_time`. It stands still through a stop.
    #[func]
    fn time_to_beat(&self, song_time: f64) -> f64 {
        let time = Invalid::unless_within("song_time", song_time, TIME_RANGE)
            .or_report("RhythmChart.time_to_beat");
        time.map_or(0.0, |time| self.chart.tempo.time_to_beat(time))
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

fn describe(pauses: &[Pause]) -> Array<VarDictionary> {
    pauses
        .iter()
        .map(|it| vdict! { "beat" => it.beat, "seconds" => it.seconds })
        .collect()
}
