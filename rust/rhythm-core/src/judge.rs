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
mod stepping;
mod trace;
mod windows;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Invalid;
use crate::chart::{Chart, LiveEdit};
use crate::rules::Rules;
use holds::Holds;
use pending::Pending;
use replay::Step;
use trace::Trace;
use windows::Windows;

pub use event::{Event, Hit};
pub use replay::{Act, Replay, ReplayError};
pub use score::Score;
pub use trace::{Action, Outcome, Request, TraceLine};

/// A song time in whole microseconds.
pub type Micros = i64;

/// Further than any note, and near enough that no sum overflows.
const TIME_LIMIT: Micros = 1 << 52;
const BEFORE_ALL: Micros = -TIME_LIMIT;

/// Rounds seconds to the unit of judging.
pub fn micros(seconds: f64) -> Micros {
    ((seconds * 1e6).round() as Micros).clamp(-TIME_LIMIT, TIME_LIMIT)
}

/// The reverse of [`micros`].
pub fn seconds(time: Micros) -> f64 {
    time as f64 / 1e6
}

/// One play of a chart.
#[derive(Debug, Clone)]
pub struct Game {
    source: Arc<Chart>,
    chart: Arc<Chart>,
    rules: Rules,
    windows: Windows,
    plays_itself: bool,
    now: Micros,
    pending: Pending,
    holds: Holds,
    /// Scored only as they are taken, so that a listener sees the totals of each in turn.
    events: VecDeque<Event>,
    score: Score,
    trace: Trace,
    steps: Vec<Step>,
    /// What a replay has yet to do.
    script: Option<VecDeque<Step>>,
    has_begun: bool,
    has_finished: bool,
}

impl Game {
    /// A game at normal speed that has not begun.
    pub fn new(chart: Arc<Chart>, rules: Rules) -> Self {
        Self {
            source: Arc::clone(&chart),
            chart,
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
            script: None,
            has_begun: false,
            has_finished: false,
        }
    }

    /// A game that repeats a recorded one as time advances, and takes nothing else.
    pub fn replaying(chart: Arc<Chart>, replay: &Replay) -> Result<Self, Invalid> {
        let (rules, steps) = replay.script_for(&chart)?;
        Ok(Self {
            script: Some(steps),
            ..Self::new(chart, rules)
        })
    }

    /// All that has been done so far.
    pub fn replay(&self) -> Replay {
        Replay::new(&self.source, self.rules.clone(), self.steps.clone())
    }

    /// The chart as it was at the start.
    pub fn source(&self) -> &Arc<Chart> {
        &self.source
    }

    /// The chart with the edits made in play.
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The totals of the events taken so far.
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

    /// Whether a player's inputs can still earn a result.
    pub fn awaits_input(&self) -> bool {
        !self.plays_itself && !self.is_replay() && !self.has_finished
    }

    /// Whether it repeats a recording.
    pub fn is_replay(&self) -> bool {
        self.script.is_some()
    }

    /// Whether a hold's head was hit and its lane is down.
    pub fn is_holding(&self, note: usize) -> bool {
        self.holds.is_held(note)
    }

    /// Takes on the tempo and the appended notes of an edited copy of its chart. It compares whole
    /// tempo maps, so a game that edits on every beat should pass each edit to [`act`](Self::act).
    pub fn catch_up(&mut self, copy: &Chart) {
        if copy.tempo != self.chart.tempo {
            self.act(Act::Edit(LiveEdit::Retime(Box::new(copy.tempo.clone()))));
        }
        for note in copy.notes().iter().skip(self.chart.notes().len()) {
            self.act(Act::Edit(LiveEdit::Append {
                beat: note.beat,
                lane: note.lane,
                length: note.length,
            }));
        }
    }

    /// Changes the conditions of play, unless this is a replay or they are so already.
    pub fn act(&mut self, act: Act) {
        let is_news = match act {
            Act::Rate(rate) => rate != self.windows.rate,
            Act::Auto(plays_itself) => plays_itself != self.plays_itself,
            Act::Loop(beats) => beats != self.pending.loop_beats(),
            Act::Edit(LiveEdit::ChangeTempo { beat, bpm }) => {
                !self.chart.tempo.keeps_tempo_from(beat, bpm)
            }
            _ => true,
        };
        if is_news && !self.is_replay() {
            self.perform(act, None);
        }
    }

    /// Goes on to the next event, or else to `until`, and says whether there is one to take.
    pub fn has_event_by(&mut self, until: Micros) -> bool {
        while self.events.is_empty() && self.step(until) {}
        !self.events.is_empty()
    }

    /// The next event that is due by `until`. Without a time, only those already decided.
    pub fn next_event(&mut self, until: Option<Micros>) -> Option<Event> {
        if until.is_some_and(|until| !self.has_event_by(until)) {
            return None;
        }
        let mut event = self.events.pop_front()?;
        let was_alive = self.score.life > 0.0;
        match &mut event {
            Event::Judged(hit) => hit.points = self.score.add(&self.rules, hit.tier),
            Event::Stray(_) => self.score.add_stray(&self.rules),
            _ => {}
        }
        if was_alive && self.score.life <= 0.0 {
            self.events.push_front(Event::LifeDepleted);
        }
        Some(event)
    }
}
