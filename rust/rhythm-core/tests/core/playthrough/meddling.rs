//! Random commands, from frames and from inside events.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use rhythm_core::judge::{Score, Script};
use rhythm_core::playthrough::{Control, Event, Playthrough};
use rhythm_core::schedule::Ticker;

use super::level;
use crate::playback::rig::*;

const NOTE_COUNT: usize = 24;

fn meddle(song: &Song, random: &mut Rng) {
    let (now, lane) = (song.with(Playthrough::song_time), random.usize(0..4));
    match random.u8(0..16) {
        0 => song.seek((now + random.f64() - 0.7).max(0.0)),
        1 => song.pause(),
        2..=4 => _ = song.run(|it| it.resume(0.0)),
        5 => song.with(|it| it.set_rate(0.5 + random.f64())).unwrap(),
        6 => song.with(|it| {
            let beat = it.tempo().time_to_beat(now).ceil() + 8.0;
            it.change_tempo(beat, 100.0 + 60.0 * random.f64()).unwrap();
        }),
        7 => song.with(|it| it.player(PLAYER).unwrap().settings.auto_hit = random.u8(0..4) == 0),
        _ => song.move_lane(PLAYER, Control::Script, lane, random.bool()),
    }
}

/// Checks each pass, from one seek to the next, and gives the notes that had a result in the last.
fn check_passes(events: &[(i64, Event)]) -> BTreeSet<usize> {
    let (mut results, mut reached, mut beat) = (BTreeSet::new(), None, None);
    let mut has_jumped = false;
    for (_, event) in events {
        match event {
            // It is the first that a jump announces.
            Event::NotesCleared => {
                (results, reached, beat, has_jumped) = (BTreeSet::new(), None, None, true)
            }
            Event::Judged { hit, .. } => {
                assert!(
                    results.insert((hit.note.unwrap(), hit.is_tail)),
                    "{hit:?} came twice"
                );
            }
            Event::NoteReached(note) => {
                let last = reached.replace(*note);
                assert!(
                    last.is_none_or(|last| last + 1 == *note),
                    "note {note} after {last:?}"
                );
            }
            Event::Tick(tick) if tick.ticker == Ticker::Beat => {
                let last = beat.replace(tick.index);
                assert!(last.is_none_or(|last| last + 1 == tick.index));
                // Note n is on beat n / 2, and a beat comes before its note.
                assert!(reached.is_none_or(|note| (note as i64) < 2 * tick.index));
            }
            _ => {}
        }
    }
    assert!(has_jumped);
    results.into_iter().map(|(note, _)| note).collect()
}

fn replayed_score(rig: &Rig) -> Score {
    let source = rig.with(|it| Arc::clone(it.game(PLAYER).unwrap().source()));
    let (mut script, mut game) = Script::new(source, &rig.replay()).unwrap();
    script.advance(&mut game, i64::MAX);
    while game.next_event().is_some() {}
    game.score().clone()
}

#[test]
fn whatever_handlers_do_each_note_has_one_result_in_a_pass_and_the_replay_agrees() {
    for seed in 0..150 {
        let notes: Vec<_> = (0..NOTE_COUNT)
            .map(|at| (at as f64 / 2.0, at % 4, f64::from(at % 5 == 0)))
            .collect();
        let mut rig = level(&notes);
        let mut random = Rng::with_seed(seed);
        let seeds = Arc::new(Mutex::new(random.fork()));
        rig.handle(move |song, _, _| {
            let mut random = seeds.lock().unwrap().fork();
            if random.u8(0..4) == 0 {
                meddle(song, &mut random);
            }
        });
        rig.play(0.0);
        for _ in 0..100 {
            rig.freeze(0.1 * random.f64());
            rig.frame();
            meddle(&rig.song, &mut random);
        }
        // One whole pass, in which handlers only press.
        let seeds = Mutex::new(random.fork());
        rig.handle(move |song, _, event| {
            if let Event::NoteReached(note) = event {
                let is_down = seeds.lock().unwrap().bool();
                song.move_lane(PLAYER, Control::Script, note % 4, is_down);
            }
        });
        rig.song.run(|it| it.resume(0.0));
        rig.run_to(1.0);
        rig.seek(0.0);
        rig.run_to(9.0);
        let judged = check_passes(&rig.host.state().events);
        assert!(judged.into_iter().eq(0..NOTE_COUNT), "seed {seed}");
        assert_eq!(replayed_score(&rig), rig.score(), "seed {seed}");
    }
}
