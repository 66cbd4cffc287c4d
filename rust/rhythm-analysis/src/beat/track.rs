//! Follows a beat that wanders, by dynamic programming, and then smooths it along the onsets.

use std::ops::Range;

use super::envelope::frames;
use super::exact;
use super::grid::Grid;
use super::groove::Groove;
use super::tempogram::Section;
use crate::features::ATTACK_RATE;
use crate::stats::Line;
use crate::{Onset, stats};

/// Places in the beat and their weights: straight time, thirds, and the beat alone. The first two
/// reward an off-beat as much as a beat, so a loud one cannot pull the path half a beat aside.
const COMBS: [&[(f64, f32)]; 3] = [
    &[(0.0, 0.4), (0.25, 0.1), (0.5, 0.4), (0.75, 0.1)],
    &[(0.0, 0.4), (1.0 / 3.0, 0.4), (2.0 / 3.0, 0.4)],
    &[(0.0, 0.8)],
];
/// A beat that is this much longer or shorter than expected costs as much as a weak attack earns.
const GIVE: f32 = 0.04;
const LEEWAY: f64 = 0.12;
/// The seconds on either side whose onsets place a beat: from tight playing to loose.
const SMOOTHINGS: [f64; 3] = [1.5, 2.5, 4.5];

pub fn follow(
    envelope: &[f32],
    onsets: &[Onset],
    section: &Section,
    span: &Range<f64>,
) -> Option<Grid> {
    let frames = frames(envelope, span);
    let attacks = stats::moving_mean(&envelope[frames.clone()], 1);
    let periods: Vec<f64> = (frames.clone())
        .map(|frame| section.period_at(frame as f64 / ATTACK_RATE) * ATTACK_RATE)
        .collect();
    let grids = COMBS.iter().filter_map(|comb| {
        let beats = best_path(&attacks, &periods, comb).into_iter();
        Grid::new(
            beats
                .map(|beat| (frames.start + beat) as f64 / ATTACK_RATE)
                .collect(),
        )
    });
    let worth = |grid: &Grid| exact::worth(grid, onsets);
    let rough = stats::best(
        grids.filter_map(|grid| smoothed(&grid, onsets, SMOOTHINGS[0])),
        worth,
    )?;
    let smooth = SMOOTHINGS
        .iter()
        .filter_map(|seconds| smoothed(&rough, onsets, *seconds));
    stats::best(smooth, worth)
}

fn best_path(attacks: &[f32], periods: &[f64], comb: &[(f64, f32)]) -> Vec<usize> {
    let mut totals = vec![0.0; attacks.len()];
    let mut origins: Vec<Option<u32>> = vec![None; attacks.len()];
    for (frame, &period) in periods.iter().enumerate() {
        let tooth = |&(place, weight): &(f64, f32)| {
            weight * stats::between(attacks, frame as f64 + place * period)
        };
        let mut best = 0.0;
        if frame as f64 > period {
            let longest = frame.min((period * (1.0 + LEEWAY)) as usize);
            let per_frame = (period as f32 * GIVE).recip();
            best = f32::MIN;
            for length in (period * (1.0 - LEEWAY)) as usize..=longest {
                let total =
                    totals[frame - length] - ((length as f32 - period as f32) * per_frame).powi(2);
                if total > best {
                    (best, origins[frame]) = (total, Some((frame - length) as u32));
                }
            }
        }
        totals[frame] = best + comb.iter().map(tooth).sum::<f32>();
    }
    let last_beat = periods
        .len()
        .saturating_sub(periods.last().map_or(0, |period| *period as usize));
    let end = stats::best(last_beat..periods.len(), |frame| totals[*frame]);
    let earlier = |frame: &usize| origins[*frame].map(|origin| origin as usize);
    let mut path: Vec<usize> = std::iter::successors(end, earlier).collect();
    path.reverse();
    path
}

/// Each beat moved to where the onsets around it, and its neighbours, say that it is.
fn smoothed(grid: &Grid, onsets: &[Onset], seconds: f64) -> Option<Grid> {
    let groove = Groove::learn(grid, onsets);
    // A beat, the time it implies, and a weight. The beats themselves bridge the rests.
    let mut points: Vec<(f64, f64, f64)> = (onsets.iter())
        .filter_map(|onset| {
            let lateness = groove.lateness(grid, onset)?;
            let trust = f64::from(onset.strength) / (1.0 + (lateness / 0.02).powi(2));
            Some((grid.beat_at(onset.time - lateness), onset.time, trust))
        })
        .collect();
    points.extend((grid.times().iter().enumerate()).map(|(beat, time)| (beat as f64, *time, 0.02)));
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let reach = seconds / grid.period();

    let times = (0..grid.times().len()).map(|beat| {
        let beat = beat as f64;
        let (time, period) = (
            grid.time_at(beat),
            (grid.time_at(beat + 1.0) - grid.time_at(beat - 1.0)) / 2.0,
        );
        let near = &points[points.partition_point(|point| point.0 < beat - reach)..];
        let mut line = Line::default();
        for (other, other_time, trust) in near.iter().take_while(|point| point.0 < beat + reach) {
            let apart = other - beat;
            let nearness = 1.0 - (apart / reach).powi(2);
            line.add(apart, other_time - time - apart * period, trust * nearness);
        }
        time + line.solve().0
    });
    Grid::new(times.collect())
}
