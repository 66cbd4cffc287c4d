//! What holds for any song, on made-up analyses.

use rhythm_analysis::{Analysis, Curve, Difficulty, Onset, Recipe, generate};
use rhythm_core::chart::Chart;
use rhythm_core::tempo::{Pause, TempoChange, TempoMap};

use crate::{chart, chart_by, keys, rows, share};

/// The share of pairs, the least gap, and the least gap in one lane, from easy to master.
const TABLE: [[f64; 3]; 5] = [
    [0.00, 0.400, 0.600],
    [0.08, 0.300, 0.450],
    [0.18, 0.220, 0.300],
    [0.35, 0.135, 0.150],
    [0.50, 0.100, 0.100],
];
const KEYS_TABLE: [[f64; 3]; 5] = [
    [0.00, 0.400, 0.600],
    [0.05, 0.300, 0.450],
    [0.12, 0.160, 0.300],
    [0.20, 0.085, 0.170],
    [0.25, 0.070, 0.140],
];

/// Random sounds on 200 beats, with a change of tempo and meter and a stop.
pub fn random_song(seed: u64) -> Analysis {
    let mut rng = fastrand::Rng::with_seed(seed);
    let bpm = 60.0 + 180.0 * rng.f64();
    let tempo = TempoMap::steady(bpm, 1.0).unwrap().edited(|timing| {
        timing.changes.push(TempoChange {
            beats_per_bar: Some(3),
            ..TempoChange::new(100.0, bpm * (0.8 + 0.4 * rng.f64()))
        });
        timing.stops.push(Pause {
            beat: 50.0,
            seconds: 0.3,
        });
    });
    let tempo = tempo.unwrap();
    let busy = 0.3 + 0.7 * rng.f64();
    let lines: Vec<u32> = (0..800).filter(|_| rng.f64() < busy).collect();
    let onsets = lines.into_iter().map(|line| Onset {
        time: tempo.beat_to_time(f64::from(line) / 4.0),
        strength: 0.05 + 0.95 * rng.f32(),
        pitch: 40.0 + 50.0 * rng.f32(),
        sustain: 4.0 * rng.f32().powi(4),
        ..Onset::default()
    });
    let duration = tempo.beat_to_time(202.0);
    Analysis {
        duration,
        onsets: onsets.collect(),
        loudness: Curve {
            rate: 1.0,
            values: vec![1.0; duration as usize + 1],
        },
        timing: Some(tempo),
        ..Analysis::default()
    }
}

fn assert_playable(chart: &Chart, [_, gap, lane_gap]: [f64; 3], about: &str) {
    let hand = |lane: usize| (2 * lane + 1).cmp(&chart.lanes()) as i8;
    for pair in rows(chart).windows(2) {
        let apart = chart.time_of(&pair[1][0]) - chart.time_of(&pair[0][0]);
        assert!(apart >= gap - 1e-9, "{about}: {pair:?}");
    }
    for row in rows(chart).into_iter().filter(|row| row.len() > 1) {
        let hands: Vec<i8> = row.iter().map(|note| hand(note.lane)).collect();
        assert_eq!(hands, [-1, 1], "{about}: {row:?}");
    }
    let mut released = vec![f64::NEG_INFINITY; chart.lanes()];
    for note in chart.notes() {
        let time = chart.time_of(note);
        assert!(
            time - released[note.lane] >= lane_gap - 1e-9,
            "{about}: {note:?}"
        );
        let mut same_hand = (0..chart.lanes()).filter(|&lane| hand(lane) == hand(note.lane));
        assert!(
            same_hand.all(|lane| released[lane] < time),
            "{about}: {note:?} is for a hand that holds"
        );
        released[note.lane] = chart.end_time_of(note);
    }
}

#[test]
fn every_difficulty_is_playable_in_any_number_of_lanes() {
    for seed in 0..40 {
        let song = random_song(seed);
        for (difficulty, limits) in Difficulty::ALL.into_iter().zip(TABLE) {
            for lanes in [1, 2, 3, 4, 5, 8, 32] {
                let about = format!("song {seed}, {difficulty:?}, {lanes} lanes");
                assert_playable(&chart(&song, difficulty, lanes), limits, &about);
            }
        }
    }
}

#[test]
fn keys_is_playable_and_each_difficulty_adds_notes() {
    for (seed, lanes) in (0..70).zip([1, 2, 3, 4, 5, 8, 32].into_iter().cycle()) {
        let song = random_song(seed);
        let mut fewer = 0;
        for (difficulty, limits) in Difficulty::ALL.into_iter().zip(KEYS_TABLE) {
            let about = format!("song {seed}, {difficulty:?}, {lanes} lanes");
            let chart = chart_by(&song, &keys(difficulty, lanes));
            assert_playable(&chart, limits, &about);
            if lanes >= 4 {
                let paired = share(rows(&chart), |row| row.len() == 2);
                assert!((paired - limits[0]).abs() < 0.02, "{about}: {paired}");
                assert!(chart.notes().len() > fewer, "{about}");
            }
            fewer = chart.notes().len();
        }
    }
}

#[test]
fn pairs_and_lanes_get_their_share_and_each_difficulty_adds_notes() {
    for (seed, lanes) in (0..40).zip([4, 5, 6, 8].into_iter().cycle()) {
        let song = random_song(seed);
        let mut fewer = 0;
        for (difficulty, [pairs, ..]) in Difficulty::ALL.into_iter().zip(TABLE) {
            let about = format!("song {seed}, {difficulty:?}, {lanes} lanes");
            let chart = chart(&song, difficulty, lanes);
            let paired = share(rows(&chart), |row| row.len() == 2);
            assert!((paired - pairs).abs() < 0.02, "{about}: {paired}");
            for lane in 0..lanes {
                let used = share(chart.notes(), |note| note.lane == lane) * lanes as f64;
                assert!((0.5..1.5).contains(&used), "{about}: lane {lane}, {used}");
            }
            assert!(chart.notes().len() > fewer, "{about}");
            fewer = chart.notes().len();
        }
    }
}

