//! What the hands do at each chosen sound: tap it, hold it, or play it together.

use rhythm_core::tempo::TempoMap;

use super::Style;
use super::difficulty::{Limits, is_apart};
use super::sounds::{Sound, Stress};
use super::step::SAME_PITCH;

const LONGEST_HOLD_BEATS: f64 = 8.0;
/// One hand does not play faster than this while the other holds.
const ONE_HANDED_GAP: f64 = 0.17;
/// A sound that weighs this much more than a held note takes the lead from it.
const BACKING: f32 = 1.2;
/// With this many seconds on either side, a pair is no harder to reach than any other.
const ROOMY: f64 = 0.25;

/// When a style holds a sound.
struct Holding {
    /// A hold is at least a beat long, within these seconds. A shorter one is only an awkward tap.
    shortest: [f64; 2],
    /// The most of a chart's rows that may be holds, and that one hand may play alone.
    share: f64,
    one_handed_share: f64,
    /// Only a hold of this many beats is worth leaving notes to one hand.
    beats_worth_a_hand: f64,
}

impl Holding {
    fn of(style: Style) -> Self {
        match style {
            Style::Ring => Self {
                shortest: [0.35, 0.7],
                share: 0.25,
                one_handed_share: 0.1,
                beats_worth_a_hand: 1.5,
            },
            Style::Keys => Self {
                shortest: [0.3, 0.33],
                share: 0.2,
                one_handed_share: 0.25,
                beats_worth_a_hand: 0.0,
            },
        }
    }
}

/// The notes at one time.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub sound: Sound,
    pub is_pair: bool,
    /// In beats; 0 for a tap.
    pub length: f64,
    pub end_time: f64,
    /// Whether a hold leaves only one hand for it, or it is that hold.
    pub is_one_handed: bool,
}

/// A single tap for each sound.
pub fn of(sounds: Vec<Sound>) -> Vec<Row> {
    let tap = |sound: Sound| Row {
        sound,
        is_pair: false,
        length: 0.0,
        end_time: sound.time,
        is_one_handed: false,
    };
    sounds.into_iter().map(tap).collect()
}

/// Makes holds of the sounds that are sustained the longest.
pub fn add_holds(rows: &mut [Row], tempo: &TempoMap, limits: &Limits) {
    let holding = Holding::of(limits.style);
    let mut holds_left = (holding.share * rows.len() as f64).ceil() as usize;
    let mut one_handed_left = (holding.one_handed_share * rows.len() as f64) as usize;
    let sustain = |index: usize| rows[index].sound.onset.sustain * rows[index].sound.weight.sqrt();
    for index in ranked(rows, sustain) {
        if holds_left == 0 {
            break;
        }
        if rows[index].is_one_handed {
            continue;
        }
        let Some(end_beat) = hold_end(&rows[index..], one_handed_left, tempo, limits) else {
            continue;
        };
        let later = rows[index + 1..].iter();
        let under = later.take_while(|row| row.sound.beat <= end_beat).count();
        if under > 0 {
            for row in &mut rows[index..=index + under] {
                row.is_one_handed = true;
            }
        }
        rows[index].length = end_beat - rows[index].sound.beat;
        rows[index].end_time = tempo.beat_to_time(end_beat);
        holds_left -= 1;
        one_handed_left -= under;
    }
}

/// The half-beat to which the first row can be held, over at most `most_under` of the others.
fn hold_end(rows: &[Row], most_under: usize, tempo: &TempoMap, limits: &Limits) -> Option<f64> {
    let head = &rows[0].sound;
    let holding = Holding::of(limits.style);
    let can_be_under = |pair: &&[Row]| {
        let gap = limits.lane_gap.max(ONE_HANDED_GAP);
        limits.plays_under_holds
            && pair[1].length == 0.0
            && (limits.style == Style::Ring || accompanies(&pair[1].sound, head))
            && is_apart(pair[0].sound.time, pair[1].sound.time, gap)
    };
    let pairs = rows.windows(2).take(most_under.min(16));
    let under = pairs.take_while(can_be_under).count();

    let sound_ends = tempo.time_to_beat(head.time + f64::from(head.onset.sustain));
    let longest = sound_ends.min(head.beat + LONGEST_HOLD_BEATS);
    let ends = (0..).map(|step| ((2.0 * longest).round() - f64::from(step)) / 2.0);
    let a_beat = tempo.beat_to_time(head.beat + 1.0) - head.time;
    let shortest = a_beat.clamp(holding.shortest[0], holding.shortest[1]);
    ends.take_while(|&end| {
        end > head.beat && is_apart(head.time, tempo.beat_to_time(end), shortest)
    })
    .find(|&end| {
        let next = rows.partition_point(|row| row.sound.beat <= end);
        let has_time_to_let_go =
            |row: &Row| is_apart(tempo.beat_to_time(end), row.sound.time, limits.hand_gap());
        let is_worth_a_hand = next == 1 || end - head.beat >= holding.beats_worth_a_hand;
        next <= under + 1 && is_worth_a_hand && rows.get(next).is_none_or(has_time_to_let_go)
    })
}

/// Whether `other` only backs a note of the voice, and is not the next one.
fn accompanies(other: &Sound, note: &Sound) -> bool {
    other.weight < BACKING * note.weight
        && (other.onset.pitch - note.onset.pitch).abs() >= SAME_PITCH
}

/// Gives the heaviest sounds a note for each hand.
pub fn add_pairs(rows: &mut [Row], limits: &Limits) {
    let room = |index: usize| {
        let last = index.checked_sub(1).map(|last| rows[last].end_time);
        let next = rows.get(index + 1).map(|next| next.sound.time);
        let since = rows[index].sound.time - last.unwrap_or(f64::NEG_INFINITY);
        since.min(next.unwrap_or(f64::INFINITY) - rows[index].end_time)
    };
    let accent = |index: usize| {
        let sound = &rows[index].sound;
        let stress = match sound.stress() {
            Stress::BarLine => 1.3,
            Stress::MidBar | Stress::Beat => 1.0,
            Stress::HalfBeat => 0.6,
            Stress::Swung | Stress::Fine => 0.3,
        };
        // In steps, so that rounding does not tell one repeat from another.
        let ease = (8.0 * room(index).min(ROOMY) / ROOMY + 0.01).floor();
        sound.weight * stress * ease as f32
    };
    let mut heaviest = ranked(rows, accent);
    heaviest.retain(|&at| !rows[at].is_one_handed && is_apart(0.0, room(at), limits.hand_gap()));
    heaviest.truncate((limits.pairs * rows.len() as f64).round() as usize);
    for index in heaviest {
        rows[index].is_pair = true;
    }
}

/// The indices of the rows, from the highest `score` down.
fn ranked(rows: &[Row], score: impl Fn(usize) -> f32) -> Vec<usize> {
    let scores: Vec<f32> = (0..rows.len()).map(score).collect();
    let mut indices: Vec<usize> = (0..rows.len()).collect();
    indices.sort_by(|&a, &b| {
        let by_score = scores[b].total_cmp(&scores[a]);
        by_score.then(rows[a].sound.turn().cmp(&rows[b].sound.turn()))
    });
    indices
}
