use fastrand::Rng;
use rhythm_core::playback::Follower;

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

#[test]
fn a_silent_song_is_brought_to_the_player_and_never_steps_back() {
    for head_start in [-0.05, 0.0, 0.05] {
        let mut rig = Rig::on(PLAIN, None);
        let began = rig.transport.mixed_until() - 0.1;
        rig.transport.play_since(5.0, began);
        let mut follower = Follower::new(5.0, READ_AHEAD);
        let mut nudges = 0;
        for _ in 0..120 {
            rig.run(FRAME);
            let until = rig.transport.mixed_until();
            let position = 5.0 + head_start + until - began + READ_AHEAD / 2.0;
            let mixed = rig.transport.mixed_time(until);
            if let Some(error) = mixed.and_then(|mixed| follower.compare(position, mixed)) {
                rig.transport.nudge(error);
                nudges += 1;
            }
        }
        let heard = 5.0 + head_start + rig.now * (1.0 + PLAIN.drift) - PLAIN.latency - began;
        assert!((rig.time() - heard).abs() < READ_AHEAD);
        assert_eq!(nudges, i32::from(head_start != 0.0));
    }
}
