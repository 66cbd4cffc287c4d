//! What the network hears in each frame. No cue depends on the key or on the volume.
//!
//! The weights are trained on exactly these numbers, so any change here needs a new training.

use std::array::from_fn;
use std::ops::Range;

use crate::features::{NOTES, TIMBRE_BANDS, Timbre, Tones};
use crate::stats::{self, greater, lesser};

/// How many numbers describe a frame to the network that finds beats.
pub const CUES: usize = 2 * TIMBRE_BANDS + 5 * OCTAVES + 2 * REACHES.len();
const OCTAVES: usize = NOTES / 12;
/// The frames before and after a moment whose harmonies are compared.
const REACHES: [usize; 5] = [4, 8, 16, 32, MARGIN];
const MARGIN: usize = 64;
/// A frame is measured against the volume within this many frames (2 s).
const SURROUNDINGS: usize = 86;
const PIECE: usize = 512;
/// Levels are in half decibels, and 12 decibels sound about twice as loud.
const LEVELS_PER_DOUBLING: f32 = 24.0;
const BASS_OCTAVES: usize = 3;

type Notes = [f32; NOTES];
type Classes = [f32; 12];

/// Makes the cues of a song piece by piece, so that they do not depend on how its samples arrive.
#[derive(Default)]
pub struct Cues {
    done: usize,
    notes: Volume,
    bands: Volume,
}

impl Cues {
    /// The next piece, once enough of what follows it is known or the song `has_ended`.
    pub fn next(
        &mut self,
        tones: &[Tones],
        timbres: &[Timbre],
        has_ended: bool,
    ) -> Option<Vec<[f32; CUES]>> {
        let (known, wanted) = (
            tones.len().min(timbres.len()),
            self.done + PIECE + SURROUNDINGS,
        );
        if self.done == known || (known < wanted && !has_ended) {
            return None;
        }
        let (frames, known) = (self.done..known.min(self.done + PIECE), known.min(wanted));
        self.done = frames.end;
        let note_volumes = self.notes.around(&frames, known, |at| &tones[at].0);
        let band_volumes = self.bands.around(&frames, known, |at| &timbres[at].levels);
        let notes: Vec<Notes> = (frames.start..frames.end + 2 * MARGIN + 2)
            .map(|frame| tones.get(frame.wrapping_sub(MARGIN)))
            .map(|tones| tones.map_or([0.0; NOTES], Tones::loudness))
            .collect();
        let totals = running_totals(notes.iter().copied());
        let harmonies = [0..BASS_OCTAVES, BASS_OCTAVES - 1..OCTAVES]
            .map(|octaves| running_totals(notes.iter().map(|it| classes(it, octaves.clone()))));
        let level_zero = Tones([0; NOTES]).loudness()[0];
        let piece = timbres[frames].iter().enumerate().map(|(index, timbre)| {
            let (at, volume) = (index + MARGIN, note_volumes[index] * level_zero);
            let usual_level = band_volumes[index].log2() * LEVELS_PER_DOUBLING;
            let level = |it: u8| greater((f32::from(it) - usual_level) / 40.0, -3.0);
            let mut cues = [0.0; CUES];
            let (bands, rest) = cues.split_at_mut(2 * TIMBRE_BANDS);
            bands[..TIMBRE_BANDS].copy_from_slice(&timbre.levels.map(level));
            bands[TIMBRE_BANDS..].copy_from_slice(&timbre.rises.map(|it| f32::from(it) / 48.0));
            let (octaves, changes) = rest.split_at_mut(5 * OCTAVES);
            let movements = movements(&notes, &totals, at);
            let by_octave = movements.as_flattened().as_chunks::<12>().0;
            for (cue, octave) in octaves.iter_mut().zip(by_octave) {
                *cue = (dot(octave, octave).sqrt() / volume).sqrt();
            }
            for (cues, totals) in changes.chunks_mut(REACHES.len()).zip(&harmonies) {
                for (cue, reach) in cues.iter_mut().zip(REACHES) {
                    *cue = change_of_harmony(totals, at, reach, volume);
                }
            }
            cues
        });
        Some(piece.collect())
    }
}

