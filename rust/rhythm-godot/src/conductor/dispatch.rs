//! Announces all that has been heard since the last frame, in order of time.

use godot::prelude::*;
use rhythm_core::chart::LiveEdit;
use rhythm_core::playback::{State, Turn, TurnKind};
use rhythm_core::schedule::{Tick, Ticker};
use rhythm_core::tempo::TempoMap;

use super::Conductor;
use crate::chart_player::ChartPlayer;
use crate::generation::Ticket;
use crate::input;
use crate::report::OrReport;

const FRAME_SIGNAL: &str = "process_frame";
/// Enough song time to come before a moment, once it is rounded to microseconds.
pub const JUST_BEFORE: f64 = 2e-6;
/// Charts skip beats with absurd tempos, whose ticks would hang the game.
const MOST_TICKS_AT_ONCE: usize = 10_000;

/// What the song did, as the nodes downstream must know before any signal is emitted.
pub enum Notice<'a> {
    Started { from: f64, tempo: &'a TempoMap },
    Seeked { time: f64, rewinds: bool },
    Wrapped { to: f64 },
    Paused,
    Stopped,
    Edited(&'a LiveEdit),
}

impl Notice<'_> {
    /// Whether a loop of signals must end at it. After an edit the loop only has to look again.
    pub fn interrupts(&self) -> bool {
        !matches!(self, Self::Edited(_))
    }
}

/// How the song is being played, as the nodes downstream need it at each step.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub rate: f64,
    pub loop_beats: Option<[f64; 2]>,
    pub loop_end: Option<f64>,
    /// The song time before which no input is still on its way.
    pub input_horizon: f64,
}

#[derive(PartialEq)]
enum Step {
    Tick(Tick),
    Turn(Turn),
    /// Nothing more is due by this song time.
    Rest(f64),
}

#[godot_api(secondary)]
impl Conductor {
    /// A signal that is emitted every so many `beats`, such as 2 or 0.25. Its argument counts those
    /// spans from beat 0: `conductor.every(0.5).connect(func(index: int) -> void: pulse())`.
    #[func]
    fn every(&mut self, beats: f64) -> Signal {
        let name = every_signal(beats);
        let is_new = self
            .ticks
            .add(beats, self.transport.tempo(), self.announced + JUST_BEFORE);
        // A refused interval still gets a signal, which never comes, so that connecting to it works.
        if is_new.or_report("Conductor.every") != Some(false) && !self.base().has_user_signal(&name)
        {
            let index = vdict! { "name" => "index", "type" => VariantType::INT };
            self.base_mut()
                .add_user_signal_ex(&name)
                .arguments(&varray![&index])
                .done();
        }
        Signal::from_object_signal(&self.to_gd(), &name)
    }
}

impl Conductor {
    /// Runs on the tree's signal rather than a notification, during which the node is bound and
    /// could not be freed. It also puts the signals ahead of every `_process`.
    pub(super) fn join_frames(&mut self) {
        if self.frame_hook.is_none() {
            let (mut this, mut tree) = (self.to_gd(), self.base().get_tree());
            input::start(tree.clone());
            let hook = Callable::from_linked_fn("Conductor", &this.clone(), move |_| {
                Self::run_frame(&mut this);
            });
            // As the editor closes, the bindings warn of each bare Rust callable that was connected.
            let hook = hook.bind(vslice![0]);
            tree.connect(FRAME_SIGNAL, &hook);
            self.frame_hook = Some(hook);
        }
    }

    pub(super) fn leave_frames(&mut self) {
        if let Some(hook) = self.frame_hook.take() {
            self.base().get_tree().disconnect(FRAME_SIGNAL, &hook);
        }
    }

    fn run_frame(this: &mut Gd<Self>) {
        let mut bound = this.bind_mut();
        if bound.follow.player.is_set() {
            drop(bound);
            if this.can_process() {
                Self::keep_up_with_player(this.clone());
            }
            if !this.is_instance_valid() {
                return;
            }
            bound = this.bind_mut();
        }
        bound.listen();
        bound.watch_start_up();
        if !bound.pass_quietly() {
            drop(bound);
            Self::dispatch(this);
            if !this.is_instance_valid() {
                return;
            }
            bound = this.bind_mut();
        }
        bound.transport.maintain();
        if let Some(reason) = bound.device_news() {
            drop(bound);
            this.signals().interrupted().emit(&StringName::from(reason));
        } else if bound.is_woken_by_a_press() {
            drop(bound);
            Self::welcome_back(this.clone());
        }
    }

    /// As [`dispatch`](Self::dispatch) if that would emit nothing, and else gives `false`. Most
    /// frames are such, and this spares them the many binds that emitting takes.
    pub fn pass_quietly(&mut self) -> bool {
        if !self.is_playing() || self.is_dispatching {
            return true;
        }
        let Step::Rest(time) = self.next_step() else {
            return false;
        };
        let (conditions, mut players) = (self.conditions(), self.players.each());
        let is_quiet = players.all(|mut player| player.bind_mut().pass_quietly(time, conditions));
        if is_quiet {
            self.announced = time;
        }
        is_quiet
    }

