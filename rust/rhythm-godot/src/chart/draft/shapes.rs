//! Editing the widths, slides and gestures of notes, and the names of lanes.

use godot::prelude::*;
use rhythm_core::chart::PathPoint;

use super::RhythmChartDraft;

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// Sets the kind that new notes take.
    #[func]
    fn use_kind(&mut self, kind: GString) {
        self.editor.kind = kind.to_string();
    }

    /// Widens or narrows the selected notes.
    #[func]
    fn widen(&mut self, lanes: i32) -> GString {
        self.edit(|editor| editor.widen(lanes.into()))
    }

    /// Moves a point of the selected hold's path, or adds one for a `point` of -1.
    #[func]
    fn bend(&mut self, point: i64, beat: f64, lane: f64) -> GString {
        self.edit(|editor| editor.bend(point.try_into().ok(), Some(PathPoint { beat, lane })))
    }

    /// Removes a point of the selected hold's path.
    #[func]
    fn unbend(&mut self, point: i64) -> GString {
        self.edit(|editor| editor.bend(point.try_into().ok(), None))
    }

    /// Sets the way in which the selected notes are flicked, or lets any do.
    #[func]
    fn aim(&mut self, direction: GString) -> GString {
        let direction = direction.to_string();
        self.edit(|editor| {
            editor.change_extras(|extra| match direction.as_str() {
                "" => drop(extra.data.remove("direction")),
                way => drop(extra.data.insert("direction".into(), way.into())),
            })
        })
    }

    /// Sets how many presses the selected rolls need.
    #[func]
    fn set_hits(&mut self, hits: u32) -> GString {
        self.edit(|editor| {
            editor.change_extras(|extra| drop(extra.data.insert("hits".into(), hits.into())))
        })
    }

    /// The name of each lane, or an empty string.
    #[func]
    fn get_lane_names(&self) -> PackedStringArray {
        let names = self.editor.lane_names().into_iter();
        names.map(GString::from).collect()
    }

    /// Names a lane.
    #[func]
    fn name_lane(&mut self, lane: i64, name: GString) -> GString {
        self.edit(|editor| editor.name_lane(lane, &name.to_string()))
    }
}
