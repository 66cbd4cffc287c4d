use proptest::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::tempo::{Pause, TempoChange, TempoMap, Timing};

fn map(changes: &[(f64, f64, Option<u32>)]) -> TempoMap {
    let change = |&(beat, bpm, beats_per_bar)| TempoChange {
        beat,
        bpm,
        beats_per_bar,
    };
    let changes = changes.iter().map(change).collect();
    Timing {
        changes,
        ..Timing::default()
    }
    .try_into()
    .unwrap()
}

fn with_tempo_from(map: &TempoMap, beat: f64, bpm: f64) -> Result<TempoMap, Invalid> {
    let mut map = map.clone();
    map.set_tempo_from(beat, bpm).map(|()| map)
}

fn times<const N: usize>(map: &TempoMap, beats: [f64; N]) -> [f64; N] {
    beats.map(|beat| map.beat_to_time(beat))
}

#[test]
fn a_steady_tempo_runs_both_ways_from_the_first_beat() {
    let map = TempoMap::steady(120.0, 0.25).unwrap();
    assert_eq!(times(&map, [-4.0, 0.0, 3.0]), [-1.75, 0.25, 1.75]);
    assert_eq!(map.time_to_beat(-1.75), -4.0);
}

#[test]
fn changes_in_any_order_hold_from_their_beat_and_the_first_also_before() {
    let map = map(&[(8.0, 60.0, None), (4.0, 120.0, None)]);
    assert_eq!(times(&map, [0.0, 4.0, 8.0, 10.0]), [0.0, 2.0, 4.0, 6.0]);
    assert_eq!(
        [0.0, 7.9, 8.0].map(|beat| map.bpm_at(beat)),
        [120.0, 120.0, 60.0]
    );
}

#[test]
fn a_note_is_due_after_a_delay_and_before_a_stop() {
    let map = TempoMap::default()
        .edited(|timing| {
            timing.delays.push(Pause {
                beat: 2.0,
                seconds: 0.25,
            });
            timing.stops.push(Pause {
                beat: 2.0,
                seconds: 1.0,
            });
        })
        .unwrap();
    assert_eq!(
        times(&map, [1.0, 2.0, 2.0 + 1e-12, 3.0]),
        [0.5, 1.25, 1.25, 2.75]
    );
    assert_eq!(
        [1.0, 1.5, 2.25, 2.5].map(|time| map.time_to_beat(time)),
        [2.0, 2.0, 2.0, 2.5]
    );
}

#[test]
fn a_new_meter_cuts_the_bar_before_it_short() {
    let map = map(&[
        (0.0, 120.0, None),
        (6.0, 120.0, Some(3)),
        (10.0, 90.0, None),
    ]);
    assert_eq!(
        [-1, 0, 1, 2, 3, 4].map(|bar| map.bar_to_beat(bar)),
        [-4.0, 0.0, 4.0, 6.0, 9.0, 12.0]
    );
    assert_eq!(
        [-0.5, 5.9, 6.0, 11.0].map(|beat| map.bar_at(beat)),
        [-1, 1, 2, 3]
    );
    assert_eq!([8.0, 9.0].map(|beat| map.starts_bar(beat)), [false, true]);
    assert_eq!(map.beats_per_bar_at(10.0), 3);
}

#[test]
fn the_furthest_bars_do_not_overflow() {
    let map = map(&[(-8.0, 120.0, Some(4))]);
    assert!(map.bar_to_beat(i64::MAX) > 1e18 && map.bar_to_beat(i64::MIN) < -1e18);
}

#[test]
fn a_change_replaces_the_one_on_its_beat_and_keeps_its_meter() {
    let before = map(&[(0.0, 120.0, Some(3)), (6.0, 90.0, None)]);
    let after = before.with_change(TempoChange::new(0.0, 60.0)).unwrap();
    assert_eq!(after, map(&[(0.0, 60.0, Some(3)), (6.0, 90.0, None)]));
}

#[test]
fn the_tempo_that_holds_to_the_end_adds_no_change() {
    let before = map(&[(0.0, 120.0, None), (4.0, 90.0, None), (8.0, 90.0, Some(3))]);
    for beat in [4.0, 6.0, 100.0] {
        assert_eq!(with_tempo_from(&before, beat, 90.0).unwrap(), before);
    }
    assert_eq!(
        with_tempo_from(&before, 2.0, 120.0).unwrap().bpm_at(9.0),
        120.0
    );
}

#[test]
fn impossible_timings_are_refused() {
    let map = TempoMap::default();
    for bpm in [0.0, -120.0, f64::NAN, f64::INFINITY] {
        assert!(TempoMap::steady(bpm, 0.0).is_err());
        assert!(with_tempo_from(&map, 4.0, bpm).is_err());
    }
    assert!(TempoMap::steady(120.0, f64::NAN).is_err());
    assert!(with_tempo_from(&map, f64::NAN, 120.0).is_err());
    assert!(map.edited(|timing| timing.changes.clear()).is_err());
    assert!(
        map.edited(|timing| timing.changes.push(TempoChange::new(-0.0, 90.0)))
            .is_err()
    );
}

