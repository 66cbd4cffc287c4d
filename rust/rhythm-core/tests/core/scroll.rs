use rhythm_core::chart::{Chart, Note, ScrollSpeed};
use rhythm_core::schedule::{Due, Feed};
use rhythm_core::tempo::TempoMap;

/// A note at 6 s, in view for 2 s, with a beat a second.
fn fed(speeds: &[(f64, f64)]) -> (Feed, Chart) {
    let mut chart = Chart::new(4, TempoMap::steady(60.0, 0.0).unwrap()).unwrap();
    chart.add_note(Note::new(6.0, 0, 0.0)).unwrap();
    for &(beat, speed) in speeds {
        chart.add_scroll_speed(ScrollSpeed { beat, speed }).unwrap();
    }
    let mut feed = Feed::new(2.0);
    feed.restart(chart.view(), 0.0);
    (feed, chart)
}

#[test]
fn a_note_appears_where_its_progress_is_0_and_is_reached_on_time() {
    for (speeds, appears, at_5) in [
        (vec![], 4.0, 0.5),
        (vec![(0.0, 9.0), (0.0, 2.0)], 5.0, 0.0),
        (vec![(4.0, 0.5)], 3.0, 0.75),
        (vec![(5.0, 1.0), (2.0, 0.0)], 1.0, 0.5),
        (vec![(3.0, 0.0)], 1.0, 1.0),
        (vec![(6.0, 50.0)], 4.0, 0.5),
    ] {
        let (mut feed, chart) = fed(&speeds);
        assert_eq!(
            [appears, 5.0, 6.0].map(|now| feed.progress(6.0, now)),
            [0.0, at_5, 1.0]
        );
        assert_eq!(
            feed.peek(chart.view(), 9.0, None),
            Some((appears, Due::Appeared(0)))
        );
        feed.take(chart.view(), Due::Appeared(0));
        assert_eq!(
            feed.peek(chart.view(), 9.0, None),
            Some((6.0, Due::Reached(0)))
        );
    }
}

#[test]
fn speeds_can_be_ignored_and_follow_a_new_tempo() {
    let (mut feed, mut chart) = fed(&[(4.0, 0.5)]);
    chart.tempo = TempoMap::steady(120.0, 0.0).unwrap();
    feed.follow(chart.view());
    assert_eq!(feed.appears_at(3.0), 0.5);
    feed.ignores_scroll_speeds = true;
    feed.restart(chart.view(), 0.0);
    assert_eq!((feed.appears_at(3.0), feed.progress(3.0, 2.0)), (1.0, 0.5));
}

#[test]
fn a_backward_or_doubled_speed_is_refused() {
    let refusal = |speeds: [f64; 2]| {
        let speeds = speeds.map(|speed| ScrollSpeed { beat: 1.0, speed });
        Chart::default()
            .set_scroll_speeds(speeds.into())
            .unwrap_err()
            .0
    };
    assert_eq!(
        refusal([1.0, -1.0]),
        "scroll_speeds[1]: speed must be from 0 to 10000, not -1"
    );
    assert_eq!(
        refusal([1.0, 2.0]),
        "scroll_speeds has two entries on beat 1"
    );
}
