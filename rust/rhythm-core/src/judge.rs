//! Turns inputs into results.
//!
//! A [`Game`] steps from one input or deadline to the next, on whole microseconds. A frame only
//! says how far to go, so frames cannot change a result. All else that can is an [`Act`], and the
//! acts of a game are its [`Replay`].

mod beats;
mod deadlines;
mod event;
mod fingerprint;
mod holds;
mod pending;
mod presses;
mod replay;
mod requests;
mod results;
mod score;
mod script;
mod stepping;
mod trace;
mod windows;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::chart::{Chart, ChartView, Lanes, LiveEdit};
use crate::rules::{Kind, Rules};
use beats::PlayedBeats;
use holds::Hold;
use pending::Pending;
use replay::JUDGING;
use trace::Trace;
use windows::Windows;

pub(crate) use fingerprint::fingerprint;
pub(crate) use replay::Step;

pub use beats::BEAT_SPAN_RANGE;
pub use event::{Adjustment, Event, Grade, Hit};
pub use replay::{Act, Replay, ReplayError};
pub use score::Score;
pub use script::Script;
pub use trace::{Action, Outcome, Request, TraceLine};

/// A song time in whole microseconds.
pub type Micros = i64;

/// Further than any note, and near enough that no sum overflows.
const TIME_LIMIT: Micros = 1 << 52;
/// The index among a game's kinds of the one that an unlisted note has.
const PLAIN: usize = 0;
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

/// What a game is played under. Any of it can change in mid-play.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Conditions {
    /// The song's speed.
    pub rate: f64,
    /// The beats between which the song repeats.
    pub loop_beats: Option<[f64; 2]>,
    /// Whether every note is played perfectly for the player.
    pub plays_itself: bool,
    /// The lanes whose notes are the player's.
    pub lanes: Lanes,
}

/// One play of a chart. Each call is given the chart as it is by then, with the edits made in play.
#[derive(Debug, Clone)]
pub struct Game {
    /// The chart before those edits.
    source: Arc<Chart>,
    rules: Rules,
    /// The version of the judging that it is played by.
    judging: u32,
    /// The plain kind, and then those of the rules.
    kinds: Arc<[Kind]>,
    /// For each of those.
    windows: Vec<Windows>,
    plays_itself: bool,
    now: Micros,
    pending: Pending,
    holds: Vec<Hold>,
    down: Lanes,
    played_beats: PlayedBeats,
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
        let kinds: Arc<[Kind]> = [Kind::default()]
            .into_iter()
            .chain(rules.kinds.clone())
            .collect();
        Self {
            source,
            judging: JUDGING,
            windows: kinds
                .iter()
                .map(|kind| Windows::new(&rules, kind, 1.0))
                .collect(),
            score: Score::new(&rules),
            rules,
            plays_itself: false,
            now: BEFORE_ALL,
            pending: Pending::new(Arc::clone(&kinds)),
            kinds,
            holds: Vec::new(),
            down: Lanes::default(),
            played_beats: PlayedBeats::default(),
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
        Replay::of(self)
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

    /// Whether it takes a player's inputs, as auto-play and a replay do not.
    pub fn takes_input(&self) -> bool {
        !self.plays_itself && !self.is_replay
    }

    /// Whether a player's inputs can still earn a result.
    pub fn awaits_input(&self) -> bool {
        self.takes_input() && !self.has_finished
    }

    /// The earliest time from `time` on that comes after every note which was hit early.
    pub fn past_early_hits(&self, time: Micros) -> Micros {
        time.max(self.latest_result.min(time + self.widest_reach()) + 1)
    }

    /// Records the edits by which `chart` already differs from the source.
    pub fn catch_up(&mut self, chart: ChartView) {
        if *chart.tempo != self.source.tempo {
            let retime = LiveEdit::Retime(Box::new(chart.tempo.clone()));
            self.act(chart, Act::Edit(retime));
        }
        for note in chart.notes().iter().skip(self.source.notes().len()) {
            self.act(chart, Act::Edit(LiveEdit::append(note)));
        }
    }

    /// What it is being played under.
    pub fn conditions(&self) -> Conditions {
        Conditions {
            rate: self.windows[PLAIN].rate,
            loop_beats: self.pending.loop_beats(),
            plays_itself: self.plays_itself,
            lanes: self.pending.lanes(),
        }
    }

    /// Records whichever of the conditions have changed.
    pub fn set_conditions(&mut self, chart: ChartView, new: Conditions) {
        let old = self.conditions();
        let acts = [
            (new.rate != old.rate).then_some(Act::Rate(new.rate)),
            (new.loop_beats != old.loop_beats).then_some(Act::Loop(new.loop_beats)),
            (new.lanes != old.lanes).then_some(Act::Lanes(new.lanes)),
            (new.plays_itself != old.plays_itself).then_some(Act::Auto(new.plays_itself)),
        ];
        acts.into_iter()
            .flatten()
            .for_each(|act| self.act(chart, act));
    }

    /// Does and records an act. An edit must already have been made to `chart`. A replay takes no
    /// acts but its own.
    pub fn act(&mut self, chart: ChartView, act: Act) {
        if !self.is_replay {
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
            Event::Judged(hit) => {
                hit.points = self.score.add(
                    &self.rules,
                    &self.kinds[hit.kind],
                    hit.grade,
                    hit.is_doubled,
                )
            }
            Event::Ticked { points, .. } => {
                self.score.adjust(&self.rules, Adjustment::Score(*points))
            }
            Event::Adjusted(adjustment) => self.score.adjust(&self.rules, *adjustment),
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
