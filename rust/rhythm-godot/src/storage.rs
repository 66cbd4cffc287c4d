//! `RhythmStorage`: the core's safe saving, for a game's own files.

use godot::prelude::*;
use rhythm_core::storage::{self, MAX_SAVE_BYTES};

use crate::files;
use crate::report::explain;

/// Saves a game's own files, such as its settings, so that a crash or a full disk loses nothing.
#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
pub struct RhythmStorage;

#[godot_api]
impl RhythmStorage {
    /// Replaces the file at `path` with up to 32 MiB of `text`, or leaves it as it was. Returns why
    /// it could not, or an empty string.
    #[func]
    fn save_text(path: GString, text: String) -> GString {
        let size = storage::check_size("the text", text.len() as u64, MAX_SAVE_BYTES);
        let size = size.map_err(|error| error.at(&path));
        explain(size.and_then(|()| files::write(&path, text.as_bytes())))
    }

    /// Renames a file that you cannot read to a free name ending in `.unreadable` or the like, so
    /// that the next save does not destroy it. Returns that name, or an empty string if it failed.
    #[func]
    fn set_aside(path: GString) -> String {
        let aside = storage::set_aside(&files::native_path(&path)).unwrap_or_default();
        aside.file_name().unwrap_or_default().display().to_string()
    }
}
