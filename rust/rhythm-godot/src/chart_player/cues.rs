//! The methods of `ChartPlayer` that read its cues.

use godot::prelude::*;

use super::ChartPlayer;
use crate::chart::cue_at;
use crate::report::OrReport;

#[godot_api(secondary)]
impl ChartPlayer {
    /// How many cues the chart has.
    #[func]
    fn get_cue_count(&self) -> i64 {
        self.view(|chart| chart.cues().len() as i64).unwrap_or(0)
    }

    /// See [method RhythmChart.get_cue]. Its times follow any change of tempo in play.
    #[func]
    fn get_cue(&self, cue_index: i64) -> VarDictionary {
        self.view(|chart| cue_at(chart, cue_index, "ChartPlayer.get_cue"))
            .unwrap_or_default()
    }

    /// How far the song is through a cue: 0 until it is due, and 1 from its end on. To show one
    /// coming, give its time to [method get_progress_at].
    #[func]
    fn get_cue_progress(&self, cue_index: i64) -> f64 {
        let now = self.song.with(|song| song.song_time());
        let progress =
            self.view(|chart| chart.cue(cue_index).map(|cue| chart.progress_of(cue, now)));
        progress
            .and_then(|it| it.or_report("ChartPlayer.get_cue_progress"))
            .unwrap_or(0.0)
    }

    /// The index of the last cue called `cue_name` that the song has come to, or -1. That counts
    /// the ones that a seek or [method play] jumped over, so a camera can be right in mid-song.
    #[func]
    fn get_current_cue(&self, cue_name: StringName) -> i64 {
        let now = self.song.with(|song| song.song_time());
        let cue = self.view(|chart| chart.cue_in_force(&cue_name.to_string(), now));
        cue.flatten().map_or(-1, |index| index as i64)
    }
}
