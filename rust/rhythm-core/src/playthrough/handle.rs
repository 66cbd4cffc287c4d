//! Shares a playthrough, and delivers its events while nothing is locked.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Aim, Control, Event, Host, Id, PlayerSettings, Playthrough, Reach};
use crate::Invalid;
use crate::judge::Action;
use crate::rules::Rules;

/// How deep handlers may nest. A phone's stack holds this many with room to spare.
const MOST_NESTED_HANDLERS: u32 = 64;

thread_local! {
    static NESTED_HANDLERS: Cell<u32> = const { Cell::new(0) };
    /// Set from when that limit is reached until the outermost handler has returned.
    static IS_UNWINDING: Cell<bool> = const { Cell::new(false) };
    static IS_LOCKED: Cell<bool> = const { Cell::new(false) };
}

type Shared<H> = Arc<Mutex<Playthrough<H>>>;

/// A way to a playthrough from any thread. Clones go on sharing one when a chart is moved.
#[derive(Clone)]
pub struct Handle<H: Host> {
    host: H,
    playthrough: Arc<Mutex<Shared<H>>>,
}

impl<H: Host> Handle<H> {
    /// A handle on a new playthrough, whose song is called `id`.
    pub fn new(host: H, id: Id) -> Self {
        let playthrough = Arc::new(Mutex::new(Playthrough::new(host.clone(), id)));
        Self {
            host,
            playthrough: Arc::new(Mutex::new(playthrough)),
        }
    }

    /// A handle on a silent song with one empty chart, which is called `id`.
    pub fn with_chart(host: H, id: Id) -> Self {
        let handle = Self::new(host, id);
        handle.with(|playthrough| playthrough.add_chart(id));
        handle
    }

    /// As [`with_chart`](Self::with_chart), with a player of that name too.
    pub fn with_player(host: H, id: Id) -> Self {
        let (handle, rules) = (
            Self::with_chart(host, id),
            Box::new(|| Ok(Rules::default())),
        );
        handle.with(|it| it.add_player(id, id, PlayerSettings::default(), rules));
        handle
    }

    /// Reads or changes the playthrough. Any events wait for the next delivery.
    ///
    /// # Panics
    /// If `act` comes back here, by way of a script's own stream or logger. That would never return.
    pub fn with<T>(&self, act: impl FnOnce(&mut Playthrough<H>) -> T) -> T {
        struct Locked;
        impl Drop for Locked {
            fn drop(&mut self) {
                IS_LOCKED.set(false);
            }
        }
        assert!(
            !IS_LOCKED.replace(true),
            "a stream or a logger cannot use the song while the song is using it"
        );
        let _locked = Locked;
        act(&mut lock(&lock(&self.playthrough)))
    }

    /// Gives a command and delivers its events. It does nothing if handlers nest without end.
    pub fn run<T>(&self, command: impl FnOnce(&mut Playthrough<H>) -> T) -> Option<T> {
        if self.nests_too_deep() {
            return None;
        }
        let outcome = self.with(command);
        self.deliver(Reach::Queued);
        Some(outcome)
    }

    /// Says so once, and stays true until the outermost handler has returned.
    fn nests_too_deep(&self) -> bool {
        if NESTED_HANDLERS.get() >= MOST_NESTED_HANDLERS && !IS_UNWINDING.replace(true) {
            let fault = format!(
                "Signal handlers nest more than {MOST_NESTED_HANDLERS} deep, so the call is refused: a handler keeps causing its own signal"
            );
            let id = self.with(|playthrough| playthrough.id);
            self.host.emit(id, Event::Refused(Invalid(fault)));
        }
        IS_UNWINDING.get()
    }

    /// Delivers the events of what has already happened.
    pub fn deliver_queued(&self) {
        self.run(|_| ());
    }

    /// Delivers events until there are none within `reach`.
    fn deliver(&self, reach: Reach) {
        let depth = NESTED_HANDLERS.get();
        while let Some((owner, event)) = self.with(|playthrough| playthrough.next_event(reach)) {
            NESTED_HANDLERS.set(depth + 1);
            self.host.emit(owner, event);
            NESTED_HANDLERS.set(depth);
            if depth == 0 {
                IS_UNWINDING.set(false);
            }
        }
    }

    /// Reads the clock, and delivers all that has been heard. Inside a handler it leaves the
    /// delivery to the outer call, so that one slow frame does not nest a handler for each event.
    pub fn catch_up(&self) {
        if NESTED_HANDLERS.get() > 0 {
            return self.with(Playthrough::read_clock);
        }
        self.with(Playthrough::mark_heard);
        self.deliver(Reach::Heard);
    }

    /// Does a frame's work. Gives whether anyone is playing who wants input read between frames.
    pub fn run_frame(&self) -> bool {
        self.with(Playthrough::begin_frame);
        self.deliver(Reach::Heard);
        self.with(Playthrough::end_frame)
    }

    /// Holds the song where it is heard now, after the events that come before that.
    pub fn pause(&self) {
        self.catch_up();
        self.run(Playthrough::pause);
    }

    /// Jumps to a song time, once the handlers have had every result that was decided before it.
    pub fn seek(&self, time: f64) {
        if !self.nests_too_deep() {
            self.deliver(Reach::BeforeJump);
        }
        self.run(|playthrough| playthrough.seek(time));
    }

    /// Puts a lane down or lifts it, at the time of the input that is being handled.
    pub fn move_lane(&self, player: Id, control: Control, lane: usize, is_down: bool) {
        self.catch_up();
        self.run(|playthrough| playthrough.move_lane(player, control, lane, is_down));
    }

    /// Judges an input after all that was due before it: at a song time, or else at that of the
    /// input being handled.
    pub fn request(
        &self,
        player: Id,
        action: Action,
        aim: Aim,
        time: Option<f64>,
        id: Option<i64>,
    ) -> Result<(), Invalid> {
        let (request, earlier) = self.with(|it| it.check_request(player, action, aim, time, id))?;
        match (time, earlier) {
            (None, _) => self.catch_up(),
            (_, Some(reach)) if !self.nests_too_deep() => self.deliver(reach),
            _ => {}
        }
        self.run(|playthrough| playthrough.request_at(player, request, time));
        Ok(())
    }

    /// Gives a result to all that is due in a player's game by a song time, whatever is being heard.
    pub fn advance_to(&self, player: Id, time: f64) {
        if let Some(reach) = self.run(|it| it.reach_of(player, time)).flatten() {
            self.deliver(reach);
        }
    }

    /// Takes a chart and its players to the song of `other`, or with none to a silent one of its own.
    pub fn move_chart(&self, chart: Id, other: Option<&Self>) {
        let moved = self.with(|playthrough| playthrough.take_chart(chart));
        let other = other.map_or_else(|| Self::new(self.host.clone(), chart), Self::clone);
        let shared = Arc::clone(&lock(&other.playthrough));
        *lock(&self.playthrough) = shared;
        self.with(|playthrough| playthrough.put_chart(moved));
    }
}

/// A panic is caught at the engine's edge, and must not make every later call fail too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
