//! The leading voice: at each moment, the new note that stands out most from the mix.

use serde::{Deserialize, Serialize};

use crate::features::{LOWEST_NOTE, NOTES, TONE_RATE, Tones};
use crate::stats;

/// Notes count from nothing at the first of these semitones (A2) to fully at the second (A4),
/// because a tune lies above the bass.
const FADE_IN: [usize; 2] = [21, 45];
/// From this semitone up (F#3), a rise that all share is the noise of a drum.
const FIRST_CLEAR_NOTE: usize = 30;
/// The stored rise of the song's strongest notes, which leaves room for a few outliers.
const STRONG: f32 = 128.0;
/// A note has ended once it is this many half-decibels below its height.
const FADED: u8 = 18;

/// The leading voice over time. It is for charting, and is not a transcription.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Lead {
    rate: f64,
    /// How clearly a note begins, its MIDI number, and for how many frames it goes on.
    frames: Vec<[u8; 3]>,
}

/// What the leading voice does at one moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LeadNote {
    /// How clearly a note begins: about 1 for the song's strongest.
    pub rise: f32,
    pub pitch: f32,
    /// In seconds.
    pub sustain: f32,
}

impl Lead {
    pub(crate) fn of(tones: &[Tones]) -> Self {
        let [from, to] = FADE_IN.map(|note| note as f32);
        let weights: [f32; NOTES] =
            std::array::from_fn(|note| ((note as f32 - from) / (to - from)).clamp(0.0, 1.0));
        let heard = |tones: &Tones| {
            let loudness = tones.loudness();
            std::array::from_fn(|note| loudness[note] * weights[note])
        };
        let mut recent = [[0.0; NOTES]; 2];
        let rises: Vec<(f32, usize)> = (tones.iter().skip(1).map(heard).enumerate())
            .map(|(frame, after)| {
                let before = std::mem::replace(&mut recent[frame % 2], after);
                new_note(&before, &after)
            })
            .collect();

        let strong = stats::quantile(rises.iter().map(|(rise, _)| *rise), 0.99).max(1e-3);
        let frames = rises.iter().enumerate().map(|(frame, &(rise, note))| {
            let rise = (rise / strong * STRONG).round();
            [
                rise as u8,
                (LOWEST_NOTE + note) as u8,
                held(&tones[frame..], note),
            ]
        });
        Self {
            rate: TONE_RATE,
            frames: frames.collect(),
        }
    }

    /// Whether nothing is known of it, as in an analysis that an earlier release stored.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The time of each frame in the first `seconds`.
    pub(crate) fn times(&self, seconds: f64) -> impl Iterator<Item = f64> {
        let times = (0..self.frames.len()).map(|frame| frame as f64 / self.rate);
        times.take_while(move |time| (0.0..seconds).contains(time))
    }

    pub(crate) fn at(&self, time: f64) -> Option<LeadNote> {
        let place = time * self.rate;
        let earlier = self.frames.get(place as usize)?;
        let later = self.frames.get(place as usize + 1).unwrap_or(earlier);
        let [from, to] = [earlier[0], later[0]].map(f32::from);
        let &[_, pitch, held] = if to > from { later } else { earlier };
        Some(LeadNote {
            rise: (from + (to - from) * place.fract() as f32) / STRONG,
            pitch: pitch.into(),
            sustain: (f64::from(held) / self.rate) as f32,
        })
    }
}

/// How much is new in `after`, and the semitone that is most so.
fn new_note(before: &[f32; NOTES], after: &[f32; NOTES]) -> (f32, usize) {
    let rises: [f32; NOTES] =
        std::array::from_fn(|note| stats::greater(after[note] - before[note], 0.0));
    let noise = stats::mean(rises[FIRST_CLEAR_NOTE..].iter().copied());
    // A note leads as far as it is the loudest that sounds.
    let loudest = after.iter().copied().fold(1e-6, stats::greater);
    let leading: [f32; NOTES] = std::array::from_fn(|note| {
        stats::greater(rises[note] - noise, 0.0) * after[note] / loudest
    });
    // An overtone an octave up vouches for its root.
    let vouched: [f32; NOTES] = std::array::from_fn(|note| {
        let octave = leading.get(note + 12).copied().unwrap_or(0.0);
        leading[note] + stats::lesser(leading[note], octave)
    });
    let note = stats::best(FADE_IN[0]..NOTES, |&note| vouched[note]).unwrap_or(FADE_IN[0]);
    (stats::energy(&vouched).sqrt(), note)
}

/// For how many frames the semitone `note`, which begins in the first, goes on.
fn held(tones: &[Tones], note: usize) -> u8 {
    let level = |tones: &Tones| {
        let with_vibrato = &tones.0[note - 1..NOTES.min(note + 2)];
        with_vibrato.iter().copied().max().unwrap_or(0)
    };
    // The window takes two frames to fill with the note, and as many to empty.
    let levels = tones.iter().skip(2).map(level);
    let height = levels.clone().take(3).max().unwrap_or(0);
    let sounding = levels.take_while(|&level| level > height.saturating_sub(FADED));
    sounding.take(u8::MAX.into()).count() as u8
}
