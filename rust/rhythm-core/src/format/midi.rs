//! Standard MIDI files. Each track with notes is a chart, and a quarter note is a beat.

mod events;
mod lanes;
mod lenient;

use std::collections::BTreeMap;

use super::tally::Tally;
use super::{Song, check_seconds, set_marks};
use crate::Invalid;
use crate::chart::{Chart, Info, MAX_LANES};
use crate::tempo::{BEAT_RANGE, TempoChange, TempoMap, Timing};

pub(super) use events::{Score, Tone, Track};
pub use lanes::PitchMap;

const DEFAULT_BPM: f64 = 120.0;

/// How a MIDI file becomes charts. By default each track gets a lane for each of its pitches.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct MidiOptions {
    /// The only track to read, counted from 1.
    pub track: Option<usize>,
    /// How many lanes the charts have. Without `pitches`, they are shared out from low to high.
    pub lanes: Option<usize>,
    /// The lane of each pitch. Any other pitch is left out.
    pub pitches: PitchMap,
}

impl MidiOptions {
    /// The options as a script or the Import dock gives them, where 0 or "" leaves the choice open.
    pub fn new(track: i64, lanes: i64, pitches: &str) -> Result<Self, Invalid> {
        let chosen = |name, value, most| {
            let value = Invalid::unless_within(name, value, 0..=most)?;
            Ok::<_, Invalid>((value > 0).then_some(value as usize))
        };
        Ok(Self {
            track: chosen("track", track, u16::MAX.into())?,
            lanes: chosen("lanes", lanes, MAX_LANES as i64)?,
            pitches: pitches.parse()?,
        })
    }
}

pub fn read(bytes: &[u8], options: &MidiOptions) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let score = Score::read(bytes, &mut tally)?;
    let tempo = tempo_map(&score, &mut tally)?;
    // The first track names the song, unless it is one instrument of several.
    let first = score
        .tracks
        .first()
        .filter(|it| it.tones.is_empty() || score.tracks.len() == 1);
    let title = first.map(|track| track.name.clone()).unwrap_or_default();

    let mut song = Song::default();
    for track in choose(&score.tracks, options.track)? {
        let mut build = || {
            let end = track.tones.iter().map(|tone| tone.end).max().unwrap_or(0);
            check_seconds("a note", tempo.beat_to_time(score.beat_of(end)))?;
            let (lanes, notes) = lanes::assign(track, &score, options, &mut tally)?;
            let mut chart = Chart::new(lanes, tempo.clone())?;
            chart.set_notes(notes)?;
            set_marks(&mut chart, score.cues(), Vec::new(), &mut tally)?;
            chart.info = Info {
                title: title.clone(),
                difficulty: track.label(),
                ..Info::default()
            };
            song.push(chart)
        };
        build().map_err(|error| error.at(format_args!("track {}", track.number)))?;
    }
    song.warnings = tally.into_warnings();
    Ok(song)
}

fn choose(tracks: &[Track], number: Option<usize>) -> Result<Vec<&Track>, Invalid> {
    let playable: Vec<&Track> = tracks.iter().filter(|it| !it.tones.is_empty()).collect();
    if playable.is_empty() {
        return Err(Invalid("no track of the file has notes".into()));
    }
    let Some(number) = number else {
        return Ok(playable);
    };
    if let Some(track) = playable.iter().find(|track| track.number == number) {
        return Ok(vec![track]);
    }
    let describe = |track: &&Track| format!("{} ({})", track.number, track.label());
    let choices: Vec<String> = playable.iter().map(describe).collect();
    Err(Invalid(format!(
        "track {number} has no notes; these have: {}",
        choices.join(", ")
    )))
}

pub(super) fn tempo_map(score: &Score, tally: &mut Tally) -> Result<TempoMap, Invalid> {
    let ticks = score.tempos.keys().chain(score.meters.keys()).chain([&0]);
    let mut ticks: BTreeMap<u64, Option<u32>> = ticks
        .map(|&it| (it, score.meters.get(&it).copied()))
        .collect();
    for (tick, _) in ticks.extract_if(.., |&tick, _| !BEAT_RANGE.contains(&score.beat_of(tick))) {
        let what = "tempos and meters left out for being months from the start";
        tally.add(what, format_args!("tick {tick}"));
    }
    let mut bpm = DEFAULT_BPM;
    let to_change = |(tick, beats_per_bar)| {
        bpm = score.tempos.get(&tick).copied().unwrap_or(bpm);
        TempoChange {
            beat: score.beat_of(tick),
            bpm,
            beats_per_bar,
        }
    };
    TempoMap::try_from(Timing {
        changes: ticks.into_iter().map(to_change).collect(),
        ..Timing::default()
    })
}
