//! Recording a game, and playing it back.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::judge::Game;

use super::{CHART_PLAYER, Judge};
use crate::replay::RhythmReplay;
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// A recording of the game so far.
    #[func]
    fn get_replay(&self) -> Option<Gd<RhythmReplay>> {
        self.game(Game::replay).map(RhythmReplay::from_core)
    }

    /// Begins a new game that repeats a recorded one as time advances, by the recording's own
    /// rules, rate and offsets, with the usual signals. The player's input is ignored until
    /// [method reset] or the next song. It starts no audio: call [method ChartPlayer.play] just
    /// before or after it.
    ///
    /// The song takes the recording's rate and follows its jumps, unless another Judge is on it
    /// that is no opponent (see [member lanes]): the replay is then a ghost, and changes nothing.
    ///
    /// Returns `false`, with an error, if the recording is of another chart.
    #[func]
    fn play_replay(&mut self, replay: Option<Gd<RhythmReplay>>) -> bool {
        let play = |this: &Self| -> Result<(), Invalid> {
            let replay = replay.ok_or_else(|| Invalid("replay is null".into()))?;
            let recording = replay.bind().core()?.clone();
            Ok(this
                .song
                .with(|song| song.play_replay(this.id, recording))?)
        };
        self.chart_player.require(CHART_PLAYER).is_some()
            && play(self).or_report("Judge.play_replay").is_some()
    }
}
