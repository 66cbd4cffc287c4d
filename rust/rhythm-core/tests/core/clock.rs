//! Errors and figures are in milliseconds, times in seconds.

mod bursts;
pub mod device;
mod run;
mod trace;

use rhythm_core::clock::{DeviceClock, Mix};

use device::{ANDROID, Change, DUMMY, Device, PLAIN, PULSEAUDIO, WASAPI};
use run::{Run, SONG_START};

const WHOLE: f64 = f64::MAX;

#[track_caller]
fn assert_steady(run: &Run, jitter: f64) {
    let (ours, raw) = (run.figures(), run.raw_figures());
    let steady = ours.jitter <= jitter && ours.start <= 1.0 && ours.backward_steps == 0;
    assert!(steady && ours.jitter < raw.jitter, "{ours:?}, raw {raw:?}");
    assert_eq!(run.health.resyncs, 0);
    assert!(run.frames.iter().all(|frame| !frame.stalled));
}

#[track_caller]
fn assert_at_most(figure: f64, limit: f64) {
    assert!(figure <= limit, "{figure} is over {limit}");
}

fn changing(device: Device, lost: f64, latency: f64) -> Run {
    let at = 20.0;
    let change = Some(Change { at, lost, latency });
    Device { change, ..device }.play(30.0)
}

/// The greatest share by which the clock ran fast or slow from one frame to the next.
fn worst_speed_error(run: &Run) -> f64 {
    let steps = run.during(SONG_START..WHOLE).windows(2);
    let speeds = steps.map(|pair| (pair[1].heard - pair[0].heard) / (pair[1].time - pair[0].time));
    speeds.map(|speed| (speed - 1.0).abs()).fold(0.0, f64::max)
}

#[test]
fn recorded_pulseaudio_is_ten_times_steadier_than_raw_even_through_a_frozen_main_thread() {
    for name in ["60fps", "240fps", "60fps-main-stall"] {
        let run = trace::replay(&format!("pulse-{name}.csv"), 512, WHOLE);
        assert_steady(&run, 0.25);
        assert_at_most(run.figures().jitter, run.raw_figures().jitter / 10.0);
        assert_at_most(run.worst(SONG_START..WHOLE, run.figures().bias), 0.5);
        assert_at_most((run.health.drift - 400e-6).abs(), 50e-6);
    }
}

#[test]
fn a_recorded_daemon_stall_is_reported_and_its_lost_time_is_waited_out() {
    let run = trace::replay("pulse-60fps-daemon-stall.csv", 512, 9.9);
    assert!(run.during(10.1..10.3).iter().all(|frame| frame.stalled));
    assert!(run.during(10.35..WHOLE).iter().all(|frame| !frame.stalled));
    assert_at_most(run.worst(10.45..WHOLE, run.bias(3.0..9.9) - 270.0), 1.5);
    assert_eq!((run.figures().backward_steps, run.health.resyncs), (0, 1));
}

#[test]
fn the_recorded_dummy_driver_is_followed_smoothly() {
    let run = trace::replay("dummy-60fps.csv", 4096, WHOLE);
    // Its mixes wander 8 ms from the fitted line themselves.
    assert_at_most(run.worst(SONG_START..WHOLE, 0.0), 8.0);
    assert_at_most(worst_speed_error(&run), 0.05);
    assert!(run.raw_figures().bias > 90.0);
    assert!(run.frames.iter().all(|frame| !frame.stalled));
}

#[test]
fn every_cadence_is_steady_from_the_first_frame_with_less_bias_than_raw() {
    let wasapi_44k = Device {
        rate: 44_100.0,
        period: 441,
        ..WASAPI
    };
    let android_in_pairs = Device {
        burst: 2,
        ..ANDROID
    };
    let cadences = [PULSEAUDIO, WASAPI, wasapi_44k, ANDROID, android_in_pairs];
    for device in cadences.into_iter().chain([DUMMY]) {
        for seed in 0..20 {
            let run = Device { seed, ..device }.play(21.0);
            assert_steady(&run, 0.35);
            assert_at_most(run.figures().bias.abs(), 0.35 * run.raw_figures().bias);
        }
    }
}

