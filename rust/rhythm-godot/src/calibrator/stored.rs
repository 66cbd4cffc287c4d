//! The calibration file in `user://`. It is read afresh each time, as several nodes may share it.

use godot::classes::AudioServer;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Offsets, Store};

use super::CLASS;
use crate::files::native_path;
use crate::report::{self, OrReport};

const FILE: &str = "user://rhythm_calibration.json";

/// What a player's offsets are kept under: the name of the present output device, and for all but
/// the first player their number.
pub fn device(player: u8) -> String {
    let name = AudioServer::singleton().get_output_device();
    match player {
        0 => name.to_string(),
        _ => format!("{name} (player {})", u32::from(player) + 1),
    }
}

/// A file that cannot be read is logged, and counts as empty.
pub fn load() -> Store {
    let store = Store::load(&native_path(&FILE.into()));
    store.or_report(CLASS).unwrap_or_default()
}

/// The offsets of a player on the present output device. One who has none has the first player's.
pub fn offsets(player: u8) -> Option<Offsets> {
    let store = load();
    store
        .offsets(&device(player))
        .or_else(|| store.offsets(&device(0)))
}

/// What `change` gave, unless it refused.
pub fn edit<T>(
    player: u8,
    change: impl FnOnce(&mut Store, &str) -> Result<T, Invalid>,
) -> Option<T> {
    let log = |problem: &Invalid| report::error(&problem.clone().at(CLASS));
    Store::edit(
        &native_path(&FILE.into()),
        |store| change(store, &device(player)),
        log,
    )
    .or_report(CLASS)
}
