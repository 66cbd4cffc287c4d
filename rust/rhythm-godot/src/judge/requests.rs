//! Presses, releases and the passing of time, as they are put to the game.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::judge::Action;
use rhythm_core::playthrough::{Control, Id};

use super::{CHART_PLAYER, Judge};
use crate::playthrough::{Song, check_thread};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// Presses a lane now. A second press of a lane that is down is a new press. In a pause or a
    /// count-in it can only take up a hold again, and with no song under way it is not judged.
    #[func(gd_self)]
    fn press(this: Gd<Self>, lane: i64) {
        Self::move_lane(this, lane, true, "Judge.press");
    }

    /// Lets go of a lane now, unless a key still holds it down.
    #[func(gd_self)]
    fn release(this: Gd<Self>, lane: i64) {
        Self::move_lane(this, lane, false, "Judge.release");
    }

    /// Presses a lane at a song time of your own, also while the conductor is stopped. A request
    /// whose `request_id` is 0 or more, and has been used before, does nothing.
    #[func(gd_self)]
    fn press_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        Self::command(this, "Judge.press_at", |song, id| {
            song.request_at(
                id,
                Action::Press,
                lane,
                song_time,
                (request_id >= 0).then_some(request_id),
            )
        });
    }

    /// Lets go of a lane at a song time of your own. See [method press_at].
    #[func(gd_self)]
    fn release_at(this: Gd<Self>, lane: i64, song_time: f64, #[opt(default = -1)] request_id: i64) {
        Self::command(this, "Judge.release_at", |song, id| {
            song.request_at(
                id,
                Action::Release,
                lane,
                song_time,
                (request_id >= 0).then_some(request_id),
            )
        });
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
    fn command(
        mut this: Gd<Self>,
        place: &str,
        run: impl FnOnce(&Song, Id) -> Result<(), Invalid>,
    ) {
        let mut judge = this.bind_mut();
        if judge.chart_player.require(CHART_PLAYER).is_some() {
            let (song, id, thread) = (judge.song.clone(), judge.id, check_thread(&*judge));
            drop(judge);
            thread.and_then(|()| run(&song, id)).or_report(place);
        }
    }

    fn move_lane(this: Gd<Self>, lane: i64, is_down: bool, place: &str) {
        Self::command(this, place, |song, id| {
            let lane = song.with(|song| song.check_lane(id, lane));
            lane.map(|lane| song.move_lane(id, Control::Script, lane, is_down))
        });
    }
}
