use std::f64::consts::TAU;

use rhythm_core::synth::{Drum, Wave, click, drum, tone};

const RATE: f64 = 48_000.0;
const WAVES: [Wave; 3] = [Wave::Sine, Wave::Triangle, Wave::Square];

/// The amplitude at one frequency.
fn level(sound: &[f32], frequency: f64) -> f64 {
    let part = |wave: fn(f64) -> f64| -> f64 {
        let phases = (0..).map(|frame| TAU * frequency * f64::from(frame) / RATE);
        sound
            .iter()
            .zip(phases)
            .map(|(&sample, phase)| f64::from(sample) * wave(phase))
            .sum()
    };
    part(f64::sin).hypot(part(f64::cos))
}

fn loudest(sound: &[f32]) -> u32 {
    let levels = (1..400).map(|step| (step * 50, level(sound, f64::from(step * 50))));
    levels.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

fn peak(sound: &[f32]) -> f32 {
    sound
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn each_wave_has_its_pitch_length_and_third_harmonic() {
    for (wave, third) in WAVES.into_iter().zip([0.0, 1.0 / 9.0, 1.0 / 3.0]) {
        let sound = tone(wave, 500.0, 0.18, RATE);
        assert_eq!((sound.len(), loudest(&sound)), (8640, 500));
        assert!((level(&sound, 1500.0) / level(&sound, 500.0) - third).abs() < 0.01);
    }
}

#[test]
fn a_high_square_does_not_alias() {
    let sound = tone(Wave::Square, 10_000.0, 0.1, RATE);
    assert!(level(&sound, RATE - 30_000.0) < 0.01 * level(&sound, 10_000.0));
}

#[test]
fn the_click_is_higher_and_louder_at_a_bar() {
    let [bar, beat] = [true, false].map(|starts_bar| click(starts_bar, RATE));
    assert_eq!(
        (loudest(&bar), loudest(&beat), bar.len()),
        (1200, 800, 2400)
    );
    assert!(peak(&bar) > 1.3 * peak(&beat));
}

#[test]
fn each_drum_is_in_its_band() {
    let loudest = |kind| loudest(&drum(kind, RATE));
    assert!(loudest(Drum::Kick) <= 150);
    assert!(loudest(Drum::Snare) > 1000);
    assert!(loudest(Drum::HiHat) > 7000);
    assert_eq!(loudest(Drum::WoodBlock), 800);
}

#[test]
fn every_sound_starts_at_once_without_clipping_and_ends_in_silence() {
    for rate in [22_050.0, 44_100.0, 192_000.0] {
        let drums =
            [Drum::Kick, Drum::Snare, Drum::HiHat, Drum::WoodBlock].map(|kind| drum(kind, rate));
        for sound in drums
            .into_iter()
            .chain(WAVES.map(|wave| tone(wave, 262.0, 0.18, rate)))
        {
            assert!(peak(&sound[..(rate / 500.0) as usize]) > 0.1);
            assert!(peak(&sound) < 1.0);
            assert!(sound[0] == 0.0 && sound[sound.len() - 1].abs() < 1e-4);
        }
    }
}
