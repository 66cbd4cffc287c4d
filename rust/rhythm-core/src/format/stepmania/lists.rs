//! Numbers, and the `beat=value,beat=value` lists of the timing tags.

use std::collections::BTreeMap;

use super::tags::{Tag, count_breaks};
use super::{ROWS_PER_BEAT, row_of};
use crate::Invalid;
use crate::format::tally::{Line, Tally};
use crate::tempo::BEAT_RANGE;

/// Every chart of a file goes through the song's lists, so their length is multiplied.
const MAX_LENGTH: usize = 100_000;

pub const UNREADABLE: &str = "unreadable timing entries left out";

/// Values by row, each with its line. Of two on one row, the later counts.
pub type List<T> = BTreeMap<i64, (T, Line)>;

/// The number that a tag holds, if the tag is there.
pub fn number(tag: Option<&Tag>, tally: &mut Tally) -> Option<f64> {
    let tag = tag?;
    let number = parse(&tag.value, tag.line, tally);
    if number.is_none() {
        tally.add(UNREADABLE, tag.line);
    }
    number
}

/// The number that `text` begins with, which is all that the game reads of it. It may be NaN.
fn parse(text: &str, line: Line, tally: &mut Tally) -> Option<f64> {
    let text = text.trim();
    text.parse::<f64>().ok().or_else(|| {
        let end = text.find(|letter: char| !letter.is_ascii_digit() && !"+-.".contains(letter))?;
        let number = text[..end].parse().ok()?;
        tally.add("numbers read only as far as a stray character", line);
        Some(number)
    })
}

/// Each entry's text after its first `=`.
pub fn texts<'a>(tag: Option<&'a Tag>, tally: &mut Tally) -> Result<List<&'a str>, Invalid> {
    let mut list = List::new();
    let Some(tag) = tag else { return Ok(list) };
    let mut breaks = 0;
    for (index, entry) in tag.value.split(',').enumerate() {
        let indent = &entry[..entry.len() - entry.trim_start().len()];
        let line = Line(tag.line.0 + breaks + count_breaks(indent));
        breaks += count_breaks(entry);
        Invalid::unless_within("the number of entries", index + 1, 0..=MAX_LENGTH)
            .map_err(|it| it.at(line))?;
        if indent.len() == entry.len() {
            continue;
        }
        let (place, value) = entry.split_once('=').unwrap_or_default();
        let beat = match place.trim().strip_suffix(['r', 'R']) {
            Some(rows) => parse(rows, line, tally).map(|rows| rows / ROWS_PER_BEAT as f64),
            None => parse(place, line, tally),
        };
        let Some(beat) = beat.filter(|beat| BEAT_RANGE.contains(beat)) else {
            tally.add(UNREADABLE, line);
            continue;
        };
        list.insert(row_of(beat), (value.trim(), line));
    }
    Ok(list)
}

/// Each entry's one number, where that is finite.
pub fn finite_numbers(tag: Option<&Tag>, tally: &mut Tally) -> Result<List<f64>, Invalid> {
    let mut list = numbers(tag, tally)?;
    for (_, (_, line)) in list.extract_if(.., |_, entry| !entry.0.is_finite()) {
        tally.add(UNREADABLE, line);
    }
    Ok(list)
}

/// Each entry's one number.
pub fn numbers(tag: Option<&Tag>, tally: &mut Tally) -> Result<List<f64>, Invalid> {
    let mut list = List::new();
    for (row, (text, line)) in texts(tag, tally)? {
        match parse(if text.contains('=') { "" } else { text }, line, tally) {
            Some(number) => drop(list.insert(row, (number, line))),
            None => tally.add(UNREADABLE, line),
        }
    }
    Ok(list)
}
