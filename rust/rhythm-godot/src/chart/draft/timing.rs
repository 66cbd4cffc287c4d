//! Editing the grid and the marks on it.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Cue, ScrollSpeed};
use rhythm_core::edit::{Keep, Mark, Retime, Tapped};
use rhythm_core::tempo::{Pause, TempoChange};

use super::{RhythmChart, RhythmChartDraft};
use crate::data::{ScriptDictionary, from_inspector, to_dictionary};

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// Takes the tempo map of `source`.
    #[func]
    fn take_tempo(&mut self, source: Gd<RhythmChart>) -> GString {
        let tempo = source.bind().core().tempo.clone();
        self.retime(Retime::To(tempo))
    }

    /// Sets the tempo that holds at `beat`.
    #[func]
    fn set_bpm(&mut self, bpm: f64, beat: f64) -> GString {
        self.retime(Retime::Bpm { beat, bpm })
    }

    /// Multiplies every tempo.
    #[func]
    fn scale_tempo(&mut self, factor: f64) -> GString {
        self.retime(Retime::Scale(factor))
    }

    /// Counts from `beat` as beat 0.
    #[func]
    fn recount(&mut self, beat: f64) -> GString {
        self.retime(Retime::Recount(beat))
    }

    /// Moves the grid later.
    #[func]
    fn slide(&mut self, seconds: f64) -> GString {
        self.retime(Retime::Slide(seconds))
    }

    /// Changes the tempo before `beat`, so that it falls on `time`.
    #[func]
    fn pin(&mut self, beat: f64, time: f64) -> GString {
        self.retime(Retime::Pin { beat, time })
    }

    /// The tempo of taps at these times, or 0 if they give none.
    #[func]
    fn get_tapped_bpm(times: PackedFloat64Array) -> f64 {
        Tapped::fit(times.as_slice()).map_or(0.0, |taps| taps.bpm)
    }

    /// Puts the grid on taps made at these song times.
    #[func]
    fn follow_taps(&mut self, times: PackedFloat64Array) -> GString {
        let (taps, keep) = (Tapped::fit(times.as_slice()), self.keep());
        self.edit(|editor| taps.map_or(Ok(()), |taps| editor.follow_taps(taps, keep)))
    }

    /// The marks from one beat up to another, but for any within `gap` seconds of an earlier one on
    /// another beat. Each has its `type` and the fields of its line in a chart file.
    #[func]
    fn get_marks(&self, from: f64, to: f64, gap: f64) -> Array<VarDictionary> {
        let marks = self.editor.marks_apart(from..to, gap);
        marks.iter().map(describe).collect()
    }

    /// Takes out the `old` mark and puts in the `new`. Either may be empty.
    #[func]
    fn swap_mark(&mut self, old: VarDictionary, new: VarDictionary) -> GString {
        let keep = self.keep();
        self.edit(|editor| editor.swap_mark(read_mark(&old)?.as_ref(), read_mark(&new)?, keep))
    }
}

impl RhythmChartDraft {
    fn keep(&self) -> Keep {
        if self.keeps_times {
            Keep::Times
        } else {
            Keep::Beats
        }
    }

    fn retime(&mut self, change: Retime) -> GString {
        let keep = self.keep();
        self.edit(|editor| editor.retime(change, keep))
    }
}

pub(super) fn describe(mark: &Mark) -> VarDictionary {
    let mut fields = match mark {
        Mark::Tempo(change) => vdict! {
            "type" => "tempo",
            "bpm" => change.bpm,
            "beats_per_bar" => change.beats_per_bar.unwrap_or(0),
        },
        Mark::Stop(pause) => vdict! { "type" => "stop", "seconds" => pause.seconds },
        Mark::Delay(pause) => vdict! { "type" => "delay", "seconds" => pause.seconds },
        Mark::Speed(change) => vdict! { "type" => "speed", "speed" => change.speed },
        Mark::Cue(cue) => vdict! {
            "type" => "cue",
            "name" => cue.name.as_str(),
            "length" => cue.length,
            "sound" => cue.sound.as_str(),
            "data" => &to_dictionary(&cue.data),
        },
    };
    fields.set("beat", mark.beat());
    fields
}

fn read_mark(fields: &VarDictionary) -> Result<Option<Mark>, Invalid> {
    fn field<T: FromGodot + Default>(fields: &VarDictionary, name: &str) -> T {
        let value = fields.get(name).and_then(|it| it.try_to_relaxed().ok());
        value.unwrap_or_default()
    }
    let (beat, seconds) = (field(fields, "beat"), field(fields, "seconds"));
    Ok(Some(match field::<String>(fields, "type").as_str() {
        "tempo" => {
            let (bpm, meter) = (field(fields, "bpm"), field(fields, "beats_per_bar"));
            Mark::Tempo(TempoChange::with_meter(beat, bpm, meter)?)
        }
        "stop" => Mark::Stop(Pause { beat, seconds }),
        "delay" => Mark::Delay(Pause { beat, seconds }),
        "speed" => Mark::Speed(ScrollSpeed {
            beat,
            speed: field(fields, "speed"),
        }),
        "cue" => Mark::Cue(Cue {
            beat,
            name: field(fields, "name"),
            data: from_inspector(&field::<ScriptDictionary>(fields, "data").0)?,
            length: field(fields, "length"),
            sound: field(fields, "sound"),
        }),
        _ => return Ok(None),
    }))
}
