//! Counting what a reader or a writer leaves out, so that a thousand mines make one warning.

use std::fmt::{self, Display};

use crate::Invalid;

const PLACES_SHOWN: usize = 3;

/// A line of a text file, from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(pub usize);

impl Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}", self.0)
    }
}

impl Line {
    pub fn refuse(self, cause: impl Into<String>) -> Invalid {
        Invalid(cause.into()).at(self)
    }
}

struct Entry {
    what: &'static str,
    count: usize,
    /// The first few, one for each thing counted.
    places: Vec<String>,
}

#[derive(Default)]
pub struct Tally {
    entries: Vec<Entry>,
    notes: Vec<String>,
}

impl Tally {
    /// Adds warnings that need no count.
    pub fn note(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.notes.extend(warnings);
    }

    pub fn add(&mut self, what: &'static str, place: impl Display) {
        let known = self.entries.iter().position(|entry| entry.what == what);
        let index = known.unwrap_or_else(|| {
            self.entries.push(Entry {
                what,
                count: 0,
                places: Vec::new(),
            });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        entry.count += 1;
        if entry.count <= PLACES_SHOWN {
            entry.places.push(place.to_string());
        }
    }

    pub fn into_warnings(self) -> Vec<String> {
        let describe = |mut entry: Entry| {
            entry.places.dedup();
            let more = if entry.count > PLACES_SHOWN {
                ", ..."
            } else {
                ""
            };
            let places = entry.places.join(", ");
            format!("{}: {} ({places}{more})", entry.what, entry.count)
        };
        let counted = self.entries.into_iter().map(describe);
        self.notes.into_iter().chain(counted).collect()
    }
}
