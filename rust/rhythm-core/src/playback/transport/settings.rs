//! What is played and how: the source, the tempo, the rate and the sounds.

use std::ops::RangeInclusive;

use super::{State, Transport};
use crate::Invalid;
use crate::playback::link::{Command, Prompt};
use crate::playback::voices::Voice;
use crate::playback::{Cut, RATE_RANGE, Samples, Source};
use crate::tempo::TempoMap;

const OFFSET_RANGE: RangeInclusive<f64> = -10.0..=10.0;
/// A sound that is due within this is sent to the mixer at once, not with the next frame.
const URGENT: f64 = 0.5;

impl<F: Source> Transport<F> {
    /// Sets what the next start or seek plays.
    pub fn set_source(&mut self, source: Option<F>) {
        self.source = source;
        self.send_loop();
    }

    /// Where the beats are.
    pub fn tempo(&self) -> &TempoMap {
        &self.tempo
    }

    /// Moves the metronome, the cues' sounds and the cuts. The audio is untouched.
    pub fn set_tempo(&mut self, tempo: TempoMap) {
        let old_cuts = [self.looped(), self.jump()];
        self.tempo = tempo;
        self.follow_tempo(old_cuts);
    }

    /// Sets the tempo from a beat on, without the cost of a new map.
    pub fn change_tempo(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        let old_cuts = [self.looped(), self.jump()];
        self.tempo.set_tempo_from(beat, bpm)?;
        self.follow_tempo(old_cuts);
        Ok(())
    }

    fn follow_tempo(&mut self, [old_loop, old_jump]: [Option<Cut>; 2]) {
        self.sounds.outdate();
        if self.looped() != old_loop {
            self.send_loop();
        }
        if self.jump() != old_jump {
            self.send_jump();
        }
        self.send_sounds();
    }

    /// The song's speed.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Sets [`rate`](Self::rate).
    pub fn set_rate(&mut self, rate: f64) -> Result<(), Invalid> {
        let was_stretched = self.stretch().is_some();
        self.rate = Invalid::unless_within("rate", rate, RATE_RANGE)?;
        self.send(Command::Rate(rate));
        self.follow_stretch(was_stretched);
        Ok(())
    }

    /// Whether the pitch stays as it is at rates of up to 4.
    pub fn keeps_pitch(&self) -> bool {
        self.keeps_pitch
    }

    /// Sets [`keeps_pitch`](Self::keeps_pitch).
    pub fn set_keeps_pitch(&mut self, keeps_pitch: bool) {
        let was_stretched = self.stretch().is_some();
        self.keeps_pitch = keeps_pitch;
        self.follow_stretch(was_stretched);
    }

    fn follow_stretch(&mut self, was_stretched: bool) {
        let has_music = self.source.is_some() && self.state != State::Stopped;
        if has_music && self.stretch().is_some() != was_stretched {
            self.reopen();
        }
    }

    /// The real seconds by which sound arrives later than the driver says.
    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// Sets [`offset`](Self::offset). Song time jumps ahead for a smaller one, and waits for a larger.
    pub fn set_offset(&mut self, offset: f64) -> Result<(), Invalid> {
        self.offset = Invalid::unless_within("audio_offset", offset, OFFSET_RANGE)?;
        Ok(())
    }

    /// Whether a click marks each beat.
    pub fn has_metronome(&self) -> bool {
        self.sounds.has_metronome()
    }

    /// Sets [`has_metronome`](Self::has_metronome).
    pub fn set_metronome(&mut self, is_on: bool) {
        self.sounds.set_metronome(is_on, self.mix_rate);
    }

    /// Plays a sound each time that the song passes `time`. The next start forgets it, unless it
    /// has been scheduled since the last [`claim_sounds`](Self::claim_sounds).
    pub fn schedule(&mut self, samples: Samples, time: f64, gain: f32) {
        self.sounds.add(samples, time, gain, self.mix_rate);
        if (time - self.song_time()).abs() < (URGENT + self.offset.abs()) * self.rate {
            self.send_sounds();
        }
    }

    /// Replaces the sounds that are played on beats, which follow the tempo.
    pub fn set_cued_sounds(&mut self, sounds: Vec<(f64, Samples)>) {
        self.sounds.set_cued(sounds);
    }

    /// Plays a sound in the next block. One that `is_of_song` pauses and stops with the song.
    pub fn play_sound(&mut self, samples: Samples, gain: f32, is_of_song: bool) {
        let voice = Voice {
            samples,
            gain,
            position: 0,
            is_backing: false,
        };
        if let Some(link) = &mut self.link {
            // A full queue holds several times as many as can ring.
            _ = link.prompts.push(Prompt { voice, is_of_song });
        }
    }

    /// Takes the sounds scheduled so far to be this song's, and not meant for the next.
    pub fn claim_sounds(&mut self) {
        self.sounds.claim();
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    pub fn clear_sounds(&mut self) {
        self.sounds.clear();
    }
}
