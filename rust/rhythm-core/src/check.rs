//! Finds what a valid chart's author needs to mend.

mod clashes;
mod kinds;

use std::collections::HashSet;
use std::fmt;

use crate::chart::{Chart, Lanes, Note};
use crate::rules::Rules;

pub use kinds::kind_problems;

/// Notes closer than this, in seconds, are at the same moment to a player.
const SAME_MOMENT: f64 = 0.001;

/// What is wrong with a note or a cue.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// An earlier note over its lanes is due at the same moment.
    Stacked,
    /// It is due while its lane is held, or must stay up.
    InsideHold,
    /// It ends after the audio does.
    PastAudio,
    /// It is the first of a kind that the rules do not list.
    UnlistedKind {
        /// As the chart spells it.
        kind: String,
        /// The listed name that is most like it.
        nearest: String,
    },
    /// It is the first of a rare kind that is spelt almost as a common one is.
    RareKind {
        /// The rare spelling.
        kind: String,
        /// The common one.
        nearest: String,
    },
    /// It is a roll, with no time to drum in.
    RollWithoutLength,
    /// Its `data.hits` is no count.
    BadHits,
    /// Its `data.direction` is not text.
    BadDirection,
    /// It is the first to play this sound, which the chart does not have.
    UnknownSound(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stacked => write!(out, "a note is on top of another"),
            Self::InsideHold => write!(out, "a note is inside a hold"),
            Self::PastAudio => write!(out, "a note is past the end of the audio"),
            Self::UnlistedKind { kind, nearest } => write!(
                out,
                "the kind \"{kind}\" is not in the rules, so it plays as a plain note; the nearest is \"{nearest}\""
            ),
            Self::RareKind { kind, nearest } => {
                write!(
                    out,
                    "the kind \"{kind}\" is rare, and may be a misspelling of \"{nearest}\""
                )
            }
            Self::RollWithoutLength => write!(out, "a roll has no length"),
            Self::BadHits => write!(out, "data.hits must be a whole number from 0 to 10,000"),
            Self::BadDirection => write!(out, "data.direction must be text, such as \"left\""),
            Self::UnknownSound(name) => {
                write!(out, "the sound \"{name}\" is not in the chart's sounds")
            }
        }
    }
}

/// A fault and where to find it.
#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// What is wrong.
    pub fault: Fault,
    /// The index of the note in its chart. A cue has none.
    pub note: Option<usize>,
    /// The beat of the note or the cue.
    pub beat: f64,
    /// The note's lane.
    pub lane: Option<usize>,
}

impl Problem {
    fn of_note(fault: Fault, index: usize, note: &Note) -> Self {
        Self {
            fault,
            note: Some(index),
            beat: note.beat,
            lane: Some(note.lane),
        }
    }

    /// Its beat, time and lane in words.
    pub fn place(&self, chart: &Chart) -> String {
        let (beat, time) = (
            (self.beat * 1e3).round() / 1e3,
            chart.tempo.beat_to_time(self.beat),
        );
        let what = (self.lane).map_or_else(|| "a cue".into(), |lane| format!("lane {lane}"));
        format!("beat {beat} ({time:.3} s), {what}")
    }
}

/// A chart's problems, by beat. `audio_seconds` is the length of its audio, and `rules` are those
/// that it is played by, where they are known.
pub fn problems(chart: &Chart, audio_seconds: Option<f64>, rules: Option<&Rules>) -> Vec<Problem> {
    let mut problems = clashes::find(chart, rules);
    for (index, note) in chart.notes().iter().enumerate() {
        if audio_seconds.is_some_and(|seconds| chart.end_time_of(note) > seconds + SAME_MOMENT) {
            problems.push(Problem::of_note(Fault::PastAudio, index, note));
        }
    }
    problems.extend(kind_problems(chart, rules, Lanes::ALL));
    problems.extend(unknown_sounds(chart));
    problems.sort_by(|a, b| a.beat.total_cmp(&b.beat).then(a.note.cmp(&b.note)));
    problems
}

fn unknown_sounds<'a>(chart: &'a Chart) -> Vec<Problem> {
    let mut named = HashSet::from([""]);
    let mut fault = |sound: &'a str| {
        let is_unknown = named.insert(sound) && !chart.info.sounds.contains_key(sound);
        is_unknown.then(|| Fault::UnknownSound(sound.into()))
    };
    let notes = chart
        .notes()
        .iter()
        .enumerate()
        .filter(|it| it.1.extra.is_some());
    let mut problems: Vec<Problem> = notes
        .filter_map(|(index, note)| Some(Problem::of_note(fault(note.sound())?, index, note)))
        .collect();
    problems.extend(chart.cues().iter().filter_map(|cue| {
        Some(Problem {
            fault: fault(&cue.sound)?,
            note: None,
            beat: cue.beat,
            lane: None,
        })
    }));
    problems
}
