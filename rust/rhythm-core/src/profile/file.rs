//! The profile as a file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Profile;
use crate::{Invalid, json, storage};

/// The largest file that is read or written.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

/// What became of reading the player's own file.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// It was merged in, or there was none.
    Read,
    /// It was damaged or newer, and now has another name.
    SetAside(Invalid),
    /// It cannot be used and is still there, so it must not be saved over.
    InTheWay(Invalid),
}

impl Profile {
    /// Reads an exported or a stored profile.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        check_size(bytes)?;
        // Merging puts the tables of an edited file in order.
        let mut profile = Self::default();
        profile.merge(json::read_versioned(bytes, VERSION)?);
        Ok(profile)
    }

    /// The file's contents. Equal profiles give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Invalid> {
        let text =
            serde_json::to_string_pretty(self).map_err(|error| Invalid(error.to_string()))?;
        let bytes = (text + "\n").into_bytes();
        check_size(&bytes).map(|()| bytes)
    }

    /// Merges in the player's own file. A damaged or newer one is set aside.
    pub fn read_own(&mut self, path: &Path) -> Outcome {
        let explain = |cause: String| Invalid(cause).at(path.display());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        match read.map(|_| Self::from_bytes(&bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Outcome::Read,
            Err(error) => Outcome::InTheWay(explain(format!("cannot be read: {error}"))),
            Ok(Ok(stored)) => {
                self.merge(stored);
                Outcome::Read
            }
            Ok(Err(fault)) => match storage::set_aside(path) {
                Ok(aside) => Outcome::SetAside(explain(format!(
                    "{fault}; it was set aside as {}",
                    aside.display()
                ))),
                Err(error) => Outcome::InTheWay(explain(format!(
                    "{fault}; it could not be set aside: {error}"
                ))),
            },
        }
    }

    /// Replaces the player's own file whole, or leaves it as it was. What another process has put
    /// there is merged in first. It returns the reason if that file had to be set aside.
    pub fn save(&mut self, path: &Path) -> Result<Option<Invalid>, Invalid> {
        let set_aside = match self.read_own(path) {
            Outcome::Read => None,
            Outcome::SetAside(reason) => Some(reason),
            Outcome::InTheWay(reason) => return Err(reason),
        };
        let write = |bytes: Vec<u8>| {
            storage::write_atomically(path, &bytes).map_err(|error| Invalid(error.to_string()))
        };
        let saved = self.to_bytes().and_then(write);
        saved
            .map(|()| set_aside)
            .map_err(|fault| fault.at("cannot be saved").at(path.display()))
    }
}

fn check_size(bytes: &[u8]) -> Result<(), Invalid> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Invalid(format!(
            "the profile is larger than the limit of {limit} MiB"
        )));
    }
    Ok(())
}
