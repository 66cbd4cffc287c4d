//! The file that keeps the offsets of each output device, and the player's named profiles.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Offsets;
use crate::Invalid;
use crate::json::{self, Version};
use crate::storage::{self, Outcome};

const VERSION: u32 = 1;
const LONGEST_NAME: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a device's calibration")]
struct Device {
    offsets: Offsets,
    /// The profile that these offsets were last taken from or kept as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
}

/// Every stored calibration.
///
/// A profile is a copy that changes only when it is kept again, so calibrating for new headphones
/// never spoils the profile of the speakers. Spaces around its name do not count.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "stored calibrations")]
pub struct Store {
    version: Version<VERSION>,
    devices: BTreeMap<String, Device>,
    profiles: BTreeMap<String, Offsets>,
}

impl Store {
    /// A missing file is an empty store. A damaged or newer one is refused and set aside.
    pub fn load(path: &Path) -> Result<Self, Invalid> {
        let (store, outcome) = Self::load_or_empty(path);
        outcome.problem().cloned().map_or(Ok(store), Err)
    }

    /// Loads, changes and saves the file, and returns what `change` did. Trouble with the file goes
    /// to `log` and undoes nothing, so that new offsets hold at least until the game ends.
    pub fn edit<T>(
        path: &Path,
        change: impl FnOnce(&mut Self) -> Result<T, Invalid>,
        mut log: impl FnMut(&Invalid),
    ) -> Result<T, Invalid> {
        let _lock = storage::lock(path);
        let (mut store, outcome) = Self::load_or_empty(path);
        outcome.problem().map(&mut log);
        let changed = change(&mut store)?;
        if !matches!(outcome, Outcome::Blocked(_)) {
            let _ = store.save(path).inspect_err(log);
        }
        Ok(changed)
    }

    fn load_or_empty(path: &Path) -> (Self, Outcome) {
        let mut store = Self::default();
        let outcome = storage::load(path, |bytes| Self::parse(bytes).map(|read| store = read));
        (store, outcome)
    }

    fn parse(bytes: &[u8]) -> Result<Self, Invalid> {
        let store: Self = json::read_versioned(bytes, VERSION)?;
        let devices = store.devices.iter();
        let devices = devices.map(|(name, device)| (name, &device.offsets));
        for (name, offsets) in devices.chain(&store.profiles) {
            offsets
                .checked()
                .map_err(|invalid| invalid.at(format_args!("{name:?}")))?;
        }
        Ok(store)
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&self, path: &Path) -> Result<(), Invalid> {
        storage::save(path, self)
    }

    /// The offsets in use on `device`, if it has any.
    pub fn offsets(&self, device: &str) -> Option<Offsets> {
        self.devices.get(device).map(|device| device.offsets)
    }

    /// Makes these the offsets in use on `device`.
    pub fn set_offsets(&mut self, device: &str, offsets: Offsets) -> Result<(), Invalid> {
        let offsets = offsets.checked()?;
        let profile = self.profile(device).map(str::to_owned);
        self.devices
            .insert(device.into(), Device { offsets, profile });
        Ok(())
    }

    /// The profile in use on `device`. There is none once their offsets differ.
    pub fn profile(&self, device: &str) -> Option<&str> {
        let Device { offsets, profile } = self.devices.get(device)?;
        let name = profile.as_deref()?;
        (self.profiles.get(name) == Some(offsets)).then_some(name)
    }

    /// The names of all profiles, in order.
    pub fn profiles(&self) -> impl Iterator<Item = &str> {
        self.profiles.keys().map(String::as_str)
    }

    /// Keeps `offsets` under `name`, in place of any profile of that name, and uses it on `device`.
    pub fn save_profile(
        &mut self,
        device: &str,
        name: &str,
        offsets: Offsets,
    ) -> Result<(), Invalid> {
        let length = name.trim().chars().count();
        Invalid::unless_within("the length of a profile's name", length, 1..=LONGEST_NAME)?;
        self.profiles.insert(name.trim().into(), offsets.checked()?);
        self.use_profile(device, name).map(drop)
    }

    /// Gives `device` the offsets of a profile, and returns them.
    pub fn use_profile(&mut self, device: &str, name: &str) -> Result<Offsets, Invalid> {
        let offsets = *self.profiles.get(name.trim()).ok_or(unknown(name))?;
        let profile = Some(name.trim().into());
        self.devices
            .insert(device.into(), Device { offsets, profile });
        Ok(offsets)
    }

    /// Devices that use it keep its offsets.
    pub fn delete_profile(&mut self, name: &str) -> Result<(), Invalid> {
        let deleted = self.profiles.remove(name.trim());
        deleted.map(drop).ok_or(unknown(name))
    }
}

fn unknown(name: &str) -> Invalid {
    Invalid(format!("there is no profile named {name:?}"))
}
