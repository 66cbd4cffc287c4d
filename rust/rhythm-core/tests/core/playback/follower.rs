use std::sync::{Arc, Mutex};

use fastrand::Rng;
use rhythm_core::Invalid;
use rhythm_core::playback::Follower;
use rhythm_core::playthrough::{OwnPlayer, PlayerStatus};

use super::rig::*;
use crate::clock::device::PLAIN;

const BLOCK: f64 = 512.0 / PLAIN.rate;
const READ_AHEAD: f64 = 128.0 / PLAIN.rate;

#[test]
fn a_looping_player_is_never_corrected_for_its_laps_or_for_a_reading_in_mid_mix() {
    let mut random = Rng::with_seed(1);
    let mut follower = Follower::new(0.0, READ_AHEAD);
    for block in 1..100_000 {
        let mixed = f64::from(block) * BLOCK;
        let torn = if block % 7 == 0 { BLOCK } else { 0.0 };
        let position = (mixed + READ_AHEAD * random.f64()) % 2.0;
        assert_eq!(follower.compare(position, mixed - torn), None, "at {mixed}");
    }
    assert!((follower.time() - 99_999.0 * BLOCK).abs() < 2.0 * READ_AHEAD);
}

/// A player that is always playing, at a position that the test sets.
struct Playing(Arc<Mutex<f64>>);

impl OwnPlayer for Playing {
    fn status(&self) -> Result<PlayerStatus, Invalid> {
        Ok(PlayerStatus {
            playback: Some(1),
            is_playing: true,
            is_paused: false,
            position: *self.0.lock().unwrap(),
            length: 60.0,
            rate: 1.0,
        })
    }

    fn read_ahead(&self) -> f64 {
        READ_AHEAD
    }

    fn play(&self, _: f64) -> bool {
        unreachable!("it is never stopped")
    }

    fn stop(&self) {}

    fn set_paused(&self, _: bool) {}

    fn set_rate(&self, _: f64) {}
}

#[test]
fn a_silent_song_is_brought_to_the_player_and_never_steps_back() {
    for slip in [-0.05, 0.0, 0.05] {
        let (mut rig, position) = (Rig::on(PLAIN, None), Arc::new(Mutex::new(0.0)));
        rig.with(|it| it.follow(Some(Box::new(Playing(Arc::clone(&position))))));
        let mut last = 0.0;
        for frame in 0..120 {
            rig.freeze(FRAME);
            // Slowly, since a position that goes back is a looping stream's next lap.
            let slipped = slip * (f64::from(frame) / 30.0).min(1.0);
            *position.lock().unwrap() =
                5.0 + slipped + rig.mixed as f64 / PLAIN.rate + READ_AHEAD / 2.0;
            rig.frame();
            assert!(rig.time() >= std::mem::replace(&mut last, rig.time()));
        }
        let heard = 5.0 + slip + rig.now * (1.0 + PLAIN.drift) - PLAIN.latency;
        assert!((rig.time() - heard).abs() < READ_AHEAD, "{slip}");
    }
}
