//! Kinds that are misspelt or set up wrong.

use std::collections::HashMap;

use serde_json::Value;

use super::{Fault, Problem};
use crate::chart::{Chart, Lanes, Note};
use crate::format::kinds::{FAKE, LIFT, MINE, ROLL};
use crate::rules::{Behavior, MOST_ROLL_HITS, Rules};

/// A spelling is rare beside one that has this many times its notes.
const RARITY: usize = 3;
/// Comparing names is slow, so only this many of them are, and only by this many letters.
const MOST_COMPARED: usize = 100;

/// The problems with the kinds of the notes in `lanes`, by beat. Without `rules` that list some
/// kinds, they are what the chart alone gives away.
pub fn kind_problems(chart: &Chart, rules: Option<&Rules>, lanes: Lanes) -> Vec<Problem> {
    let rules = rules.filter(|rules| !rules.kinds.is_empty());
    let (mut problems, mut uses) = (Vec::new(), HashMap::new());
    for (index, note) in chart.notes().iter().enumerate() {
        if !note.kind().is_empty() && note.lanes().meets(lanes) {
            uses.entry(note.kind()).or_insert((index, 0)).1 += 1;
            problems
                .extend(faults_of(note, rules).map(|fault| Problem::of_note(fault, index, note)));
        }
    }
    let mut uses: Vec<(&str, (usize, usize))> = uses.into_iter().collect();
    uses.sort_by_key(|&(_, (first, count))| (std::cmp::Reverse(count), first));
    uses.retain(|(kind, _)| rules.is_none_or(|rules| rules.kind(kind).is_none()));
    uses.truncate(MOST_COMPARED);
    for &(kind, (first, count)) in &uses {
        let fault = match rules {
            Some(rules) => {
                let listed = rules.kinds.iter().map(|it| it.name.as_str());
                let nearest = listed.min_by_key(|name| distance(kind, name));
                nearest.map(|it| Fault::UnlistedKind {
                    kind: kind.into(),
                    nearest: it.into(),
                })
            }
            None => {
                let mut common = uses.iter().take_while(|it| it.1.1 >= RARITY * count);
                let nearest = common.find(|it| is_misspelling(kind, it.0));
                nearest.map(|it| Fault::RareKind {
                    kind: kind.into(),
                    nearest: it.0.into(),
                })
            }
        };
        problems.extend(fault.map(|fault| Problem::of_note(fault, first, &chart.notes()[first])));
    }
    problems.sort_by_key(|problem| problem.note);
    problems
}

/// What a note asks of the player, where Scripted stands for nothing. Without rules it is a guess.
pub(super) fn behavior_of(note: &Note, rules: Option<&Rules>) -> Behavior {
    let Some(rules) = rules else {
        return match note.kind() {
            "" => Behavior::Tap,
            MINE => Behavior::Avoid,
            FAKE => Behavior::Scripted,
            ROLL => Behavior::Roll,
            LIFT => Behavior::Lift,
            "catch" => Behavior::Catch,
            // It may well be playable during a hold, as a flick is.
            _ => Behavior::Flick,
        };
    };
    rules.kind(note.kind()).map_or(Behavior::Tap, |kind| {
        let is_scenery =
            kind.behavior == Behavior::Roll && kind.hits == 0 && kind.window_scale == 0.0;
        if is_scenery {
            Behavior::Scripted
        } else {
            kind.behavior
        }
    })
}

fn faults_of(note: &Note, rules: Option<&Rules>) -> impl Iterator<Item = Fault> {
    let behavior = behavior_of(note, rules);
    let is_bad = |key: &str, reader: Behavior, is_good: fn(&Value) -> bool| {
        (rules.is_none() || behavior == reader) && note.datum(key).is_some_and(|it| !is_good(it))
    };
    let is_count = |value: &Value| {
        (value.as_f64())
            .is_some_and(|it| it.fract() == 0.0 && (0.0..=MOST_ROLL_HITS.into()).contains(&it))
    };
    [
        (behavior == Behavior::Roll && !note.is_hold()).then_some(Fault::RollWithoutLength),
        is_bad("hits", Behavior::Roll, is_count).then_some(Fault::BadHits),
        is_bad("direction", Behavior::Flick, Value::is_string).then_some(Fault::BadDirection),
    ]
    .into_iter()
    .flatten()
}

fn plain(name: &str) -> String {
    name.trim()
        .chars()
        .take(MOST_COMPARED)
        .flat_map(char::to_lowercase)
        .collect()
}

fn distance(first: &str, second: &str) -> usize {
    strsim::osa_distance(&plain(first), &plain(second))
}

/// One slip of the finger apart. `red1` and `red2`, or `flick_l` and `flick_r`, are meant to differ.
fn is_misspelling(rare: &str, common: &str) -> bool {
    let stem = |name: &str| {
        let name = plain(name);
        let words = name.split(|letter: char| !letter.is_alphabetic());
        words
            .filter(|word| word.chars().count() > 2)
            .collect::<String>()
    };
    let slips = distance(rare, common);
    slips == 0 || slips == 1 && stem(rare) != stem(common)
}
