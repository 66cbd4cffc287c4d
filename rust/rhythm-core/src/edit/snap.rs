//! Putting beats on a grid, and keeping them there.

/// The parts that a beat can be snapped to.
pub const DIVISIONS: [u32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 48];

/// Beats closer than this are one place to a designer, as in a file that says 0.333 for a third.
pub(super) const SAME_PLACE: f64 = 1e-3;
/// A multiple of every division that music uses.
const FINEST: f64 = 20_160.0;
const ROUNDING_ERROR: f64 = 1e-7;
/// The parts of a beat that a step takes with no grid.
const FREE_STEPS: u32 = 192;

/// A grid of so many lines to a beat, or none for 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Snap(pub u32);

impl Snap {
    /// The line nearest to `beat`.
    pub fn nearest(self, beat: f64) -> f64 {
        let parts = f64::from(self.0);
        match self.0 {
            0 => beat,
            _ => (beat * parts).round() / parts + 0.0,
        }
    }

    /// The line that is `steps` after `beat`, or before it. Reaching the grid counts as a step.
    pub fn step(self, beat: f64, steps: i32) -> f64 {
        let parts = f64::from(if self.0 == 0 { FREE_STEPS } else { self.0 });
        let line = match steps {
            0.. => ((beat + SAME_PLACE) * parts).floor(),
            _ => ((beat - SAME_PLACE) * parts).ceil(),
        };
        (line + f64::from(steps)) / parts + 0.0
    }
}

/// The index in [`DIVISIONS`] of the coarsest grid that `beat` is on.
pub fn division_of(beat: f64) -> Option<usize> {
    let is_on = |parts: &u32| (Snap(*parts).nearest(beat) - beat).abs() <= SAME_PLACE;
    DIVISIONS.iter().position(is_on)
}

/// Takes the rounding error out of a sum of beats, so that none builds up over many edits.
pub(super) fn tidy(beat: f64) -> f64 {
    let exact = (beat * FINEST).round() / FINEST + 0.0;
    if (exact - beat).abs() <= ROUNDING_ERROR {
        exact
    } else {
        beat
    }
}
