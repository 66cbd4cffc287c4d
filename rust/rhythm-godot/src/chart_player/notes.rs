//! The methods of `ChartPlayer` that read and extend its copy of the chart.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{ChartView, Extra, Note};

use super::ChartPlayer;
use crate::chart::{data_of, path_of};
use crate::data::{ScriptDictionary, from_dictionary};
use crate::report::OrReport;

#[godot_api(secondary)]
impl ChartPlayer {
    /// How far a note has come: 0 as it appears, 1 when it is due, and more once it is past. It
    /// follows the chart's scroll speeds, unless [member ignore_scroll_speeds] is on.
    #[func]
    fn get_progress(&self, note_index: i64) -> f64 {
        self.progress("ChartPlayer.get_progress", |chart| {
            Ok(chart.time_of(chart.note(note_index)?))
        })
    }

    /// As [method get_progress], for the end of a hold.
    #[func]
    fn get_end_progress(&self, note_index: i64) -> f64 {
        self.progress("ChartPlayer.get_end_progress", |chart| {
            Ok(chart.end_time_of(chart.note(note_index)?))
        })
    }

    /// As [method get_progress], for something of your own that is due at `song_time`, such as a
    /// bar line.
    #[func]
    fn get_progress_at(&self, song_time: f64) -> f64 {
        self.progress("ChartPlayer.get_progress_at", |_| Ok(song_time))
    }

    /// Adds a note to the end of the copy, as it plays or just before its first [method play].
    /// Returns its index, or -1 if it is refused, as a beat before the last note's is.
    #[func]
    fn append_note(
        &self,
        beat: f64,
        lane: i64,
        #[opt(default = 0.0)] length: f64,
        #[opt(default = "")] kind: StringName,
        #[opt(default = ScriptDictionary::default())] data: ScriptDictionary,
    ) -> i64 {
        let index = from_dictionary(&data.0).and_then(|data| {
            let extra = Extra {
                kind: kind.to_string(),
                data,
                ..Extra::default()
            };
            self.song
                .with(|song| song.append_note(self.id, beat, lane, length, extra))
        });
        index
            .or_report("ChartPlayer.append_note")
            .map_or(-1, |index| index as i64)
    }

    /// How many lanes the chart has.
    #[func]
    pub fn get_lane_count(&self) -> i64 {
        self.view(|chart| chart.lanes() as i64).unwrap_or(0)
    }

    /// How many notes the copy has, appended ones included.
    #[func]
    fn get_note_count(&self) -> i64 {
        self.view(|chart| chart.notes().len() as i64).unwrap_or(0)
    }

    /// The song time at which a note is due, after any change of tempo in play.
    #[func]
    fn get_note_time(&self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_time", |chart, note| {
            chart.time_of(note)
        })
        .unwrap_or(0.0)
    }

    /// The song time at which a hold ends. A tap ends when it is due.
    #[func]
    fn get_note_end_time(&self, note_index: i64) -> f64 {
        self.read(
            note_index,
            "ChartPlayer.get_note_end_time",
            |chart, note| chart.end_time_of(note),
        )
        .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_beat].
    #[func]
    fn get_note_beat(&self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_beat", |_, note| note.beat)
            .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_lane].
    #[func]
    fn get_note_lane(&self, note_index: i64) -> i64 {
        self.read(note_index, "ChartPlayer.get_note_lane", |_, note| {
            note.lane as i64
        })
        .unwrap_or(-1)
    }

    /// See [method RhythmChart.get_note_length].
    #[func]
    fn get_note_length(&self, note_index: i64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_length", |_, note| {
            note.length
        })
        .unwrap_or(0.0)
    }

    /// See [method RhythmChart.get_note_width].
    #[func]
    fn get_note_width(&self, note_index: i64) -> i64 {
        self.read(note_index, "ChartPlayer.get_note_width", |_, note| {
            note.width() as i64
        })
        .unwrap_or(1)
    }

    /// See [method RhythmChart.get_note_path].
    #[func]
    fn get_note_path(&self, note_index: i64) -> Array<VarDictionary> {
        self.read(note_index, "ChartPlayer.get_note_path", |_, note| {
            path_of(note)
        })
        .unwrap_or_default()
    }

    /// Where a note's left edge is at `song_time`, in lanes. Only a hold with a path ever leaves its
    /// own lane.
    #[func]
    fn get_note_lane_at(&self, note_index: i64, song_time: f64) -> f64 {
        self.read(note_index, "ChartPlayer.get_note_lane_at", |chart, note| {
            note.lane_at(chart.tempo.time_to_beat(song_time) - note.beat)
        })
        .unwrap_or(-1.0)
    }

    /// See [method RhythmChart.get_note_kind].
    #[func]
    fn get_note_kind(&self, note_index: i64) -> StringName {
        self.read(note_index, "ChartPlayer.get_note_kind", |_, note| {
            note.kind().into()
        })
        .unwrap_or_default()
    }

    /// See [method RhythmChart.get_note_data].
    #[func]
    fn get_note_data(&self, note_index: i64) -> VarDictionary {
        self.read(note_index, "ChartPlayer.get_note_data", |_, note| {
            data_of(note)
        })
        .unwrap_or_default()
    }
}

impl ChartPlayer {
    pub(super) fn view<T>(&self, read: impl FnOnce(ChartView) -> T) -> Option<T> {
        self.song
            .with(|song| song.read_chart(self.id, |chart, _| read(chart)))
    }

    fn read<T>(
        &self,
        index: i64,
        place: &str,
        value: impl FnOnce(ChartView, &Note) -> T,
    ) -> Option<T> {
        self.view(|chart| chart.note(index).map(|note| value(chart, note)))?
            .or_report(place)
    }

    fn progress(&self, place: &str, due: impl FnOnce(ChartView) -> Result<f64, Invalid>) -> f64 {
        let progress = self.song.with(|song| {
            let now = song.song_time();
            song.read_chart(self.id, |chart, feed| {
                due(chart).map(|due| feed.progress(due, now))
            })
        });
        progress.and_then(|it| it.or_report(place)).unwrap_or(0.0)
    }
}
