//! Other programs' chart files: each [`Format`] is read, and osu!mania and StepMania are written.
//!
//! Readers take bytes and give charts in beats. What they leave out is counted in a warning, and
//! a refusal names the place and the cause. The caller adds the file's name to both.

mod archive;
mod attached;
mod bank;
mod bms;
mod facts;
mod folder;
mod funkin;
mod grid;
mod guitar;
mod headers;
pub mod kinds;
mod losses;
mod midi;
mod osu;
mod overlaps;
mod pack;
mod quaver;
mod speeds;
mod stepmania;
mod table;
mod tally;
mod text;
mod time_zero;
mod timed;
mod tja;

use std::collections::{BTreeSet, HashSet};
use std::io::{Cursor, Read, SeekFrom};

use crate::chart::{Chart, Cue, Info, MAX_NOTES, ScrollSpeed, check_limits};
use crate::files::names::{first_free, fold};
use crate::files::{Reader, unreadable};
use crate::{Invalid, storage};
use folder::NoFolder;
use table::Writer;
use tally::{Line, Tally};

pub(crate) use attached::find_attachments;
pub(crate) use folder::Folder;
pub use midi::{MidiOptions, PitchMap};
pub use osu::write_osu;
pub use pack::{Pack, unpack};
pub use stepmania::write_ssc;
pub use table::{AudioSearch, Format};

/// The most charts that one file may hold.
const MAX_CHARTS: usize = 1024;
/// The most notes, cues and timing entries in all the charts of one file.
const MAX_ENTRIES: usize = 4_000_000;
/// A note further than a day from the start of its song is a fault in the file.
const MAX_SECONDS: f64 = 86_400.0;
/// The tempo that stands for a warp: its beats pass in no time that could be noticed.
const WARP_BPM: f64 = *crate::tempo::BPM_RANGE.end();

/// How a file is to be read.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Whether to keep mines and fakes, and to give rolls their `hits`: see [`kinds`].
    pub kinds: bool,
    /// For a format that [has pitches](Format::has_pitches).
    pub midi: MidiOptions,
}

/// All that one file holds.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Song {
    /// At least one, in the file's order, each with a difficulty name of its own.
    pub charts: Vec<Chart>,
    /// What was left out or changed, with counts and places.
    pub warnings: Vec<String>,
    /// The charts' audio that is inside the file itself, from which [`unpack`] takes it.
    pub packed_audio: BTreeSet<String>,
    /// The same for their covers and sounds.
    pub packed_attachments: BTreeSet<String>,
    /// What the charts so far count toward [`MAX_ENTRIES`].
    entries: usize,
}

/// A file for another program.
#[derive(Debug, Clone, PartialEq)]
pub struct Written {
    /// Its contents.
    pub text: String,
    /// What the format could not hold.
    pub warnings: Vec<String>,
}

/// What a format's reader is given.
struct Input<'a> {
    file: &'a mut dyn Reader,
    length: u64,
    /// The last step of its path, which is empty if it has none.
    name: &'a str,
    folder: &'a dyn Folder,
    options: &'a ReadOptions,
}

impl Input<'_> {
    fn bytes(&mut self) -> Result<Vec<u8>, Invalid> {
        let mut bytes = Vec::with_capacity(self.length as usize);
        let read = (&mut self.file).take(self.length).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(unreadable)
    }
}

impl Format {
    /// Reads a file's bytes.
    pub fn read(self, bytes: &[u8], options: &ReadOptions) -> Result<Song, Invalid> {
        self.read_from(&mut Cursor::new(bytes), options)
    }

    /// Reads as much of an open file as its charts take.
    pub fn read_from(self, file: &mut dyn Reader, options: &ReadOptions) -> Result<Song, Invalid> {
        self.read_in(&NoFolder, "", file, options)
    }

    /// The same for the file `name` of a folder, whose other files may be part of the song.
    pub(crate) fn read_in(
        self,
        folder: &dyn Folder,
        name: &str,
        file: &mut dyn Reader,
        options: &ReadOptions,
    ) -> Result<Song, Invalid> {
        let length = file.seek(SeekFrom::End(0)).map_err(unreadable)?;
        storage::check_size("the file", length, self.row().max_bytes)?;
        file.rewind().map_err(unreadable)?;
        let mut song = (self.row().read)(Input {
            file,
            length,
            name,
            folder,
            options,
        })?;
        song.number_repeated_difficulties();
        Ok(song)
    }

    /// The files that hold `song`, each with a name made from `stem`, without its ending.
    pub fn write(self, song: &Song, stem: &str) -> Result<Vec<(String, Written)>, Invalid> {
        match self.row().write {
            Some(Writer::EachChart(write)) => {
                let named = song.file_stems(stem).into_iter().zip(&song.charts);
                named
                    .map(|(stem, chart)| Ok((stem, write(chart)?)))
                    .collect()
            }
            Some(Writer::WholeSong(write)) => Ok(vec![(stem.into(), write(&song.charts)?)]),
            None => Err(Invalid(format!(
                ".{} files cannot be written",
                self.extension()
            ))),
        }
    }
}

fn read_rchart(mut input: Input) -> Result<Song, Invalid> {
    Ok(Song {
        charts: vec![Chart::from_rchart(&input.bytes()?)?],
        ..Song::default()
    })
}

/// A chart as an `.rchart` file, unless that would be too large to read again.
pub fn write_rchart(chart: &Chart) -> Result<Written, Invalid> {
    let text = chart.to_rchart();
    check_limits(text.as_bytes())?;
    Ok(Written {
        text,
        warnings: Vec::new(),
    })
}

