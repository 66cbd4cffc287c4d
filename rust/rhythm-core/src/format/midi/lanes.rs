//! From pitches to lanes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::MidiOptions;
use super::events::{Score, Tone, Track};
use crate::Invalid;
use crate::chart::{MAX_LANES, Note};
use crate::format::overlaps::MERGED;
use crate::format::tally::Tally;

/// The lane of each MIDI pitch, written as `36=0, 38=1, 42-46=2`.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct PitchMap(BTreeMap<u8, usize>);

impl FromStr for PitchMap {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut lanes = BTreeMap::new();
        for entry in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let parse = || {
                let (pitches, lane) = entry.split_once('=')?;
                let (low, high) = pitches.split_once('-').unwrap_or((pitches, pitches));
                let [low, high, lane] = [low, high, lane].map(|it| it.trim().parse::<u8>().ok());
                let (low, high, lane) = (low?, high?, usize::from(lane?));
                (low <= high && high < 128 && lane < MAX_LANES).then_some((low..=high, lane))
            };
            let (pitches, lane) = parse().ok_or_else(|| {
                Invalid(format!(
                    "\"{entry}\" must be like 36=0 or 42-46=2, with pitches from 0 to 127 and a lane from 0 to 31"
                ))
            })?;
            lanes.extend(pitches.map(|pitch| (pitch, lane)));
        }
        Ok(Self(lanes))
    }
}

/// A track's number of lanes, and its notes.
pub fn assign(
    track: &Track,
    score: &Score,
    options: &MidiOptions,
    tally: &mut Tally,
) -> Result<(usize, Vec<Note>), Invalid> {
    let (lanes, lane_of) = lay_out(track, options, tally)?;
    let place = |tone: &Tone| format!("track {} tick {}", track.number, tone.start);
    let mut tones = track.tones.clone();
    tones.sort_by_key(|tone| (tone.start, tone.pitch));
    tones.dedup_by(|tone, kept| {
        let is_doubled = (tone.start, tone.pitch) == (kept.start, kept.pitch);
        if is_doubled {
            tally.add(MERGED, place(tone));
        }
        is_doubled
    });
    let mut placed = Vec::with_capacity(tones.len());
    for tone in tones {
        match lane_of.get(&tone.pitch) {
            Some(&lane) => placed.push((lane, tone)),
            None => tally.add(
                "notes left out because their pitch has no lane",
                place(&tone),
            ),
        }
    }
    // Pitches that the designer put in one lane must still be playable there.
    if options.lanes.is_some() || !options.pitches.0.is_empty() {
        placed.sort_by_key(|(lane, tone)| (*lane, tone.start, Reverse(tone.end)));
        placed.dedup_by(|(lane, tone), (kept_lane, kept)| {
            let is_doubled = lane == kept_lane && tone.start == kept.start;
            if is_doubled {
                tally.add(MERGED, place(tone));
            } else if lane == kept_lane && tone.start < kept.end && is_hold(kept, score) {
                tally.add(
                    "holds cut short by the next note in their lane",
                    place(kept),
                );
                kept.end = tone
                    .start
                    .saturating_sub((score.ticks_per_beat / 4.0) as u64)
                    .max(kept.start);
            }
            is_doubled
        });
    }
    let to_note = |(lane, tone): (usize, Tone)| {
        let ticks = if is_hold(&tone, score) {
            tone.end - tone.start
        } else {
            0
        };
        Note::new(score.beat_of(tone.start), lane, score.beat_of(ticks))
    };
    Ok((lanes, placed.into_iter().map(to_note).collect()))
}

fn is_hold(tone: &Tone, score: &Score) -> bool {
    (tone.end - tone.start) as f64 > score.ticks_per_beat
}

fn lay_out(
    track: &Track,
    options: &MidiOptions,
    tally: &mut Tally,
) -> Result<(usize, BTreeMap<u8, usize>), Invalid> {
    let chosen = &options.pitches.0;
    let needed = chosen.values().max().map_or(1, |lane| lane + 1);
    let lanes = options
        .lanes
        .map(|it| Invalid::unless_within("lanes", it, needed..=MAX_LANES))
        .transpose()?;
    if !chosen.is_empty() {
        return Ok((lanes.unwrap_or(needed), chosen.clone()));
    }
    let pitches: BTreeSet<u8> = track.tones.iter().map(|tone| tone.pitch).collect();
    let count = pitches.len();
    if lanes.is_none() && count > MAX_LANES {
        let place = format_args!("track {}", track.number);
        tally.add(
            "tracks with more than 32 pitches, whose neighbours share a lane",
            place,
        );
    }
    let lanes = lanes.unwrap_or(count.min(MAX_LANES));
    let ranked = pitches.into_iter().enumerate();
    Ok((
        lanes,
        ranked
            .map(|(rank, pitch)| (pitch, rank * lanes / count))
            .collect(),
    ))
}
