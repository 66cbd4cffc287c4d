//! A YAML file as a tree that knows its lines.

use std::borrow::Cow;

use saphyr_parser::{Event, Parser};

use crate::Invalid;
use crate::chart::MAX_NOTES;
use crate::format::tally::Line;

const MAX_DEPTH: usize = 32;
/// Room for the most notes that a chart may have, each with a key sound.
const MAX_VALUES: usize = 16 * MAX_NOTES;

pub struct Node<'a> {
    pub line: Line,
    value: Value<'a>,
}

enum Value<'a> {
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Each key, and then its value.
    Map(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    /// The first document of a file.
    pub fn parse(text: &'a str) -> Result<Self, Invalid> {
        let mut open: Vec<Self> = Vec::new();
        for (count, event) in Parser::new_from_str(text).enumerate() {
            let (event, span) = event.map_err(|it| {
                Line(it.marker().line()).refuse(format!("this is not YAML ({})", it.info()))
            })?;
            let line = Line(span.start.line());
            let within = |name, value, most| {
                Invalid::unless_within(name, value, 0..=most).map_err(|it| it.at(line))
            };
            within("the number of values", count, MAX_VALUES)?;
            within("the depth of nesting", open.len(), MAX_DEPTH)?;
            let node = |value| Self { line, value };
            let finished = match event {
                Event::Scalar(text, ..) => Some(node(Value::Text(text))),
                // Quaver writes one only for a list that is empty more than once.
                Event::Alias(_) => Some(node(Value::List(Vec::new()))),
                Event::SequenceEnd | Event::MappingEnd => open.pop(),
                Event::SequenceStart(..) => {
                    open.push(node(Value::List(Vec::new())));
                    None
                }
                Event::MappingStart(..) => {
                    open.push(node(Value::Map(Vec::new())));
                    None
                }
                _ => None,
            };
            match (finished, open.last_mut().map(|parent| &mut parent.value)) {
                (Some(node), Some(Value::List(items) | Value::Map(items))) => items.push(node),
                (Some(root), _) => return Ok(root),
                (None, _) => {}
            }
        }
        Err(Line(1).refuse("the file is empty"))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// The keys of a map, with their values.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        let items = match &self.value {
            Value::Map(items) => items.as_slice(),
            _ => &[],
        };
        (items.as_chunks().0.iter()).filter_map(|[key, value]| Some((key.text()?, value)))
    }

    /// The value of a key in any letter case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let mut entries = self.entries();
        entries
            .find(|it| it.0.eq_ignore_ascii_case(key))
            .map(|it| it.1)
    }

    pub fn text_of(&self, key: &str) -> &str {
        self.get(key).and_then(Self::text).unwrap_or_default()
    }

    /// The items of the list that a key has.
    pub fn list(&self, key: &str) -> &[Self] {
        match self.get(key).map(|it| &it.value) {
            Some(Value::List(items)) => items,
            _ => &[],
        }
    }
}
