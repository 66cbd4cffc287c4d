//! The rules of Endless: a note on every beat, and a tempo that rises with the score.
//!
//! The game places its notes by these, and [`verify`](crate::verify) holds a run to them.

use crate::Invalid;

/// The tempo rises no further.
pub const FASTEST_BPM: f64 = 140.0;
const POINTS_PER_BPM: i64 = 15;

/// The lanes and the tempo of one run.
#[derive(Debug, Clone)]
pub struct Endless {
    first_bpm: f64,
    dice: Dice,
    last_lanes: [Option<usize>; 2],
}

impl Endless {
    /// The same seed gives the same lanes.
    pub fn new(first_bpm: f64, seed: u64) -> Self {
        Self {
            first_bpm,
            dice: Dice::new(seed),
            last_lanes: [None; 2],
        }
    }

    /// The tempo that a score has earned.
    pub fn bpm_for(&self, score: i64) -> f64 {
        let gain = (score.max(0) / POINTS_PER_BPM) as f64;
        (self.first_bpm + gain).min(FASTEST_BPM.max(self.first_bpm))
    }

    /// Draws the next note's lane from `lanes`, unless there are none.
    pub fn draw_lane(&mut self, lanes: &[usize]) -> Option<usize> {
        let pick = (self.dice.roll() as usize).checked_rem(lanes.len())?;
        let lane = match self.would_be_third(lanes[pick]) {
            true => lanes[(pick + 1) % lanes.len()],
            false => lanes[pick],
        };
        self.place(lane);
        Some(lane)
    }

    /// Takes a lane that an unknown seed drew, and gives whether any seed could have.
    pub(crate) fn accept_lane(&mut self, lane: usize, lane_count: usize) -> bool {
        let is_possible = lane_count == 1 || !self.would_be_third(lane);
        self.place(lane);
        is_possible
    }

    fn would_be_third(&self, lane: usize) -> bool {
        self.last_lanes == [Some(lane); 2]
    }

    fn place(&mut self, lane: usize) {
        self.last_lanes = [self.last_lanes[1], Some(lane)];
    }
}

/// The seed of the daily challenge on a date such as `2031-01-31`. It is Godot's hash of that text.
pub fn seed_of_day(date: &str) -> Result<u64, Invalid> {
    let shape = date
        .bytes()
        .map(|it| if it.is_ascii_digit() { b'0' } else { it });
    if !shape.eq(*b"0000-00-00") {
        return Err(Invalid(format!(
            "a date is written as 2031-01-31, not {date:?}"
        )));
    }
    let add = |hash: u32, byte| hash.wrapping_mul(33).wrapping_add(u32::from(byte));
    Ok(date.bytes().fold(5381, add).into())
}

/// PCG32 on the stream that Godot's `RandomNumberGenerator` has. Every version of the game and of
/// the server must draw the same lanes, so it can never change.
#[derive(Debug, Clone)]
struct Dice(u64);

impl Dice {
    const INCREMENT: u64 = 1_442_695_040_888_963_407 << 1 | 1;

    fn new(seed: u64) -> Self {
        let mut dice = Self(seed.wrapping_add(Self::INCREMENT));
        dice.roll();
        dice
    }

    fn roll(&mut self) -> u32 {
        let old = self.0;
        self.0 = (old.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(Self::INCREMENT);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }
}
