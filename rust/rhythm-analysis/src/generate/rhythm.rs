//! Choosing which sounds are played.

use std::collections::BTreeSet;

use super::chance;
use super::difficulty::{Limits, MASTER_DENSITY, is_apart};
use super::sounds::{DISTINCT, Part, Sound, Stress};

const LONG_REST_BARS: f64 = 1.75;
/// How far a seed moves the appeal of a sound, as a ratio.
const SEED_SWAY: f32 = 0.1;

/// The sounds to play, in order: the most appealing that keep their distance.
pub fn choose(part: &Part, limits: &Limits, seed: u64) -> Vec<Sound> {
    let sounds = &part.sounds;
    let appeals: Vec<f32> = sounds
        .iter()
        .map(|sound| appeal(sound, limits, seed))
        .collect();
    let mut ranking: Vec<usize> = (0..sounds.len()).filter(|&at| appeals[at] > 0.0).collect();
    ranking.sort_by(|&a, &b| {
        let by_appeal = appeals[b].total_cmp(&appeals[a]);
        by_appeal.then(sounds[a].turn().cmp(&sounds[b].turn()))
    });

    let wanted = (part.master_count * limits.density / MASTER_DENSITY).round() as usize;
    let mut choice = Choice {
        sounds,
        limits,
        taken: BTreeSet::new(),
    };
    for index in ranking {
        if (choice.taken.len() < wanted || choice.ends_a_rest(index)) && choice.fits(index) {
            choice.taken.insert(index);
        }
    }
    choice.taken.iter().map(|&index| sounds[index]).collect()
}

fn appeal(sound: &Sound, limits: &Limits, seed: u64) -> f32 {
    let worth = match sound.stress() {
        Stress::BarLine => limits.bar_line_worth,
        Stress::MidBar => limits.bar_line_worth.sqrt(),
        Stress::Beat => 1.0,
        Stress::HalfBeat => limits.half_beat_worth,
        Stress::Swung => limits.swung_worth,
        Stress::Fine => limits.fine_worth,
    };
    let worth = if sound.is_syncopated {
        worth.sqrt()
    } else {
        worth
    };
    let draw = chance([seed, sound.place.motif as u64, sound.place.tick as u64]);
    sound.weight * worth * (1.0 + SEED_SWAY * draw)
}

struct Choice<'a> {
    sounds: &'a [Sound],
    limits: &'a Limits,
    taken: BTreeSet<usize>,
}

impl Choice<'_> {
    fn before(&self, index: usize) -> impl Iterator<Item = &Sound> {
        self.taken.range(..index).rev().map(|&at| &self.sounds[at])
    }

    fn after(&self, index: usize) -> impl Iterator<Item = &Sound> {
        self.taken.range(index..).map(|&at| &self.sounds[at])
    }

    fn fits(&self, index: usize) -> bool {
        let sound = &self.sounds[index];
        let gap = self.limits.gap;
        let (last, next) = (self.before(index).next(), self.after(index).next());
        last.is_none_or(|last| is_apart(last.time, sound.time, gap))
            && next.is_none_or(|next| is_apart(sound.time, next.time, gap))
            && self.limits.off_beat_run.is_none_or(|most| {
                joined(sound, self.before(index)) + joined(sound, self.after(index)) < most
            })
    }

    /// Whether a sound is well inside a stretch that has too long been without a note.
    fn ends_a_rest(&self, index: usize) -> bool {
        let sound = &self.sounds[index];
        // A faint onset may be noise, so it ends only a long rest.
        let is_faint = sound.onset.strength < DISTINCT / 2.0;
        let bars = if is_faint {
            LONG_REST_BARS
        } else {
            self.limits.rest_bars
        };
        let rest = bars * f64::from(sound.beats_per_bar);
        let distance = |other: Option<&Sound>| {
            other.map_or(f64::INFINITY, |other| (other.beat - sound.beat).abs())
        };
        let since = distance(self.before(index).next());
        let until = distance(self.after(index).next());
        since + until > rest && since.min(until) >= rest / 4.0
    }
}

/// How many of `others`, going away from `sound`, are tied to it by a chain of off-beats.
fn joined<'a>(mut sound: &'a Sound, others: impl Iterator<Item = &'a Sound>) -> usize {
    others
        .take_while(|other| {
            let is_near = (other.beat - sound.beat).abs() <= 2.0;
            let is_joined = is_near && (sound.is_off_beat() || other.is_off_beat());
            sound = other;
            is_joined
        })
        .count()
}
