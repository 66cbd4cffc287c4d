use rhythm_core::judge::Replay;
use rhythm_core::playthrough::PlayerSettings;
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
