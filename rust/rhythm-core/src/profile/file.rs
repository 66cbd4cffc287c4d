//! The profile as a file.

use std::path::Path;

use super::Profile;
use crate::storage::{self, MAX_OWN_BYTES, Outcome};
use crate::{Invalid, json};

pub const VERSION: u32 = 1;

impl Profile {
    /// Reads an exported or a stored profile.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        storage::check_size("the file", bytes.len() as u64, MAX_OWN_BYTES)?;
        // Merging puts the tables of an edited file in order.
        let mut profile = Self::default();
        profile.merge(json::read_versioned(bytes, VERSION)?);
        Ok(profile)
    }

    /// The file's contents. Equal profiles give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Invalid> {
        storage::own_bytes(self)
    }

    /// Merges in the player's own file. A damaged or newer one is set aside.
    pub fn read_own(&mut self, path: &Path) -> Outcome {
        storage::read_own(path, |bytes| {
            json::read_versioned(bytes, VERSION).map(|stored| self.merge(stored))
        })
    }

    /// Replaces the player's own file whole, or leaves it as it was. What another process has put
    /// there is merged in first. It returns the reason if that file had to be set aside.
    pub fn save(&mut self, path: &Path) -> Result<Option<Invalid>, Invalid> {
        let set_aside = match self.read_own(path) {
            Outcome::Read => None,
            Outcome::SetAside(reason) => Some(reason),
            Outcome::InTheWay(reason) => return Err(reason),
        };
        storage::save_own(path, self).map(|()| set_aside)
    }
}
