//! Laying the rows under the fingers.
//!
//! Each note takes the lane that costs least. The costs are what a charter weighs: the pitch, the
//! step from the last note, and which fingers are tired or idle. A repeat takes the lanes it had.

use std::collections::HashMap;
use std::ops::Range;

use rhythm_core::chart::Note;

use super::difficulty::{Limits, is_apart};
use super::rows::Row;
use super::sounds::Place;
use super::step::{SAME_PITCH, Step};
use super::{Style, chance};

/// A pitch is high or low among this many rows on either side.
const PITCH_CONTEXT: usize = 12;
/// One finger twice within this many seconds is a strain.
const QUICK_REPEAT: f64 = 0.2;
/// A motif that comes this often alternates between two patterns at least.
const OFTEN: usize = 8;
/// Each lane should get this much of an equal share.
const FAIR: Range<f32> = 0.6..1.4;
/// How often the weight of balance is raised before the result is accepted as it is.
const STRICTEST: u32 = 4;

/// The notes of all rows.
pub fn assign(rows: &[Row], limits: &Limits, seed: u64) -> Vec<Note> {
    let note_count = rows.len() + rows.iter().filter(|row| row.is_pair).count();
    let share = note_count as f32 / limits.lanes as f32;
    let mut notes = Vec::new();
    for strictness in 0..=STRICTEST {
        notes = Layout::new(rows, limits, seed, share, strictness).notes();
        let mut counts = vec![0.0; limits.lanes];
        for note in &notes {
            counts[note.lane] += 1.0;
        }
        if counts.iter().all(|count| FAIR.contains(&(count / share))) {
            break;
        }
    }
    notes
}

/// Notes with the same key are the same note of the same pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    place: Place,
    variation: usize,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Single,
    Left,
    Right,
}

fn parts(row: &Row) -> &'static [Part] {
    if row.is_pair {
        &[Part::Left, Part::Right]
    } else {
        &[Part::Single]
    }
}

#[derive(Clone, Copy)]
struct Finger {
    /// -1 for the left hand, 1 for the right, and 0 for a middle lane that either may play.
    hand: i8,
    /// From 0 to 1, left to right: across all lanes, and across its hand's.
    across: f32,
    across_hand: f32,
    released: f64,
    last_row: Option<usize>,
    /// How many notes it has played since another finger of its hand did.
    streak: f32,
    /// Its recent notes, fading row by row.
    fatigue: f32,
    /// Its notes in the whole chart, with the repeats still to come.
    booked: f32,
}

impl Finger {
    fn new(lane: usize, lanes: usize) -> Self {
        let hand = (2 * lane + 1).cmp(&lanes) as i8;
        let per_hand = lanes / 2;
        let centre = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        Self {
            hand,
            across: centre(lane, lanes),
            across_hand: match hand {
                -1 => centre(lane, per_hand),
                1 => centre(lane + per_hand - lanes, per_hand),
                _ => 0.5,
            },
            released: f64::NEG_INFINITY,
            last_row: None,
            streak: 0.0,
            fatigue: 0.0,
            booked: 0.0,
        }
    }
}

struct Layout<'a> {
    rows: &'a [Row],
    limits: &'a Limits,
    seed: u64,
    /// The notes in each lane, were they all equal.
    share: f32,
    strictness: u32,
    fingers: Vec<Finger>,
    /// The lane of the last row, if it was a single note, and how many that hand played in a row.
    last_single: Option<(usize, usize)>,
}

impl<'a> Layout<'a> {
    fn new(rows: &'a [Row], limits: &'a Limits, seed: u64, share: f32, strictness: u32) -> Self {
        let fingers = (0..limits.lanes).map(|lane| Finger::new(lane, limits.lanes));
        Self {
            rows,
            limits,
            seed,
            share,
            strictness,
            fingers: fingers.collect(),
            last_single: None,
        }
    }

