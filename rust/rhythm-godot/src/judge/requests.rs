//! Presses, releases and the passing of time, as they are put to the game.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::judge::{Act, Action, Game, Micros, Request, micros};
use rhythm_core::tempo::TIME_RANGE;

use super::{CHART_PLAYER, Judge};
use crate::conductor::{Conditions, Conductor, InputMoment};
use crate::input;
use crate::link::if_alive;
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// Presses a lane now. A second press of a lane that is down is a new press. In a pause or a
    /// count-in it can only take up a hold again, and with no song under way it is not judged.
    #[func(gd_self)]
    fn press(mut this: Gd<Self>, lane: i64) {
        let lane = this.bind_mut().hold_lane(lane, true, "Judge.press");
        if let Some(lane) = lane {
            Self::request_now(this, Action::Press, lane);
        }
    }

    /// Lets go of a lane now, unless a key still holds it down.
    #[func(gd_self)]
    fn release(mut this: Gd<Self>, lane: i64) {
        let lane = this.bind_mut().hold_lane(lane, false, "Judge.release");
        if let Some(lane) = lane {
            Self::release_if_up(this, lane);
        }
    }

    /// Presses a lane at a song time of your own, also while the conductor is stopped. A request
    /// whose `request_id` is 0 or more, and has been used before, does nothing.
    #[func(gd_self)]
    fn press_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        Self::request_at(
            this,
            Action::Press,
            lane,
            song_time,
            request_id,
            "Judge.press_at",
        );
    }

    /// Lets go of a lane at a song time of your own. See [method press_at].
    #[func(gd_self)]
    fn release_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        Self::request_at(
            this,
            Action::Release,
            lane,
            song_time,
            request_id,
            "Judge.release_at",
        );
    }

    /// Gives a result to all that is due by `song_time`, as a playing song does by itself. With
    /// [method press_at], it lets a test play a whole game at once.
    #[func(gd_self)]
    fn advance_to(mut this: Gd<Self>, song_time: f64) {
        let time =
            Invalid::unless_within("song_time", song_time, f64::NEG_INFINITY..=f64::INFINITY);
        if let Some(time) = time.or_report("Judge.advance_to")
            && this.bind_mut().chart_player.require(CHART_PLAYER).is_some()
        {
            Self::announce_events(this, |judge| {
                Some(judge.game_time(time, judge.conditions()))
            });
        }
    }
}

impl Judge {
    /// Announces what is due by a time of the song that is playing.
    pub fn keep_up(this: Gd<Self>, song_time: f64, conditions: Conditions) {
        Self::announce_events(this, |judge| {
            Some(judge.time_to_settle(song_time, conditions))
        });
    }

    /// As [`keep_up`](Self::keep_up) if that would announce nothing, and else gives `false`.
    pub fn pass_quietly(&mut self, song_time: f64, conditions: Conditions) -> bool {
        // A game that has not begun would ask the chart player, which is bound.
        self.game.as_ref().is_some_and(Game::has_begun) && {
            let until = self.time_to_settle(song_time, conditions);
            !self.game().has_event_by(until)
        }
    }

    /// No note is missed while a press that would have hit it may be waiting for a poll.
    fn time_to_settle(&mut self, song_time: f64, conditions: Conditions) -> Micros {
        let time = self.game_time(song_time, Some(conditions));
        if !self.game.as_ref().is_some_and(Game::awaits_input) {
            return time;
        }
        if self.precise_input {
            input::want_polling();
        }
        time - micros((song_time - conditions.input_horizon).max(0.0))
    }

    /// Asks for a lane at the time of the input that is being handled.
    pub(super) fn request_now(this: Gd<Self>, action: Action, lane: usize) {
        let moment = Self::reach_input(&this);
        if !this.is_instance_valid() {
            return;
        }
        let Some(moment) = moment else {
            return Self::announce_lane(&this, action, lane);
        };
        let action = match action {
            Action::Press if moment.stands_still => Action::Grip,
            _ => action,
        };
        Self::submit(this, |judge| Request {
            id: None,
            action,
            lane,
            time: judge.game_time(moment.song_time, Some(moment.conditions)),
        });
    }

