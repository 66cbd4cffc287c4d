//! All that sets one format apart from another. A new format is a row here, with its reader.

use std::io::Read;

use super::bms::Keyboard;
use super::time_zero::TimeZero;
use super::{Input, Song, Written, bms, funkin, guitar, midi, osu, pack, quaver, stepmania, tja};
use crate::Invalid;
use crate::chart::{self, Chart};
use crate::files::names::split_extension;

/// Friday Night Funkin' ends its charts' names so, but so does much that is no chart.
const SHARED_ENDING: &str = "json";
/// How much of such a file is read to tell.
const TELLING_BYTES: u64 = 1 << 20;
/// For the formats that spend a letter or two on a note.
const TERSE_MAX_BYTES: u64 = 16 << 20;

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
    /// A standard MIDI file, or the `notes.mid` of a Frets on Fire or Clone Hero song.
    Midi,
    /// The courses of a drum song.
    Tja,
    /// One Quaver difficulty.
    Qua,
    /// A zip of Quaver difficulties with their audio.
    Qp,
    /// Clone Hero's `.chart`.
    CloneHero,
    /// One difficulty of a song of key sounds, for keys and a turntable.
    Bms,
    /// The same for nine buttons.
    Pms,
    /// A Friday Night Funkin' chart of any age.
    Funkin,
    /// A zip of such a song, from that game's editor.
    Fnfc,
}

/// How a chart's audio is looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AudioSearch {
    /// By exactly the name that it states.
    Exact,
    /// By the name that it states, loosely.
    Stated,
    /// The same; if it states none, by the name of its own file.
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

    /// A zip of files in another format.
    fn pack(
        extensions: &'static [&'static str],
        read: fn(Input) -> Result<Song, Invalid>,
        inner: Format,
    ) -> Self {
        Self {
            max_bytes: pack::MAX_BYTES,
            audio_search: AudioSearch::InPack,
            time_zero: inner.row().time_zero,
            has_kinds: inner.has_kinds(),
            ..Self::new(extensions, read)
        }
    }
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 14] = [
        Self::Rchart,
        Self::Osu,
        Self::Osz,
        Self::Sm,
        Self::Ssc,
        Self::Midi,
        Self::Tja,
        Self::Qua,
        Self::Qp,
        Self::CloneHero,
        Self::Bms,
        Self::Pms,
        Self::Funkin,
        Self::Fnfc,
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
            Self::Osz => Row::pack(&["osz"], |it| pack::read(it, Self::Osu), Self::Osu),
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
                ..Row::new(&["mid", "midi"], |mut it| match guitar::is_song(&it) {
                    true => guitar::read_midi(it),
                    false => midi::read(&it.bytes()?, &it.options.midi),
                })
            },
            Self::Tja => Row {
                max_bytes: TERSE_MAX_BYTES,
                has_kinds: true,
                ..Row::new(&["tja"], |mut it| tja::read(&it.bytes()?, it.options.kinds))
            },
            Self::Qua => Row {
                holds_one_chart: true,
                has_kinds: true,
                // It plays osu!'s maps at their own times, and through the same audio library.
                time_zero: TimeZero::Osu,
                ..Row::new(&["qua"], |mut it| {
                    quaver::read(&it.bytes()?, it.options.kinds)
                })
            },
            Self::Qp => Row::pack(&["qp"], |it| pack::read(it, Self::Qua), Self::Qua),
            Self::CloneHero => Row {
                replaced_by: Some(Self::Midi),
                ..Row::new(&["chart"], guitar::read_chart)
            },
            Self::Bms => Row {
                max_bytes: TERSE_MAX_BYTES,
                holds_one_chart: true,
                audio_search: AudioSearch::Stated,
                needs_audio: false,
                has_kinds: true,
                ..Row::new(&["bms", "bme", "bml"], |it| bms::read(it, Keyboard::Beat))
            },
            Self::Pms => Row {
                extensions: &["pms"],
                read: |it| bms::read(it, Keyboard::Pop),
                ..Self::Bms.row()
            },
            Self::Funkin => Row {
                max_bytes: funkin::MAX_BYTES,
                ..Row::new(&["fnf"], funkin::read)
            },
            Self::Fnfc => Row::pack(&["fnfc"], |it| pack::read(it, Self::Funkin), Self::Funkin),
        }
    }

    /// The format that a file's name stands for, in any letter case.
    pub fn of(file_name: &str) -> Result<Self, Invalid> {
        let (_, ending) = split_extension(file_name);
        if ending.eq_ignore_ascii_case(SHARED_ENDING) {
            return Ok(Self::Funkin);
        }
        let fits =
            |format: &Self| (format.extensions().iter()).any(|it| ending.eq_ignore_ascii_case(it));
        Self::ALL.into_iter().find(fits).ok_or_else(|| {
            let endings = Self::ALL.map(Self::extension).join(", .");
            Invalid(format!(
                "a chart's name must end in .{endings} or .{SHARED_ENDING}"
            ))
        })
    }

    /// The format of a file that a search has come across, if it holds charts. Only a `.json` file is
    /// opened to tell.
    pub fn recognize<R: Read>(file_name: &str, open: impl FnOnce() -> Option<R>) -> Option<Self> {
        let format = Self::of(file_name).ok()?;
        if !split_extension(file_name)
            .1
            .eq_ignore_ascii_case(SHARED_ENDING)
        {
            return Some(format);
        }
        let mut start = Vec::new();
        open()?.take(TELLING_BYTES).read_to_end(&mut start).ok()?;
        funkin::is_chart(file_name, &encoding_rs::UTF_8.decode(&start).0).then_some(format)
    }

    /// The endings that only its files' names have, without their dots.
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
