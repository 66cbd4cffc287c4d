//! Shows a chart at any moment, with no sound and no clock, as an editor's timeline asks.

use std::sync::Arc;

use super::{Handle, Host, Id, Playthrough};
use crate::chart::Chart;
use crate::tempo::TempoMap;

/// How many notes back a hold that is still under way is looked for.
const LOOK_BACK: usize = 256;
/// A step of more song seconds than this is a jump, and what it passes is not played.
const LONGEST_STEP: f64 = 1.0;

impl<H: Host> Handle<H> {
    /// Shows `notes` in place of a chart's own, as they are at a song time. The song is paused
    /// there, and every player plays perfectly. With `plays_on`, what has come since the last call
    /// is announced as it would be in play.
    pub fn preview(&self, chart: Id, notes: &Arc<Chart>, time: f64, plays_on: bool) {
        self.run(|playthrough| playthrough.preview(chart, notes, time, plays_on));
        self.catch_up();
    }
}

impl<H: Host> Playthrough<H> {
    /// The tempo map that the designer gave the song, which a preview does not change, and the beat
    /// that it has come to.
    pub fn stated_tempo(&self) -> (&TempoMap, f64) {
        match &self.tempo_before_preview {
            Some(tempo) => (tempo, 0.0),
            None => (self.tempo(), self.present_beat()),
        }
    }

    /// Stops the song, and gives it and its charts back what they had.
    pub fn end_preview(&mut self) {
        if let Some(tempo) = self.tempo_before_preview.take() {
            self.stop();
            self.transport.set_tempo(tempo);
            for chart in 0..self.charts.len() {
                self.charts[chart].stand_in(None);
                self.restart_games(chart);
            }
        }
    }

    pub(super) fn is_previewed(&self) -> bool {
        self.tempo_before_preview.is_some()
    }

    fn preview(&mut self, id: Id, notes: &Arc<Chart>, time: f64, plays_on: bool) {
        let Ok(chart) = self.require_chart(id) else {
            return;
        };
        let step = time - self.transport.song_time();
        let is_same = self.charts[chart].is_live && Arc::ptr_eq(&self.charts[chart].source, notes);
        if plays_on && is_same && (0.0..LONGEST_STEP).contains(&step) {
            return self.transport.seek(time);
        }
        if !self.is_previewed() {
            self.tempo_before_preview = Some(self.tempo().clone());
        }
        if *self.tempo() != notes.tempo {
            self.transport.set_tempo(notes.tempo.clone());
        }
        self.charts[chart].stand_in(Some(Arc::clone(notes)));
        let earlier = notes.notes()[..notes.first_note_from(time)]
            .iter()
            .rev()
            .take(LOOK_BACK);
        let held = earlier.filter(|note| note.is_hold() && notes.end_time_of(note) >= time);
        let from = held.map(|note| notes.time_of(note)).fold(time, f64::min);
        self.begin_charts(from);
        self.transport.play_paused(time);
        self.begin_beats(time);
    }
}
