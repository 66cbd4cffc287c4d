//! The calibration file in `user://`. It is read afresh each time, as several nodes may share it.

use std::path::PathBuf;

use godot::classes::{AudioServer, ProjectSettings};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Offsets, Store};

use super::CLASS;
use crate::report::OrReport;

const FILE: &str = "user://rhythm_calibration.json";

/// The name of the present output device.
pub fn device() -> String {
    AudioServer::singleton().get_output_device().to_string()
}

/// There is none while a file that cannot be read is in the way.
pub fn load() -> Option<Store> {
    // The first try sets a damaged file aside, so the second starts afresh.
    let first = Store::load(&path()).or_report(CLASS);
    first.or_else(|| Store::load(&path()).ok())
}

/// The offsets of the present output device.
pub fn offsets() -> Option<Offsets> {
    load()?.offsets(&device())
}

/// What `change` gave, unless it refused. A failure to save is logged, and undoes nothing.
pub fn edit<T>(change: impl FnOnce(&mut Store, &str) -> Result<T, Invalid>) -> Option<T> {
    let Some(mut store) = load() else {
        return change(&mut Store::default(), &device()).or_report(CLASS);
    };
    let outcome = change(&mut store, &device()).or_report(CLASS)?;
    store.save(&path()).or_report(CLASS);
    Some(outcome)
}

fn path() -> PathBuf {
    let native = ProjectSettings::singleton().globalize_path(FILE);
    native.to_string().into()
}
