//! Actions on the beat, at 60 BPM.

use rhythm_core::chart::Chart;
use rhythm_core::judge::Act;
use rhythm_core::tempo::TempoMap;

use super::table::*;

fn on_beat(table: &mut Table, time: f64, beats: f64) -> &mut Table {
    table.game.judge_beat(table.chart.view(), ms(time), beats);
    table.to(time)
}

fn no_notes() -> Table {
    Table::lanes(Chart::new(1, TempoMap::steady(60.0, 0.0).unwrap()).unwrap())
}

#[test]
fn an_action_is_graded_against_the_nearest_multiple_and_only_once() {
    let mut table = no_notes();
    for (time, beats) in [
        (955.0, 1.0),
        (1010.0, 0.5),
        (1500.0, 0.5),
        (2100.0, 1.0),
        (3000.0, 2.0),
        (3899.999, 4.0),
    ] {
        on_beat(&mut table, time, beats);
    }
    table.tells("finished, beat perfect -45, beat miss +10, beat perfect +0, beat good +100, beat miss +1000, beat miss -100.001");
    assert_eq!(
        (table.game.score().points, table.game.score().max_combo),
        (700, 2)
    );
}

#[test]
fn a_beat_can_be_played_again_in_the_next_pass_but_not_twice_across_the_wrap() {
    let mut table = no_notes();
    table.act(Act::Loop(Some([0.0, 2.0])));
    on_beat(on_beat(&mut table, 1000.0, 1.0), 1990.0, 1.0)
        .to(2000)
        .act(Act::Wrap);
    on_beat(on_beat(&mut table, 10.0, 1.0), 1000.0, 1.0);
    assert_eq!(
        table.story(),
        "beat perfect +0, beat perfect -10, beat miss +10, beat perfect +0"
    );
}
