//! The rules of a game, as data. Games differ by these values, never by branches.

mod file;
mod games;
mod kind;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::judge::Grade;

pub use file::MAX_FILE_BYTES;
pub use kind::{Behavior, Kind, MOST_ROLL_HITS};

/// The name of the result that is no tier.
pub const MISS: &str = "miss";
/// The name of the result that changes nothing, as that of a note which was dodged.
pub const PASSED: &str = "passed";
/// The names that [`Rules::preset`] knows.
pub const PRESETS: [&str; 8] = [
    "lanes", "ring", "endless", "pulse", "drums", "guitar", "keys", "duel",
];

const LONGEST_WINDOW: f64 = 10.0;
const LARGEST_AMOUNT: f64 = 1e9;

/// One grade of hit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// Such as `perfect`.
    pub name: String,
    /// The greatest error, either way, that earns it, in real seconds.
    pub window: f64,
    /// Before the multiplier.
    pub points: i64,
    /// Its share of accuracy, in percent.
    pub weight: f64,
    /// The life that it gives back.
    pub life_gain: f64,
}

impl Tier {
    /// Says which of its numbers no tier may have, whatever the other tiers are.
    pub fn check_numbers(&self) -> Result<(), Invalid> {
        Invalid::unless_within("window", self.window, 0.0..=LONGEST_WINDOW)?;
        Invalid::unless_within(
            "points",
            self.points as f64,
            -LARGEST_AMOUNT..=LARGEST_AMOUNT,
        )?;
        Invalid::unless_within("weight", self.weight, 0.0..=LARGEST_AMOUNT)?;
        Invalid::unless_within("life_gain", self.life_gain, 0.0..=LARGEST_AMOUNT).map(drop)
    }
}

/// A name for an accuracy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    /// Such as `S`.
    pub name: String,
    /// The least accuracy that earns it.
    pub from: f64,
}

/// Which note a press goes to when it is in reach of several. A tie goes to the earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    /// The closest in time, so that a skipped note does not spoil those after it.
    Nearest,
    /// The first, so that a late player is never moved on to the next note.
    Earliest,
}

/// What a press near no note costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrayPress {
    /// Nothing.
    Ignore,
    /// The combo.
    BreakCombo,
    /// All that a missed note costs.
    Miss,
}

/// Everything that decides a result, apart from the chart and the inputs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Best first, so with growing windows.
    pub tiers: Vec<Tier>,
    /// A press earlier than every tier but within this misses the note.
    pub early_miss_window: f64,
    /// See [`Selection`].
    pub selection: Selection,
    /// See [`StrayPress`].
    pub stray_press: StrayPress,
    /// Whether stray presses cost nothing until the first note is due.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub free_warm_up: bool,
    /// The multiplier rises by one at each multiple of this combo.
    pub combo_step: i64,
    /// The multiplier's ceiling.
    pub max_multiplier: i64,
    /// How many times wider the windows are for a hold's tail.
    pub tail_window_scale: f64,
    /// The real seconds in which a hold that was let go may be taken up again.
    pub hold_grace: f64,
    /// The life at the start, and its ceiling; 0 for no gauge.
    pub max_life: f64,
    /// The life that a miss takes.
    pub miss_damage: f64,
    /// In any order.
    pub ranks: Vec<Rank>,
    /// The kinds of note that are not judged as taps and holds are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<Kind>,
}

fn tiers(rows: &[(&str, f64, i64, f64, f64)]) -> Vec<Tier> {
    let tier = |&(name, window, points, weight, life_gain): &(&str, _, _, _, _)| Tier {
        name: name.into(),
        window,
        points,
        weight,
        life_gain,
    };
    rows.iter().map(tier).collect()
}

fn ranks(rows: &[(&str, f64)]) -> Vec<Rank> {
    rows.iter()
        .map(|&(name, from)| Rank {
            name: name.into(),
            from,
        })
        .collect()
}

impl Default for Rules {
    /// The `lanes` preset.
    fn default() -> Self {
        Self {
            tiers: tiers(&[
                ("perfect", 0.045, 300, 100.0, 0.25),
                ("good", 0.1, 100, 50.0, 0.1),
            ]),
            early_miss_window: 0.16,
            selection: Selection::Nearest,
            stray_press: StrayPress::Ignore,
            free_warm_up: false,
            combo_step: 10,
            max_multiplier: 4,
            tail_window_scale: 1.5,
            hold_grace: 0.25,
            max_life: 0.0,
            miss_damage: 1.0,
            kinds: Vec::new(),
            ranks: ranks(&[
                ("S", 95.0),
                ("A", 90.0),
                ("B", 80.0),
                ("C", 70.0),
                ("D", 0.0),
            ]),
        }
    }
}

