//! `rhythm convert`: charts from any format to `.rchart`, `.osu` or `.ssc`, with their audio.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rhythm_core::files::names::{first_free, is_audio};
use rhythm_core::format::{Format, Song};

use crate::batch::warn;
use crate::files::{self, Taken, is_free_for, write};
use crate::sources::{Audio, Source, Sources};

/// Writes charts in another format, with a copy of their audio
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "rchart")]
    #[arg(value_parser = writable_formats(), ignore_case = true)]
    to: Format,
    /// Replace charts that are already there and differ
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    sources: Sources,
}

fn writable_formats() -> impl TypedValueParser<Value = Format> {
    let describe = |format: Format| {
        PossibleValue::new(format.extension()).help(match format.holds_one_chart() {
            true => "A file for each chart",
            false => "One file for all the charts of a source",
        })
    };
    let formats = Format::ALL.into_iter().filter(|it| it.is_writable());
    PossibleValuesParser::new(formats.map(describe)).try_map(|it| Format::of(&format!(".{it}")))
}

pub fn run(args: &Args) -> Result<()> {
    let mut taken = Taken::default();
    args.sources
        .each(|source| convert(source, args, &mut taken))
}

fn convert(source: &Source, args: &Args, taken: &mut Taken) -> Result<()> {
    let folder = args.output.join(&source.subfolder);
    files::make_folder(&folder)?;
    let mut song = source.song.clone();
    let sounds = place_audio(source, &mut song, &folder)?;

    // Nothing of a source is written until all of it is known to be in order.
    let ending = format!(".{}", args.to.extension());
    let mut outputs = Vec::new();
    for (stem, written) in args.to.write(&song, &files::stem_of(&source.path))? {
        let name = first_free(&stem, '-', &ending, |name| taken.claim(&folder.join(name)));
        let path = folder.join(name);
        ensure!(
            args.force || is_free_for(&path, written.text.as_bytes()),
            "{} is already there and differs; --force replaces it",
            path.display()
        );
        outputs.push((path, written));
    }
    for (path, bytes) in sounds {
        write(&path, &bytes)?;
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

/// Chooses a file in `folder` for each sound, never one that holds another, and tells the charts.
/// Gives the files that are still to be written.
fn place_audio(source: &Source, song: &mut Song, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (disk, location) = files::location_of(folder)?;
    let (mut sounds, mut taken) = (Vec::new(), Taken::default());
    let mut renamed = HashMap::from([(String::new(), String::new())]);
    for audio in song.charts.iter_mut().map(|chart| &mut chart.info.audio) {
        if !renamed.contains_key(audio) {
            let mut name = audio
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or_default()
                .to_owned();
            match read_audio(source, audio) {
                Ok(bytes) => {
                    let is_new = |name: &str| taken.claim(name.as_ref());
                    let is_there;
                    (name, is_there) = location.name_for_copy(&disk, &name, '-', &bytes, is_new);
                    sounds.extend((!is_there).then(|| (folder.join(&name), bytes)));
                }
                Err(cause) => warn(&source.path, &format!("the audio is not copied: {cause:#}")),
            }
            renamed.insert(audio.clone(), name);
        }
        *audio = renamed[audio].clone();
    }
    Ok(sounds)
}

fn read_audio(source: &Source, name: &str) -> Result<Vec<u8>> {
    ensure!(is_audio(name), "\"{name}\" is not named as a sound is");
    source.audio(name).and_then(Audio::into_bytes)
}
