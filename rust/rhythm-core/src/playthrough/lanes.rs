//! Presses and releases: what holds each lane down, and when in the song it happened.

use super::{Event, Host, Id, Player, Playthrough, Reach};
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

/// What an input is for, by a number that a script gave.
#[derive(Debug, Clone, Copy)]
pub enum Aim {
    /// Any note of a lane.
    Lane(i64),
    /// One note.
    Note(i64),
}

/// A script that presses and never releases must not fill the list.
const MOST_FINGERS: usize = 10;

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

    /// Counts the fingers that a script puts on a lane, and gives whether any is left.
    fn move_finger(&mut self, lane: usize, is_down: bool) -> bool {
        let finger = (Control::Script, lane);
        let count = self.down.iter().filter(|held| **held == finger).count();
        let count = if is_down {
            MOST_FINGERS.min(count + 1)
        } else {
            count.saturating_sub(1)
        };
        self.down.retain(|held| *held != finger);
        self.down.extend(std::iter::repeat_n(finger, count));
        count > 0
    }

    pub(super) fn lift_scripted_lanes(&mut self) {
        self.down.retain(|(control, _)| *control != Control::Script);
    }
}

impl<H: Host> Playthrough<H> {
    /// Passes on a lane that a player's chart has.
    pub fn check_lane(&mut self, id: Id, lane: i64) -> Result<usize, Invalid> {
        let player = self.require_player(id)?;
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
        if !player.settings.lanes.has(lane) && !player.is_lane_down(lane) {
            return;
        }
        let is_script = control == Control::Script;
        // Scripts from before kinds release a lane once, however often they pressed it. So their
        // presses are counted as fingers only where dropping the lane would cost the player.
        if is_script && (player.game.is_holding_in(lane) || !player.game.rules().kinds.is_empty()) {
            player.move_finger(lane, is_down);
        } else {
            player.hold_lane(control, lane, is_down);
        }
        if (has_moved || is_script) && player.is_lane_down(lane) == is_down {
            let action = match is_down {
                true if is_script => Action::Press,
                true => Action::KeyPress,
                false => Action::Release,
            };
            self.request_now(
                index,
                Request {
                    id: None,
                    action,
                    lane,
                    note: None,
                    time: 0,
                },
            );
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

    /// Gives a request that is in range, not yet dated, and the delivery that must come before it.
    pub(super) fn check_request(
        &mut self,
        player: Id,
        action: Action,
        aim: Aim,
        time: Option<f64>,
        id: Option<i64>,
    ) -> Result<(Request, Option<Reach>), Invalid> {
        let player = self.require_player(player)?;
        let (lane, note) = self.with_game(player, |_, chart| match aim {
            Aim::Lane(lane) => chart.check_lane(lane).map(|lane| (lane, None)),
            Aim::Note(note) => chart.note(note).map(|it| (it.lane, Some(note as usize))),
        })?;
        Invalid::unless_within("song_time", time.unwrap_or(0.0), TIME_RANGE)?;
        let is_judged = self.players[player].takes(id);
        let earlier = time
            .filter(|_| is_judged)
            .and_then(|time| self.reach_of(self.players[player].id, time));
        Ok((
            Request {
                id,
                action,
                lane,
                note,
                time: 0,
            },
            earlier,
        ))
    }

    pub(super) fn request_at(&mut self, id: Id, request: Request, time: Option<f64>) {
        let Some(index) = self.index_of_player(id) else {
            return;
        };
        let (player, lane) = (&mut self.players[index], request.lane);
        if request.note.is_none() && !player.settings.lanes.has(lane) {
            return;
        }
        if request.moves_lane() && player.takes(request.id) {
            // A test's taps often have no releases, so only on a hold is a press another finger.
            if request.id.is_some() || !player.game.is_holding_in(lane) {
                player.hold_lane(Control::Script, lane, request.action.presses());
            } else if player.move_finger(lane, request.action.presses())
                && !request.action.presses()
            {
                return;
            }
        }
        match time {
            Some(time) => self.request(index, request, time),
            None => self.request_now(index, request),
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

    pub(super) fn announce_lane(&mut self, player: usize, action: &Action, lane: usize) {
        let event = if action.presses() {
            Event::LanePressed(lane)
        } else {
            Event::LaneReleased(lane)
        };
        self.players[player].last_press = None;
        self.announce(self.players[player].id, event);
    }

    fn stands_still(&self) -> bool {
        self.state() != State::Playing || self.transport.count_in() > 0.0
    }

    fn request_now(&mut self, player: usize, mut request: Request) {
        if self.stands_still() && request.action != Action::Release {
            if !request.action.presses() {
                return;
            }
            request.action = Action::Grip;
        }
        if self.charts[self.players[player].chart].is_live {
            self.request(player, request, self.song_time_at(self.host.input_time()));
        } else if request.moves_lane() {
            self.announce_lane(player, &request.action, request.lane);
        }
    }

    fn request(&mut self, player: usize, mut request: Request, time: f64) {
        self.refresh_game(player);
        let due = self.game_due(player);
        let (lane, time) = (request.lane, micros(time - self.offset_of(player)));
        // A handler may have changed the chart since the lane was checked.
        if self.with_game(player, |_, chart| lane >= chart.lanes()) {
            return;
        }
        if request.moves_lane() && self.players[player].takes(request.id) {
            if due.is_some_and(|due| due <= time) {
                self.with_game(player, |game, chart| game.advance(chart, time));
            }
            self.announce_lane(player, &request.action, lane);
            let is_judged = matches!(request.action, Action::Press | Action::KeyPress);
            self.players[player].last_press = is_judged.then_some((lane, time));
        }
        request.time = time;
        self.with_game(player, |game, chart| game.request(chart, request));
    }
}

impl Player {
    fn takes(&self, request: Option<i64>) -> bool {
        self.replay.is_none() && !self.game.has_seen(request)
    }
}
