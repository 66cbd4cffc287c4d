//! A playthrough on a simulated device, with handlers that give commands.

mod handlers;
mod meddling;
mod replays;
mod song;

use rhythm_core::chart::{Chart, Note};
use rhythm_core::playthrough::{Event, Id};

use crate::playback::rig::{COARSE, Rig};

/// A level of 120 BPM whose notes are a beat, a lane and a length.
fn level(notes: &[(f64, usize, f64)]) -> Rig {
    let mut chart = Chart::default();
    let notes = notes.iter().map(|it| Note::new(it.0, it.1, it.2));
    chart.set_notes(notes.collect()).unwrap();
    let mut rig = Rig::with_chart(COARSE, None, chart);
    rig.keeps_events = true;
    rig
}

/// What `owner` was told, but for ticks and the notes' travel, such as `0 miss, seeked, finished`.
fn story(rig: &Rig, owners: &[Id]) -> String {
    let tell = |(owner, event): &(Id, Event)| match event {
        _ if !owners.contains(owner) => None,
        Event::Judged { hit, tier, .. } => Some(format!("{} {tier}", hit.note?)),
        Event::Seeked(_) => Some("seeked".into()),
        Event::Jumped => Some("jumped".into()),
        Event::GameFinished => Some("finished".into()),
        Event::Interrupted(reason) => Some(format!("{reason:?}")),
        Event::Refused(_) => Some("refused".into()),
        _ => None,
    };
    let words: Vec<String> = rig.host.state().events.iter().filter_map(tell).collect();
    words.join(", ")
}
