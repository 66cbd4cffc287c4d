//! Turns inputs into results.
//!
//! A [`Game`] steps from one input or deadline to the next, on whole microseconds. A frame only
//! says how far to go, so frames cannot change a result. All else that can is an [`Act`], and the
//! acts of a game are its [`Replay`].

mod event;
mod holds;
mod pending;
mod replay;
mod requests;
mod score;
mod script;
mod stepping;
mod trace;
mod windows;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::chart::{Chart, ChartView, LiveEdit};
use crate::rules::Rules;
use holds::Holds;
use pending::Pending;
use replay::Step;
use trace::Trace;
use windows::Windows;

pub use event::{Event, Hit};
pub use replay::{Act, Replay, ReplayError};
pub use score::Score;
pub use script::Script;
pub use trace::{Action, Outcome, Request, TraceLine};

/// A song time in whole microseconds.
pub type Micros = i64;

/// Further than any note, and near enough that no sum overflows.
const TIME_LIMIT: Micros = 1 << 52;
/// The time of a game that has not moved yet.
pub const BEFORE_ALL: Micros = -TIME_LIMIT;

/// Rounds seconds to the unit of judging.
pub fn micros(seconds: f64) -> Micros {
    ((seconds * 1e6).round() as Micros).clamp(-TIME_LIMIT, TIME_LIMIT)
}

/// The reverse of [`micros`].
pub fn seconds(time: Micros) -> f64 {
    time as f64 / 1e6
}

/// One play of a chart. Each call is given the chart as it is by then, with the edits made in play.
#[derive(Debug, Clone)]
pub struct Game {
    /// The chart before those edits.
    source: Arc<Chart>,
    rules: Rules,
    windows: Windows,
    plays_itself: bool,
    now: Micros,
    pending: Pending,
    holds: Holds,
    /// Decided, and not yet in the score.
    events: VecDeque<Event>,
    score: Score,
    trace: Trace,
    steps: Vec<Step>,
    is_replay: bool,
    /// How many of a replay's coming acts can make notes pending.
    acts_that_add_notes: usize,
    /// The song time of the latest note that has had a result in this pass.
    latest_result: Micros,
    has_begun: bool,
    has_finished: bool,
}

impl Game {
    /// A game at normal speed that has not begun.
    pub fn new(source: Arc<Chart>, rules: Rules) -> Self {
        Self {
            source,
            windows: Windows::new(&rules, 1.0),
            score: Score::new(&rules),
            rules,
            plays_itself: false,
            now: BEFORE_ALL,
            pending: Pending::default(),
            holds: Holds::default(),
            events: VecDeque::new(),
            trace: Trace::default(),
            steps: Vec::new(),
            is_replay: false,
            acts_that_add_notes: 0,
            latest_result: BEFORE_ALL,
            has_begun: false,
            has_finished: false,
        }
    }

    /// All that has been done so far.
    pub fn replay(&self) -> Replay {
        Replay::new(&self.source, self.rules.clone(), self.steps.clone())
    }

    /// The chart as it was at the start.
    pub fn source(&self) -> &Arc<Chart> {
        &self.source
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The totals of the events that have been [counted](Self::count).
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// The last thousand requests, oldest first.
    pub fn trace(&self) -> impl Iterator<Item = &TraceLine> {
        self.trace.lines()
    }

    /// Whether there has been a request or a result.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether every note has a result.
    pub fn has_finished(&self) -> bool {
        self.has_finished
    }

    /// Whether a player's inputs can still earn a result.
    pub fn awaits_input(&self) -> bool {
        !self.plays_itself && !self.is_replay && !self.has_finished
    }

    /// Whether a hold's head was hit and its lane is down.
    pub fn is_holding(&self, note: usize) -> bool {
        self.holds.is_held(note)
    }

    /// The earliest time from `time` on that comes after every note which was hit early.
    pub fn past_early_hits(&self, time: Micros) -> Micros {
        time.max(self.latest_result.min(time + self.windows.early) + 1)
    }

    /// Records the edits by which `chart` already differs from the source.
    pub fn catch_up(&mut self, chart: ChartView) {
        if *chart.tempo != self.source.tempo {
            let retime = LiveEdit::Retime(Box::new(chart.tempo.clone()));
            self.act(chart, Act::Edit(retime));
        }
        for note in chart.notes().iter().skip(self.source.notes().len()) {
            let append = LiveEdit::Append {
                beat: note.beat,
                lane: note.lane,
                length: note.length,
            };
            self.act(chart, Act::Edit(append));
        }
    }

    /// Whether an act would change anything. A replay takes none but its own.
    pub fn is_changed_by(&self, act: &Act) -> bool {
        !self.is_replay
            && match *act {
                Act::Rate(rate) => rate != self.windows.rate,
                Act::Auto(plays_itself) => plays_itself != self.plays_itself,
                Act::Loop(beats) => beats != self.pending.loop_beats(),
                _ => true,
            }
    }

    /// Changes the conditions of play. An edit must already have been made to `chart`.
    pub fn act(&mut self, chart: ChartView, act: Act) {
        if self.is_changed_by(&act) {
            self.perform(chart, act, None);
        }
    }

    /// Takes the oldest event that has been decided. It is not in the score until it is counted.
    pub fn take_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Adds an event to the totals and fills in its points. Gives the event that follows from it.
    pub fn count(&mut self, event: &mut Event) -> Option<Event> {
        let was_alive = self.score.life > 0.0;
        match event {
            Event::Judged(hit) => hit.points = self.score.add(&self.rules, hit.tier),
            Event::Stray { is_free: false, .. } => self.score.add_stray(&self.rules),
            _ => {}
        }
        (was_alive && self.score.life <= 0.0).then_some(Event::LifeDepleted)
    }

    /// Takes the oldest event and counts it.
    pub fn next_event(&mut self) -> Option<Event> {
        let mut event = self.take_event()?;
        if let Some(next) = self.count(&mut event) {
            self.events.push_front(next);
        }
        Some(event)
    }
}
