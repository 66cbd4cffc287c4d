use rhythm_core::playback::State;
use rhythm_core::playthrough::Playthrough;

use super::{level, story};
use crate::clock::device::PLAIN;
use crate::playback::rig::*;

#[test]
fn neither_a_new_rate_nor_a_larger_offset_takes_song_time_back() {
    let mut rig = Rig::playing(60.0);
    for (offset, rate) in [(-0.1, 2.0), (-0.1, 0.25), (0.3, 0.25), (-0.1, 1.0)] {
        rig.set_offset(offset);
        rig.set_rate(rate);
        // It checks each frame.
        rig.run(1.5);
        assert!(rig.time() > 1.0);
    }
}

#[test]
fn sounds_that_are_scheduled_before_each_play_are_heard_in_each() {
    let mut rig = Rig::on(PLAIN, Some(0.2));
    for (time, wait) in [(0.3, 0.0), (0.4, 0.1), (0.5, 0.0)] {
        rig.with(|it| it.schedule_sound([[-7.0; 2]].into(), time, 1.0));
        rig.run(wait);
        let start = rig.mixed;
        rig.play(0.0);
        rig.run(1.0);
        let heard = (start..rig.mixed).filter(|at| rig.output()[*at][0] < 0.0);
        let times: Vec<f64> = heard.map(|at| (at - start) as f64 / PLAIN.rate).collect();
        // A song that is running fades out first, for 128 frames.
        assert!(
            matches!(times[..], [only] if (only - time).abs() < 0.003),
            "{times:?}"
        );
    }
}

#[test]
fn a_phone_tells_of_its_suspension_after_the_lost_focus_and_waits_for_a_press() {
    let mut rig = level(&[]);
    rig.play(0.0);
    for notice in [
        Playthrough::lose_focus,
        Playthrough::suspend,
        Playthrough::regain_focus,
    ] {
        rig.with(notice);
    }
    rig.run(2.0);
    assert_eq!(story(&rig, &[SONG]), "FocusLost, Suspended");
    assert_eq!(rig.with(|it| it.state()), State::Paused);
    rig.host.state().presses += 1;
    rig.run(FRAME);
    assert_eq!(rig.with(|it| it.state()), State::Playing);
}
