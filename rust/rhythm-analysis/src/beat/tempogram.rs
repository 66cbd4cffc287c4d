//! Which tempos each few seconds of the song suggest, from how its attacks repeat.
//!
//! Tempos an octave apart count as one class here; [`super::level`] tells them apart.

use std::ops::Range;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

use super::envelope::envelope;
use super::level::preference;
use crate::features::{ATTACK_RATE, Attack};
use crate::{BANDS, stats};

const RATE: f64 = ATTACK_RATE / 2.0;
/// Eight seconds, and lags of up to four.
const WINDOW: usize = 680;
const LAGS: usize = 344;
const HOP: usize = 86;
const CLASSES: usize = 120;
/// The period of class 0 in the slowest octave, in seconds.
const LONGEST_PERIOD: f64 = 0.96;
const OCTAVES: usize = 2;
/// Costs of a change from one window to the next, in salience.
const GLIDE_COST: f32 = 0.01;
const JUMP_COST: f32 = 1.0;
const LONGEST_GLIDE: usize = 4;

/// A stretch of the song in which the tempo never jumps.
pub struct Section {
    pub span: Range<f64>,
    /// The length of a beat in each window of the stretch.
    periods: Vec<f32>,
    first_window: usize,
}

impl Section {
    pub fn period_at(&self, time: f64) -> f64 {
        let window = time * RATE / HOP as f64 - self.first_window as f64;
        let last = self.periods.len() - 1;
        if window >= last as f64 {
            return self.periods[last].into();
        }
        stats::between(&self.periods, window.max(0.0)).into()
    }

    pub fn usual_period(&self, span: &Range<f64>) -> f64 {
        let seconds = span.start as usize..=span.end as usize;
        stats::quantile(seconds.map(|time| self.period_at(time as f64) as f32), 0.5).into()
    }
}

/// The salience of each class in each octave, once a second.
pub struct Tempogram(Vec<[[f32; CLASSES]; OCTAVES]>);

impl Tempogram {
    pub fn new(attacks: &[Attack]) -> Self {
        let bands: [Vec<f32>; BANDS] = std::array::from_fn(|band| {
            let fine = envelope(attacks, |attack| attack.flux[band]);
            let smoothed = fine.windows(4).step_by(2);
            smoothed
                .map(|at| at[0] + 2.0 * (at[1] + at[2]) + at[3])
                .collect()
        });
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(WINDOW + LAGS);
        let inverse = planner.plan_fft_inverse(WINDOW + LAGS);
        let (mut signal, mut spectrum) = (forward.make_input_vec(), forward.make_output_vec());
        let periods: [[f64; CLASSES]; OCTAVES] = std::array::from_fn(|octave| {
            std::array::from_fn(|class| period((octave * CLASSES + class) as f64))
        });
        let preferences =
            periods.map(|octave| octave.map(|period| (0.1 * preference(period)).exp()));

        let length = bands[0].len();
        let windows = (0..=length).step_by(HOP).map(|centre| {
            let frames = centre.saturating_sub(WINDOW / 2)..length.min(centre + WINDOW / 2);
            let mut power = vec![Complex32::ZERO; spectrum.len()];
            for band in &bands {
                let values = &band[frames.clone()];
                let mean = stats::mean(values.iter().copied());
                signal.fill(0.0);
                for (centred, value) in signal.iter_mut().zip(values) {
                    *centred = value - mean;
                }
                (forward.process(&mut signal, &mut spectrum)).expect("the plan made the buffers");
                for (power, bin) in power.iter_mut().zip(&spectrum) {
                    power.re += bin.norm_sqr();
                }
            }
            (inverse.process(&mut power, &mut signal)).expect("a power spectrum is real");
            // The added term keeps a nearly silent window from having an opinion.
            let whole = signal[0] + (WINDOW * signal.len()) as f32;
            let repeats: Vec<f32> = (signal[..LAGS].iter().enumerate())
                .map(|(lag, sum)| sum / whole / (1.0 - lag as f32 / WINDOW as f32))
                .collect();
            std::array::from_fn(|octave| {
                std::array::from_fn(|class| {
                    salience(&repeats, periods[octave][class]) * preferences[octave][class]
                })
            })
        });
        Self(windows.collect())
    }

    /// The length of the beat that suits the whole song best, to about half a per cent.
    pub fn usual_period(&self) -> f64 {
        let total = |&place: &usize| {
            (self.0.iter().map(|window| window.as_flattened()[place])).sum::<f32>()
        };
        period(stats::best(0..OCTAVES * CLASSES, total).unwrap_or(0) as f64)
    }

