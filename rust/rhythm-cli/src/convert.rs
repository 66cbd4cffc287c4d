//! `rhythm convert`: charts from any format to `.rchart`, `.osu` or `.ssc`, with their audio.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rhythm_core::chart::{Chart, EXTENSION, check_file_size};
use rhythm_core::format::{Written, is_audio, within_folder, write_osu, write_ssc};
use rhythm_core::storage::write_atomically;

use crate::sources::{Audio, Source, Sources, name_of, warn};

/// Writes charts in another format, with a copy of their audio
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The format to write
    #[arg(
        long,
        alias = "format",
        value_enum,
        ignore_case = true,
        default_value = "rchart"
    )]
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
    let mut taken = HashSet::new();
    args.sources
        .each(|source| convert(source, args, &mut taken))
}

fn convert(source: &Source, args: &Args, taken: &mut HashSet<String>) -> Result<()> {
    let stem = source
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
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
        Target::Ssc => ("ssc", vec![stem.into()], vec![write_ssc(&charts)]),
    };
    // Nothing of a source is written until all of it is known to be in order.
    let mut files = Vec::new();
    for (stem, written) in stems.iter().zip(contents) {
        // Many file systems hold two names that differ only in case to be one.
        let is_new = |path: &Path| taken.insert(path.to_string_lossy().to_lowercase());
        let (path, written) = (first_name(&folder, stem, extension, is_new), written?);
        ensure!(
            args.force || is_free_for(&path, written.text.as_bytes()),
            "{} is already there and differs; --force replaces it",
            path.display()
        );
        files.push((path, written));
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (path, bytes) in sounds.iter().filter(|(path, _)| !path.exists()) {
        write(path, bytes)?;
    }
    for (path, written) in files {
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

/// The first of `stem`, `stem-2` and so on that will do.
pub fn first_name(
    folder: &Path,
    stem: &str,
    extension: &str,
    mut will_do: impl FnMut(&Path) -> bool,
) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if will_do(&path) {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

pub fn is_free_for(path: &Path, bytes: &[u8]) -> bool {
    !path.exists() || fs::read(path).is_ok_and(|present| present == bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    // The files matter more than the list of them, which a closed pipe would end.
    let _ = writeln!(std::io::stdout(), "{}", path.display());
    Ok(())
}
