//! `rhythm analyze`: the tempo, beats and onsets of songs.

mod click_track;
mod report;

use std::collections::{HashSet, VecDeque};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use rhythm_analysis::Decoder;

use crate::progress;
use report::Report;

/// Each song keeps two threads busy and holds its own measurements, so more would gain little.
const MOST_AT_ONCE: usize = 4;

/// Finds the tempo, beats and onsets of songs
#[derive(clap::Args)]
pub struct Args {
    /// Songs: MP3, Ogg Vorbis, FLAC, WAV or AAC, of up to 2 hours
    #[arg(required = true)]
    audio: Vec<PathBuf>,
    /// Print a line of JSON for each song, with every beat and onset
    #[arg(long)]
    json: bool,
    /// Write the song with a click on each beat: to a .wav file, or into a folder as SONG-click.wav
    #[arg(long, value_name = "PATH")]
    click: Option<PathBuf>,
    /// Replace click tracks that are already there
    #[arg(long, requires = "click")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let click_tracks = args.click_tracks()?;
    let at_once = thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_AT_ONCE));
    let mut failures = 0;
    thread::scope(|scope| {
        let mut started = args
            .audio
            .iter()
            .zip(&click_tracks)
            .map(|(song, click_track)| {
                let work = move || examine(song, click_track.as_deref(), args.force);
                (song, scope.spawn(work))
            });
        let mut running: VecDeque<_> = started.by_ref().take(at_once).collect();
        while let Some((song, work)) = running.pop_front() {
            let outcome = work
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            running.extend(started.next());
            match outcome.with_context(|| song.display().to_string()) {
                Ok(report) => {
                    let text = if args.json {
                        serde_json::to_string(&report)?
                    } else {
                        report.to_string()
                    };
                    progress::above_bars(|| writeln!(std::io::stdout(), "{text}"))?;
                }
                Err(error) if args.audio.len() == 1 => return Err(error),
                Err(error) => {
                    progress::above_bars(|| eprintln!("error: {error:#}"));
                    failures += 1;
                }
            }
        }
        ensure!(
            failures == 0,
            "{failures} of {} files failed",
            args.audio.len()
        );
        Ok(())
    })
}

fn examine(song: &Path, click_track: Option<&Path>, force: bool) -> Result<Report> {
    let decoder = Decoder::open(song)?;
    if let Some(path) = click_track {
        ensure!(
            force || !path.exists(),
            "{} already exists; --force replaces it",
            path.display()
        );
    }
    let analysis = progress::analyze(song, decoder)?;
    if let Some(path) = click_track {
        let timing = analysis.timing.as_ref();
        click_track::write(song, timing.context("no steady beat to click to")?, path)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Report::new(song, &analysis, click_track))
}

impl Args {
    /// Where each song's click track goes, if one is wanted.
    fn click_tracks(&self) -> Result<Vec<Option<PathBuf>>> {
        let Some(target) = &self.click else {
            return Ok(vec![None; self.audio.len()]);
        };
        let is_folder = target.is_dir() || target.extension().is_none();
        let is_wav = target
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("wav"));
        let name = target.display();
        ensure!(
            is_folder || is_wav,
            "{name} is neither a folder nor a name that ends in .wav"
        );
        ensure!(
            is_folder || self.audio.len() == 1,
            "{name} holds one song; give --click a folder for several"
        );

        let songs: HashSet<PathBuf> = self
            .audio
            .iter()
            .flat_map(|song| song.canonicalize())
            .collect();
        let mut taken = HashSet::new();
        let track_of = |song: &PathBuf| {
            let mut file = song.file_stem().unwrap_or_default().to_owned();
            file.push("-click.wav");
            let path = if is_folder {
                target.join(file)
            } else {
                target.clone()
            };
            let name = path.display().to_string();
            let is_song = path.canonicalize().is_ok_and(|path| songs.contains(&path));
            ensure!(
                !is_song,
                "{name} is a song to analyse, and cannot be its click track too"
            );
            // Many file systems hold two names that differ only in case to be one.
            ensure!(
                taken.insert(name.to_lowercase()),
                "two songs would both be written to {name}"
            );
            Ok(Some(path))
        };
        self.audio.iter().map(track_of).collect()
    }
}
