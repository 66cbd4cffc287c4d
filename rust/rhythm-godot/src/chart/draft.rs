//! `RhythmChartDraft`: the core's editor on a `RhythmChart`, for the chart editor plugin.

mod cues;
mod details;
mod notes;
mod preview;
mod shapes;
mod timing;
mod view;

use std::sync::Arc;

use godot::classes::FileAccess;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::edit::Editor;
use rhythm_core::files::names::first_free;

use super::RhythmChart;
use super::metadata::give_metadata;
use crate::conductor::Conductor;
use crate::judge::usual_key;

/// Internal to the chart editor plugin. Do not use it: any of it may change in any release.
///
/// It edits a [RhythmChart] in place, and keeps its selection and revisions. An edit returns the
/// reason if it is refused, and else an empty string. It logs nothing and emits no signal.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct RhythmChartDraft {
    /// The lines of the grid in a beat, or 0 for none.
    #[var]
    #[init(val = 4)]
    snap: u32,
    /// Whether notes keep their times, and not their beats, when the grid changes.
    #[var]
    keeps_times: bool,

    #[init(val = RhythmChart::new_gd())]
    resource: Gd<RhythmChart>,
    editor: Editor,
}

#[godot_api]
impl RhythmChartDraft {
    /// Begins on `chart`, at revision 0.
    #[func]
    fn open(&mut self, chart: Gd<RhythmChart>) {
        self.editor = Editor::new(chart.bind().core());
        self.resource = chart;
    }

    /// The present revision. A change made to the chart from elsewhere becomes a new one.
    #[func]
    fn get_revision(&mut self) -> i64 {
        self.editor.adopt(self.resource.bind().core());
        self.editor.revision() as i64
    }

    /// Brings back any revision.
    #[func]
    fn go_to(&mut self, revision: i64) {
        self.change(|editor| editor.go_to(revision as usize));
    }

    /// Goes back to `revision`, and forgets the way from it.
    #[func]
    fn retract(&mut self, revision: i64) {
        self.change(|editor| editor.retract(revision as usize));
    }

    /// Takes all that `other` holds.
    #[func]
    fn replace(&mut self, other: Gd<RhythmChart>) -> GString {
        let chart = other.bind().core();
        self.change(|editor| editor.adopt(chart));
        GString::new()
    }

    /// Why the chart's audio cannot be played, if it names any and it cannot.
    #[func]
    fn get_audio_problem(&self) -> GString {
        reason(self.resource.bind().load_stream().map(drop))
    }

    /// Gives the chart's tempo map to `conductor`.
    #[func]
    fn give_tempo(&self, conductor: Gd<Conductor>) {
        let tempo = &self.editor.chart().tempo;
        conductor.bind().song.with(|song| {
            if song.tempo() != tempo {
                song.set_tempo(tempo.clone());
            }
        });
    }

    /// The first path that no file has, of `stem.rchart`, `stem-2.rchart` and so on.
    #[func]
    fn get_free_path(stem: GString) -> GString {
        let is_free = |path: &str| !FileAccess::file_exists(path);
        (&first_free(&stem.to_string(), '-', ".rchart", is_free)).into()
    }

    /// The physical key that a [Judge] gives each lane by default.
    #[func]
    fn get_lane_keys(&self) -> PackedInt32Array {
        let lanes = self.editor.chart().lanes();
        let keys = (0..lanes).map(|lane| usual_key(lane, lanes).ord());
        keys.collect()
    }
}

impl RhythmChartDraft {
    fn change<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let mut resource = self.resource.bind_mut();
        // While the resource lets go of the chart, an edit need not copy it.
        self.editor.adopt(std::mem::take(&mut resource.chart));
        let metadata = self.editor.chart().info.metadata.clone();
        let outcome = change(&mut self.editor);
        resource.chart = Arc::clone(self.editor.chart());
        drop(resource);
        // A save takes the metadata from the object, so a reload or its undoing must reach that.
        let now = &self.editor.chart().info.metadata;
        if *now != metadata {
            for name in metadata.keys() {
                self.resource.remove_meta(name.as_str());
            }
            give_metadata(&mut self.resource, now);
        }
        outcome
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Editor) -> Result<(), Invalid>) -> GString {
        reason(self.change(edit))
    }
}

fn reason(outcome: Result<(), Invalid>) -> GString {
    outcome.map_or_else(|refusal| (&refusal.0).into(), |()| GString::new())
}
