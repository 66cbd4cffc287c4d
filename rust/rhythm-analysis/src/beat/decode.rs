//! The likeliest run of beats, found together with their tempo and their places in the bar.
//!
//! It is Viterbi's algorithm over steps from one possible beat to a later one. A step knows its
//! own length, so a change of tempo is the difference between one step and the next.

use std::array::from_fn;
use std::ops::Range;

use super::grid::Grid;
use super::metre::{self, Scores};
use super::odds::{Moment, Odds};
use super::pins::Pins;
use crate::stats::{self, greater, lesser};

/// The lengths that a beat may have, in seconds.
pub const PERIODS: Range<f64> = 0.18..1.7;
/// In log odds, as is every score here. A peak below this is no likelier than anywhere else.
pub const UNHEARD: f32 = -4.0;
/// A peak below this is too faint to say when its beat falls.
const FAINT: f32 = -2.0;
/// Where nothing is heard, a beat may fall at points this many seconds apart.
const SPACING: f64 = 0.07;
/// What each beat earns, which makes up for the network's caution.
const BEAT_BIAS: f32 = 1.2;
/// For each second, of the network's own opinion of the tempo.
const TEMPO_WEIGHT: f32 = 1.0;
/// What an octave of change from one beat to the next costs, until the player's habits are known.
const FIRST_STIFFNESS: f32 = 12.0;
/// Then this is the cost of the player's usual change, to which the network's own error is added.
const WOBBLE_COST: f32 = 0.5;
const LEAST_WOBBLE: f32 = 0.02;
/// The most that any change costs.
const LEAP_COST: f32 = 12.0;
/// The octaves by which the tempo may leave the usual one for nothing, beyond the player's habit.
const LEEWAY: f32 = 0.05;
/// For each second and each octave beyond that, and the most for a second.
const STRAY_COST: f32 = 20.0;
const MOST_STRAY_COST: f32 = 3.0;
/// The same beside a tempo that was tapped, with no limit.
const TAPPED_LEEWAY: f32 = 0.15;
const TAPPED_STRAY_COST: f32 = 60.0;
/// Steps that fall this far behind another to the same moment are dropped.
const BEAM: f32 = 14.0;

struct Step {
    from: u32,
    /// The base-2 logarithm of its seconds.
    length: f32,
    /// Of the best path that ends with it.
    totals: Scores,
}

/// The beats of a song of `duration` seconds.
pub fn beats(odds: &Odds, pins: &Pins, duration: f64) -> Option<Grid> {
    let moments = pins.among(moments(odds, duration), odds);
    let heard = |time, length| TEMPO_WEIGHT * odds.of_period(time, length);
    // The first pass learns the usual tempo and how freely it is kept. The second holds to both.
    let rough = best_path(&moments, FIRST_STIFFNESS, heard);
    let length = |beat: &[Moment]| (beat[1].time - beat[0].time).log2() as f32;
    let lengths: Vec<f32> = rough.windows(2).map(length).collect();
    let usual = stats::quantile(lengths.iter().copied(), 0.5);
    let spread = stats::quantile(lengths.iter().map(|it| (it - usual).abs()), 0.5);
    let wobble = stats::quantile(lengths.windows(2).map(|it| (it[1] - it[0]).abs()), 0.5);
    let stiffness = WOBBLE_COST / (wobble + LEAST_WOBBLE);
    let path = best_path(&moments, stiffness, |time, length| {
        let stray = |from: f32, leeway: f32| greater((length - from).abs() - leeway, 0.0);
        match pins.period_at(time) {
            Some(tapped) => -TAPPED_STRAY_COST * stray(tapped.log2(), TAPPED_LEEWAY),
            None => {
                heard(time, length)
                    - lesser(STRAY_COST * stray(usual, LEEWAY + spread), MOST_STRAY_COST)
            }
        }
    });
    Grid::new(evened(&path))
}

/// What the beats of `grid` earn in a second of `span`, whatever its changes of tempo.
pub fn score(grid: &Grid, odds: &Odds, span: &Range<f64>) -> f32 {
    let within = span.start - SPACING..span.end + SPACING;
    let beats = grid
        .times()
        .windows(2)
        .filter(|beat| within.contains(&beat[0]));
    let earnings = beats.map(|beat| {
        let seconds = (beat[1] - beat[0]) as f32;
        let tempo = TEMPO_WEIGHT * odds.of_period(beat[0], seconds.log2()) * seconds;
        earned(&odds.near(beat[0])) + tempo
    });
    earnings.sum::<f32>() / (span.end - span.start) as f32
}

fn earned(moment: &Moment) -> f32 {
    greater(moment.beat, UNHEARD) + BEAT_BIAS
}

