//! The sounds that could become notes, and which bars of them repeat.

use std::collections::HashMap;

use rhythm_core::tempo::TempoMap;

use crate::{Analysis, Fingerprint, GridOnset, Onset};

const TICKS_PER_BEAT: i64 = 48;
/// Below this share of the song's loud passages, a sound is the noise of a lead-in or a fade.
pub const INAUDIBLE: f32 = 0.02;
/// An onset this strong is a sound of its own to any ear. A weaker one counts as part of a sound.
pub const DISTINCT: f32 = 0.3;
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
    /// That of its motif.
    pub loudness: f32,
    /// How much it asks to be played. It is alike in each repeat.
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
    /// The last third of a beat, where swing puts the half-beat.
    Swung,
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
            _ if 3 * in_beat == 2 * TICKS_PER_BEAT => Stress::Swung,
            _ => Stress::Fine,
        }
    }

    pub fn is_off_beat(&self) -> bool {
        matches!(
            self.stress(),
            Stress::HalfBeat | Stress::Swung | Stress::Fine
        )
    }

    /// Orders the repeats of a place so that any first few are spread evenly, phrase by phrase.
    pub fn turn(&self) -> i64 {
        (self.bar.reverse_bits() as u64 >> 1) as i64
    }
}

/// What a style hears in a song.
pub struct Part {
    /// In order, and weighed.
    pub sounds: Vec<Sound>,
    /// How many of them master plays.
    pub master_count: f64,
}

impl Part {
    pub fn new(master_count: f64, mut sounds: Vec<Sound>) -> Self {
        mark_syncopation(&mut sounds);
        Self {
            sounds,
            master_count,
        }
    }
}

struct Motif {
    fingerprint: Fingerprint,
    loudness: f32,
    bars: usize,
}

/// The audible ones of `onsets`, each with its place in a motif and no weight yet.
pub fn in_bars(mut onsets: Vec<GridOnset>, analysis: &Analysis, tempo: &TempoMap) -> Vec<Sound> {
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
            sounds.push(Sound {
                beat,
                time: tempo.beat_to_time(beat),
                onset,
                bar,
                beats_per_bar: tempo.beats_per_bar_at(beat),
                place: Place { motif: index, tick },
                repeat: motif.bars,
                repeats: 0,
                loudness: motif.loudness,
                weight: 0.0,
                is_syncopated: false,
            });
        }
        motif.bars += 1;
    }
    for sound in &mut sounds {
        sound.repeats = motifs[sound.place.motif].bars;
    }
    sounds
}

/// The mean `strength` at each place, over all the repeats of its motif.
pub fn usual(sounds: &[Sound], strength: impl Fn(&Sound) -> f32) -> HashMap<Place, f32> {
    let mut totals: HashMap<Place, f32> = HashMap::new();
    for sound in sounds {
        *totals.entry(sound.place).or_default() += strength(sound);
    }
    let mean = |sound: &Sound| (sound.place, totals[&sound.place] / sound.repeats as f32);
    sounds.iter().map(mean).collect()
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
            });
            motifs.len() - 1
        },
        |(index, _)| index,
    )
}

fn ticks(beats: f64) -> i64 {
    (beats * TICKS_PER_BEAT as f64).round() as i64
}
