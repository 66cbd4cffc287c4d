//! Judges a replay again without trusting it, for a leaderboard.
//!
//! The chart, the rules and the version of the judging are the [`Board`]'s. The replay supplies
//! only a player's inputs, so a bot's inputs pass as a person's would.

mod rerun;
mod run;

use std::sync::Arc;

use crate::Invalid;
use crate::chart::Chart;
use crate::endless::seed_of_day;
use crate::judge::{Replay, fingerprint};
use crate::rules::Rules;
use rerun::Rerun;

/// A replay may have this many steps, and [`STEPS_PER_NOTE`] more for each note of the chart.
const FREE_STEPS: usize = 100_000;
const STEPS_PER_NOTE: usize = 8;

/// What every play on one leaderboard is judged by. It is played at normal speed.
///
/// A chart with no notes stands for [Endless](crate::endless), from that chart's tempo.
#[derive(Debug, Clone)]
pub struct Board {
    chart: Arc<Chart>,
    rules: Arc<Rules>,
    fingerprint: Arc<str>,
    /// The seed of a daily challenge.
    seed: Option<u64>,
}

/// How a play went, by the board's judging.
#[derive(Debug, Clone, PartialEq)]
pub struct Verified {
    /// In points.
    pub score: i64,
    /// In percent.
    pub accuracy: f64,
    /// The longest combo.
    pub max_combo: i64,
    /// Its score, the notes that it hit, and how late to the microsecond. No two people's plays
    /// share that, and a copy keeps it however its file is spaced, retitled or padded.
    pub mark: Vec<u8>,
}

impl Board {
    /// The rules must have passed their [check](Rules::check).
    pub fn new(chart: Chart, mut rules: Rules) -> Self {
        // Drumming along to the count-in of Endless costs nothing.
        rules.free_warm_up |= chart.notes().is_empty();
        Self {
            fingerprint: fingerprint(chart.notes(), &chart.tempo, &rules).into(),
            chart: Arc::new(chart),
            rules: Arc::new(rules),
            seed: None,
        }
    }

    /// Whether its notes come as it is played.
    pub fn is_endless(&self) -> bool {
        self.chart.notes().is_empty()
    }

    /// The daily challenge of a board of Endless, on a date such as `2031-01-31`.
    pub fn on_day(&self, date: &str) -> Result<Self, Invalid> {
        if !self.is_endless() {
            let cause = "only Endless has a daily challenge, and its chart has no notes";
            return Err(Invalid(cause.into()));
        }
        Ok(Self {
            seed: Some(seed_of_day(date)?),
            ..self.clone()
        })
    }

    /// Equal for two boards whose scores can be compared. A title or a cover is no part of it.
    /// Servers keep their tables under it, so it must not change between versions.
    pub fn identity(&self) -> Vec<u8> {
        let (chart, rules) = (&self.chart, &*self.rules);
        let parts = (
            &*self.fingerprint,
            chart.lanes(),
            &chart.tempo,
            rules,
            self.seed,
        );
        // Only maps with keys that are not text can fail, and these have none.
        serde_json::to_vec(&parts).unwrap_or_default()
    }

    /// Judges a replay's inputs, or says why no player could have made it on this board.
    pub fn verify(&self, replay: &Replay) -> Result<Verified, Invalid> {
        let most = FREE_STEPS + STEPS_PER_NOTE * self.chart.notes().len();
        Invalid::unless_within(
            "the replay's count of steps",
            replay.steps().len(),
            0..=most,
        )?;
        self.check_rules(replay.rules())?;
        replay.check_fingerprint(&self.chart, &self.fingerprint)?;
        let mut rerun = Rerun::new(self);
        for (index, step) in replay.steps().iter().enumerate() {
            (rerun.step(step)).map_err(|error| error.at(format!("steps[{index}]")))?;
        }
        Ok(rerun.finish())
    }

    fn check_rules(&self, played: &Rules) -> Result<(), Invalid> {
        let own = self.in_force(&self.rules);
        let played = self.in_force(played);
        let mut names = own.keys().chain(played.keys());
        match names.find(|name| own.get(*name) != played.get(*name)) {
            Some(name) => Err(Invalid(format!(
                "the replay was played under other rules: they differ in \"{name}\""
            ))),
            None => Ok(()),
        }
    }

    /// The fields of some rules that bear on a play of this chart.
    fn in_force(&self, rules: &Rules) -> serde_json::Map<String, serde_json::Value> {
        let mut rules = rules.clone();
        if !rules.kinds.is_empty() {
            let notes = self.chart.notes().iter();
            let used: std::collections::HashSet<&str> = notes.map(|note| note.kind()).collect();
            rules.kinds.retain(|kind| used.contains(kind.name.as_str()));
        }
        if self.is_endless() {
            // A streak earns a player more lives. The board counts a run until its own are gone.
            rules.max_life = self.rules.max_life;
        }
        match serde_json::to_value(rules) {
            Ok(serde_json::Value::Object(fields)) => fields,
            _ => serde_json::Map::new(),
        }
    }
}
