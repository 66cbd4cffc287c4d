//! Turns inputs into results.
//!
//! A [`Game`] steps from one input or deadline to the next, on whole microseconds. A frame only
//! says how far to go, so frames cannot change a result. All else that can is an [`Act`], and the
//! acts of a game are its [`Replay`].

mod holds;
mod pending;
mod replay;
mod score;
mod trace;
mod windows;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Invalid;
use crate::chart::{Chart, LiveEdit};
use crate::rules::Rules;
use holds::{Holds, Release};
use pending::{Pending, Target};
use replay::Step;
use trace::Trace;
use windows::Windows;

pub use replay::{Act, Replay};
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

/// The result of a note, or of a hold's tail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The note's index in the chart.
    pub note: usize,
    /// An index into the rules' tiers, or none for a miss.
    pub tier: Option<usize>,
    /// Input less target, in real seconds, if an input caused it.
    pub error: Option<f64>,
    /// Whether it is a hold's second result.
    pub is_tail: bool,
    /// What it added to the score.
    pub points: i64,
}

/// Something for the game to announce.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A note has a result.
    Judged(Hit),
    /// A lane was pressed near no note.
    Stray(usize),
    /// The event before this one emptied the gauge.
    LifeDepleted,
    /// Every note has a result.
    Finished,
    /// A replay did what the player once did, which the picture and the music may want to follow.
    Replayed(Act),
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

    /// How late `time` is for the nearest note of a lane, judged or not, in real seconds.
    pub fn error_to_nearest(&self, lane: usize, time: Micros) -> Option<f64> {
        const LOOK_AROUND: usize = 256;
        let (before, after) = self
            .chart
            .notes()
            .split_at(self.chart.first_note_from(seconds(time)));
        let before = before
            .iter()
            .rev()
            .take(LOOK_AROUND)
            .find(|note| note.lane == lane);
        let after = after
            .iter()
            .take(LOOK_AROUND)
            .find(|note| note.lane == lane);
        let gaps = before
            .into_iter()
            .chain(after)
            .map(|note| time - micros(self.chart.time_of(note)));
        gaps.min_by_key(|gap| gap.abs())
            .map(|gap| self.windows.error(gap))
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

    /// Judges a press or a release, after all that was due before it.
    pub fn request(&mut self, request: Request) {
        self.has_begun = true;
        let refusal = if !self.trace.is_new(request.id) {
            Some(Outcome::Repeated)
        } else if self.is_replay() || self.plays_itself {
            Some(Outcome::NotPlaying)
        } else {
            None
        };
        if let Some(outcome) = refusal {
            return self.trace.push(TraceLine::new(request, outcome));
        }
        while self.step(request.time) {}
        let (lane, late) = (request.lane, self.now - request.time);
        let act = match request.action {
            Action::Press => Act::Press { lane, late },
            Action::Release => Act::Release { lane, late },
            Action::Grip => Act::Grip { lane },
        };
        self.perform(act, request.id);
    }

    /// Whether a request with this id would do nothing.
    pub fn has_seen(&self, id: Option<i64>) -> bool {
        self.trace.has_seen(id)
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

    fn is_over(&self) -> bool {
        // An empty chart waits for the song to start, by when it may have been given notes.
        let has_started = self.now >= 0 || !self.chart.notes().is_empty();
        let mut to_come = self.script.iter().flatten();
        has_started
            && self.pending.is_spent(&self.chart)
            && self.holds.is_empty()
            && !to_come.any(|step| step.act.can_add_notes())
    }

    /// Goes on to the next moment at which something happens. At `until` it returns false.
    fn step(&mut self, until: Micros) -> bool {
        let due = self.next_due().filter(|due| *due <= until);
        let is_next = |step: &Step| step.at <= until && due.is_none_or(|due| step.at < due);
        if let Some(step) = self
            .script
            .as_mut()
            .and_then(|script| script.pop_front_if(|step| is_next(step)))
        {
            self.now = self.now.max(step.at);
            self.events.push_back(Event::Replayed(step.act.clone()));
            self.perform(step.act, None);
            return true;
        }
        self.now = self.now.max(due.unwrap_or(until));
        self.settle();
        due.is_some()
    }

    fn next_due(&mut self) -> Option<Micros> {
        let note = self.next_note_due();
        note.into_iter()
            .chain(self.holds.next_due(&self.windows))
            .min()
    }

    fn next_note_due(&mut self) -> Option<Micros> {
        let wait = if self.plays_itself {
            0
        } else {
            self.windows.late + 1
        };
        self.pending
            .first(&self.chart)
            .map(|target| target.time + wait)
    }

    /// Gives a result to everything that is due by now, earliest first.
    fn settle(&mut self) {
        while let Some(due) = self.next_due().filter(|due| *due <= self.now) {
            if let Some((note, was_held)) = self.holds.take_due(&self.windows, due) {
                self.announce(note, was_held.then_some(0), None, true);
            } else if let Some(target) = self.pending.take(0) {
                self.judge_head(target, self.plays_itself.then_some(0), None);
            }
        }
        if !self.has_finished && self.is_over() {
            self.has_finished = true;
            self.events.push_back(Event::Finished);
        }
    }

    fn perform(&mut self, act: Act, id: Option<i64>) {
        self.steps.push(Step {
            at: self.now,
            act: act.clone(),
        });
        let now = self.now;
        let request = |action, lane, late: Micros| Request {
            id,
            action,
            lane,
            time: now - late,
        };
        match act {
            Act::Press { lane, late } => self.press(request(Action::Press, lane, late)),
            Act::Release { lane, late } => self.release(request(Action::Release, lane, late)),
            Act::Grip { lane } => {
                let note = self.holds.grip(lane, None);
                let outcome = if note.is_some() {
                    Outcome::Gripped
                } else {
                    Outcome::Paused
                };
                self.trace.push(TraceLine {
                    note,
                    ..TraceLine::new(request(Action::Grip, lane, 0), outcome)
                });
            }
            Act::Rate(rate) => self.windows = Windows::new(&self.rules, rate),
            Act::Auto(plays_itself) => self.plays_itself = plays_itself,
            Act::Skip(time) => {
                self.pending.skip_to(&self.chart, time);
                self.holds.skip_to(time);
            }
            Act::Rewind(time) => self.rewind_to(time),
            Act::Loop(beats) => self.pending.set_loop(&self.chart, beats, now),
            Act::Wrap => self.wrap(),
            Act::Edit(edit) => {
                match Arc::make_mut(&mut self.chart).apply(&edit) {
                    Ok(()) => self.pending.retime(&self.chart),
                    // Its maker has been told, and a replay file could not hold a NaN.
                    Err(_) => _ = self.steps.pop(),
                }
            }
        }
        self.holds
            .retime(|target| self.pending.end_of(&self.chart, target));
        if self.has_finished && !self.pending.is_spent(&self.chart) {
            // A listener may add a note as it hears of the last one.
            self.has_finished = false;
            self.events.retain(|event| *event != Event::Finished);
        }
        self.settle();
    }

    fn rewind_to(&mut self, time: Micros) {
        self.pending.rewind_to(&self.chart, time);
        self.holds = Holds::default();
        self.now = BEFORE_ALL;
    }

    fn wrap(&mut self) {
        if let Some(start) = self.pending.start_of_loop_behind() {
            return self.rewind_to(start);
        }
        let length = self.pending.wrap(&self.chart);
        self.holds.wrap(length);
        self.now = (self.now - length).max(BEFORE_ALL);
    }

    fn press(&mut self, request: Request) {
        let Request { lane, time, .. } = request;
        let reach = time - self.windows.late..=time + self.windows.early;
        let candidates = self.pending.within(&self.chart, lane, reach);
        let chosen = pending::choose(&candidates, time, self.rules.selection);
        let mut line = TraceLine::new(request, Outcome::Stray);
        line.set_candidates(candidates.iter().map(|(_, target)| target.note));

        // Past a hold's end, the next note has the better claim to a press.
        if let Some(note) = self.holds.grip(lane, chosen.map(|_| time)) {
            (line.note, line.outcome) = (Some(note), Outcome::Gripped);
        } else if let Some(target) = chosen.and_then(|place| self.pending.take(place)) {
            let gap = time - target.time;
            let (tier, error) = (self.windows.head_tier(gap), Some(self.windows.error(gap)));
            (line.note, line.error, line.outcome) =
                (Some(target.note), error, Outcome::Judged(tier));
            self.judge_head(target, tier, error);
        } else {
            line.error = self.error_to_nearest(lane, time);
            self.events.push_back(Event::Stray(lane));
        }
        self.trace.push(line);
    }

    fn release(&mut self, request: Request) {
        let mut line = TraceLine::new(request, Outcome::NothingHeld);
        while let Some(Release { note, gap, tier }) =
            self.holds
                .release(&self.windows, request.lane, request.time)
        {
            (line.note, line.error) = (Some(note), Some(self.windows.error(gap)));
            line.outcome = tier.map_or(Outcome::LetGo, |tier| Outcome::Judged(Some(tier)));
            if tier.is_some() {
                self.announce(note, tier, line.error, true);
            }
        }
        self.trace.push(line);
    }

    fn judge_head(&mut self, target: Target, tier: Option<usize>, error: Option<f64>) {
        self.announce(target.note, tier, error, false);
        if !self.chart.notes()[target.note].is_hold() {
            return;
        }
        match tier {
            Some(_) => self
                .holds
                .begin(target, self.pending.end_of(&self.chart, &target)),
            None => self.announce(target.note, None, None, true),
        }
    }

    fn announce(&mut self, note: usize, tier: Option<usize>, error: Option<f64>, is_tail: bool) {
        self.has_begun = true;
        self.events.push_back(Event::Judged(Hit {
            note,
            tier,
            error,
            is_tail,
            points: 0,
        }));
    }
}