    /// The song cut where its tempo jumps, and how strongly its attacks repeat at those tempos.
    pub fn sections(&self, duration: f64) -> (Vec<Section>, f32) {
        let path = self.path();
        let along = self
            .0
            .iter()
            .zip(&path)
            .map(|(window, class)| folded(window, *class));
        let clarity = stats::quantile(along, 0.75);

        let mut sections = Vec::new();
        let mut first_window = 0;
        for classes in path.chunk_by(|a, b| gap(*a, *b).unsigned_abs() <= LONGEST_GLIDE) {
            let windows = &self.0[first_window..first_window + classes.len()];
            let mut place = classes[0] as isize;
            let places: Vec<f32> = (classes.iter())
                .map(|class| {
                    place += gap(place.rem_euclid(CLASSES as isize) as usize, *class);
                    place as f32
                })
                .collect();
            let total = |shift: &f32| -> f32 {
                let at = |place: &f32| usize::try_from((place + shift) as isize).ok();
                (windows.iter().zip(&places))
                    .filter_map(|(window, place)| window.as_flattened().get(at(place)?))
                    .sum()
            };
            let shifts = [0.0, 1.0, -1.0, 2.0].map(|octaves| octaves * CLASSES as f32);
            let shift = stats::best(shifts, total).unwrap_or(0.0);
            let edge = |window: usize| ((window as f64 - 0.5) * HOP as f64 / RATE).max(0.0);
            let end = first_window + classes.len();
            sections.push(Section {
                span: edge(first_window)..if end == path.len() {
                    duration
                } else {
                    edge(end)
                },
                periods: (stats::moving_mean(&places, 1).iter())
                    .map(|place| period((place + shift).into()) as f32)
                    .collect(),
                first_window,
            });
            first_window = end;
        }
        (sections, clarity)
    }

    /// The class of each window along the most salient path (Viterbi's algorithm).
    fn path(&self) -> Vec<usize> {
        let mut totals = [0.0; CLASSES];
        let leader =
            |totals: &[f32; CLASSES]| stats::best(0..CLASSES, |at| totals[*at]).unwrap_or(0);
        let mut origins: Vec<[u8; CLASSES]> = Vec::with_capacity(self.0.len());
        for window in &self.0 {
            let top = leader(&totals);
            let steps: [(usize, f32); CLASSES] = std::array::from_fn(|class| {
                let glides = (0..=2 * LONGEST_GLIDE).map(|step| {
                    let from = (class + CLASSES + step - LONGEST_GLIDE) % CLASSES;
                    let cost = GLIDE_COST * step.abs_diff(LONGEST_GLIDE).pow(2) as f32;
                    (from, totals[from] - cost)
                });
                let jump = (top, totals[top] - JUMP_COST);
                glides.fold(jump, |best, next| if next.1 > best.1 { next } else { best })
            });
            totals = std::array::from_fn(|at| steps[at].1 - totals[top] + folded(window, at));
            origins.push(steps.map(|(from, _)| from as u8));
        }
        let mut class = leader(&totals);
        let mut path = vec![0; origins.len()];
        for (step, origins) in path.iter_mut().zip(&origins).rev() {
            *step = class;
            class = origins[class].into();
        }
        path
    }
}

fn period(place: f64) -> f64 {
    LONGEST_PERIOD * (-place / CLASSES as f64).exp2()
}

fn folded(window: &[[f32; CLASSES]; OCTAVES], class: usize) -> f32 {
    stats::greater(window[0][class], window[1][class])
}

/// The shorter way round from one class to another.
fn gap(from: usize, to: usize) -> isize {
    ((to + CLASSES + CLASSES / 2 - from) % CLASSES) as isize - CLASSES as isize / 2
}

/// How well the attacks repeat at a beat, its division and two of its multiples, in whichever
/// metre suits them best.
fn salience(repeats: &[f32], period: f64) -> f32 {
    let at = |beats: f64| stats::between(repeats, beats * period * RATE);
    // Finer notes speak for a division, but their absence says nothing against it.
    let halves = at(0.5) + 0.5 * at(0.25).max(0.0);
    let in_four = at(2.0) + at(4.0);
    let duple = halves + in_four;
    let swung = 0.5 * (at(1.0 / 3.0) + at(2.0 / 3.0)) + 0.25 * at(1.0 / 3.0).max(0.0) + in_four;
    let triple = halves + at(3.0) + at(6.0);
    (at(1.0) + duple.max(swung).max(triple)) / 4.0
}
