//! Presses and releases: what holds each lane down, and when in the song it happened.

use super::{Event, Host, Id, Player, Playthrough};
use crate::Invalid;
use crate::judge::{Action, Request, micros, seconds};
use crate::playback::State;
use crate::tempo::TIME_RANGE;

/// Something that can hold a lane down. The caller tells its devices apart as it likes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// A script or a replay.
    Script,
    /// A key, by its code.
    Key(i32),
    /// A pad's button, by the pad's number and its own.
    PadButton(i32, i32),
    /// An axis, a mouse button or a made-up action, by its device and its number.
    Other(i32, i64),
}

impl Player {
    /// What holds which lane down.
    pub fn held_lanes(&self) -> &[(Control, usize)] {
        &self.down
    }

    /// Whether anything holds a lane down.
    pub fn is_lane_down(&self, lane: usize) -> bool {
        self.down.iter().any(|(_, held)| *held == lane)
    }

    pub(super) fn hold_lane(&mut self, control: Control, lane: usize, is_down: bool) {
        self.down.retain(|held| *held != (control, lane));
        self.down.extend(is_down.then_some((control, lane)));
    }

    pub(super) fn lift_scripted_lanes(&mut self) {
        self.down.retain(|(control, _)| *control != Control::Script);
    }
}

impl<H: Host> Playthrough<H> {
    /// Passes on a lane that a player's chart has.
    pub fn check_lane(&mut self, id: Id, lane: i64) -> Result<usize, Invalid> {
        let player = self.index_of_player(id);
        let player = player.ok_or_else(|| Invalid("the player has left the song".into()))?;
        self.refresh_game(player);
        self.with_game(player, |_, chart| chart.check_lane(lane))
    }

    /// Puts a lane down or lifts it, as of the input that is being handled. A key that is down
    /// already is repeating, and the lane stays down while anything else holds it.
    pub fn move_lane(&mut self, id: Id, control: Control, lane: usize, is_down: bool) {
        let Some(index) = self.index_of_player(id) else {
            return;
        };
        let player = &mut self.players[index];
        let has_moved = player.down.contains(&(control, lane)) != is_down;
        if player.replay.is_some() {
            // A key may have gone down before the replay began.
            if control != Control::Script {
                player.hold_lane(control, lane, false);
            }
            return;
        }
        player.hold_lane(control, lane, is_down);
        if !(has_moved || control == Control::Script) || player.is_lane_down(lane) != is_down {
            return;
        }
        let action = match is_down {
            true if self.stands_still() => Action::Grip,
            true => Action::Press,
            false => Action::Release,
        };
        if self.charts[self.players[index].chart].is_live {
            let time = self.song_time_at(self.host.input_time());
            self.request(index, action, lane, time, None);
        } else {
            self.announce_lane(index, action, lane);
        }
    }

    /// Lets go of every lane, for when no release can come through.
    pub fn release_all(&mut self, id: Id) {
        self.read_clock();
        let held = self.player(id).map(|player| player.down.clone());
        for (control, lane) in held.unwrap_or_default() {
            self.move_lane(id, control, lane, false);
        }
    }

    /// The song time of the input that is being handled, unless the song stands still.
    pub fn input_song_time(&mut self) -> Option<f64> {
        self.read_clock();
        (!self.stands_still()).then(|| self.song_time_at(self.host.input_time()))
    }

    /// How late a player's last press was, in real seconds: for the nearest note of its lane, or
    /// with none for the nearest beat. None unless the press was judged.
    pub fn last_press_error(&mut self, id: Id) -> Option<f64> {
        let player = self.index_of_player(id)?;
        let ((lane, time), rate) = (self.players[player].last_press?, self.transport.rate());
        self.with_game(player, |game, chart| {
            let to_beat = || chart.tempo.time_from_nearest_beat(seconds(time)) / rate;
            Some(
                game.error_to_nearest(chart, lane, time)
                    .unwrap_or_else(to_beat),
            )
        })
    }

    /// Gives the lane of a request that is in range, and whether the game will judge it.
    pub(super) fn check_request(
        &mut self,
        id: Id,
        lane: i64,
        time: f64,
        request: Option<i64>,
    ) -> Result<(usize, bool), Invalid> {
        let lane = self.check_lane(id, lane)?;
        Invalid::unless_within("song_time", time, TIME_RANGE)?;
        Ok((lane, self.player(id).is_some_and(|it| it.takes(request))))
    }

    pub(super) fn request_at(
        &mut self,
        id: Id,
        action: Action,
        lane: usize,
        time: f64,
        request: Option<i64>,
    ) {
        if let Some(index) = self.index_of_player(id) {
            let player = &mut self.players[index];
            if player.takes(request) {
                player.hold_lane(Control::Script, lane, action == Action::Press);
            }
            self.request(index, action, lane, time, request);
        }
    }

    /// The song time at a system time, counted on past any wrap that has not been announced.
    pub(super) fn song_time_at(&self, system_time: Option<f64>) -> f64 {
        let is_moving = self.state() == State::Playing && !self.transport.is_waiting();
        let age = system_time
            .filter(|_| is_moving)
            .map_or(0.0, |time| (self.clock_read_at - time).max(0.0));
        self.transport.unwrapped_time() - age * self.transport.rate()
    }

    pub(super) fn announce_lane(&mut self, player: usize, action: Action, lane: usize) {
        let event = match action {
            Action::Press | Action::Grip => Event::LanePressed(lane),
            Action::Release => Event::LaneReleased(lane),
        };
        self.players[player].last_press = None;
        self.announce(self.players[player].id, event);
    }

    fn stands_still(&self) -> bool {
        self.state() != State::Playing || self.transport.count_in() > 0.0
    }

    fn request(&mut self, player: usize, action: Action, lane: usize, time: f64, id: Option<i64>) {
        self.refresh_game(player);
        self.game_due(player);
        let time = micros(time - self.offset_of(player));
        // A handler may have changed the chart since the lane was checked.
        if self.with_game(player, |_, chart| lane >= chart.lanes()) {
            return;
        }
        if self.players[player].takes(id) {
            self.with_game(player, |game, chart| game.advance(chart, time));
            self.announce_lane(player, action, lane);
            self.players[player].last_press = (action == Action::Press).then_some((lane, time));
        }
        let request = Request {
            id,
            action,
            lane,
            time,
        };
        self.with_game(player, |game, chart| game.request(chart, request));
    }
}

impl Player {
    fn takes(&self, request: Option<i64>) -> bool {
        self.replay.is_none() && !self.game.has_seen(request)
    }
}
