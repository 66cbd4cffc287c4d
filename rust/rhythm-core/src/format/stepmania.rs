//! StepMania's `.sm` and `.ssc` files.

mod cells;
mod limits;
mod lists;
mod rows;
mod tags;
mod timing;
mod warps;
mod write;
mod write_timing;

use super::bank::MAX_SOUNDS;
use super::facts::{self, Fact};
use super::tally::{Line, Tally};
use super::{Format, Song, check_chart_count, preview_time, set_marks, text};
use crate::Invalid;
use crate::chart::{Chart, Info, MAX_LANES};
use crate::files::names::is_picture;
use rows::Setting;
use tags::{Tag, TagSet};
use timing::RowTiming;

pub use write::write_ssc;

/// StepMania puts everything on one of this many rows in a beat.
const ROWS_PER_BEAT: i64 = 48;
const ROWS_PER_MEASURE: i64 = 4 * ROWS_PER_BEAT;
/// The version from which a chart may have timing of its own, and a warp states its length.
const SPLIT_TIMING: f64 = 0.7;

const FACTS: [Fact; 6] = [
    Fact::text("TITLETRANSLIT", "title_translit"),
    Fact::text("ARTISTTRANSLIT", "artist_translit"),
    Fact::text("GENRE", "genre"),
    Fact::text("ORIGIN", "source"),
    Fact::text("DISPLAYBPM", "display_bpm"),
    Fact::number("SAMPLELENGTH", "preview_length"),
];

/// The lanes of each steps type. A chart is written as the first type that has its lanes.
const STEPS_TYPES: [(&str, usize); 30] = [
    ("dance-single", 4),
    ("dance-double", 8),
    ("dance-couple", 8),
    ("dance-routine", 8),
    ("dance-solo", 6),
    ("dance-threepanel", 3),
    ("pump-single", 5),
    ("pump-halfdouble", 6),
    ("pump-double", 10),
    ("pump-couple", 10),
    ("pump-routine", 10),
    ("kb7-single", 7),
    ("ez2-single", 5),
    ("ez2-double", 10),
    ("ez2-real", 7),
    ("para-single", 5),
    ("ds3ddx-single", 8),
    ("bm-single5", 6),
    ("bm-double5", 12),
    ("bm-single7", 8),
    ("bm-double7", 16),
    ("maniax-single", 4),
    ("maniax-double", 8),
    ("techno-single4", 4),
    ("techno-single5", 5),
    ("techno-single8", 8),
    ("techno-double4", 8),
    ("techno-double5", 10),
    ("pnm-five", 5),
    ("pnm-nine", 9),
];

/// One chart, as the file states it.
struct Steps {
    tags: TagSet,
    rows: Tag,
}

