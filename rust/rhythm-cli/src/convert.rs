//! `rhythm convert`: charts from any format to `.rchart`, `.osu` or `.ssc`, with their audio.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rhythm_analysis::{AudioFile, stepmania_lead_in};
use rhythm_core::files::Disk;
use rhythm_core::files::names::{first_free, is_audio, split_extension};
use rhythm_core::format::{Format, Song};
use rhythm_core::library::Location;

use crate::batch::warn;
use crate::files::{self, Taken, is_free_for, write};
use crate::sources::{Contents, Source, Sources};

/// Writes charts in another format, with a copy of their audio, cover, stems and sounds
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
    /// Keep the times as they are written, though osu!, Quaver and StepMania start a song elsewhere
    #[arg(long)]
    keep_times: bool,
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
    let mut copies = Copies::new(&folder)?;
    place_audio(source, &mut song, &mut copies, args)?;
    place_attachments(source, &mut song, &mut copies)?;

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
    for (name, bytes) in copies.unwritten {
        write(&folder.join(name), &bytes)?;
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

/// The files that a source's charts take along to a folder.
struct Copies {
    disk: Disk,
    location: Location,
    taken: Taken,
    unwritten: Vec<(String, Arc<[u8]>)>,
}

impl Copies {
    fn new(folder: &Path) -> Result<Self> {
        let (disk, location) = files::location_of(folder)?;
        Ok(Self {
            disk,
            location,
            taken: Taken::default(),
            unwritten: Vec::new(),
        })
    }

    /// Gives the name of the copy, which is never that of a file that holds something else.
    fn add(&mut self, name: &str, bytes: Arc<[u8]>) -> String {
        let is_new = |name: &str| self.taken.claim(name.as_ref());
        let (name, is_there) = self
            .location
            .name_for_copy(&self.disk, name, '-', &bytes, is_new);
        self.unwritten
            .extend((!is_there).then(|| (name.clone(), bytes)));
        name
    }
}

fn place_attachments(source: &Source, song: &mut Song, copies: &mut Copies) -> Result<()> {
    let mut placed = HashMap::new();
    for (attachment, old, contents) in source.attachments()? {
        let name = old.rsplit(['/', '\\']).next().unwrap_or_default();
        placed
            .entry(old)
            .or_insert_with(|| match contents.and_then(Contents::into_bytes) {
                Ok(bytes) => copies.add(name, bytes.into()),
                Err(cause) => {
                    warn(
                        &source.path,
                        &format!("the {attachment} is not copied: {cause:#}"),
                    );
                    name.into()
                }
            });
    }
    for (_, name) in song
        .charts
        .iter_mut()
        .flat_map(|it| it.info.attachments_mut())
    {
        *name = placed[&*name].clone();
    }
    Ok(())
}

/// Chooses a file for each chart's audio, and fits the chart to it.
fn place_audio(source: &Source, song: &mut Song, copies: &mut Copies, args: &Args) -> Result<()> {
    let formats = [source.format, args.to];
    let is_corrected = !args.keep_times && formats.iter().any(|it| it.has_own_time_zero());
    let mut place = |audio: &String| {
        let name = audio.rsplit(['/', '\\']).next().unwrap_or_default();
        let bytes: Arc<[u8]> = match read_audio(source, audio) {
            Ok(bytes) => bytes.into(),
            Err(cause) => {
                let also = if is_corrected {
                    "; without it, time zero is not corrected"
                } else {
                    ""
                };
                warn(
                    &source.path,
                    &format!("the audio is not copied: {cause:#}{also}"),
                );
                return (name.into(), 0.0);
            }
        };
        let open = || Cursor::new(Arc::clone(&bytes));
        let [from, to] = formats.map(|it| it.time_correction(|| stepmania_lead_in(open())));
        let name = importable_name(name, AudioFile::new(open()).ok());
        (
            copies.add(&name, bytes),
            if is_corrected { from - to } else { 0.0 },
        )
    };
    let mut placed = HashMap::from([(String::new(), (String::new(), 0.0))]);
    for chart in &mut song.charts {
        let (name, shift) = (placed.entry(chart.info.audio.clone())).or_insert_with_key(&mut place);
        chart.info.audio.clone_from(name);
        chart.shift(*shift)?;
    }
    Ok(())
}

/// `name`, with another ending if that alone keeps the Godot editor from importing the file.
fn importable_name(name: &str, file: Option<AudioFile>) -> String {
    let mended = file
        .filter(|it| !it.is_importable_as(name))
        .and_then(|file| {
            let mended = format!("{}.{}", split_extension(name).0, file.copy_extension()?);
            file.is_importable_as(&mended).then_some(mended)
        });
    mended.unwrap_or_else(|| name.into())
}

fn read_audio(source: &Source, name: &str) -> Result<Vec<u8>> {
    ensure!(is_audio(name), "\"{name}\" is not named as a sound is");
    source.audio(name).and_then(Contents::into_bytes)
}
