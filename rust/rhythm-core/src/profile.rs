//! What a player has done: the streak, best scores, totals and choices.
//!
//! Every change is a [merge](Profile::merge), and each part merges by taking a union or a maximum.
//! So profiles can meet in any order, any number of times, and end up the same.

mod days;
mod file;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Invalid;
use crate::chart::Data;
use crate::json::Version;
use days::Days;
use file::VERSION;

pub use days::Moment;
pub use file::ProfileFile;

/// How many results are kept for each game and key.
pub const TABLE_LENGTH: usize = 10;
/// The total that every play adds one to.
pub const PLAYS: &str = "plays";

const LONGEST_TEXT: usize = 1024;

type Named<T> = BTreeMap<String, T>;

/// One finished game.
#[derive(Debug, Clone, Default)]
pub struct Play {
    /// Which game it was.
    pub game: String,
    /// Which of the game's tables it competes in, such as a song and its difficulty.
    pub key: String,
    /// Higher is better.
    pub score: f64,
    /// Plain values to keep with the score.
    pub details: Data,
    /// What it adds to the game's totals.
    pub totals: Named<u64>,
}

/// A row of a table of best scores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a best score")]
pub struct Best {
    /// Higher is better.
    pub score: f64,
    /// When it was made, in seconds since 1970.
    pub time: i64,
    /// Tells two equal results from one result that was merged twice. An amended play
    /// has `+` and a count after it.
    id: String,
    /// What the game kept with it.
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    pub details: Data,
}

impl Best {
    /// Of equal scores, the one that was made first stays ahead.
    fn rank(&self, other: &Self) -> Ordering {
        let ((play, revision), (other_play, other_revision)) = (self.play_id(), other.play_id());
        let details = |best: &Self| serde_json::to_string(&best.details).ok();
        (other.score.total_cmp(&self.score))
            // An id ends in a count, and as text 10 would come before 9.
            .then((self.time, play.len(), play).cmp(&(other.time, other_play.len(), other_play)))
            .then(other_revision.cmp(&revision))
            .then_with(|| details(self).cmp(&details(other)))
    }

    /// Which play it is, and how often that had been amended.
    fn play_id(&self) -> (&str, u64) {
        let (play, revision) = self.id.split_once('+').unwrap_or((&self.id, ""));
        (play, revision.parse().unwrap_or(0))
    }
}

/// The later of two choices wins.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a choice")]
struct Choice {
    time: i64,
    value: String,
}

/// A player's record in all games.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a profile")]
pub struct Profile {
    version: Version<VERSION>,
    days: Days,
    choices: Named<Choice>,
    /// By game, then key.
    best: Named<Named<Vec<Best>>>,
    /// By game, then name, then run of the program. Only its own run raises a count, so the higher
    /// of two copies is the newer. Counting by device would lose plays once a backup was restored.
    totals: Named<Named<Named<u64>>>,
}

impl Profile {
    /// Takes in all that `other` knows.
    pub fn merge(&mut self, other: Self) {
        self.days.merge(other.days);
        self.choices.merge_in(other.choices);
        self.best.merge_in(other.best);
        self.totals.merge_in(other.totals);
    }

    /// Adds a play, and returns its place in its table from 0, if it has one.
    ///
    /// `run_id` names one run of the program, and no other run anywhere may share it.
    pub fn record(
        &mut self,
        mut play: Play,
        run_id: &str,
        now: Moment,
    ) -> Result<Option<usize>, Invalid> {
        play.check()?;
        play.totals.insert(PLAYS.into(), 1);
        self.days.mark(now);
        Ok(self.add(play, run_id, now.unix, 0))
    }