impl Rules {
    /// The rules of one of the demo games, or of those whose charts can be imported.
    pub fn preset(name: &str) -> Result<Self, Invalid> {
        let plain = Self {
            early_miss_window: 0.0,
            max_multiplier: 1,
            ..Self::default()
        };
        match name.trim().to_lowercase().as_str() {
            "lanes" => Ok(Self::default()),
            "ring" => Ok(Self {
                tiers: tiers(&[
                    ("critical", 0.025, 101, 101.0, 0.25),
                    ("perfect", 0.05, 100, 100.0, 0.25),
                    ("great", 0.1, 80, 80.0, 0.1),
                    ("good", 0.15, 50, 50.0, 0.0),
                ]),
                ranks: ranks(&[
                    ("SSS+", 100.5),
                    ("SSS", 100.0),
                    ("SS+", 99.5),
                    ("SS", 99.0),
                    ("S+", 98.0),
                    ("S", 97.0),
                    ("AAA", 94.0),
                    ("AA", 90.0),
                    ("A", 80.0),
                    ("B", 60.0),
                    ("C", 50.0),
                    ("D", 0.0),
                ]),
                ..plain
            }),
            "endless" => Ok(Self {
                tiers: tiers(&[
                    ("perfect", 0.15, 10, 100.0, 0.0),
                    ("good", 0.35, 5, 50.0, 0.0),
                ]),
                stray_press: StrayPress::Miss,
                max_life: 3.0,
                ..plain
            }),
            "pulse" => Ok(Self {
                tiers: tiers(&[("hit", 0.1, 1, 100.0, 0.25)]),
                stray_press: StrayPress::BreakCombo,
                ..plain
            }),
            "drums" => Ok(games::drums()),
            "guitar" => Ok(games::guitar()),
            "keys" => Ok(games::keys()),
            "duel" => Ok(games::duel()),
            _ => Err(Invalid(format!(
                "there is no preset \"{name}\"; use one of {}",
                PRESETS.join(", ")
            ))),
        }
    }

    /// Says what is wrong with these rules, if anything.
    pub fn check(&self) -> Result<(), Invalid> {
        if self.tiers.is_empty() {
            return Err(Invalid("tiers needs at least one entry".into()));
        }
        let (mut taken, mut narrowest) = (HashSet::from(["", MISS]), 0.0);
        for (index, tier) in self.tiers.iter().enumerate() {
            check_tier(tier, &mut taken, narrowest)
                .map_err(|error| error.at(format!("tiers[{index}]")))?;
            narrowest = tier.window;
        }
        if !self.kinds.is_empty() && taken.contains(PASSED) {
            return Err(Invalid(format!(
                "rules with kinds cannot have a tier named \"{PASSED}\""
            )));
        }
        let mut names = HashSet::from([""]);
        for (index, kind) in self.kinds.iter().enumerate() {
            let outcome = match names.insert(&kind.name) {
                true => kind.check_numbers(),
                false => Err(Invalid("name must be its own, and not empty".into())),
            };
            outcome.map_err(|error| error.at(format!("kinds[{index}]")))?;
        }
        for rank in &self.ranks {
            Invalid::unless_within("a rank's accuracy", rank.from, 0.0..=LARGEST_AMOUNT)?;
        }
        self.check_numbers()
    }

    /// The part of [`Self::check`] that leaves out the tiers, kinds and ranks.
    pub fn check_numbers(&self) -> Result<(), Invalid> {
        Invalid::unless_within(
            "early_miss_window",
            self.early_miss_window,
            0.0..=LONGEST_WINDOW,
        )?;
        Invalid::unless_within("combo_step", self.combo_step, 1..=1_000_000)?;
        Invalid::unless_within("max_multiplier", self.max_multiplier, 1..=1_000)?;
        Invalid::unless_within("tail_window_scale", self.tail_window_scale, 0.0..=10.0)?;
        Invalid::unless_within("hold_grace", self.hold_grace, 0.0..=LONGEST_WINDOW)?;
        Invalid::unless_within("max_life", self.max_life, 0.0..=LARGEST_AMOUNT)?;
        Invalid::unless_within("miss_damage", self.miss_damage, 0.0..=LARGEST_AMOUNT).map(drop)
    }

    /// What a result is called.
    pub fn name_of(&self, grade: Grade) -> &str {
        match grade {
            Grade::Tier(index) => self.tiers.get(index).map_or(MISS, |tier| &tier.name),
            Grade::Miss => MISS,
            Grade::Passed => PASSED,
        }
    }

    /// The result that has a name.
    pub fn grade_named(&self, name: &str) -> Result<Grade, Invalid> {
        let mut grades = (0..self.tiers.len())
            .map(Grade::Tier)
            .chain([Grade::Miss, Grade::Passed]);
        let grade = grades.find(|grade| self.name_of(*grade) == name);
        grade.ok_or_else(|| Invalid(format!("the rules have no tier named \"{name}\"")))
    }

    /// The kind that has a name, if it is listed.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// The best rank that an accuracy earns; empty if there is none.
    pub fn rank(&self, accuracy: f64) -> &str {
        let earned = self
            .ranks
            .iter()
            .filter(|rank| accuracy >= rank.from - 1e-9);
        earned
            .max_by(|a, b| a.from.total_cmp(&b.from))
            .map_or("", |rank| &rank.name)
    }
}

fn check_tier<'a>(
    tier: &'a Tier,
    taken: &mut HashSet<&'a str>,
    narrowest: f64,
) -> Result<(), Invalid> {
    if !taken.insert(&tier.name) {
        return Err(Invalid("name must be its own, and not \"miss\"".into()));
    }
    tier.check_numbers()?;
    Invalid::unless_within(
        "window (best tier first)",
        tier.window,
        narrowest..=LONGEST_WINDOW,
    )
    .map(drop)
}
