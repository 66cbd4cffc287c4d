//! Playing, pausing, seeking, looping and jumping.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::State;
use rhythm_core::playthrough::{Playthrough, Start};
use rhythm_core::tempo::TIME_RANGE;

use super::Conductor;
use crate::audio::SoundCache;
use crate::playthrough::{Song, check_thread};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Conductor {
    /// Starts the song at once, at `from` less [member lead_in]. One that is under way is stopped
    /// first.
    #[func(gd_self)]
    fn play(mut this: Gd<Self>, #[opt(default = 0.0)] from: f64) {
        let from = Invalid::unless_within("from", from, TIME_RANGE);
        if let Some((song, from)) = Self::command(&this, "Conductor.play", from) {
            let music = this.bind_mut().music();
            song.run(|song| song.play(music, from, Start::Now));
        }
    }

    /// Holds a playing song where it is, until [method resume]. It also takes over a pause that
    /// would have ended by itself: see [signal interrupted].
    #[func(gd_self)]
    fn pause(this: Gd<Self>) {
        if let Some((song, ())) = Self::command(&this, "Conductor.pause", Ok(())) {
            song.pause();
        }
    }

    /// Lets a paused song go on after `count_in` real seconds. See [method get_count_in].
    #[func(gd_self)]
    fn resume(this: Gd<Self>, #[opt(default = 0.0)] count_in: f64) {
        let count_in = Invalid::unless_within("count_in", count_in, 0.0..=3600.0);
        if let Some((song, count_in)) = Self::command(&this, "Conductor.resume", count_in) {
            song.run(|song| song.resume(count_in));
        }
    }

    /// Jumps to `song_time`, and neither starts nor pauses the song. What it jumps over is skipped,
    /// with no signal and no miss. After a jump backwards, what follows is pending again.
    #[func(gd_self)]
    fn seek(this: Gd<Self>, song_time: f64) {
        let time = Invalid::unless_within("song_time", song_time, TIME_RANGE);
        if let Some((song, time)) = Self::command(&this, "Conductor.seek", time) {
            song.seek(time);
        }
    }

    /// Ends the song, forgets the scheduled sounds, and goes back to song time 0.
    #[func(gd_self)]
    pub fn stop(mut this: Gd<Self>) {
        if let Some((song, ())) = Self::command(&this, "Conductor.stop", Ok(())) {
            this.bind_mut().sounds = SoundCache::default();
            song.run(Playthrough::stop);
        }
    }

    /// Whether the song has been started and is not paused. It is `true` through the lead-in and a
    /// count-in, and after the stream's end.
    #[func]
    pub fn is_playing(&self) -> bool {
        self.state() == State::Playing
    }

    /// Whether the song waits for [method resume].
    #[func]
    pub fn is_paused(&self) -> bool {
        self.state() == State::Paused
    }

    /// The real seconds left of the count-in that [method resume] began, or 0.
    #[func]
    fn get_count_in(&self) -> f64 {
        self.song.with(Playthrough::count_in)
    }

    /// Repeats the song from `from_beat` up to, but not including, `to_beat`, without a gap. A song
    /// that is already past `to_beat` jumps to `from_beat`.
    #[func(gd_self)]
    fn set_loop(this: Gd<Self>, from_beat: f64, to_beat: f64) {
        let place = "Conductor.set_loop";
        if let Some((song, beats)) = Self::command(&this, place, Ok([from_beat, to_beat]))
            && let Some(Some(time)) = song
                .with(|song| song.set_loop(Some(beats)))
                .or_report(place)
        {
            song.seek(time);
        }
    }

    /// Lets the song play on past the end of its loop.
    #[func]
    pub fn clear_loop(&mut self) {
        self.song
            .with(|song| song.set_loop(None))
            .or_report("Conductor.clear_loop");
    }

    /// Has the song go on from `to_beat` when it reaches `beat`, exactly to the sample, and emit
    /// [signal jumped] when that is heard. Notes and cues follow as for a [method seek].
    ///
    /// Sound is mixed before it is heard, so ask a beat or so ahead. Returns `false`, and changes
    /// nothing, if it is too late. A second jump replaces one that is still to come. A loop waits
    /// for the jump, and ends if that lands past it.
    #[func]
    fn jump_at(&mut self, beat: f64, to_beat: f64) -> bool {
        let outcome = self.song.with(|song| song.jump_at([beat, to_beat]));
        outcome.or_report("Conductor.jump_at").unwrap_or(false)
    }
}

impl Conductor {
    pub fn state(&self) -> State {
        self.song.with(|song| song.state())
    }

    /// The song and the checked arguments of a call that emits, unless it is refused.
    fn command<T>(
        this: &Gd<Self>,
        place: &str,
        arguments: Result<T, Invalid>,
    ) -> Option<(Song, T)> {
        let this = this.bind();
        let arguments = check_thread(&*this).and(arguments).or_report(place)?;
        Some((this.song.clone(), arguments))
    }
}
