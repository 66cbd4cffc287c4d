//! Changes to the tempo map and to a chart's notes in mid-play, which every game must record.

use super::{Host, Id, Playthrough};
use crate::Invalid;
use crate::chart::{Extra, LiveEdit, Note};
use crate::judge::{Act, seconds};
use crate::playback::State;
use crate::tempo::TempoMap;

impl<H: Host> Playthrough<H> {
    /// Where the song's beats fall.
    pub fn tempo(&self) -> &TempoMap {
        self.transport.tempo()
    }

    /// The beat at the last reading of the clock, or 0 with no song under way.
    pub(super) fn present_beat(&self) -> f64 {
        match self.state() {
            State::Stopped => 0.0,
            _ => self.tempo().time_to_beat(self.transport.song_time()),
        }
    }

    /// Also announces a tick every so many beats. Gives whether it did not yet.
    pub fn tick_every(&mut self, beats: f64) -> Result<bool, Invalid> {
        let from = seconds(self.announced + 1);
        self.ticks.add(beats, self.transport.tempo(), from)
    }

    /// Replaces the tempo map. It moves the notes of the charts that are under way.
    pub fn set_tempo(&mut self, tempo: TempoMap) {
        if let Some(stated) = &mut self.tempo_before_preview {
            return *stated = tempo;
        }
        self.bring_all_up_to_date();
        self.ticks.restart(&tempo, seconds(self.announced + 1));
        self.transport.set_tempo(tempo.clone());
        let edit = LiveEdit::Retime(Box::new(tempo));
        for chart in 0..self.charts.len() {
            if self.charts[chart].is_live {
                self.record_edit(chart, &edit);
            }
        }
    }

    /// Sets the tempo from a beat on. It moves the notes of every chart, under way or not.
    pub fn change_tempo(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        self.bring_all_up_to_date();
        let moves_song = !self.tempo().keeps_tempo_from(beat, bpm);
        self.transport.change_tempo(beat, bpm)?;
        let edit = LiveEdit::ChangeTempo { beat, bpm };
        for chart in 0..self.charts.len() {
            if !self.charts[chart].is_live {
                self.edit_chart(chart, &edit)?;
            } else if moves_song {
                self.record_edit(chart, &edit);
            }
        }
        Ok(())
    }

    /// Adds a note after a chart's last, and gives its index.
    pub fn append_note(
        &mut self,
        chart: Id,
        beat: f64,
        lane: i64,
        length: f64,
        extra: Extra,
    ) -> Result<usize, Invalid> {
        let chart = self.require_chart(chart)?;
        self.refresh_chart(chart);
        let view = self.charts[chart].view(self.transport.tempo());
        let (index, lane) = (view.notes().len(), view.check_lane(lane)?);
        self.edit_chart(
            chart,
            &LiveEdit::append(&Note::new(beat, lane, length).with_extra(extra)),
        )?;
        Ok(index)
    }

    /// Edits a chart's own copy: its notes, or its tempo map while it is not on the song's.
    pub(super) fn edit_chart(&mut self, chart: usize, edit: &LiveEdit) -> Result<(), Invalid> {
        self.refresh_chart(chart);
        self.bring_all_up_to_date();
        if self.charts[chart].edit(edit)? {
            self.record_edit(chart, edit);
        }
        Ok(())
    }

    fn record_edit(&mut self, chart: usize, edit: &LiveEdit) {
        if !matches!(edit, LiveEdit::Append { .. }) {
            self.charts[chart].follow_tempo(self.transport.tempo());
        }
        for player in self.players_of(chart) {
            self.with_game(player, |game, view| game.act(view, Act::Edit(edit.clone())));
        }
    }

    /// An edit must not act on time that has already passed.
    fn bring_all_up_to_date(&mut self) {
        for player in 0..self.players.len() {
            self.bring_up_to_date(player);
        }
    }
}
