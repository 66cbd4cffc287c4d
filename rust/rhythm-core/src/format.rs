//! Other programs' chart files: osu!mania, StepMania and MIDI in; osu!mania and StepMania out.
//!
//! Readers take bytes and give charts in beats. What they leave out is counted in a warning, and
//! a refusal names the place and the cause. The caller adds the file's name to both.

mod audio;
mod midi;
mod osu;
mod pack;
mod speeds;
mod stepmania;
mod tally;
mod text;

use std::collections::{BTreeMap, HashSet};

use crate::chart::{self, Chart};
use crate::{Invalid, storage};

pub use audio::{is_audio, within_folder};
pub use midi::{MidiOptions, PitchMap};
pub use osu::write_osu;
pub use stepmania::write_ssc;

/// The most charts that one file may hold.
const MAX_CHARTS: usize = 1024;
/// The most notes, cues and timing entries in all the charts of one file.
const MAX_ENTRIES: usize = 4_000_000;
/// A note further than a day from the start of its song is a fault in the file.
const MAX_SECONDS: f64 = 86_400.0;
/// The tempo that stands for a warp: its beats pass in no time that could be noticed.
const WARP_BPM: f64 = *crate::tempo::BPM_RANGE.end();

/// A kind of file that holds charts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Rhythm's own.
    Rchart,
    /// One osu!mania difficulty.
    Osu,
    /// A zip of osu! difficulties with their audio.
    Osz,
    /// StepMania's older format.
    Sm,
    /// StepMania's newer format.
    Ssc,
    /// A standard MIDI file.
    Midi,
}

/// All that one file holds.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Song {
    /// At least one, in the file's order, each with a difficulty name of its own.
    pub charts: Vec<Chart>,
    /// What was left out or changed, with counts and places.
    pub warnings: Vec<String>,
    /// The audio inside a pack, by the name that its charts have for it.
    pub packed_audio: BTreeMap<String, Vec<u8>>,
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

impl Format {
    /// Each file name ending, without its dot.
    pub const EXTENSIONS: [(&str, Self); 7] = [
        (chart::EXTENSION, Self::Rchart),
        ("osu", Self::Osu),
        ("osz", Self::Osz),
        ("sm", Self::Sm),
        ("ssc", Self::Ssc),
        ("mid", Self::Midi),
        ("midi", Self::Midi),
    ];

    /// The format that a file's name stands for, in any letter case.
    pub fn of(file_name: &str) -> Result<Self, Invalid> {
        let (_, ending) = audio::split_extension(file_name);
        let mut known = Self::EXTENSIONS.into_iter();
        match known.find(|(extension, _)| ending.eq_ignore_ascii_case(extension)) {
            Some((_, format)) => Ok(format),
            None => Err(Invalid(
                "a chart's name must end in .rchart, .osu, .osz, .sm, .ssc or .mid".into(),
            )),
        }
    }

    /// The largest file that is read.
    pub fn max_bytes(self) -> u64 {
        match self {
            Self::Osz => pack::MAX_BYTES,
            _ => chart::MAX_FILE_BYTES,
        }
    }

    /// Refuses a file by its size, so that a caller need not read it first.
    pub fn check_size(self, bytes: u64) -> Result<(), Invalid> {
        storage::check_size("the file", bytes, self.max_bytes())
    }

    /// Reads a file's bytes. Only [`Format::Midi`] heeds `midi`.
    pub fn read(self, bytes: &[u8], midi: &MidiOptions) -> Result<Song, Invalid> {
        self.check_size(bytes.len() as u64)?;
        let mut song = match self {
            Self::Rchart => Song {
                charts: vec![Chart::from_rchart(bytes)?],
                ..Song::default()
            },
            Self::Osu => osu::read(bytes)?,
            Self::Osz => pack::read(bytes)?,
            Self::Sm | Self::Ssc => stepmania::read(bytes, self)?,
            Self::Midi => midi::read(bytes, midi)?,
        };
        song.number_namesakes();
        Ok(song)
    }
}

impl Song {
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
            numbered(&parts.join("-"), '-', &mut taken)
        };
        self.charts.iter().map(name).collect()
    }

    /// Adds a chart, unless the file would then hold more than any song does.
    fn push(&mut self, chart: Chart) -> Result<(), Invalid> {
        let timing = chart.tempo.timing();
        let pauses = timing.stops.len() + timing.delays.len();
        // Every chart of a file has its own copy of each cue, so a long name counts for more.
        let cues = chart.cues().iter().map(|cue| 1 + cue.name.len() / 64);
        let marks = cues.sum::<usize>() + chart.scroll_speeds().len();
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

    fn number_namesakes(&mut self) {
        let mut taken = HashSet::new();
        for name in self.charts.iter_mut().map(|it| &mut it.info.difficulty) {
            *name = numbered(name, ' ', &mut taken);
        }
    }
}

/// `plain`, with a number after it if it is taken.
fn numbered(plain: &str, separator: char, taken: &mut HashSet<String>) -> String {
    let (mut name, mut number) = (plain.to_owned(), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{plain}{separator}{number}").trim_start().into();
    }
    name
}

fn check_chart_count(count: usize) -> Result<(), Invalid> {
    if count > MAX_CHARTS {
        return Err(Invalid("more charts than the limit of 1,024".into()));
    }
    Ok(())
}

fn check_seconds(name: &str, seconds: f64) -> Result<f64, Invalid> {
    if seconds.abs() <= MAX_SECONDS {
        return Ok(seconds);
    }
    Err(Invalid(format!(
        "{name} is {seconds:.0} s from the start of the song, past the limit of 24 hours"
    )))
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

const JOINED_BARS: &str = "meters such as 7/8 whose bars were joined to make whole beats";
