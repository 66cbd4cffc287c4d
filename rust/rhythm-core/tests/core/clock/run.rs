//! Reads a clock once a frame and measures it as a recording of the output would.

use std::ops::Range;

use rhythm_core::clock::{DeviceClock, Health, Mix};
use rhythm_core::stats::median;

/// The song starts this long after the first mix.
pub const SONG_START: f64 = 1.0;
const SETTLED: f64 = SONG_START + 2.0;

pub struct Callback {
    pub mix: Mix,
    pub mixed_until: f64,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub time: f64,
    /// The output time that is really sounding.
    pub truth: f64,
    /// Position + time since the mix - latency.
    pub raw: f64,
    pub heard: f64,
    pub stalled: bool,
}

impl Frame {
    pub fn error(&self) -> f64 {
        self.heard - self.truth
    }
}

/// In milliseconds, but for the count.
#[derive(Debug)]
pub struct Figures {
    /// The median error.
    pub bias: f64,
    /// The 99th percentile of the distance from the bias, after the song's first 2 s.
    pub jitter: f64,
    /// The greatest distance from the bias in the song's first 2 s.
    pub start: f64,
    pub backward_steps: usize,
}

pub struct Run {
    pub frames: Vec<Frame>,
    pub health: Health,
}

impl Run {
    /// `frames` are system times, and `truth` gives the output time sounding at each.
    pub fn new(
        callbacks: &[Callback],
        frames: impl IntoIterator<Item = f64>,
        truth: impl Fn(f64) -> f64,
    ) -> Self {
        let mut clock = DeviceClock::default();
        let (mut seen, mut latency) = (0, 0.0);
        let read = |time: f64| {
            while let Some(next) = callbacks.get(seen).filter(|c| c.mix.system_time <= time) {
                clock.observe(next.mix);
                latency = next.mix.latency.unwrap_or(latency);
                seen += 1;
            }
            let last = callbacks[..seen].last()?;
            Some(Frame {
                time,
                truth: truth(time),
                raw: last.mixed_until + (time - last.mix.system_time) - latency,
                heard: clock.heard(time, last.mixed_until)?,
                stalled: clock.is_stalled(),
            })
        };
        let frames = frames.into_iter().filter_map(read).collect();
        let health = clock.health();
        Self { frames, health }
    }

    pub fn during(&self, span: Range<f64>) -> &[Frame] {
        let [from, to] =
            [span.start, span.end].map(|at| self.frames.partition_point(|frame| frame.time < at));
        assert!(from < to, "no frame in {span:?}");
        &self.frames[from..to]
    }

    /// The greatest distance from `bias`, both in milliseconds.
    pub fn worst(&self, span: Range<f64>, bias: f64) -> f64 {
        let distance = |frame: &Frame| (1e3 * frame.error() - bias).abs();
        self.during(span).iter().map(distance).fold(0.0, f64::max)
    }

    /// The greatest error less the least, in milliseconds.
    pub fn range(&self, span: Range<f64>) -> f64 {
        let errors = || self.during(span.clone()).iter().map(Frame::error);
        1e3 * (errors().fold(f64::MIN, f64::max) - errors().fold(f64::MAX, f64::min))
    }

    /// Whether no frame stood still or was called stalled.
    pub fn keeps_moving(&self, span: Range<f64>) -> bool {
        let mut steps = self.during(span).windows(2);
        steps.all(|pair| pair[1].heard > pair[0].heard && !pair[1].stalled)
    }

    /// The median error, in milliseconds.
    pub fn bias(&self, span: Range<f64>) -> f64 {
        1e3 * median(self.during(span).iter().map(Frame::error))
    }

    pub fn figures(&self) -> Figures {
        let settled = SETTLED..f64::MAX;
        let bias = self.bias(settled.clone());
        let distance = |frame: &Frame| (1e3 * frame.error() - bias).abs();
        let mut distances: Vec<f64> = self.during(settled).iter().map(distance).collect();
        distances.sort_by(f64::total_cmp);
        let steps = self.frames.windows(2);
        Figures {
            bias,
            jitter: distances[distances.len() * 99 / 100],
            start: self.worst(SONG_START..SETTLED, bias),
            backward_steps: steps.filter(|pair| pair[1].heard < pair[0].heard).count(),
        }
    }

    pub fn raw_figures(&self) -> Figures {
        let raw = |&frame: &Frame| Frame {
            heard: frame.raw,
            ..frame
        };
        let frames = self.frames.iter().map(raw).collect();
        Self { frames, ..*self }.figures()
    }
}