/// The peaks of the odds, and points in the gaps between them.
fn moments(odds: &Odds, duration: f64) -> Vec<Moment> {
    let mut moments: Vec<Moment> = Vec::new();
    for peak in odds.peaks(UNHEARD).chain([odds.near(duration)]) {
        let last = moments.last().map_or(0.0, |last| last.time);
        let parts = ((peak.time - last) / SPACING).round();
        moments.extend((1..parts as usize).map(|part| Moment {
            beat: UNHEARD,
            ..odds.near(last + (peak.time - last) * part as f64 / parts)
        }));
        moments.push(peak);
    }
    moments
}

/// `tempo_score` gives what a second earns at a time, with beats of a logarithmic length.
fn best_path(
    moments: &[Moment],
    stiffness: f32,
    tempo_score: impl Fn(f64, f32) -> f32,
) -> Vec<Moment> {
    let mut arrivals: Vec<Vec<Step>> = Vec::with_capacity(moments.len());
    for (to, moment) in moments.iter().enumerate() {
        let suits = metre::suits(moment);
        let mut steps = Vec::new();
        for from in (0..to).rev() {
            let seconds = moment.time - moments[from].time;
            if seconds > PERIODS.end {
                break;
            }
            if seconds >= PERIODS.start {
                let length = (seconds as f32).log2();
                let tempo = tempo_score(moment.time - seconds / 2.0, length) * seconds as f32;
                let earned = earned(moment) + tempo;
                let before = match can_open(moments, from, seconds) {
                    true => opening(&moments[from]),
                    false => continued(&arrivals[from], length, stiffness),
                };
                let reached = metre::advanced(&before);
                let totals = from_fn(|place| reached[place] + suits[place] + earned);
                let from = from as u32;
                steps.push(Step {
                    from,
                    length,
                    totals,
                });
            }
            if Pins::holds(&moments[from]) {
                break;
            }
        }
        let best = steps
            .iter()
            .map(|it| most(&it.totals))
            .fold(f32::MIN, greater);
        steps.retain(|step| most(&step.totals) > best - BEAM);
        steps.shrink_to_fit();
        arrivals.push(steps);
    }
    traced_back(moments, &arrivals, stiffness).unwrap_or_default()
}

/// Whether a beat of `seconds` at the moment `from` may be the song's first.
fn can_open(moments: &[Moment], from: usize, seconds: f64) -> bool {
    moments[from].time < seconds + SPACING && !moments[..from].iter().any(Pins::holds)
}

fn opening(moment: &Moment) -> Scores {
    metre::suits(moment).map(|suits| suits + earned(moment))
}

/// The best totals with which a step of `length` can follow one of `steps`.
fn continued(steps: &[Step], length: f32, stiffness: f32) -> Scores {
    steps.iter().fold([f32::MIN; _], |best, step| {
        let cost = change_cost(step.length - length, stiffness);
        from_fn(|place| greater(best[place], step.totals[place] - cost))
    })
}

fn change_cost(octaves: f32, stiffness: f32) -> f32 {
    lesser(stiffness * octaves.abs(), LEAP_COST)
}

fn most(scores: &Scores) -> f32 {
    scores.iter().copied().fold(f32::MIN, greater)
}

fn traced_back(moments: &[Moment], arrivals: &[Vec<Step>], stiffness: f32) -> Option<Vec<Moment>> {
    let end = moments.last()?.time;
    let last_pin = moments.iter().rposition(Pins::holds).unwrap_or(0);
    let steps =
        (last_pin..moments.len()).flat_map(|to| arrivals[to].iter().map(move |it| (to, it)));
    let last_steps = steps
        .filter(|(to, step)| end - moments[*to].time < f64::from(step.length.exp2()) + SPACING);
    let (to, mut step) = stats::best(last_steps, |(_, step)| most(&step.totals))?;
    let mut place = metre::best_place(&step.totals);
    let mut path = vec![moments[to]];
    loop {
        let (from, length) = (step.from as usize, step.length);
        let seconds = path[path.len() - 1].time - moments[from].time;
        path.push(moments[from]);
        if can_open(moments, from, seconds) {
            path.reverse();
            return Some(path);
        }
        place = metre::origin(&continued(&arrivals[from], length, stiffness), place);
        let total = |it: &&Step| it.totals[place] - change_cost(it.length - length, stiffness);
        step = stats::best(&arrivals[from], total)?;
    }
}

/// The times of the beats that are heard, with the others spread evenly between them.
fn evened(path: &[Moment]) -> Vec<f64> {
    let heard: Vec<usize> = (0..path.len())
        .filter(|at| path[*at].beat > FAINT)
        .collect();
    let spread = heard.windows(2).flat_map(|pair| {
        let (start, end, beats) = (path[pair[0]].time, path[pair[1]].time, pair[1] - pair[0]);
        (0..beats).map(move |beat| start + (end - start) * beat as f64 / beats as f64)
    });
    spread
        .chain(heard.last().map(|at| path[*at].time))
        .collect()
}
