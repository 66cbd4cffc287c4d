//! The level and the rise of twelve bands, every 23 ms: enough to tell one drum from another.

use super::attacks::CELLS;
use super::frames::rough_log2;

pub const TIMBRE_BANDS: usize = 12;
const EDGES: [usize; TIMBRE_BANDS + 1] = [1, 2, 4, 7, 11, 17, 26, 40, 64, 68, 74, 81, CELLS];
const ATTACKS_PER_FRAME: usize = 4;
const STEPS_PER_DOUBLING: f32 = 6.0;
/// Level 0 is this many doublings of power below full scale.
const DEPTH: f32 = 36.0;

#[derive(Clone, Copy)]
pub struct Timbre {
    /// In steps of half a decibel.
    pub levels: [u8; TIMBRE_BANDS],
    /// The square root of the flux, which keeps the soft rises apart.
    pub rises: [u8; TIMBRE_BANDS],
}

pub struct TimbreMeter {
    powers: [f32; CELLS],
    rises: [f32; CELLS],
    count: usize,
    pub frames: Vec<Timbre>,
}

impl TimbreMeter {
    pub fn new() -> Self {
        Self {
            powers: [0.0; CELLS],
            rises: [0.0; CELLS],
            // The first frame is centred on the first sample.
            count: ATTACKS_PER_FRAME / 2,
            frames: Vec::new(),
        }
    }

    pub fn add(&mut self, powers: &[f32; CELLS], rises: &[f32; CELLS]) {
        for cell in 0..CELLS {
            self.powers[cell] += powers[cell];
            self.rises[cell] += rises[cell];
        }
        self.count += 1;
        if self.count < ATTACKS_PER_FRAME {
            return;
        }
        let cells = |band: usize| EDGES[band]..EDGES[band + 1];
        let level = |band| rough_log2(self.powers[cells(band)].iter().sum()) - 127.0 + DEPTH;
        let rise = |band| self.rises[cells(band)].iter().sum::<f32>() / cells(band).len() as f32;
        self.frames.push(Timbre {
            levels: std::array::from_fn(|band| (level(band) * STEPS_PER_DOUBLING) as u8),
            rises: std::array::from_fn(|band| (rise(band).sqrt() * 48.0) as u8),
        });
        (self.powers, self.rises, self.count) = ([0.0; CELLS], [0.0; CELLS], 0);
    }
}