    fn notes(mut self) -> Vec<Note> {
        let mut uses: HashMap<Key, f32> = HashMap::new();
        for row in self.rows {
            for &part in parts(row) {
                *uses.entry(self.key(row, part)).or_default() += 1.0;
            }
        }
        let mut patterns: HashMap<Key, usize> = HashMap::new();
        let mut notes = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            for &part in parts(row) {
                let key = self.key(row, part);
                let known = patterns.get(&key).copied();
                let lane = known
                    .filter(|&lane| self.is_free(row, part, lane) && !self.strains(index, lane))
                    .or_else(|| self.cheapest(index, key));
                // The rows were made so that a lane is always free.
                let Some(lane) = lane else { continue };
                match known {
                    Some(known) => {
                        self.fingers[known].booked -= 1.0;
                        self.fingers[lane].booked += 1.0;
                    }
                    None => self.fingers[lane].booked += uses[&key],
                }
                patterns.entry(key).or_insert(lane);
                self.press(index, lane);
                notes.push(Note::new(row.sound.beat, lane, row.length));
            }
            for finger in &mut self.fingers {
                finger.fatigue *= 0.8;
            }
        }
        notes
    }

    /// A motif that fills much of the song takes turns among patterns, or it would wear out a few
    /// lanes and leave the rest idle.
    fn key(&self, row: &Row, part: Part) -> Key {
        let repeats = row.sound.repeats;
        let for_balance = (repeats as f32 / (self.share / 2.0).max(2.0)).ceil() as usize;
        let for_interest = if repeats >= OFTEN { 2 } else { 1 };
        let variations = for_balance.max(for_interest).next_power_of_two();
        Key {
            place: row.sound.place,
            variation: row.sound.repeat % (variations << self.strictness.saturating_sub(1)),
            part,
        }
    }

    fn is_free(&self, row: &Row, part: Part, lane: usize) -> bool {
        let finger = &self.fingers[lane];
        let is_its_hand = match part {
            Part::Single => true,
            Part::Left => finger.hand < 0,
            Part::Right => finger.hand > 0,
        };
        let is_holding =
            |other: &Finger| other.hand == finger.hand && other.released >= row.sound.time;
        is_its_hand
            && is_apart(finger.released, row.sound.time, self.limits.lane_gap)
            && !self.fingers.iter().any(is_holding)
    }

    fn strains(&self, index: usize, lane: usize) -> bool {
        let since = self.rows[index].sound.time - self.fingers[lane].released;
        self.played_last(index, lane) && since < QUICK_REPEAT
    }

    fn played_last(&self, index: usize, lane: usize) -> bool {
        self.fingers[lane].last_row.map(|row| row + 1) == Some(index)
    }

    fn cheapest(&self, index: usize, key: Key) -> Option<usize> {
        let row = &self.rows[index];
        let (height, variety) = self.height(index);
        // In keys the step from note to note says more, or a scale could not climb twice across.
        let pull = match self.limits.style {
            Style::Ring => variety,
            Style::Keys => 0.4 * variety,
        };
        let cost = |lane: usize| {
            let finger = &self.fingers[lane];
            let mut off_pitch = 0.8 * (finger.across_hand - height).abs();
            if !row.is_pair {
                off_pitch += 2.0 * (finger.across - height).abs();
            }
            let Place { motif, tick } = key.place;
            let whim = [motif, tick as usize, key.variation, lane].map(|part| part as u64);
            pull * off_pitch
                + self.step_cost(index, lane)
                + 0.15 * finger.fatigue.powi(2)
                + 0.2 * finger.streak.min(4.0).powi(2) * f32::from(self.limits.lanes >= 4)
                + 3_f32.powi(self.strictness as i32 + 1) * finger.booked / self.share
                + 0.3 * chance([self.seed, whim[0], whim[1], whim[2], whim[3]])
        };
        (0..self.limits.lanes)
            .filter(|&lane| self.is_free(row, key.part, lane))
            .map(|lane| (lane, cost(lane)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(lane, _)| lane)
    }

    /// How awkward it is to come to `lane` from the row before.
    fn step_cost(&self, index: usize, lane: usize) -> f32 {
        let Some(last) = index.checked_sub(1).map(|last| &self.rows[last].sound) else {
            return 0.0;
        };
        let row = &self.rows[index];
        let again = match self.played_last(index, lane) {
            true if self.strains(index, lane) => 8.0,
            true => 0.8,
            false => 0.0,
        };
        let Some((from, run)) = self.last_single.filter(|_| !row.is_pair) else {
            return again;
        };
        let is_same_hand = self.fingers[from].hand == self.fingers[lane].hand;
        let step = Step {
            from,
            to: lane,
            lanes: self.limits.lanes,
            rise: row.sound.onset.pitch - last.onset.pitch,
            seconds: row.sound.time - last.time,
            run: if is_same_hand { run } else { 0 },
        };
        again + step.cost(self.limits.style)
    }

    /// A row's pitch among its neighbours', from 0 to 1, and the share of them that differ from it.
    fn height(&self, index: usize) -> (f32, f32) {
        let end = self.rows.len().min(index + PITCH_CONTEXT + 1);
        let around = &self.rows[index.saturating_sub(PITCH_CONTEXT)..end];
        let pitch = self.rows[index].sound.onset.pitch;
        let share_beyond = |direction: f32| {
            let is_beyond = |row: &&Row| direction * (row.sound.onset.pitch - pitch) >= SAME_PITCH;
            around.iter().filter(is_beyond).count() as f32 / around.len() as f32
        };
        let (lower, higher) = (share_beyond(-1.0), share_beyond(1.0));
        ((1.0 + lower - higher) / 2.0, lower + higher)
    }

    fn press(&mut self, index: usize, lane: usize) {
        let row = &self.rows[index];
        let run = self
            .last_single
            .filter(|&(last, _)| self.fingers[last].hand == self.fingers[lane].hand)
            .map_or(1, |(_, run)| run + 1);
        self.last_single = (!row.is_pair).then_some((lane, run));
        let Finger { hand, streak, .. } = self.fingers[lane];
        for finger in self.fingers.iter_mut().filter(|finger| finger.hand == hand) {
            finger.streak = 0.0;
        }
        let finger = &mut self.fingers[lane];
        finger.streak = streak + 1.0;
        finger.released = row.end_time;
        finger.last_row = Some(index);
        finger.fatigue += 1.0;
    }
}
