//! Requests, and the record of what became of each.

use std::collections::{BTreeMap, VecDeque};

use super::{Grade, Micros};
use crate::chart::Note;
use crate::rules::Rules;

const MOST_LINES: usize = 1000;
const MOST_CANDIDATES: usize = 16;

/// What was done to a lane.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// It went down.
    Press,
    /// It came up.
    Release,
    /// It went down while time stood still, which can only take up a hold again.
    Grip,
    /// It was put down by a key or a button, which flicks in any direction as it does so.
    KeyPress,
    /// It was flicked, in this direction.
    Flick(String),
}

impl Action {
    /// Whether it puts a lane down.
    pub fn presses(&self) -> bool {
        matches!(self, Self::Press | Self::KeyPress | Self::Grip)
    }

    /// Whether it is a flick that `note` accepts.
    pub(super) fn flicks(&self, note: &Note) -> bool {
        match self {
            Self::Flick(way) => note
                .direction()
                .is_none_or(|it| it.eq_ignore_ascii_case(way.trim())),
            other => *other == Self::KeyPress,
        }
    }
}

/// An input, whatever device it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    /// A second request with the same id does nothing.
    pub id: Option<i64>,
    /// What was done.
    pub action: Action,
    /// From 0.
    pub lane: usize,
    /// The one note that it is aimed at, in place of the whole lane.
    pub note: Option<usize>,
    /// With the input offset taken off.
    pub time: Micros,
}

impl Request {
    /// Whether it puts a whole lane down or lifts it.
    pub fn moves_lane(&self) -> bool {
        self.note.is_none() && !matches!(self.action, Action::Flick(_))
    }
}

/// What became of a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It earned this.
    Judged(Grade),
    /// It was a note's second press.
    Doubled,
    /// It counted towards a roll.
    Ticked,
    /// It put a lane down for a note that is not judged on a press.
    Readied,
    /// No note was in reach.
    Stray,
    /// It left a hold too early, and the grace began.
    LetGo,
    /// It took up a hold again.
    Gripped,
    /// There was no hold to release.
    NothingHeld,
    /// Its id had been used.
    Repeated,
    /// Time stood still.
    Paused,
    /// The game was playing itself.
    NotPlaying,
}

impl Outcome {
    /// The tier's name, or a word for why there is none.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Judged(grade) => rules.name_of(grade),
            Self::Doubled => "doubled",
            Self::Ticked => "ticked",
            Self::Readied => "readied",
            Self::Stray => "stray",
            Self::LetGo => "let_go",
            Self::Gripped => "held_again",
            Self::NothingHeld => "nothing_held",
            Self::Repeated => "repeated",
            Self::Paused => "paused",
            Self::NotPlaying => "ignored",
        }
    }
}

/// A request and what became of it.
#[derive(Debug, Clone, PartialEq)]
pub struct TraceLine {
    /// As it was made.
    pub request: Request,
    /// The pending notes that were in reach.
    pub candidates: Vec<usize>,
    /// The note that it went to.
    pub note: Option<usize>,
    /// In real seconds, from that note; for a stray press, from the nearest one in its lane.
    pub error: Option<f64>,
    /// What it did.
    pub outcome: Outcome,
}

impl TraceLine {
    pub(super) fn new(request: Request, outcome: Outcome) -> Self {
        Self {
            request,
            candidates: Vec::new(),
            note: None,
            error: None,
            outcome,
        }
    }

    pub(super) fn decide(&mut self, note: usize, error: Option<f64>, outcome: Outcome) {
        (self.note, self.error, self.outcome) = (Some(note), error, outcome);
    }

    pub(super) fn set_candidates(&mut self, notes: impl Iterator<Item = usize>) {
        self.candidates = notes.take(MOST_CANDIDATES).collect();
    }
}

#[derive(Debug, Clone, Default)]
pub struct Trace {
    lines: VecDeque<TraceLine>,
    /// Runs of used ids, first to last. Ids that count up take no more room as they go.
    used: BTreeMap<i64, i64>,
}

impl Trace {
    pub fn lines(&self) -> impl Iterator<Item = &TraceLine> {
        self.lines.iter()
    }

    pub fn push(&mut self, line: TraceLine) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn has_seen(&self, id: Option<i64>) -> bool {
        id.is_some_and(|id| {
            self.used
                .range(..=id)
                .next_back()
                .is_some_and(|(_, last)| id <= *last)
        })
    }

    /// Uses up an id, and says whether it was free.
    pub fn claim(&mut self, id: Option<i64>) -> bool {
        let is_new = !self.has_seen(id);
        if let Some(id) = id.filter(|_| is_new) {
            match self.used.range_mut(..id).next_back() {
                Some((_, last)) if *last == id - 1 => *last = id,
                _ => _ = self.used.insert(id, id),
            }
        }
        is_new
    }
}
