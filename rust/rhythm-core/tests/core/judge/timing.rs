//! Results depend on when the inputs were, and never on when the frames were.

use fastrand::Rng;
use rhythm_core::chart::Chart;
use rhythm_core::judge::{Act, Action};
use rhythm_core::rules::{PRESETS, Rules, Selection};

use super::table::*;

#[test]
fn short_chords_between_frames_keep_their_time_in_any_order_of_lanes() {
    let notes = || (1..=50).flat_map(|beat| (0..4).map(move |lane| (beat * 500, lane, 0)));
    let mut inputs: Vec<_> = notes()
        .flat_map(|(time, lane, _)| {
            [(24, Action::Press), (29, Action::Release)]
                .map(|(late, action)| (f64::from(time + late), action, lane))
        })
        .collect();
    for fps in [4, 30, 60, 144, 1000] {
        Rng::with_seed(fps).shuffle(&mut inputs);
        let mut table = Table::new(chart(notes()), three_tiers());
        assert_eq!(table.play(&inputs, fps as f64).count("perfect"), 200);
        assert!(table.hits().iter().all(|hit| hit.error == Some(0.024)));
    }
}

#[test]
fn presses_on_the_edge_of_a_window_come_out_the_same_in_a_replay() {
    let errors = [24.6, -24.6, 25.0, -25.0, 25.4, -25.4];
    let mut random = Rng::with_seed(7);
    let mut press = |index: i32| {
        let error = if index % 2 == 0 {
            errors[index as usize / 2 % 6]
        } else {
            40.0 * random.f64() - 20.0
        };
        (f64::from(index * 250) + error, Action::Press, 0)
    };
    let presses: Vec<_> = (0..1000).map(&mut press).collect();
    let mut live = Table::new(taps((0..1000).map(|index| index * 250)), three_tiers());
    live.play(&presses, 60.0);
    assert_eq!([live.count("perfect"), live.count("good")], [834, 166]);
    for fps in [30.0, 60.0, 144.0] {
        let mut again = live.replaying();
        assert_eq!(again.play(&[], fps).hits(), live.hits());
        assert_eq!(again.game.score(), live.game.score());
    }
}

#[test]
fn a_note_given_up_does_not_spoil_the_jack_after_it() {
    for (first, late, counts) in [(1, 2, [15, 0, 1]), (0, 40, [0, 16, 0])] {
        let mut table = Table::new(taps((0..16).map(|index| index * 100)), three_tiers());
        for index in first..16 {
            table.press(0, index * 100 + late);
        }
        assert_eq!(
            ["perfect", "good", "miss"].map(|tier| table.to(END).count(tier)),
            counts
        );
    }
}

#[test]
fn windows_and_errors_are_real_time_at_any_rate() {
    for rate in [0.5, 1.0, 1.5] {
        let mut table = Table::new(taps([0, 1000, 2000]), three_tiers());
        table.act(Act::Rate(rate));
        for (time, late) in [(0.0, 20.0), (1000.0, 25.0), (2000.0, 30.0)] {
            table.press(0, time + late * rate);
        }
        table.tells("0 perfect +20, 1 perfect +25, 2 good +30, finished");
    }
}

#[test]
fn a_press_that_is_reported_after_its_time_keeps_its_error() {
    Table::lanes(taps([1000]))
        .to(1060)
        .press(0, 1010)
        .tells("0 perfect +10, finished");
}

/// Jacks, chords and holds, and a player who skips, fumbles and lets go.
fn sloppy_play(random: &mut Rng) -> (Chart, Vec<(f64, Action, usize)>) {
    let (mut notes, mut inputs, mut time) = (Vec::new(), Vec::new(), 0);
    for _ in 0..40 {
        time += random.choice([0, 0, 30, 60, 100, 100, 400]).unwrap();
        let (lane, length) = (
            random.usize(0..3),
            random.choice([0, 0, 0, 80, 700]).unwrap(),
        );
        notes.push((time, lane, length));
        for _ in 0..random.choice([0, 1, 1, 1, 2]).unwrap() {
            // On a grid of 5 ms, so that edges and ties are common.
            let down = time + 5 * random.i32(-40..=40);
            let up = down + 5 * random.i32(1..length / 5 + 30);
            inputs.extend([
                (down.into(), Action::Press, lane),
                (up.into(), Action::Release, lane),
            ]);
        }
    }
    (chart(notes), inputs)
}

#[test]
fn sloppy_play_gives_the_same_results_at_any_frame_rate_and_from_its_replay() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let (chart, inputs) = sloppy_play(&mut random);
        let rules = Rules {
            selection: random
                .choice([Selection::Nearest, Selection::Earliest])
                .unwrap(),
            max_life: 10.0,
            ..preset(random.choice(PRESETS).unwrap())
        };
        let rate = random.choice([0.25, 1.0, 1.0, 1.37, 2.0]).unwrap();
        let play = |fps| {
            let mut table = Table::new(chart.clone(), rules.clone());
            table.act(Act::Rate(rate)).play(&inputs, fps);
            table
        };
        let first = play(60.0);
        let mut judged: Vec<_> = first
            .hits()
            .iter()
            .map(|hit| (hit.note.unwrap(), hit.is_tail))
            .collect();
        judged.sort_unstable();
        let due = chart.notes().iter().enumerate().flat_map(|(index, note)| {
            [(index, false)]
                .into_iter()
                .chain(note.is_hold().then_some((index, true)))
        });
        assert_eq!(judged, due.collect::<Vec<_>>(), "seed {seed}");
        for fps in [1.0, 1.0 + 200.0 * random.f64(), 1000.0] {
            let (live, mut again) = (play(fps), first.replaying());
            again.play(&[], fps);
            for table in [live, again] {
                assert_eq!(table.story(), first.story(), "seed {seed} at {fps} fps");
                assert_eq!(table.game.score(), first.game.score());
            }
        }
    }
}

#[test]
fn any_mix_of_jumps_loops_and_edits_comes_out_the_same_in_a_replay() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut table = Table::lanes(sloppy_play(&mut random).0);
        let mut now = 0;
        for _ in 0..100 {
            now += random.i32(0..150);
            let (time, lane) = (random.i32(0..5000), random.usize(0..3));
            table.to(now);
            match random.u8(0..30) {
                0 => now = jump(&mut table, now, time),
                1 => _ = table.act(Act::Loop(Some([time.into(), f64::from(time + 500)]))),
                2 => _ = table.act(Act::Loop(None)),
                3 => _ = table.act(Act::Wrap),
                4 => _ = table.act(Act::Rate(0.5 + random.f64())),
                5 => _ = table.act(append(now + time, lane)),
                6 => _ = table.act(change_tempo(time, 40_000.0 + 40_000.0 * random.f64())),
                7..20 => _ = table.press(lane, now - random.i32(0..20)),
                _ => _ = table.release(lane, now),
            }
        }
        assert_eq!(
            table.to(END).hits(),
            table.replaying().to(END).hits(),
            "seed {seed}"
        );
    }
}

fn jump(table: &mut Table, from: i32, to: i32) -> i32 {
    table.act(if to < from {
        Act::Rewind(ms(to))
    } else {
        Act::Skip(ms(to))
    });
    to
}