pub fn read(bytes: &[u8], format: Format, kinds: bool) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let (header, all_steps) = split(&text::decode(bytes, &mut tally), &mut tally)?;
    let version = lists::number(header.get("VERSION"), &mut tally)
        .filter(|it| it.is_finite())
        .unwrap_or(SPLIT_TIMING);
    let dialect = timing::Dialect {
        runs_backwards: format == Format::Sm,
        warps_state_their_end: version < SPLIT_TIMING,
    };
    let info = read_info(&header, &mut tally);
    let keysounds = header
        .value("KEYSOUNDS")
        .into_iter()
        .flat_map(|it| it.split(','));
    let keysounds: Vec<&str> = keysounds.take(MAX_SOUNDS).collect();
    let setting = Setting {
        kinds,
        keysounds: &keysounds,
    };
    let has_many_types = all_steps.iter().any(|it| it.kind() != all_steps[0].kind());

    let mut song = Song::default();
    let mut shared_timing = None;
    let mut first_refusal = None;
    for steps in &all_steps {
        let lanes = match steps.lanes(&mut tally) {
            Ok(lanes) => lanes,
            Err(refusal) => {
                tally.add(
                    "charts left out for having no lanes, or more than 32",
                    steps.rows.line,
                );
                first_refusal.get_or_insert(refusal);
                continue;
            }
        };
        let has_own_timing = version >= SPLIT_TIMING && timing::is_stated_in(&steps.tags);
        if let Some(offset) = steps.tags.get("OFFSET").filter(|_| !has_own_timing) {
            let value = |tag: &Tag| tag.value.trim().parse().unwrap_or(0.0);
            if value(offset) != header.get("OFFSET").map_or(0.0, value) {
                tally.add(
                    "offsets of charts with no timing of their own left out",
                    offset.line,
                );
            }
        }
        let own_timing;
        let timing = if has_own_timing {
            let offset = steps.tags.get("OFFSET").or(header.get("OFFSET"));
            own_timing = RowTiming::read(&steps.tags, offset, dialect, &mut tally)?;
            &own_timing
        } else if let Some(timing) = &shared_timing {
            timing
        } else {
            let timing = RowTiming::read(&header, header.get("OFFSET"), dialect, &mut tally)?;
            &*shared_timing.insert(timing)
        };
        let mut chart = steps.to_chart(lanes, setting, timing, &mut tally)?;
        chart.info = Info {
            difficulty: steps.name(has_many_types, &mut tally),
            level: facts::level(steps.tags.value("METER")),
            sounds: chart.info.sounds,
            ..info.clone()
        };
        let charter = steps.charter(&chart.info, format, &mut tally);
        chart.info.charter = charter;
        if let Some(music) = steps.tags.get("MUSIC") {
            chart.info.audio = text::name(&music.value, music.line, &mut tally);
        }
        song.push(chart)
            .map_err(|error| error.at(steps.rows.line))?;
    }
    if let Some(refusal) = first_refusal.filter(|_| song.charts.is_empty()) {
        return Err(refusal);
    }
    song.warnings = tally.into_warnings();
    Ok(song)
}

/// The song's tags, and those of at least one chart.
fn split(text: &str, tally: &mut Tally) -> Result<(TagSet, Vec<Steps>), Invalid> {
    let (mut header, mut all_steps) = (TagSet::default(), Vec::new());
    let mut open: Option<(Line, TagSet)> = None;
    for tag in tags::scan(text) {
        let line = tag.line;
        match tag.name.as_str() {
            "NOTEDATA" => {
                if let Some((line, _)) = open.replace((line, TagSet::default())) {
                    tally.add("charts left out for having no #NOTES", line);
                }
            }
            "NOTES" | "NOTES2" => {
                let ends_file = tag.ends_file;
                let steps = match open.take() {
                    Some((_, tags)) => Some(Steps { tags, rows: tag }),
                    None => Steps::from_fields(&tag),
                };
                match steps {
                    Some(steps) => all_steps.push(steps),
                    None if ends_file => {
                        return Err(line.refuse("the file is cut off inside #NOTES"));
                    }
                    None => tally.add("charts left out for lacking the six fields of #NOTES", line),
                }
                check_chart_count(all_steps.len()).map_err(|error| error.at(line))?;
            }
            _ if tag.value.trim().is_empty() => {}
            "ATTACKS" => tally.add("#ATTACKS left out", line),
            "FGCHANGES" => tally.add("#FGCHANGES left out", line),
            "INSTRUMENTTRACK" => tally.add("#INSTRUMENTTRACK left out", line),
            _ => open.as_mut().map_or(&mut header, |it| &mut it.1).keep(tag),
        }
    }
    if let Some((line, _)) = open {
        return Err(line.refuse("the file is cut off before this chart's #NOTES"));
    }
    if all_steps.is_empty() {
        let cause = "the file ends without a whole #NOTES: it is cut off, or has no chart";
        return Err(Line(text.lines().count().max(1)).refuse(cause));
    }
    Ok((header, all_steps))
}

fn read_info(header: &TagSet, tally: &mut Tally) -> Info {
    let mut name = |key| name_in(header, key, tally);
    let mut info = Info {
        title: format!("{} {}", name("TITLE"), name("SUBTITLE"))
            .trim()
            .into(),
        artist: name("ARTIST"),
        charter: name("CREDIT"),
        cover: (["JACKET", "BANNER", "BACKGROUND"].into_iter().map(name))
            .find(|file| is_picture(file))
            .unwrap_or_default()
            .replace('\\', "/"),
        data: facts::read(&FACTS, |tag| header.value(tag)),
        ..Info::default()
    };
    if let Some(music) = header.get("MUSIC") {
        info.audio = text::name(&music.value, music.line, tally);
    }
    if let Some(start) = header.get("SAMPLESTART") {
        let seconds = lists::number(Some(start), tally).unwrap_or(0.0);
        info.preview = preview_time(seconds, start.line, tally);
    }
    info
}

