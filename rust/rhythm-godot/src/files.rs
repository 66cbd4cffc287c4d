//! Reading and writing files by Godot's paths.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{ConfigFile, FileAccess, ProjectSettings};
use godot::global::{Error, error_string};
use godot::prelude::*;
use godot::tools::GFile;
use rhythm_core::{Invalid, storage};

/// Only FileAccess sees into an exported pack or an Android document.
fn open(path: &GString) -> Result<Gd<FileAccess>, Invalid> {
    FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        Invalid(match FileAccess::get_open_error() {
            Error::ERR_FILE_NOT_FOUND => "the file is missing".into(),
            error => format!("cannot be read ({})", error_string(error.ord().into())),
        })
    })
}

/// A `GFile` that another thread may go on reading.
pub struct Reader(GFile);

// SAFETY: `GFile` has checked that nothing else refers to its file, which no thread is tied to.
unsafe impl Send for Reader {}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

pub fn reader(path: &str) -> Result<Reader, Invalid> {
    let file = GFile::try_from_unique(open(&path.into())?);
    file.map(Reader).map_err(|error| Invalid(error.to_string()))
}

/// Whether the editor has made a resource of a file. Loading one that it failed to import, or was
/// told to keep as it is, logs errors that do not name the cause.
pub fn is_imported(path: &str) -> bool {
    let mut settings = ConfigFile::new_gd();
    settings.load(&format!("{path}.import")) == Error::OK
        && settings.has_section_key("remap", "path")
        && FileAccess::file_exists(&settings.get_value("remap", "path").to_string())
}

/// The bytes of a file. A refusal names the path.
pub fn read(path: &GString, limit_bytes: u64) -> Result<Vec<u8>, Invalid> {
    read_packed(path, limit_bytes).map(|bytes| bytes.to_vec())
}

/// As [`read`], without a copy, for bytes that go back to the engine.
pub fn read_packed(path: &GString, limit_bytes: u64) -> Result<PackedByteArray, Invalid> {
    let refuse = |cause: String| Err(Invalid(cause).at(path));
    let mut file = open(path).map_err(|error| error.at(path))?;
    let length = file.get_length();
    if length > limit_bytes {
        let limit = limit_bytes as f64 / f64::from(1 << 20);
        return refuse(format!("the file is larger than the limit of {limit} MiB"));
    }
    let bytes = file.get_buffer(length as i64);
    if bytes.len() as u64 != length {
        return refuse("cannot be read to its end".into());
    }
    Ok(bytes)
}

/// The system's path for a `user://` or `res://` one.
pub fn native_path(path: &GString) -> PathBuf {
    let native = ProjectSettings::singleton().globalize_path(path);
    native.to_string().into()
}

/// Replaces a file, or leaves it as it was. A refusal names the path.
pub fn write(path: &GString, bytes: &[u8]) -> Result<(), Invalid> {
    if path.begins_with("content://") {
        return write_document(path, bytes);
    }
    // FileAccess cannot flush to the disk, and does not report a failed rename.
    let native = native_path(path);
    if !native.is_absolute() {
        let cause = "cannot be written: use a user:// or absolute path, or res:// before export";
        return Err(Invalid(cause.into()).at(path));
    }
    storage::write_atomically(&native, bytes).map_err(|error| {
        // The system's own message would add its number.
        let cause = error
            .downcast()
            .unwrap_or_else(|it| Invalid(it.kind().to_string()));
        Invalid(format!("cannot be written ({cause})")).at(path)
    })
}

/// Android's file dialog gives a document, which cannot be replaced by renaming.
fn write_document(path: &GString, bytes: &[u8]) -> Result<(), Invalid> {
    FileAccess::open(path, ModeFlags::WRITE)
        .is_some_and(|mut file| file.store_buffer(&bytes.into()))
        .then_some(())
        .ok_or_else(|| Invalid("cannot be written".into()).at(path))
}
