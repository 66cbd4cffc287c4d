//! Friday Night Funkin'. The opponent sings in lanes 0 to 3, and the player in lanes 4 to 7.

mod audio;
mod newer;
mod older;

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;

use super::folder::Folder;
use super::kinds::HURT;
use super::tally::{Line, Tally};
use super::timed::Timed;
use super::{Input, Song, suit, text};
use crate::Invalid;
use crate::chart::{Chart, Cue, Data, Extra, Info, Note};
use crate::files::names::split_extension;

pub const MAX_BYTES: u64 = 32 << 20;
const ARROWS: usize = 4;
/// The events of all a song's difficulties, in the older games.
const EVENTS_FILE: &str = "events.json";

/// Whether a JSON file is a chart, going by its name and the start of its text.
pub fn is_chart(name: &str, start: &str) -> bool {
    let has = |key: &str| start.contains(&format!("\"{key}\""));
    !name.eq_ignore_ascii_case(EVENTS_FILE)
        && (has("sectionNotes") || has("scrollSpeed") && has("notes"))
}

struct Reader<'a> {
    /// The file's name without its ending.
    stem: &'a str,
    folder: &'a dyn Folder,
    tally: Tally,
    song: Song,
}

pub fn read(mut input: Input) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let root = parse(&text::decode(&input.bytes()?, &mut tally))?;
    let mut reader = Reader {
        stem: split_extension(input.name).0,
        folder: input.folder,
        tally,
        song: Song::default(),
    };
    match older::song_of(&root) {
        song if song["notes"].is_array() => older::read(song, &mut reader)?,
        _ => newer::read(&root, &mut reader)?,
    }
    if reader.song.charts.is_empty() {
        return Err(Invalid(
            "the file has no \"notes\", so it is no Friday Night Funkin' chart".into(),
        ));
    }
    reader.song.warnings = reader.tally.into_warnings();
    Ok(reader.song)
}

/// The first chart editor left stray bytes after the last brace, so whatever is there is not read.
fn parse(text: &str) -> Result<Value, Invalid> {
    Value::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let cause = match error.is_eof() {
            true => "the file is cut off".into(),
            false => format!("this is not JSON ({error})"),
        };
        Line(error.line().max(1)).refuse(cause)
    })
}

/// A note as either kind of file states it, in milliseconds.
struct Arrow<'a> {
    time: &'a Value,
    length: &'a Value,
    /// From 0 to 3 for the player's left, down, up and right, and then the opponent's.
    key: Option<f64>,
    kind: &'a str,
}

impl Reader<'_> {
    /// Another JSON file of the song, or null if it is not there.
    fn beside(&mut self, name: &str) -> Result<Value, Invalid> {
        let text = self.folder.text(name, MAX_BYTES, &mut self.tally)?;
        text.map_or(Ok(Value::Null), |text| {
            parse(&text).map_err(|error| error.at(name))
        })
    }

    fn add_arrow(
        &mut self,
        timed: &mut Timed,
        arrow: Arrow,
        place: impl Display,
    ) -> Result<(), Invalid> {
        let (Some(time), Some(key)) = (seconds(arrow.time), arrow.key) else {
            self.tally.add("unreadable notes left out", place);
            return Ok(());
        };
        if !(0.0..2.0 * ARROWS as f64).contains(&key) {
            self.tally
                .add("notes outside the eight lanes left out", place);
            return Ok(());
        }
        let kind = match text::one_line(arrow.kind) {
            kind if ["Hurt Note", HURT]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&kind)) =>
            {
                HURT.into()
            }
            kind if kind == "normal" => String::new(),
            kind => kind,
        };
        let length = seconds(arrow.length).unwrap_or(0.0).max(0.0);
        let note = Note::new(time, key as usize ^ ARROWS, length);
        timed.add_note(
            note.with_extra(Extra {
                kind,
                ..Extra::default()
            }),
            place,
        )
    }

    fn add_event(
        &mut self,
        timed: &mut Timed,
        [time, name]: [&Value; 2],
        data: Data,
        place: impl Display,
    ) -> Result<(), Invalid> {
        let (Some(beat), Some(name)) = (seconds(time), name.as_str().map(text::one_line)) else {
            self.tally.add("unreadable events left out", place);
            return Ok(());
        };
        timed.add_cue(
            Cue {
                beat,
                name,
                data,
                ..Cue::default()
            },
            place,
            &mut self.tally,
        )
    }

    /// `offset` is the milliseconds by which the chart's clock is ahead of the music.
    fn add_chart(
        &mut self,
        timed: Timed,
        mut info: Info,
        offset: &Value,
        speed: &Value,
    ) -> Result<(), Invalid> {
        let mut chart: Chart = timed.into_chart(2 * ARROWS, &mut self.tally)?;
        let offset = super::check_seconds(
            "with its offset, the first beat",
            seconds(offset).unwrap_or(0.0),
        )?;
        chart.set_tempo(chart.tempo.edited(|timing| timing.first_beat -= offset)?)?;
        suit(&mut info, "duel");
        info.data
            .insert("player_lanes".into(), (ARROWS..2 * ARROWS).collect());
        info.data
            .extend(speed.as_f64().map(|it| ("scroll_speed".into(), it.into())));
        chart.info = info;
        self.song.push(chart)
    }
}

/// Editors have saved numbers as text too.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| text::number(value.as_str()?))
}

fn seconds(milliseconds: &Value) -> Option<f64> {
    number(milliseconds).map(|it| it / 1000.0)
}

fn name(value: &Value) -> String {
    text::one_line(value.as_str().unwrap_or_default())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    text::one_line(&first.chain(letters).collect::<String>())
}
