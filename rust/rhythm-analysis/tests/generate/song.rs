//! A synthesised song.

use std::f64::consts::TAU;
use std::ops::Range;

use rhythm_analysis::{Analysis, Analyzer, Difficulty, Recipe, generate};
use rhythm_core::chart::Chart;
use rhythm_core::synth::{self, Drum, Wave};
use rhythm_core::tempo::TempoMap;

const RATE: f64 = 22_050.0;
/// In hertz.
const VIBRATO: f64 = 5.5;

pub struct Song {
    pub tempo: TempoMap,
    samples: Vec<f32>,
}

impl Song {
    pub fn new(bpm: f64, seconds: f64) -> Self {
        Self {
            tempo: TempoMap::steady(bpm, 0.35).unwrap(),
            samples: vec![0.0; (seconds * RATE) as usize],
        }
    }

    fn add(&mut self, beat: f64, sound: &[f32], gain: f32) {
        let start = (self.tempo.beat_to_time(beat) * RATE).round() as usize;
        for (sum, sample) in self.samples.iter_mut().skip(start).zip(sound) {
            *sum += gain * sample;
        }
    }

    /// Kick and snare in turn, under a hi-hat on each half-beat.
    pub fn drums(&mut self, beats: Range<u32>, gain: f32) {
        let [kick, snare, hat] =
            [Drum::Kick, Drum::Snare, Drum::HiHat].map(|drum| synth::drum(drum, RATE));
        for beat in beats {
            let drum = if beat % 2 == 0 { &kick } else { &snare };
            self.add(beat.into(), drum, 0.6 * gain);
            self.add(beat.into(), &hat, 0.2 * gain);
            self.add(f64::from(beat) + 0.5, &hat, 0.2 * gain);
        }
    }

    pub fn pluck(&mut self, beat: f64, pitch: u32) {
        let tone = synth::tone(Wave::Triangle, hertz(pitch), 0.2, RATE);
        self.add(beat, &tone, 0.6);
    }

    /// A tone that keeps its level for some `beats`.
    pub fn organ(&mut self, beat: f64, beats: f64, pitch: u32) {
        self.sing(beat, beats, pitch, 0.0);
    }

    /// The same with a vibrato, whose `depth` is a share of the frequency.
    pub fn sing(&mut self, beat: f64, beats: f64, pitch: u32, depth: f64) {
        let phase = |index: u32| {
            let time = f64::from(index) / RATE;
            hertz(pitch) * (TAU * time + depth / VIBRATO * (TAU * VIBRATO * time).sin())
        };
        let seconds = self.tempo.beat_to_time(beat + beats) - self.tempo.beat_to_time(beat);
        let length = (seconds * RATE).round() as u32;
        let fade = |index: u32| (f64::from(length - index) / 400.0).min(1.0);
        let organ = (0..length).map(|index| phase(index).sin() * fade(index));
        let organ: Vec<f32> = organ.map(|sample| sample as f32).collect();
        self.add(beat, &organ, 0.5);
    }

    pub fn analysis(&self) -> Analysis {
        let mut analyzer = Analyzer::new(RATE as u32, 1).unwrap();
        analyzer.push(&self.samples).unwrap();
        analyzer.finish()
    }

    /// On the true grid.
    pub fn chart(&self, difficulty: Difficulty, lanes: usize) -> Chart {
        self.chart_by(&Recipe::new(difficulty, lanes))
    }

    pub fn chart_by(&self, recipe: &Recipe) -> Chart {
        generate(&self.analysis(), &self.tempo, recipe).unwrap()
    }
}

fn hertz(pitch: u32) -> f64 {
    440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2()
}
