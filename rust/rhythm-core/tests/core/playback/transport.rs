use fastrand::Rng;
use rhythm_core::judge::Action;
use rhythm_core::playback::State;
use rhythm_core::playthrough::{Aim, Event};

use super::rig::*;
use crate::clock::device::{Device, PLAIN};
use crate::heap;

fn assert_each_beat_came_once(rig: &Rig) {
    assert_eq!(
        rig.beats,
        (0..=(rig.time() * 2.0) as i64).collect::<Vec<_>>()
    );
}

#[test]
fn a_lead_in_is_silent_and_the_first_sample_is_time_zero() {
    let mut rig = Rig::on(PLAIN, Some(10.0));
    let start = rig.mixed;
    rig.play(-1.25);
    assert_eq!(
        (rig.time(), rig.with(|it| it.transport().is_waiting())),
        (-1.25, true)
    );
    rig.run_to(0.0);
    rig.assert_in_time(0.001);
    let first = rig
        .output()
        .iter()
        .position(|frame| *frame != [0.0; 2])
        .unwrap();
    assert_eq!((first - start, rig.output()[first]), (60_000, [1.0, 0.0]));
}

#[test]
fn twenty_pauses_apply_the_offset_once_and_repeat_nothing() {
    let mut rig = Rig::playing(60.0);
    rig.set_offset(0.2);
    rig.run_to(10.0);
    for _ in 0..20 {
        let paused_at = rig.time();
        rig.song.pause();
        rig.run(3.0);
        assert_eq!((rig.time(), rig.sound()), (paused_at, [0.0; 2]));
        rig.resume(0.0);
        rig.run(1.0);
        rig.assert_in_time(0.002);
    }
    assert!(rig.time() > 29.5);
    assert_each_beat_came_once(&rig);
    assert_eq!(rig.misses(), ((rig.time() - 0.1) * 2.0).ceil() as i64);
}

#[test]
fn a_count_in_holds_the_song_for_its_length_and_can_be_paused() {
    let mut rig = Rig::playing(60.0);
    rig.run(1.0);
    let paused_at = rig.time();
    for _ in 0..2 {
        rig.song.pause();
        rig.run(1.0);
        rig.resume(3.0);
        rig.run(2.5);
        assert_eq!((rig.time(), rig.sound()), (paused_at, [0.0; 2]));
        assert!((rig.with(|it| it.transport().count_in()) - 0.5).abs() < 0.001);
    }
    rig.run(1.0);
    assert!((rig.time() - paused_at - 0.5).abs() < 0.001);
    rig.assert_in_time(0.001);
}

#[test]
fn a_seek_reads_true_at_once_and_skips_in_silence() {
    let mut rig = Rig::playing(100.0);
    rig.run_to(30.0);
    rig.song.pause();
    let misses = rig.misses();
    rig.beats.clear();
    rig.seek(5.0);
    assert_eq!(rig.time(), 5.0);
    rig.resume(0.0);
    rig.run(0.1);
    rig.assert_in_time(0.001);
    assert!(rig.time() < 5.1);
    rig.seek(60.0);
    assert_eq!(rig.time(), 60.0);
    rig.run(0.1);
    rig.assert_in_time(0.001);
    assert_eq!((&rig.beats[..], rig.misses()), (&[10, 120][..], misses));
}

#[test]
fn a_frozen_game_finds_the_music_at_once_and_loses_no_beat() {
    let mut rig = Rig::on(COARSE, Some(600.0));
    rig.play(0.0);
    for minute in 0..10 {
        rig.run_to(f64::from(minute) * 60.0 + 30.0);
        rig.freeze(0.7);
        rig.run(FRAME);
        rig.assert_in_time(0.002);
    }
    rig.run_to(599.9);
    rig.assert_in_time(0.002);
    assert_eq!(rig.beats, (0..1200).collect::<Vec<_>>());
}

#[test]
fn a_stalled_device_halts_the_clock_which_then_waits_for_the_sound() {
    let mut rig = Rig::playing(60.0);
    rig.run_to(20.0);
    (rig.lost, rig.device.latency) = (1.5, 0.18);
    rig.run(0.1);
    let halted_at = rig.time();
    rig.run(1.3);
    assert!(
        rig.with(|it| it.transport().is_stalled()) && rig.time() == halted_at && halted_at < 20.1
    );
    rig.run(1.0);
    assert!(!rig.with(|it| it.transport().is_stalled()));
    rig.assert_in_time(0.002);
    assert_each_beat_came_once(&rig);
}

#[test]
fn a_suspended_game_comes_back_where_it_was() {
    let mut rig = Rig::playing(60.0);
    rig.run_to(20.0);
    let before = (rig.time(), rig.misses());
    rig.song.pause();
    rig.lost = 30.0;
    rig.freeze(30.0);
    rig.run(0.5);
    assert_eq!((rig.time(), rig.misses()), before);
    rig.resume(0.0);
    rig.run(1.0);
    rig.assert_in_time(0.002);
}

