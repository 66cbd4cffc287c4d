//! What a file states: its headers, its tables of sounds and tempos, and its objects on their beats.

use std::collections::HashMap;

use super::chance::Chance;
use crate::Invalid;
use crate::chart::MAX_NOTES;
use crate::format::grid::tidy;
use crate::format::headers::Headers;
use crate::format::tally::{Line, Tally};
use crate::format::text;

/// Measures are numbered with three digits.
const MEASURES: usize = 1000;
const MEASURE_LENGTH: Id = *b"02";
const TABLES: [&str; 5] = ["WAV", "BPM", "EXBPM", "STOP", "SCROLL"];

/// Two letters or digits, which name a channel or an entry of a table.
pub type Id = [u8; 2];

#[derive(Clone, Copy)]
pub struct Object {
    pub beat: f64,
    pub channel: Id,
    pub id: Id,
    pub line: Line,
}

/// A line such as `#00111:0A000B00`, whose pairs share a measure equally.
struct Row<'a> {
    measure: usize,
    channel: Id,
    pairs: &'a str,
    line: Line,
}

#[derive(Default)]
pub struct Sheet<'a> {
    pub headers: Headers<'a>,
    /// By beat, and then in the file's order.
    pub objects: Vec<Object>,
    /// The beat on which each measure begins, with its length, up to the last that is used.
    pub measures: Vec<(f64, f64)>,
    tables: HashMap<(&'static str, Id), (Line, &'a str)>,
    /// Whether the case of a letter in an id matters.
    is_base_62: bool,
}

impl<'a> Sheet<'a> {
    pub fn read(text: &'a str, tally: &mut Tally) -> Result<Self, Invalid> {
        let (mut sheet, mut chance) = (Self::default(), Chance::default());
        let (mut rows, mut entries) = (Vec::new(), Vec::new());
        for (line, text) in text::lines(text) {
            // Any other line is a comment.
            let Some(text) = text.strip_prefix('#').map(str::trim_start) else {
                continue;
            };
            let length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let (name, value) = (&text[..length], text[length..].trim());
            let capitals = name.to_ascii_uppercase();
            if !chance.plays(&capitals, value, line, tally) {
                continue;
            }
            let (start, id) = name.split_at(length.saturating_sub(2));
            let id = Id::try_from(id.as_bytes()).unwrap_or_default();
            if let (3, Ok(measure)) = (start.len(), start.parse()) {
                let pairs = value.trim_start_matches(':').trim_start();
                rows.push(Row {
                    measure,
                    channel: id.map(|it| it.to_ascii_uppercase()),
                    pairs,
                    line,
                });
            } else if let Some(table) = TABLES.iter().find(|it| it.eq_ignore_ascii_case(start)) {
                entries.push((table.trim_start_matches("EX"), id, (line, value)));
            } else {
                sheet.headers.set(name, value, line)?;
            }
        }
        if rows.is_empty() {
            return Err(Line(text.lines().count().max(1))
                .refuse("the file ends without any line of notes, such as #00111:01"));
        }
        sheet.is_base_62 = sheet.headers.value("BASE") == Some("62");
        for (table, id, entry) in entries {
            sheet.tables.insert((table, sheet.folded(id)), entry);
        }
        sheet.measure(&rows)?;
        for row in rows.iter().filter(|row| row.channel != MEASURE_LENGTH) {
            sheet.place(row, tally)?;
        }
        sheet.objects.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        Ok(sheet)
    }

    /// What a line such as `#WAV0A kick.wav` states for an id.
    pub fn entry(&self, table: &'static str, id: Id) -> Option<(Line, &'a str)> {
        self.tables.get(&(table, id)).copied()
    }

    pub fn folded(&self, id: Id) -> Id {
        if self.is_base_62 {
            id
        } else {
            id.map(|it| it.to_ascii_uppercase())
        }
    }

    fn measure(&mut self, rows: &[Row]) -> Result<(), Invalid> {
        let mut lengths = [4.0; MEASURES];
        for row in rows.iter().filter(|row| row.channel == MEASURE_LENGTH) {
            let name = "a measure's length";
            let scale = text::needed_number(name, row.pairs, row.line)?;
            lengths[row.measure] = 4.0
                * Invalid::unless_within(name, scale, 0.0..=1e5).map_err(|it| it.at(row.line))?;
        }
        let used = rows.iter().map(|row| row.measure + 1).max().unwrap_or(0);
        let mut start = 0.0;
        for &length in &lengths[..used] {
            self.measures.push((tidy(start), length));
            start += length;
        }
        Ok(())
    }

    fn place(&mut self, row: &Row, tally: &mut Tally) -> Result<(), Invalid> {
        let (start, length) = self.measures[row.measure];
        let uncommented = row.pairs.split([';', '/']).next().unwrap_or_default();
        let letters: Vec<u8> = uncommented
            .bytes()
            .filter(|it| !it.is_ascii_whitespace())
            .collect();
        let (pairs, odd) = letters.as_chunks();
        if !odd.is_empty() {
            tally.add("lines of notes whose odd last letter is left out", row.line);
        }
        for (index, &id) in pairs.iter().enumerate().filter(|(_, id)| *id != b"00") {
            if !id.iter().all(u8::is_ascii_alphanumeric) {
                tally.add("unreadable notes left out", row.line);
                continue;
            }
            self.objects.push(Object {
                beat: tidy(start + length * index as f64 / pairs.len() as f64),
                channel: row.channel,
                id: self.folded(id),
                line: row.line,
            });
            Invalid::unless_within(
                "the number of notes, sounds and changes",
                self.objects.len(),
                0..=MAX_NOTES,
            )
            .map_err(|error| error.at(row.line))?;
        }
        Ok(())
    }
}
