//! What the keys style plays: the notes of the leading voice, and the accents that back it.

use rhythm_core::tempo::TempoMap;

use super::sounds::{self, DISTINCT, Part, Sound, Stress};
use crate::lead::LeadNote;
use crate::snap::snap_all;
use crate::{Analysis, GridOnset, Onset, stats};

/// Master plays what has this share of the weight of a typical accent.
const PLAYED: f32 = 0.58;
/// A typical accent is the strongest in a span of these seconds, and beats this share of the others.
const ACCENT_SPAN: f64 = 0.5;
const ACCENT_RANK: f32 = 0.75;
/// In slow music most spans have no note. The typical accent is still at least this share of the
/// accent at this rank, or a waver in a long note would pass for one.
const LEAST_ACCENT: f32 = 0.4;
const TOP_RANK: f32 = 0.97;
/// What a full attack is worth, beside a typical accent of the leading voice.
const ATTACK_WORTH: f32 = 0.5;
/// A note with no attack may be only a swell.
const SWELL_WORTH: f32 = 0.8;
/// What weighs less than this share of a held note, and is this near in pitch, is its vibrato.
const WAVER: f32 = 0.5;
const WAVER_SEMITONES: f32 = 1.0;
/// Below this share of the song's loud passages, the ear makes up for the quiet.
const QUIET: f32 = 0.4;
/// What is heard in this bar alone, such as a fill, counts less than what each repeat has.
const ONE_OFF_WORTH: f32 = 0.75;
/// The repeats of a bar can raise a sound by this ratio at most, so that none is made up.
const MOST_RAISED: f32 = 2.0;
/// What the weakest quarter of the grid's lines weigh in a full mix.
const CLUTTER: f32 = 0.25;
/// What a quarter-beat is worth: after a rest, after a note, and between two notes.
const RUN_WORTHS: [f32; 3] = [0.72, 0.9, 1.15];

/// The voice on the grid of `tempo`. Master plays all of it, and nothing in its rests.
pub fn hear(analysis: &Analysis, tempo: &TempoMap) -> Part {
    let mut sounds = sounds::in_bars(lines(analysis, tempo), analysis, tempo);
    weigh(&mut sounds, analysis);
    share_among_repeats(&mut sounds);
    scale_to_master(&mut sounds);
    mute_wavers(&mut sounds);
    favour_runs(&mut sounds);
    sounds.retain(|sound| sound.weight >= 1.0);
    Part::new(sounds.len() as f64, sounds)
}

/// Every line of the grid, with its attack if it has one: a sung or bowed note often has none.
fn lines(analysis: &Analysis, tempo: &TempoMap) -> Vec<GridOnset> {
    let silent = analysis.lead.times(analysis.duration).map(|time| Onset {
        time,
        ..Onset::default()
    });
    let mut moments: Vec<Onset> = silent.chain(analysis.onsets.iter().copied()).collect();
    moments.sort_by(|a, b| a.time.total_cmp(&b.time));
    snap_all(&moments, tempo)
}

/// Gives each sound the voice's pitch and length, and a weight from the voice and the attack.
fn weigh(sounds: &mut [Sound], analysis: &Analysis) {
    for sound in sounds.iter_mut() {
        let note = lead_note(sound, analysis);
        let loudness = analysis.loudness.mean(sound.time - 0.5, sound.time + 0.5);
        sound.weight = note.rise / (loudness / QUIET).min(1.0).sqrt();
        (sound.onset.pitch, sound.onset.sustain) = (note.pitch, note.sustain);
    }
    let accent = typical_accent(sounds);
    for sound in sounds {
        let (rise, attack) = (sound.weight / accent, sound.onset.strength);
        sound.weight = if attack > 0.0 {
            rise + ATTACK_WORTH * attack.sqrt()
        } else {
            rise * SWELL_WORTH
        };
    }
}

fn lead_note(sound: &Sound, analysis: &Analysis) -> LeadNote {
    let Onset { pitch, sustain, .. } = sound.onset;
    let [_, low_middle, middle, _] = sound.onset.bands;
    // An analysis stored without the voice still has the attacks in its range.
    analysis.lead.at(sound.time).unwrap_or(LeadNote {
        rise: low_middle.max(middle),
        pitch,
        sustain,
    })
}

fn typical_accent(sounds: &[Sound]) -> f32 {
    let span = |sound: &Sound| (sound.time / ACCENT_SPAN).floor();
    let heaviest = |span: &[Sound]| span.iter().map(|sound| sound.weight).fold(0.0, f32::max);
    let accents = sounds.chunk_by(|a, b| span(a) == span(b)).map(heaviest);
    let least = LEAST_ACCENT * stats::quantile(accents.clone(), TOP_RANK);
    stats::quantile(accents, ACCENT_RANK).max(least).max(0.05)
}

/// A riff gets the same rhythm each time, whatever else sounds over it.
fn share_among_repeats(sounds: &mut [Sound]) {
    let usual = sounds::usual(sounds, |sound| sound.weight);
    for sound in sounds {
        let own = sound.weight;
        let shared = usual[&sound.place].min(MOST_RAISED * own);
        sound.weight = shared.max(ONE_OFF_WORTH * own);
    }
}

/// Brings the lightest sound that master plays to a weight of 1.
fn scale_to_master(sounds: &mut [Sound]) {
    let accent = typical_accent(sounds);
    let clutter = stats::quantile(sounds.iter().map(|sound| sound.weight / accent), 0.25);
    // With little else going on, a soft note is heard as clearly as a loud one: up to twice as well.
    let clearness = (2.0 * CLUTTER / (CLUTTER + clutter)).max(1.0);
    for sound in sounds {
        let heard = match sound.stress() {
            Stress::Fine => 1.0,
            _ => clearness,
        };
        sound.weight *= heard / (PLAYED * accent);
    }
}

/// Vibrato and tremolo rise again and again, and are still one note.
fn mute_wavers(sounds: &mut [Sound]) {
    let mut held: Option<Sound> = None;
    for sound in sounds {
        held = held.filter(|note| sound.time < note.time + f64::from(note.onset.sustain));
        match held {
            Some(note) if sound.weight < WAVER * note.weight => {
                let is_near = (sound.onset.pitch - note.onset.pitch).abs() <= WAVER_SEMITONES;
                if is_near && sound.onset.strength < DISTINCT {
                    sound.weight = 0.0;
                }
            }
            _ => held = Some(*sound),
        }
    }
}

/// A quarter-beat is easy to read in a run, and a stumble by itself.
fn favour_runs(sounds: &mut [Sound]) {
    let is_played: Vec<bool> = sounds.iter().map(|sound| sound.weight >= 1.0).collect();
    let [after_rest, after_note, between_notes] = RUN_WORTHS;
    for (index, sound) in sounds.iter_mut().enumerate() {
        if sound.stress() == Stress::Fine {
            let last = index.checked_sub(1).is_some_and(|last| is_played[last]);
            sound.weight *= match (last, is_played.get(index + 1)) {
                (false, _) => after_rest,
                (true, Some(true)) => between_notes,
                (true, _) => after_note,
            };
        }
    }
}
