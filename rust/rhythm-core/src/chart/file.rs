//! The `.rchart` file: JSON, one note to a line.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Deserialize;
use serde_json::Value;

use super::{Chart, Cue, Data, Extra, Info, Note, PathPoint, ScrollSpeed, check_limits};
use crate::json::{Version, Whole};
use crate::tempo::{Pause, TIME_RANGE, TempoChange, Timing};
use crate::{Invalid, json, storage};

/// The file name's ending, without its dot.
pub const EXTENSION: &str = "rchart";
/// The largest chart file that is read, in any format.
pub const MAX_FILE_BYTES: u64 = 128 << 20;
/// How deep a note's data can nest, counting itself, within the file's own limit.
pub const MAX_DATA_DEPTH: usize = 124;

const VERSION: u32 = 2;

/// Refuses a chart file by its size, so that a caller need not read it first.
pub fn check_file_size(bytes: u64) -> Result<(), Invalid> {
    storage::check_size("the file", bytes, MAX_FILE_BYTES)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a chart")]
struct ChartFile {
    #[serde(rename = "version")]
    _version: Version<VERSION>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    artist: String,
    #[serde(default)]
    difficulty: String,
    #[serde(default)]
    audio: String,
    #[serde(default)]
    preview: f64,
    #[serde(default)]
    level: f64,
    #[serde(default)]
    charter: String,
    #[serde(default)]
    cover: String,
    #[serde(default)]
    data: Data,
    #[serde(default)]
    metadata: Data,
    #[serde(default)]
    stems: BTreeMap<String, String>,
    #[serde(default)]
    sounds: BTreeMap<String, String>,
    lanes: Whole,
    #[serde(default)]
    first_beat: f64,
    source_first_beat: Option<f64>,
    tempo: Vec<TempoChange>,
    #[serde(default)]
    stops: Vec<Pause>,
    #[serde(default)]
    delays: Vec<Pause>,
    #[serde(default)]
    scroll_speeds: Vec<ScrollSpeed>,
    #[serde(default)]
    cues: Vec<Cue>,
    notes: Vec<NoteLine>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a note")]
struct NoteLine {
    beat: f64,
    lane: Whole,
    #[serde(default)]
    length: f64,
    #[serde(default)]
    kind: String,
    width: Option<Whole>,
    #[serde(default)]
    path: Vec<PathPoint>,
    #[serde(default)]
    sound: String,
    #[serde(default)]
    data: Data,
}

impl From<NoteLine> for Note {
    fn from(line: NoteLine) -> Self {
        Self::new(line.beat, line.lane.0 as usize, line.length).with_extra(Extra {
            kind: line.kind,
            data: line.data,
            width: line.width.map_or(1, |width| width.0 as usize),
            path: line.path,
            sound: line.sound,
        })
    }
}

impl Chart {
    /// Reads an `.rchart` file. One wrong value refuses it whole.
    pub fn from_rchart(bytes: &[u8]) -> Result<Self, Invalid> {
        check_limits(bytes)?;
        let file: ChartFile = json::read_versioned(bytes, VERSION)?;
        let timing = Timing {
            first_beat: file.first_beat,
            changes: file.tempo,
            stops: file.stops,
            delays: file.delays,
        };
        let mut chart = Self::new(file.lanes.0 as usize, timing.try_into()?)?;
        chart.info = Info {
            title: file.title,
            artist: file.artist,
            difficulty: file.difficulty,
            audio: file.audio,
            preview: Invalid::unless_within("preview", file.preview, TIME_RANGE)?,
            level: file.level,
            charter: file.charter,
            cover: file.cover,
            data: file.data,
            metadata: file.metadata,
            stems: file.stems,
            sounds: file.sounds,
        };
        let check_time = |time| Invalid::unless_within("source_first_beat", time, TIME_RANGE);
        chart.source_first_beat = file.source_first_beat.map(check_time).transpose()?;
        chart.set_scroll_speeds(file.scroll_speeds)?;
        chart.set_cues(file.cues)?;
        chart.set_notes(file.notes.into_iter().map(Note::from).collect())?;
        Ok(chart)
    }

    /// The text of its `.rchart` file. Equal charts give equal bytes.
    pub fn to_rchart(&self) -> String {
        let (info, timing) = (&self.info, self.tempo.timing());
        let mut out = format!("{{\n  \"version\": {}", self.least_version());
        let texts = [
            ("title", &info.title),
            ("artist", &info.artist),
            ("difficulty", &info.difficulty),
            ("charter", &info.charter),
            ("audio", &info.audio),
            ("cover", &info.cover),
        ];
        for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            write_field(&mut out, name, Value::from(text.as_str()));
        }
        if info.preview != 0.0 {
            write_field(&mut out, "preview", info.preview);
        }
        if info.level != 0.0 {
            write_field(&mut out, "level", info.level);
        }
        let files = |files: &BTreeMap<String, String>| -> Data {
            files
                .iter()
                .map(|(name, file)| (name.clone(), file.as_str().into()))
                .collect()
        };
        let objects = [
            ("data", info.data.clone()),
            ("metadata", info.metadata.clone()),
            ("stems", files(&info.stems)),
            ("sounds", files(&info.sounds)),
        ];
        for (name, object) in objects.into_iter().filter(|(_, object)| !object.is_empty()) {
            write_field(&mut out, name, Value::Object(object));
        }
        write_field(&mut out, "lanes", self.lanes);
        if timing.first_beat != 0.0 {
            write_field(&mut out, "first_beat", timing.first_beat);
        }
        if let Some(time) = self.source_first_beat {
            write_field(&mut out, "source_first_beat", time);
        }
        write_list(&mut out, "tempo", &timing.changes, |out, change| {
            write_pair(out, "beat", change.beat);
            write_pair(out, "bpm", change.bpm);
            if let Some(beats) = change.beats_per_bar {
                write_pair(out, "beats_per_bar", beats);
            }
        });
        for (name, pauses) in [("stops", &timing.stops), ("delays", &timing.delays)] {
            write_list(&mut out, name, pauses, |out, pause| {
                write_pair(out, "beat", pause.beat);
                write_pair(out, "seconds", pause.seconds);
            });
        }
        write_list(
            &mut out,
            "scroll_speeds",
            &self.scroll_speeds,
            |out, change| {
                write_pair(out, "beat", change.beat);
                write_pair(out, "speed", change.speed);
            },
        );
        write_list(&mut out, "cues", &self.cues, |out, cue| {
            write_pair(out, "beat", cue.beat);
            write_pair(out, "name", Value::from(cue.name.as_str()));
            if cue.length > 0.0 {
                write_pair(out, "length", cue.length);
            }
            write_text(out, "sound", &cue.sound);
            write_data(out, &cue.data);
        });
        if self.notes.is_empty() {
            write_field(&mut out, "notes", "[]");
        }
        write_list(&mut out, "notes", &self.notes, write_note);
        out + "\n}\n"
    }

    /// A chart that uses nothing newer is saved as version 1, which every release can read.
    fn least_version(&self) -> u32 {
        let info = &self.info;
        let is_first = info.level == 0.0
            && self.source_first_beat.is_none()
            && (info.charter.is_empty() && info.cover.is_empty())
            && (info.data.is_empty() && info.metadata.is_empty())
            && (info.stems.is_empty() && info.sounds.is_empty())
            && self
                .cues
                .iter()
                .all(|cue| cue.length == 0.0 && cue.sound.is_empty())
            && self
                .notes
                .iter()
                .all(|note| note.width() == 1 && note.path().is_empty() && note.sound().is_empty());
        if is_first { 1 } else { VERSION }
    }
}

fn write_note(out: &mut String, note: &Note) {
    write_pair(out, "beat", note.beat);
    write_pair(out, "lane", note.lane);
    if note.is_hold() {
        write_pair(out, "length", note.length);
    }
    if note.width() > 1 {
        write_pair(out, "width", note.width());
    }
    if !note.path().is_empty() {
        let point = |it: &PathPoint| format!("{{\"beat\": {}, \"lane\": {}}}", it.beat, it.lane);
        let points: Vec<String> = note.path().iter().map(point).collect();
        write_pair(out, "path", format_args!("[{}]", points.join(", ")));
    }
    write_text(out, "kind", note.kind());
    write_text(out, "sound", note.sound());
    if let Some(extra) = &note.extra {
        write_data(out, &extra.data);
    }
}

fn write_text(out: &mut String, name: &str, text: &str) {
    if !text.is_empty() {
        write_pair(out, name, Value::from(text));
    }
}

fn write_data(out: &mut String, data: &Data) {
    if !data.is_empty() {
        write_pair(out, "data", Value::Object(data.clone()));
    }
}

fn write_field(out: &mut String, name: &str, value: impl fmt::Display) {
    let _ = write!(out, ",\n  \"{name}\": {value}");
}

fn write_pair(out: &mut String, name: &str, value: impl fmt::Display) {
    let separator = if out.ends_with('{') { "" } else { ", " };
    let _ = write!(out, "{separator}\"{name}\": {value}");
}

/// Writes an object to a line, or nothing for an empty list.
fn write_list<T>(out: &mut String, name: &str, items: &[T], write_item: impl Fn(&mut String, &T)) {
    if items.is_empty() {
        return;
    }
    write_field(out, name, '[');
    for (index, item) in items.iter().enumerate() {
        out.push_str(if index == 0 { "\n    {" } else { ",\n    {" });
        write_item(out, item);
        out.push('}');
    }
    out.push_str("\n  ]");
}
