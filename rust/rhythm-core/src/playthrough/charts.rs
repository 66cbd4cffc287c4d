//! The charts that are played to the song. Each is a private copy, so play never changes its source.

use std::sync::Arc;

use super::event::Queued;
use super::sounds::Bank;
use super::{Event, Host, Id, Player, Playthrough, Start};
use crate::Invalid;
use crate::chart::{Chart, ChartView, LiveEdit};
use crate::judge::BEFORE_ALL;
use crate::schedule::{Due, Feed};
use crate::tempo::TempoMap;

const USUAL_LEAD_TIME: f64 = 1.5;

/// Gives a chart as its designer has it now. It is asked between songs, so edits are followed.
pub type ChartSupply = Box<dyn Fn() -> Option<Arc<Chart>> + Send>;

/// A chart in play, and how far it has been announced.
pub struct LiveChart {
    /// Its notes in view, and how fast they travel.
    pub feed: Feed,
    pub(super) id: Id,
    /// Whether its song is under way, paused or not. It is then on the song's tempo map.
    pub(super) is_live: bool,
    /// What the supply gave when the copy was taken.
    pub(super) source: Arc<Chart>,
    /// The song time before which this pass has no notes.
    pub(super) from: Option<f64>,
    pub(super) bank: Bank,
    supply: Option<ChartSupply>,
    /// What a preview shows in place of what the supply gives.
    stand_in: Option<Arc<Chart>>,
    copy: Arc<Chart>,
    has_played: bool,
}

/// A chart on its way to another song, with all that belongs to it.
pub(super) struct MovedChart(LiveChart, Vec<Player>, Vec<(Id, Queued)>);

impl LiveChart {
    /// Whether its song is under way, paused or not.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    pub(super) fn has_supply(&self) -> bool {
        self.supply.is_some() || self.stand_in.is_some()
    }

    pub(super) fn stand_in(&mut self, chart: Option<Arc<Chart>>) {
        self.stand_in = chart;
        self.take_copy();
    }

    pub(super) fn view<'a>(&'a self, song_tempo: &'a TempoMap) -> ChartView<'a> {
        let own = &self.copy.tempo;
        self.copy.on(if self.is_live { song_tempo } else { own })
    }

    /// Gives whether the edit changed anything.
    pub(super) fn edit(&mut self, edit: &LiveEdit) -> Result<bool, Invalid> {
        if let LiveEdit::ChangeTempo { beat, bpm } = *edit
            && self.copy.tempo.keeps_tempo_from(beat, bpm)
        {
            return Ok(false);
        }
        Arc::make_mut(&mut self.copy).apply(edit).map(|()| true)
    }

    pub(super) fn follow_tempo(&mut self, song_tempo: &TempoMap) {
        self.with_feed(song_tempo, Feed::follow);
    }

    pub(super) fn jump(&mut self, song_tempo: &TempoMap, time: f64, repeats: bool) {
        self.from = Some(time);
        if repeats {
            self.repeat_from(song_tempo, time);
        } else {
            self.with_feed(song_tempo, |feed, view| feed.skip_to(view, time));
        }
    }

    pub(super) fn repeat_from(&mut self, song_tempo: &TempoMap, time: f64) {
        self.with_feed(song_tempo, |feed, view| feed.restart(view, time));
    }

    /// Takes back the edits made in play. Gives whether there were any.
    pub(super) fn undo_edits(&mut self) -> bool {
        let copy = std::mem::replace(&mut self.copy, Arc::clone(&self.source));
        !Arc::ptr_eq(&copy, &self.source)
    }

    fn with_feed(&mut self, song_tempo: &TempoMap, act: impl FnOnce(&mut Feed, ChartView)) {
        let mut feed = std::mem::take(&mut self.feed);
        act(&mut feed, self.view(song_tempo));
        self.feed = feed;
    }

    /// The designer's chart, if it has been edited since the copy was taken and no song is using that.
    fn newer_source(&self) -> Option<Arc<Chart>> {
        let supply = self
            .supply
            .as_ref()
            .filter(|_| !self.is_live && self.stand_in.is_none())?;
        supply().filter(|chart| !Arc::ptr_eq(chart, &self.source))
    }

    fn take_copy(&mut self) {
        let chart = self.stand_in.clone().or_else(|| self.supply.as_ref()?());
        self.source = chart.unwrap_or_default();
        self.undo_edits();
        self.feed.follow(self.copy.view());
        self.has_played = false;
    }

    /// Readies the copy for a new song. Notes appended since the last one began are lost with it,
    /// but those appended before the first are kept.
    fn rewind(&mut self) {
        if self.has_played || self.newer_source().is_some() {
            self.take_copy();
        }
    }
}

impl<H: Host> Playthrough<H> {
    /// Adds an empty chart.
    pub fn add_chart(&mut self, id: Id) {
        let empty = Arc::<Chart>::default();
        self.charts.push(LiveChart {
            feed: Feed::new(USUAL_LEAD_TIME),
            id,
            is_live: false,
            source: Arc::clone(&empty),
            from: None,
            bank: Bank::default(),
            supply: None,
            stand_in: None,
            copy: empty,
            has_played: false,
        });
    }

    /// The names of the song's charts.
    pub fn chart_ids(&self) -> Vec<Id> {
        self.charts.iter().map(|chart| chart.id).collect()
    }

    /// A chart's settings and state.
    pub fn chart(&mut self, id: Id) -> Option<&mut LiveChart> {
        self.charts.iter_mut().find(|chart| chart.id == id)
    }

