//! All that sets one format apart from another. A new format is a row here, with its reader.

use super::time_zero::TimeZero;
use super::{Input, Song, Written, midi, osu, pack, stepmania};
use crate::Invalid;
use crate::chart::{self, Chart};
use crate::files::names::split_extension;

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

/// How a chart's audio is looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AudioSearch {
    /// By exactly the name that it states.
    Exact,
    /// By the name that it states, loosely; if it states none, by the name of its own file.
    ByName,
    /// The same, and failing that it takes the only song in its folder.
    AnyInFolder,
    /// In the file itself.
    InPack,
}

pub(super) enum Writer {
    EachChart(fn(&Chart) -> Result<Written, Invalid>),
    WholeSong(fn(&[Chart]) -> Result<Written, Invalid>),
}

pub(super) struct Row {
    /// The usual one first.
    extensions: &'static [&'static str],
    pub read: fn(Input) -> Result<Song, Invalid>,
    pub write: Option<Writer>,
    pub max_bytes: u64,
    pub time_zero: TimeZero,
    holds_one_chart: bool,
    audio_search: AudioSearch,
    needs_audio: bool,
    has_pitches: bool,
    has_kinds: bool,
    replaced_by: Option<Format>,
}

impl Row {
    /// What most formats do.
    fn new(extensions: &'static [&'static str], read: fn(Input) -> Result<Song, Invalid>) -> Self {
        Self {
            extensions,
            read,
            write: None,
            max_bytes: chart::MAX_FILE_BYTES,
            time_zero: TimeZero::FirstSample,
            holds_one_chart: false,
            audio_search: AudioSearch::ByName,
            needs_audio: true,
            has_pitches: false,
            has_kinds: false,
            replaced_by: None,
        }
    }
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [
        Self::Rchart,
        Self::Osu,
        Self::Osz,
        Self::Sm,
        Self::Ssc,
        Self::Midi,
    ];

    pub(super) fn row(self) -> Row {
        match self {
            Self::Rchart => Row {
                write: Some(Writer::EachChart(super::write_rchart)),
                holds_one_chart: true,
                audio_search: AudioSearch::Exact,
                needs_audio: false,
                ..Row::new(&[chart::EXTENSION], super::read_rchart)
            },
            Self::Osu => Row {
                write: Some(Writer::EachChart(osu::write_osu)),
                holds_one_chart: true,
                time_zero: TimeZero::Osu,
                ..Row::new(&["osu"], |mut it| osu::read(&it.bytes()?))
            },
            Self::Osz => Row {
                max_bytes: pack::MAX_BYTES,
                audio_search: AudioSearch::InPack,
                time_zero: TimeZero::Osu,
                ..Row::new(&["osz"], |it| pack::read(it.file))
            },
            Self::Sm => Row {
                audio_search: AudioSearch::AnyInFolder,
                replaced_by: Some(Self::Ssc),
                time_zero: TimeZero::StepMania,
                has_kinds: true,
                ..Row::new(&["sm"], |mut it| {
                    stepmania::read(&it.bytes()?, Self::Sm, it.options.kinds)
                })
            },
            Self::Ssc => Row {
                write: Some(Writer::WholeSong(stepmania::write_ssc)),
                has_kinds: true,
                audio_search: AudioSearch::AnyInFolder,
                time_zero: TimeZero::StepMania,
                ..Row::new(&["ssc"], |mut it| {
                    stepmania::read(&it.bytes()?, Self::Ssc, it.options.kinds)
                })
            },
            Self::Midi => Row {
                needs_audio: false,
                has_pitches: true,
                ..Row::new(&["mid", "midi"], |mut it| {
                    midi::read(&it.bytes()?, &it.options.midi)
                })
            },
        }
    }

    /// The format that a file's name stands for, in any letter case.
    pub fn of(file_name: &str) -> Result<Self, Invalid> {
        let (_, ending) = split_extension(file_name);
        let fits =
            |format: &Self| (format.extensions().iter()).any(|it| ending.eq_ignore_ascii_case(it));
        Self::ALL.into_iter().find(fits).ok_or_else(|| {
            let [others @ .., last] = Self::ALL.map(Self::extension);
            let others = others.join(", .");
            Invalid(format!("a chart's name must end in .{others} or .{last}"))
        })
    }

    /// The endings of its files' names, without their dots.
    pub fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// The usual ending.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Whether charts can be written in it.
    pub fn is_writable(self) -> bool {
        self.row().write.is_some()
    }

    /// Whether a song takes a file for each difficulty.
    pub fn holds_one_chart(self) -> bool {
        self.row().holds_one_chart
    }

    /// How its audio is looked for.
    pub fn audio_search(self) -> AudioSearch {
        self.row().audio_search
    }

    /// Whether a chart without audio is at fault.
    pub fn needs_audio(self) -> bool {
        self.row().needs_audio
    }

    /// Whether its notes have pitches, which [`MidiOptions`](super::MidiOptions) turn into lanes.
    pub fn has_pitches(self) -> bool {
        self.row().has_pitches
    }

    /// Whether it has notes that are kept only with [`ReadOptions::kinds`](super::ReadOptions::kinds).
    pub fn has_kinds(self) -> bool {
        self.row().has_kinds
    }

    /// The format that its game reads instead, where a folder has both under one name.
    pub fn replaced_by(self) -> Option<Self> {
        self.row().replaced_by
    }
}
