//! Finds the notes of a valid chart that cannot be played as they stand.

use std::fmt;

use crate::chart::Chart;

/// Notes closer than this, in seconds, are at the same moment to a player.
const SAME_MOMENT: f64 = 0.001;

/// What is wrong with a note.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// An earlier note of its lane is due at the same moment.
    Stacked,
    /// It is due while its lane is held.
    InsideHold,
    /// It ends after the audio does.
    PastAudio,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Stacked => "a note is on top of another",
            Self::InsideHold => "a note is inside a hold",
            Self::PastAudio => "a note is past the end of the audio",
        })
    }
}

/// A fault and where to find it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Problem {
    /// What is wrong.
    pub fault: Fault,
    /// The index of the note in its chart.
    pub note: usize,
    /// The note's beat.
    pub beat: f64,
    /// The note's lane.
    pub lane: usize,
}

/// A chart's problems, by beat. `audio_seconds` is the length of its audio, where that is known.
pub fn problems(chart: &Chart, audio_seconds: Option<f64>) -> Vec<Problem> {
    let mut last_due = vec![f64::MIN; chart.lanes()];
    let mut held_until = last_due.clone();
    let mut problems = Vec::new();
    for (index, note) in chart.notes().iter().enumerate() {
        let (time, end, lane) = (chart.time_of(note), chart.end_time_of(note), note.lane);
        let clash = if time < last_due[lane] + SAME_MOMENT {
            Some(Fault::Stacked)
        } else {
            (time < held_until[lane] - SAME_MOMENT).then_some(Fault::InsideHold)
        };
        let is_late = audio_seconds.is_some_and(|seconds| end > seconds + SAME_MOMENT);
        let faults = clash.into_iter().chain(is_late.then_some(Fault::PastAudio));
        problems.extend(faults.map(|fault| Problem {
            fault,
            note: index,
            beat: note.beat,
            lane,
        }));
        last_due[lane] = time;
        held_until[lane] = held_until[lane].max(end);
    }
    problems
}
