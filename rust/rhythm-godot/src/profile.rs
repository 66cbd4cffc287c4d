//! `RhythmProfile`: the player's streak, best scores, totals and choices.

use std::collections::BTreeMap;

use godot::classes::Time;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::profile::{Best, Moment, Play, Profile, ProfileFile};
use rhythm_core::storage::MAX_SAVE_BYTES;

use crate::data::{ScriptDictionary, from_dictionary, to_dictionary};
use crate::files;
use crate::report::{self, OrReport, explain};

/// A player's streak of days, best scores, totals and choices, kept in a file.
///
/// Get one from [method open] and keep it. Each change is saved at once, and a crash in mid-save
/// leaves the old file or the new. To carry it to another device, use [method export_to] and
/// [method merge_from]: profiles can be merged in any order, any number of times, and nothing is
/// lost or counted twice.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct RhythmProfile {
    file: ProfileFile,
}

#[godot_api]
impl RhythmProfile {
    /// The profile at `path`, such as `"user://profile.json"`, or an empty one if there is none.
    /// A damaged or newer file is renamed and never overwritten. See [method get_problem].
    #[func]
    fn open(path: GString) -> Gd<Self> {
        let log = |problem: &Invalid| report::error(&problem.clone().at("RhythmProfile"));
        let file = ProfileFile::open(files::native_path(&path), now(), log);
        Gd::from_object(Self { file })
    }

    /// Why the file was last set aside or not saved, in English, or an empty string.
    #[func]
    fn get_problem(&self) -> GString {
        self.file.problem().map_or("", |problem| &problem.0).into()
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
            let play = Play {
                game,
                key,
                score,
                details: from_dictionary(&details.0)?,
                totals: to_totals(&totals)?,
            };
            self.file.record(play, now())
        };
        let place = record().or_report("RhythmProfile.record").flatten();
        place.map_or(-1, |place| place as i64)
    }

    /// Updates the play that was last given to [method record] with its figures so far, and returns
    /// its index. Use it for a run that you recorded when a phone suspended the game, and that then
    /// went on: it still counts as one play. Its score and totals can only rise.
    #[func]
    fn amend(
        &mut self,
        score: f64,
        #[opt(default = ScriptDictionary::default())] details: ScriptDictionary,
        #[opt(default = ScriptDictionary::default())] totals: ScriptDictionary,
    ) -> i64 {
        let mut amend = || {
            self.file
                .amend(score, from_dictionary(&details.0)?, to_totals(&totals)?)
        };
        let place = amend().or_report("RhythmProfile.amend").flatten();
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
        self.file
            .profile()
            .best(&game, &key)
            .iter()
            .map(row)
            .collect()
    }

    /// The sum of one of a game's totals. `"plays"` counts the calls of [method record].
    #[func]
    fn get_total(&self, game: String, name: String) -> i64 {
        let total = self.file.profile().total(&game, &name);
        total.try_into().unwrap_or(i64::MAX)
    }

    /// How many days in a row any game was played, by the local date. It stands until a whole day
    /// has been skipped. Travel does not break it, and neither does a clock that is set back.
    #[func]
    fn get_streak(&self) -> i64 {
        self.file.profile().streak(now()) as i64
    }

    /// What [method set_choice] last stored under `name`, or an empty string.
    #[func]
    fn get_choice(&self, name: String) -> GString {
        self.file.profile().choice(&name).unwrap_or_default().into()
    }

    /// Remembers something that the player chose, such as a theme. In a merge the later one wins.
    #[func]
    fn set_choice(&mut self, name: String, value: String) {
        self.file
            .choose(&name, &value, now())
            .or_report("RhythmProfile.set_choice");
    }

    /// Writes a copy for [method merge_from]. Returns why it could not, or an empty string.
    #[func]
    fn export_to(&self, path: GString) -> GString {
        let bytes = self.file.profile().to_bytes();
        explain(bytes.and_then(|bytes| files::write(&path, &bytes)))
    }

    /// Takes in an exported profile, and leaves its file alone. Returns why it was refused or the
    /// result could not be saved, or an empty string.
    #[func]
    fn merge_from(&mut self, path: GString) -> GString {
        let other = files::read(&path, MAX_SAVE_BYTES).and_then(|bytes| {
            Profile::from_bytes(&bytes).map_err(|error| Invalid::from(error).at(&path))
        });
        explain(other.and_then(|other| self.file.merge(other)))
    }
}

fn to_totals(totals: &ScriptDictionary) -> Result<BTreeMap<String, u64>, Invalid> {
    let totals = from_dictionary(&totals.0)?
        .into_iter()
        .map(|(name, value)| {
            let cause = format!("totals: {name:?} must be an int from 0 up, not {value}");
            Ok((name, value.as_u64().ok_or(Invalid(cause))?))
        });
    totals.collect()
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
