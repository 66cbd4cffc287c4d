//! A recorded game, and its file.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::fingerprint::fingerprint;
use super::{Adjustment, BEAT_SPAN_RANGE, BEFORE_ALL, Game, Grade, Micros, TIME_LIMIT};
use crate::Invalid;
use crate::chart::{Chart, Lanes, LiveEdit, check_file_size};
use crate::json::{self, ReadError, Version};
use crate::playback::RATE_RANGE;
use crate::rules::Rules;
use crate::tempo::{BEAT_RANGE, TempoMap};

const VERSION: u32 = 2;
/// The version of the judging itself. It rises with any change that could give an input another
/// result, and the old ways stay for the replays that were played by them.
pub(super) const JUDGING: u32 = 2;

/// Why a replay cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// Its file is newer or damaged.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// It was recorded on other notes. The text says how they differ.
    #[error("the replay is of another chart: {0}")]
    AnotherChart(String),
}

impl From<ReplayError> for Invalid {
    fn from(error: ReplayError) -> Self {
        Self(error.to_string())
    }
}

/// Anything but the passing of time that can change a result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// A lane went down.
    Press {
        /// From 0.
        lane: usize,
        /// How long before its step it happened.
        #[serde(default, skip_serializing_if = "is_zero")]
        late: Micros,
        /// The one note that it was aimed at.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<usize>,
        /// Whether it was a key's, which also flicks.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        flicks: bool,
    },
    /// A lane came up.
    Release {
        /// From 0.
        lane: usize,
        /// How long before its step it happened.
        #[serde(default, skip_serializing_if = "is_zero")]
        late: Micros,
        /// The one note that it was aimed at.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<usize>,
    },
    /// A lane went down in a pause.
    Grip {
        /// From 0.
        lane: usize,
        /// The one note that it was aimed at.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<usize>,
    },
    /// A lane was flicked.
    Flick {
        /// From 0.
        lane: usize,
        /// How long before its step it happened.
        #[serde(default, skip_serializing_if = "is_zero")]
        late: Micros,
        /// The one note that it was aimed at.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<usize>,
        /// Which way.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        direction: String,
    },
    /// Something was done on the beat.
    Beat {
        /// The span whose nearest multiple it is graded against.
        beats: f64,
        /// How long before its step it happened.
        #[serde(default, skip_serializing_if = "is_zero")]
        late: Micros,
    },
    /// The game's script decided a note.
    Resolve {
        /// Its index in the chart.
        note: usize,
        /// Its result.
        grade: Grade,
    },
    /// The game's script changed the totals.
    Adjust(Adjustment),
    /// The game was kept to these lanes.
    Lanes(Lanes),
    /// The song's speed changed.
    Rate(f64),
    /// The game began or ceased to play itself.
    Auto(bool),
    /// The notes before this time get no result.
    Skip(Micros),
    /// The notes from this time on are pending again.
    Rewind(Micros),
    /// A loop between two beats was set or cleared.
    Loop(Option<[f64; 2]>),
    /// The loop went back to its start.
    Wrap,
    /// The song reached the first beat, and went on from the second.
    Jump([f64; 2]),
    /// The chart changed.
    Edit(LiveEdit),
}

impl Act {
    /// The lane of an input, and the note if it was aimed at one.
    pub fn aim(&self) -> Option<(usize, Option<usize>)> {
        match *self {
            Self::Press { lane, note, .. }
            | Self::Release { lane, note, .. }
            | Self::Grip { lane, note }
            | Self::Flick { lane, note, .. } => Some((lane, note)),
            _ => None,
        }
    }

    /// Whether notes can be pending after it when none was before.
    pub(super) fn can_add_notes(&self) -> bool {
        match self {
            Self::Jump([at, to]) => to < at,
            Self::Rewind(_)
            | Self::Lanes(_)
            | Self::Loop(Some(_))
            | Self::Edit(LiveEdit::Append { .. }) => true,
            _ => false,
        }
    }

    /// Whether the song went on from another time.
    pub fn moves_song(&self) -> bool {
        matches!(
            self,
            Self::Skip(_) | Self::Rewind(_) | Self::Wrap | Self::Jump(_)
        )
    }
}

fn is_zero(time: &Micros) -> bool {
    *time == 0
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub at: Micros,
    pub act: Act,
}