#[test]
fn easy_has_no_long_run_of_half_beats_even_where_the_gap_allows_it() {
    // One loud passage among soft ones draws all the notes that it can take.
    let tempo = TempoMap::steady(60.0, 0.0).unwrap();
    let half_beat = |half| Onset {
        time: f64::from(half) / 2.0,
        strength: 1.0,
        ..Onset::default()
    };
    let song = Analysis {
        duration: 200.0,
        onsets: (0..400).map(half_beat).collect(),
        loudness: Curve {
            rate: 1.0 / 20.0,
            values: [vec![1.0], vec![0.03; 9]].concat(),
        },
        timing: Some(tempo),
        ..Analysis::default()
    };
    let chart = chart(&song, Difficulty::Easy, 4);
    let runs = chart.notes().chunk_by(|a, b| b.beat - a.beat == 0.5);
    assert_eq!(runs.map(<[_]>::len).max(), Some(5));
}

#[test]
fn turning_holds_off_keeps_the_rhythm() {
    for (seed, lanes) in (0..20).zip([1, 2, 3, 4].into_iter().cycle()) {
        let song = random_song(seed);
        let mut recipe = Recipe::new(Difficulty::ALL[seed as usize % 5], lanes);
        let held = chart_by(&song, &recipe);
        recipe.holds = false;
        let tapped = chart_by(&song, &recipe);
        let beats = |chart| -> Vec<f64> { rows(chart).iter().map(|row| row[0].beat).collect() };
        assert_eq!(beats(&held), beats(&tapped));
        assert!(tapped.notes().iter().all(|note| !note.is_hold()));
    }
}

#[test]
fn a_seed_gives_another_chart_and_always_the_same_one() {
    let song = random_song(1);
    let with_seed = |seed| {
        let recipe = Recipe::new(Difficulty::Expert, 4);
        chart_by(&song, &Recipe { seed, ..recipe })
    };
    assert_eq!(with_seed(7), with_seed(7));
    let (first, second) = (with_seed(7), with_seed(8));
    let kept = share(first.notes(), |note| second.notes().contains(note));
    assert!(kept < 0.75, "{kept}");
}

#[test]
fn a_range_of_beats_is_that_part_of_the_whole_chart() {
    let song = random_song(2);
    let mut recipe = Recipe::new(Difficulty::Advanced, 4);
    let whole = chart_by(&song, &recipe);
    let hold = whole.notes().iter().rfind(|note| note.is_hold()).unwrap();
    recipe.beats = whole.notes()[10].beat..hold.beat + 0.25;
    let part = chart_by(&song, &recipe);

    let places = |chart: &Chart| -> Vec<(f64, usize)> {
        let notes = chart.notes().iter();
        notes.map(|note| (note.beat, note.lane)).collect()
    };
    let mut expected = places(&whole);
    expected.retain(|(beat, _)| recipe.beats.contains(beat));
    assert_eq!(places(&part), expected);
    assert_eq!(part.notes().last().unwrap().length, 0.25);
}

#[test]
fn a_designers_tempo_map_is_kept_and_its_grid_is_used() {
    let song = random_song(3);
    let detected = song.timing.as_ref().unwrap();
    let doubled = TempoMap::steady(2.0 * detected.bpm_at(0.0), 1.0).unwrap();
    let chart = generate(&song, &doubled, &Recipe::new(Difficulty::Master, 4)).unwrap();
    assert_eq!(chart.tempo, doubled);
    assert!(chart.notes().len() > 50);
    for time in chart.notes().iter().map(|note| chart.time_of(note)) {
        let mut onsets = song.onsets.iter();
        assert!(onsets.any(|onset| (onset.time - time).abs() < 0.05));
    }
}

#[test]
fn extreme_tempo_maps_and_silence_give_a_chart_or_a_refusal() {
    let recipe = Recipe::new(Difficulty::Master, 4);
    for (bpm, first_beat) in [(0.001, 0.0), (1e9, 0.0), (1e6, 1.0), (120.0, -1e7)] {
        let tempo = TempoMap::steady(bpm, first_beat).unwrap();
        match generate(&random_song(4), &tempo, &recipe) {
            Ok(chart) => assert_playable(&chart, TABLE[4], &format!("{bpm} BPM")),
            Err(refusal) => assert!(bpm > 1e3 && refusal.0.contains("beat must be"), "{refusal}"),
        }
    }
    let silence = generate(&Analysis::default(), &TempoMap::default(), &recipe);
    assert_eq!(silence.unwrap().notes(), []);
}

#[test]
fn a_wrong_recipe_is_refused_by_name() {
    let refusal = |recipe: Recipe| {
        let chart = generate(&Analysis::default(), &TempoMap::default(), &recipe);
        chart.unwrap_err().0
    };
    assert_eq!(
        refusal(Recipe::new(Difficulty::Easy, 0)),
        "lanes must be from 1 to 32, not 0"
    );
    let mut backwards = Recipe::new(Difficulty::Easy, 4);
    backwards.beats = 8.0..4.0;
    assert_eq!(refusal(backwards), "there are no beats from 8 to 4");
    assert_eq!(" Master".parse(), Ok(Difficulty::Master));
    assert!("hard".parse::<Difficulty>().is_err());
}
