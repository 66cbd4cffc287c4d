use rhythm_core::playback::{MOST_VOICES, Samples};
use rhythm_core::synth;

use super::rig::*;
use crate::clock::device::{Device, PLAIN};

fn blip() -> Samples {
    [[1.0; 2]].into()
}

/// With no song, and the frame on which it begins.
fn silent_from(time: f64) -> (Rig, usize) {
    let rig = Rig::on(PLAIN, None);
    rig.play(time);
    let start = rig.mixed;
    (rig, start)
}

fn sounding(rig: &Rig, start: usize) -> Vec<(usize, f32)> {
    let left = rig.output()[start..].iter().map(|frame| frame[0]);
    left.enumerate()
        .filter(|(_, sample)| *sample != 0.0)
        .collect()
}

#[test]
fn scheduled_sounds_fall_on_their_frame_at_any_rate_from_the_lead_in_on() {
    for rate in [0.5, 1.0, 2.0] {
        let (mut rig, start) = silent_from(-1.0);
        rig.set_rate(rate);
        let frames: Vec<_> = (0..100).map(|index| (index * 9001, 0.5)).collect();
        for (frame, gain) in &frames {
            rig.with(|it| {
                it.schedule_sound(blip(), *frame as f64 / PLAIN.rate * rate - 1.0, *gain)
            });
        }
        rig.run(9.0);
        rig.freeze(2.0);
        rig.run(8.0);
        assert_eq!(sounding(&rig, start), frames);
    }
}

#[test]
fn the_metronome_clicks_on_the_frame_of_each_beat_through_a_change_of_tempo() {
    let mut rig = Rig::on(PLAIN, None);
    let start = rig.mixed;
    rig.with(|it| it.set_metronome(true));
    rig.play(0.0);
    rig.run(0.7);
    rig.with(|it| it.change_tempo(2.0, 100.0)).unwrap();
    rig.run(1.8);
    let mut expected = vec![0.0; rig.mixed - start];
    for (beat, frame) in [0, 24_000, 48_000, 76_800, 105_600].into_iter().enumerate() {
        let click = synth::click(beat % 4 == 0, PLAIN.rate);
        expected[frame..][..click.len()].copy_from_slice(&click);
    }
    assert!(
        rig.output()[start..]
            .iter()
            .map(|frame| frame[0])
            .eq(expected)
    );
}

#[test]
fn a_loop_sounds_its_start_and_not_its_end_once_a_pass() {
    let ((mut rig, start), blip) = (silent_from(0.0), blip());
    rig.set_loop(Some([1.0, 3.0]));
    for (time, gain) in [(0.5, 1.0), (0.5, 1.0), (1.5, 0.25)] {
        rig.with(|it| it.schedule_sound(blip.clone(), time, gain));
    }
    rig.run(3.0);
    assert_eq!(
        sounding(&rig, start),
        [(24_000, 1.0), (72_000, 1.0), (120_000, 1.0)]
    );
}

#[test]
fn a_sound_that_is_a_little_late_plays_at_once_and_a_skipped_or_cleared_one_never() {
    let (mut rig, _) = silent_from(0.0);
    rig.run(1.0);
    let start = rig.mixed;
    for time in [rig.time() - 0.5, rig.time(), 4.9, 7.0] {
        rig.with(|it| it.schedule_sound(blip(), time, 1.0));
    }
    rig.run(1.0);
    rig.seek(5.0);
    rig.run(1.0);
    rig.with(|it| it.clear_sounds());
    rig.run(2.0);
    assert_eq!(sounding(&rig, start), [(0, 1.0)]);
}

#[test]
fn a_pause_neither_loses_nor_repeats_a_sound() {
    let mut rig = Rig::on(
        Device {
            latency: 0.2,
            ..PLAIN
        },
        None,
    );
    rig.play(0.0);
    for index in 0..40 {
        rig.with(|it| it.schedule_sound(blip(), f64::from(index) * 0.05, 1.0));
    }
    for _ in 0..10 {
        rig.run(0.3);
        rig.song.pause();
        rig.run(0.3);
        rig.resume(0.0);
    }
    assert_eq!(sounding(&rig, 0).len(), 40);
}

#[test]
fn a_pile_of_sounds_is_cut_to_the_limit_and_spares_a_backing_track() {
    let (mut rig, _) = silent_from(0.0);
    rig.with(|it| it.schedule_sound(vec![[0.0, 1.0]; 480_000].into(), 0.0, 1.0));
    for index in 0..300 {
        let (sound, time) = (vec![[1.0, 0.0]; 12_000], 0.5 + f64::from(index) * 0.0001);
        rig.with(|it| it.schedule_sound(sound.into(), time, 1.0));
    }
    rig.run_to(0.6);
    assert_eq!(rig.sound(), [(MOST_VOICES - 1) as f32, 1.0]);
    rig.with(|it| it.stop());
    rig.run(0.1);
    assert_eq!(rig.sound(), [0.0; 2]);
}

#[test]
fn a_long_sound_is_joined_where_a_seek_a_jump_or_a_loop_lands() {
    let (mut rig, _) = silent_from(0.0);
    let tells_time = (0..30 * 48_000).map(|frame| [1.0, frame as f32 / 48_000.0]);
    rig.with(|it| it.schedule_sound(tells_time.collect(), 0.0, 1.0));
    rig.seek(25.0);
    rig.run(0.3);
    rig.assert_in_time(0.001);
    assert!(rig.jump_at(52.0, 4.0));
    rig.set_loop(Some([4.0, 5.0]));
    rig.run(1.05);
    for _ in 0..3 {
        rig.run(0.5);
        rig.assert_in_time(0.001);
    }
    assert_eq!(rig.boundaries.len(), 4);
}

#[test]
fn a_played_sound_is_in_the_next_block_whatever_the_song_does() {
    let mut rig = Rig::on(PLAIN, None);
    let acts: [fn(&Rig); 4] = [
        |_| (),
        |it| it.play(0.0),
        |it| it.seek(3.0),
        |it| it.song.pause(),
    ];
    for act in acts {
        act(&rig);
        let start = rig.mixed;
        rig.with(|it| it.play_sound(blip(), 0.5));
        rig.run(0.2);
        assert_eq!(sounding(&rig, start), [(0, 0.5)]);
    }
}
