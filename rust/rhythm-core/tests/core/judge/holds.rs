use rhythm_core::judge::{Act, Action};

use super::table::*;

/// A hold from 1 s to 3 s, with its head hit.
fn held() -> Table {
    let mut table = Table::lanes(chart([(1000, 0, 2000)]));
    table.press(0, 1000);
    table
}

fn ending(tail: &str) -> String {
    format!("0 perfect +0, 0 tail {tail}, finished")
}

#[test]
fn holding_to_the_end_earns_the_best_tier_however_late_the_release() {
    assert!(held().to(2999.999).game.is_holding(0));
    held()
        .release(1, 2000)
        .release(0, 5000)
        .tells(&ending("perfect"));
}

#[test]
fn a_tail_has_windows_half_as_wide_again() {
    for (early, tail) in [
        (67.5, "perfect -67.5"),
        (67.501, "good -67.501"),
        (150.0, "good -150"),
        (150.001, "miss"),
    ] {
        held().release(0, 3000.0 - early).tells(&ending(tail));
    }
}

#[test]
fn the_grace_is_250_real_milliseconds() {
    for rate in [0.5, 1.0, 2.0] {
        let let_go = |gap: f64| {
            let mut table = held();
            assert!(
                !table
                    .act(Act::Rate(rate))
                    .release(0, 2000)
                    .game
                    .is_holding(0)
            );
            table.press(0, 2000.0 + gap).to(END).story()
        };
        assert_eq!(let_go(250.0 * rate), ending("perfect"));
        assert_eq!(let_go(250.0 * rate + 0.001), ending("miss") + ", stray");
    }
}

#[test]
fn a_missed_head_misses_the_tail_at_once() {
    let unplayed = || Table::lanes(chart([(1000, 0, 2000)]));
    assert_eq!(unplayed().to(1101).story(), "0 miss, 0 tail miss, finished");
    assert_eq!(
        unplayed().press(0, 850).story(),
        "0 miss -150, 0 tail miss, finished"
    );
}

#[test]
fn a_press_in_a_pause_takes_up_a_hold_and_hits_nothing() {
    held()
        .release(0, 2000)
        .request(Action::Grip, 0, 2000.0, None)
        .tells(&ending("perfect"));
    Table::lanes(taps([1000]))
        .request(Action::Grip, 0, 1000.0, None)
        .tells("0 miss, finished");
}

#[test]
fn a_hold_that_was_let_go_does_not_take_the_press_of_the_note_after_it() {
    Table::lanes(chart([(1000, 0, 1000), (2050, 0, 0)]))
        .press(0, 1000)
        .release(0, 1840)
        .press(0, 2050)
        .tells("0 perfect +0, 1 perfect +0, 0 tail miss, finished");
}

#[test]
fn a_game_that_plays_itself_holds_to_the_end_whatever_is_pressed() {
    let mut table = Table::lanes(chart([(1000, 0, 2000)]));
    table
        .act(Act::Auto(true))
        .to(1500)
        .release(0, 1500)
        .press(1, 1600);
    table.tells("0 perfect, 0 tail perfect, finished");
}
