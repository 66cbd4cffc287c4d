//! Showing the chart in the open scene.

use godot::prelude::*;
use rhythm_core::playthrough::Playthrough;

use super::RhythmChartDraft;
use crate::chart_player::ChartPlayer;

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// Has `player` show this chart at a song time. With `plays_on`, it plays its way there.
    #[func]
    fn preview(&self, player: Gd<ChartPlayer>, song_time: f64, plays_on: bool) {
        let (song, id) = (player.bind().song.clone(), player.bind().id);
        let chart = self.resource.bind().core();
        song.preview(id, &chart, song_time, plays_on);
    }

    /// Gives `player` and its conductor back their own chart and tempo.
    #[func]
    fn end_preview(player: Gd<ChartPlayer>) {
        let song = player.bind().song.clone();
        song.run(Playthrough::end_preview);
    }
}
