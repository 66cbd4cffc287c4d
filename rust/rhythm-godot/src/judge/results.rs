//! The totals and the trace of `Judge`.

use godot::prelude::*;
use rhythm_core::judge::{Action, Game, Score, seconds};
use rhythm_core::rules::Rules;

use super::Judge;
use crate::report::OrReport;

#[godot_api(secondary)]
impl Judge {
    /// How many results have been of a tier, such as `&"perfect"`, `&"miss"` or `&"passed"`.
    #[func]
    fn get_count(&self, tier: StringName) -> i64 {
        let name = tier.to_string();
        let count = self.game(|game| {
            game.rules()
                .grade_named(&name)
                .map(|grade| game.score().count(grade))
        });
        count
            .and_then(|count| count.or_report("Judge.get_count"))
            .unwrap_or(0)
    }

    /// The rank that [member accuracy] has reached, by [member RhythmRules.ranks].
    #[func]
    fn get_rank(&self) -> GString {
        self.total(|score, rules| rules.rank(score.accuracy(rules)).into())
    }

    /// Whether the head of a hold was hit and its lane is still down.
    #[func]
    fn is_holding(&self, note_index: i64) -> bool {
        usize::try_from(note_index)
            .is_ok_and(|note| self.game(|game| game.is_holding(note)) == Some(true))
    }

    /// What became of the last 1,000 requests, oldest first. Each has `id` (-1 for none), `lane`,
    /// `time` (with [member input_offset] taken off), `action` (`&"press"`, `&"release"` or `&"flick"`),
    /// `candidates` (the notes in reach), `note_index` (the one chosen, or -1), `error` (`null` if
    /// there was no note to measure from) and `result`.
    ///
    /// The result is a tier's name, or else `&"stray"` (no note in reach), `&"let_go"` (a hold left
    /// too early), `&"held_again"`, `&"ticked"` (by a roll), `&"doubled"`, `&"readied"` (a press for
    /// a note that is not judged on one), `&"nothing_held"`, `&"repeated"` (its id had been used),
    /// `&"paused"` or `&"ignored"` (auto-play or a replay).
    #[func]
    fn get_trace(&self) -> Array<VarDictionary> {
        self.game(trace_of).unwrap_or_default()
    }
}

impl Judge {
    /// Reads the game. Until it has begun, it follows changes to the chart and the rules.
    pub(super) fn game<T>(&self, read: impl FnOnce(&Game) -> T) -> Option<T> {
        self.song.with(|song| song.game(self.id).map(read))
    }

    pub(super) fn total<T: Default>(&self, read: impl FnOnce(&Score, &Rules) -> T) -> T {
        self.game(|game| read(game.score(), game.rules()))
            .unwrap_or_default()
    }
}

fn trace_of(game: &Game) -> Array<VarDictionary> {
    let lines = game.trace().map(|line| {
        let action = match line.request.action {
            Action::Release => "release",
            Action::Flick(_) => "flick",
            _ => "press",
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
