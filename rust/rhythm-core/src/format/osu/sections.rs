//! Sorts the lines of an `.osu` file, keeping their numbers.
//!
//! rosu-map parses the notes and timing points. Its own pass over a file is not used, because that
//! drops bad lines without a word, minds letter case, and cuts a title at its first colon.

use std::borrow::Cow;

use crate::Invalid;
use crate::chart::{MAX_NOTES, check_note_count};
use crate::format::tally::Line;
use crate::format::text::one_line;

const HEADER: &str = "osu file format v";
const KEYS: [&str; 17] = [
    "Mode",
    "AudioFilename",
    "PreviewTime",
    "Title",
    "TitleUnicode",
    "Artist",
    "ArtistUnicode",
    "Version",
    "CircleSize",
    "SliderMultiplier",
    "Creator",
    "OverallDifficulty",
    "HPDrainRate",
    "Source",
    "Tags",
    "BeatmapID",
    "BeatmapSetID",
];

#[derive(Default)]
pub struct Sections<'a> {
    pub version: i32,
    pub points: Vec<(Line, &'a str)>,
    pub objects: Vec<(Line, &'a str)>,
    /// The storyboard's sounds, each without its first field.
    pub samples: Vec<(Line, &'a str)>,
    /// The background picture, likewise.
    pub background: Option<(Line, &'a str)>,
    /// The last line, if no line break follows it.
    pub unended: Option<Line>,
    values: [Option<(Line, &'a str)>; KEYS.len()],
}

impl<'a> Sections<'a> {
    pub fn split(text: &'a str) -> Result<Self, Invalid> {
        let mut sections = Self {
            version: rosu_map::LATEST_FORMAT_VERSION,
            ..Self::default()
        };
        let (mut section, mut has_objects, mut line) = (String::new(), false, Line(1));
        for (index, whole) in text.lines().enumerate() {
            line = Line(index + 1);
            let whole = whole.trim();
            let bare = whole.split_once("//").map_or(whole, |it| it.0.trim_end());
            if let Some(name) = bare.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                section = name.trim().to_ascii_lowercase();
                has_objects |= section == "hitobjects";
            } else if !bare.is_empty() {
                let text = if section == "metadata" { whole } else { bare };
                sections
                    .add(&section, line, text)
                    .map_err(|it| it.at(line))?;
            }
        }
        if !has_objects {
            return Err(
                line.refuse("the file ends before [HitObjects]: it is cut off, or no osu! map")
            );
        }
        sections.unended = (!text.ends_with('\n')).then_some(line);
        Ok(sections)
    }

    fn add(&mut self, section: &str, line: Line, text: &'a str) -> Result<(), Invalid> {
        match section {
            "" => {
                let header = text.to_ascii_lowercase();
                let version = header.split_once(HEADER).map(|it| it.1.trim().parse());
                self.version = version.and_then(Result::ok).unwrap_or(self.version);
            }
            "general" | "metadata" | "difficulty" => {
                let (key, value) = text.split_once(':').unwrap_or_default();
                if let Some(index) = index_of(key.trim()) {
                    self.values[index] = Some((line, value.trim())).filter(|it| !it.1.is_empty());
                }
            }
            "events" => {
                let (event, rest) = text.split_once(',').unwrap_or_default();
                let is =
                    |names: [&str; 2]| names.iter().any(|it| it.eq_ignore_ascii_case(event.trim()));
                if is(["Sample", "5"]) {
                    self.samples.push((line, rest));
                    let count = self.samples.len();
                    Invalid::unless_within(
                        "the number of storyboard sounds",
                        count,
                        0..=MAX_NOTES,
                    )?;
                } else if is(["Background", "0"]) {
                    self.background.get_or_insert((line, rest));
                }
            }
            "timingpoints" => {
                self.points.push((line, text));
                Invalid::unless_within(
                    "the number of timing points",
                    self.points.len(),
                    0..=MAX_NOTES,
                )?;
            }
            "hitobjects" => {
                self.objects.push((line, text));
                check_note_count(self.objects.len())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A setting that is stated and not empty.
    pub fn value(&self, key: &str) -> Option<(Line, &'a str)> {
        self.values[index_of(key)?]
    }

    pub fn number(&self, key: &str) -> Result<Option<(Line, f64)>, Invalid> {
        let parse = |(line, value): (Line, &str)| match value.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok((line, number)),
            _ => Err(line.refuse(format!(
                "{key} must be a number, not \"{}\"",
                one_line(value)
            ))),
        };
        self.value(key).map(parse).transpose()
    }

    /// The song time of a time in the file. The game plays its oldest maps 24 ms later.
    pub fn seconds(&self, milliseconds: f64) -> f64 {
        (milliseconds + if self.version < 5 { 24.0 } else { 0.0 }) / 1000.0
    }
}

fn index_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|it| it.eq_ignore_ascii_case(key))
}

/// rosu-map misreads some fields that have a space before them.
pub fn without_spaces(text: &str) -> Cow<'_, str> {
    if !text.contains([' ', '\t']) {
        return text.into();
    }
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    fields.join(",").into()
}
