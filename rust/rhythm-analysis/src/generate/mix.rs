//! What the ring style plays: the accents of the whole mix.

use std::collections::HashMap;

use rhythm_core::tempo::TempoMap;

use super::sounds::{self, DISTINCT, INAUDIBLE, Part, Sound};
use crate::{Analysis, Onset, snap};

/// Master plays as many notes as there are distinct sounds, within these shares of those on the grid.
const MASTER_SHARES: [f64; 2] = [0.55, 0.9];
/// Up to this many notes a second, it leaves out no distinct sound.
const SPARSE_MASTER_RATE: f64 = 3.0;
/// A longer silence does not count as playing time.
const BREAK_SECONDS: f64 = 2.0;

/// The song's attacks on the grid of `tempo`, heavier in loud passages.
pub fn hear(analysis: &Analysis, tempo: &TempoMap) -> Part {
    let mut sounds = sounds::in_bars(snap(&analysis.onsets, tempo), analysis, tempo);
    let usual = sounds::usual(&sounds, |sound| prominence(&sound.onset));
    let mut peaks: HashMap<usize, f32> = HashMap::new();
    for (place, strength) in &usual {
        let peak = peaks.entry(place.motif).or_insert(0.05);
        *peak = peak.max(*strength);
    }
    for sound in &mut sounds {
        // An accent that only this repeat has, such as a fill, still counts.
        let strength = usual[&sound.place].max(0.65 * prominence(&sound.onset));
        // A soft melody leads its passage as much as a drum does a loud one.
        let lead = strength / peaks[&sound.place.motif].powf(0.75);
        sound.weight = lead * sound.loudness.clamp(INAUDIBLE, 1.0);
    }
    Part::new(master_count(&sounds), sounds)
}

/// A player follows the tune before the cymbals, so the middle bands count twice.
fn prominence(onset: &Onset) -> f32 {
    let [_, low_middle, middle, _] = onset.bands;
    (onset.strength + low_middle.max(middle)) / 2.0
}

fn master_count(sounds: &[Sound]) -> f64 {
    let gaps = sounds.windows(2).map(|pair| pair[1].time - pair[0].time);
    let playing_time: f64 = gaps.map(|gap| gap.min(BREAK_SECONDS)).sum();
    let distinctness = |sound: &Sound| f64::from(sound.onset.strength / DISTINCT).min(1.0);
    let distinct: f64 = sounds.iter().map(distinctness).sum();
    let [least, most] = MASTER_SHARES.map(|share| share * sounds.len() as f64);
    distinct.clamp(least, most.max(SPARSE_MASTER_RATE * playing_time))
}
