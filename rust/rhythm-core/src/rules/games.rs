//! Presets for the charts of other games, whose importers name them in `data.rules`.
//!
//! Each keeps the tiers' names of `lanes`, so a scene that was made for one shows them all.

use super::{Behavior, Kind, Rules, Selection, StrayPress};
use crate::format::kinds::{BALLOON, BIG_RIM, BIG_SKIN, HURT, MINE, ROLL, STAR};

fn kind(name: &str, behavior: Behavior) -> Kind {
    Kind {
        name: name.into(),
        behavior,
        ..Kind::default()
    }
}

fn with_windows(windows: [f64; 2]) -> Rules {
    let mut rules = Rules::default();
    for (tier, window) in rules.tiers.iter_mut().zip(windows) {
        tier.window = window;
    }
    rules
}

/// Streams of notes on one lane, which are taken strictly in their order.
pub fn drums() -> Rules {
    let roll = Kind {
        tick_points: 50,
        ..kind(ROLL, Behavior::Roll)
    };
    let balloon = Kind {
        points_scale: 3.0,
        damage: Some(0.0),
        hits: 5,
        tick_points: 20,
        ..kind(BALLOON, Behavior::Roll)
    };
    let [big_skin, big_rim] = [BIG_SKIN, BIG_RIM].map(|name| kind(name, Behavior::Double));
    Rules {
        early_miss_window: 0.115,
        selection: Selection::Earliest,
        kinds: vec![
            big_skin,
            big_rim,
            roll,
            balloon,
            kind(MINE, Behavior::Avoid),
        ],
        ..with_windows([0.035, 0.09])
    }
}

/// A wide window, but a wrong fret ends the combo.
pub fn guitar() -> Rules {
    let star = Kind {
        points_scale: 2.0,
        tick_beats: 0.25,
        tick_points: 10,
        ..kind(STAR, Behavior::Tap)
    };
    Rules {
        early_miss_window: 0.0,
        stray_press: StrayPress::BreakCombo,
        free_warm_up: true,
        tail_window_scale: 3.0,
        kinds: vec![star],
        ..with_windows([0.07, 0.1])
    }
}

/// Dense charts, where an early press must not cost the next note.
pub fn keys() -> Rules {
    Rules {
        early_miss_window: 0.0,
        kinds: vec![kind(MINE, Behavior::Avoid)],
        ..with_windows([0.04, 0.1])
    }
}

/// A song that can be lost.
pub fn duel() -> Rules {
    Rules {
        max_life: 12.0,
        kinds: vec![Kind {
            damage: Some(3.0),
            ..kind(HURT, Behavior::Avoid)
        }],
        ..with_windows([0.045, 0.135])
    }
}
