//! Puts measured onsets on the grid of a tempo map.

use rhythm_core::tempo::TempoMap;

use crate::Onset;

/// The farthest that an onset is moved, in seconds, and as a share of the space between lines.
const REACH: f64 = 0.04;
const REACH_OF_SPACE: f64 = 0.35;
/// The usual distance of a played note from its line, in seconds.
const SPREAD: f64 = 0.015;
/// What it costs to go from quarters to thirds or back, in strong onsets explained.
const SWITCH_COST: f32 = 0.5;
/// Thirds must explain the onsets this much better, since most music has none.
const THIRDS_HANDICAP: f32 = 0.8;
/// The least strength on a beat, on an eighth and on anything finer. A faint sound on a beat is
/// still felt as a note; between the eighths it is an echo or a ghost note.
const LEAST_STRENGTHS: [f32; 3] = [0.04, 0.12, 0.25];
const DIVISIONS: [f64; 2] = [4.0, 3.0];

/// An onset with its place on the grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridOnset {
    /// A whole number of quarters or thirds of a beat.
    pub beat: f64,
    /// The onset as it was measured.
    pub onset: Onset,
}

/// The onsets that lie on quarters of a beat, or on thirds where the music moves in thirds. They
/// are in order, with one at most on each line. Onsets far from every line, or too faint for theirs,
/// are left out.
pub fn snap(onsets: &[Onset], timing: &TempoMap) -> Vec<GridOnset> {
    let mut snapped = snap_all(onsets, timing);
    snapped.retain(|line| line.onset.strength >= least_strength(line.beat));
    snapped
}

/// As [`snap`], but with the faint onsets too.
pub(crate) fn snap_all(onsets: &[Onset], timing: &TempoMap) -> Vec<GridOnset> {
    let beat_of = |onset: &Onset| timing.time_to_beat(onset.time).floor();
    let beats: Vec<&[Onset]> = onsets.chunk_by(|a, b| beat_of(a) == beat_of(b)).collect();
    let mut snapped: Vec<GridOnset> = Vec::new();
    for (onsets, division) in beats.iter().zip(divisions(&beats, timing)) {
        for &onset in *onsets {
            let (beat, distance) = nearest_line(&onset, division, timing);
            let space = 60.0 / timing.bpm_at(beat) / division;
            if distance > REACH.min(space * REACH_OF_SPACE) {
                continue;
            }
            match snapped.last_mut() {
                Some(last) if last.beat == beat => {
                    if onset.strength > last.onset.strength {
                        last.onset = onset;
                    }
                }
                _ => snapped.push(GridOnset { beat, onset }),
            }
        }
    }
    snapped
}

fn least_strength(beat: f64) -> f32 {
    let [on_beat, on_eighth, finer] = LEAST_STRENGTHS;
    match ((beat * 12.0).round() as i64).rem_euclid(12) {
        0 => on_beat,
        6 | 8 => on_eighth,
        _ => finer,
    }
}

/// The line's beat, and its distance in seconds.
fn nearest_line(onset: &Onset, division: f64, timing: &TempoMap) -> (f64, f64) {
    // Adding zero turns a negative zero into a plain one.
    let beat = (timing.time_to_beat(onset.time) * division).round() / division + 0.0;
    (beat, (timing.beat_to_time(beat) - onset.time).abs())
}

/// The division of each beat that explains the most onsets with the fewest switches.
fn divisions(beats: &[&[Onset]], timing: &TempoMap) -> Vec<f64> {
    let explained = |onsets: &[Onset], division: f64| -> f32 {
        let credit = |onset: &Onset| {
            let (beat, distance) = nearest_line(onset, division, timing);
            let between_beats = f32::from(beat.fract() != 0.0);
            between_beats * onset.strength * (-0.5 * (distance / SPREAD).powi(2)).exp() as f32
        };
        onsets.iter().map(credit).sum()
    };
    // How far the best path that ends in thirds leads the best that ends in quarters.
    let mut lead = -SWITCH_COST;
    let leads: Vec<f32> = (beats.iter())
        .map(|onsets| {
            let [quarters, thirds] = DIVISIONS.map(|division| explained(onsets, division));
            lead = lead.clamp(-SWITCH_COST, SWITCH_COST) + THIRDS_HANDICAP * thirds - quarters;
            lead
        })
        .collect();
    let mut in_thirds = lead > 0.0;
    let mut divisions = vec![0.0; beats.len()];
    for (division, lead) in divisions.iter_mut().zip(leads).rev() {
        if lead.abs() > SWITCH_COST {
            in_thirds = lead > 0.0;
        }
        *division = DIVISIONS[usize::from(in_thirds)];
    }
    divisions
}
