//! The game's events, as signals.

use godot::prelude::*;
use rhythm_core::judge::{Action, Event, Micros};

use super::{Judge, RhythmHit};

impl Judge {
    /// Takes one event at a time, so that a handler sees the totals of each, and may do anything.
    pub(super) fn announce_events(mut this: Gd<Self>, until: Option<Micros>) {
        let mut generation = None;
        while this.is_instance_valid() {
            let mut judge = this.bind_mut();
            let is_current = *generation.get_or_insert(judge.generation) == judge.generation;
            let Some(game) = &mut judge.game else { return };
            let Some(event) = game.next_event(until.filter(|_| is_current)) else {
                return;
            };
            if let Event::Judged(hit) = event {
                let hit = RhythmHit::of(&hit, game);
                drop(judge);
                this.signals().judged().emit(&hit);
                continue;
            }
            drop(judge);
            match event {
                Event::Stray(lane) => this.signals().stray_pressed().emit(lane as i64),
                Event::LifeDepleted => this.signals().life_depleted().emit(),
                Event::Finished => this.signals().finished().emit(),
                Event::Replayed(act) => Self::reenact(&mut this, act),
                Event::Judged(_) => {}
            }
        }
    }

    pub(super) fn announce_lane(this: &Gd<Self>, action: Action, lane: usize) {
        match action {
            Action::Press | Action::Grip => this.signals().lane_pressed().emit(lane as i64),
            Action::Release => this.signals().lane_released().emit(lane as i64),
        }
    }
}
