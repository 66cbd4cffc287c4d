//! Follows a device that asks for several buffers at once, as Android does over Bluetooth.
//!
//! A *refill* is one burst of callbacks. The device takes an amount of its own each time, which is
//! rounded to whole buffers, so refills lie anywhere in a band about the true line that is a buffer
//! wide: 23 ms on Android. The middle of that band is known far sooner than their mean is.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Line, Mix};
use crate::stats::median;

/// How many refills are remembered.
const HISTORY: usize = 256;
/// A callback is part of a burst if it comes within this share of the last one's length.
const BURST_SPACING: f64 = 0.4;
/// Android's 1,024 frames. They seldom come together by chance, so a single burst of them counts.
const PHONE_BUFFER: Range<f64> = 0.02..0.025;
/// The longest refill to expect of a device that is not known yet.
const LONGEST_REFILL: f64 = 0.19;
/// How many refills it takes to say how a device behaves, or that it has changed.
const ENOUGH: usize = 8;
/// The refills over which their lengths are compared.
const RECENT: usize = 64;
/// One refill in this many is left out at each edge of the band, as the system may have held it up.
const OUTLIER_RARITY: usize = 24;
/// Sound hardware runs within about this share of its stated speed.
const USUAL_DRIFT: f64 = 100e-6;
/// No band is truly narrower, since callbacks are not dated exactly.
const LEAST_WIDTH: f64 = 0.002;
/// Refills are not independent, so more than this many say no more about the speed.
const MOST_EVIDENCE: usize = 30;

#[derive(Debug, Clone, Copy)]
struct Refill {
    system_time: f64,
    /// The output times of its first frame and of the frame after its last.
    start: f64,
    end: f64,
    callbacks: u32,
    /// Whether the device's next turn needed no new buffer, as when it takes less than one each time.
    lasted_two_turns: bool,
}

impl Refill {
    fn length(&self) -> f64 {
        self.end - self.start
    }

    fn buffer(&self) -> f64 {
        self.length() / f64::from(self.callbacks)
    }

    fn shows_rounding(&self) -> bool {
        PHONE_BUFFER.contains(&self.buffer()) && (self.callbacks > 1 || self.lasted_two_turns)
    }
}

/// The strip about a line in which refills lie.
#[derive(Debug, Clone, Copy)]
struct Band {
    middle: Line,
    width: f64,
}

impl Band {
    /// `points` are system and output times, and `drift` is the speed that was found last.
    fn around(points: impl Iterator<Item = (f64, f64)>, now: f64, drift: f64) -> Self {
        // The output time that each point implies for now, with its age.
        let mut points: Vec<_> = points
            .map(|(at, output)| (output + (now - at), now - at))
            .collect();
        points.sort_unstable_by(|a, b| (a.0 + drift * a.1).total_cmp(&(b.0 + drift * b.1)));
        let outliers = points.len() / OUTLIER_RARITY;
        let points = &points[outliers..points.len() - outliers];

        // Each speed counts by how narrow it makes the band, and by how usual it is.
        let evidence = points.len().min(MOST_EVIDENCE) as i32;
        let [mut total, mut middle, mut mean_drift, mut width] = [0.0; 4];
        for deviations in (-20..=20).map(|step| f64::from(step) / 4.0) {
            let drift = deviations * USUAL_DRIFT;
            let (low, high) = extremes(points.iter().map(|(output, age)| output + drift * age));
            let weight =
                (LEAST_WIDTH + high - low).powi(-evidence) * (-deviations.powi(2) / 2.0).exp();
            total += weight;
            middle += weight * f64::midpoint(low, high);
            mean_drift += weight * drift;
            width += weight * (high - low);
        }
        Self {
            middle: Line {
                system_time: now,
                output_time: middle / total,
                drift: mean_drift / total,
            },
            width: width / total,
        }
    }
}

/// Groups callbacks into refills, and finds their line if they come in bursts.
#[derive(Debug, Clone, Default)]
pub struct Bursts {
    /// The last callback, and the refill that it is part of.
    latest: Option<(Mix, Refill)>,
    refills: VecDeque<Refill>,
    /// How many refills have ended since the sound was last broken.
    unbroken: usize,
    is_bursting: bool,
    unevenness: f64,
    band: Option<Band>,
    /// Some devices wake at any time and fill up, so that it is the ends of refills that keep time.
    /// Then this is how far the line stays behind those ends.
    behind_ends: Option<f64>,
}

impl Bursts {
    /// Adds a callback to the refill under way, and says whether it belongs there.
    pub fn extend(&mut self, mix: Mix) -> bool {
        let Some((last, refill)) = &mut self.latest else {
            return false;
        };
        let buffer = mix.output_time - last.output_time;
        let belongs = mix.system_time - last.system_time < BURST_SPACING * buffer;
        refill.end = mix.output_time;
        if belongs {
            *last = mix;
            refill.callbacks += 1;
            if PHONE_BUFFER.contains(&buffer) && self.refills.len() < ENOUGH {
                (self.is_bursting, self.unevenness) = (true, LONGEST_REFILL);
            }
        }
        belongs
    }

