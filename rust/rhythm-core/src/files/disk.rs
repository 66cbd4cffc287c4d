//! The system's own files.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Component, Path, PathBuf};

use super::{Entry, Files, PROJECT, Reader, join, unreadable};
use crate::Invalid;

/// The system's own files, and those of a Godot project that has not been exported.
#[derive(Debug, Clone, Default)]
pub struct Disk {
    /// The folder that `res://` stands for.
    project: Option<PathBuf>,
}

impl Disk {
    /// The files as a game would see them from `folder`: `res://` is the project that it is in.
    pub fn around(folder: &Path) -> Self {
        let folder = folder.canonicalize().unwrap_or_default();
        let project = (folder.ancestors()).find(|it| it.join("project.godot").is_file());
        Self {
            project: project.map(Path::to_owned),
        }
    }

    /// The full path that a game would have for `folder`.
    pub fn path_of(&self, folder: &Path) -> io::Result<String> {
        let real = folder.canonicalize()?;
        if let Some(Ok(within)) = self.project.as_ref().map(|root| real.strip_prefix(root)) {
            return Ok(format!("{PROJECT}{}", to_text(within)));
        }
        let full: PathBuf = std::path::absolute(folder)?.components().collect();
        let climbs = full.components().any(|it| it == Component::ParentDir);
        Ok(to_text(if climbs { &real } else { &full }))
    }

    /// The full path that a game would have for `file`. If that is a link, it keeps its own name.
    pub fn path_of_file(&self, file: &Path) -> io::Result<String> {
        let folder = self.path_of(&std::path::absolute(file)?.with_file_name(""))?;
        let name = file.file_name().unwrap_or_default();
        Ok(join(&folder, &to_text(name.as_ref())))
    }
}

impl Files for Disk {
    fn open(&self, path: &str) -> Result<Box<dyn Reader + Send>, Invalid> {
        let path = self.on_disk(path).unwrap_or_default();
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Invalid("this is not an ordinary file".into()));
        }
        let file = File::open(path).map_err(unreadable)?;
        Ok(Box::new(BufReader::new(file)))
    }

    fn entries(&self, folder: &str) -> Vec<Entry> {
        let entries = self.on_disk(folder).and_then(|it| fs::read_dir(it).ok());
        let to_entry = |entry: fs::DirEntry| Entry {
            name: to_text(entry.file_name().as_ref()),
            is_folder: (entry.file_type())
                .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir()),
        };
        let entries = entries.into_iter().flatten().flatten();
        entries.map(to_entry).collect()
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        match path.strip_prefix(PROJECT) {
            Some(within) => Some(self.project.as_ref()?.join(from_text(within))),
            None => Some(from_text(path)),
        }
    }
}

/// A Unix name may be any bytes, as in a Japanese pack that `unzip` has unpacked. Each byte that is
/// not UTF-8 becomes a private-use character from this one on, so that the file can be opened again.
#[cfg(unix)]
const RAW_BYTES: u32 = 0x10_FE00;

#[cfg(unix)]
fn to_text(path: &Path) -> String {
    let to_letter = |&byte: &u8| char::from_u32(RAW_BYTES + u32::from(byte));
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(to_letter));
    }
    text
}

#[cfg(unix)]
fn from_text(text: &str) -> PathBuf {
    use std::os::unix::ffi::OsStringExt;
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match u8::try_from(u32::from(letter).wrapping_sub(RAW_BYTES)) {
            // No ASCII, lest a chart hide a slash or a dot in such a character.
            Ok(byte) if !byte.is_ascii() => bytes.push(byte),
            _ => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    std::ffi::OsString::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn to_text(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

#[cfg(not(unix))]
fn from_text(text: &str) -> PathBuf {
    text.replace('/', "\\").into()
}
