//! Choosing which sounds are played.

use std::collections::BTreeSet;

use super::difficulty::{Limits, is_apart};
use super::sounds::{Sound, Stress};
use super::{Difficulty, chance};

/// An onset this strong is a sound of its own to any ear. A weaker one counts as part of a sound.
const DISTINCT: f32 = 0.3;
/// Master plays as many notes as there are distinct sounds, within these shares of those on the grid.
const MASTER_SHARES: [f64; 2] = [0.55, 0.9];
/// Up to this many notes a second, it leaves out no distinct sound.
const SPARSE_MASTER_RATE: f64 = 3.0;
/// A longer silence does not count as playing time.
const BREAK_SECONDS: f64 = 2.0;
const LONG_REST_BARS: f64 = 1.75;
/// How far a seed moves the appeal of a sound, as a ratio.
const SEED_SWAY: f32 = 0.1;

/// The sounds to play, in order: the most appealing that keep their distance.
pub fn choose(sounds: &[Sound], limits: &Limits, seed: u64) -> Vec<Sound> {
    let appeals: Vec<f32> = sounds
        .iter()
        .map(|sound| appeal(sound, limits, seed))
        .collect();
    let mut ranking: Vec<usize> = (0..sounds.len()).filter(|&at| appeals[at] > 0.0).collect();
    ranking.sort_by(|&a, &b| {
        let by_appeal = appeals[b].total_cmp(&appeals[a]);
        by_appeal.then(sounds[a].turn().cmp(&sounds[b].turn()))
    });

    let wanted = wanted_count(sounds, limits);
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

fn wanted_count(sounds: &[Sound], limits: &Limits) -> usize {
    let gaps = sounds.windows(2).map(|pair| pair[1].time - pair[0].time);
    let playing_time: f64 = gaps.map(|gap| gap.min(BREAK_SECONDS)).sum();
    let count = sounds.len() as f64;
    let master_share = Difficulty::Master.limits(limits.lanes).share;
    let distinctness = |sound: &Sound| f64::from(sound.onset.strength / DISTINCT).min(1.0);
    let distinct: f64 = sounds.iter().map(distinctness).sum();
    let [least, most] = MASTER_SHARES.map(|share| share * count);
    let master = distinct.clamp(least, most.max(SPARSE_MASTER_RATE * playing_time));
    (master * limits.share / master_share).round() as usize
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