/// The loudness of the highest level in each frame so far, as a multiple of level 0's.
#[derive(Default)]
struct Volume {
    frames: Vec<f32>,
    total: f64,
}

impl Volume {
    /// Its mean around each of `frames`. A rest is not measured against its own silence alone.
    fn around<'a>(
        &mut self,
        frames: &Range<usize>,
        known: usize,
        levels: impl Fn(usize) -> &'a [u8],
    ) -> Vec<f32> {
        for frame in self.frames.len()..known {
            let highest = levels(frame).iter().copied().fold(0, u8::max);
            self.frames
                .push((f32::from(highest) / LEVELS_PER_DOUBLING).exp2());
            self.total += f64::from(self.frames[frame]);
        }
        let least = (0.15 * self.total / known as f64) as f32;
        let before = frames.start.min(SURROUNDINGS);
        let usual = stats::moving_mean(&self.frames[frames.start - before..], SURROUNDINGS);
        usual[before..].iter().map(|it| it + least).collect()
    }
}

/// For each note: its loudness, its rise, its fall, its gain over a longer time, and as much of
/// its rise as lasts. A note that only wavers from its neighbour neither rises nor falls.
fn movements(notes: &[Notes], totals: &[Notes], at: usize) -> [Notes; 5] {
    let excess = |this: &Notes, other: &Notes| -> Notes {
        let mut most = *other;
        for note in 1..NOTES - 1 {
            most[note] = greater(other[note], 0.8 * greater(other[note - 1], other[note + 1]));
        }
        from_fn(|note| greater(this[note] - most[note], 0.0))
    };
    let gain = |reach: usize| -> Notes {
        let (before, after) = sides(totals, at, reach);
        from_fn(|note| greater(after[note] - before[note], 0.0) / reach as f32)
    };
    let (rise, long_gain) = (excess(&notes[at + 1], &notes[at - 2]), gain(20));
    let lasting = from_fn(|note| lesser(rise[note], long_gain[note]));
    let fall = excess(&notes[at - 1], &notes[at + 3]);
    [notes[at], rise, fall, gain(7), lasting]
}

/// From 0 for the same chord on both sides, or a rest, to 1 for no note in common.
fn change_of_harmony(totals: &[Classes], at: usize, reach: usize, volume: f32) -> f32 {
    let (before, after) = sides(totals, at, reach);
    let least = (0.1 * reach as f32 * volume * volume).powi(2) + f32::MIN_POSITIVE;
    let lengths = (dot(&before, &before) + least).sqrt() * (dot(&after, &after) + least).sqrt();
    greater(1.0 - (dot(&before, &after) + least) / lengths, 0.0).sqrt()
}

/// The amplitude in each of the twelve pitch classes.
fn classes(notes: &Notes, octaves: Range<usize>) -> Classes {
    let add = |sums: Classes, octave: &Classes| from_fn(|at| sums[at] + octave[at].powi(2));
    notes.as_chunks().0[octaves].iter().fold([0.0; 12], add)
}

fn running_totals<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> Vec<[f32; N]> {
    let add = |total: &mut [f32; N], row: [f32; N]| {
        Some(std::mem::replace(total, from_fn(|at| total[at] + row[at])))
    };
    rows.scan([0.0; N], add).collect()
}

/// The sums of the `reach` frames before a frame, and of those after it.
fn sides<const N: usize>(totals: &[[f32; N]], at: usize, reach: usize) -> ([f32; N], [f32; N]) {
    let sum = |from: usize| {
        let (start, end) = (&totals[from], &totals[from + reach]);
        from_fn(|index| end[index] - start[index])
    };
    (sum(at - reach), sum(at + 1))
}

fn dot(a: &Classes, b: &Classes) -> f32 {
    let lane = |at: usize| a[at] * b[at] + a[at + 4] * b[at + 4] + a[at + 8] * b[at + 8];
    from_fn::<f32, 4, _>(lane).iter().sum()
}
