//! `rhythm analyze`: the tempo, beats and onsets of songs.

mod click_track;
mod report;

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use rhythm_analysis::AudioFile;

use crate::files::{self, Taken};
use crate::{batch, progress};
use report::Report;

/// Each song keeps two threads busy and holds its own measurements, so more would gain little.
const MOST_AT_ONCE: usize = 4;

/// Finds the tempo, beats and onsets of songs
#[derive(clap::Args)]
pub struct Args {
    /// Songs: MP3, Ogg Vorbis, FLAC, WAV or AAC, of up to 2 hours
    #[arg(required = true, value_name = "SONG")]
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
    thread::scope(|scope| {
        let songs = args.audio.iter().zip(&click_tracks);
        let mut started = songs.map(|(song, click_track)| {
            scope.spawn(move || examine(song, click_track.as_deref(), args.force))
        });
        let mut running: VecDeque<_> = started.by_ref().take(at_once).collect();
        batch::each(&args.audio, |_| {
            let work = running.pop_front().expect("each song has been started");
            let outcome = work.join().unwrap_or_else(|panic| resume_unwind(panic));
            running.extend(started.next());
            let text = if args.json {
                serde_json::to_string(&outcome?)?
            } else {
                outcome?.to_string()
            };
            Ok(progress::above_bars(|| writeln!(io::stdout(), "{text}"))?)
        })
    })
}

fn examine(song: &Path, click_track: Option<&Path>, force: bool) -> Result<Report> {
    let file = AudioFile::open(song)?;
    if let Some(path) = click_track {
        files::check_replaceable(path, force)?;
    }
    let analysis = progress::analyze(song, &file)?;
    if let Some(path) = click_track {
        let timing = analysis.timing.as_ref();
        click_track::write(&file, timing.context("no steady beat to click to")?, path)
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
        let is_folder = files::means_folder(target, "wav")?;
        let name = target.display();
        ensure!(
            is_folder || self.audio.len() == 1,
            "{name} holds one song; give --click a folder for several"
        );

        let songs: HashSet<PathBuf> = self
            .audio
            .iter()
            .flat_map(|song| song.canonicalize())
            .collect();
        let mut taken = Taken::default();
        let track_of = |song: &PathBuf| {
            let path = if is_folder {
                target.join(files::stem_of(song) + "-click.wav")
            } else {
                target.clone()
            };
            let name = path.display();
            let is_song = path.canonicalize().is_ok_and(|path| songs.contains(&path));
            ensure!(
                !is_song,
                "{name} is a song to analyse, and cannot be its click track too"
            );
            ensure!(
                taken.claim(&path),
                "two songs would both be written to {name}"
            );
            Ok(Some(path))
        };
        self.audio.iter().map(track_of).collect()
    }
}
