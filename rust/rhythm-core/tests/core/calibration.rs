use std::path::PathBuf;

use fastrand::Rng;
use rhythm_core::calibration::{Measurement, Offsets, Store, lateness_to_clicks, steady_bias};
use tempfile::TempDir;

const VERSION_1: &str = include_str!("samples/calibration-1.json");
const HEADPHONES: Offsets = Offsets {
    audio: 0.18,
    input: 0.02,
    sound_measured: true,
};

fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Close to a normal distribution.
fn scattered(random: &mut Rng, count: usize, mean: f64, spread: f64) -> Vec<f64> {
    let mut deviation = || (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
    (0..count).map(|_| mean + spread * deviation()).collect()
}

/// Of 1,000 seeded tries.
fn count_passing(passes: impl Fn(&mut Rng) -> bool) -> usize {
    let seeds = 0..1000;
    seeds.filter(|&n| passes(&mut Rng::with_seed(n))).count()
}

fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("calibration.json");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn taps_from_100_ms_early_to_700_ms_late_are_measured_despite_two_strays() {
    for lateness in [-0.1, 0.0, 0.3, 0.65, 0.7] {
        let within_10_ms = count_passing(|random| {
            let mut delays = scattered(random, 24, lateness, 0.015);
            (delays[5], delays[17]) = (random.f64(), random.f64());
            let times = delays
                .iter()
                .zip(1..)
                .map(|(d, click)| f64::from(click) + d);
            let taps: Vec<f64> = times.filter_map(lateness_to_clicks).collect();
            (Measurement::of(&taps).unwrap().lateness - lateness).abs() <= 0.01
        });
        // The mean of 22 such taps is itself more than 10 ms out in 2 tries of 1,000.
        assert!(within_10_ms >= 990, "{lateness}: {within_10_ms}");
    }
}

#[test]
fn a_tap_belongs_to_the_click_from_150_ms_before_it_to_850_ms_after() {
    assert_eq!(lateness_to_clicks(-0.151), None);
    assert_eq!(lateness_to_clicks(f64::NAN), None);
    for (time, lateness) in [(-0.149, -0.149), (3.849, 0.849), (3.851, -0.149)] {
        assert_near(lateness_to_clicks(time).unwrap(), lateness, 1e-9);
    }
}

#[test]
fn slips_change_neither_the_lateness_nor_the_spread() {
    let mut taps = [0.07, 0.09].repeat(8);
    taps.extend([0.5, 0.3, -0.1, 0.8]);
    let measured = Measurement::of(&taps).unwrap();
    assert_near(measured.lateness, 0.08, 1e-9);
    assert_near(measured.spread, 0.01, 1e-9);
}

#[test]
fn random_tapping_is_refused_and_a_beginner_is_not() {
    for (span, most_accepted) in [(1.0, 0), (0.5, 3), (0.25, 70)] {
        let accepted = count_passing(|random| {
            let taps: Vec<f64> = (0..20).map(|_| span * (random.f64() - 0.5)).collect();
            Measurement::of(&taps).is_ok()
        });
        assert!(accepted <= most_accepted, "over {span} s: {accepted}");
    }
    let beginners = count_passing(|r| Measurement::of(&scattered(r, 20, 0.1, 0.04)).is_ok());
    assert!(beginners >= 980, "{beginners}");
}

#[test]
fn taps_that_show_no_one_lateness_are_refused_with_a_reason() {
    let two_minds = [[0.0; 11].as_slice(), &[0.5; 9]].concat();
    for taps in [&two_minds[..], &[], &[f64::NAN; 20]] {
        assert!(Measurement::of(taps).unwrap_err().0.contains("uneven"));
    }
    let far = Measurement::of(&[80.0; 20]).unwrap_err();
    assert!(far.0.contains("more than a second"));
}

#[test]
fn the_two_measurements_give_the_same_offsets_in_either_order_and_when_repeated() {
    let sound = |offsets: Offsets| offsets.with_sound_lateness(0.2);
    let picture = |offsets: Offsets| offsets.with_picture_lateness(0.03);
    let none = Offsets::default();
    let both = picture(sound(none));
    for offsets in [both, sound(picture(none)), sound(both), picture(both)] {
        assert_near(offsets.audio, 0.17, 1e-9);
        assert_near(offsets.input, 0.03, 1e-9);
    }
}

#[test]
fn presses_80_ms_late_are_cancelled_once_by_either_measurement_alone() {
    let by_sound = Offsets::default().with_sound_lateness(0.08);
    assert_eq!((by_sound.audio, by_sound.input), (0.08, 0.0));
    let by_picture = Offsets::default().with_picture_lateness(0.08);
    assert_eq!((by_picture.audio, by_picture.input), (0.0, 0.08));
}

#[test]
fn only_a_steady_bias_is_worth_correcting() {
    let early = scattered(&mut Rng::with_seed(1), 200, -0.02, 0.025);
    assert_near(steady_bias(&early).unwrap(), -0.02, 0.005);
    assert_eq!(steady_bias(&[0.03; 19]), None);
    assert_eq!(steady_bias(&[0.004; 200]), None);
    let by_chance = count_passing(|r| steady_bias(&scattered(r, 50, 0.0, 0.03)).is_some());
    assert!(by_chance <= 20, "{by_chance}");
}

#[test]
fn a_version_1_file_is_read_however_it_was_saved_and_written_back_the_same() {
    let from_windows = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    let from_godot = VERSION_1.replace(": 1,", ": 1.0,");
    for text in [VERSION_1, &from_windows, &from_godot] {
        let (_folder, path) = file_with(text);
        let store = Store::load(&path).unwrap();
        assert_eq!(store.offsets("Default"), Some(HEADPHONES));
        assert_eq!(store.profile("Default"), Some("Auriculares de Añil"));
        assert_eq!(store.offsets("HDMI").unwrap().input, -0.015);
        assert_eq!(store.offsets("USB"), None);
        store.save(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), VERSION_1);
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_whole() {
    for (text, cause) in [
        (VERSION_1[..90].into(), "line 6"),
        (String::new(), "EOF"),
        (" ".repeat(32 << 20) + VERSION_1, "limit of 32 MiB"),
        (VERSION_1.replace(": 1,", ": 2,"), "version 2 is newer"),
        (VERSION_1.replace("-0.015", "15"), "\"HDMI\": the input"),
        (VERSION_1.replace("-0.015", "null"), "HDMI.offsets.input"),
    ] {
        let (_folder, path) = file_with(&text);
        let message = Store::load(&path).unwrap_err().0;
        assert!(message.contains(cause), "{message}");
        assert!(message.contains("calibration.json.unreadable"), "{message}");
        assert_eq!(Store::load(&path), Ok(Store::default()));
        let aside = path.with_added_extension("unreadable");
        assert_eq!(std::fs::read_to_string(aside).unwrap(), text);
    }
}

#[test]
fn calibrating_again_leaves_a_profile_as_it_was_kept() {
    let mut store = Store::default();
    store.save_profile("Default", " Buds ", HEADPHONES).unwrap();
    assert_eq!(store.profile("Default"), Some("Buds"));
    store.set_offsets("Default", Offsets::default()).unwrap();
    assert_eq!(store.profile("Default"), None);
    assert_eq!(store.use_profile("Default", "Buds"), Ok(HEADPHONES));

    store.delete_profile("Buds").unwrap();
    assert_eq!(store.profiles().count(), 0);
    assert_eq!(store.profile("Default"), None);
    assert_eq!(store.offsets("Default"), Some(HEADPHONES));
}

#[test]
fn a_refused_change_leaves_the_store_alone() {
    let mut store = Store::default();
    let broken = Offsets::default().with_sound_lateness(f64::NAN);
    assert!(store.set_offsets("Default", broken).is_err());
    assert!(store.save_profile("Default", "Buds", broken).is_err());
    for name in ["  ".into(), "x".repeat(65)] {
        assert!(store.save_profile("Default", &name, HEADPHONES).is_err());
    }
    assert!(store.use_profile("Default", "Buds").is_err());
    assert!(store.delete_profile("Buds").is_err());
    assert_eq!(store, Store::default());
}
