//! Picks the onsets out of the flux, and describes each.

use crate::features::{ATTACK_RATE, Attack, Features, LOWEST_NOTE, NOTES, TONE_RATE, Tones};
use crate::{BANDS, Curve, Onset, stats};

/// Attacks within this many frames (29 ms) count as one.
const FUSED: usize = 5;
/// A peak is measured against the mean within this many frames (140 ms).
const SURROUNDINGS: usize = 24;
/// The least height of a peak above that mean, in doublings of power.
const LEAST_RISE: f32 = 0.1;
const FULL_RISE: f32 = 4.0;
/// A note has ended once it is this many half-decibels below its height.
const FADED: u8 = 20;
/// A note is struck anew when it climbs this many half-decibels out of a dip.
const STRUCK: u8 = 10;
const LONGEST_SUSTAIN: f64 = 16.0;

pub fn find(features: &Features, loudness: &Curve) -> Vec<Onset> {
    let rises: Vec<f32> = features.attacks.iter().map(Attack::rise).collect();
    let usual = stats::moving_mean(&rises, SURROUNDINGS);
    // The window slides off the end of the file there, which splatters like an attack.
    let last = rises.len().saturating_sub(3);
    let mut onsets: Vec<Onset> = (0..last)
        .filter(|&frame| rises[frame] - usual[frame] > LEAST_RISE && is_peak(&rises, frame))
        .map(|frame| {
            let time = (frame as f64 + centre(&rises, frame)).max(0.0) / ATTACK_RATE;
            // Flux is blind to volume, but of two equal attacks the louder stands out more.
            let presence = loudness.mean(time, time + 0.06).powf(0.25);
            let near = &features.attacks[frame.saturating_sub(1)..frame + 3];
            let band = |band: usize| near.iter().map(|at| at.flux[band]).fold(0.0, f32::max);
            let (pitch, sustain) = tone(&features.tones, time);
            Onset {
                time,
                strength: strength_of(rises[frame] - usual[frame]) * presence,
                bands: std::array::from_fn(|index| strength_of(band(index)) * presence),
                pitch,
                sustain,
            }
        })
        .collect();
    scale(&mut onsets, |onset| &mut onset.strength);
    for band in 0..BANDS {
        scale(&mut onsets, |onset| &mut onset.bands[band]);
    }
    onsets
}

/// A rise out of silence is enormous, but sounds little stronger than one over the band.
fn strength_of(rise: f32) -> f32 {
    rise / (1.0 + rise / FULL_RISE)
}

fn is_peak(rises: &[f32], frame: usize) -> bool {
    let before = &rises[frame.saturating_sub(FUSED)..frame];
    let after = &rises[frame + 1..rises.len().min(frame + FUSED + 1)];
    before.iter().all(|rise| *rise < rises[frame]) && after.iter().all(|rise| *rise <= rises[frame])
}

/// How far from `frame` the top of a parabola through it and its neighbours lies.
fn centre(rises: &[f32], frame: usize) -> f64 {
    let before = frame.checked_sub(1).map_or(0.0, |frame| rises[frame]);
    let (top, after) = (rises[frame], rises[frame + 1]);
    f64::from(0.5 * (after - before) / (2.0 * top - before - after))
}

/// Brings a field to between 0 and 1, where a few outliers cannot flatten the rest.
fn scale(onsets: &mut [Onset], field: impl Fn(&mut Onset) -> &mut f32) {
    let strong = stats::quantile(onsets.iter_mut().map(|onset| *field(onset)), 0.97).max(0.5);
    for onset in onsets {
        let value = field(onset);
        *value = (*value / strong).min(1.0);
    }
}

/// The pitch that is new at `time`, and how long it lasts.
fn tone(tones: &[Tones], time: f64) -> (f32, f32) {
    let frame = (time * TONE_RATE).round() as usize;
    let sounding = (frame + 2).min(tones.len() - 1);
    let after = tones[sounding].loudness();
    let before = (frame.checked_sub(2)).map_or([0.0; NOTES], |frame| tones[frame].loudness());
    // A held note counts a little, so that a repeated one is found again.
    let new = |note: usize| match after.get(note) {
        Some(now) => (now - 0.7 * before[note]).max(0.0),
        None => 0.0,
    };
    // Overtones vouch for their root, and the tilt keeps the bass drum from hiding the tune.
    let salience = |&note: &usize| {
        let overtones = 0.5 * new(note + 12) + 0.3 * new(note + 19);
        (new(note) + overtones.min(new(note))) * (0.5 + note as f32 / NOTES as f32)
    };
    let note = stats::best(0..NOTES, salience).unwrap_or(0);

    let level = |tones: &Tones| {
        let with_vibrato = &tones.0[note.saturating_sub(1)..NOTES.min(note + 2)];
        with_vibrato.iter().copied().max().unwrap_or(0)
    };
    let mut height = level(&tones[sounding]);
    let mut dip = height;
    let later = tones[sounding + 1..].iter().map(level);
    let held = (later
        .take((LONGEST_SUSTAIN * TONE_RATE) as usize)
        .enumerate())
    .take_while(|&(age, level)| {
        if age < 2 && level > height {
            (height, dip) = (level, level);
        }
        dip = dip.min(level);
        level > height.saturating_sub(FADED) && level - dip < STRUCK
    })
    .count();
    (
        (LOWEST_NOTE + note) as f32,
        ((held + 1) as f64 / TONE_RATE) as f32,
    )
}
