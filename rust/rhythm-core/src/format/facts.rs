//! What a file says of its song that a chart has no field for, and so keeps in its `data`.

use serde_json::Value;

use super::text::one_line;
use crate::chart::Data;

/// One such value.
pub struct Fact {
    /// Its name in the file.
    pub tag: &'static str,
    /// Its name in `data`.
    pub key: &'static str,
    is_number: bool,
}

impl Fact {
    pub const fn text(tag: &'static str, key: &'static str) -> Self {
        Self {
            tag,
            key,
            is_number: false,
        }
    }

    pub const fn number(tag: &'static str, key: &'static str) -> Self {
        Self {
            tag,
            key,
            is_number: true,
        }
    }

    /// How a file states it, if `data` has it in its type.
    pub fn written(&self, data: &Data) -> Option<String> {
        match data.get(self.key)? {
            Value::Number(number) if self.is_number => Some(number.to_string()),
            Value::String(text) if !self.is_number => Some(one_line(text)),
            _ => None,
        }
    }
}

/// Those of `facts` whose tags are `stated`.
pub fn read<'a>(facts: &[Fact], stated: impl Fn(&str) -> Option<&'a str>) -> Data {
    let entry = |fact: &Fact| {
        let text = one_line(stated(fact.tag)?);
        let value = match fact.is_number {
            true => (text.parse::<i64>().map(Value::from).ok())
                .or_else(|| Some(serde_json::Number::from_f64(text.parse().ok()?)?.into()))?,
            false => text.into(),
        };
        Some((fact.key.to_owned(), value))
    };
    facts.iter().filter_map(entry).collect()
}

/// A stated level, or 0 if it is none that a chart can have.
pub fn level(stated: Option<&str>) -> f64 {
    let level = stated.and_then(|text| text.trim().parse().ok());
    level.filter(|it| (0.0..=1e9).contains(it)).unwrap_or(0.0) + 0.0
}
