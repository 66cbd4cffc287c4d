//! Replays. One that is watched has the song do what it did then; a ghost beside a player does not.

use std::sync::Arc;

use super::{Control, Host, Id, Player, Playthrough};
use crate::chart::{Lanes, LiveEdit};
use crate::judge::{Act, Action, BEFORE_ALL, Replay, ReplayError, Script, micros, seconds};

pub struct Replaying {
    pub script: Script,
    recording: Arc<Replay>,
    /// The beat to which its loop goes back.
    loop_start: f64,
}

impl Replaying {
    pub fn recording(&self) -> Arc<Replay> {
        Arc::clone(&self.recording)
    }
}

impl<H: Host> Playthrough<H> {
    /// Begins a game that repeats a recording as time advances, and takes no input.
    pub fn play_replay(&mut self, id: Id, recording: Replay) -> Result<(), ReplayError> {
        if let Some(player) = self.index_of_player(id) {
            self.refresh_chart(self.players[player].chart);
            self.load_replay(player, Arc::new(recording))?;
            self.players[player].lift_scripted_lanes();
            self.lead_from_start(player);
            self.ready_replay_jump();
        }
        Ok(())
    }

    /// Who leads is known only once every replay of a new song is in place.
    pub(super) fn restart_replays(&mut self, replays: Vec<(usize, Arc<Replay>)>) {
        for (player, recording) in replays {
            // It has been accepted for this chart before.
            self.load_replay(player, recording).unwrap_or_default();
        }
        if let Some(leader) = self.leader() {
            self.lead_from_start(leader);
        }
    }

    /// Goes back to the speed that the game chose, unless a replay is being watched.
    pub(super) fn restore_rate(&mut self) {
        let chart = self.leader().map(|leader| self.players[leader].chart);
        let is_watched = chart.is_some_and(|chart| self.charts[chart].is_live);
        if !is_watched && self.transport.rate() != self.chosen_rate {
            self.play_at(self.chosen_rate).unwrap_or_default();
        }
    }

    /// Goes on to a replay's next moment, and shows what its player did then.
    fn show_next_moment(&mut self, index: usize) -> Option<Act> {
        let player = &mut self.players[index];
        let replay = player.replay.as_mut()?;
        let act = replay.script.step(&mut player.game);
        match act {
            Some(
                Act::Press {
                    lane, note: None, ..
                }
                | Act::Grip { lane, note: None },
            ) => {
                player.hold_lane(Control::Script, lane, true);
                self.announce_lane(index, &Action::Press, lane);
            }
            Some(Act::Release {
                lane, note: None, ..
            }) => {
                player.hold_lane(Control::Script, lane, false);
                self.announce_lane(index, &Action::Release, lane);
            }
            Some(Act::Loop(Some([from, _]))) => replay.loop_start = from,
            _ => {}
        }
        self.with_game(index, |_, _| ());
        act
    }

    /// Goes on to a replay's next moment, and has the song follow one that is watched.
    pub(super) fn step_replay(&mut self, index: usize) {
        let act = self.show_next_moment(index);
        if let Some(act) = act.filter(|_| self.leader() == Some(index)) {
            let moves_song = act.moves_song();
            self.repeat_in_song(index, act);
            if moves_song {
                self.ready_replay_jump();
            }
        }
    }

    /// Asks the song ahead for the jump that the watched replay makes next, so that it is exact.
    pub(super) fn ready_replay_jump(&mut self) {
        if let Some((_, beats)) = self.next_replay_jump() {
            // If it is too late for that, the replay will seek.
            _ = self.jump_at(beats);
        }
    }

    /// Whether a player is the watched replay, and has come to a jump that the song is about to make.
    pub(super) fn awaits_jump(&self, player: usize) -> bool {
        let replay = self.players[player].replay.as_ref();
        matches!(
            replay.and_then(|replay| replay.script.next_act()),
            Some(Act::Jump(beats))
                if self.transport.jump_beats() == Some(*beats) && self.leader() == Some(player)
        )
    }

