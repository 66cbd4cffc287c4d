//! Who paused the song, and so what lets it go on.

use godot::prelude::*;

use super::{Conductor, Notice};
use crate::input;

/// The real seconds in which a player who comes back can find the keys.
const COUNT_IN: f64 = 1.0;

/// A cause takes over the pause of any that is listed before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Until the focus returns.
    Focus,
    /// Until there has been one more press than this, since a phone may wake in a pocket.
    Suspension { presses: u64 },
    /// Until the tree is unpaused.
    Tree,
    /// Until `resume`.
    #[default]
    Game,
}

impl Conductor {
    /// Gives whether that halted the song, and the node has outlived the handlers.
    pub(super) fn pause_for(this: &mut Gd<Self>, cause: Cause) -> bool {
        this.bind_mut().listen();
        Self::dispatch(this);
        if !this.is_instance_valid() {
            return false;
        }
        let mut bound = this.bind_mut();
        if !bound.is_playing() {
            bound.pause_cause = bound.pause_cause.max(cause);
            return false;
        }
        (bound.pause_cause, bound.start_up) = (cause, None);
        bound.transport.pause();
        bound.follow.pause();
        bound.notify(&Notice::Paused);
        drop(bound);
        this.signals().paused().emit();
        this.is_instance_valid()
    }

    /// Sets the transport going from where it stands.
    pub(super) fn go_on(&mut self, count_in: f64) {
        let time = self.get_song_time();
        self.transport.resume(count_in);
        self.follow.resume(time, count_in > 0.0);
    }

    pub(super) fn lose_focus(this: Gd<Self>) {
        Self::interrupt(this, Cause::Focus, "focus_lost");
    }

    pub(super) fn regain_focus(this: Gd<Self>) {
        if this.bind().pause_cause == Cause::Focus {
            Self::welcome_back(this);
        }
    }

    pub(super) fn suspend(this: Gd<Self>) {
        let presses = input::press_count();
        Self::interrupt(this, Cause::Suspension { presses }, "suspended");
    }

    pub(super) fn is_woken_by_a_press(&self) -> bool {
        self.is_paused()
            && matches!(self.pause_cause, Cause::Suspension { presses } if presses != input::press_count())
    }

    pub(super) fn welcome_back(this: Gd<Self>) {
        Self::resume(this, COUNT_IN);
    }

    pub(super) fn pause_with_tree(mut this: Gd<Self>) {
        Self::pause_for(&mut this, Cause::Tree);
    }

    pub(super) fn resume_with_tree(mut this: Gd<Self>) {
        if this.bind().pause_cause == Cause::Tree {
            Self::resume(this, 0.0);
        } else if this.bind().is_paused() {
            this.bind_mut().follow.pause_again();
        }
    }

    pub(super) fn hold_if_tree_is_paused(this: Gd<Self>) {
        if this.is_instance_valid() && this.is_inside_tree() && !this.can_process() {
            Self::pause_with_tree(this);
        }
    }

    fn interrupt(mut this: Gd<Self>, cause: Cause, reason: &str) {
        if Self::pause_for(&mut this, cause) {
            this.signals().interrupted().emit(&StringName::from(reason));
        }
    }
}