/// With `--nocapture` this prints the table in docs/benchmarks.md.
#[test]
fn the_error_stays_in_a_narrow_range_on_every_device() {
    let even = [
        ("PulseAudio", PULSEAUDIO),
        ("Windows", WASAPI),
        ("Android", ANDROID),
    ];
    let even = even.map(|(name, device)| {
        let runs = (0..10).map(|seed| Device { seed, ..device }.play(60.0));
        (name.to_owned(), runs.collect())
    });
    let bursting = bursts::PHONES.into_iter().map(|phone| {
        let runs = (0..10).map(|seed| phone.play(seed, 60.0));
        (phone.to_string(), runs.collect::<Vec<_>>())
    });
    for (name, runs) in even.into_iter().chain(bursting) {
        let worst = |from| {
            runs.iter()
                .map(|run| run.range(from..WHOLE))
                .fold(0.0, f64::max)
        };
        println!("{name}: {:.1?}", [1.0, 3.0, 10.0].map(worst));
        assert_at_most(worst(3.0), 4.5);
        assert_at_most(worst(10.0), 2.5);
        for run in runs {
            assert!(run.keeps_moving(0.5..WHOLE), "{name}");
            assert_eq!(run.health.resyncs, 0, "{name}");
        }
    }
}

#[test]
fn callbacks_held_up_by_a_busy_system_do_not_drag_the_clock() {
    for seed in 0..20 {
        let busy = Device {
            held_up: 0.3,
            seed,
            ..PULSEAUDIO
        };
        assert_steady(&busy.play(21.0), 0.4);
    }
}

#[test]
fn ten_minutes_on_a_fast_device_with_a_freeze_each_minute_stay_within_1_ms() {
    let run = PLAIN.play_frames(600.0, |time| time % 60.0 < 59.0 || time % 60.0 > 59.7);
    assert_at_most(run.worst(SONG_START..WHOLE, 0.0), 1.0);
    assert_steady(&run, 0.1);
}

#[test]
fn an_hour_on_a_fast_or_slow_device_ends_within_1_ms() {
    for drift in [100e-6, -100e-6] {
        let run = Device { drift, ..PLAIN }.play(3600.0);
        assert_at_most(run.worst(SONG_START..WHOLE, 0.0), 1.0);
        assert_at_most((run.health.drift - drift).abs(), 20e-6);
        let windows = Device { drift, ..WASAPI }.play(3600.0);
        assert_at_most(windows.worst(3.0..WHOLE, windows.bias(3.0..20.0)), 1.0);
    }
}

#[test]
fn a_stalled_device_halts_the_clock_within_100_ms_and_time_waits_for_the_new_latency() {
    for device in [PLAIN, PULSEAUDIO, WASAPI, ANDROID] {
        let run = changing(device, 1.5, 0.18);
        let halted = run.during(20.1..21.5);
        assert!(halted.iter().all(|frame| frame.stalled));
        assert!(halted.iter().all(|frame| frame.heard == halted[0].heard));
        assert!(run.during(21.55..WHOLE).iter().all(|frame| !frame.stalled));
        assert_at_most(run.worst(22.0..WHOLE, run.bias(3.0..20.0)), 2.0);
        assert_eq!(run.figures().backward_steps, 0);
        assert_at_most((run.health.latency - 0.18).abs(), 0.001);
    }
}

#[test]
fn an_underrun_of_any_length_is_made_good_without_a_step_back() {
    for device in [PLAIN, PULSEAUDIO, WASAPI, ANDROID] {
        for lost in [0.001, 0.003, 0.008, 0.02, 0.05, 0.07, 0.3] {
            let run = changing(device, lost, device.latency);
            assert_at_most(run.worst(23.0..WHOLE, run.bias(3.0..20.0)), 1.0);
            assert_eq!(run.figures().backward_steps, 0);
        }
    }
}

#[test]
fn a_slight_change_is_slewed_and_not_jumped() {
    for (lost, latency) in [(0.0, 0.026), (0.0, 0.012), (0.008, 0.02)] {
        let run = changing(PULSEAUDIO, lost, latency);
        assert_at_most(worst_speed_error(&run), 0.08);
        assert_at_most(run.worst(21.5..WHOLE, run.bias(3.0..20.0)), 1.0);
        assert_eq!(run.health.resyncs, 0);
    }
}

#[test]
fn a_large_change_of_latency_is_met_within_a_second() {
    let slow = Device {
        latency: 0.1,
        ..PLAIN
    };
    for latency in [0.02, 0.18] {
        let run = changing(slow, 0.0, latency);
        assert_at_most(run.worst(21.0..WHOLE, 0.0), 1.0);
        assert_eq!((run.figures().backward_steps, run.health.resyncs), (0, 1));
    }
}

#[test]
fn there_is_no_time_before_a_mix_and_values_that_are_not_numbers_are_ignored() {
    let mix = |system_time| Mix {
        system_time,
        output_time: 0.0,
        latency: Some(f64::NAN),
    };
    let mut clock = DeviceClock::default();
    clock.observe(mix(f64::NAN));
    assert_eq!(clock.heard(5.0, 0.0), None);
    clock.observe(mix(5.0));
    assert_eq!(clock.heard(5.25, 1.0), Some(0.25));
}
