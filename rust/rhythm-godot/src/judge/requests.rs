//! Presses, releases and the passing of time, as they are put to the game.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::judge::Action;
use rhythm_core::playthrough::{Aim, Control, Id};

use super::{CHART_PLAYER, Judge};
use crate::playthrough::{Song, check_thread};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// Presses a lane now. A second press of a lane that is down is a new press. On a hold, or if
    /// the rules have kinds, it is another finger and needs its own [method release].
    ///
    /// In a pause or a count-in it can only take up a hold again, and with no song under way it is
    /// not judged.
    #[func(gd_self)]
    fn press(this: Gd<Self>, lane: i64) {
        Self::move_lane(this, lane, true, "Judge.press");
    }

    /// Lets go of a lane now, unless a key or another finger still holds it down.
    #[func(gd_self)]
    fn release(this: Gd<Self>, lane: i64) {
        Self::move_lane(this, lane, false, "Judge.release");
    }

    /// Presses a lane at a song time of your own, also while the conductor is stopped. A request
    /// whose `request_id` is 0 or more, and has been used before, does nothing.
    #[func(gd_self)]
    fn press_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        let request = (Action::Press, Aim::Lane(lane), Some(song_time));
        Self::request(this, "Judge.press_at", request, request_id);
    }

    /// Lets go of a lane at a song time of your own. See [method press_at].
    #[func(gd_self)]
    fn release_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        let request = (Action::Release, Aim::Lane(lane), Some(song_time));
        Self::request(this, "Judge.release_at", request, request_id);
    }

    /// Flicks a lane now. `direction` is compared with that in a note's data; the touch area gives
    /// "up", "down", "left" and "right". A flick near no note costs nothing.
    #[func(gd_self)]
    fn flick(this: Gd<Self>, lane: i64, #[opt(default = "")] direction: GString) {
        let request = (Action::Flick(direction.to_string()), Aim::Lane(lane), None);
        Self::request(this, "Judge.flick", request, -1);
    }

    /// As [method flick], at a song time of your own.
    #[func(gd_self)]
    fn flick_at(
        this: Gd<Self>,
        lane: i64,
        song_time: f64,
        #[opt(default = "")] direction: GString,
    ) {
        let request = (
            Action::Flick(direction.to_string()),
            Aim::Lane(lane),
            Some(song_time),
        );
        Self::request(this, "Judge.flick_at", request, -1);
    }

    /// Presses one note now, for notes that are placed freely on the screen. No other note can take
    /// the press, and no lane goes down. A hold is held until [method release_note].
    #[func(gd_self)]
    fn press_note(this: Gd<Self>, note_index: i64) {
        let request = (Action::Press, Aim::Note(note_index), None);
        Self::request(this, "Judge.press_note", request, -1);
    }

    /// As [method press_note], at a song time of your own.
    #[func(gd_self)]
    fn press_note_at(this: Gd<Self>, note_index: i64, song_time: f64) {
        let request = (Action::Press, Aim::Note(note_index), Some(song_time));
        Self::request(this, "Judge.press_note_at", request, -1);
    }

    /// Lets go of one note now. See [method press_note].
    #[func(gd_self)]
    fn release_note(this: Gd<Self>, note_index: i64) {
        let request = (Action::Release, Aim::Note(note_index), None);
        Self::request(this, "Judge.release_note", request, -1);
    }

    /// As [method release_note], at a song time of your own.
    #[func(gd_self)]
    fn release_note_at(this: Gd<Self>, note_index: i64, song_time: f64) {
        let request = (Action::Release, Aim::Note(note_index), Some(song_time));
        Self::request(this, "Judge.release_note_at", request, -1);
    }

    /// Flicks one note now. See [method flick] and [method press_note].
    #[func(gd_self)]
    fn flick_note(this: Gd<Self>, note_index: i64, #[opt(default = "")] direction: GString) {
        let request = (
            Action::Flick(direction.to_string()),
            Aim::Note(note_index),
            None,
        );
        Self::request(this, "Judge.flick_note", request, -1);
    }

    /// As [method flick_note], at a song time of your own.
    #[func(gd_self)]
    fn flick_note_at(
        this: Gd<Self>,
        note_index: i64,
        song_time: f64,
        #[opt(default = "")] direction: GString,
    ) {
        let request = (
            Action::Flick(direction.to_string()),
            Aim::Note(note_index),
            Some(song_time),
        );
        Self::request(this, "Judge.flick_note_at", request, -1);
    }

    /// Gives a result to all that is due by `song_time`, as a playing song does by itself. With
    /// [method press_at], it lets a test play a whole game at once.
    #[func(gd_self)]
    fn advance_to(this: Gd<Self>, song_time: f64) {
        Self::command(this, "Judge.advance_to", |song, id| {
            let time =
                Invalid::unless_within("song_time", song_time, f64::NEG_INFINITY..=f64::INFINITY);
            time.map(|time| song.advance_to(id, time))
        });
    }
}

impl Judge {
    /// Runs a call that emits, with the node unbound, and logs a refusal under `place`.
    pub(super) fn command<T>(
        mut this: Gd<Self>,
        place: &str,
        run: impl FnOnce(&Song, Id) -> Result<T, Invalid>,
    ) -> Option<T> {
        let judge = this.bind();
        // Binding it to be changed costs a second system call, so that is left to the rare error.
        if !judge.chart_player.is_alive() {
            drop(judge);
            return this.bind_mut().chart_player.require(CHART_PLAYER).and(None);
        }
        let (song, id, thread) = (judge.song.clone(), judge.id, check_thread(&*judge));
        drop(judge);
        thread.and_then(|()| run(&song, id)).or_report(place)
    }

    fn request(
        this: Gd<Self>,
        place: &str,
        (action, aim, time): (Action, Aim, Option<f64>),
        request_id: i64,
    ) {
        let request_id = (request_id >= 0).then_some(request_id);
        Self::command(this, place, |song, id| {
            song.request(id, action, aim, time, request_id)
        });
    }

    fn move_lane(this: Gd<Self>, lane: i64, is_down: bool, place: &str) {
        Self::command(this, place, |song, id| {
            let lane = song.with(|song| song.check_lane(id, lane));
            lane.map(|lane| song.move_lane(id, Control::Script, lane, is_down))
        });
    }
}
