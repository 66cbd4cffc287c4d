//! The sounds that could become notes, and which bars of them repeat.

use std::collections::HashMap;

use rhythm_core::tempo::TempoMap;

use crate::{Analysis, Fingerprint, GridOnset, Onset, snap};

const TICKS_PER_BEAT: i64 = 48;
/// Below this share of the song's loud passages, a sound is the noise of a lead-in or a fade.
const INAUDIBLE: f32 = 0.02;
/// Bars this alike, and within this ratio of loudness, are the same bar again.
const REPEAT_SIMILARITY: f32 = 0.78;
const REPEAT_LOUDNESS_RATIO: f32 = 1.35;
/// A beat with less than this share of the weight of the off-beat before it is not felt.
const OUTWEIGHED: f32 = 0.6;
/// How many different bars are kept in mind, so that the cost is linear in the song's length.
const REMEMBERED_MOTIFS: usize = 256;

/// A moment in a motif: a bar, together with all its repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub motif: usize,
    /// From the start of the bar.
    pub tick: i64,
}

/// An audible onset on the grid.
#[derive(Debug, Clone, Copy)]
pub struct Sound {
    pub beat: f64,
    /// The time of its grid line.
    pub time: f64,
    pub onset: Onset,
    pub bar: i64,
    pub beats_per_bar: u32,
    pub place: Place,
    /// How often its motif came before, and comes in all.
    pub repeat: usize,
    pub repeats: usize,
    /// How much it asks to be played. It is alike in each repeat, and higher in loud passages.
    pub weight: f32,
    /// Whether it is an off-beat that takes the place of the beat after it.
    pub is_syncopated: bool,
}

/// Where in its bar a sound falls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stress {
    BarLine,
    MidBar,
    Beat,
    HalfBeat,
    Fine,
}

impl Sound {
    pub fn stress(&self) -> Stress {
        let tick = self.place.tick;
        let in_beat = ticks(self.beat).rem_euclid(TICKS_PER_BEAT);
        match in_beat {
            0 if tick == 0 => Stress::BarLine,
            0 if 2 * tick == i64::from(self.beats_per_bar) * TICKS_PER_BEAT => Stress::MidBar,
            0 => Stress::Beat,
            _ if 2 * in_beat == TICKS_PER_BEAT => Stress::HalfBeat,
            _ => Stress::Fine,
        }
    }

    pub fn is_off_beat(&self) -> bool {
        matches!(self.stress(), Stress::HalfBeat | Stress::Fine)
    }

    /// Orders the repeats of a place so that any first few are spread evenly, phrase by phrase.
    pub fn turn(&self) -> i64 {
        (self.bar.reverse_bits() as u64 >> 1) as i64
    }
}

struct Motif {
    fingerprint: Fingerprint,
    loudness: f32,
    bars: usize,
    strengths: HashMap<i64, f32>,
}

/// The song's sounds on the grid of `tempo`, in order.
pub fn find(analysis: &Analysis, tempo: &TempoMap) -> Vec<Sound> {
    let mut onsets = snap(&analysis.onsets, tempo);
    onsets.retain(|line| {
        let time = tempo.beat_to_time(line.beat);
        (0.0..analysis.duration).contains(&time)
            && analysis.loudness.mean(time - 0.5, time + 0.5) >= INAUDIBLE
    });

    let mut motifs: Vec<Motif> = Vec::new();
    let mut sounds = Vec::with_capacity(onsets.len());
    for lines in onsets.chunk_by(|a, b| tempo.bar_at(a.beat) == tempo.bar_at(b.beat)) {
        let bar = tempo.bar_at(lines[0].beat);
        let [first_beat, next_bar] = [bar, bar + 1].map(|bar| tempo.bar_to_beat(bar));
        let [start, end] = [first_beat, next_bar].map(|beat| tempo.beat_to_time(beat));
        let index = recognise(&mut motifs, analysis, start, end);
        let motif = &mut motifs[index];
        for &GridOnset { beat, onset } in lines {
            let tick = ticks(beat - first_beat);
            *motif.strengths.entry(tick).or_default() += prominence(&onset);
            sounds.push(Sound {
                beat,
                time: tempo.beat_to_time(beat),
                onset,
                bar,
                beats_per_bar: tempo.beats_per_bar_at(beat),
                place: Place { motif: index, tick },
                repeat: motif.bars,
                repeats: 0,
                weight: 0.0,
                is_syncopated: false,
            });
        }
        motif.bars += 1;
    }

    let peaks: Vec<f32> = motifs.iter().map(Motif::peak_strength).collect();
    for sound in &mut sounds {
        let motif = &motifs[sound.place.motif];
        let usual = motif.strengths[&sound.place.tick] / motif.bars as f32;
        // An accent that only this repeat has, such as a fill, still counts.
        let strength = usual.max(0.65 * prominence(&sound.onset));
        // A soft melody leads its passage as much as a drum does a loud one.
        let lead = strength / peaks[sound.place.motif].max(0.05).powf(0.75);
        sound.weight = lead * motif.loudness.clamp(INAUDIBLE, 1.0);
        sound.repeats = motif.bars;
    }
    mark_syncopation(&mut sounds);
    sounds
}

/// A player follows the tune before the cymbals, so the middle bands count twice.
fn prominence(onset: &Onset) -> f32 {
    let [_, low_middle, middle, _] = onset.bands;
    (onset.strength + low_middle.max(middle)) / 2.0
}

fn mark_syncopation(sounds: &mut [Sound]) {
    for index in 0..sounds.len() {
        let sound = sounds[index];
        let later = sounds[index + 1..].iter();
        let mut until_beat = later.take_while(|later| later.beat <= sound.beat.ceil());
        sounds[index].is_syncopated =
            sound.is_off_beat() && until_beat.all(|later| later.weight < OUTWEIGHED * sound.weight);
    }
}

/// The index of the motif that the bar from `start` to `end` repeats, which may be a new one.
fn recognise(motifs: &mut Vec<Motif>, analysis: &Analysis, start: f64, end: f64) -> usize {
    let fingerprint = analysis.texture.fingerprint(start, end);
    let loudness = analysis.loudness.mean(start, end);
    let known = motifs.iter().enumerate().rev().take(REMEMBERED_MOTIFS);
    let closest = known
        .filter(|(_, motif)| {
            motif.loudness.max(loudness) <= REPEAT_LOUDNESS_RATIO * motif.loudness.min(loudness)
        })
        .map(|(index, motif)| (index, motif.fingerprint.similarity(&fingerprint)))
        .filter(|(_, similarity)| *similarity >= REPEAT_SIMILARITY)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    closest.map_or_else(
        || {
            motifs.push(Motif {
                fingerprint,
                loudness,
                bars: 0,
                strengths: HashMap::new(),
            });
            motifs.len() - 1
        },
        |(index, _)| index,
    )
}

impl Motif {
    fn peak_strength(&self) -> f32 {
        self.strengths.values().copied().fold(0.0, f32::max) / self.bars as f32
    }
}

fn ticks(beats: f64) -> i64 {
    (beats * TICKS_PER_BEAT as f64).round() as i64
}