impl Song {
    fn of(chart: Chart, tally: Tally) -> Self {
        Self {
            charts: vec![chart],
            warnings: tally.into_warnings(),
            ..Self::default()
        }
    }

    /// For each chart, a file name of its own without an ending, such as `song-hard` for `song`.
    pub fn file_stems(&self, stem: &str) -> Vec<String> {
        if self.charts.len() == 1 {
            return vec![stem.into()];
        }
        let mut taken = HashSet::new();
        let name = |chart: &Chart| {
            let name: String = chart.info.difficulty.chars().take(40).collect();
            let name = name.to_lowercase();
            let words = name.split(|letter: char| !letter.is_alphanumeric());
            let parts: Vec<&str> = [stem]
                .into_iter()
                .chain(words.filter(|it| !it.is_empty()))
                .collect();
            first_free(&parts.join("-"), '-', "", |name| taken.insert(fold(name)))
        };
        self.charts.iter().map(name).collect()
    }

    /// Adds a chart, unless the file would then hold more than any song does.
    fn push(&mut self, chart: Chart) -> Result<(), Invalid> {
        let timing = chart.tempo.timing();
        let pauses = timing.stops.len() + timing.delays.len();
        // Every chart of a file has its own copy of each cue, so a long one counts for more.
        let data_bytes = |cue: &Cue| {
            cue.data
                .iter()
                .map(|(key, it)| 64 + key.len() + 8 * it.to_string().len())
                .sum::<usize>()
        };
        let cues = (chart.cues().iter()).map(|cue| 1 + (cue.name.len() + data_bytes(cue)) / 64);
        let sounds = chart.info.sounds.values().map(|file| 1 + file.len() / 32);
        let marks = cues.chain(sounds).sum::<usize>() + chart.scroll_speeds().len();
        self.entries += chart.notes().len() + timing.changes.len() + pauses + marks;
        self.charts.push(chart);
        check_chart_count(self.charts.len())?;
        if self.entries > MAX_ENTRIES {
            return Err(Invalid(
                "the file's charts hold more notes, cues and timing changes than the limit of 4,000,000"
                    .into(),
            ));
        }
        Ok(())
    }

    fn number_repeated_difficulties(&mut self) {
        let mut taken = HashSet::new();
        for name in self.charts.iter_mut().map(|it| &mut it.info.difficulty) {
            let numbered = first_free(name, ' ', "", |it| taken.insert(it.trim().to_lowercase()));
            if numbered != *name {
                *name = numbered.trim_start().into();
            }
        }
    }
}

/// The warning that a chart plays another file than the one it names.
pub(crate) fn used_instead(stated: &str, found: &str) -> String {
    format!("the audio \"{stated}\" is missing, so \"{found}\" is played instead")
}

fn check_chart_count(count: usize) -> Result<(), Invalid> {
    if count > MAX_CHARTS {
        return Err(Invalid("more charts than the limit of 1,024".into()));
    }
    Ok(())
}

/// Refuses more cues, tempos or scroll speeds than a chart may have.
fn check_mark_count(count: usize) -> Result<(), Invalid> {
    Invalid::unless_within(
        "the number of cues, tempos or scroll speeds",
        count,
        0..=MAX_NOTES,
    )
    .map(drop)
}

fn check_seconds(name: &str, seconds: f64) -> Result<f64, Invalid> {
    if seconds.abs() <= MAX_SECONDS {
        return Ok(seconds);
    }
    Err(Invalid(format!(
        "{name} is {seconds:.0} s from the start of the song, past the limit of 24 hours"
    )))
}

/// A time for a menu's sample. One that makes no sense moves no note, so it costs only a warning.
fn preview_time(seconds: f64, line: Line, tally: &mut Tally) -> f64 {
    if seconds <= MAX_SECONDS {
        return seconds.max(0.0);
    }
    tally.add("unusable preview times left out", line);
    0.0
}

/// Says in a chart's `data` which preset of the rules suits its game.
fn suit(info: &mut Info, preset: &str) {
    info.data.insert("rules".into(), preset.into());
}

/// Gives a chart its cues and scroll speeds, but for any that are further away than it can hold.
fn set_marks(
    chart: &mut Chart,
    mut cues: Vec<Cue>,
    mut speeds: Vec<ScrollSpeed>,
    tally: &mut Tally,
) -> Result<(), Invalid> {
    let mut fits = |beat: f64| {
        let fits = chart.check_beat("beat", beat).is_ok();
        if !fits {
            let what = "cues and scroll speeds left out for being months from the start";
            tally.add(what, format_args!("beat {beat}"));
        }
        fits
    };
    cues.retain(|cue| fits(cue.beat));
    speeds.retain(|change| fits(change.beat));
    chart.set_cues(cues)?;
    chart.set_scroll_speeds(speeds)
}

/// The length in quarter notes of a bar of `count` notes of `1/unit`. A bar of 7/8 has no whole
/// length, so it is joined with as many of its like as give it one.
fn beats_per_bar(count: u32, unit: u32) -> Option<(u32, bool)> {
    let quarters = count.checked_mul(4).filter(|_| unit > 0)?;
    (1..=16).find_map(|bars| {
        let joined = quarters.checked_mul(bars)?;
        let is_whole = joined % unit == 0 && crate::tempo::METER_RANGE.contains(&(joined / unit));
        is_whole.then_some((joined / unit, bars > 1))
    })
}

/// The meter of a bar of so many beats, whose last beat may be cut short.
fn whole_meter(beats: f64) -> u32 {
    ((beats - 1e-6).ceil() as u32).clamp(1, *crate::tempo::METER_RANGE.end())
}

const JOINED_BARS: &str = "meters such as 7/8 whose bars were joined to make whole beats";
