//! The totals and the trace of `Judge`.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::judge::{Action, Score, seconds};
use rhythm_core::rules::Rules;

use super::{Judge, is_settled};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// How many results have been of a tier, such as `&"perfect"` or `&"miss"`.
    #[func]
    fn get_count(&mut self, tier: StringName) -> i64 {
        let game = self.game();
        let count = game.score().count(game.rules(), &tier.to_string());
        let count =
            count.ok_or_else(|| Invalid(format!("the rules have no tier named \"{tier}\"")));
        count.or_report("Judge.get_count").unwrap_or(0)
    }

    /// The rank that [member accuracy] has reached, by [member RhythmRules.ranks].
    #[func]
    fn get_rank(&self) -> GString {
        self.total(|score, rules| rules.rank(score.accuracy(rules)).into())
    }

    /// Whether the head of a hold was hit and its lane is still down.
    #[func]
    fn is_holding(&self, note_index: i64) -> bool {
        let note = usize::try_from(note_index).ok();
        self.game
            .as_ref()
            .zip(note)
            .is_some_and(|(game, note)| game.is_holding(note))
    }

    /// What became of the last 1,000 requests, oldest first. Each has `id` (-1 for none), `lane`,
    /// `time` (with [member input_offset] taken off), `action` (`&"press"` or `&"release"`),
    /// `candidates` (the notes in reach), `note_index` (the one chosen, or -1), `error` (`null` if
    /// there was no note to measure from) and `result`.
    ///
    /// The result is a tier's name, or else `&"stray"` (no note in reach), `&"let_go"` (a hold left
    /// too early), `&"held_again"`, `&"nothing_held"`, `&"repeated"` (its id had been used),
    /// `&"paused"` or `&"ignored"` (auto-play or a replay).
    #[func]
    fn get_trace(&self) -> Array<VarDictionary> {
        let Some(game) = &self.game else {
            return Array::new();
        };
        let lines = game.trace().map(|line| {
            let action = if line.request.action == Action::Release {
                "release"
            } else {
                "press"
            };
            let candidates: Array<i64> = line.candidates.iter().map(|note| *note as i64).collect();
            vdict! {
                "id" => line.request.id.unwrap_or(-1),
                "lane" => line.request.lane as i64,
                "time" => seconds(line.request.time),
                "action" => &StringName::from(action),
                "candidates" => &candidates,
                "note_index" => line.note.map_or(-1, |note| note as i64),
                "error" => &line.error.map_or_else(Variant::nil, |error| error.to_variant()),
                "result" => &StringName::from(line.outcome.name(game.rules())),
            }
        });
        lines.collect()
    }
}

impl Judge {
    /// Reads the totals. Until a game has begun, they follow changes to the rules.
    pub(super) fn total<T>(&self, read: impl FnOnce(&Score, &Rules) -> T) -> T {
        if let Some(game) = self.game.as_ref().filter(|game| is_settled(game)) {
            return read(game.score(), game.rules());
        }
        let rules = self.stated_rules().unwrap_or_default();
        read(&Score::new(&rules), &rules)
    }
}
