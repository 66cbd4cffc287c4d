//! Refusing an `.rchart` file that would take too much memory, before any is spent on it.
//!
//! A few bytes of JSON can take hundreds once they are read, so the size of the file is no guide.

use super::{MAX_NOTES, check_file_size};
use crate::Invalid;

/// How many brackets are open inside an entry of one of the chart's lists, and inside its `data`.
const ENTRY_DEPTH: usize = 3;
const DATA_DEPTH: usize = 4;
const MAX_DATA_OBJECTS: usize = 1_000_000;
const MAX_DATA_VALUES: usize = 4_000_000;

/// Refuses one of a chart's lists if it is longer than its notes may be.
pub(super) fn check_length(list: &str, length: usize) -> Result<(), Invalid> {
    if length > MAX_NOTES {
        return Err(Invalid(format!("more {list} than the limit of 1,000,000")));
    }
    Ok(())
}

/// Counts what the file holds. Whether it is valid JSON is left to the reader.
pub fn check_limits(bytes: &[u8]) -> Result<(), Invalid> {
    check_file_size(bytes.len() as u64)?;
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut bytes = text.bytes().enumerate();
    let (mut depth, mut list, mut entries, mut objects, mut values) = (0, "", 0, 0, 0);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                let end = end_of_string(&mut bytes).unwrap_or(text.len());
                if depth == 1 {
                    (list, entries) = (&text[at + 1..end], 0);
                }
            }
            b'{' | b'[' => {
                depth += 1;
                entries += usize::from(depth == ENTRY_DEPTH);
                if depth >= DATA_DEPTH {
                    objects += usize::from(byte == b'{');
                    values += 1;
                }
            }
            b'}' | b']' => depth = depth.saturating_sub(1),
            b',' if depth >= DATA_DEPTH => values += 1,
            _ => continue,
        }
        check_length(list, entries)?;
        if objects > MAX_DATA_OBJECTS || values > MAX_DATA_VALUES {
            let cause = "more data than the limit of 1,000,000 objects and 4,000,000 values in all";
            return Err(Invalid(cause.into()).at(list));
        }
    }
    Ok(())
}

fn end_of_string(bytes: &mut impl Iterator<Item = (usize, u8)>) -> Option<usize> {
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(at),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}
