//! What `rhythm analyze` says about a song, as JSON or as text.

use std::fmt;
use std::path::Path;

use rhythm_analysis::{Analysis, ReadingKind, Stretch, snap};
use rhythm_core::tempo::{TempoChange, TempoMap};
use serde::Serialize;

const NO_BEAT: &str = "no steady beat";
/// The text lists no more changes of tempo than this.
const LISTED_CHANGES: usize = 8;

#[derive(Serialize)]
pub struct Report {
    file: String,
    duration: f64,
    bpm: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'static str>,
    confidence: f64,
    stretches: Vec<Stretch>,
    #[serde(flatten)]
    timing: Option<Timing>,
    alternatives: Vec<Alternative>,
    beats: Vec<f64>,
    onsets: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    click_track: Option<String>,
}

/// With the fields of a chart file, so that it can be pasted into one.
#[derive(Serialize)]
struct Timing {
    first_beat: f64,
    tempo: Vec<TempoChange>,
    beats_per_bar: u32,
}

#[derive(Serialize)]
struct Alternative {
    kind: ReadingKind,
    likelihood: f64,
    bpm: f64,
    #[serde(flatten)]
    timing: Timing,
}

impl Timing {
    fn new(map: &TempoMap) -> Self {
        Self {
            first_beat: map.timing().first_beat,
            tempo: map.timing().changes.clone(),
            beats_per_bar: map.beats_per_bar_at(0.0),
        }
    }
}

impl Report {
    pub fn new(song: &Path, analysis: &Analysis, click_track: Option<&Path>) -> Self {
        let seconds = |time: f64| (time * 1e5).round() / 1e5 + 0.0;
        let share = |share: f32| (f64::from(share) * 100.0).round() / 100.0;
        let onsets = match &analysis.timing {
            Some(map) => (snap(&analysis.onsets, map).iter())
                .map(|onset| seconds(map.beat_to_time(onset.beat)))
                .collect(),
            None => (analysis.onsets.iter().map(|onset| seconds(onset.time))).collect(),
        };
        let alternatives = analysis.alternatives.iter().map(|reading| Alternative {
            kind: reading.kind,
            likelihood: share(reading.likelihood),
            bpm: analysis.bpm_by(&reading.timing),
            timing: Timing::new(&reading.timing),
        });
        let stretches = analysis.stretches.iter().map(|stretch| Stretch {
            start: seconds(stretch.start),
            end: seconds(stretch.end),
            confidence: (stretch.confidence * 100.0).round() / 100.0,
        });
        Self {
            file: song.display().to_string(),
            duration: seconds(analysis.duration),
            bpm: analysis.bpm(),
            message: analysis.timing.is_none().then_some(NO_BEAT),
            confidence: share(analysis.confidence),
            stretches: stretches.collect(),
            timing: analysis.timing.as_ref().map(Timing::new),
            alternatives: alternatives.collect(),
            beats: analysis.beats().into_iter().map(seconds).collect(),
            onsets,
            click_track: click_track.map(|path| path.display().to_string()),
        }
    }
}

/// Rounded, with no minus sign left on a zero.
fn to_milliseconds(time: f64) -> f64 {
    (time * 1e3).round() / 1e3 + 0.0
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Some(bpm), Some(timing)) = (self.bpm, &self.timing) else {
            return write!(out, "{}: {NO_BEAT}", self.file);
        };
        writeln!(out, "{}", self.file)?;
        match timing.tempo.len() - 1 {
            0 => writeln!(out, "  tempo       {bpm} BPM, steady")?,
            1 => writeln!(out, "  tempo       about {bpm} BPM, with 1 change")?,
            count => writeln!(out, "  tempo       about {bpm} BPM, with {count} changes")?,
        }
        if (2..=LISTED_CHANGES + 1).contains(&timing.tempo.len()) {
            for change in &timing.tempo {
                writeln!(
                    out,
                    "              {} BPM from beat {}",
                    change.bpm, change.beat
                )?;
            }
        }
        writeln!(
            out,
            "  first bar   {:.3} s, {} beats to a bar",
            to_milliseconds(timing.first_beat),
            timing.beats_per_bar
        )?;
        for change in &timing.tempo[1..] {
            if let Some(beats) = change.beats_per_bar {
                writeln!(
                    out,
                    "              {beats} beats to a bar from beat {}",
                    change.beat
                )?;
            }
        }
        writeln!(out, "  confidence  {:.2}", self.confidence)?;
        let alike = |a: &Stretch, b: &Stretch| a.is_doubtful() == b.is_doubtful();
        for run in self
            .stretches
            .chunk_by(alike)
            .filter(|run| run[0].is_doubtful())
        {
            let (start, end) = (run[0].start, run[run.len() - 1].end);
            writeln!(out, "  doubtful    {start:.1} to {end:.1} s")?;
        }
        for other in &self.alternatives {
            let kind = other.kind.name();
            let (bpm, first, likelihood) = (
                other.bpm,
                to_milliseconds(other.timing.first_beat),
                other.likelihood,
            );
            writeln!(
                out,
                "  or {kind:9}{bpm} BPM from {first:.3} s ({likelihood:.2} as likely)"
            )?;
        }
        write!(
            out,
            "  found       {} beats and {} onsets in {:.1} s",
            self.beats.len(),
            self.onsets.len(),
            self.duration
        )?;
        match &self.click_track {
            Some(path) => write!(out, "\n  click track {path}"),
            None => Ok(()),
        }
    }
}
