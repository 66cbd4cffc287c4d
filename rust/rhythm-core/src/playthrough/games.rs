//! Keeps each player's game in time with the song, and turns its results into events.

use super::event::Queued;
use super::{Event, Host, Id, Playthrough, Reach};
use crate::chart::ChartView;
use crate::judge::{self, Conditions, Game, Micros, micros};

impl<H: Host> Playthrough<H> {
    /// Lends out a game with the chart that it is judged on, and queues what it decides meanwhile.
    pub(super) fn with_game<T>(
        &mut self,
        player: usize,
        act: impl FnOnce(&mut Game, ChartView) -> T,
    ) -> T {
        let player = &mut self.players[player];
        let chart = match &player.replay {
            Some(replay) => replay.script.chart(),
            None => self.charts[player.chart].view(self.transport.tempo()),
        };
        let had_finished = player.game.has_finished();
        let outcome = act(&mut player.game, chart);
        if had_finished && !player.game.has_finished() {
            // A handler of the last result may add a note or jump back.
            player.has_been_told_of_end = false;
            self.queue.retain(|(owner, event)| {
                *owner != player.id || !matches!(event, Queued::Uncounted(judge::Event::Finished))
            });
        }
        while let Some(event) = player.game.take_event() {
            self.queue.push_back((player.id, Queued::Uncounted(event)));
        }
        outcome
    }

    /// Adds a result to its player's score, and words it for the handlers.
    pub(super) fn count(&mut self, owner: Id, mut event: judge::Event) -> Option<Event> {
        let index = self.index_of_player(owner)?;
        let player = &mut self.players[index];
        if let Some(next) = player.game.count(&mut event) {
            self.queue.push_front((owner, Queued::Uncounted(next)));
        }
        if let judge::Event::Judged(hit) = &event {
            self.answer(index, hit);
        }
        let player = &mut self.players[index];
        match event {
            judge::Event::Judged(hit) => {
                let event = self.with_game(index, |game, chart| Event::Judged {
                    note: hit.note.and_then(|note| chart.notes().get(note).cloned()),
                    tier: game.rules().name_of(hit.grade).into(),
                    hit,
                });
                let player = &mut self.players[index];
                if hit.note.is_none() && player.replay.is_none() {
                    player.beat_results.push(event.clone());
                }
                Some(event)
            }
            judge::Event::Ticked { note, .. } => Some(Event::Ticked(note)),
            judge::Event::Adjusted(_) => None,
            judge::Event::Stray { lane, .. } => Some(Event::StrayPressed(lane)),
            judge::Event::LifeDepleted => Some(Event::LifeDepleted),
            judge::Event::Finished => {
                let was_told = std::mem::replace(&mut player.has_been_told_of_end, true);
                (!was_told).then_some(Event::GameFinished)
            }
        }
    }

    /// How far a game's clock is behind the song's. A replay's times have had their own offset
    /// taken off, and no hand is late in auto-play.
    pub(super) fn offset_of(&self, player: usize) -> f64 {
        let player = &self.players[player];
        match player.replay.is_some() || player.settings.auto_hit || self.is_previewed() {
            true => 0.0,
            false => player.settings.input_offset * self.transport.rate(),
        }
    }

    /// The delivery that takes a game to a song time, unless it would bring nothing.
    pub(super) fn reach_of(&mut self, id: Id, time: f64) -> Option<Reach> {
        let player = self.index_of_player(id)?;
        self.refresh_game(player);
        let until = micros(time - self.offset_of(player));
        let is_due = self.game_due(player).is_some_and(|due| due <= until);
        (is_due || !self.queue.is_empty()).then(|| Reach::Game {
            player: id,
            pass: self.players[player].pass,
            until,
        })
    }

    /// When a game next has something to decide, on its own clock.
    pub(super) fn game_due(&mut self, index: usize) -> Option<Micros> {
        let conditions = self.conditions(index);
        let player = &mut self.players[index];
        if let Some(replay) = &player.replay {
            return replay.script.next_due(&mut player.game);
        }
        if conditions != player.game.conditions() {
            self.bring_up_to_date(index);
        }
        self.with_game(index, Game::next_due)
    }

    /// The song time of that, if it is no later than `until` and nothing can change it any more.
    pub(super) fn game_due_in_song(&mut self, player: usize, until: Micros) -> Option<Micros> {
        if !self.charts[self.players[player].chart].is_live || self.awaits_jump(player) {
            return None;
        }
        let time = self.game_due(player)? + micros(self.offset_of(player));
        (time <= until && time <= self.input_horizon(player)).then_some(time)
    }

    /// Decides what is due at a game's next moment.
    pub(super) fn step_game(&mut self, player: usize) {
        if self.players[player].replay.is_some() {
            return self.step_replay(player);
        }
        self.with_game(player, |game, chart| {
            if let Some(due) = game.next_due(chart) {
                game.advance(chart, due);
            }
        });
    }

    /// Moves a game's clock on to the events' time, and gives it the conditions that hold from there.
    /// Between acts it is left behind, which costs a frame nothing.
    pub(super) fn bring_up_to_date(&mut self, player: usize) {
        if self.players[player].replay.is_some() {
            return;
        }
        let is_live = self.charts[self.players[player].chart].is_live;
        let now = is_live.then(|| {
            (self.announced - 1).min(self.input_horizon(player)) - micros(self.offset_of(player))
        });
        let conditions = self.conditions(player);
        self.with_game(player, |game, chart| {
            // Only the order of events may give results, so this stops short of any deadline.
            if let Some(now) = now {
                let now = game.next_due(chart).map_or(now, |due| now.min(due - 1));
                game.advance(chart, now);
            }
            game.set_conditions(chart, conditions);
        });
    }

    pub(super) fn conditions(&self, player: usize) -> Conditions {
        let settings = &self.players[player].settings;
        Conditions {
            rate: self.transport.rate(),
            loop_beats: self.loop_beats(),
            plays_itself: settings.auto_hit || self.is_previewed(),
            lanes: settings.lanes,
        }
    }

    /// No note is missed while a press that would have hit it may still be on its way.
    fn input_horizon(&self, player: usize) -> Micros {
        match self.players[player].game.awaits_input() {
            true => micros(self.song_time_at(self.host.input_handled_until())),
            false => Micros::MAX,
        }
    }
}
