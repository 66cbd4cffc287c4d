//! The methods of `ChartPlayer` that read and extend its copy of the chart.

use godot::prelude::*;
use rhythm_core::chart::{Chart, LiveEdit, Note};

use super::ChartPlayer;
use crate::chart::{data_of, note_at};
use crate::report::OrReport;

#[godot_api(secondary)]
impl ChartPlayer {
    /// How far a note has come: 0 as it appears, 1 when it is due, and more once it is past. It
    /// follows the chart's scroll speeds, unless [member ignore_scroll_speeds] is on.
    #[func]
    fn get_progress(&mut self, note_index: i64) -> f64 {
        let time = self.read(note_index, "ChartPlayer.get_progress", Chart::time_of);
        time.map_or(0.0, |time| self.progress(time))
    }

    /// As [method get_progress], for the end of a hold.
    #[func]
    fn get_end_progress(&mut self, note_index: i64) -> f64 {
        let time = self.read(
            note_index,
            "ChartPlayer.get_end_progress",
            Chart::end_time_of,
        );
        time.map_or(0.0, |time| self.progress(time))
    }

    /// As [method get_progress], for something of your own that is due at `song_time`, such as a
    /// bar line.
    #[func]
    fn get_progress_at(&mut self, song_time: f64) -> f64 {
        self.copy();
        self.progress(song_time)
    }

    /// Adds a note to the end of the copy, as it plays or just before its first [method play].
    /// Returns its index, or -1 if it is refused, as a beat before the last note's is.
    #[func]
    fn append_note(&mut self, beat: f64, lane: i64, #[opt(default = 0.0)] length: f64) -> i64 {
        let index = self.get_note_count();
        let lane = self.copy().check_lane(lane);
        let outcome = lane.and_then(|lane| self.edit(&LiveEdit::Append { beat, lane, length }));
        outcome
            .or_report("ChartPlayer.append_note")
            .map_or(-1, |()| index)
    }

    /// How many lanes the chart has.
    #[func]
    pub fn get_lane_count(&mut self) -> i64 {
        self.copy().lanes() as i64
    }

    /// How many notes the copy has, appended ones included.
    #[func]
    fn get_note_count(&mut self) -> i64 {
        self.copy().notes().len() as i64
    }

    /// The song time at which a note is due, after any change of tempo in play.
    #[func]
    fn get_note_time(&mut self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_time", Chart::time_of)
            .unwrap_or(0.0)
    }

    /// The song time at which a hold ends. A tap ends when it is due.
    #[func]
    fn get_note_end_time(&mut self, note_index: i64) -> f64 {
        self.read(
            note_index,
            "ChartPlayer.get_note_end_time",
            Chart::end_time_of,
        )
        .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_beat].
    #[func]
    fn get_note_beat(&mut self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_beat", |_, note| note.beat)
            .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_lane].
    #[func]
    fn get_note_lane(&mut self, note_index: i64) -> i64 {
        self.read(note_index, "ChartPlayer.get_note_lane", |_, note| {
            note.lane as i64
        })
        .unwrap_or(-1)
    }

    /// See [method RhythmChart.get_note_length].
    #[func]
    fn get_note_length(&mut self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_length", |_, note| {
            note.length
        })
        .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_kind].
    #[func]
    fn get_note_kind(&mut self, note_index: i64) -> StringName {
        self.read(note_index, "ChartPlayer.get_note_kind", |_, note| {
            note.kind().into()
        })
        .unwrap_or_default()
    }

    /// See [method RhythmChart.get_note_data].
    #[func]
    fn get_note_data(&mut self, note_index: i64) -> VarDictionary {
        self.read(note_index, "ChartPlayer.get_note_data", |_, note| {
            data_of(note)
        })
        .unwrap_or_default()
    }
}

impl ChartPlayer {
    fn read<T>(
        &mut self,
        index: i64,
        place: &str,
        value: impl FnOnce(&Chart, &Note) -> T,
    ) -> Option<T> {
        let chart = self.copy();
        note_at(chart, index, place).map(|note| value(chart, note))
    }

    fn progress(&self, time: f64) -> f64 {
        let now = self
            .get_conductor()
            .map_or(0.0, |mut conductor| conductor.bind_mut().get_song_time());
        self.feed.progress(time, now)
    }
}
