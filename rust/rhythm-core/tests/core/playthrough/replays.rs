use rhythm_core::judge::{Action, Replay};
use rhythm_core::playthrough::{Aim, PlayerSettings};
use rhythm_core::rules::Rules;

use super::{level, story};
use crate::playback::rig::*;

const NOTES: [(f64, usize, f64); 2] = [(2.0, 0, 0.0), (4.0, 1, 0.0)];
const GHOST: i64 = 9;

/// A game at `rate` that goes back once, after its first note.
fn recording(rate: f64) -> Replay {
    let mut rig = level(&NOTES);
    rig.set_rate(rate);
    rig.play(0.0);
    rig.run_to(1.5);
    rig.seek(0.5);
    rig.run_to(3.0);
    rig.replay()
}

#[test]
fn a_replay_is_watched_at_its_own_rate_and_the_next_game_is_not() {
    for (recorded, chosen) in [(1.5, 1.0), (1.0, 0.5)] {
        let mut rig = level(&NOTES);
        rig.set_rate(chosen);
        let recording = recording(recorded);
        rig.with(|it| it.play_replay(PLAYER, recording)).unwrap();
        rig.play(0.0);
        rig.run(0.5);
        assert_eq!(rig.rate(), recorded);
        rig.run_to(3.0);
        assert_eq!(
            story(&rig, &[SONG, PLAYER]),
            "0 miss, seeked, 0 miss, 1 miss, finished"
        );
        rig.play(0.0);
        assert_eq!(rig.rate(), chosen);
    }
}

#[test]
fn a_ghost_beside_a_player_neither_seeks_nor_changes_the_rate() {
    let (mut rig, recording) = (level(&NOTES), recording(1.5));
    rig.with(|it| {
        it.add_player(
            GHOST,
            CHART,
            PlayerSettings::default(),
            Box::new(|| Ok(Rules::default())),
        );
        it.play_replay(GHOST, recording).unwrap();
    });
    rig.play(0.0);
    for _ in 0..30 {
        rig.run(0.1);
        assert_eq!(rig.rate(), 1.0);
    }
    assert_eq!(story(&rig, &[SONG, PLAYER]), "0 miss, 1 miss, finished");
    assert_eq!(story(&rig, &[GHOST]), "0 miss, 0 miss, 1 miss, finished");
}

#[test]
fn a_replay_repeats_its_jumps_as_jumps_whatever_the_offset_was() {
    let notes = [0.5, 1.0, 2.0, 3.0, 6.0, 7.0, 9.0].map(|beat| (beat, 0, 0.0));
    for offset in [-0.04, 0.0, 0.04] {
        let mut rig = level(&notes);
        rig.with(|it| it.player(PLAYER).unwrap().settings.input_offset = offset);
        rig.play(0.0);
        assert!(rig.jump_at(2.0, 6.0));
        rig.run_to(3.45);
        rig.song
            .request(
                PLAYER,
                Action::Press,
                Aim::Lane(0),
                Some(3.5 + offset),
                None,
            )
            .unwrap();
        assert!(rig.jump_at(8.0, 3.0));
        rig.run(4.0);
        let played = story(&rig, &[SONG, PLAYER]);
        assert_eq!(
            played,
            "0 miss, 1 miss, jumped, 4 miss, 5 perfect, jumped, 3 miss, 4 miss, 5 miss, 6 miss, finished"
        );

        let recording = Replay::from_json(rig.replay().to_json().as_bytes()).unwrap();
        let mut watched = level(&notes);
        watched
            .with(|it| it.play_replay(PLAYER, recording))
            .unwrap();
        watched.play(0.0);
        watched.run(6.0);
        assert_eq!(story(&watched, &[SONG, PLAYER]), played);
        assert_eq!(watched.beats[..10], rig.beats[..10]);
    }
}
