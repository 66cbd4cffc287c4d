//! Tones and drums made from nothing, for games that ship no sound files.

use std::f64::consts::TAU;

/// The shape of a tone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wave {
    /// Pure and soft.
    Sine,
    /// Mellow.
    Triangle,
    /// Hollow and bright.
    Square,
}

/// A percussion sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drum {
    /// A sine that falls from 150 Hz.
    Kick,
    /// Noise above 1 kHz.
    Snare,
    /// 50 ms of noise above 7 kHz.
    HiHat,
    /// An 800 Hz square.
    WoodBlock,
}

/// Long enough to avoid a click, and too short to be heard as lateness.
const ATTACK: f64 = 0.0005;

/// A plucked tone, as mono samples at `rate` a second.
pub fn tone(wave: Wave, frequency: f64, seconds: f64, rate: f64) -> Vec<f32> {
    // Summing harmonics up to a ceiling keeps high tones from aliasing.
    let harmonics = (rate * 0.45 / frequency).clamp(1.0, 31.0) as u32;
    decaying(seconds, rate, |time| {
        let phase = TAU * frequency * time;
        let odd = (1..=harmonics).step_by(2).map(f64::from);
        match wave {
            Wave::Sine => 0.6 * phase.sin(),
            Wave::Triangle => {
                0.49 * odd
                    .map(|n| (n * TAU / 4.0).sin() * (n * phase).sin() / (n * n))
                    .sum::<f64>()
            }
            Wave::Square => 0.45 * odd.map(|n| (n * phase).sin() / n).sum::<f64>(),
        }
    })
}

/// One hit of a drum, as mono samples at `rate` a second.
pub fn drum(kind: Drum, rate: f64) -> Vec<f32> {
    const KICK_FALL: f64 = 0.05;
    match kind {
        Drum::Kick => decaying(0.35, rate, |time| {
            let cycles = 45.0 * time + 105.0 * KICK_FALL * (1.0 - (-time / KICK_FALL).exp());
            0.95 * (TAU * cycles).sin()
        }),
        Drum::Snare => decaying(0.2, rate, noise_above(1000.0, rate)),
        Drum::HiHat => decaying(0.05, rate, noise_above(7000.0, rate)),
        Drum::WoodBlock => tone(Wave::Square, 800.0, 0.08, rate),
    }
}

/// The metronome's click: higher and louder on the first beat of a bar.
pub fn click(starts_bar: bool, rate: f64) -> Vec<f32> {
    let (frequency, gain) = if starts_bar {
        (1200.0, 1.0)
    } else {
        (800.0, 0.6)
    };
    tone(Wave::Square, frequency, 0.05, rate)
        .into_iter()
        .map(|sample| sample * gain)
        .collect()
}

/// The samples as the 16-bit little-endian data of a WAV.
pub fn to_pcm16(samples: &[f32]) -> Vec<u8> {
    let bytes = |sample: &f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
    samples.iter().flat_map(bytes).collect()
}

fn decaying(seconds: f64, rate: f64, mut source: impl FnMut(f64) -> f64) -> Vec<f32> {
    let sample = |frame: usize| {
        let time = frame as f64 / rate;
        let envelope = (time / ATTACK).min(1.0) * (1.0 - time / seconds).powi(3);
        (source(time) * envelope).clamp(-1.0, 1.0) as f32
    };
    (0..(seconds * rate).round() as usize).map(sample).collect()
}

/// White noise through a state-variable high-pass filter.
fn noise_above(cutoff: f64, rate: f64) -> impl FnMut(f64) -> f64 {
    let gain = (TAU / 2.0 * (cutoff / rate).min(0.45)).tan();
    let damping = std::f64::consts::SQRT_2;
    let (mut seed, mut band, mut low) = (1_u32, 0.0, 0.0);
    move |_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let noise = f64::from(seed as i32) / f64::from(i32::MAX);
        let high = (noise - (damping + gain) * band - low) / (1.0 + gain * (damping + gain));
        low += 2.0 * gain * (gain * high + band);
        band += 2.0 * gain * high;
        0.55 * high
    }
}
