//! What is played and how: the source, the tempo, the rate, the loop and the sounds.

use std::ops::RangeInclusive;

use super::Transport;
use crate::Invalid;
use crate::playback::link::Command;
use crate::playback::{RATE_RANGE, Samples, Source};
use crate::tempo::{BEAT_RANGE, TIME_RANGE, TempoMap};

const OFFSET_RANGE: RangeInclusive<f64> = -10.0..=10.0;
const SHORTEST_LOOP: f64 = 0.02;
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

    /// Moves the metronome and the loop. The audio is untouched.
    pub fn set_tempo(&mut self, tempo: TempoMap) {
        let old_loop = self.loop_times();
        self.tempo = tempo;
        self.follow_tempo(old_loop);
    }

    /// Sets the tempo from a beat on, without the cost of a new map.
    pub fn change_tempo(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        let old_loop = self.loop_times();
        self.tempo.set_tempo_from(beat, bpm)?;
        self.follow_tempo(old_loop);
        Ok(())
    }

    fn follow_tempo(&mut self, old_loop: Option<[f64; 2]>) {
        self.sounds.outdate();
        if self.loop_times() != old_loop {
            self.send_loop();
        }
        self.send_sounds();
    }

    /// The song's speed.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Changes speed and pitch together.
    pub fn set_rate(&mut self, rate: f64) -> Result<(), Invalid> {
        self.rate = Invalid::unless_within("rate", rate, RATE_RANGE)?;
        self.send(Command::Rate(rate));
        Ok(())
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

    /// The beats between which the song repeats.
    pub fn loop_beats(&self) -> Option<[f64; 2]> {
        self.loop_beats
    }

    /// The song times between which the song repeats.
    pub fn loop_times(&self) -> Option<[f64; 2]> {
        let [start, end] = self.loop_beats?.map(|beat| self.tempo.beat_to_time(beat));
        Some([start, end.max(start + SHORTEST_LOOP)])
    }

    /// Repeats the song between two beats, or ceases to.
    pub fn set_loop(&mut self, beats: Option<[f64; 2]>) -> Result<(), Invalid> {
        if let Some([from, to]) = beats {
            let time_of = |name, beat| {
                Invalid::unless_within(name, beat, BEAT_RANGE)
                    .map(|beat| self.tempo.beat_to_time(beat))
            };
            let start = Invalid::unless_within(
                "the loop's start",
                time_of("from_beat", from)?,
                TIME_RANGE,
            )?;
            if time_of("to_beat", to)? - start < SHORTEST_LOOP {
                return Err(Invalid(format!(
                    "to_beat must be at least {SHORTEST_LOOP} s after from_beat"
                )));
            }
        }
        self.loop_beats = beats;
        self.send_loop();
        self.maintain();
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
        self.sounds.add(samples, time, gain);
        if (time - self.song_time()).abs() < (URGENT + self.offset.abs()) * self.rate {
            self.send_sounds();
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
