//! Finds the beat in two ways, and takes the one that suits the music.
//!
//! [`exact`] fits a grid to the onsets, which is right to the millisecond if the music keeps time.
//! [`network`] hears beats as a listener does, and [`decode`] follows them wherever they go.

mod accents;
mod confidence;
mod cues;
mod decode;
mod envelope;
mod exact;
mod grid;
mod groove;
mod level;
mod map;
mod metre;
mod network;
mod odds;
mod pairing;
mod phase;
mod pins;
mod sections;
mod steady;
mod tempogram;
mod track;

use rhythm_core::tempo::TempoMap;

use crate::both::both;
use crate::features::Features;
use crate::{Analysis, Onset, Reading, ReadingKind, Stretch, stats};
use accents::Accents;
pub use cues::Cues;
use exact::Recounting;
use grid::Grid;
pub use network::Listener;
pub use odds::Odds;
use pins::Pins;
pub use tempogram::Tempogram;

/// Less than this, in seconds or in onsets, cannot show a beat.
const SHORTEST: f64 = 3.0;
const FEWEST_ONSETS: usize = 6;
/// In noise, the clearest quarter of the beats are less likely than this.
const LEAST_CHANCE: f32 = 0.2;
/// A hail of random knocks comes near this, so beats that no grid bears out must pass it.
const LEAST_CHANCE_ALONE: f32 = 0.4;
/// The sum of the beats' chances that a few knocks do not reach.
const FEWEST_BEATS: f32 = 3.0;
/// The worth of a grid for each onset, and the beats for each tempo, that mark a machine's time.
const MACHINE_WORTH: f32 = 0.35;
const MACHINE_RUN: usize = 40;
/// What a second earns, in the decoder's log odds, for keeping the exact fit's choice of beat and
/// off-beat, and for keeping a machine's tempo.
const PHASE_TRUST: f32 = 2.5;
const LEVEL_TRUST: f32 = 4.0;
/// What each of the exact fit's own log odds against the off-beat adds to [`PHASE_TRUST`].
const SURENESS_TRUST: f32 = 0.5;
/// What a machine's time adds to it: dance music often has its loudest sounds between the beats.
const MACHINE_TRUST: f32 = 2.0;
/// The heard beats replace a grid if they earn this much more in a second, times the grid's worth.
const LEAD: f32 = 6.0;
/// A heard beat moves onto an onset within this many seconds.
const PULL: f64 = 0.025;

/// What is found of a song's beat.
#[derive(Default)]
pub struct Pulse {
    pub timing: Option<TempoMap>,
    pub stretches: Vec<Stretch>,
    pub alternatives: Vec<Reading>,
}

impl Pulse {
    pub fn confidence(&self) -> f32 {
        stats::mean(self.stretches.iter().map(|stretch| stretch.confidence))
    }
}

/// Beats, and how they were come by.
enum Fit {
    /// An exact fit with few changes or none, which the onsets bear out.
    Machine(Grid),
    /// An exact fit that drifts, and that the network agrees with.
    Steady(Grid),
    /// As the network heard them.
    Played(Grid),
}

pub fn find(
    features: &Features,
    tempogram: &Tempogram,
    onsets: &[Onset],
    odds: &Odds,
) -> Option<Pulse> {
    if features.duration < SHORTEST || onsets.len() < FEWEST_ONSETS {
        return None;
    }
    let (accents, pins) = (Accents::new(features, onsets), Pins::default());
    let (exact, heard) = both(
        || exact::find(features, tempogram, &accents),
        || decode::beats(odds, &pins, features.duration),
    );
    let chance = |time: &f64| odds::chance(odds.near(*time).beat);
    let least = match exact {
        Some(_) => LEAST_CHANCE,
        None => LEAST_CHANCE_ALONE,
    };
    let is_clear = |grid: &Grid| {
        let chances = || grid.times().iter().map(chance);
        stats::quantile(chances(), 0.75) > least && chances().sum::<f32>() > FEWEST_BEATS
    };
    let fit = match (exact, heard.filter(is_clear)) {
        (Some(exact), Some(heard)) => reconciled(exact, &heard, &accents, odds),
        (Some(exact), None) => Fit::Machine(exact),
        (None, heard) => Fit::Played(on_their_sounds(&heard?, onsets)),
    };
    let mut pulse = fit.pulse(odds, onsets, &pins);
    pulse.alternatives = alternatives(&fit, &accents, odds);
    Some(pulse)
}

/// The beats of `analysis` fitted again, through the song times that a person has pinned.
pub fn refit(analysis: &Analysis, beats: &[f64], bar_lines: &[f64]) -> Option<Pulse> {
    let (odds, onsets) = (&analysis.odds, &analysis.onsets[..]);
    let detected = Grid::new(analysis.beats());
    let pins = Pins::new(beats, bar_lines, detected.as_ref());
    let machine = detected.filter(|grid| is_machine(grid, onsets));
    // A machine's tempo is seldom wrong, so pins most likely mean another way to count it.
    let recounted = machine.as_ref().and_then(|grid| {
        let ways = exact::recountings(grid, onsets).map(|way| way.grid);
        let nearness = |other: &Grid| -(other.period() / grid.period()).ln().abs() as f32;
        stats::best(ways.filter(|other| pins.suit(other)), nearness)
    });
    let fit = match recounted {
        Some(grid) => Fit::Machine(grid),
        None => {
            let heard = on_their_sounds(&decode::beats(odds, &pins, analysis.duration)?, onsets);
            let exact = |time| machine.as_ref().map_or(time, |grid| grid.nearest(time));
            Fit::Played(heard.pulled(PULL, exact))
        }
    };
    Some(fit.pulse(odds, onsets, &pins))
}

