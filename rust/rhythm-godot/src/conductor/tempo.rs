//! Song time, beats and the tempo map.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::LiveEdit;
use rhythm_core::playback::State;
use rhythm_core::tempo::{BEAT_RANGE, TIME_RANGE, TempoMap};

use super::{Conditions, Conductor, JUST_BEFORE, Notice};
use crate::audio::system_time;
use crate::input;
use crate::report::OrReport;

/// The song as an input found it.
pub struct InputMoment {
    /// Counted on past a wrap that has not been announced.
    pub song_time: f64,
    /// Whether it is stopped, paused or counting in.
    pub stands_still: bool,
    pub conditions: Conditions,
}

#[godot_api(secondary)]
impl Conductor {
    /// The moment of the song that the player hears as this is called, also between frames.
    #[func]
    pub fn get_song_time(&mut self) -> f64 {
        self.listen();
        self.transport.song_time()
    }

    /// [method get_song_time] in beats, with its fraction.
    #[func]
    pub fn get_beat(&mut self) -> f64 {
        let time = self.get_song_time();
        self.tempo().time_to_beat(time)
    }

    /// The song time at which `beat` is heard.
    #[func]
    fn beat_to_time(&self, beat: f64) -> f64 {
        let beat =
            Invalid::unless_within("beat", beat, BEAT_RANGE).or_report("Conductor.beat_to_time");
        beat.map_or(0.0, |beat| self.tempo().beat_to_time(beat))
    }

    /// The beat that is heard at `song_time`. It stands still through a stop.
    #[func]
    fn time_to_beat(&self, song_time: f64) -> f64 {
        let time = Invalid::unless_within("song_time", song_time, TIME_RANGE)
            .or_report("Conductor.time_to_beat");
        time.map_or(0.0, |time| self.tempo().time_to_beat(time))
    }

    /// The tempo that holds at `beat`.
    #[func]
    fn get_bpm_at(&self, beat: f64) -> f64 {
        self.tempo().bpm_at(beat)
    }

    /// Sets the tempo from `at_beat` to the end. Later beats, clicks and notes move; the audio and
    /// scheduled sounds do not. Choose a beat past the notes on screen, so that none jumps.
    #[func]
    fn change_tempo(&mut self, bpm: f64, at_beat: f64) {
        self.edit_tempo(&LiveEdit::ChangeTempo { beat: at_beat, bpm });
    }
}

impl Conductor {
    pub fn tempo(&self) -> &TempoMap {
        self.transport.tempo()
    }

    /// Sets the tempo map for a song that is about to start.
    pub fn load_tempo(&mut self, tempo: TempoMap) {
        self.transport.set_tempo(tempo);
    }

    /// Changes the tempo map, and moves the notes of every chart that is played on it.
    pub fn edit_tempo(&mut self, edit: &LiveEdit) {
        match *edit {
            LiveEdit::ChangeTempo { beat, bpm } => {
                let outcome = self.transport.change_tempo(beat, bpm);
                if outcome.or_report("Conductor.change_tempo").is_none() {
                    return;
                }
            }
            LiveEdit::Retime(ref tempo) => {
                self.ticks.restart(tempo, self.announced + JUST_BEFORE);
                self.transport.set_tempo((**tempo).clone());
            }
            LiveEdit::Append { .. } => return,
        }
        self.notify(&Notice::Edited(edit));
    }

    /// Where the input that is being handled falls, by the last [`listen`](Self::listen).
    pub fn input_moment(&self) -> InputMoment {
        InputMoment {
            song_time: self.unwrapped_time_at(input::event_time()),
            stands_still: !self.is_playing() || self.transport.count_in() > 0.0,
            conditions: self.conditions(),
        }
    }

    pub(super) fn input_horizon(&self) -> f64 {
        self.unwrapped_time_at(input::handled_until())
    }

    fn unwrapped_time_at(&self, system_time: Option<f64>) -> f64 {
        let is_moving = self.is_playing() && !self.transport.is_waiting();
        let age = system_time
            .filter(|_| is_moving)
            .map_or(0.0, |time| (self.listened_at - time).max(0.0));
        self.transport.unwrapped_time() - age * self.get_rate()
    }

    /// Reads the clock.
    pub fn listen(&mut self) {
        self.listened_at = system_time(&self.time);
        self.transport.listen(self.listened_at);
    }

    pub(super) fn retime(&mut self, tempo: Result<TempoMap, Invalid>) {
        if let Some(tempo) = tempo.or_report("Conductor") {
            self.edit_tempo(&LiveEdit::Retime(Box::new(tempo)));
        }
    }

    pub(super) fn present_beat(&self) -> f64 {
        match self.state() {
            State::Stopped => 0.0,
            _ => self.tempo().time_to_beat(self.transport.song_time()),
        }
    }
}
