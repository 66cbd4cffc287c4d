//! A simulated sound device, fed by a server that mixes blocks of 512 frames as Godot's does.

use fastrand::Rng;
use rhythm_core::clock::Mix;

use super::run::{Callback, Run};

/// The callbacks from one reading of the latency to the next.
pub const LATENCY_INTERVAL: usize = 8;
const BLOCK: u64 = 512;

/// From the system time `at` on, the device has lost `lost` seconds and has a new latency.
#[derive(Clone, Copy)]
pub struct Change {
    pub at: f64,
    pub lost: f64,
    pub latency: f64,
}

#[derive(Clone, Copy)]
pub struct Device {
    pub rate: f64,
    /// The frames that a callback asks for.
    pub period: u64,
    /// The callbacks that come together.
    pub burst: u64,
    pub drift: f64,
    /// Every callback is late by up to this.
    pub jitter: f64,
    /// The share of callbacks that a busy system holds up, by up to 10 ms, in every other 4 s.
    pub held_up: f64,
    pub latency: f64,
    /// A reading of the latency is wrong by up to this.
    pub latency_noise: f64,
    pub change: Option<Change>,
    pub seed: u64,
}

pub const PLAIN: Device = Device {
    rate: 48_000.0,
    period: 512,
    burst: 1,
    drift: 100e-6,
    jitter: 0.0005,
    held_up: 0.0,
    latency: 0.02,
    latency_noise: 0.0,
    change: None,
    seed: 0,
};
pub const PULSEAUDIO: Device = Device {
    rate: 44_100.0,
    drift: 400e-6,
    jitter: 0.0025,
    latency_noise: 0.0012,
    ..PLAIN
};
pub const WASAPI: Device = Device {
    period: 480,
    latency: 0.01,
    ..PLAIN
};
pub const ANDROID: Device = Device {
    rate: 44_100.0,
    period: 1024,
    jitter: 0.002,
    latency: 0.0,
    ..PLAIN
};
pub const DUMMY: Device = Device {
    period: 4096,
    drift: -0.0027,
    jitter: 0.0002,
    ..ANDROID
};

impl Device {
    /// Reads a clock at 60 fps.
    pub fn play(&self, seconds: f64) -> Run {
        self.play_frames(seconds, |_| true)
    }

    /// Leaves out the frames at the times that `runs` refuses.
    pub fn play_frames(&self, seconds: f64, runs: impl Fn(f64) -> bool) -> Run {
        let times = (0..(seconds * 60.0) as u32).map(|frame| f64::from(frame) / 60.0);
        let frames = times.filter(|&time| runs(time));
        Run::new(&self.callbacks(seconds), frames, |time| {
            let (lost, latency) = self.state_at(time);
            (time - lost) * (1.0 + self.drift) - latency
        })
    }

    fn state_at(&self, time: f64) -> (f64, f64) {
        let change = self.change.filter(|change| time >= change.at);
        change.map_or((0.0, self.latency), |change| (change.lost, change.latency))
    }

    fn callbacks(&self, seconds: f64) -> Vec<Callback> {
        let mut random = Rng::with_seed(self.seed);
        let mut callbacks = Vec::new();
        let (mut mixed, mut system_time) = (0, 0.0_f64);
        for index in 0..(seconds * self.rate * 1.01) as u64 / self.period {
            let first_of_burst = index - index % self.burst;
            let due = (first_of_burst * self.period) as f64 / self.rate / (1.0 + self.drift);
            let (lost, latency) = self.state_at(due);
            let mut late = self.jitter * random.f64();
            if due % 8.0 > 4.0 && random.f64() < self.held_up {
                late += 0.01 * random.f64();
            }
            system_time = system_time.max(due + lost + late);
            let needed = ((index + 1) * self.period).next_multiple_of(BLOCK);
            if needed == mixed {
                continue;
            }
            let noise = self.latency_noise * (2.0 * random.f64() - 1.0);
            callbacks.push(Callback {
                mix: Mix {
                    system_time,
                    output_time: mixed as f64 / self.rate,
                    latency: (callbacks.len() % LATENCY_INTERVAL == 0).then_some(latency + noise),
                },
                mixed_until: needed as f64 / self.rate,
            });
            mixed = needed;
        }
        callbacks
    }
}