fn any_beat() -> impl Strategy<Value = f64> {
    prop_oneof![(-16..64).prop_map(f64::from), -16.0..64.0]
}

prop_compose! {
    fn any_pauses()(pauses in prop::collection::vec((any_beat(), 0.0..2.0), 0..4)) -> Vec<Pause> {
        pauses.into_iter().map(|(beat, seconds)| Pause { beat, seconds }).collect()
    }
}

prop_compose! {
    fn any_map()(
        first_beat in -2.0..2.0,
        changes in prop::collection::btree_map(-16..128, (30.0..400.0, prop::option::of(1..8_u32)), 1..6),
        stops in any_pauses(),
        delays in any_pauses(),
    ) -> TempoMap {
        let change = |(half, (bpm, beats_per_bar))| {
            TempoChange { beat: f64::from(half) / 2.0, bpm, beats_per_bar }
        };
        let changes = changes.into_iter().map(change).collect();
        Timing { first_beat, changes, stops, delays }.try_into().unwrap()
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_beat_comes_back_from_its_time(map in any_map(), beat in any_beat()) {
        prop_assert!((map.time_to_beat(map.beat_to_time(beat)) - beat).abs() < 1e-8);
    }

    #[test]
    fn time_and_beats_never_run_backwards(map in any_map(), at in any_beat(), step in 1e-6..4.0) {
        prop_assert!(map.beat_to_time(at + step) > map.beat_to_time(at));
        prop_assert!(map.time_to_beat(at + step) >= map.time_to_beat(at));
    }

    #[test]
    fn every_beat_lies_in_its_bar(map in any_map(), beat in any_beat()) {
        let bar = map.bar_at(beat);
        prop_assert!((map.bar_to_beat(bar)..map.bar_to_beat(bar + 1)).contains(&beat));
        prop_assert_eq!(map.bar_at(0.0), 0);
    }

    #[test]
    fn a_live_change_moves_no_earlier_beat_and_no_bar(
        map in any_map(),
        at in any_beat(),
        bpm in 30.0..400.0,
        other in any_beat(),
    ) {
        let changed = with_tempo_from(&map, at, bpm).unwrap();
        prop_assert_eq!(&changed, &changed.edited(|_| ()).unwrap());
        let earlier = other.min(at);
        prop_assert!((changed.beat_to_time(earlier) - map.beat_to_time(earlier)).abs() < 1e-8);
        prop_assert_eq!(changed.bpm_at(other.max(at)), bpm);
        prop_assert_eq!(changed.bar_at(other), map.bar_at(other));
    }
}

#[test]
fn entries_added_in_any_order_give_the_map_that_states_them_all() {
    use rhythm_core::tempo::Addition;
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut map = TempoMap::default();
        let mut timing = map.timing().clone();
        let mut beat = 0.0;
        for _ in 0..30 {
            beat += f64::from(rng.i8(-(seed as i8 & 3)..3)) / 3.0;
            let seconds = rng.f64();
            let addition = match rng.u8(..4) {
                0 => Addition::Stop(Pause { beat, seconds }),
                1 => Addition::Delay(Pause { beat, seconds }),
                _ => Addition::Change(TempoChange {
                    beats_per_bar: rng.bool().then(|| rng.u32(1..8)),
                    ..TempoChange::new(beat, 60.0 + 100.0 * seconds)
                }),
            };
            map.add(addition).unwrap();
            match addition {
                Addition::Stop(pause) => timing.stops.push(pause),
                Addition::Delay(pause) => timing.delays.push(pause),
                Addition::Change(mut change) => {
                    for old in timing.changes.extract_if(.., |old| old.beat == beat) {
                        change.beats_per_bar = change.beats_per_bar.or(old.beats_per_bar);
                    }
                    timing.changes.push(change);
                }
            }
            if rng.bool() {
                let whole = TempoMap::try_from(timing.clone()).unwrap();
                assert_eq!(map, whole, "seed {seed}");
                for at in [-5.0, 0.0, beat - 0.1, beat, beat + 9.5] {
                    let look_up = |it: &TempoMap| (it.beat_to_time(at), it.bar_at(at));
                    assert_eq!(look_up(&map), look_up(&whole), "seed {seed}, beat {at}");
                }
            }
        }
    }
}

#[test]
fn an_addition_that_would_put_a_holds_end_out_of_range_changes_nothing() {
    use rhythm_core::chart::{Chart, Note};
    use rhythm_core::tempo::Addition;
    let mut chart = Chart::default();
    let slow = |beat| Addition::Change(TempoChange::new(beat, 0.001));
    chart.add_timing(slow(5000.0)).unwrap();
    chart.add_note(Note::new(0.0, 0, 4000.0)).unwrap();
    chart.add_note(Note::new(1.0, 1, 0.0)).unwrap();
    let before = chart.clone();
    assert!(chart.add_timing(slow(2.0)).is_err());
    assert_eq!(chart, before);
}
