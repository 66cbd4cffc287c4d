//! `rhythm generate`: charts from songs.

mod audio;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use rhythm_analysis::{Analysis, AudioFile, Difficulty, ReadingKind, Recipe, Style, generate};
use rhythm_core::chart::{Chart, EXTENSION, Info, MAX_LANES, check_file_size};
use rhythm_core::tempo::TempoMap;

use crate::files::{self, Taken, stem_of};
use crate::{batch, progress};

const ALL: &str = "all";

/// Makes charts from songs
///
/// A song that the game could not reach from its chart is copied beside it. One that Godot cannot
/// import, such as FLAC or AAC, is written there as a WAV file, unless that would pass 64 MiB.
#[derive(clap::Args)]
pub struct Args {
    /// Songs: MP3, Ogg Vorbis, FLAC, WAV or AAC, of up to 2 hours
    #[arg(required = true, value_name = "SONG")]
    audio: Vec<PathBuf>,
    /// The chart to write, or a folder for several [default: SONG-DIFFICULTY.rchart beside the song]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How hard the charts are: one or several, with commas between
    #[arg(
        short,
        long,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "advanced"
    )]
    #[arg(value_parser = PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name).into_iter().chain([ALL])))]
    difficulty: Vec<String>,
    /// How many lanes the charts have, from 1 to 32
    #[arg(short, long, value_name = "COUNT", default_value_t = 4)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_LANES as u64))]
    lanes: usize,
    /// What the notes follow: the pulse of the whole mix (ring), or the tune, for lane games (keys)
    #[arg(long, ignore_case = true, default_value = Style::default().name())]
    #[arg(value_parser = PossibleValuesParser::new(Style::ALL.map(Style::name)).try_map(|name| name.parse::<Style>()))]
    style: Style,
    /// Make every note a tap
    #[arg(long)]
    no_holds: bool,
    /// Each seed gives another chart of the same song
    #[arg(
        long,
        value_name = "NUMBER",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: i64,
    /// Replace charts that are already there
    #[arg(long)]
    force: bool,

    /// Overrule the detected beat, if it is too fast, too slow or on the off-beat
    #[arg(
        long,
        help_heading = "Timing",
        group = "timing",
        value_enum,
        ignore_case = true
    )]
    reading: Option<Reading>,
    /// Use the tempo map of this .rchart
    #[arg(long, help_heading = "Timing", group = "timing", value_name = "CHART")]
    tempo_from: Option<PathBuf>,
    /// Use this steady tempo, with --first-beat
    #[arg(
        long,
        help_heading = "Timing",
        group = "timing",
        requires = "first_beat"
    )]
    bpm: Option<f64>,
    /// The time at which a bar begins, with --bpm
    #[arg(
        long,
        help_heading = "Timing",
        requires = "bpm",
        value_name = "SECONDS"
    )]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["reading", "tempo_from"])]
    first_beat: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Reading {
    /// Half the tempo
    Half,
    /// Twice the tempo
    Double,
    /// Half a beat later
    Shifted,
}

pub fn run(args: &Args) -> Result<()> {
    let tempo = args.supplied_tempo()?;
    let mut taken = Taken::default();
    batch::each(&args.audio, |song| {
        let file = AudioFile::open(song)?;
        let outputs = args.outputs(song)?;
        for (_, path) in &outputs {
            let name = path.display();
            ensure!(
                taken.claim(path),
                "{name} is already taken by another song of the same name"
            );
            files::check_replaceable(path, args.force)?;
        }
        write_charts(song, &file, &outputs, tempo.as_ref(), args)
    })
}

fn write_charts(
    song: &Path,
    file: &AudioFile,
    outputs: &[(Difficulty, PathBuf)],
    tempo: Option<&TempoMap>,
    args: &Args,
) -> Result<()> {
    let title = file.title().map_or_else(|| stem_of(song), String::from);
    let artist = file.artist().unwrap_or_default().to_owned();
    let analysis = progress::analyze(song, file)?;
    let tempo = tempo.map_or_else(|| args.detected_tempo(&analysis), Ok)?;

    let mut charts = Vec::new();
    for (difficulty, path) in outputs {
        let recipe = Recipe {
            style: args.style,
            holds: !args.no_holds,
            seed: args.seed as u64,
            ..Recipe::new(*difficulty, args.lanes)
        };
        let chart = generate(&analysis, tempo, &recipe)?;
        ensure!(
            !chart.notes().is_empty(),
            "no sound falls on this tempo's beats"
        );
        charts.push((chart, path));
    }

    let first_chart = &outputs[0].1;
    files::make_folder(&files::folder_of(first_chart)?)?;
    let audio = audio::name_in(first_chart, song, file)?;
    for (mut chart, path) in charts {
        chart.info = Info {
            title: title.clone(),
            artist: artist.clone(),
            audio: audio.clone(),
            ..chart.info
        };
        files::write(path, chart.to_rchart().as_bytes())?;
    }
    Ok(())
}

impl Args {
    fn supplied_tempo(&self) -> Result<Option<TempoMap>> {
        if let Some(path) = &self.tempo_from {
            let read = || {
                check_file_size(path.metadata()?.len())?;
                anyhow::Ok(Some(Chart::from_rchart(&fs::read(path)?)?.tempo))
            };
            return read().with_context(|| path.display().to_string());
        }
        let steady = self.bpm.zip(self.first_beat);
        Ok(steady
            .map(|(bpm, time)| TempoMap::steady(bpm, time))
            .transpose()?)
    }

    fn detected_tempo<'a>(&self, analysis: &'a Analysis) -> Result<&'a TempoMap> {
        let detected = analysis.timing.as_ref();
        let detected = detected.context("no steady beat; --bpm or --tempo-from supplies one")?;
        let kind = match self.reading {
            None => return Ok(detected),
            Some(Reading::Half) => ReadingKind::Half,
            Some(Reading::Double) => ReadingKind::Double,
            Some(Reading::Shifted) => ReadingKind::Shifted,
        };
        let other = analysis
            .alternatives
            .iter()
            .find(|other| other.kind == kind);
        Ok(&other.context("the song has no such reading")?.timing)
    }

    /// Each difficulty that is asked for, with its file. There is at least one.
    fn outputs(&self, song: &Path) -> Result<Vec<(Difficulty, PathBuf)>> {
        let is_asked = |name: &str| {
            self.difficulty
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let mut difficulties = Difficulty::ALL.to_vec();
        difficulties.retain(|difficulty| is_asked(ALL) || is_asked(difficulty.name()));

        let folder = match &self.output {
            None => song.parent().unwrap_or(song),
            Some(path) if files::means_folder(path, EXTENSION)? => path,
            Some(path) => {
                ensure!(
                    difficulties.len() * self.audio.len() == 1,
                    "{} holds one chart; give -o a folder for several",
                    path.display()
                );
                return Ok(vec![(difficulties[0], path.clone())]);
            }
        };
        let file = |level: Difficulty| format!("{}-{}.{EXTENSION}", stem_of(song), level.name());
        let outputs = difficulties.into_iter();
        Ok(outputs
            .map(|level| (level, folder.join(file(level))))
            .collect())
    }
}
