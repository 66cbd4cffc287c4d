//! The calibration file in `user://`. It is read afresh each time, as several nodes may share it.

use godot::classes::AudioServer;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Offsets, Store};

use super::CLASS;
use crate::files::native_path;
use crate::report::{self, OrReport};

const FILE: &str = "user://rhythm_calibration.json";

/// The name of the present output device.
pub fn device() -> String {
    AudioServer::singleton().get_output_device().to_string()
}

/// A file that cannot be read is logged, and counts as empty.
pub fn load() -> Store {
    let store = Store::load(&native_path(&FILE.into()));
    store.or_report(CLASS).unwrap_or_default()
}

/// The offsets of the present output device.
pub fn offsets() -> Option<Offsets> {
    load().offsets(&device())
}

/// What `change` gave, unless it refused.
pub fn edit<T>(change: impl FnOnce(&mut Store, &str) -> Result<T, Invalid>) -> Option<T> {
    let log = |problem: &Invalid| report::error(&problem.clone().at(CLASS));
    Store::edit(
        &native_path(&FILE.into()),
        |store| change(store, &device()),
        log,
    )
    .or_report(CLASS)
}
