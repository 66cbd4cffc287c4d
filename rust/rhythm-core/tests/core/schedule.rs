use rhythm_core::chart::{Chart, Cue, Data, LiveEdit, Note};
use rhythm_core::schedule::Due::{Appeared, Finished, Reached};
use rhythm_core::schedule::{Due, Feed, Ticker, Ticks};
use rhythm_core::tempo::{Pause, TempoChange, TempoMap};

fn ticks_until(ticks: &mut Ticks, tempo: &TempoMap, until: f64) -> String {
    let next = || {
        let tick = ticks.peek(tempo, until)?;
        ticks.take(tick);
        let name = match tick.ticker {
            Ticker::Beat => "",
            Ticker::Bar => "bar",
            Ticker::Every(_) => "part",
        };
        Some(format!("{name}{}", tick.index))
    };
    std::iter::from_fn(next).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_slow_frame_brings_every_tick_in_order_from_the_lead_in_on() {
    let waltz = TempoChange {
        beats_per_bar: Some(3),
        ..TempoChange::new(0.0, 120.0)
    };
    let (mut ticks, tempo) = (
        Ticks::default(),
        TempoMap::default().with_change(waltz).unwrap(),
    );
    ticks.restart(&tempo, -1.0);
    assert_eq!(
        [0.0, 0.0].map(|time| ticks.add(1.5, &tempo, time).unwrap()),
        [true, false]
    );
    assert_eq!(
        ticks_until(&mut ticks, &tempo, 1.5),
        "-2 -1 0 bar0 part0 1 part1 2 3 bar1 part2"
    );
    assert_eq!(ticks_until(&mut ticks, &tempo, 1.5), "");
    assert!(ticks.add(0.0, &tempo, 0.0).is_err() && ticks.add(f64::NAN, &tempo, 0.0).is_err());
}

#[test]
fn a_jump_onto_a_beat_keeps_that_beat_and_only_a_restart_repeats_it() {
    let (mut ticks, tempo) = (Ticks::default(), TempoMap::steady(173.0, 0.35).unwrap());
    for beat in (1..2000).filter(|beat| beat % 4 != 0) {
        let time = tempo.beat_to_time(beat.into());
        ticks.skip_to(&tempo, time);
        assert_eq!(ticks_until(&mut ticks, &tempo, time), beat.to_string());
        ticks.skip_to(&tempo, time);
        assert_eq!(ticks_until(&mut ticks, &tempo, time), "");
        ticks.restart(&tempo, time);
        assert_eq!(ticks_until(&mut ticks, &tempo, time), beat.to_string());
    }
}

#[test]
fn a_jump_into_a_pause_skips_the_beat_of_a_stop_and_keeps_that_of_a_delay() {
    let pause = Pause {
        beat: 1.0,
        seconds: 1.0,
    };
    let stop = TempoMap::default().edited(|timing| timing.stops.push(pause));
    let delay = TempoMap::default().edited(|timing| timing.delays.push(pause));
    for (tempo, heard) in [(stop.unwrap(), "2"), (delay.unwrap(), "1 2")] {
        let mut ticks = Ticks::default();
        ticks.restart(&tempo, 1.0);
        assert_eq!(ticks_until(&mut ticks, &tempo, 2.0), heard);
    }
}

/// A hold from 1 s to 5 s, a cue at 2 s and a tap at 4 s, in view for 2 s.
fn fed() -> (Feed, Chart) {
    let (mut feed, mut chart) = (Feed::default(), Chart::default());
    feed.lead_time = 2.0;
    chart
        .set_notes(vec![Note::new(2.0, 0, 8.0), Note::new(8.0, 1, 0.0)])
        .unwrap();
    chart
        .add_cue(Cue {
            beat: 4.0,
            name: "drop".into(),
            data: Data::new(),
            ..Cue::default()
        })
        .unwrap();
    (feed, chart)
}

fn due(feed: &mut Feed, chart: &Chart, until: f64, end: Option<f64>) -> Vec<(f64, Due)> {
    let next = || {
        feed.peek(chart.view(), until, end)
            .inspect(|(_, due)| feed.take(chart.view(), *due))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn progress_runs_from_0_as_a_note_appears_through_1_when_it_is_due() {
    assert_eq!(
        [-1.0, 0.0, 1.0, 2.0].map(|now| fed().0.progress(1.0, now)),
        [0.0, 0.5, 1.0, 1.5]
    );
}

#[test]
fn a_chart_is_announced_in_order_and_finishes_after_its_longest_hold() {
    let (mut feed, chart) = fed();
    assert_eq!(
        due(&mut feed, &chart, 4.9, None),
        [
            (-1.0, Appeared(0)),
            (0.0, Due::CueAppeared(0)),
            (1.0, Reached(0)),
            (2.0, Appeared(1)),
            (2.0, Due::Cue(0)),
            (4.0, Reached(1))
        ]
    );
    assert_eq!(due(&mut feed, &chart, 99.0, None), [(5.0, Finished)]);
}

#[test]
fn a_skip_is_silent_and_a_restart_announces_again_up_to_a_loops_end() {
    let (mut feed, chart) = fed();
    feed.skip_to(chart.view(), 3.0);
    assert_eq!(
        due(&mut feed, &chart, 99.0, None),
        [(2.0, Appeared(1)), (4.0, Reached(1)), (4.0, Finished)]
    );
    feed.restart(chart.view(), 1.0);
    assert_eq!(
        due(&mut feed, &chart, 99.0, Some(4.0)),
        [
            (-1.0, Appeared(0)),
            (0.0, Due::CueAppeared(0)),
            (1.0, Reached(0)),
            (2.0, Due::Cue(0))
        ]
    );
}

#[test]
fn a_note_appended_after_the_finish_comes_at_the_new_tempo() {
    let (mut feed, mut chart) = fed();
    due(&mut feed, &chart, 5.0, None);
    chart
        .apply(&LiveEdit::append(&Note::new(14.0, 0, 0.0)))
        .unwrap();
    chart
        .apply(&LiveEdit::ChangeTempo {
            beat: 10.0,
            bpm: 60.0,
        })
        .unwrap();
    assert_eq!(
        due(&mut feed, &chart, 99.0, None),
        [(7.0, Appeared(2)), (9.0, Reached(2)), (9.0, Finished)]
    );
}
