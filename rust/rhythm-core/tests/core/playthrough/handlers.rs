use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rhythm_core::judge::Action;
use rhythm_core::playthrough::{Aim, Control, Event, Start};

use super::{level, story};
use crate::playback::rig::*;

#[test]
fn a_reset_on_finishing_gives_no_second_finish_until_another_game_is_played() {
    let mut rig = level(&[(1.0, 0, 0.0)]);
    rig.handle(|song, _, event| {
        if *event == Event::GameFinished {
            song.with(|it| it.reset(PLAYER));
            song.with(|it| it.game(PLAYER).map(|game| game.score().points));
        }
    });
    for _ in 0..2 {
        rig.play(0.0);
        rig.run(3.0);
    }
    assert_eq!(story(&rig, &[PLAYER]), "0 miss, finished, 0 miss, finished");
}

#[test]
fn nothing_from_before_a_seek_arrives_after_it() {
    let mut rig = level(&[(2.0, 0, 0.0), (2.0, 1, 0.0)]);
    let has_seeked = AtomicBool::new(false);
    rig.handle(move |song, _, event| {
        if matches!(event, Event::Judged { .. }) && !has_seeked.swap(true, Relaxed) {
            song.seek(0.0);
        }
    });
    rig.play(0.0);
    rig.run(4.0);
    assert_eq!(
        story(&rig, &[SONG, PLAYER]),
        "0 miss, 1 miss, seeked, 0 miss, 1 miss, finished"
    );
}

#[test]
fn a_handler_that_keeps_causing_its_own_event_is_refused_once() {
    for restarts in [true, false] {
        let mut rig = level(&[(100.0, 0, 0.0)]);
        rig.handle(move |song, _, event| {
            // Twice, so that refusing only the deepest call would take for ever.
            for _ in 0..2 {
                match event {
                    Event::NotesCleared if restarts => {
                        song.run(|it| it.play_chart(CHART, None, 0.0, Start::Now));
                    }
                    Event::LanePressed(lane) => {
                        song.move_lane(PLAYER, Control::Script, *lane, true)
                    }
                    _ => {}
                }
            }
        });
        rig.play(0.0);
        if !restarts {
            rig.song.move_lane(PLAYER, Control::Script, 0, true);
        }
        rig.run(1.0);
        assert_eq!(story(&rig, &[SONG]), "refused");
        assert!(rig.time() > 0.5);
    }
}

#[test]
fn a_handler_that_presses_ever_further_ahead_is_refused_before_the_stack_runs_out() {
    let notes: Vec<_> = (0..20_000).map(|beat| (f64::from(beat), 0, 0.0)).collect();
    let rig = level(&notes);
    let press =
        |song: &Song, time| song.request(PLAYER, Action::Press, Aim::Lane(1), Some(time), None);
    rig.handle(move |song, _, event| {
        if let Event::Judged { hit, .. } = event {
            press(song, hit.note.unwrap() as f64 / 2.0 + 0.75).unwrap();
        }
    });
    press(&rig.song, 0.25).unwrap();
    assert_eq!(story(&rig, &[SONG]), "refused");
}