    /// Takes the watched replay through a jump that the song has just made.
    pub(super) fn bring_replay_to_jump(&mut self, beats: [f64; 2]) {
        if let Some((leader, _)) = self.next_replay_jump().filter(|next| next.1 == beats) {
            while !matches!(self.show_next_moment(leader), Some(Act::Jump(_))) {}
        }
    }

    fn next_replay_jump(&self) -> Option<(usize, [f64; 2])> {
        let leader = self.leader()?;
        let player = &self.players[leader];
        let replay = player
            .replay
            .as_ref()
            .filter(|_| self.charts[player.chart].is_live)?;
        Some((leader, replay.script.next_jump()?))
    }

    /// The replay that the song follows: the first, unless someone is playing. An opponent, who
    /// plays some lanes by itself, belongs to the recorded game and is no one.
    pub(super) fn leader(&self) -> Option<usize> {
        let mut players = self.players.iter();
        let is_opponent = |it: &Player| it.settings.auto_hit && it.settings.lanes != Lanes::ALL;
        let has_live_player = players.any(|it| it.replay.is_none() && !is_opponent(it));
        let first = self.players.iter().position(|it| it.replay.is_some());
        first.filter(|_| !has_live_player)
    }

    fn load_replay(&mut self, player: usize, recording: Arc<Replay>) -> Result<(), ReplayError> {
        let source = Arc::clone(&self.charts[self.players[player].chart].source);
        let (script, game) = Script::new(source, &recording)?;
        let replay = Replaying {
            script,
            recording,
            loop_start: 0.0,
        };
        self.replace_game(player, game, Some(replay));
        Ok(())
    }

    /// Gives the chart and the song what the recording had before its first note.
    fn lead_from_start(&mut self, player: usize) {
        if self.leader() != Some(player) {
            return;
        }
        let index = self.players[player].chart;
        let (chart, is_live) = (&self.charts[index], self.charts[index].is_live);
        if is_live && chart.source.tempo != *self.tempo() {
            self.set_tempo(chart.source.tempo.clone());
        }
        if self.charts[index].undo_edits() {
            let chart = &mut self.charts[index];
            let from = chart.from.map_or(BEFORE_ALL, micros);
            let from = if is_live {
                from.max(self.announced + 1)
            } else {
                from
            };
            chart.repeat_from(self.transport.tempo(), seconds(from));
            for other in self.players_of(index) {
                if self.players[other].replay.is_none() {
                    self.restart_game(other);
                }
            }
        }
        if let Some(replay) = self.players[player].replay.as_ref().filter(|_| is_live) {
            self.play_at(replay.script.opening_rate())
                .unwrap_or_default();
        }
    }

    /// Has the picture and the music do what they did in the recording, whose values are in range.
    fn repeat_in_song(&mut self, player: usize, act: Act) {
        let chart = self.players[player].chart;
        match (act, self.charts[chart].is_live) {
            (Act::Edit(LiveEdit::Retime(tempo)), true) => self.set_tempo(*tempo),
            (Act::Edit(LiveEdit::ChangeTempo { beat, bpm }), true) => {
                self.change_tempo(beat, bpm).unwrap_or_default();
            }
            (Act::Edit(edit), _) => self.edit_chart(chart, &edit).unwrap_or_default(),
            (Act::Rate(rate), true) => self.play_at(rate).unwrap_or_default(),
            (Act::Rewind(time), true) => self.seek(seconds(time)),
            (Act::Jump([_, to]), true) => self.seek(self.tempo().beat_to_time(to)),
            (Act::Wrap, true) => {
                let replay = self.players[player].replay.as_ref();
                let beat = replay.map_or(0.0, |replay| replay.loop_start);
                self.seek(self.tempo().beat_to_time(beat));
            }
            (Act::Skip(time), true) => {
                let time = seconds(time) - self.charts[chart].feed.lead_time;
                if time > self.song_time() {
                    self.seek(time);
                }
            }
            _ => {}
        }
    }
}