fn is_machine(grid: &Grid, onsets: &[Onset]) -> bool {
    let changes = grid.corners(map::EXACT).len() - 2;
    changes * MACHINE_RUN < grid.times().len()
        && exact::worth(grid, onsets) > MACHINE_WORTH * onsets.len() as f32
}

/// `exact` as the network would count it, unless the `heard` beats are clearly better.
fn reconciled(exact: Grid, heard: &Grid, accents: &Accents, odds: &Odds) -> Fit {
    let onsets = accents.onsets_in(&(0.0..f64::MAX));
    let sureness = phase::lead_over_off_beat(&exact, accents);
    let worth = exact::worth(&exact, onsets) / onsets.len() as f32;
    let earned = |grid: &Grid| decode::score(grid, odds, &heard.span());
    let to_beat = earned(heard) - LEAD * worth;
    // A tempo that swells and ebbs evenly can pass for one tempo with a strange groove.
    let is_machine = is_machine(&exact, onsets)
        && exact::recountings(&exact, onsets).any(|way| earned(&way.grid) > to_beat);
    let phase_trust = PHASE_TRUST * (worth / MACHINE_WORTH).min(1.0)
        + SURENESS_TRUST * sureness.max(0.0)
        + MACHINE_TRUST * f32::from(is_machine);
    let score = |way: &Recounting| {
        let keeps_beats = way.start.fract() == 0.0 && [0.5, 1.0, 2.0].contains(&way.step);
        earned(&way.grid)
            + phase_trust * f32::from(keeps_beats)
            + LEVEL_TRUST * f32::from(way.step == 1.0 && is_machine)
    };
    // Music for games is counted faster than a listener would, which only the exact fit knows.
    let is_allowed = |way: &Recounting| !(is_machine && [0.5, 2.0].contains(&way.step));
    let best = stats::best(exact::recountings(&exact, onsets).filter(is_allowed), score);
    let grid = best.map_or(exact, |best| best.grid);
    if is_machine {
        Fit::Machine(grid)
    } else if earned(&grid) > to_beat {
        Fit::Steady(grid)
    } else {
        Fit::Played(on_their_sounds(heard, onsets))
    }
}

fn on_their_sounds(heard: &Grid, onsets: &[Onset]) -> Grid {
    heard.pulled(PULL, |time| {
        let next = onsets.partition_point(|onset| onset.time < time);
        let near = &onsets[next.saturating_sub(1)..onsets.len().min(next + 1)];
        stats::best(near, |onset| -(onset.time - time).abs() as f32).map_or(time, |it| it.time)
    })
}

impl Fit {
    fn grid(&self) -> &Grid {
        let (Self::Machine(grid) | Self::Steady(grid) | Self::Played(grid)) = self;
        grid
    }

    /// The map of `grid`, which is its own or another reading of it.
    fn map_of(&self, grid: &Grid, odds: &Odds, pins: &Pins) -> Option<TempoMap> {
        let tolerance = if matches!(self, Self::Played(_)) {
            map::PLAYED
        } else {
            map::EXACT
        };
        let metres = metre::find(grid, odds, matches!(self, Self::Machine(_)));
        map::tempo_map(
            grid,
            &metre::pinned(&metres, &pins.bar_lines(grid)),
            tolerance,
        )
    }

    fn pulse(&self, odds: &Odds, onsets: &[Onset], pins: &Pins) -> Pulse {
        Pulse {
            timing: self.map_of(self.grid(), odds, pins),
            stretches: confidence::stretches(odds, onsets, pins, self),
            alternatives: Vec::new(),
        }
    }
}

fn alternatives(fit: &Fit, accents: &Accents, odds: &Odds) -> Vec<Reading> {
    let (grid, pins) = (fit.grid(), Pins::default());
    let first_of_bar = metre::find(grid, odds, true)[0].first as f64;
    let chosen = level::plausibility(grid, accents);
    let others = [
        (
            ReadingKind::Half,
            grid.recounted(first_of_bar, 2.0, &grid.span()),
        ),
        (ReadingKind::Double, level::doubled(grid)),
        (ReadingKind::Shifted, grid.recounted(0.5, 1.0, &grid.span())),
    ];
    let heard = |grid: &Grid| stats::mean(grid.times().iter().map(|time| odds.near(*time).beat));
    let mut readings: Vec<Reading> = (others.into_iter())
        .filter_map(|(kind, other)| {
            let lead = match kind {
                ReadingKind::Shifted => heard(grid) - heard(&other),
                _ => chosen - level::plausibility(&other, accents),
            };
            Some(Reading {
                kind,
                timing: fit.map_of(&other, odds, &pins)?,
                likelihood: (-lead).exp().min(1.0),
            })
        })
        .collect();
    readings.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    readings
}
