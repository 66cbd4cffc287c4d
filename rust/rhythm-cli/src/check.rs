//! `rhythm check`: what a chart's author needs to mend.

use std::collections::HashMap;
use std::io::{BufWriter, Cursor, Write};

use anyhow::{Context, Result, ensure};
use rhythm_analysis::{AudioFile, stepmania_lead_in};
use rhythm_core::chart::Attachment;
use rhythm_core::check::problems;
use rhythm_core::files::split;

use crate::batch::warn;
use crate::rules::read_rules;
use crate::sources::{Contents, Source, Sources};
use crate::terminal::printable;

/// Lists stacked notes, notes inside a hold or past the song, wrong kinds, and audio that will not play
#[derive(clap::Args)]
pub struct Args {
    /// The rules that the charts are played by: a preset, or a file from RhythmRules.save_to_file
    #[arg(long, value_name = "PRESET_OR_FILE")]
    rules: Option<String>,
    #[command(flatten)]
    sources: Sources,
}

pub fn run(args: &Args) -> Result<()> {
    let rules = args.rules.as_deref().map(read_rules).transpose()?;
    args.sources.each(|source| {
        let (file, mut out) = (
            printable(source.path.display()),
            BufWriter::new(std::io::stdout()),
        );
        let mut lengths = HashMap::new();
        let mut count = 0;
        for chart in &source.song.charts {
            let audio = &chart.info.audio;
            if !lengths.contains_key(audio) {
                let length = audio_seconds(source, audio);
                if let Err(error) = &length {
                    writeln!(out, "{file}: {}", printable(format_args!("{error:#}")))?;
                    count += 1;
                }
                lengths.insert(audio, length.unwrap_or_default());
            }
            let name = match chart.info.difficulty.as_str() {
                "" => file.clone(),
                difficulty => format!("{file}: {}", printable(difficulty)),
            };
            for problem in problems(chart, lengths[audio], rules.as_ref()) {
                let (place, fault) = (problem.place(chart), printable(&problem.fault));
                writeln!(out, "{name}: {place}: {fault}")?;
                count += 1;
            }
        }
        for (attachment, name, contents) in source.attachments()? {
            let outcome = match attachment {
                Attachment::Cover => contents.map(drop),
                _ => contents.and_then(|it| {
                    open_audio(it)
                        .map(drop)
                        .with_context(|| format!("\"{name}\""))
                }),
            };
            match outcome.with_context(|| format!("a {attachment} cannot be used")) {
                Ok(()) => {}
                // The chart plays as well without it.
                Err(error) if attachment == Attachment::Cover => {
                    warn(&source.path, &format!("{error:#}"))
                }
                Err(error) => {
                    writeln!(out, "{file}: {}", printable(format_args!("{error:#}")))?;
                    count += 1;
                }
            }
        }
        if count == 0 {
            writeln!(out, "{file}: ok")?;
        }
        out.flush()?;
        ensure!(count == 0, "problems found: {count}");
        Ok(())
    })
}

fn open_audio(contents: Contents) -> Result<AudioFile> {
    Ok(match contents {
        Contents::File(path) => AudioFile::open(&path)?,
        Contents::Packed(bytes) => AudioFile::new(Cursor::new(bytes))?,
    })
}

/// When a chart's audio ends, by the file's own times, or nothing if it rightly has none.
fn audio_seconds(source: &Source, name: &str) -> Result<Option<f64>> {
    if name.is_empty() {
        let cause = "the audio is missing: the chart names none in its folder";
        ensure!(!source.format.needs_audio(), cause);
        return Ok(None);
    }
    let file = open_audio(source.audio(name).context("the audio is missing")?);
    let file = file.with_context(|| format!("the audio \"{}\" cannot be used", split(name).1))?;
    let is_exported = source.is_in_project() && !source.song.packed_audio.contains(name);
    if is_exported && !file.is_importable_as(name) {
        let cause = "Godot cannot import it as it is, so an exported game will lack it";
        let advice = "convert it to stereo Ogg Vorbis or MP3, under that ending";
        warn(
            &source.path,
            &format!("the audio \"{name}\" plays, but {cause}; {advice}"),
        );
    }
    let correction = (source.format).time_correction(|| stepmania_lead_in(file.bytes()));
    Ok(Some(file.seconds() - correction))
}
