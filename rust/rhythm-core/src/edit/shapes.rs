//! The operations on how notes and lanes look: kinds, widths, slides and names.

use serde_json::Value;

use super::Editor;
use super::snap::{SAME_PLACE, tidy};
use crate::Invalid;
use crate::chart::{Note, PathPoint};

/// The key of a chart's data that lists its lanes' names.
const LANE_NAMES: &str = "lane_names";

impl Editor {
    /// A note of the [kind](Self::kind) that new notes take.
    pub fn new_note(&self, beat: f64, lane: usize, length: f64) -> Note {
        Note::new(beat, lane, length).edited(|extra| extra.kind.clone_from(&self.kind))
    }

    /// Widens the selected notes by no more lanes than all have room for, or narrows them.
    pub fn widen(&mut self, lanes: i64) -> Result<(), Invalid> {
        let room = |note: &Note| (self.chart.lanes() - note.lanes_needed()) as i64;
        let lanes = self.selected().map(room).fold(lanes, i64::min);
        self.change_extras(|extra| extra.width = (extra.width as i64 + lanes).max(1) as usize)
    }

    /// Takes the point at index `old` out of the selected hold's path, and puts in `new`, as near as
    /// it fits. Either may be absent. A path that never leaves the note's lane is dropped.
    pub fn bend(&mut self, old: Option<usize>, new: Option<PathPoint>) -> Result<(), Invalid> {
        let hold = self.selected().next().filter(|note| note.is_hold());
        let Some(note) = hold.filter(|_| self.selection.len() == 1) else {
            return Err(Invalid("select one hold to make it slide".into()));
        };
        let mut path = note.path().to_vec();
        if let Some(old) = old.filter(|index| *index < path.len()) {
            path.remove(old);
        }
        if let Some(new) = new {
            let beat = tidy(new.beat).clamp(0.0, note.length);
            let lane = (new.lane).clamp(0.0, (self.chart.lanes() - note.width()) as f64);
            path.retain(|point| (point.beat - beat).abs() >= SAME_PLACE);
            let place = path.partition_point(|point| point.beat < beat);
            path.insert(place, PathPoint { beat, lane });
        }
        if path.iter().all(|point| point.lane == note.lane as f64) {
            path.clear();
        }
        self.change_extras(|extra| extra.path.clone_from(&path))
    }

    /// The name of each lane; empty for one that has none.
    pub fn lane_names(&self) -> Vec<&str> {
        let names = self.chart.info.data.get(LANE_NAMES);
        let name = |lane: usize| names?.get(lane)?.as_str();
        let lanes = 0..self.chart.lanes();
        lanes.map(|lane| name(lane).unwrap_or("")).collect()
    }

    /// Names a lane, or takes its name away.
    pub fn name_lane(&mut self, lane: i64, name: &str) -> Result<(), Invalid> {
        let lane = self.chart.check_lane(lane)?;
        let mut frame = self.chart.without_notes();
        let mut names = match frame.info.data.remove(LANE_NAMES) {
            None => Vec::new(),
            Some(Value::Array(names)) => names,
            Some(_) => {
                let cause = format!("the chart's data has a \"{LANE_NAMES}\" that is not a list");
                return Err(Invalid(cause));
            }
        };
        names.resize(names.len().max(lane + 1), "".into());
        names[lane] = name.trim().into();
        while names.last().is_some_and(|name| name == "") {
            names.pop();
        }
        if !names.is_empty() {
            frame.info.data.insert(LANE_NAMES.into(), names.into());
        }
        let diff = self.chart.diff_frame(&frame, self.longest)?;
        self.commit(diff, self.selection.clone());
        Ok(())
    }
}
