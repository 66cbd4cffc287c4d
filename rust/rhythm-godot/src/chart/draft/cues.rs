//! The cues and sounds of a part of the chart.

use std::collections::HashMap;

use godot::classes::AudioStream;
use godot::prelude::*;
use rhythm_core::edit::Mark;

use super::RhythmChartDraft;
use super::timing::describe;

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// The names of the cues, each once.
    #[func]
    fn get_cue_names(&self) -> PackedStringArray {
        let names = self.editor.cue_names().into_iter();
        names.map(GString::from).collect()
    }

    /// The cues that touch the beats between two, but for any within `gap` beats of the last of its
    /// name. Each has its `mark`, and `is_selected`.
    #[func]
    fn get_cues(&self, from: f64, to: f64, gap: f64) -> Array<VarDictionary> {
        let mut free_from = HashMap::new();
        let mut shown = Array::new();
        let cues = self.editor.chart().cues().iter();
        for cue in cues.take_while(|cue| cue.beat <= to) {
            let is_free = || free_from.get(&cue.name).is_none_or(|it| cue.beat >= *it);
            if cue.beat + cue.length >= from && is_free() {
                free_from.insert(&cue.name, cue.beat + gap);
                shown.push(&vdict! {
                    "mark" => &describe(&Mark::Cue(cue.clone())),
                    "is_selected" => self.editor.is_cue_selected(cue),
                });
            }
        }
        shown
    }

    /// Selects the cues with these names from one beat up to another, beside the selected notes.
    #[func]
    fn select_cues(&mut self, from: f64, to: f64, names: PackedStringArray) {
        (self.editor).select_cues(from..to, |cue| names.contains(cue.name.as_str()));
    }

    /// How many cues are selected.
    #[func]
    fn count_selected_cues(&self) -> i64 {
        self.editor.selected_cues().count() as i64
    }

    /// The chart's sound of this name, or null if it has none that can be played.
    #[func]
    fn get_sound(&self, name: GString) -> Option<Gd<AudioStream>> {
        self.resource.bind().load_sound(&name.to_string()).ok()?
    }

    /// The `time` and the `sound` of each note and cue that has one, between two song times.
    #[func]
    fn get_key_sounds(&self, from: f64, to: f64) -> Array<VarDictionary> {
        let sounds = self.editor.key_sounds(from..to);
        let described = sounds.map(|(time, sound)| vdict! { "time" => time, "sound" => sound });
        described.collect()
    }
}
