//! Plays a [`Replay`] back, by doing to a new game what was done to the recorded one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::replay::Step;
use super::{Act, BEFORE_ALL, Game, Micros, Replay, ReplayError};
use crate::chart::{Chart, ChartView};

/// The acts that a replay has yet to do, with the chart as they have edited it so far.
#[derive(Debug, Clone)]
pub struct Script {
    chart: Arc<Chart>,
    steps: VecDeque<Step>,
}

impl Script {
    /// The script of a replay, and the game to run it on, which takes nothing else.
    pub fn new(chart: Arc<Chart>, replay: &Replay) -> Result<(Self, Game), ReplayError> {
        let (rules, steps) = replay.script_for(&chart)?;
        let game = Game {
            is_replay: true,
            judging: replay.judging(),
            acts_that_add_notes: steps.iter().filter(|it| it.act.can_add_notes()).count(),
            ..Game::new(Arc::clone(&chart), rules)
        };
        Ok((Self { chart, steps }, game))
    }

    /// The chart that its game is judged on.
    pub fn chart(&self) -> ChartView<'_> {
        self.chart.view()
    }

    /// The speed at which the recorded song began.
    pub fn opening_rate(&self) -> f64 {
        let opening = self.steps.iter().take_while(|step| step.at == BEFORE_ALL);
        let rates = opening.filter_map(|step| match step.act {
            Act::Rate(rate) => Some(rate),
            _ => None,
        });
        rates.last().unwrap_or(1.0)
    }

    /// The act that comes next.
    pub fn next_act(&self) -> Option<&Act> {
        self.steps.front().map(|step| &step.act)
    }

    /// The beats of the jump that comes next, unless the song moves in another way before it.
    pub fn next_jump(&self) -> Option<[f64; 2]> {
        match self.steps.iter().find(|step| step.act.moves_song())?.act {
            Act::Jump(beats) => Some(beats),
            _ => None,
        }
    }

    /// When [`step`](Self::step) next has something to do.
    pub fn next_due(&self, game: &mut Game) -> Option<Micros> {
        let act = self.steps.front().map(|step| step.at);
        act.into_iter().chain(game.next_due(self.chart())).min()
    }

    /// Goes on to the next deadline or act, and gives the act. A deadline at the same time is first.
    pub fn step(&mut self, game: &mut Game) -> Option<Act> {
        let due = game.next_due(self.chart());
        let is_first = |step: &mut Step| due.is_none_or(|due| step.at < due);
        let Some(Step { at, act }) = self.steps.pop_front_if(is_first) else {
            game.advance(self.chart(), due?);
            return None;
        };
        game.now = game.now.max(at);
        game.acts_that_add_notes -= usize::from(act.can_add_notes());
        if let Act::Edit(edit) = &act
            && Arc::make_mut(&mut self.chart).apply(edit).is_err()
        {
            // Only a file that was changed by hand holds an edit that is refused.
            game.advance(self.chart(), at);
            return None;
        }
        game.perform(self.chart(), act.clone(), None);
        Some(act)
    }

    /// Does all that is due by `until`.
    pub fn advance(&mut self, game: &mut Game, until: Micros) {
        while self.next_due(game).is_some_and(|due| due <= until) {
            self.step(game);
        }
    }
}