    /// Reads a chart as it is being played. Between songs it follows the designer's edits.
    pub fn read_chart<T>(&mut self, id: Id, read: impl FnOnce(ChartView, &Feed) -> T) -> Option<T> {
        let index = self.require_chart(id).ok()?;
        if let Some(newer) = self.charts[index].newer_source() {
            let mut players = self.players_of(index).into_iter();
            // A game that has begun keeps its chart.
            if players.any(|player| self.players[player].is_settled()) {
                return Some(read(newer.view(), &self.charts[index].feed));
            }
            self.refresh_chart(index);
        }
        let chart = &self.charts[index];
        Some(read(chart.view(self.transport.tempo()), &chart.feed))
    }

    /// Gives a chart other notes. That ends the ones under way, and the games on them.
    pub fn set_chart(&mut self, id: Id, supply: Option<ChartSupply>) {
        if let Ok(chart) = self.require_chart(id) {
            self.leave_song(chart);
            self.charts[chart].supply = supply;
            self.charts[chart].take_copy();
            self.restart_games(chart);
        }
    }

    /// Starts `music` on a chart's tempo map, early enough for its first note from the song time
    /// `from` on to travel its whole way.
    pub fn play_chart(&mut self, id: Id, music: Option<H::Source>, from: f64, start: Start) {
        let Ok(index) = self.require_chart(id) else {
            return;
        };
        let chart = &mut self.charts[index];
        chart.rewind();
        self.transport.set_tempo(chart.source.tempo.clone());
        let from = self.inside_loop(from);
        let chart = &mut self.charts[index];
        let view = chart.copy.on(self.transport.tempo());
        chart.feed.follow(view);
        let first = view.first_note_from(skipped_by(from).unwrap_or(f64::MIN));
        let first_note = view.notes().get(first);
        let appears_at = first_note.map_or(from, |note| chart.feed.appears_at(view.time_of(note)));
        self.play_from(music, from, appears_at.min(from - self.lead_in), start);
    }

    /// Puts every chart on the song's tempo map, with a new game for each player.
    pub(super) fn begin_charts(&mut self, from: f64) {
        self.announced = BEFORE_ALL;
        for chart in &mut self.charts {
            chart.rewind();
            (chart.is_live, chart.has_played) = (chart.has_supply(), true);
            chart.from = skipped_by(from);
            chart.repeat_from(self.transport.tempo(), chart.from.unwrap_or(f64::MIN));
        }
        if !self.is_previewed() {
            self.load_banks();
        }
        self.clear_notes();
        self.begin_games();
    }

    /// Takes a chart off the song. Its notes stay where the song's tempo map last had them.
    pub(super) fn end_chart(&mut self, chart: usize) {
        let (chart, tempo) = (&mut self.charts[chart], self.transport.tempo());
        if chart.is_live && chart.copy.tempo != *tempo {
            Arc::make_mut(&mut chart.copy).tempo = tempo.clone();
        }
        (chart.is_live, chart.from) = (false, None);
        self.send_cued_sounds();
        self.restore_rate();
    }

    pub(super) fn clear_notes(&mut self) {
        for chart in 0..self.charts.len() {
            self.announce(self.charts[chart].id, Event::NotesCleared);
        }
    }

    /// Takes up the designer's edits to a chart that is not under way, with new games on it.
    pub(super) fn refresh_chart(&mut self, chart: usize) {
        if self.charts[chart].newer_source().is_some() {
            self.charts[chart].take_copy();
            self.restart_games(chart);
        }
    }

    pub(super) fn take_due(&mut self, index: usize, due: Due) {
        let chart = &mut self.charts[index];
        let view = chart.copy.on(self.transport.tempo());
        chart.feed.take(view, due);
        let event = match due {
            Due::Appeared(note) => Event::NoteAppeared(note),
            Due::Reached(note) => Event::NoteReached(note),
            Due::CueAppeared(cue) => Event::CueAppeared(cue),
            Due::Cue(cue) => Event::CueReached(view.cues()[cue].clone()),
            Due::Finished => Event::ChartFinished,
        };
        let id = chart.id;
        // A chart that is still empty, or that runs out as it is being extended, ends no song.
        if due == Due::Finished
            && Arc::ptr_eq(&chart.copy, &chart.source)
            && !view.notes().is_empty()
        {
            self.end_song();
        }
        self.announce(id, event);
    }

    pub(super) fn require_chart(&self, id: Id) -> Result<usize, Invalid> {
        let index = self.charts.iter().position(|chart| chart.id == id);
        index.ok_or_else(|| Invalid("the chart has left the song".into()))
    }

    pub(super) fn take_chart(&mut self, id: Id) -> Option<MovedChart> {
        let index = self.require_chart(id).ok()?;
        self.leave_song(index);
        let players: Vec<_> = self
            .players
            .extract_if(.., |it| it.chart == index)
            .collect();
        for player in &mut self.players {
            player.chart -= usize::from(player.chart > index);
        }
        let is_ours = |owner: Id| owner == id || players.iter().any(|player| player.id == owner);
        let (events, others): (Vec<_>, _) = self.queue.drain(..).partition(|it| is_ours(it.0));
        self.queue = others.into();
        Some(MovedChart(self.charts.remove(index), players, events))
    }

    pub(super) fn put_chart(&mut self, moved: Option<MovedChart>) {
        if let Some(MovedChart(chart, mut players, events)) = moved {
            players
                .iter_mut()
                .for_each(|it| it.chart = self.charts.len());
            self.players.extend(players);
            self.charts.push(chart);
            self.queue.extend(events);
        }
    }

    /// Ends a chart's notes, while the song may play on.
    fn leave_song(&mut self, chart: usize) {
        if self.charts[chart].is_live {
            self.announce(self.charts[chart].id, Event::NotesCleared);
        }
        self.end_chart(chart);
    }
}

/// Playing from the top keeps the notes of the lead-in.
fn skipped_by(from: f64) -> Option<f64> {
    (from > 0.0).then_some(from)
}
