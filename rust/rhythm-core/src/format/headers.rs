//! The named values at the top of a text file, such as its title and tempo.

use std::collections::HashMap;

use super::facts::{self, Fact};
use super::tally::{Line, Tally};
use super::{preview_time, text};
use crate::Invalid;
use crate::chart::{Data, MAX_NOTES};

/// Values by their names in any letter case. An empty value is none.
#[derive(Default)]
pub struct Headers<'a>(HashMap<String, (Line, &'a str)>);

impl<'a> Headers<'a> {
    /// Replaces any earlier value.
    pub fn set(&mut self, name: &str, value: &'a str, line: Line) -> Result<(), Invalid> {
        (self.0).insert(name.trim().to_ascii_lowercase(), (line, value.trim()));
        let count = Invalid::unless_within("the number of headers", self.0.len(), 0..=MAX_NOTES);
        count.map(drop).map_err(|error| error.at(line))
    }

    pub fn get(&self, name: &str) -> Option<(Line, &'a str)> {
        let stated = self.0.get(&name.to_ascii_lowercase());
        stated.copied().filter(|(_, value)| !value.is_empty())
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(|(_, value)| value)
    }

    /// The first of these that is stated, as a title or a name.
    pub fn name(&self, names: &[&str], tally: &mut Tally) -> String {
        let stated = names.iter().find_map(|name| self.get(name));
        stated.map_or_else(String::new, |(line, value)| text::name(value, line, tally))
    }

    /// A number that the notes depend on, so that one which cannot be read refuses the file.
    pub fn number(&self, name: &str) -> Result<Option<f64>, Invalid> {
        let read = |(line, value)| text::needed_number(name, value, line);
        self.get(name).map(read).transpose()
    }

    /// The time of a menu's sample, which is stated in units of `seconds`.
    pub fn preview(&self, name: &str, seconds: f64, tally: &mut Tally) -> f64 {
        self.get(name).map_or(0.0, |(line, value)| {
            let time = text::number(value).unwrap_or(f64::NAN);
            preview_time(time * seconds, line, tally)
        })
    }

    pub fn facts(&self, facts: &[Fact]) -> Data {
        facts::read(facts, |tag| self.value(tag))
    }
}
