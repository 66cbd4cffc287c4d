//! What holds the song back, and so what lets it go on.

use super::{Event, Host, Interruption, Playthrough};
use crate::playback::State;

/// The real seconds in which a player who comes back can find the keys.
const COUNT_IN: f64 = 1.0;
/// A frame that takes this many seconds is still starting up.
const SLOW_FRAME: f64 = 0.1;
const QUICK_FRAMES_IN_A_ROW: u32 = 2;
/// Some machines have no quick frames.
const MOST_START_UP_FRAMES: u32 = 10;

/// When a song's clock begins to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// At once.
    Now,
    /// After a scene's first frames, which compile its shaders and can take seconds. To the game
    /// the song is playing meanwhile.
    AfterSlowFrames,
}

/// A cause takes over the pause of any that is listed before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    /// Until the focus returns.
    Focus,
    /// Until the next press, since a phone may wake in a pocket.
    Suspension,
    /// Until the whole game is unpaused.
    GamePaused,
    /// Until `resume`.
    #[default]
    Command,
}

#[derive(Default)]
struct StartUp {
    last_frame_at: Option<f64>,
    frames: u32,
    quick_frames: u32,
}

impl StartUp {
    fn ends_with_frame_at(&mut self, now: f64) -> bool {
        let last = self.last_frame_at.replace(now);
        let was_quick = last.is_some_and(|last| now - last < SLOW_FRAME);
        self.quick_frames = if was_quick { self.quick_frames + 1 } else { 0 };
        self.frames += 1;
        self.quick_frames == QUICK_FRAMES_IN_A_ROW || self.frames == MOST_START_UP_FRAMES
    }
}

#[derive(Default)]
pub struct Pauses {
    /// Of the present pause, or else of the last.
    cause: Cause,
    /// Whether the pause began with a loss of focus, which on a phone leads to a suspension.
    began_with_focus: bool,
    /// The count of presses at the last suspension.
    presses: u64,
    is_game_paused: bool,
    start_up: Option<StartUp>,
}

impl Pauses {
    pub fn begin(&mut self, start: Start) {
        self.start_up = (start == Start::AfterSlowFrames).then(StartUp::default);
    }

    pub fn is_game_paused(&self) -> bool {
        self.is_game_paused
    }
}

impl<H: Host> Playthrough<H> {
    /// Whether song time passes, or is about to.
    pub fn state(&self) -> State {
        match self.pauses.start_up {
            Some(_) => State::Playing,
            None => self.transport.state(),
        }
    }

    /// Holds a playing song at the last reading of the clock, or takes over a pause.
    pub fn pause(&mut self) {
        self.pause_for(Cause::Command);
    }

    /// Lets a paused song go on after `count_in` real seconds.
    pub fn resume(&mut self, count_in: f64) {
        if self.state() == State::Paused {
            self.go_on(count_in);
            self.announce(self.id, Event::Resumed);
            self.hold_if_game_is_paused();
        }
    }

    /// The real seconds left before a resumed song goes on.
    pub fn count_in(&mut self) -> f64 {
        self.read_clock();
        self.transport.count_in()
    }

    /// Says whether the whole game is paused, without pausing or resuming the song for it now.
    pub fn note_game_paused(&mut self, is_paused: bool) {
        self.pauses.is_game_paused = is_paused;
    }

    /// Pauses the song with the whole game, or resumes one that was paused for that alone.
    pub fn set_game_paused(&mut self, is_paused: bool) {
        self.note_game_paused(is_paused);
        self.read_clock();
        if is_paused {
            self.pause_for(Cause::GamePaused);
        } else if self.pauses.cause == Cause::GamePaused {
            self.resume(0.0);
        } else if self.state() == State::Paused {
            self.pause_followed_player_again();
        }
    }

    /// Pauses the song until [`regain_focus`](Self::regain_focus).
    pub fn lose_focus(&mut self) {
        self.read_clock();
        if self.pause_for(Cause::Focus) {
            self.interrupt(Interruption::FocusLost);
        }
    }

    /// Counts back in, if the song was paused for the focus alone.
    pub fn regain_focus(&mut self) {
        if self.pauses.cause == Cause::Focus {
            self.resume(COUNT_IN);
        }
    }

    /// Pauses the song until the next press.
    pub fn suspend(&mut self) {
        self.read_clock();
        self.pauses.presses = self.host.press_count();
        let lost_focus_first = self.state() == State::Paused && self.pauses.began_with_focus;
        if self.pause_for(Cause::Suspension) || lost_focus_first {
            self.pauses.began_with_focus = false;
            self.interrupt(Interruption::Suspended);
        }
    }

    /// Counts back in at a press, if the song was paused for a suspension alone.
    pub(super) fn wake_at_a_press(&mut self) {
        if self.pauses.cause == Cause::Suspension
            && self.state() == State::Paused
            && self.host.press_count() != self.pauses.presses
        {
            self.resume(COUNT_IN);
        }
    }

    /// Tells the game of an interruption.
    pub fn interrupt(&mut self, reason: Interruption) {
        self.announce(self.id, Event::Interrupted(reason));
    }

    pub(super) fn hold_if_game_is_paused(&mut self) {
        if self.pauses.is_game_paused {
            self.pause_for(Cause::GamePaused);
        }
    }

    pub(super) fn watch_start_up(&mut self) {
        let (start_up, now) = (&mut self.pauses.start_up, self.clock_read_at);
        if start_up.take_if(|it| it.ends_with_frame_at(now)).is_some() {
            self.go_on(0.0);
        }
    }

    /// Gives whether that halted the song.
    fn pause_for(&mut self, cause: Cause) -> bool {
        if self.state() != State::Playing {
            self.pauses.cause = self.pauses.cause.max(cause);
            return false;
        }
        (self.pauses.cause, self.pauses.start_up) = (cause, None);
        self.pauses.began_with_focus = cause == Cause::Focus;
        self.transport.pause();
        self.transport.claim_sounds();
        self.pause_followed_player();
        self.announce(self.id, Event::Paused);
        true
    }

    fn go_on(&mut self, count_in: f64) {
        let time = self.song_time();
        self.transport.resume(count_in);
        self.transport.claim_sounds();
        self.resume_followed_player(time, count_in > 0.0);
    }
}
