//! `rhythm check`: what a chart's author needs to mend.

use std::collections::HashMap;
use std::io::{BufWriter, Cursor, Write};

use anyhow::{Context, Result, ensure};
use rhythm_analysis::Decoder;
use rhythm_core::check::problems;

use crate::files::{has_extension, name_of};
use crate::sources::{Audio, Source, Sources};
use crate::terminal::printable;

/// Lists stacked notes, notes inside a hold or past the song, and audio that will not play
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
}

pub fn run(args: &Args) -> Result<()> {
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
            for problem in problems(chart, lengths[audio]) {
                let (beat, lane) = ((problem.beat * 1e3).round() / 1e3, problem.lane);
                let time = chart.tempo.beat_to_time(problem.beat);
                writeln!(
                    out,
                    "{name}: beat {beat} ({time:.3} s), lane {lane}: {}",
                    problem.fault
                )?;
                count += 1;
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

/// The length of a chart's audio, or nothing if it rightly has none.
fn audio_seconds(source: &Source, name: &str) -> Result<Option<f64>> {
    if name.is_empty() {
        let cause = "the audio is missing: the chart names none in its folder";
        ensure!(!source.format.needs_audio(), cause);
        return Ok(None);
    }
    let (name, decoder) = match source.audio(name).context("the audio is missing")? {
        Audio::File(path) => (name_of(&path), Decoder::open(&path)),
        Audio::Packed(bytes) => (name.into(), Decoder::new(Cursor::new(bytes))),
    };
    let measure = || {
        let (mut decoder, mut samples) = (decoder?, 0);
        let extension = decoder.playable_extension();
        let extension =
            extension.context("Godot cannot read it; convert it to stereo Ogg Vorbis or MP3")?;
        ensure!(
            has_extension(name.as_ref(), extension),
            "Godot goes by its name, which must end in .{extension}"
        );
        // The headers of a cut-off file, or of some MP3s, give a wrong length.
        while let Some(block) = decoder.next_block()? {
            samples += block.len();
        }
        Ok(Some(
            (samples / decoder.channels()) as f64 / f64::from(decoder.sample_rate()),
        ))
    };
    measure().with_context(|| format!("the audio \"{name}\" cannot be used"))
}