    /// Has the beats and notes that came before an input announced. Gives the input's moment, if
    /// the chart is still under way after their handlers.
    fn reach_input(this: &Gd<Self>) -> Option<InputMoment> {
        let mut conductor = this.bind().live_conductor()?;
        let mut bound = conductor.bind_mut();
        bound.listen();
        if bound.pass_quietly() {
            return Some(bound.input_moment());
        }
        drop(bound);
        Conductor::dispatch(&mut conductor);
        let conductor = if_alive(this)?.bind().live_conductor()?;
        Some(conductor.bind().input_moment())
    }

    pub(super) fn release_if_up(this: Gd<Self>, lane: usize) {
        if !this.bind().is_lane_down(lane as i64) {
            Self::request_now(this, Action::Release, lane);
        }
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.game.as_ref().is_some_and(Game::is_replay)
    }

    fn request_at(
        mut this: Gd<Self>,
        action: Action,
        lane: i64,
        song_time: f64,
        id: i64,
        place: &str,
    ) {
        let mut judge = this.bind_mut();
        let Some(lane) = judge.check_lane(lane, place) else {
            return;
        };
        let Some(time) =
            Invalid::unless_within("song_time", song_time, TIME_RANGE).or_report(place)
        else {
            return;
        };
        let conditions = judge.conditions();
        let request = Request {
            id: (id >= 0).then_some(id),
            action,
            lane,
            time: judge.game_time(time, conditions),
        };
        if judge.game().has_seen(request.id) || judge.is_replaying() {
            return judge.game().request(request);
        }
        let is_anything_due = judge.game().has_event_by(request.time);
        drop(judge);
        if is_anything_due {
            // That comes first, and a handler of it may yet change the tempo.
            Self::announce_events(this.clone(), |_| Some(request.time));
        }
        if this.is_instance_valid() {
            Self::submit(this, |judge| {
                judge.pressed_lanes[lane] = action == Action::Press;
                request
            });
        }
    }

    fn submit(mut this: Gd<Self>, prepare: impl FnOnce(&mut Self) -> Request) {
        let mut judge = this.bind_mut();
        let request = prepare(&mut judge);
        let watcher = judge.press_watcher.clone();
        let watcher = watcher.filter(|_| request.action == Action::Press);
        let game = judge.game();
        // A handler may have changed the chart since the lane was checked.
        if request.lane >= game.chart().lanes() {
            return;
        }
        game.request(request);
        let error = watcher
            .as_ref()
            .and_then(|_| game.error_to_nearest(request.lane, request.time));
        drop(judge);
        Self::announce_lane(&this, request.action, request.lane);
        if this.is_instance_valid() {
            Self::announce_events(this, |_| None);
        }
        if let Some((watcher, error)) = watcher.filter(Callable::is_valid).zip(error) {
            watcher.call(vslice![error]);
        }
    }

    fn conditions(&self) -> Option<Conditions> {
        let conductor = self.get_chart_player()?.bind().get_conductor()?;
        Some(conductor.bind().conditions())
    }

    /// Brings the game up to date with the song's conditions, and puts a song time on its clock.
    fn game_time(&mut self, song_time: f64, conditions: Option<Conditions>) -> Micros {
        let (rate, loop_beats) =
            conditions.map_or((1.0, None), |song| (song.rate, song.loop_beats));
        let (plays_itself, offset) = (self.auto_hit, self.input_offset);
        let game = self.game();
        for act in [
            Act::Rate(rate),
            Act::Loop(loop_beats),
            Act::Auto(plays_itself),
        ] {
            game.act(act);
        }
        // A replay's times have had their own offset taken off, and no hand is late in auto-play.
        let has_offset = !game.is_replay() && !plays_itself;
        micros(song_time - if has_offset { offset * rate } else { 0.0 })
    }

    /// Notes what a script did to a lane, and gives the lane unless it is refused.
    fn hold_lane(&mut self, lane: i64, is_down: bool, place: &str) -> Option<usize> {
        let lane = self
            .check_lane(lane, place)
            .filter(|_| !self.is_replaying())?;
        self.pressed_lanes[lane] = is_down;
        Some(lane)
    }

    fn check_lane(&mut self, lane: i64, place: &str) -> Option<usize> {
        self.chart_player.require(CHART_PLAYER)?;
        self.game().chart().check_lane(lane).or_report(place)
    }
}
