//! The game's events, as signals.

use godot::prelude::*;
use rhythm_core::judge::{Action, Event, Micros};

use super::{Judge, RhythmHit};

impl Judge {
    /// Emits the events that are due by the time which `prepare` gives, or without one those that
    /// are decided. It takes one at a time, so that a handler sees the totals of each, and may do
    /// anything.
    pub(super) fn announce_events(
        mut this: Gd<Self>,
        prepare: impl FnOnce(&mut Self) -> Option<Micros>,
    ) {
        let mut judge = this.bind_mut();
        let (until, ticket) = (prepare(&mut judge), judge.generation.ticket());
        while let Some(game) = &mut judge.game
            && let Some(event) = game.next_event(until.filter(|_| ticket.is_current()))
        {
            let hit = match &event {
                Event::Judged(hit) => Some(RhythmHit::of(hit, game)),
                _ => None,
            };
            drop(judge);
            match event {
                Event::Judged(_) => hit.iter().for_each(|hit| this.signals().judged().emit(hit)),
                Event::Stray(lane) => this.signals().stray_pressed().emit(lane as i64),
                Event::LifeDepleted => this.signals().life_depleted().emit(),
                Event::Finished => this.signals().finished().emit(),
                Event::Replayed(act) => Self::reenact(&mut this, act),
            }
            if !this.is_instance_valid() {
                return;
            }
            judge = this.bind_mut();
        }
    }

    pub(super) fn announce_lane(this: &Gd<Self>, action: Action, lane: usize) {
        match action {
            Action::Press | Action::Grip => this.signals().lane_pressed().emit(lane as i64),
            Action::Release => this.signals().lane_released().emit(lane as i64),
        }
    }
}
