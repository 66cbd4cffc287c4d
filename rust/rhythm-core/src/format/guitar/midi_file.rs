//! `notes.mid`: a track for each instrument, and an octave of it for each difficulty.

use std::ops::Range;

use super::part::{Controller, DIFFICULTIES, Gem, INSTRUMENTS, OTHER_PARTS, Part, Phrases};
use super::section;
use crate::format::headers::Headers;
use crate::format::midi::{Score, Tone, Track};
use crate::format::tally::Tally;

/// The pitch of the first fret on Easy.
const FIRST_FRET: i16 = 60;
const STAR_POWER: u8 = 116;
/// It marks solos in a track that has [`STAR_POWER`].
const OLDER_STAR_POWER: u8 = 103;

/// Gives the parts, and adds the song's sections to the markers of `score`.
pub fn read(score: &mut Score, ini: &Headers, tally: &mut Tally) -> Vec<Part> {
    let texts = score.tracks.iter().flat_map(|track| &track.texts);
    (score.markers).extend(texts.filter_map(|(tick, text)| Some((*tick, section(text)?))));
    let stated = ini
        .value("sustain_cutoff_threshold")
        .and_then(|it| it.parse().ok());
    let longest_tap = stated.unwrap_or((score.ticks_per_beat / 3.0) as u64);

    let mut tracks: [Vec<&Track>; INSTRUMENTS.len()] = Default::default();
    let mut unnamed = Vec::new();
    for track in score.tracks.iter().filter(|it| !it.tones.is_empty()) {
        let name = match track.name.to_uppercase() {
            name if name == "T1 GEMS" => "PART GUITAR".into(),
            name if name == "PART DRUM" => "PART DRUMS".into(),
            name => name,
        };
        match INSTRUMENTS.iter().position(|it| it.track == name) {
            Some(instrument) => tracks[instrument].push(track),
            None if name.starts_with("PART ") => tally.add(OTHER_PARTS, &track.name),
            None => unnamed.push(track),
        }
    }
    // Frets on Fire knows one instrument, and takes its notes from any track.
    if tracks.iter().all(Vec::is_empty) {
        tracks[0] = unnamed;
    }
    let mut parts = Vec::new();
    for (instrument, tracks) in tracks.iter().enumerate() {
        let tones = || tracks.iter().flat_map(|track| &track.tones);
        let has_newer = tones().any(|tone| tone.pitch == STAR_POWER);
        let star = if has_newer {
            STAR_POWER
        } else {
            OLDER_STAR_POWER
        };
        let mut texts = tracks.iter().flat_map(|track| &track.texts);
        let has_open_pitch = texts.any(|(_, text)| text.contains("ENHANCED_OPENS"));
        for difficulty in 0..DIFFICULTIES.len() {
            let opens = Phrases::new(
                tracks
                    .iter()
                    .flat_map(|it| open_phrases(it, difficulty))
                    .collect(),
            );
            let to_gem = |tone: &Tone| {
                let step = i16::from(tone.pitch) - FIRST_FRET - 12 * difficulty as i16;
                let lane = match (INSTRUMENTS[instrument].controller, step) {
                    (Controller::FiveFrets, 0..=4) => {
                        Some(step).filter(|_| !opens.contains(tone.start))
                    }
                    (Controller::FiveFrets, -1) if has_open_pitch => None,
                    (Controller::SixFrets, -1..=4) => Some(step + 1),
                    (Controller::SixFrets, -2) => None,
                    (Controller::Drums, 0..=5) => Some(step),
                    _ => return None,
                };
                let length = tone.end - tone.start;
                Some(Gem {
                    start: tone.start,
                    length: if length > longest_tap { length } else { 0 },
                    lane: lane.map(|lane| lane as usize),
                })
            };
            parts.push(Part {
                instrument,
                difficulty,
                gems: tones().filter_map(to_gem).collect(),
                stars: tones()
                    .filter(|it| it.pitch == star)
                    .map(|it| it.start..it.end)
                    .collect(),
            });
        }
    }
    parts
}

/// Where Phase Shift's messages turn the notes of a difficulty into open ones.
fn open_phrases(track: &Track, difficulty: usize) -> Vec<Range<u64>> {
    const EVERY_DIFFICULTY: u8 = 0xFF;
    const OPEN: u8 = 1;
    let (mut phrases, mut start) = (Vec::new(), None);
    for &(tick, message) in &track.exclusives {
        if let [b'P', b'S', 0, 0, level, OPEN, is_on] = message
            && (level == EVERY_DIFFICULTY || usize::from(level) == difficulty)
        {
            phrases.extend(start.take().map(|start| start..tick));
            start = (is_on != 0).then_some(tick);
        }
    }
    phrases
}
