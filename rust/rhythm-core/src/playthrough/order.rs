//! The order of events: the earliest first, and at one moment the song's, a chart's, then a game's.

use super::event::Queued;
use super::{Event, Host, Id, Interruption, Playthrough};
use crate::judge::{self, Micros, micros, seconds};
use crate::playback::{Boundary, BoundaryKind, State};
use crate::schedule::{Due, Tick};

/// Charts skip beats with absurd tempos, whose ticks would hang the game.
const MOST_TICKS_AT_ONCE: u32 = 10_000;

/// How far a delivery of events goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Only what has already happened.
    Queued,
    /// The same, short of a game's end, which a jump back is about to put off.
    BeforeJump,
    /// On to the moment that was last marked as heard.
    Heard,
    /// On to a time in one player's game, unless a handler begins another pass.
    Game {
        /// Whose game.
        player: Id,
        /// Which of the player's passes.
        pass: u32,
        /// On the game's own clock.
        until: Micros,
    },
}

/// The end of a delivery. It stays put while handlers run, so that slow ones cannot prolong a frame.
#[derive(Debug, Clone, Copy, Default)]
pub struct Heard {
    /// The boundaries that come before `until`.
    boundaries: usize,
    /// The last microsecond that has been heard whole. None until the song is next looked at.
    until: Option<Micros>,
    ticks: u32,
}

enum Next {
    Tick(Tick),
    Chart(usize, Due),
    Game(usize),
}

impl<H: Host> Playthrough<H> {
    /// Takes the next event within `reach`, with whose it is.
    pub(super) fn next_event(&mut self, reach: Reach) -> Option<(Id, Event)> {
        loop {
            let is_held_back = |event: &Queued| {
                reach == Reach::BeforeJump
                    && matches!(event, Queued::Uncounted(judge::Event::Finished))
            };
            let first = self
                .queue
                .iter()
                .position(|(_, event)| !is_held_back(event));
            match first.and_then(|place| self.queue.remove(place)) {
                Some((owner, Queued::Ready(event))) => return Some((owner, event)),
                Some((owner, Queued::Uncounted(event))) => {
                    if let Some(event) = self.count(owner, event) {
                        return Some((owner, event));
                    }
                }
                None if self.step(reach) => {}
                None => return None,
            }
        }
    }

    /// Brings the transport's readings up to the present.
    pub fn read_clock(&mut self) {
        self.clock_read_at = self.host.system_time();
        self.transport.read_clock(self.clock_read_at);
    }

    /// Reads the clock, and lets [`Reach::Heard`] go that far.
    pub(super) fn mark_heard(&mut self) {
        self.read_clock();
        self.notice_followed_end();
        self.heard = Heard {
            boundaries: self.transport.boundary_count(),
            until: Some(micros(self.transport.song_time()) - 1),
            ticks: 0,
        };
        for player in 0..self.players.len() {
            if self.charts[self.players[player].chart].is_live {
                self.refresh_game(player);
            }
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.watch_followed_player();
        self.mark_heard();
        self.watch_start_up();
        self.wake_at_a_press();
        let is_stalled = self.state() == State::Playing && self.transport.is_stalled();
        if !std::mem::replace(&mut self.was_stalled, is_stalled) && is_stalled {
            self.interrupt(Interruption::Stalled);
        }
    }

    pub(super) fn end_frame(&mut self) -> bool {
        self.transport.maintain();
        self.state() == State::Playing
            && self.players.iter().any(|player| {
                let (game, chart) = (&player.game, &self.charts[player.chart]);
                // A game with no notes at all is played on the beat.
                let is_played = chart.is_live && game.awaits_input()
                    || game.takes_input() && chart.source.notes().is_empty();
                player.settings.precise_input && is_played
            })
    }

    /// Has the events go on from a song time to which the song has jumped.
    pub(super) fn announce_from(&mut self, time: f64) {
        (self.heard, self.announced) = (Heard::default(), micros(time) - 1);
    }

    /// Queues what happens at the next moment within `reach`. Gives whether there was one.
    fn step(&mut self, reach: Reach) -> bool {
        match reach {
            Reach::Queued | Reach::BeforeJump => false,
            Reach::Heard => self.step_song(),
            Reach::Game {
                player,
                pass,
                until,
            } => self.index_of_player(player).is_some_and(|player| {
                let is_due = self.players[player].pass == pass
                    && self.game_due(player).is_some_and(|due| due <= until);
                if is_due {
                    self.step_game(player);
                }
                is_due
            }),
        }
    }

    fn step_song(&mut self) -> bool {
        let Some(heard) = self
            .heard
            .until
            .filter(|_| self.state() == State::Playing || self.is_previewed())
        else {
            return false;
        };
        let boundary = self
            .transport
            .next_boundary()
            .filter(|_| self.heard.boundaries > 0);
        let until = boundary.map_or(heard, |boundary| micros(boundary.time) - 1);
        let next = self.earliest(until);
        let time = next.as_ref().map_or(until, |(time, _)| *time);
        self.announced = self.announced.max(time);
        match (next, boundary) {
            (Some((_, Next::Tick(tick))), _) => self.take_tick(tick, until),
            (Some((_, Next::Chart(chart, due))), _) => self.take_due(chart, due),
            (Some((_, Next::Game(player))), _) => self.step_game(player),
            (None, Some(boundary)) => self.cross(boundary),
            (None, None) => return false,
        }
        true
    }

    /// The first thing that is due by `until`, with its song time.
    fn earliest(&mut self, until: Micros) -> Option<(Micros, Next)> {
        let (mut best, mut before) = (None, until + 1);
        let mut offer = |time: Micros, next| {
            if time < before {
                (best, before) = (Some((time, next)), time);
            }
        };
        let tempo = self.transport.tempo();
        let end = self.transport.next_cut().map(|cut| cut.at);
        if let Some(tick) = self.ticks.peek(tempo, f64::MAX)
            && end.is_none_or(|end| micros(tick.time) < micros(end))
        {
            offer(micros(tick.time), Next::Tick(tick));
        }
        for (index, chart) in self.charts.iter().enumerate().filter(|it| it.1.is_live) {
            if let Some((time, due)) = chart.feed.peek(chart.view(tempo), f64::MAX, end) {
                offer(micros(time), Next::Chart(index, due));
            }
        }
        for player in 0..self.players.len() {
            if let Some(time) = self.game_due_in_song(player, until) {
                offer(time, Next::Game(player));
            }
        }
        best
    }

    fn take_tick(&mut self, tick: Tick, until: Micros) {
        self.ticks.take(tick);
        self.heard.ticks += 1;
        if self.heard.ticks >= MOST_TICKS_AT_ONCE {
            self.ticks
                .skip_to(self.transport.tempo(), seconds(until + 1));
        }
        self.announce(self.id, Event::Tick(tick));
    }

    fn cross(&mut self, boundary: Boundary) {
        let jump = self.transport.jump_beats();
        self.transport.take_boundary();
        self.heard.boundaries -= 1;
        match boundary.kind {
            BoundaryKind::Cut(cut) => self.follow_cut(cut, jump),
            BoundaryKind::Ended if self.transport.next_cut().is_some() => {}
            BoundaryKind::Ended => {
                self.end_song();
                self.announce(self.id, Event::SongFinished);
            }
        }
    }
}
