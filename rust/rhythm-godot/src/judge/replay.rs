//! Recording a game, and playing it back.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::LiveEdit;
use rhythm_core::judge::{Act, Action, Game, seconds};

use super::{CHART_PLAYER, Judge};
use crate::conductor::Conductor;
use crate::replay::RhythmReplay;
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// A recording of the game so far.
    #[func]
    fn get_replay(&mut self) -> Gd<RhythmReplay> {
        RhythmReplay::from_core(self.game().replay())
    }

    /// Begins a new game that repeats a recorded one as time advances, by the recording's own
    /// rules, rate and offsets, with the usual signals. The player's input is ignored until
    /// [method reset] or the next song. It starts no audio: call [method ChartPlayer.play] just
    /// before or after it.
    ///
    /// Returns `false`, with an error, if the recording is of another chart.
    #[func]
    fn play_replay(&mut self, replay: Option<Gd<RhythmReplay>>) -> bool {
        let Some(mut player) = self.chart_player.require(CHART_PLAYER) else {
            return false;
        };
        let replay = replay.ok_or_else(|| Invalid("replay is null".into()));
        let game = replay
            .and_then(|replay| Game::replaying(player.bind_mut().source(), replay.bind().core()?));
        let Some(game) = game.or_report("Judge.play_replay") else {
            return false;
        };
        player.bind_mut().undo_edits();
        self.reset();
        self.game = Some(game);
        true
    }
}

impl Judge {
    /// Has the picture and the music do what they did when the replay was recorded.
    pub(super) fn reenact(this: &mut Gd<Self>, act: Act) {
        let Some(mut player) = this.bind().get_chart_player() else {
            return;
        };
        let conductor = this.bind().live_conductor();
        let mut move_lane = |action, lane: usize| {
            this.bind_mut().pressed_lanes[lane] = action == Action::Press;
            Self::announce_lane(this, action, lane);
        };
        match (act, conductor) {
            (Act::Press { lane, .. } | Act::Grip { lane }, _) => move_lane(Action::Press, lane),
            (Act::Release { lane, .. }, _) => move_lane(Action::Release, lane),
            (Act::Edit(edit @ LiveEdit::Append { .. }), _) | (Act::Edit(edit), None) => {
                player.bind_mut().edit(&edit).or_report("Judge.play_replay");
            }
            (Act::Edit(edit), Some(mut conductor)) => conductor.bind_mut().edit_tempo(&edit),
            (Act::Rate(rate), Some(mut conductor)) => conductor.bind_mut().set_rate(rate),
            (Act::Loop(Some([from, _])), _) => this.bind_mut().replayed_loop_start = from,
            (Act::Wrap, Some(conductor)) => {
                let time = conductor
                    .bind()
                    .tempo()
                    .beat_to_time(this.bind().replayed_loop_start);
                Conductor::seek(conductor, time);
            }
            (Act::Rewind(time), Some(conductor)) => Conductor::seek(conductor, seconds(time)),
            (Act::Skip(time), Some(mut conductor)) => {
                let time = seconds(time) - player.bind().get_lead_time();
                if time > conductor.bind_mut().get_song_time() {
                    Conductor::seek(conductor, time);
                }
            }
            _ => {}
        }
    }
}
