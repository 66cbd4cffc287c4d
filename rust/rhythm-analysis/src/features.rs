//! Boils samples down, as they stream past, to the little that the analysis needs.

mod attacks;
mod frames;
mod mix;
mod resample;
mod timbre;
mod tones;

pub use attacks::{ATTACK_RATE, Attack};
pub use timbre::{TIMBRE_BANDS, Timbre};
pub use tones::{LOWEST_NOTE, NOTES, TONE_RATE, Tones};

use crate::{Curve, Waveform, stats};
use attacks::AttackMeter;
use resample::{Halver, ToMono};
use tones::ToneMeter;

/// The sample rate that every song is brought to.
const RATE: f64 = 22_050.0;
const SAMPLES_PER_PEAK: usize = 64;
const ATTACKS_PER_LOUDNESS: usize = 8;

/// What is kept of a song.
pub struct Features {
    pub duration: f64,
    /// Frame `i` is at `i / ATTACK_RATE` seconds.
    pub attacks: Vec<Attack>,
    /// Frame `i` is at `i / TONE_RATE` seconds.
    pub tones: Vec<Tones>,
    /// At the same times as `tones`.
    pub timbres: Vec<Timbre>,
    pub waveform: Waveform,
}

impl Features {
    pub fn loudness(&self) -> Curve {
        let mut values: Vec<f32> = (self.attacks.chunks(ATTACKS_PER_LOUDNESS))
            .map(|frames| stats::mean(frames.iter().map(|frame| frame.power.iter().sum())).sqrt())
            .collect();
        let loud = stats::quantile(values.iter().copied(), 0.95).max(1e-4);
        for value in &mut values {
            *value = (*value / loud).min(1.0);
        }
        let rate = ATTACK_RATE / ATTACKS_PER_LOUDNESS as f64;
        Curve { rate, values }
    }
}

pub struct Extractor {
    to_mono: ToMono,
    halvers: [Halver; 2],
    attacks: AttackMeter,
    tones: ToneMeter,
    peaks: Vec<[i8; 2]>,
    awaiting_peak: Vec<f32>,
}

impl Extractor {
    pub fn new(sample_rate: u32, channels: usize) -> Self {
        Self {
            to_mono: ToMono::new(sample_rate, channels),
            halvers: Default::default(),
            attacks: AttackMeter::new(),
            tones: ToneMeter::new(),
            peaks: Vec::new(),
            awaiting_peak: Vec::new(),
        }
    }

    pub fn push(&mut self, interleaved: &[f32]) {
        let mono = self.to_mono.convert(interleaved);
        self.attacks.push(mono);
        let [first, second] = &mut self.halvers;
        self.tones.push(second.halve(first.halve(mono)));

        self.awaiting_peak.extend_from_slice(mono);
        let (spans, rest) = self.awaiting_peak.as_chunks();
        self.peaks.extend(spans.iter().map(peak));
        let used = self.awaiting_peak.len() - rest.len();
        self.awaiting_peak.drain(..used);
    }

    /// The frames so far.
    pub fn frames(&self) -> (&[Tones], &[Timbre]) {
        (&self.tones.frames, &self.attacks.timbre.frames)
    }

    pub fn finish(mut self, duration: f64) -> Features {
        // Silence pushes the last sound through the filters and the longest window.
        self.push(&self.to_mono.silence(0.1));
        let within = |rate: f64| (duration * rate).ceil() as usize;
        let rate = RATE / SAMPLES_PER_PEAK as f64;
        let (mut attacks, mut tones) = (self.attacks.frames, self.tones.frames);
        attacks.truncate(within(ATTACK_RATE));
        tones.truncate(within(TONE_RATE));
        let mut timbres = self.attacks.timbre.frames;
        timbres.truncate(tones.len());
        self.peaks.truncate(within(rate));
        let peaks = self.peaks;
        Features {
            duration,
            attacks,
            tones,
            timbres,
            waveform: Waveform { rate, peaks },
        }
    }
}

fn peak(samples: &[f32; SAMPLES_PER_PEAK]) -> [i8; 2] {
    // Eight running extremes and plain comparisons, so that this compiles to vector instructions.
    let (mut low, mut high) = ([f32::MAX; 8], [f32::MIN; 8]);
    for group in samples.as_chunks::<8>().0 {
        low = std::array::from_fn(|lane| stats::lesser(low[lane], group[lane]));
        high = std::array::from_fn(|lane| stats::greater(high[lane], group[lane]));
    }
    let low = low.into_iter().fold(f32::MAX, stats::lesser);
    let high = high.into_iter().fold(f32::MIN, stats::greater);
    [low, high].map(|sample| (sample * 127.0 + 0.5f32.copysign(sample)) as i8)
}
