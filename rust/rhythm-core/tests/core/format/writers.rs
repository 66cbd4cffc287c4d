use proptest::prelude::*;
use rhythm_core::chart::{Chart, Note};
use rhythm_core::format::Format::{Osu, Rchart, Ssc};
use rhythm_core::format::{write_osu, write_ssc};
use rhythm_core::tempo::{Pause, TempoChange, TempoMap, Timing};

use super::{OSU, SSC, played, read, speeds};

/// The furthest that any start or end differs, in milliseconds.
fn furthest_move(before: &Chart, after: &Chart) -> f64 {
    let by_lane = |chart: &Chart| {
        let mut notes = chart.notes().to_vec();
        notes.sort_by_key(|note| note.lane);
        let lanes: Vec<usize> = notes.iter().map(|note| note.lane).collect();
        let times = notes
            .iter()
            .flat_map(|it| [chart.time_of(it), chart.end_time_of(it)]);
        (chart.lanes(), lanes, times.collect::<Vec<f64>>())
    };
    let (before, after) = (by_lane(before), by_lane(after));
    assert_eq!(before.1, after.1);
    assert!(after.0 == before.0 || [11, 13, 15, 17].contains(&before.0));
    let moves = before
        .2
        .iter()
        .zip(after.2)
        .map(|(a, b)| (a - b).abs() * 1000.0);
    moves.fold(0.0, f64::max)
}

#[test]
fn an_ssc_file_comes_back_whole() {
    let charts = read(Ssc, SSC).charts;
    let written = write_ssc(&charts).unwrap();
    assert_eq!(
        (read(Ssc, &written.text).charts, written.warnings),
        (charts, vec![])
    );
}

#[test]
fn an_osu_map_keeps_its_names_speeds_and_bars() {
    let chart = read(Osu, OSU).charts.remove(0);
    let again = read(Osu, write_osu(&chart).unwrap().text).charts.remove(0);
    assert_eq!(
        (&again.info, played(&again), speeds(&again)),
        (&chart.info, played(&chart), speeds(&chart))
    );
    assert_eq!(
        [0.0, 9.0].map(|beat| again.tempo.beats_per_bar_at(beat)),
        [3, 4]
    );
}

#[test]
fn a_writer_says_what_it_could_not_hold() {
    assert_eq!(
        write_osu(&read(Ssc, SSC).charts[0]).unwrap().warnings,
        [
            "warps and tempos outside osu!'s 1 to 10,000 BPM, which lost their beats: 1 (beat 4)",
            "notes that lost their kind or data: 2 (beat 1, beat 2)",
            "cues left out: 1 (beat 6)",
            "stops and delays through which the beat now runs on: 2 (beat 1, beat 2)",
        ]
    );
    let mut chart = Chart::default();
    chart
        .set_notes([0.0, 0.0, 1.004].map(|beat| Note::new(beat, 0, 0.0)).into())
        .unwrap();
    assert_eq!(
        write_ssc(&[chart]).unwrap().warnings,
        [
            "notes moved to fit StepMania's rows: 1, by at most 2.000 ms (beat 1.004)",
            "notes left out for sharing a row with another: 1 (beat 0)",
        ]
    );
}

#[test]
fn an_odd_number_of_lanes_past_ten_is_made_even_for_osu() {
    for (lanes, written_lanes) in [(9, 9), (11, 12), (13, 14), (15, 16), (17, 18), (18, 18)] {
        let mut chart = Chart::new(lanes, TempoMap::default()).unwrap();
        let notes = (0..lanes).map(|lane| Note::new(0.0, lane, 0.0));
        chart.set_notes(notes.collect()).unwrap();
        let written = write_osu(&chart).unwrap();
        let again = read(Osu, written.text).charts.remove(0);
        assert_eq!(
            (again.lanes(), played(&again)),
            (written_lanes, played(&chart))
        );
        assert_eq!(written.warnings.len(), written_lanes - lanes);
    }
}

#[test]
fn a_name_cannot_break_out_of_its_field() {
    let mut chart = read(Osu, OSU).charts.remove(0);
    chart.info.title = "a;\n#OFFSET:9; // \\\n[HitObjects]".into();
    let texts = [(Osu, write_osu(&chart)), (Ssc, write_ssc(&[chart]))];
    for (format, written) in texts {
        let again = read(format, written.unwrap().text).charts.remove(0);
        assert_eq!(again.info.title, "a; #OFFSET:9; // \\ [HitObjects]");
    }
}

/// Charts whose notes are at least a beat apart. With `on_rows`, all is on StepMania's grid.
fn any_chart(on_rows: bool) -> impl Strategy<Value = Chart> {
    let fit = move |beat: f64| {
        if on_rows {
            (beat * 48.0).round() / 48.0
        } else {
            beat
        }
    };
    let beat = || (-8.0..40.0).prop_map(fit);
    let bpm = || prop_oneof![9 => 30.0..400.0, 1 => Just(1e9)];
    let pauses = || {
        prop::collection::vec(
            (beat(), 0.01..2.0).prop_map(|(beat, seconds)| Pause { beat, seconds }),
            0..3,
        )
    };
    let changes = prop::collection::vec((beat(), bpm()), 0..5);
    let notes = prop::collection::vec(
        (0.0..1.0, 0..32usize, prop_oneof![Just(0.0), 0.1..1.0]),
        1..16,
    );
    (1..=32usize, -2.0..2.0, changes, pauses(), pauses(), notes).prop_map(
        move |(lanes, first_beat, changes, stops, delays, notes)| {
            let changes = [(-9.0, 120.0), (41.0, 90.0)].into_iter().chain(changes);
            let timing = Timing {
                first_beat,
                stops,
                delays,
                ..TempoMap::default().into()
            };
            let tempo = changes.fold(TempoMap::try_from(timing).unwrap(), |map, (beat, bpm)| {
                map.with_change(TempoChange::new(beat, bpm)).unwrap()
            });
            let mut chart = Chart::new(lanes, tempo).unwrap();
            for ((shift, lane, length), slot) in notes.into_iter().zip(-2..) {
                chart
                    .add_note(Note::new(
                        fit(f64::from(slot) * 3.0 + shift),
                        lane % lanes,
                        fit(length),
                    ))
                    .unwrap();
            }
            chart
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn notes_written_as_osu_stay_within_a_millisecond(chart in any_chart(false)) {
        let again = read(Osu, write_osu(&chart).unwrap().text).charts.remove(0);
        prop_assert!(furthest_move(&chart, &again) <= 1.0);
        prop_assert_eq!(&read(Rchart, again.to_rchart()).charts[0], &again);
    }

    #[test]
    fn notes_on_stepmanias_rows_do_not_move(chart in any_chart(true)) {
        let text = write_ssc(std::slice::from_ref(&chart)).unwrap().text;
        prop_assert!(furthest_move(&chart, &read(Ssc, text).charts[0]) < 0.002);
    }

    #[test]
    fn other_notes_move_as_far_as_the_warning_says(chart in any_chart(false)) {
        let written = write_ssc(std::slice::from_ref(&chart)).unwrap();
        let warnings = written.warnings.concat();
        let said = warnings.split_once("by at most ").map_or("0", |it| it.1.split(' ').next().unwrap());
        let moved = furthest_move(&chart, &read(Ssc, &written.text).charts[0]);
        prop_assert!((moved - said.parse::<f64>().unwrap()).abs() < 0.002, "{moved} {warnings}");
    }
}
