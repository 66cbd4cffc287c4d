//! A file read through the engine, which alone sees into an exported pack or an Android document.

use std::io::{self, Read, Seek, SeekFrom};

use godot::classes::FileAccess;
use godot::prelude::*;
use rhythm_analysis::{Decoder, Error};

use super::cache;
use super::worker::Progress;
use crate::files;

struct Reader {
    file: Gd<FileAccess>,
    length: u64,
}

// SAFETY: nothing else refers to the file, so one thread uses it at a time.
unsafe impl Send for Reader {}
// SAFETY: the file is only touched through `&mut self`.
unsafe impl Sync for Reader {}

impl Reader {
    fn open(path: &str) -> io::Result<Self> {
        let file = files::open(&path.into()).map_err(io::Error::other)?;
        let length = file.get_length();
        Ok(Self { file, length })
    }

    fn next_bytes(&mut self, most: usize) -> PackedByteArray {
        let left = self.length.saturating_sub(self.file.get_position());
        self.file.get_buffer(left.min(most as u64) as i64)
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.next_bytes(buffer.len()).as_slice().read(buffer)
    }
}

impl Seek for Reader {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.file.get_position().checked_add_signed(offset),
        };
        let position = position.ok_or(io::ErrorKind::InvalidInput)?;
        self.file.seek(position.min(self.length));
        Ok(position)
    }
}

pub fn decoder(path: &str) -> Result<Decoder, Error> {
    Decoder::new(Reader::open(path)?)
}

/// A hash of the file's bytes.
pub fn id(path: &str, progress: &Progress) -> Result<String, Error> {
    let mut reader = Reader::open(path)?;
    let length = reader.length;
    cache::id(length, progress, |_, size| reader.next_bytes(size))
}

/// The file's name, without its folder.
pub fn name(path: &str) -> GString {
    match path.strip_prefix("content://") {
        // Android's picker gives an escaped document id, such as `primary%3AMusic%2Fsong.mp3`.
        Some(uri) => GString::from(uri).uri_decode().replace(":", "/").get_file(),
        None => GString::from(path).get_file(),
    }
}