    /// A `revision` above 0 takes the place of the run's last play of that game.
    fn add(&mut self, play: Play, run_id: &str, time: i64, revision: u64) -> Option<usize> {
        let totals = self.totals.entry(play.game.clone()).or_default();
        for (name, amount) in play.totals.into_iter().filter(|(_, amount)| *amount > 0) {
            let counts = totals.entry(name).or_default();
            let count = counts.entry(run_id.into()).or_default();
            *count = count.saturating_add(amount);
        }
        let id = match (totals[PLAYS][run_id], revision) {
            (plays, 0) => format!("{run_id}-{plays}"),
            (plays, _) => format!("{run_id}-{plays}+{revision}"),
        };
        let tables = self.best.entry(play.game).or_default();
        let table = tables.entry(play.key).or_default();
        table.merge_in(vec![Best {
            score: play.score,
            time,
            id: id.clone(),
            details: play.details,
        }]);
        table.iter().position(|best| best.id == id)
    }

    /// The best results, from the highest.
    pub fn best(&self, game: &str, key: &str) -> &[Best] {
        let table = self.best.get(game).and_then(|tables| tables.get(key));
        table.map_or(&[], Vec::as_slice)
    }

    /// The sum of what all plays of `game` added under `name`.
    pub fn total(&self, game: &str, name: &str) -> u64 {
        let counts = self.totals.get(game).and_then(|totals| totals.get(name));
        let counts = counts.into_iter().flat_map(Named::values);
        counts.fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// How many days in a row have been played. It stands until a whole day has been skipped.
    pub fn streak(&self, now: Moment) -> usize {
        self.days.streak(now)
    }

    /// What was last chosen under `name`, such as a theme.
    pub fn choice(&self, name: &str) -> Option<&str> {
        self.choices.get(name).map(|choice| choice.value.as_str())
    }

    /// Replaces a choice, also one that a wrong clock dated in the future.
    pub fn choose(&mut self, name: &str, value: &str, now: Moment) -> Result<(), Invalid> {
        check_text("name", name)?;
        check_text("value", value)?;
        let choice = self.choices.entry(name.into()).or_default();
        *choice = Choice {
            time: now.unix.max(choice.time.saturating_add(1)),
            value: value.into(),
        };
        Ok(())
    }
}

impl Play {
    fn check(&self) -> Result<(), Invalid> {
        check_text("game", &self.game)?;
        check_text("key", &self.key)?;
        if !self.score.is_finite() {
            return Err(Invalid(format!("score must be finite, not {}", self.score)));
        }
        for (name, value) in &self.details {
            match value {
                Value::Array(_) | Value::Object(_) => {
                    let cause = format!("details: {name:?} must be a number, a bool or text");
                    return Err(Invalid(cause));
                }
                Value::String(text) => check_text("a detail", text)?,
                _ => {}
            }
        }
        let mut names = self.details.keys().chain(self.totals.keys());
        names.try_for_each(|name| check_text("a name", name))
    }
}

fn check_text(what: &str, text: &str) -> Result<(), Invalid> {
    let name = format!("the length of {what}");
    Invalid::unless_within(&name, text.chars().count(), 0..=LONGEST_TEXT).map(drop)
}

/// A merge whose result depends neither on order nor on repetition.
trait Merge {
    fn merge_in(&mut self, other: Self);
}

impl<T: Merge + Default> Merge for Named<T> {
    fn merge_in(&mut self, other: Self) {
        for (name, value) in other {
            self.entry(name).or_default().merge_in(value);
        }
    }
}

impl Merge for u64 {
    fn merge_in(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

impl Merge for Choice {
    fn merge_in(&mut self, other: Self) {
        if other > *self {
            *self = other;
        }
    }
}

impl Merge for Vec<Best> {
    fn merge_in(&mut self, other: Self) {
        self.extend(other);
        self.sort_by(Best::rank);
        // Copies of a play differ if it was amended, or Godot's JSON has rounded its numbers.
        let mut seen = BTreeSet::new();
        self.retain(|best| seen.insert((best.time, best.play_id().0.to_owned())));
        self.truncate(TABLE_LENGTH);
    }
}
