use rhythm_core::playthrough::Event;
use rhythm_core::tempo::TempoMap;

use super::rig::*;
use crate::clock::device::{Device, PLAIN};

const SLOW: Device = Device {
    latency: 0.2,
    ..PLAIN
};

fn boundaries(rig: &Rig) -> Vec<Event> {
    rig.boundaries.iter().map(|it| it.1.clone()).collect()
}

#[test]
fn a_jump_either_way_loses_and_repeats_no_frame_and_is_told_when_it_is_heard() {
    for (to_beat, beats) in [(40, [4, 5, 40, 41]), (1, [4, 5, 1, 2])] {
        let mut rig = Rig::on(SLOW, Some(60.0));
        let start = rig.mixed;
        rig.play(2.0);
        rig.run(0.5);
        assert!(rig.jump_at(6.0, to_beat.into()));
        rig.run(1.5);
        let frames = rig.output()[start..].iter();
        let frames = frames.map(|frame| (time_on_tape(*frame) * PLAIN.rate).round() as i32);
        let expected = (96_000..144_000).chain(to_beat * 24_000..);
        assert!(frames.eq(expected.take(rig.mixed - start)));
        assert_eq!(
            (&rig.beats[..], boundaries(&rig)),
            (&beats[..], vec![Event::Jumped])
        );
        let heard_at = (start as f64 / PLAIN.rate + 1.2) / (1.0 + PLAIN.drift);
        assert!((-0.001..FRAME + 0.001).contains(&(rig.boundaries[0].0 - heard_at)));
        rig.assert_in_time(0.001);
    }
}

#[test]
fn a_jump_is_refused_once_its_beat_is_mixed_and_exact_until_then() {
    let mut outcomes = Vec::new();
    for step in 0..12 {
        let mut rig = Rig::on(SLOW, Some(60.0));
        let start = rig.mixed;
        rig.play(0.0);
        rig.run_to(0.2 + f64::from(step) * FRAME);
        if step % 2 == 1 {
            rig.song.pause();
            rig.run(0.1);
        }
        let was_taken = rig.jump_at(1.0, 20.0);
        rig.resume(0.0);
        rig.run(1.0);
        let times: Vec<f64> = rig.output()[start..]
            .iter()
            .map(|it| time_on_tape(*it))
            .collect();
        let cut = times.windows(2).find(|pair| pair[0] < 5.0 && pair[1] > 9.0);
        assert_eq!(cut.is_some(), was_taken);
        assert!(cut.is_none_or(|pair| pair[0] < 0.5));
        outcomes.push(was_taken);
    }
    assert!(outcomes[0] && !outcomes[11]);
}

#[test]
fn a_loop_holds_after_a_jump_into_it_and_ends_with_one_out_of_it() {
    let mut rig = Rig::playing(60.0);
    rig.set_loop(Some([0.0, 4.0]));
    assert!(rig.jump_at(1.0, 3.0));
    rig.run(1.3);
    assert!(rig.jump_at(4.0, 8.0));
    rig.run(2.9);
    assert_eq!(rig.beats, [0, 3, 0, 1, 2, 3, 8, 9, 10]);
    assert_eq!(
        boundaries(&rig),
        [Event::Jumped, Event::Looped, Event::Jumped]
    );
    assert_eq!(rig.with(|it| it.transport().loop_beats()), None);
    rig.assert_in_time(0.001);
}

#[test]
fn a_jump_follows_the_tempo_and_outlasts_a_seek_unless_that_passes_it() {
    let mut rig = Rig::on(PLAIN, Some(60.0));
    assert!(rig.jump_at(4.0, 20.0));
    rig.play(0.0);
    rig.with(|it| it.set_tempo(TempoMap::steady(240.0, 0.0).unwrap()));
    rig.seek(0.75);
    rig.run(0.4);
    rig.assert_in_time(0.001);
    assert!(rig.jump_at(24.0, 0.0));
    rig.seek(7.0);
    rig.run(0.2);
    assert_eq!(rig.beats, [3, 20, 28]);
    assert!(rig.with(|it| it.jump_at([f64::NAN, 0.0])).is_err());
}

#[test]
fn a_jump_past_the_end_ends_the_song_and_one_from_past_it_goes_on() {
    for ([beat, to_beat], ends) in [([1.0, 20.0], 1), ([3.0, 0.0], 0)] {
        let mut rig = Rig::playing(1.0);
        assert!(rig.jump_at(beat, to_beat));
        rig.run(2.0);
        assert_eq!(
            boundaries(&rig),
            [Event::Jumped, Event::SongFinished][..=ends]
        );
    }
}
