//! Seeks, loops, and edits in play.

use rhythm_core::chart::{Chart, LiveEdit, Note};
use rhythm_core::judge::{Act, Event};
use rhythm_core::tempo::TempoMap;

use super::table::*;
use crate::heap;

const LOOP: Act = Act::Loop(Some([1000.0, 3000.0]));

fn five_notes() -> Table {
    Table::lanes(taps([0, 1000, 2000, 3000, 4000]))
}

#[test]
fn a_skip_gives_no_result_to_what_it_jumps_over() {
    five_notes()
        .press(0, 0)
        .to(1050)
        .act(Act::Skip(ms(4000)))
        .tells("0 perfect +0, 4 miss, finished");
    Table::lanes(chart([(0, 0, 1000)]))
        .press(0, 0)
        .act(Act::Skip(ms(2000)))
        .tells("0 perfect +0, finished");
}

#[test]
fn a_rewind_makes_what_follows_pending_again() {
    let mut table = Table::lanes(taps([0, 1000, 2000]));
    table
        .press(0, 0)
        .press(0, 1000)
        .act(Act::Rewind(ms(1000)))
        .press(0, 1010);
    table.tells("0 perfect +0, 1 perfect +0, 1 perfect +10, 2 miss, finished");
}

#[test]
fn notes_can_be_hit_across_a_wrap_and_each_is_judged_once_a_pass() {
    let mut table = Table::lanes(chart([(1000, 0, 0), (2980, 1, 0), (3000, 2, 0)]));
    table
        .act(LOOP)
        .press(0, 1000)
        .press(0, 2990)
        .to(3000)
        .act(Act::Wrap)
        .press(1, 1010);
    table
        .to(3000)
        .act(Act::Wrap)
        .to(2000)
        .act(Act::Loop(None))
        .tells(
            "0 perfect +0, 0 perfect -10, 1 perfect +30, 1 miss, 0 miss, 1 miss, 2 miss, finished",
        );
}

#[test]
fn a_loop_cuts_a_hold_short() {
    let mut table = Table::lanes(chart([(2000, 0, 5000)]));
    assert_eq!(
        table.act(LOOP).press(0, 2000).to(3000).story(),
        "0 perfect +0, 0 tail perfect"
    );
}

#[test]
fn a_loop_that_is_already_behind_costs_no_misses() {
    let (skip, rewind) = (Act::Skip(ms(9000)), Act::Rewind(ms(9000)));
    for acts in [[skip.clone(), LOOP], [LOOP, skip], [LOOP, rewind]] {
        let mut table = five_notes();
        for act in acts {
            table.game.act(table.chart.view(), act);
        }
        table
            .to(9020)
            .act(Act::Wrap)
            .press(0, 1000)
            .press(0, 2000)
            .press(0, 2990);
        assert_eq!(table.story(), "1 perfect +0, 2 perfect +0, 1 perfect -10");
    }
    let mut table = five_notes();
    table
        .act(Act::Auto(true))
        .to(3500)
        .act(LOOP)
        .to(3520)
        .act(Act::Wrap)
        .to(1500);
    assert_eq!(
        table.story(),
        "0 perfect, 1 perfect, 2 perfect, 3 perfect, 1 perfect"
    );
}

#[test]
fn a_change_of_tempo_moves_the_notes_and_tails_after_it_but_not_the_source() {
    let notes = chart([(0, 0, 2000), (3000, 1, 0)]);
    let mut table = Table::lanes(notes.clone());
    table
        .press(0, 0)
        .act(change_tempo(1000, 30_000.0))
        .release(0, 2990)
        .press(1, 5000);
    table.tells("0 perfect +0, 0 tail perfect -10, 1 perfect +0, finished");
    assert_eq!(**table.game.source(), notes);
}

#[test]
fn a_note_appended_on_hearing_of_the_last_one_puts_off_the_finish() {
    let mut table = Table::lanes(taps([0]));
    table.game.advance(table.chart.view(), ms(500));
    table.events.extend(table.game.next_event());
    table
        .act(append(1000, 2))
        .press(2, 1000)
        .tells("0 miss, 1 perfect +0, finished");
}

#[test]
fn an_empty_chart_finishes_as_the_song_starts_and_again_after_more_notes() {
    let mut table = Table::lanes(taps([]));
    assert_eq!(table.to(-1).story(), "");
    assert_eq!(
        table.to(0).act(append(1000, 0)).to(END).story(),
        "finished, 0 miss, finished"
    );
    assert_eq!(table.replaying().to(0).to(END).story(), "0 miss, finished");
}

#[test]
fn a_refused_edit_leaves_no_mark_on_the_replay() {
    let mut table = Table::lanes(taps([1000]));
    table
        .act(append(f64::NAN, 0))
        .act(append(500, 0))
        .act(append(2000, 9));
    table
        .act(change_tempo(0, f64::INFINITY))
        .tells("0 miss, finished");
}

#[test]
fn a_game_catches_up_with_an_edited_copy_of_its_chart() {
    let mut copy = taps([1000]);
    let mut table = Table::lanes(copy.clone());
    copy.apply(&LiveEdit::append(&Note::new(2000.0, 1, 0.0)))
        .unwrap();
    copy.tempo = TempoMap::steady(30_000.0, 0.0).unwrap();
    table.game.catch_up(copy.view());
    table.chart = copy;
    table
        .press(0, 2000)
        .press(1, 4000)
        .tells("0 perfect +0, 1 perfect +0, finished");
}

#[test]
fn an_endless_game_copies_neither_its_notes_nor_its_tempo_changes_as_it_goes() {
    let allocated_by = |beats: i32| {
        let mut table = Table::lanes(Chart::default());
        table.act(Act::Auto(true));
        let used = heap::used_by(|| {
            for beat in 0..beats {
                table
                    .act(append(beat + 4, 0))
                    .act(change_tempo(beat + 4, f64::from(100 + beat % 2)));
                table.to(table.chart.tempo.beat_to_time(beat.into()) * 1000.0);
            }
        });
        assert_eq!(table.count("perfect"), i64::from(beats - 4));
        assert!(!table.events.contains(&Event::Finished));
        used.allocated / beats as isize
    };
    assert!(allocated_by(16_000) < 2 * allocated_by(250));
}
