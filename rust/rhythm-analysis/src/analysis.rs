//! What an analysis finds. Every time is in seconds from the song's first sample.

use rhythm_core::Invalid;
use rhythm_core::tempo::TempoMap;
use serde::{Deserialize, Serialize};

use crate::audio_file::is_same_length;
use crate::lead::Lead;
use crate::{Odds, Texture, beat};

/// The number of frequency bands: bass (to 150 Hz), low middle (to 600 Hz), middle (to 2.5 kHz)
/// and treble.
pub const BANDS: usize = 4;
const MAX_PINS: usize = 2000;

/// All that is known about a song.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Analysis {
    /// The length of the audio.
    pub duration: f64,
    /// The beats, or `None` in silence and noise. Beat 0 begins the first bar that starts
    /// inside the audio, so a pick-up has negative beats.
    pub timing: Option<TempoMap>,
    /// The mean confidence of the `stretches`.
    pub confidence: f32,
    /// The confidence in each few bars, in order. Silence has none.
    #[serde(default)]
    pub stretches: Vec<Stretch>,
    /// What the beats are fitted again from. An analysis stored as version 1 has none.
    #[serde(default)]
    pub odds: Odds,
    /// Other ways to count the beat, the likeliest first.
    pub alternatives: Vec<Reading>,
    /// Where sounds begin, in order, as measured. [`snap`](crate::snap) puts them on a grid.
    pub onsets: Vec<Onset>,
    /// The amplitude (root mean square), scaled so that the song's loud passages are 1.
    pub loudness: Curve,
    /// Harmony and timbre over time, to recognise a repeated bar by.
    pub texture: Texture,
    /// The leading voice, which [`Style::Keys`](crate::Style::Keys) follows.
    #[serde(default)]
    pub lead: Lead,
    /// The outline of the samples, for drawing.
    pub waveform: Waveform,
}

impl Analysis {
    /// Whether it is of all of a song that lasts `seconds`.
    pub fn lasts(&self, seconds: f64) -> bool {
        is_same_length(self.duration, seconds)
    }

    /// The tempo that holds for most of the song: the median over time.
    pub fn bpm(&self) -> Option<f64> {
        self.timing.as_ref().map(|timing| self.bpm_by(timing))
    }

    /// The same by another `timing`, such as one of the alternatives.
    pub fn bpm_by(&self, timing: &TempoMap) -> f64 {
        let beats = self.beats();
        let middle = self.duration / 2.0;
        let mut tempos: Vec<f64> = (0..=beats.len())
            .map(|step| self.duration * step as f64 / beats.len().max(1) as f64)
            .chain([middle])
            .map(|time| timing.bpm_at(timing.time_to_beat(time)))
            .collect();
        tempos.sort_by(f64::total_cmp);
        tempos[tempos.len() / 2]
    }

    /// The same analysis with its beats fitted again, so that one falls at each of `beats` and a
    /// bar begins at each of `bar_lines`. They are song times, and may be as rough as taps.
    pub fn refitted(&self, beats: &[f64], bar_lines: &[f64]) -> Result<Self, Invalid> {
        let count = beats.len() + bar_lines.len();
        Invalid::unless_within("the number of pins", count, 0..=MAX_PINS)?;
        for time in beats.iter().chain(bar_lines) {
            Invalid::unless_within("a pin's time", *time, 0.0..=self.duration)?;
        }
        if count == 0 {
            return Ok(self.clone());
        }
        if self.odds.is_empty() {
            let cause = "an older version stored this analysis; delete it from the cache folder";
            return Err(Invalid(cause.into()));
        }
        let pulse = beat::refit(self, beats, bar_lines).filter(|it| it.timing.is_some());
        let pulse =
            pulse.ok_or_else(|| Invalid("too few beats are pinned to fit the rest".into()))?;
        Ok(Self {
            confidence: pulse.confidence(),
            timing: pulse.timing,
            stretches: pulse.stretches,
            ..self.clone()
        })
    }

    /// The time of every beat inside the audio.
    pub fn beats(&self) -> Vec<f64> {
        let Some(timing) = &self.timing else {
            return Vec::new();
        };
        (timing.time_to_beat(0.0).ceil() as i64..)
            .map(|beat| timing.beat_to_time(beat as f64))
            .take_while(|time| *time < self.duration)
            .collect()
    }
}

/// A few bars, and how far their beats can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    /// When it begins.
    pub start: f64,
    /// When it ends.
    pub end: f64,
    /// The chance that its beats are right, if perhaps at half or twice the tempo.
    pub confidence: f32,
}

impl Stretch {
    /// Whether a person should listen to it.
    pub fn is_doubtful(&self) -> bool {
        self.confidence < 0.8
    }
}

/// Another way to count the beat, for a person who disagrees with the first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// How it differs from the chosen timing.
    pub kind: ReadingKind,
    /// The beats by this reading.
    pub timing: TempoMap,
    /// How likely it is beside the chosen timing, from 0 to 1 (as likely).
    pub likelihood: f32,
}

/// How a [`Reading`] differs from the chosen timing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReadingKind {
    /// Half the tempo.
    Half,
    /// Twice the tempo.
    Double,
    /// The same tempo, half a beat later.
    Shifted,
}

impl ReadingKind {
    /// Its name in commands and scripts, such as `half`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::Double => "double",
            Self::Shifted => "shifted",
        }
    }
}

/// The beginning of a sound.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Onset {
    /// When the attack begins.
    pub time: f64,
    /// How much it stands out, from 0 to 1 (among the song's strongest).
    pub strength: f32,
    /// The same for each of the [`BANDS`], lowest first.
    pub bands: [f32; BANDS],
    /// The height of the new sound, as a MIDI note number (69 is 440 Hz). It is for telling higher
    /// from lower, and is not a transcription.
    pub pitch: f32,
    /// For how many seconds the sound at that pitch goes on. It is near 0 for a drum.
    pub sustain: f32,
}

/// A value sampled at a steady rate. Value `i` describes the times from `i / rate` to the next.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Curve {
    /// Values a second.
    pub rate: f64,
    /// The values.
    pub values: Vec<f32>,
}

impl Curve {
    /// The mean from `start` to `end`, or 0 outside the song.
    pub fn mean(&self, start: f64, end: f64) -> f32 {
        let first = ((start * self.rate) as usize).min(self.values.len());
        let last = ((end * self.rate).ceil() as usize).max(first + 1);
        let span = &self.values[first..last.min(self.values.len())];
        if end < 0.0 || span.is_empty() {
            return 0.0;
        }
        span.iter().sum::<f32>() / span.len() as f32
    }
}

/// The lowest and highest sample in each few milliseconds, with the channels mixed.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Waveform {
    /// Peaks a second: about 350.
    pub rate: f64,
    /// Lowest and highest, where 127 is full scale. Peak `i` begins at `i / rate`.
    pub peaks: Vec<[i8; 2]>,
}
