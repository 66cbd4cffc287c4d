//! A stretch of an open file, which any number of readers share, each at a position of its own.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use symphonia::core::io::MediaSource;

trait Source: Read + Seek + Send {}

impl<S: Read + Seek + Send> Source for S {}

#[derive(Clone)]
pub struct Bytes {
    source: Arc<Mutex<dyn Source>>,
    range: Range<u64>,
    position: u64,
    /// Bytes that are read in place of the file's own, each with its position.
    replacements: Vec<(u64, u8)>,
}

impl Bytes {
    pub fn new(mut source: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            range: 0..source.seek(SeekFrom::End(0))?,
            source: Arc::new(Mutex::new(source)),
            position: 0,
            replacements: Vec::new(),
        })
    }

    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// A range may go past the file's end. Reading then stops short of the length.
    pub fn slice(&self, range: Range<u64>) -> Self {
        Self {
            source: Arc::clone(&self.source),
            range: self.range.start + range.start..self.range.start + range.end,
            position: 0,
            replacements: Vec::new(),
        }
    }

    pub fn at<const N: usize>(&self, position: u64) -> Option<[u8; N]> {
        let (mut reader, mut bytes) = (self.clone(), [0; N]);
        reader.position = position;
        reader.read_exact(&mut bytes).ok()?;
        Some(bytes)
    }

    pub fn replace(&mut self, position: u64, bytes: [u8; 4]) {
        self.replacements.extend((position..).zip(bytes));
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (self.len().saturating_sub(self.position)).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(self.range.start + self.position))?;
        let count = source.read(&mut buffer[..wanted])?;
        for (position, byte) in &self.replacements {
            if (self.position..self.position + count as u64).contains(position) {
                buffer[(position - self.position) as usize] = *byte;
            }
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::End(offset) => self.len().saturating_add_signed(offset),
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
        };
        Ok(self.position)
    }
}

impl MediaSource for Bytes {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.len())
    }
}
