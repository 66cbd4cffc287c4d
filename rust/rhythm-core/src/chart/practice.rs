//! The practice song's chart, drawn from a seed.

use super::{Chart, Info, Note};
use crate::tempo::TempoMap;

const MODULUS: i64 = 2_147_483_647;
const BPM: f64 = 112.0;
const BARS: u32 = 16;
const LANES: usize = 4;

impl Chart {
    /// Sixteen bars in four lanes, which grow busier. The same seed gives the same notes.
    pub fn from_seed(seed: i64) -> Self {
        // A state of zero would never change.
        let mut state = seed.rem_euclid(MODULUS).max(1);
        let mut draw = || {
            state = state * 16_807 % MODULUS;
            state as f64 / MODULUS as f64
        };
        let mut notes = Vec::new();
        let mut lane = 1;
        for beat in (0..BARS * 4).filter(|beat| beat % 16 != 15) {
            let bar = beat / 4;
            let doubled = bar >= 4 && draw() < 0.25 + 0.02 * f64::from(bar);
            for half in 0..=u32::from(doubled) {
                lane = (lane + 1 + (3.0 * draw()) as usize) % LANES;
                notes.push(Note::new(
                    f64::from(beat) + f64::from(half) / 2.0,
                    lane,
                    0.0,
                ));
            }
        }
        Self {
            info: Info {
                title: "Practice".into(),
                ..Info::default()
            },
            tempo: TempoMap::steady(BPM, 0.0).unwrap_or_default(),
            lanes: LANES,
            notes,
            ..Self::default()
        }
    }
}
