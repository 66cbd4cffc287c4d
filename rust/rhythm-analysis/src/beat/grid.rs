//! A run of beats, steady or not.

use std::ops::Range;

/// The times of at least two consecutive beats. The first and last tempo go on for ever.
#[derive(Debug, Clone)]
pub struct Grid(Vec<f64>);

impl Grid {
    /// `None` unless there are two times or more, each later than the last.
    pub fn new(times: Vec<f64>) -> Option<Self> {
        (times.len() >= 2 && times.is_sorted_by(|a, b| a < b)).then_some(Self(times))
    }

    /// Beats `period` apart, one of them at `anchor`, that cover `span`.
    pub fn steady(anchor: f64, period: f64, span: &Range<f64>) -> Self {
        Self(vec![anchor, anchor + period]).recounted(0.0, 1.0, span)
    }

    pub fn times(&self) -> &[f64] {
        &self.0
    }

    pub fn span(&self) -> Range<f64> {
        self.0[0]..self.0[self.0.len() - 1]
    }

    /// The mean length of a beat.
    pub fn period(&self) -> f64 {
        (self.span().end - self.span().start) / (self.0.len() - 1) as f64
    }

    pub fn time_at(&self, beat: f64) -> f64 {
        let index = (beat as usize).min(self.0.len() - 2);
        self.0[index] + (beat - index as f64) * (self.0[index + 1] - self.0[index])
    }

    pub fn beat_at(&self, time: f64) -> f64 {
        let passed = self.0.partition_point(|beat| *beat <= time);
        let index = passed.saturating_sub(1).min(self.0.len() - 2);
        index as f64 + (time - self.0[index]) / (self.0[index + 1] - self.0[index])
    }

    /// The time of the beat nearest to `time`.
    pub fn nearest(&self, time: f64) -> f64 {
        self.time_at(self.beat_at(time).round())
    }

    /// Each beat moved to its `target`, if that is within `reach`, which is under half a beat.
    pub fn pulled(&self, reach: f64, target: impl Fn(f64) -> f64) -> Self {
        let pull = |&time: &f64| {
            Some(target(time))
                .filter(|to| (to - time).abs() < reach)
                .unwrap_or(time)
        };
        Self(self.0.iter().map(pull).collect())
    }

    /// A grid over `span` with a beat on this one's beat `from`, and every `step` beats from it.
    pub fn recounted(&self, from: f64, step: f64, span: &Range<f64>) -> Self {
        let first = ((self.beat_at(span.start) - from) / step).floor() as i64;
        let last = ((self.beat_at(span.end) - from) / step).ceil() as i64;
        let beats = (first..=last.max(first + 1)).map(|count| from + count as f64 * step);
        Self(beats.map(|beat| self.time_at(beat)).collect())
    }

    /// The places of the beats between which straight lines stay within `tolerance` of them all,
    /// the first and last included.
    pub fn corners(&self, tolerance: f64) -> Vec<usize> {
        // The first way finds a step in tempo exactly. The second needs fewer lines for a curve.
        let (split, stretched) = (self.split_at_worst(tolerance), self.stretched(tolerance));
        if stretched.len() < split.len() {
            stretched
        } else {
            split
        }
    }

    fn split_at_worst(&self, tolerance: f64) -> Vec<usize> {
        let mut corners = vec![0];
        let mut ends = vec![self.0.len() - 1];
        while let Some(&end) = ends.last() {
            match self.worst_miss(corners[corners.len() - 1], end, tolerance) {
                Some(at) => ends.push(at),
                None => {
                    // An early split may have been made needless by those after it.
                    if let [.., before, _] = corners[..]
                        && self.worst_miss(before, end, tolerance).is_none()
                    {
                        corners.pop();
                    }
                    corners.extend(ends.pop());
                }
            }
        }
        corners
    }

    /// Each line as long as it can be.
    fn stretched(&self, tolerance: f64) -> Vec<usize> {
        let farthest = |&start: &usize| {
            let (mut shortest, mut longest) = (f64::MIN, f64::MAX);
            let reachable = (start + 1..self.0.len()).map_while(|end| {
                let period = |slack| (self.0[end] + slack - self.0[start]) / (end - start) as f64;
                let fits = (shortest..=longest).contains(&period(0.0));
                (shortest, longest) = (
                    shortest.max(period(-tolerance)),
                    longest.min(period(tolerance)),
                );
                fits.then_some(end)
            });
            reachable.last()
        };
        std::iter::successors(Some(0), farthest).collect()
    }

    /// The beat farthest from the line between two others, if it is beyond `tolerance`.
    fn worst_miss(&self, start: usize, end: usize, tolerance: f64) -> Option<usize> {
        let period = (self.0[end] - self.0[start]) / (end - start) as f64;
        let miss = |at: usize| (self.0[start] + (at - start) as f64 * period - self.0[at]).abs();
        (start + 1..end)
            .max_by(|a, b| miss(*a).total_cmp(&miss(*b)))
            .filter(|at| miss(*at) > tolerance)
    }
}
