//! Wide notes, slides, inputs that are aimed at one note, and a game's own lanes.

use rhythm_core::chart::{Extra, Note, PathPoint};
use rhythm_core::judge::{Act, Action, Request};

use super::kinds::chart_of;
use super::table::*;

fn shaped(lane: usize, length: i32, width: usize, path: &[(f64, f64)]) -> Note {
    let path = path
        .iter()
        .map(|&(beat, lane)| PathPoint { beat, lane })
        .collect();
    Note::new(1000.0, lane, length.into()).with_extra(Extra {
        width,
        path,
        ..Extra::default()
    })
}

fn alone(note: Note) -> Table {
    Table::lanes(chart_of([note]))
}

#[test]
fn any_lane_of_a_wide_note_hits_it_and_holds_it() {
    alone(shaped(1, 0, 2, &[]))
        .press(0, 990)
        .press(3, 995)
        .press(2, 1000)
        .tells("stray, stray, 0 perfect +0, finished");
    let hold = || alone(shaped(1, 2000, 2, &[]));
    hold()
        .press(1, 1000)
        .press(2, 1500)
        .release(1, 1600)
        .release(2, 2990)
        .tells("0 perfect +0, 0 tail perfect -10, finished");
    hold()
        .press(1, 1000)
        .release(1, 1600)
        .press(2, 1850)
        .tells("0 perfect +0, 0 tail perfect, finished");
    hold()
        .press(1, 1000)
        .press(3, 1500)
        .release(1, 1600)
        .tells("0 perfect +0, stray, 0 tail miss, finished");
}

#[test]
fn a_slide_is_held_while_a_lane_under_it_is_down() {
    let slide = || alone(shaped(0, 3000, 1, &[(3000.0, 3.0)]));
    let mut table = slide();
    table.press(0, 1000);
    for lane in 1..4 {
        let time = 500 + 1000 * lane as i32;
        table.press(lane, time).release(lane - 1, time);
    }
    table.tells("0 perfect +0, 0 tail perfect, finished");
    // It leaves lane 0 at 2000, and the grace is 250 ms.
    assert!(slide().press(0, 1000).to(1999.999).game.is_holding(0));
    assert!(!slide().press(0, 1000).to(2000).game.is_holding(0));
    assert!(
        slide()
            .press(0, 1000)
            .press(2, 2250)
            .to(3900)
            .game
            .is_holding(0)
    );
    assert_eq!(
        slide().press(0, 1000).to(2250.001).story(),
        "0 perfect +0, 0 tail miss, finished"
    );
}

#[test]
fn a_slide_that_comes_back_over_a_lane_in_time_is_held_again() {
    let zigzag = shaped(
        0,
        2000,
        1,
        &[(500.0, 0.0), (500.0, 2.0), (700.0, 2.0), (700.0, 0.0)],
    );
    alone(zigzag)
        .press(0, 1000)
        .tells("0 perfect +0, 0 tail perfect, finished");
}

#[test]
fn a_shape_must_fit_its_note_and_its_chart_and_is_part_of_a_fingerprint() {
    for (note, fault) in [
        (shaped(3, 0, 2, &[]), "width"),
        (shaped(0, 0, 0, &[]), "width"),
        (shaped(0, 0, 1, &[(0.0, 1.0)]), "only a hold"),
        (shaped(0, 10, 2, &[(5.0, 2.5)]), "path[0]: lane"),
        (shaped(0, 10, 1, &[(5.0, 1.0), (4.0, 1.0)]), "path[1]: beat"),
        (shaped(0, 10, 1, &[(11.0, 1.0)]), "path[0]: beat"),
    ] {
        let error = taps([]).add_note(note).unwrap_err().0;
        assert!(error.contains(fault), "{error}");
    }
    assert!(
        chart_of([shaped(0, 10, 1, &[(5.0, 2.5)])])
            .set_lanes(3)
            .is_err()
    );
    let replay = alone(shaped(0, 10, 1, &[])).game.replay();
    assert!(!replay.fits(&chart_of([shaped(0, 10, 2, &[])])));
    assert!(!replay.fits(&chart_of([shaped(0, 10, 1, &[(5.0, 1.0)])])));
}

#[test]
fn an_aimed_press_goes_to_its_own_note_and_holds_only_that() {
    let mut table = Table::lanes(chart([(1000, 0, 1000), (1020, 0, 1000), (5000, 0, 0)]));
    for (action, note, time) in [
        (Action::Press, 1, 1000),
        (Action::Press, 0, 1020),
        (Action::Press, 2, 1030),
        (Action::Release, 1, 1100),
    ] {
        let request = Request {
            id: None,
            action,
            lane: 0,
            note: Some(note),
            time: ms(time),
        };
        table.game.request(table.chart.view(), request);
    }
    table.release(0, 1200).tells(
        "1 perfect -20, 0 perfect +20, stray, 1 tail miss, 0 tail perfect, 2 miss, finished",
    );
}

#[test]
fn a_game_of_some_lanes_finishes_with_its_own_notes_and_can_take_over_others() {
    let duel = || {
        Table::lanes(chart([
            (1000, 0, 0),
            (2000, 2, 0),
            (3000, 0, 0),
            (4000, 2, 0),
        ]))
    };
    let only = |lane| Act::Lanes([lane].into_iter().collect());
    assert_eq!(
        duel().act(only(0)).press(0, 1000).press(0, 3000).story(),
        "0 perfect +0, 2 perfect +0, finished"
    );
    duel()
        .act(only(0))
        .to(1500)
        .act(only(2))
        .tells("0 miss, 1 miss, 3 miss, finished");
}

#[test]
fn a_press_for_the_next_hold_does_not_take_up_one_that_was_dropped() {
    let mut table = Table::lanes(chart([(1000, 0, 500), (1560, 0, 500)]));
    table
        .press(0, 1000)
        .release(0, 1300)
        .press(0, 1480)
        .release(0, 2040);
    table.tells("0 perfect +0, 1 good -80, 0 tail miss, 1 tail perfect -20, finished");
    let old = table
        .game
        .replay()
        .to_json()
        .replace(r#""judging":2"#, r#""judging":1"#);
    let old = rhythm_core::judge::Replay::from_json(old.as_bytes()).unwrap();
    let mut again = Table::watching(table.chart.clone(), &old);
    assert_eq!(
        again.to(END).story(),
        "0 perfect +0, 0 tail perfect, 1 miss, 1 tail miss, finished"
    );
    assert_eq!(again.game.replay().judging(), 1);
}