    /// Emits what was due at the last [`listen`](Self::listen), here and downstream. Inside a
    /// handler it leaves that to the outer call.
    pub fn dispatch(this: &mut Gd<Self>) {
        let mut bound = this.bind_mut();
        if !bound.is_playing() || std::mem::replace(&mut bound.is_dispatching, true) {
            return;
        }
        let mut ticket = bound.generation.ticket();
        for _ in 0..MOST_TICKS_AT_ONCE {
            let (step, conditions, players) =
                (bound.next_step(), bound.conditions(), bound.players.each());
            drop(bound);
            let until = match step {
                Step::Tick(Tick { time, .. }) | Step::Turn(Turn { time, .. }) => time - JUST_BEFORE,
                Step::Rest(time) => time,
            };
            for player in players.take_while(|_| ticket.is_current()) {
                ChartPlayer::advance(player, until, conditions);
            }
            match step {
                _ if !ticket.is_current() => {}
                Step::Rest(_) => {}
                // A handler downstream has changed the tempo.
                _ if this.bind().next_step() != step => {}
                Step::Tick(tick) => Self::announce_tick(this, tick),
                Step::Turn(turn) => Self::announce_turn(this, turn, &mut ticket),
            }
            if !this.is_instance_valid() {
                return;
            }
            bound = this.bind_mut();
            match step {
                _ if !ticket.is_current() => {}
                Step::Rest(time) => bound.announced = time,
                _ => continue,
            }
            return bound.is_dispatching = false;
        }
        let this = &mut *bound;
        this.ticks
            .skip_to(this.transport.tempo(), this.transport.song_time());
        this.is_dispatching = false;
    }

    pub fn conditions(&self) -> Conditions {
        Conditions {
            rate: self.get_rate(),
            loop_beats: self.loop_beats(),
            loop_end: self.transport.loop_times().map(|[_, end]| end),
            input_horizon: self.input_horizon(),
        }
    }

    fn next_step(&self) -> Step {
        let waiting = if self.transport.is_waiting() {
            JUST_BEFORE
        } else {
            0.0
        };
        let now = self.transport.song_time() - waiting;
        let turn = self.transport.next_turn().or(self.follow.ending_by(now));
        let until = turn.map_or(now, |turn| turn.time - JUST_BEFORE);
        let loop_end = self
            .transport
            .loop_times()
            .map_or(f64::MAX, |[_, end]| end - JUST_BEFORE);
        match self.ticks.peek(self.tempo(), until.min(loop_end)) {
            Some(tick) => Step::Tick(tick),
            None => turn.map_or(Step::Rest(now), Step::Turn),
        }
    }

    fn announce_tick(this: &mut Gd<Self>, tick: Tick) {
        {
            let mut this = this.bind_mut();
            this.ticks.take(tick);
            this.announced = tick.time;
        }
        match tick.ticker {
            Ticker::Beat => this.signals().beat().emit(tick.index),
            Ticker::Bar => this.signals().bar().emit(tick.index),
            Ticker::Every(beats) => _ = this.emit_signal(&every_signal(beats), vslice![tick.index]),
        }
    }

    /// A wrap ends the tickets of others, but renews `ticket`.
    fn announce_turn(this: &mut Gd<Self>, turn: Turn, ticket: &mut Ticket) {
        let is_looping = {
            let mut this = this.bind_mut();
            this.transport.take_turn();
            this.follow.forget_end();
            this.loop_beats().is_some()
        };
        let TurnKind::Wrapped { to } = turn.kind else {
            if !is_looping {
                this.signals().finished().emit();
            }
            return;
        };
        // The mixer may have wrapped just before the loop was cleared.
        let notice = if is_looping {
            Notice::Wrapped { to }
        } else {
            Notice::Seeked {
                time: to,
                rewinds: true,
            }
        };
        this.bind_mut().restart_ticks(to);
        this.bind_mut().notify(&notice);
        *ticket = this.bind().generation.ticket();
        Self::announce_cleared_notes(this);
        if this.is_instance_valid() {
            this.signals().looped().emit();
        }
    }

    pub(super) fn begin_pass(&mut self, from: f64, start: f64) {
        self.restart_ticks(start);
        let tempo = self.tempo().clone();
        self.notify(&Notice::Started {
            from,
            tempo: &tempo,
        });
    }

    /// The transport has already jumped to `time`.
    pub(super) fn announce_seek(mut this: Gd<Self>, time: f64) {
        {
            let this = &mut *this.bind_mut();
            let rewinds = time < this.announced || this.state() == State::Stopped;
            if rewinds {
                this.restart_ticks(time);
            } else {
                this.ticks.skip_to(this.transport.tempo(), time);
                this.announced = time - JUST_BEFORE;
            }
            this.notify(&Notice::Seeked { time, rewinds });
        }
        Self::announce_cleared_notes(&this);
        if this.is_instance_valid() {
            this.signals().seeked().emit(time);
        }
    }

    pub(super) fn restart_ticks(&mut self, time: f64) {
        self.ticks.restart(self.transport.tempo(), time);
        self.announced = time - JUST_BEFORE;
    }

    pub(super) fn notify(&mut self, notice: &Notice) {
        if notice.interrupts() {
            self.generation.advance();
        }
        for mut player in self.players.each() {
            player.bind_mut().hear(notice);
        }
    }

    pub(super) fn announce_cleared_notes(this: &Gd<Self>) {
        let players = this.bind().players.each();
        players.for_each(|player| player.signals().notes_cleared().emit());
    }
}

fn every_signal(beats: f64) -> String {
    format!("every_{beats}")
}
