//! `RhythmHit`: one result.

use godot::prelude::*;
use rhythm_core::playthrough::Event;
use rhythm_core::rules::MISS;

use crate::chart::data_of;
use crate::signals::name;

/// The result of a note, or of a hold's tail, as [signal Judge.judged] gives it.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct RhythmHit {
    /// The note's index in the [ChartPlayer], or -1 from [method Judge.judge_beat].
    #[var]
    note_index: i64,
    /// The note's lane, from 0.
    #[var]
    lane: i64,
    /// The name of a tier of the rules, such as `&"perfect"`, or `&"miss"`, or `&"passed"` for
    /// a note that was dodged.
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
    /// The result that an event tells of, or else a miss that counted for nothing.
    pub fn of(event: Option<&Event>) -> Gd<Self> {
        let (hit, note, tier) = match event {
            Some(Event::Judged { hit, note, tier }) => (Some(hit), note.as_ref(), tier.as_str()),
            _ => (None, None, MISS),
        };
        let error = hit.and_then(|hit| hit.error);
        Gd::from_object(Self {
            note_index: hit.and_then(|hit| hit.note).map_or(-1, |note| note as i64),
            lane: note.map_or(-1, |note| note.lane as i64),
            tier: name(tier),
            error: error.unwrap_or(0.0),
            points: hit.map_or(0, |hit| hit.points),
            is_tail: hit.is_some_and(|hit| hit.is_tail),
            kind: note
                .filter(|note| !note.kind().is_empty())
                .map(|note| name(note.kind()))
                .unwrap_or_default(),
            data: note.map(data_of).unwrap_or_default(),
            pressed: error.is_some(),
        })
    }
}
