//! The profile as a file.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::{Moment, Named, PLAYS, Play, Profile};
use crate::Invalid;
use crate::chart::Data;
use crate::json::{self, ReadError};
use crate::storage::{self, MAX_SAVE_BYTES, Outcome};

pub const VERSION: u32 = 1;

impl Profile {
    /// Reads an exported or a stored profile.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        storage::check_size("the file", bytes.len() as u64, MAX_SAVE_BYTES)?;
        // Merging puts the tables of an edited file in order.
        let mut profile = Self::default();
        profile.merge(json::read_versioned(bytes, VERSION)?);
        Ok(profile)
    }

    /// The file's contents. Equal profiles give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Invalid> {
        storage::to_bytes(self)
    }

    /// Merges in the file at `path`. A damaged or newer one is set aside.
    pub fn load(&mut self, path: &Path) -> Outcome {
        storage::load(path, |bytes| {
            self.merge(json::read_versioned(bytes, VERSION)?);
            Ok(())
        })
    }

    /// Replaces the file at `path` whole, or leaves it as it was. What another process has put
    /// there is merged in first. It returns the reason if that file had to be set aside.
    pub fn save(&mut self, path: &Path) -> Result<Option<Invalid>, Invalid> {
        let _lock = storage::lock(path);
        let set_aside = match self.load(path) {
            Outcome::Read => None,
            Outcome::SetAside(reason) => Some(reason),
            Outcome::Blocked(reason) => return Err(reason),
        };
        storage::save(path, self).map(|()| set_aside)
    }
}

/// A play as it was last recorded or amended.
#[derive(Debug)]
struct LastPlay {
    play: Play,
    time: i64,
    revision: u64,
}

/// A profile that saves each change. A change that could not be saved is saved with the next.
#[derive(Debug)]
pub struct ProfileFile {
    profile: Profile,
    path: PathBuf,
    run_id: String,
    last: Option<LastPlay>,
    problem: Option<Invalid>,
    log: fn(&Invalid),
}

impl ProfileFile {
    /// `log` is told each time that the file is set aside or cannot be saved.
    pub fn open(path: PathBuf, now: Moment, log: fn(&Invalid)) -> Self {
        let mut profile = Profile::default();
        let problem = profile.load(&path).problem().cloned().inspect(log);
        Self {
            profile,
            path,
            // The system's randomness, which a game's own seed() does not touch.
            run_id: format!("{:016x}", RandomState::new().hash_one(now.unix)),
            last: None,
            problem,
            log,
        }
    }

    /// All that is known, saved or not.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Why the file was last set aside or not saved.
    pub fn problem(&self) -> Option<&Invalid> {
        self.problem.as_ref()
    }

    /// See [`Profile::record`]. A failed save is only logged, as the play still has its place.
    pub fn record(&mut self, play: Play, now: Moment) -> Result<Option<usize>, Invalid> {
        let place = self.profile.record(play.clone(), &self.run_id, now)?;
        let (time, revision) = (now.unix, 0);
        self.last = Some(LastPlay {
            play,
            time,
            revision,
        });
        let _ = self.save();
        Ok(place)
    }

    /// Gives the play that was recorded last its figures so far, and returns its place. Its score
    /// and totals cannot fall, since a merge with an earlier copy would raise them again.
    pub fn amend(
        &mut self,
        score: f64,
        details: Data,
        totals: Named<u64>,
    ) -> Result<Option<usize>, Invalid> {
        let no_play = || Invalid("there is no play to amend: call record first".into());
        let last = self.last.as_mut().ok_or_else(no_play)?;
        let mut gain = Play {
            score,
            details,
            totals,
            ..last.play.clone()
        };
        gain.check()?;
        if score < last.play.score {
            return Err(Invalid(format!(
                "score cannot fall from {} to {score}",
                last.play.score
            )));
        }
        gain.totals.remove(PLAYS);
        for (name, amount) in &mut gain.totals {
            let counted = last.play.totals.entry(name.clone()).or_default();
            *amount = amount.saturating_sub(*counted);
            *counted += *amount;
        }
        (last.play.score, last.revision) = (score, last.revision + 1);
        let place = self
            .profile
            .add(gain, &self.run_id, last.time, last.revision);
        let _ = self.save();
        Ok(place)
    }

    /// See [`Profile::choose`]. A failed save is only logged.
    pub fn choose(&mut self, name: &str, value: &str, now: Moment) -> Result<(), Invalid> {
        self.profile.choose(name, value, now)?;
        let _ = self.save();
        Ok(())
    }

    /// Fails if the result was not saved, lest the player delete the only copy of `other`.
    pub fn merge(&mut self, other: Profile) -> Result<(), Invalid> {
        self.profile.merge(other);
        self.save()
    }

    fn save(&mut self) -> Result<(), Invalid> {
        let saved = self.profile.save(&self.path);
        if let Ok(Some(problem)) | Err(problem) = &saved {
            (self.log)(problem);
            self.problem = Some(problem.clone());
        }
        saved.map(drop)
    }
}
