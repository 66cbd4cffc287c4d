//! `rhythm convert`: charts from any format to `.rchart`, `.osu` or `.ssc`, with their audio.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rhythm_core::chart::{Chart, EXTENSION, check_file_size};
use rhythm_core::format::{Written, is_audio, within_folder, write_osu, write_ssc};

use crate::batch::warn;
use crate::files::{self, Taken, first_name, is_free_for, name_of, write};
use crate::sources::{Audio, Source, Sources};

/// Writes charts in another format, with a copy of their audio
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "rchart")]
    #[arg(value_enum, ignore_case = true)]
    to: Target,
    /// Replace charts that are already there and differ
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sources: Sources,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// A file for each chart
    Rchart,
    /// A file for each chart, for osu!mania
    Osu,
    /// One file for all the charts of a source, for StepMania
    Ssc,
}

pub fn run(args: &Args) -> Result<()> {
    let mut taken = Taken::default();
    args.sources
        .each(|source| convert(source, args, &mut taken))
}

fn convert(source: &Source, args: &Args, taken: &mut Taken) -> Result<()> {
    let stem = files::stem_of(&source.path);
    let folder = args.output.join(&source.subfolder);
    let mut charts = source.song.charts.clone();
    let sounds = place_audio(source, &mut charts, &folder)?;

    let own_stems = source.song.file_stems(&stem);
    let (extension, stems, contents) = match args.to {
        Target::Rchart => (
            EXTENSION,
            own_stems,
            charts.iter().map(write_rchart).collect(),
        ),
        Target::Osu => ("osu", own_stems, charts.iter().map(write_osu).collect()),
        Target::Ssc => ("ssc", vec![stem], vec![write_ssc(&charts)]),
    };
    // Nothing of a source is written until all of it is known to be in order.
    let mut outputs = Vec::new();
    for (stem, written) in stems.iter().zip(contents) {
        let is_new = |path: &Path| taken.claim(path);
        let (path, written) = (first_name(&folder, stem, extension, is_new), written?);
        ensure!(
            args.force || is_free_for(&path, written.text.as_bytes()),
            "{} is already there and differs; --force replaces it",
            path.display()
        );
        outputs.push((path, written));
    }
    files::make_folder(&folder)?;
    for (path, bytes) in sounds.iter().filter(|(path, _)| !path.exists()) {
        write(path, bytes)?;
    }
    for (path, written) in outputs {
        write(&path, written.text.as_bytes())?;
        written
            .warnings
            .iter()
            .for_each(|warning| warn(&path, warning));
    }
    Ok(())
}

fn write_rchart(chart: &Chart) -> Result<Written, rhythm_core::Invalid> {
    let text = chart.to_rchart();
    check_file_size(text.len() as u64)?;
    Ok(Written {
        text,
        warnings: Vec::new(),
    })
}

/// Chooses a file in `folder` for each sound, never one that holds another, and tells the charts.
fn place_audio<'a>(
    source: &'a Source,
    charts: &mut [Chart],
    folder: &Path,
) -> Result<Vec<(PathBuf, Cow<'a, [u8]>)>> {
    let mut sounds: Vec<(PathBuf, Cow<[u8]>)> = Vec::new();
    let mut renamed = HashMap::new();
    for audio in charts.iter_mut().map(|chart| &mut chart.info.audio) {
        if !renamed.contains_key(audio) {
            let name = match read_audio(source, audio)? {
                Some((file, bytes)) => {
                    let (stem, extension) = file.rsplit_once('.').unwrap_or_default();
                    let path = first_name(folder, stem, extension, |path| {
                        is_free_for(path, &bytes) && sounds.iter().all(|it| it.0 != path)
                    });
                    let name = name_of(&path);
                    sounds.push((path, bytes));
                    name
                }
                None => within_folder(audio).unwrap_or_default(),
            };
            renamed.insert(audio.clone(), name);
        }
        *audio = renamed[audio].clone();
    }
    Ok(sounds)
}

fn read_audio<'a>(source: &'a Source, name: &str) -> Result<Option<(String, Cow<'a, [u8]>)>> {
    let cause = match source.audio(name) {
        Audio::Unnamed => return Ok(None),
        Audio::File(path) if is_audio(&name_of(&path)) => {
            let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
            return Ok(Some((name_of(&path), bytes.into())));
        }
        Audio::Packed(bytes) if is_audio(name) => {
            return Ok(Some((name_of(name.as_ref()), bytes.into())));
        }
        Audio::Missing => "it is not in the chart's folder",
        _ => "it is no .ogg, .mp3 or .wav file",
    };
    warn(
        &source.path,
        &format!("the audio \"{name}\" is not copied: {cause}"),
    );
    Ok(None)
}
