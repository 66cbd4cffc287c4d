//! A simulated phone, which takes sound in refills of its own size from buffers of 1,024 frames.

use std::fmt;

use fastrand::Rng;
use rhythm_core::clock::Mix;

use super::run::{Callback, Run};
use super::{WHOLE, assert_at_most};

const RATE: f64 = 44_100.0;
const BUFFER: u32 = 1024;
/// When the sound breaks, if it does.
const BREAK: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Phone {
    /// The fewest and the most frames of a refill.
    refill: [u32; 2],
    /// Whether it wakes at any time and replaces what has played, instead of waking when it is low.
    tops_up: bool,
    /// The seconds for which it plays nothing, from [`BREAK`] on.
    lost: f64,
}

const fn regular(frames: u32) -> Phone {
    irregular([frames; 2], false)
}

const fn irregular(refill: [u32; 2], tops_up: bool) -> Phone {
    Phone {
        refill,
        tops_up,
        lost: 0.0,
    }
}

pub const PHONES: [Phone; 11] = [
    regular(512),
    regular(882),
    regular(1764),
    regular(3544),
    regular(5862),
    regular(8073),
    regular(8192),
    irregular([5700, 8192], false),
    irregular([5700, 8192], true),
    irregular([512, 8192], false),
    irregular([512, 8192], true),
];

impl fmt::Display for Phone {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let when = if self.tops_up {
            "at any time"
        } else {
            "when low"
        };
        match self.refill {
            [fewest, most] if fewest == most => write!(to, "Refills of {most} frames"),
            [fewest, most] => write!(to, "Refills of {fewest} to {most}, {when}"),
        }
    }
}

impl Phone {
    /// Reads a clock at 60 fps. The seed picks the drift, the rounding's phase and each lateness.
    pub fn play(&self, seed: u64, seconds: f64) -> Run {
        let mut random = Rng::with_seed(seed);
        let speed = 1.0 + 100e-6 * (2.0 * random.f64() - 1.0);
        let lost_at = |time| if time < BREAK { 0.0 } else { self.lost };
        // The clock joins a device that has already had some refills.
        let before = random.u32(..BUFFER) * self.refill[1] % BUFFER;
        let (mut taken, mut mixed, mut time) =
            (1 + (before + BUFFER - 1) % BUFFER, BUFFER, 0.0_f64);
        let first_frame = f64::from(BUFFER - taken) / RATE;
        let mut callbacks = Vec::new();
        let (mut played, mut is_first) = (0, true);
        while time < seconds {
            let refill = random.u32(self.refill[0]..=self.refill[1]);
            played += if self.tops_up && !is_first { refill } else { 0 };
            let due = f64::from(played) / RATE / speed;
            time = time.max(due + lost_at(due) + 0.002 * random.f64());
            played += if self.tops_up { 0 } else { refill };
            (taken, is_first) = (taken + refill, false);
            while mixed < taken {
                callbacks.push(Callback {
                    mix: Mix {
                        system_time: time,
                        output_time: f64::from(mixed - BUFFER) / RATE,
                        latency: Some(0.0),
                    },
                    mixed_until: f64::from(mixed) / RATE,
                });
                (mixed, time) = (mixed + BUFFER, time + 0.0003);
            }
        }
        let frames = (0..(seconds * 60.0) as u32).map(|frame| f64::from(frame) / 60.0);
        Run::new(&callbacks, frames, |time| {
            (time - lost_at(time)) * speed - first_frame
        })
    }
}

/// A refill within a few frames of whole buffers changes its rounding too slowly to tell it from
/// drift, so the clock may move by up to a buffer before it knows.
#[test]
fn no_size_of_refill_freezes_the_clock_and_nearly_all_stay_within_4_ms() {
    let sizes: Vec<u32> = (512..=8192).step_by(61).collect();
    let mut over = [0, 0];
    for &frames in &sizes {
        let run = regular(frames).play(frames.into(), 30.0);
        assert!(run.keeps_moving(1.0..WHOLE), "{frames}");
        let from_whole_buffers = frames.abs_diff((frames + BUFFER / 2) / BUFFER * BUFFER);
        let limit = if from_whole_buffers < 20 { 24.0 } else { 4.0 };
        assert!(run.range(10.0..WHOLE) <= limit, "{frames}");
        over[0] += usize::from(run.range(3.0..WHOLE) > 4.0);
        over[1] += usize::from(run.range(10.0..WHOLE) > 4.0);
    }
    println!(
        "Of {} sizes, {over:?} are over 4 ms from 3 and 10 s on",
        sizes.len()
    );
    assert!(over[0] <= sizes.len() / 15, "{over:?}");
}

#[test]
fn one_calibration_holds_for_every_song_on_a_device() {
    for phone in PHONES.iter().filter(|phone| !phone.tops_up) {
        let biases = [1, 2, 3, 4].map(|seed| phone.play(seed, 20.0).bias(10.0..WHOLE));
        assert!(
            biases.iter().all(|bias| (bias - biases[0]).abs() < 2.0),
            "{phone}: {biases:?}"
        );
    }
}

#[test]
fn a_real_stall_is_found_and_its_lost_time_is_waited_out() {
    for phone in PHONES {
        let run = Phone { lost: 1.5, ..phone }.play(0, 40.0);
        let halted = run.during(BREAK + 0.45..BREAK + 1.5);
        assert!(
            halted
                .iter()
                .all(|frame| frame.stalled && frame.heard == halted[0].heard),
            "{phone}"
        );
        assert!(run.keeps_moving(BREAK + 2.5..WHOLE), "{phone}");
        assert_at_most(run.worst(BREAK + 5.0..WHOLE, run.bias(10.0..BREAK)), 4.0);
        assert_eq!(run.figures().backward_steps, 0);
    }
}

#[test]
fn a_short_underrun_is_made_good() {
    for phone in PHONES {
        for lost in [0.023, 0.05, 0.12] {
            let run = Phone { lost, ..phone }.play(0, 40.0);
            let worst = run.worst(BREAK + 5.0..WHOLE, run.bias(10.0..BREAK));
            assert!(worst <= 4.0, "{phone}, {lost}: {worst}");
            assert_eq!(run.figures().backward_steps, 0);
        }
    }
}