fn name_in(tags: &TagSet, key: &str, tally: &mut Tally) -> String {
    let name = |tag: &Tag| text::name(&tag.value, tag.line, tally);
    tags.get(key).map(name).unwrap_or_default()
}

impl Steps {
    /// The older form, in which one tag holds a whole chart.
    fn from_fields(notes: &Tag) -> Option<Self> {
        let rows = notes.field(5, "NOTES")?;
        let mut tags = TagSet::default();
        for (index, name) in ["STEPSTYPE", "DESCRIPTION", "DIFFICULTY", "METER"]
            .iter()
            .enumerate()
        {
            tags.keep(notes.field(index, name)?);
        }
        Some(Self { tags, rows })
    }

    fn kind(&self) -> String {
        let kind = self.tags.get("STEPSTYPE");
        kind.map_or_else(String::new, |tag| text::one_line(&tag.value).to_lowercase())
    }

    fn name(&self, has_many_types: bool, tally: &mut Tally) -> String {
        let mut name = name_in(&self.tags, "DIFFICULTY", tally);
        if name.is_empty() || name.eq_ignore_ascii_case("Edit") {
            let mut own = ["CHARTNAME", "DESCRIPTION"].into_iter();
            let own = own.find(|key| self.tags.get(key).is_some());
            name = own.map_or(name, |key| name_in(&self.tags, key, tally));
        }
        let suffix = format!(" ({})", self.kind());
        if has_many_types && self.kind() != STEPS_TYPES[0].0 && !name.ends_with(&suffix) {
            name += &suffix;
        }
        name
    }

    /// Its own credit, or else the song's. The older format has only a description to put one in.
    fn charter(&self, info: &Info, format: Format, tally: &mut Tally) -> String {
        let description = self.tags.value("DESCRIPTION").map(text::one_line);
        let is_credit = |text: &String| format == Format::Sm && !info.difficulty.starts_with(text);
        let stated = [name_in(&self.tags, "CREDIT", tally), info.charter.clone()];
        let stated = stated.into_iter().find(|name| !name.is_empty());
        stated.or(description.filter(is_credit)).unwrap_or_default()
    }

    fn lanes(&self, tally: &mut Tally) -> Result<usize, Invalid> {
        let (kind, line) = (self.kind(), self.rows.line);
        let known = STEPS_TYPES.iter().find(|(name, _)| *name == kind);
        let lanes = known.map(|it| it.1).unwrap_or_else(|| {
            tally.add(
                "unknown steps types, given as many lanes as their rows have",
                line,
            );
            rows::width(&self.rows.value)
        });
        Invalid::unless_within("lanes", lanes, 1..=MAX_LANES).map_err(|error| error.at(line))
    }

    fn to_chart(
        &self,
        lanes: usize,
        setting: Setting,
        timing: &RowTiming,
        tally: &mut Tally,
    ) -> Result<Chart, Invalid> {
        let (is_pump, line) = (self.kind().starts_with("pump-"), self.rows.line);
        let rows = rows::read(&self.rows, lanes, is_pump, setting, timing, tally)?;
        let build = || {
            let mut chart = Chart::new(lanes, timing.tempo.clone())?;
            chart.set_notes(rows.notes)?;
            chart.info.sounds = rows.bank.sounds;
            let speeds = timing.scroll_speeds(&chart, tally);
            let cues = [timing.cues.clone(), rows.cues].concat();
            set_marks(&mut chart, cues, speeds, tally)?;
            Ok(chart)
        };
        build().map_err(|error: Invalid| error.at(line))
    }
}

fn beat_of(row: i64) -> f64 {
    row as f64 / ROWS_PER_BEAT as f64
}

fn row_of(beat: f64) -> i64 {
    (beat * ROWS_PER_BEAT as f64).round_ties_even() as i64
}
