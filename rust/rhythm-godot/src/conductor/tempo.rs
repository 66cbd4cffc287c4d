//! Song time, beats and the tempo map.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playthrough::Playthrough;
use rhythm_core::tempo::{BEAT_RANGE, TIME_RANGE, TempoMap};

use super::Conductor;
use crate::report::OrReport;
use crate::signals::every_signal;

#[godot_api(secondary)]
impl Conductor {
    /// The moment of the song that the player hears as this is called, also between frames.
    #[func]
    fn get_song_time(&self) -> f64 {
        self.song.with(Playthrough::song_time)
    }

    /// [method get_song_time] in beats, with its fraction.
    #[func]
    pub fn get_beat(&self) -> f64 {
        self.song.with(|song| {
            let time = song.song_time();
            song.tempo().time_to_beat(time)
        })
    }

    /// The song time at which `beat` is heard.
    #[func]
    fn beat_to_time(&self, beat: f64) -> f64 {
        let beat =
            Invalid::unless_within("beat", beat, BEAT_RANGE).or_report("Conductor.beat_to_time");
        beat.map_or(0.0, |beat| {
            self.song.with(|song| song.tempo().beat_to_time(beat))
        })
    }

    /// The beat that is heard at `song_time`. It stands still through a stop.
    #[func]
    fn time_to_beat(&self, song_time: f64) -> f64 {
        let time = Invalid::unless_within("song_time", song_time, TIME_RANGE)
            .or_report("Conductor.time_to_beat");
        time.map_or(0.0, |time| {
            self.song.with(|song| song.tempo().time_to_beat(time))
        })
    }

    /// The tempo that holds at `beat`.
    #[func]
    fn get_bpm_at(&self, beat: f64) -> f64 {
        self.song.with(|song| song.tempo().bpm_at(beat))
    }

    /// Sets the tempo from `at_beat` to the end. Later beats, clicks and notes move; the audio and
    /// scheduled sounds do not. Choose a beat past the notes on screen, so that none jumps.
    #[func]
    fn change_tempo(&mut self, bpm: f64, at_beat: f64) {
        self.song
            .with(|song| song.change_tempo(at_beat, bpm))
            .or_report("Conductor.change_tempo");
    }

    /// A signal that is emitted every so many `beats`, such as 2 or 0.25. Its argument counts those
    /// spans from beat 0: `conductor.every(0.5).connect(func(index: int) -> void: pulse())`.
    #[func]
    fn every(&mut self, beats: f64) -> Signal {
        let name = every_signal(beats);
        let is_new = self.song.with(|song| song.tick_every(beats));
        // A refused interval still gets a signal, which never comes, so that connecting to it works.
        if is_new.or_report("Conductor.every") != Some(false) && !self.base().has_user_signal(&name)
        {
            let index = vdict! { "name" => "index", "type" => VariantType::INT };
            self.base_mut()
                .add_user_signal_ex(&name)
                .arguments(&varray![&index])
                .done();
        }
        Signal::from_object_signal(&self.to_gd(), &name)
    }
}

impl Conductor {
    /// Reads what a scene saves of the tempo map, at the present beat.
    pub(super) fn read_tempo<T>(&self, read: impl FnOnce(&TempoMap, f64) -> T) -> T {
        self.song.with(|song| {
            let (tempo, beat) = song.stated_tempo();
            read(tempo, beat)
        })
    }

    /// Replaces the tempo map with one made from the present one.
    pub fn retime(&self, change: impl FnOnce(&TempoMap) -> Result<TempoMap, Invalid>) {
        let outcome = self
            .song
            .with(|song| change(song.stated_tempo().0).map(|tempo| song.set_tempo(tempo)));
        outcome.or_report("Conductor");
    }
}