    /// Begins a refill with a callback that [`extend`](Self::extend) turned down.
    pub fn begin(&mut self, mix: Mix, follows_gap: bool) {
        let next = Refill {
            system_time: mix.system_time,
            start: mix.output_time,
            end: mix.output_time,
            callbacks: 1,
            lasted_two_turns: false,
        };
        let Some((_, mut ended)) = self.latest.replace((mix, next)) else {
            return;
        };
        let lasted = mix.system_time - ended.system_time;
        ended.lasted_two_turns = !follows_gap && lasted > 1.75 * ended.length();
        if self.refills.len() == HISTORY {
            self.refills.pop_front();
        }
        self.refills.push_back(ended);
        self.unbroken = if follows_gap { 0 } else { self.unbroken + 1 };
        self.classify();
        if self.has_left_band() {
            self.unbroken = ENOUGH / 2 + 1;
        }
        self.band = self.fit(mix.system_time);
    }

    /// Whether the device asks for sound in bursts.
    pub fn is_bursting(&self) -> bool {
        self.is_bursting
    }

    /// How much later than its line a healthy refill may come.
    pub fn unevenness(&self) -> f64 {
        self.unevenness
    }

    /// There is none unless the device has been bursting for a few refills.
    pub fn line(&self) -> Option<Line> {
        let mut line = self.band?.middle;
        line.output_time -= self.behind_ends.unwrap_or(0.0);
        Some(line)
    }

    fn classify(&mut self) {
        let bursts = self.refills.iter().filter(|refill| refill.callbacks > 1);
        self.is_bursting = bursts.count() > self.refills.len() / 2
            || self.refills.iter().any(Refill::shows_rounding);
        let (shortest, longest) = extremes(self.newest(RECENT).map(Refill::length));
        self.unevenness = match self.is_bursting {
            false => 0.0,
            true if self.refills.len() < 2 * ENOUGH => LONGEST_REFILL,
            true => longest - shortest,
        };
    }

    /// A short underrun puts most later refills outside the band, which rounding never does.
    fn has_left_band(&self) -> bool {
        let Some(band) = self.band.filter(|_| self.unbroken > 3 * ENOUGH) else {
            return false;
        };
        let older = self
            .unbroken_refills()
            .skip(ENOUGH)
            .map(|it| self.point(it));
        let band = Band::around(older, band.middle.system_time, band.middle.drift);
        let newest = self.newest(ENOUGH).map(|refill| self.point(refill));
        let distance = median(newest.map(|(at, output)| output - band.middle.at(at)));
        let buffer = median(self.newest(ENOUGH).map(Refill::buffer));
        // A narrow band has no rounding in it. A wider one may have shown only a part of it so far.
        let reach = match band.width < buffer / 3.0 {
            true => band.width / 2.0,
            false => (band.width / 2.0).max(buffer - band.width / 2.0),
        };
        distance.abs() > reach + LEAST_WIDTH
    }

    fn fit(&mut self, now: f64) -> Option<Band> {
        let count = self.unbroken_refills().len();
        if !self.is_bursting || count == 0 {
            return None;
        }
        let drift = self.band.map_or(0.0, |band| band.middle.drift);
        let band_of = |edge: fn(&Refill) -> f64| {
            let points = self.unbroken_refills().map(|it| (it.system_time, edge(it)));
            Band::around(points, now, drift)
        };
        let (starts, ends) = (band_of(|it| it.start), band_of(|it| it.end));
        if count >= ENOUGH && ends.width > starts.width {
            self.behind_ends = None;
        } else if count >= ENOUGH && ends.width + LEAST_WIDTH < 0.75 * starts.width {
            self.behind_ends
                .get_or_insert(ends.middle.output_time - starts.middle.output_time);
        }
        Some(if self.behind_ends.is_some() {
            ends
        } else {
            starts
        })
    }

    fn point(&self, refill: &Refill) -> (f64, f64) {
        let output_time = self.behind_ends.map_or(refill.start, |_| refill.end);
        (refill.system_time, output_time)
    }

    /// Leaves out the first after a break, which may be only part of a burst or fill an empty device.
    fn unbroken_refills(&self) -> impl ExactSizeIterator<Item = &Refill> + Clone {
        self.newest(self.unbroken.saturating_sub(1))
    }

    fn newest(&self, count: usize) -> impl ExactSizeIterator<Item = &Refill> + Clone {
        self.refills.iter().rev().take(count)
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    })
}
