//! `RhythmHit`: one result.

use godot::prelude::*;
use rhythm_core::chart::Note;
use rhythm_core::judge::Hit;

use crate::chart::data_of;

/// The result of a note, or of a hold's tail, as [signal Judge.judged] gives it.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct RhythmHit {
    /// The note's index in the [ChartPlayer].
    #[var]
    note_index: i64,
    /// The note's lane, from 0.
    #[var]
    lane: i64,
    /// The name of a tier of the rules, such as `&"perfect"`, or `&"miss"`.
    #[var]
    tier: StringName,
    /// The input's time less the note's, in real seconds: negative is early. It is 0 unless
    /// [member pressed].
    #[var]
    error: f64,
    /// What it added to the score.
    #[var]
    points: i64,
    /// Whether it is the second result of a hold, for its end.
    #[var]
    is_tail: bool,
    /// The note's own type. See [method RhythmChart.set_note_kind].
    #[var]
    kind: StringName,
    /// The note's own values. See [method RhythmChart.set_note_data].
    #[var]
    data: VarDictionary,
    /// Whether a press or a release caused it, and not the passing of time or auto-play.
    #[var]
    pressed: bool,
}

impl RhythmHit {
    pub fn of(hit: &Hit, note: &Note, tier: &str) -> Gd<Self> {
        Gd::from_object(Self {
            note_index: hit.note as i64,
            lane: note.lane as i64,
            tier: tier.into(),
            error: hit.error.unwrap_or(0.0),
            points: hit.points,
            is_tail: hit.is_tail,
            kind: note.kind().into(),
            data: data_of(note),
            pressed: hit.error.is_some(),
        })
    }
}