impl Step {
    fn check(&self, rules: &Rules) -> Result<(), Invalid> {
        let check_time = |name, time| {
            Invalid::unless_within(name, time, -2 * TIME_LIMIT..=2 * TIME_LIMIT).map(drop)
        };
        check_time("at", self.at)?;
        match self.act {
            Act::Press { late, .. } | Act::Release { late, .. } | Act::Flick { late, .. } => {
                check_time("late", late)
            }
            Act::Beat { beats, late } => Invalid::unless_within("beats", beats, BEAT_SPAN_RANGE)
                .and(check_time("late", late)),
            Act::Resolve {
                grade: Grade::Tier(tier),
                ..
            } => Invalid::unless_within("tier", tier, 0..=rules.tiers.len() - 1).map(drop),
            Act::Skip(time) | Act::Rewind(time) => check_time("its time", time),
            Act::Rate(rate) => Invalid::unless_within("rate", rate, RATE_RANGE).map(drop),
            Act::Jump(beats) => beats.into_iter().try_for_each(|beat| {
                Invalid::unless_within("the jump's beat", beat, BEAT_RANGE).map(drop)
            }),
            Act::Loop(Some([from, to])) => {
                Invalid::unless_within("the loop's start", from, *BEAT_RANGE.start()..=to)
                    .and(Invalid::unless_within("the loop's end", to, BEAT_RANGE))
                    .map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// What a chart is known by. The title and the count only serve to explain a refusal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChartMark {
    title: String,
    note_count: usize,
    fingerprint: String,
    /// The map at the start, if any step or note counts in its beats. The notes alone do not settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    timing: Option<TempoMap>,
}

impl ChartMark {
    fn refuse(&self, chart: &Chart) -> ReplayError {
        ReplayError::AnotherChart(format!(
            "{:?} with {} notes, and the {} notes of {:?} are not the same",
            self.title,
            self.note_count,
            chart.notes().len(),
            chart.info.title
        ))
    }

    /// The map on which the game began, if it was played on `chart`. A game from before an imported
    /// chart's time zero was corrected had its notes where the file has them.
    fn tempo_in(&self, chart: &Chart, rules: &Rules) -> Option<TempoMap> {
        let fits = |tempo: &TempoMap| fingerprint(chart.notes(), tempo, rules) == self.fingerprint;
        let own = Some(chart.tempo.clone()).filter(fits);
        let own = own.or_else(|| chart.source_tempo().filter(fits))?;
        self.timing
            .clone()
            .map_or(Some(own), |stored| Some(stored).filter(fits))
    }
}

/// All that is needed, with the chart, to get a game's results again on any machine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a replay")]
pub struct Replay {
    version: Version<VERSION>,
    /// Version 1 of the file does not say, and was judged by version 1.
    #[serde(default = "first_judging")]
    judging: u32,
    chart: ChartMark,
    rules: Rules,
    steps: Vec<Step>,
}

fn first_judging() -> u32 {
    1
}

impl Replay {
    pub(super) fn of(game: &Game) -> Self {
        let (chart, rules) = (&game.source, game.rules.clone());
        let step_counts_beats = |step: &Step| {
            matches!(
                step.act,
                Act::Edit(_) | Act::Loop(Some(_)) | Act::Beat { .. } | Act::Jump(_)
            )
        };
        let counts_beats = game.steps.iter().any(step_counts_beats)
            || !rules.kinds.is_empty()
            || chart.notes().iter().any(|note| !note.path().is_empty());
        Self {
            version: Version,
            judging: game.judging,
            chart: ChartMark {
                title: chart.info.title.clone(),
                note_count: chart.notes().len(),
                fingerprint: fingerprint(chart.notes(), &chart.tempo, &rules),
                timing: counts_beats.then(|| chart.tempo.clone()),
            },
            rules,
            steps: game.steps.clone(),
        }
    }

    /// The version of the judging that it was played by.
    pub fn judging(&self) -> u32 {
        self.judging
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Refuses any chart but the one that it was played on, exactly as that was.
    pub(crate) fn check_fingerprint(&self, chart: &Chart, own: &str) -> Result<(), ReplayError> {
        match self.chart.fingerprint == own {
            true => Ok(()),
            false => Err(self.chart.refuse(chart)),
        }
    }

    /// The rules, and the steps that repeat the game on `chart`.
    pub(super) fn script_for(&self, chart: &Chart) -> Result<(Rules, VecDeque<Step>), ReplayError> {
        self.check_chart(chart)?;
        let other_tempo = self
            .chart
            .tempo_in(chart, &self.rules)
            .filter(|it| *it != chart.tempo);
        let retime = other_tempo.map(|tempo| Step {
            at: BEFORE_ALL,
            act: Act::Edit(LiveEdit::Retime(Box::new(tempo))),
        });
        let steps = retime.into_iter().chain(self.steps.iter().cloned());
        Ok((self.rules.clone(), steps.collect()))
    }

    /// Refuses a chart whose notes are not the ones that it was played on.
    pub fn check_chart(&self, chart: &Chart) -> Result<(), ReplayError> {
        if self.chart.tempo_in(chart, &self.rules).is_none() {
            return Err(self.chart.refuse(chart));
        }
        for (index, step) in self.steps.iter().enumerate() {
            if let Some((lane, _)) = step.act.aim() {
                Invalid::unless_within("lane", lane, 0..=chart.lanes() - 1).map_err(|error| {
                    ReplayError::AnotherChart(format!("steps[{index}]: {error}"))
                })?;
            }
        }
        Ok(())
    }

    /// Whether it was played on a chart with these notes.
    pub fn fits(&self, chart: &Chart) -> bool {
        self.check_chart(chart).is_ok()
    }

    /// Reads a replay file.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ReadError> {
        check_file_size(bytes.len() as u64)?;
        let replay: Self = json::read_versioned(bytes, VERSION)?;
        if replay.judging > JUDGING {
            return Err(ReadError::Newer {
                version: replay.judging,
                newest: JUDGING,
            });
        }
        Invalid::unless_within("judging", replay.judging, 1..=JUDGING)?;
        replay.rules.check().map_err(|error| error.at("rules"))?;
        for (index, step) in replay.steps.iter().enumerate() {
            step.check(&replay.rules)
                .map_err(|error| error.at(format!("steps[{index}]")))?;
        }
        Ok(replay)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        // Only maps with keys that are not text can fail, and a replay has none.
        serde_json::to_string(self).unwrap_or_default()
    }
}
