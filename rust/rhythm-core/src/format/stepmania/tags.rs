//! The `#NAME:value;` syntax.

use std::collections::BTreeMap;

use super::FACTS;
use super::timing::LISTS;
use crate::format::tally::Line;

/// Characters that a backslash makes plain.
const SPECIAL: &str = "\\:;#/";
/// No tag has more fields than `#NOTES`, whose last may hold anything.
const MAX_COLONS: usize = 5;
/// The tags that are used, beside the timing lists.
const SETTINGS: [&str; 17] = [
    "VERSION",
    "TITLE",
    "SUBTITLE",
    "ARTIST",
    "MUSIC",
    "SAMPLESTART",
    "OFFSET",
    "STEPSTYPE",
    "DIFFICULTY",
    "DESCRIPTION",
    "CHARTNAME",
    "METER",
    "CREDIT",
    "JACKET",
    "BANNER",
    "BACKGROUND",
    "KEYSOUNDS",
];

#[derive(Default)]
pub struct Tag {
    /// In capitals.
    pub name: String,
    /// Without comments and escapes, but with all its line breaks.
    pub value: String,
    pub line: Line,
    /// Whether the end of the file stood in for its `;`.
    pub ends_file: bool,
    /// Where the value's fields are divided.
    colons: Vec<usize>,
}

impl Tag {
    /// One field of the value, as a tag of its own.
    pub fn field(&self, index: usize, name: &str) -> Option<Self> {
        let start = match index {
            0 => 0,
            _ => self.colons.get(index - 1)? + 1,
        };
        let end = self.colons.get(index).copied().unwrap_or(self.value.len());
        Some(Self {
            name: name.into(),
            value: self.value[start..end].into(),
            line: Line(self.line.0 + count_breaks(&self.value[..start])),
            ends_file: self.ends_file,
            colons: Vec::new(),
        })
    }
}

/// The last of each tag that is used and not empty.
#[derive(Default)]
pub struct TagSet(BTreeMap<String, Tag>);

impl TagSet {
    pub fn keep(&mut self, mut tag: Tag) {
        if tag.name == "FREEZES" {
            tag.name = "STOPS".into();
        }
        let is_used = SETTINGS.iter().chain(&LISTS).any(|name| *name == tag.name)
            || FACTS.iter().any(|fact| fact.tag == tag.name);
        if is_used && !tag.value.trim().is_empty() {
            self.0.insert(tag.name.clone(), tag);
        }
    }

    pub fn get(&self, name: &str) -> Option<&Tag> {
        self.0.get(name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.get(name).map(|tag| tag.value.as_str())
    }
}

pub fn count_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub fn escape(text: &str) -> String {
    escape_piece(&crate::format::text::one_line(text))
}

/// For a part of a text that is on one line already.
pub fn escape_piece(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        escaped.extend(SPECIAL.contains(letter).then_some('\\'));
        escaped.push(letter);
    }
    escaped
}

pub fn scan(text: &str) -> impl Iterator<Item = Tag> {
    let (mut rest, mut line) = (text, Line(1));
    std::iter::from_fn(move || {
        let before = rest;
        skip_to_tag(&mut rest)?;
        line.0 += count_breaks(&before[..before.len() - rest.len()]);
        let before = rest;
        let tag = read_tag(&mut rest, line);
        line.0 += count_breaks(&before[..before.len() - rest.len()]);
        Some(tag)
    })
}

fn skip_to_tag(rest: &mut &str) -> Option<()> {
    loop {
        *rest = &rest[rest.find(['#', '/'])?..];
        if let Some(after) = rest.strip_prefix('#') {
            *rest = after;
            return Some(());
        }
        *rest = if rest.starts_with("//") {
            past_comment(rest)
        } else {
            &rest[1..]
        };
    }
}

fn past_comment(text: &str) -> &str {
    &text[text.find('\n').unwrap_or(text.len())..]
}

fn read_tag(rest: &mut &str, line: Line) -> Tag {
    let mut tag = Tag {
        line,
        ..Tag::default()
    };
    let mut is_named = false;
    let is_special = |byte| matches!(byte, b'\\' | b':' | b';' | b'#' | b'/');
    loop {
        let plain = rest.bytes().position(is_special).unwrap_or(rest.len());
        tag.value += &rest[..plain];
        *rest = &rest[plain..];
        let mut used = 1;
        match rest.as_bytes() {
            [] => {
                tag.ends_file = true;
                break;
            }
            [b';', ..] => {
                *rest = &rest[1..];
                break;
            }
            [b'#', ..] if tag.value.trim_end_matches([' ', '\t']).ends_with('\n') => break,
            [b'/', b'/', ..] => used = rest.len() - past_comment(rest).len(),
            [b':', ..] if !is_named => {
                tag.name = std::mem::take(&mut tag.value);
                is_named = true;
            }
            [b':', ..] => {
                tag.colons
                    .extend((tag.colons.len() < MAX_COLONS).then_some(tag.value.len()));
                tag.value.push(':');
            }
            // Where Shift-JIS was taken for another encoding, this is the second half of a letter.
            [b'\\', b';', b'\n', ..] if tag.value.ends_with(|it: char| !it.is_ascii()) => {}
            &[b'\\', next, ..] if is_special(next) => {
                tag.value.push(next.into());
                used = 2;
            }
            &[byte, ..] => tag.value.push(byte.into()),
        }
        *rest = &rest[used..];
    }
    if !is_named {
        tag.name = std::mem::take(&mut tag.value);
    }
    tag.name = tag.name.trim().to_ascii_uppercase();
    tag
}
