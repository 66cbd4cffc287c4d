//! The latency that the driver reports.

use std::collections::VecDeque;

use crate::stats::median;

/// The driver's latency, which is noisy and so is changed only when it has clearly moved.
#[derive(Debug, Clone, Default)]
pub struct Latency {
    readings: VecDeque<f64>,
    pub value: f64,
    /// How many readings the value has followed since it last moved.
    followed: usize,
    before_gap: f64,
}

impl Latency {
    const READINGS: usize = 15;
    const SMALLEST_CHANGE: f64 = 0.004;

    pub fn observe(&mut self, reading: f64) {
        if self.readings.len() == Self::READINGS {
            self.readings.pop_front();
        }
        self.readings.push_back(reading);
        let middle = median(self.readings.iter().copied());
        // PulseAudio reads too low for a while after a gap, and a clock that ran ahead must wait.
        if self.readings.len() <= Self::READINGS / 2 && middle < self.before_gap {
            return;
        }
        if (middle - self.value).abs() > Self::SMALLEST_CHANGE {
            self.followed = 0;
        }
        if self.followed < Self::READINGS {
            self.followed += 1;
            self.value = self.mean_near(middle).unwrap_or(middle);
        }
    }

    /// Steadier than the median itself, and as blind to outliers.
    fn mean_near(&self, middle: f64) -> Option<f64> {
        let is_near = |reading: &&f64| (*reading - middle).abs() < Self::SMALLEST_CHANGE / 2.0;
        let near = self.readings.iter().filter(is_near);
        let count = near.clone().count();
        (count > 0).then(|| near.sum::<f64>() / count as f64)
    }

    /// After a gap the device may be another one.
    pub fn restart(&mut self) {
        self.readings.clear();
        self.followed = 0;
        self.before_gap = self.value;
    }
}
