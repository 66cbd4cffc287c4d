//! A made-up band that plays a style to a tempo map, so that the right answer is known.

use std::f64::consts::TAU;

use rhythm_analysis::{Analysis, Analyzer};
use rhythm_core::synth::{Drum, drum};
use rhythm_core::tempo::{TempoChange, TempoMap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Bass drum and snare in turn, hi-hats on the eighths, a bass line and a chord to a bar.
    Rock,
    /// Rock with nothing but the drums.
    Drums,
    /// Bass and bass drum on each beat, and far louder cymbals and chords between the beats.
    OffBeat,
    /// A bass drum and a soft chord on each beat, and loud cymbals and the bass between them.
    Trance,
    /// Drums with a hi-hat on every third of a beat.
    Shuffle,
    Waltz,
    /// Chords and a tune, with no drums.
    Piano,
    Metronome,
}

#[derive(Clone)]
pub struct Song {
    pub timing: TempoMap,
    pub style: Style,
    pub seconds: f64,
    pub rate: u32,
    /// Where in the beat its second half begins.
    pub swing: f64,
    /// The standard deviation of each note's time.
    pub looseness: f64,
    pub volume: fn(f64) -> f32,
}

impl Song {
    pub fn new(style: Style, bpm: f64) -> Self {
        Self {
            timing: TempoMap::steady(bpm, 0.35).unwrap(),
            style,
            seconds: 40.0,
            rate: 22_050,
            swing: 0.5,
            looseness: 0.0,
            volume: |_| 1.0,
        }
    }

    pub fn changing(mut self, changes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        for (beat, bpm) in changes {
            self.timing = self
                .timing
                .with_change(TempoChange::new(beat, bpm))
                .unwrap();
        }
        self
    }

    pub fn beats(&self) -> Vec<f64> {
        let times = (0..).map(|beat| self.timing.beat_to_time(beat.into()));
        times
            .take_while(|time| *time < self.seconds - 0.5)
            .collect()
    }

    pub fn analysis(&self) -> Analysis {
        analysis_of(&self.samples(), self.rate)
    }

    pub fn samples(&self) -> Vec<f32> {
        let rate = f64::from(self.rate);
        let mut random = fastrand::Rng::with_seed(7);
        let mut samples = vec![0.0; (self.seconds * rate) as usize];
        let mut play = |beat: f64, sound: &[f32], gain: f32| {
            let slip: f64 = (0..12).map(|_| random.f64() - 0.5).sum();
            let time = self.timing.beat_to_time(beat) + slip * self.looseness;
            let gain = 0.3 * gain * (self.volume)(time);
            for (sample, added) in samples.iter_mut().skip((time * rate) as usize).zip(sound) {
                *sample += added * gain;
            }
        };
        let [kick, snare] = [Drum::Kick, Drum::Snare].map(|kind| drum(kind, rate));
        let hat = cymbal(rate);
        let stabs: Vec<Vec<f32>> = (0..84).map(|note| pluck(note, 0.08, rate)).collect();
        let notes: Vec<Vec<f32>> = (0..84).map(|note| pluck(note, 0.3, rate)).collect();
        let bar_length = if self.style == Style::Waltz { 3 } else { 4 };

        for index in 0..self.beats().len() {
            let (beat, in_bar) = (index as f64, index % bar_length);
            let off_beat = beat + self.swing;
            let root = [36, 43, 45, 41, 38, 43][index / bar_length % 6];
            let chord = [24, 28, 31].map(|step| &notes[root + step]);
            let backbeat = if in_bar % 2 == 0 { &kick } else { &snare };
            let mut parts: Vec<(f64, &Vec<f32>, f32)> = Vec::new();
            match self.style {
                Style::Rock | Style::Drums => {
                    parts.extend([
                        (beat, backbeat, 1.0),
                        (beat, &hat, 0.4),
                        (off_beat, &hat, 0.3),
                    ]);
                    if self.style == Style::Rock {
                        parts.extend([beat, off_beat].map(|at| (at, &notes[root], 0.4)));
                        parts.extend(chord.map(|note| (beat, note, 0.2)));
                    }
                }
                Style::OffBeat => {
                    parts.extend([(beat, &kick, 0.6), (beat, &notes[root], 0.4)]);
                    parts.push((off_beat, &hat, 2.0));
                    parts.extend([24, 28, 31].map(|step| (off_beat, &stabs[root + step], 0.8)));
                }
                Style::Trance => {
                    parts.extend([(beat, &kick, 1.0), (off_beat, &hat, 1.5)]);
                    parts.push((off_beat, &stabs[root], 0.8));
                    parts.extend(chord.map(|note| (beat, note, 0.1)));
                }
                Style::Shuffle => {
                    parts.push((beat, backbeat, 1.0));
                    parts.extend([0.0, 1.0, 2.0].map(|third| (beat + third / 3.0, &hat, 0.4)));
                }
                Style::Waltz if in_bar == 0 => {
                    parts.extend([(beat, &kick, 0.6), (beat, &notes[root], 0.8)]);
                }
                Style::Waltz => {
                    parts.push((beat, &hat, 0.3));
                    parts.extend(chord.map(|note| (beat, note, 0.3)));
                }
                Style::Piano => {
                    parts.push((beat, &notes[root + 12 * (in_bar % 2)], 0.6));
                    parts.push((beat, chord[index * index / 3 % 3], 0.5));
                    parts.extend((index % 3 != 0).then_some((off_beat, chord[index % 2], 0.4)));
                }
                Style::Metronome => parts.push((beat, &snare, 1.0)),
            }
            for (at, sound, gain) in parts {
                play(at, sound, gain);
            }
        }
        samples
    }
}

fn cymbal(rate: f64) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(3);
    let noise: Vec<f32> = (0..(0.08 * rate) as usize).map(|_| random.f32()).collect();
    let fade = |index: usize| (-(index as f64) / rate / 0.015).exp() as f32;
    let apart = (rate / 16_000.0).ceil() as usize;
    let bright = noise.iter().zip(&noise[apart..]).map(|(a, b)| b - a);
    bright
        .enumerate()
        .map(|(index, sample)| sample * fade(index))
        .collect()
}

/// A MIDI note of four harmonics that falls to a third in `fade` seconds.
pub fn pluck(note: usize, fade: f64, rate: f64) -> Vec<f32> {
    let hertz = 440.0 * ((note as f64 - 69.0) / 12.0).exp2();
    let length = 2.0 * fade;
    let sample = |index: usize| {
        let time = index as f64 / rate;
        let wave: f64 = [1.0, 2.0, 3.0, 4.0]
            .iter()
            .map(|k| (TAU * hertz * k * time).sin() / k)
            .sum();
        let edges = (time / 0.002).min((length - time) / 0.1).min(1.0);
        (0.6 * wave * edges * (-time / fade).exp()) as f32
    };
    (0..(length * rate) as usize).map(sample).collect()
}

pub fn analysis_of(mono: &[f32], rate: u32) -> Analysis {
    let mut analyzer = Analyzer::new(rate, 1).unwrap();
    analyzer.push(mono).unwrap();
    analyzer.finish()
}