#[test]
fn a_new_mixer_takes_the_song_up_where_it_was() {
    let mut rig = Rig::playing(60.0);
    rig.set_rate(1.5);
    rig.run_to(3.0);
    rig.reconnect();
    rig.run(1.0);
    assert!((4.4..4.6).contains(&rig.time()));
    rig.assert_in_time(0.002);
}

#[test]
fn a_press_on_the_sound_has_no_error_at_any_rate() {
    for rate in [0.25, 0.5, 1.0, 1.5, 2.0] {
        for (latency, offset) in [(0.15, 0.0), (0.02, 0.13)] {
            let mut rig = Rig::on(Device { latency, ..PLAIN }, Some(60.0));
            rig.set_offset(offset);
            rig.set_rate(rate);
            rig.play(-0.5);
            rig.run_to(1.0);
            rig.assert_in_time(0.001);
        }
    }
}

#[test]
fn a_change_of_rate_bends_the_clock_when_it_is_heard() {
    let mut rig = Rig::playing(60.0);
    rig.set_offset(0.2);
    rig.run(1.0);
    for rate in [2.0, 0.25, 1.0] {
        rig.set_rate(rate);
        for _ in 0..30 {
            rig.run(FRAME);
            assert!((rig.time() - time_on_tape(rig.sound())).abs() < 0.002);
        }
    }
    assert!(
        rig.with(|it| it.set_rate(0.0)).is_err() && rig.with(|it| it.set_rate(f64::NAN)).is_err()
    );
}

#[test]
fn the_end_is_told_once_when_it_is_heard_and_the_clock_runs_on() {
    let mut rig = Rig::playing(1.0);
    rig.set_offset(0.2);
    rig.run_to(1.0 - FRAME);
    assert_eq!(rig.boundaries, []);
    rig.run(FRAME);
    let heard_at = rig.now;
    rig.run_to(3.0);
    assert_eq!(rig.boundaries, [(heard_at, Event::SongFinished)]);
    rig.seek(5.0);
    rig.run(1.0);
    assert_eq!(rig.boundaries.len(), 2);
    rig.with(|it| it.stop());
    rig.run(1.0);
    assert_eq!(
        (rig.with(|it| it.state()), rig.time(), rig.boundaries.len()),
        (State::Stopped, 0.0, 2)
    );
}

#[test]
fn any_flurry_of_commands_ends_with_clock_and_sound_together() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut rig = Rig::playing(1000.0);
        rig.set_offset(random.choice([-0.01, 0.0, 0.2]).unwrap());
        for _ in 0..300 {
            match (random.u8(0..8), rig.with(|it| it.state())) {
                (0, _) => rig.seek(20.0 * random.f64() - 0.5),
                (1, _) => rig.set_rate(0.5 + random.f64()),
                (2, State::Playing) => rig.song.pause(),
                (2, _) => rig.resume(0.05 * f64::from(random.u8(0..2))),
                (3, _) => rig.set_loop(random.bool().then_some([2.0, 3.0])),
                // With no frames, odd seeds overfill the mixer's queue.
                _ if seed % 2 == 0 => rig.run(FRAME),
                _ => {}
            }
        }
        rig.set_loop(None);
        if rig.with(|it| it.state()) == State::Paused {
            rig.resume(0.0);
        }
        rig.run(2.0);
        assert_eq!(rig.with(|it| it.state()), State::Playing);
        rig.assert_in_time(0.002);
    }
}

#[test]
fn an_hour_ends_within_a_millisecond_and_only_the_replay_grows() {
    let mut rig = Rig::on(COARSE, Some(4000.0));
    rig.with(|it| it.set_metronome(true));
    rig.play(0.0);
    let mut play = |beats: std::ops::Range<i32>| {
        for beat in beats {
            rig.run_to(f64::from(beat) / 2.0);
            rig.with(|it| it.change_tempo((beat + 4).into(), 120.0))
                .unwrap();
            rig.song
                .request(
                    PLAYER,
                    Action::Press,
                    Aim::Lane(0),
                    Some(rig.time()),
                    Some(beat.into()),
                )
                .unwrap();
        }
        // A leaked copy shows the replay's size.
        heap::used_by(|| std::mem::forget(rig.replay())).kept
    };
    let replay_before = play(0..1024);
    let mut replay = 0;
    let kept = heap::used_by(|| replay = play(1024..7200)).kept - replay;
    // The game's own list doubles its room, which is now for 8192 steps.
    let replay_growth = (replay - replay_before) * (8192 - 1024) / (7200 - 1024);
    assert!(
        (kept - replay_growth).abs() < 4096,
        "{kept} bytes, {replay_growth} in the replay"
    );
    rig.run_to(3600.25);
    println!(
        "After an hour the clock is {:.3} ms from the sound; the heap grew by {kept} bytes, \
         {replay_growth} of them the replay's.",
        (rig.time() - time_on_tape(rig.sound())) * 1e3
    );
    rig.assert_in_time(0.001);
    assert_each_beat_came_once(&rig);
    assert_eq!(rig.score().max_combo, 7200);
}
