//! Which lanes a note lies over: its width, and the path along which a hold slides.

use serde::{Deserialize, Serialize};

use super::{MAX_LANES, Note};
use crate::Invalid;

/// The most points that a path may have.
pub const MAX_PATH_POINTS: usize = 1024;

/// A place that a sliding hold passes. It goes from one to the next in a straight line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PathPoint {
    /// Counted from the note's head.
    pub beat: f64,
    /// Where the note's left edge is, which may be between two lanes.
    pub lane: f64,
}

/// A set of lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lanes(u32);

impl Lanes {
    /// Every lane that a chart can have.
    pub const ALL: Self = Self(u32::MAX);

    /// The lanes that lie under a note of some width, whose left edge is at `left`.
    fn under(left: f64, width: usize) -> Self {
        (left.floor() as usize..left.ceil() as usize + width).collect()
    }

    /// Whether `lane` is one of them.
    pub fn has(self, lane: usize) -> bool {
        lane < MAX_LANES && self.0 >> lane & 1 == 1
    }

    /// Whether the two have a lane in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there is more than one.
    pub fn is_wide(self) -> bool {
        self.0.count_ones() > 1
    }

    /// Adds a lane or takes it out.
    pub fn set(&mut self, lane: usize, is_in: bool) {
        let bit = 1_u32.checked_shl(lane as u32).unwrap_or(0);
        self.0 = if is_in { self.0 | bit } else { self.0 & !bit };
    }

    /// Each, from the left.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_LANES).filter(move |lane| self.has(*lane))
    }
}

impl FromIterator<usize> for Lanes {
    fn from_iter<T: IntoIterator<Item = usize>>(lanes: T) -> Self {
        let mut set = Self::default();
        lanes.into_iter().for_each(|lane| set.set(lane, true));
        set
    }
}

impl Note {
    /// How many lanes it covers, from its own to the right.
    pub fn width(&self) -> usize {
        self.extra.as_ref().map_or(1, |extra| extra.width)
    }

    /// Where a hold slides to, in order; empty if it stays in its lane.
    pub fn path(&self) -> &[PathPoint] {
        self.extra.as_ref().map_or(&[], |extra| &extra.path)
    }

    /// The lanes under its head.
    pub fn lanes(&self) -> Lanes {
        (self.lane..self.lane + self.width()).collect()
    }

    /// How many lanes a chart needs to hold it.
    pub fn lanes_needed(&self) -> usize {
        let lefts = self.path().iter().map(|point| point.lane.ceil() as usize);
        lefts
            .fold(self.lane, usize::max)
            .saturating_add(self.width())
    }

    /// The leftmost lane that it comes to.
    pub fn leftmost_lane(&self) -> usize {
        self.path()
            .iter()
            .map(|point| point.lane as usize)
            .fold(self.lane, usize::min)
    }

    /// This note, with its path, in the lanes that `to` gives for its own.
    #[must_use]
    pub fn moved_across(&self, to: impl Fn(f64) -> f64) -> Self {
        Self {
            lane: to(self.lane as f64) as usize,
            ..self.edited(|extra| extra.path.iter_mut().for_each(|it| it.lane = to(it.lane)))
        }
    }

    /// Where its left edge is, so many beats after its head.
    pub fn lane_at(&self, beat: f64) -> f64 {
        let passed = self.path().partition_point(|point| point.beat <= beat);
        let from = passed
            .checked_sub(1)
            .map_or(self.start(), |at| self.path()[at]);
        match self.path().get(passed).filter(|_| beat > from.beat) {
            Some(to) => {
                from.lane + (to.lane - from.lane) * (beat - from.beat) / (to.beat - from.beat)
            }
            None => from.lane,
        }
    }

    /// Each change in the lanes under a sliding hold, with its beats from the head.
    pub fn lane_changes(&self) -> Vec<(f64, Lanes)> {
        let mut beats = Vec::new();
        let mut from = self.start();
        for &to in self.path() {
            let (left, right) = (from.lane.min(to.lane), from.lane.max(to.lane));
            let edges = left.floor() as usize + 1..right.ceil() as usize;
            let share = |edge: usize| (edge as f64 - from.lane) / (to.lane - from.lane);
            beats.extend(edges.map(|edge| from.beat + (to.beat - from.beat) * share(edge)));
            beats.extend([from.beat, to.beat]);
            from = to;
        }
        beats.sort_by(f64::total_cmp);
        beats.dedup();
        let ends = beats.iter().skip(1).copied().chain([from.beat + 1.0]);
        let lanes_in = |(start, end): (&f64, f64)| {
            (
                *start,
                Lanes::under(self.lane_at((start + end) / 2.0), self.width()),
            )
        };
        beats.iter().zip(ends).map(lanes_in).collect()
    }

    /// Refuses a width or a path that does not fit the note, or a chart of `lanes` lanes.
    pub(super) fn check_shape(&self, lanes: usize) -> Result<(), Invalid> {
        let width = Invalid::unless_within("width", self.width(), 1..=lanes - self.lane)?;
        if !self.path().is_empty() && !self.is_hold() {
            return Err(Invalid("only a hold can have a path".into()));
        }
        Invalid::unless_within(
            "the number of a path's points",
            self.path().len(),
            0..=MAX_PATH_POINTS,
        )?;
        let mut earliest = 0.0;
        for (index, point) in self.path().iter().enumerate() {
            Invalid::unless_within("lane", point.lane, 0.0..=(lanes - width) as f64)
                .and(Invalid::unless_within(
                    "beat",
                    point.beat,
                    earliest..=self.length,
                ))
                .map_err(|error| error.at(format!("path[{index}]")))?;
            earliest = point.beat;
        }
        Ok(())
    }

    fn start(&self) -> PathPoint {
        PathPoint {
            beat: 0.0,
            lane: self.lane as f64,
        }
    }
}
