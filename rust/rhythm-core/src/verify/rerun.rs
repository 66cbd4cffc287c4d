//! A game that is played from a replay's inputs, and takes nothing else from it.

use std::sync::Arc;

use super::run::Run;
use super::{Board, Verified};
use crate::Invalid;
use crate::chart::Chart;
use crate::judge::{Act, BEFORE_ALL, Event, Game, Micros, Step, micros, seconds};

/// An input is recorded by the end of its frame, and no playable game has a longer frame.
const LONGEST_FRAME: Micros = 200_000;
/// No game shows a note sooner. Aiming further would also cost a search of the whole chart.
const FURTHEST_AIM: Micros = 20_000_000;

pub struct Rerun {
    chart: Arc<Chart>,
    game: Game,
    /// If it is Endless.
    run: Option<Run>,
    now: Micros,
    /// Once the life is gone, nothing more counts.
    has_failed: bool,
    hits: Vec<u8>,
    inputs: Vec<u8>,
}

impl Rerun {
    pub fn new(board: &Board) -> Self {
        Self {
            chart: Arc::clone(&board.chart),
            game: Game::new(Arc::clone(&board.chart), (*board.rules).clone()),
            run: (board.is_endless()).then(|| Run::new(&board.chart, board.seed)),
            now: BEFORE_ALL,
            has_failed: false,
            hits: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn step(&mut self, Step { at, act }: &Step) -> Result<(), Invalid> {
        if *at < self.now {
            return Err(Invalid("it is dated before the step before it".into()));
        }
        self.advance(*at);
        match (act, &mut self.run) {
            // A player with more lives than the board plays on, by a score that no longer counts.
            (_, Some(_)) if self.has_failed => return Ok(()),
            (Act::Edit(edit), Some(run)) => {
                run.check(edit, &self.chart, *at, self.game.score().points)?;
                Arc::make_mut(&mut self.chart).apply(edit)?;
            }
            _ => self.check(act)?,
        }
        if let Some((lane, _)) = act.aim() {
            self.inputs.extend(pair(lane, *at));
        }
        self.game.act(self.chart.view(), act.clone());
        self.count();
        Ok(())
    }

    /// The notes that a replay stops short of are missed.
    pub fn finish(mut self) -> Verified {
        self.advance(Micros::MAX / 2);
        let score = self.game.score();
        Verified {
            score: score.points,
            accuracy: score.accuracy(self.game.rules()),
            max_combo: score.max_combo,
            mark: match self.hits.is_empty() {
                true => self.inputs,
                false => [self.hits, score.points.to_le_bytes().into()].concat(),
            },
        }
    }

    fn advance(&mut self, until: Micros) {
        self.now = until;
        self.game.advance(self.chart.view(), until);
        self.count();
    }

    fn count(&mut self) {
        while let Some(mut event) = self.game.take_event() {
            if self.has_failed {
                continue;
            }
            self.has_failed = self.game.count(&mut event) == Some(Event::LifeDepleted);
            if let Event::Judged(hit) = event
                && let (Some(note), Some(error)) = (hit.note, hit.error)
                && hit.grade.is_hit()
                && !hit.is_tail
            {
                self.hits.extend(pair(note, micros(error)));
            }
        }
    }

    fn check(&self, act: &Act) -> Result<(), Invalid> {
        let cause = match *act {
            Act::Press { late, .. } | Act::Release { late, .. } | Act::Flick { late, .. }
                if !(0..=LONGEST_FRAME).contains(&late) =>
            {
                &format!(
                    "an input is dated {} s from its step, which is more than a frame can explain",
                    seconds(-late)
                )
            }
            Act::Press { lane, note, .. }
            | Act::Release { lane, note, .. }
            | Act::Flick { lane, note, .. }
            | Act::Grip { lane, note } => return self.check_aim(lane, note),
            Act::Skip(time) if self.now == BEFORE_ALL && time <= self.start() => return Ok(()),
            Act::Lanes(lanes) if (0..self.chart.lanes()).all(|it| lanes.has(it)) => return Ok(()),
            Act::Rate(1.0) | Act::Auto(false) | Act::Loop(None) => return Ok(()),
            Act::Rate(rate) => &format!("it was played at rate {rate}, and the board's rate is 1"),
            Act::Auto(true) => "auto-play was on",
            Act::Lanes(_) => "only some of the lanes were played",
            Act::Skip(_) => "a part of the song was skipped",
            Act::Jump(_) => "the song jumped, which skips or rewinds it",
            Act::Rewind(_) => "the song was rewound",
            Act::Loop(Some(_)) | Act::Wrap => "a part of the song was looped",
            Act::Edit(_) => "the chart was edited in play",
            Act::Resolve { .. } | Act::Adjust(_) | Act::Beat { .. } => {
                "it has a scripted result, which only the game itself can vouch for"
            }
        };
        Err(Invalid(cause.into()))
    }

    fn check_aim(&self, lane: usize, note: Option<usize>) -> Result<(), Invalid> {
        Invalid::unless_within("lane", lane, 0..=self.chart.lanes() - 1)?;
        let is_in_sight = |note: usize| {
            self.chart.notes().get(note).is_some_and(|it| {
                let wait = micros(self.chart.time_of(it)) - self.now.max(0);
                it.lane == lane && wait <= FURTHEST_AIM
            })
        };
        match note.filter(|note| !is_in_sight(*note)) {
            Some(note) => Err(Invalid(format!(
                "an input is aimed at note {note}, which is not in sight in lane {lane}"
            ))),
            None => Ok(()),
        }
    }

    /// The latest time from which the song is still played whole.
    fn start(&self) -> Micros {
        let first = self.chart.notes().first();
        first.map_or(0, |note| micros(self.chart.time_of(note)).max(0))
    }
}

fn pair(index: usize, time: Micros) -> impl Iterator<Item = u8> {
    let index = (index as u32).to_le_bytes();
    index.into_iter().chain(time.to_le_bytes())
}
