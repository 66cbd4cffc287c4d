//! `RhythmProfile`: the player's streak, best scores, totals and choices.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use godot::classes::{ProjectSettings, Time};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::profile::{Best, Moment, Play, Profile};
use rhythm_core::storage::{MAX_OWN_BYTES, Outcome};

use crate::data::{ScriptDictionary, from_dictionary, to_dictionary};
use crate::files;
use crate::report::{self, OrReport};

/// A player's streak of days, best scores, totals and choices, kept in a file.
///
/// Get one from [method open] and keep it. Each change is saved at once, and a crash in mid-save
/// leaves the old file or the new. To carry it to another device, use [method export_to] and
/// [method merge_from]: profiles can be merged in any order, any number of times, and nothing is
/// lost or counted twice.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct RhythmProfile {
    profile: Profile,
    path: PathBuf,
    sitting: String,
    problem: GString,
}

#[godot_api]
impl RhythmProfile {
    /// The profile at `path`, such as `"user://profile.json"`, or an empty one if there is none.
    /// A damaged or newer file is renamed and never overwritten. See [method get_problem].
    #[func]
    fn open(path: GString) -> Gd<Self> {
        let native = ProjectSettings::singleton().globalize_path(&path);
        let mut this = Self {
            profile: Profile::default(),
            path: native.to_string().into(),
            // The system's randomness, which a game's own seed() does not touch.
            sitting: format!("{:016x}", RandomState::new().hash_one(now().unix)),
            problem: GString::new(),
        };
        if let Outcome::SetAside(reason) | Outcome::InTheWay(reason) =
            this.profile.read_own(&this.path)
        {
            this.complain(reason);
        }
        Gd::from_object(this)
    }

    /// Why the file was last set aside or not saved, in English, or an empty string.
    #[func]
    fn get_problem(&self) -> GString {
        self.problem.clone()
    }

    /// Adds a finished game, and counts today as played. Returns its index in
    /// [method get_best], where 0 is a new record, or -1 if it is not among the best ten.
    ///
    /// `key` is any text that names one of the game's tables, such as a song and its difficulty.
    /// `details` are numbers, bools and text to keep with the score. `totals` are whole numbers,
    /// from 0 up, to add to [method get_total].
    #[func]
    fn record(
        &mut self,
        game: String,
        key: String,
        score: f64,
        #[opt(default = ScriptDictionary::default())] details: ScriptDictionary,
        #[opt(default = ScriptDictionary::default())] totals: ScriptDictionary,
    ) -> i64 {
        let record = || {
            let totals = from_dictionary(&totals.0)?
                .into_iter()
                .map(|(name, value)| {
                    let cause = format!("totals: {name:?} must be an int from 0 up, not {value}");
                    Ok((name, value.as_u64().ok_or(Invalid(cause))?))
                });
            let play = Play {
                game,
                key,
                score,
                details: from_dictionary(&details.0)?,
                totals: totals.collect::<Result<_, Invalid>>()?,
            };
            self.profile.record(play, &self.sitting, now())
        };
        let Some(place) = record().or_report("RhythmProfile.record") else {
            return -1;
        };
        self.save();
        place.map_or(-1, |place| place as i64)
    }

    /// Up to ten results, from the highest. Each has its `score`, its `time` in seconds since 1970,
    /// and the `details` that [method record] was given.
    #[func]
    fn get_best(&self, game: String, key: String) -> Array<VarDictionary> {
        let row = |best: &Best| {
            let details = to_dictionary(&best.details);
            vdict! { "score" => best.score, "time" => best.time, "details" => &details }
        };
        self.profile.best(&game, &key).iter().map(row).collect()
    }

    /// The sum of one of a game's totals. `"plays"` counts the calls of [method record].
    #[func]
    fn get_total(&self, game: String, name: String) -> i64 {
        let total = self.profile.total(&game, &name);
        total.try_into().unwrap_or(i64::MAX)
    }

    /// How many days in a row any game was played, by the local date. It stands until a whole day
    /// has been skipped. Travel does not break it, and neither does a clock that is set back.
    #[func]
    fn get_streak(&self) -> i64 {
        self.profile.streak(now()) as i64
    }

    /// What [method set_choice] last stored under `name`, or an empty string.
    #[func]
    fn get_choice(&self, name: String) -> GString {
        self.profile.choice(&name).unwrap_or_default().into()
    }

    /// Remembers something that the player chose, such as a theme. In a merge the later one wins.
    #[func]
    fn set_choice(&mut self, name: String, value: String) {
        let chosen = self.profile.choose(&name, &value, now());
        if chosen.or_report("RhythmProfile.set_choice").is_some() {
            self.save();
        }
    }

    /// Writes a copy for [method merge_from]. Returns why it could not, or an empty string.
    #[func]
    fn export_to(&self, path: GString) -> GString {
        let bytes = self.profile.to_bytes();
        explain(bytes.and_then(|bytes| files::write(&path, &bytes)))
    }

    /// Takes in an exported profile, and leaves its file alone. Returns why it was refused, or an
    /// empty string.
    #[func]
    fn merge_from(&mut self, path: GString) -> GString {
        let other = files::read(&path, MAX_OWN_BYTES)
            .and_then(|bytes| Profile::from_bytes(&bytes).map_err(|fault| fault.at(&path)));
        explain(other.map(|other| {
            self.profile.merge(other);
            self.save();
        }))
    }
}

impl RhythmProfile {
    fn save(&mut self) {
        if let Ok(Some(reason)) | Err(reason) = self.profile.save(&self.path) {
            self.complain(reason);
        }
    }

    fn complain(&mut self, reason: Invalid) {
        self.problem = reason.0.as_str().into();
        report::error(&reason.at("RhythmProfile"));
    }
}

fn now() -> Moment {
    let time = Time::singleton();
    let minutes = time.get_time_zone_from_system().get("bias");
    let minutes: Option<i32> = minutes.and_then(|minutes| minutes.try_to().ok());
    Moment {
        unix: time.get_unix_time_from_system() as i64,
        zone: minutes.unwrap_or(0) * 60,
    }
}

fn explain(outcome: Result<(), Invalid>) -> GString {
    outcome.map_or_else(|fault| fault.0.as_str().into(), |()| GString::new())
}
