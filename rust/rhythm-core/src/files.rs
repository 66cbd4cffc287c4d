//! Reading files and folders by paths that are text, with `/` between their steps.
//!
//! A path is the system's own or one of Godot's, such as `res://songs/a.ogg`. The engine and the
//! command each supply a [`Files`], so that both find the same charts and the same audio.

mod disk;
mod listing;
pub mod names;

use std::io::{Read, Seek};
use std::path::PathBuf;

use crate::Invalid;

pub use disk::Disk;
pub use listing::Entry;
pub(crate) use listing::Listing;

/// The root of a Godot project.
pub const PROJECT: &str = "res://";

/// An open file.
pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

/// A file system.
pub trait Files {
    /// Opens a file, which any thread may read. A refusal does not name the path.
    fn open(&self, path: &str) -> Result<Box<dyn Reader + Send>, Invalid>;

    /// What a folder holds, in any order. One that cannot be read holds nothing.
    fn entries(&self, folder: &str) -> Vec<Entry>;

    /// The system's own path for `path`, if it has one. No file need be there.
    fn on_disk(&self, path: &str) -> Option<PathBuf>;

    /// Where `path` leads once its links are followed, if anything is there.
    fn real_path(&self, path: &str) -> Option<PathBuf> {
        self.on_disk(path)?.canonicalize().ok()
    }
}

/// Whether a path is in the Godot project.
pub fn is_in_project(path: &str) -> bool {
    path.starts_with(PROJECT)
}

/// The path of `name` in `folder`.
pub fn join(folder: &str, name: &str) -> String {
    let needs_slash = !folder.is_empty() && !folder.ends_with('/');
    format!("{folder}{}{name}", if needs_slash { "/" } else { "" })
}

/// A path's folder and its last step, which is empty for a root such as `/`, `C:/` or `res://`.
pub fn split(path: &str) -> (&str, &str) {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    match folder.strip_suffix('/') {
        Some(bare) if !bare.is_empty() && !bare.ends_with(['/', ':']) => (bare, name),
        _ => (folder, name),
    }
}

pub(crate) fn unreadable(error: std::io::Error) -> Invalid {
    Invalid(match error.kind() {
        std::io::ErrorKind::NotFound => "the file is missing".into(),
        kind => format!("cannot be read ({kind})"),
    })
}
