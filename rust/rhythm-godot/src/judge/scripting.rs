//! What a game's own script decides: notes, the totals, and actions on the beat.

use godot::prelude::*;
use rhythm_core::judge::Adjustment;

use super::{Judge, RhythmHit};

#[godot_api(secondary)]
impl Judge {
    /// Gives a note of a [constant RhythmNoteKind.BEHAVIOR_SCRIPTED] kind its result: a tier's
    /// name, `&"miss"` or `&"passed"`. Returns `false` if it has one already, or in a replay.
    #[func(gd_self)]
    fn resolve(this: Gd<Self>, note_index: i64, tier: StringName) -> bool {
        Self::command(this, "Judge.resolve", |song, id| {
            song.resolve(id, note_index, &tier.to_string())
        }) == Some(true)
    }

    /// Adds to [member score], with no multiplier. A replay repeats it, and ignores your calls.
    #[func(gd_self)]
    fn add_score(this: Gd<Self>, points: i64) {
        Self::command(this, "Judge.add_score", |song, id| {
            song.adjust(id, Adjustment::Score(points))
        });
    }

    /// Adds to [member life], or takes from it, unless it is empty. See [method add_score].
    #[func(gd_self)]
    fn add_life(this: Gd<Self>, amount: f64) {
        Self::command(this, "Judge.add_life", |song, id| {
            song.adjust(id, Adjustment::Life(amount))
        });
    }

    /// Sets [member combo] to 0. See [method add_score].
    #[func(gd_self)]
    fn break_combo(this: Gd<Self>) {
        Self::command(this, "Judge.break_combo", |song, id| {
            song.adjust(id, Adjustment::BreakCombo)
        });
    }

    /// Grades what the player is doing now against the nearest multiple of `beats`, for a game
    /// without lanes. Call it from an input handler. The result counts as a note's does, and also
    /// comes as [signal judged], with a note index and a lane of -1. A second action on one beat
    /// is a miss.
    ///
    /// In a pause or a replay it counts for nothing, and gives a miss that is not
    /// [member RhythmHit.pressed].
    #[func(gd_self)]
    fn judge_beat(this: Gd<Self>, #[opt(default = 1.0)] beats: f64) -> Gd<RhythmHit> {
        let event = Self::command(this, "Judge.judge_beat", |song, id| {
            song.judge_beat(id, None, beats)
        });
        RhythmHit::of(event.flatten().as_ref())
    }

    /// As [method judge_beat], at a song time of your own.
    #[func(gd_self)]
    fn judge_beat_at(
        this: Gd<Self>,
        song_time: f64,
        #[opt(default = 1.0)] beats: f64,
    ) -> Gd<RhythmHit> {
        let event = Self::command(this, "Judge.judge_beat_at", |song, id| {
            song.judge_beat(id, Some(song_time), beats)
        });
        RhythmHit::of(event.flatten().as_ref())
    }
}
