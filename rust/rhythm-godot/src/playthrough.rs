//! The engine's side of the core's playthrough: its clocks, and its events as signals.
//!
//! The nodes are handles on one playthrough. A method that emits takes `Gd<Self>` and lets go of
//! its node first, because a handler may call back into any node, or free it.

use godot::classes::{Engine, Time};
use godot::obj::WithBaseField;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playthrough::{Event, Handle, Host, Id, Interruption};
use rhythm_core::schedule::Ticker;

use crate::audio::{SongSource, system_time};
use crate::data::to_dictionary;
use crate::hit::RhythmHit;
use crate::{input, report};

/// A node's way to the playthrough that it is part of.
pub type Song = Handle<Godot>;

#[derive(Clone)]
pub struct Godot;

impl Host for Godot {
    type Source = SongSource;

    fn system_time(&self) -> f64 {
        system_time(&Time::singleton())
    }

    fn frame(&self) -> u64 {
        Engine::singleton().get_process_frames()
    }

    fn input_time(&self) -> Option<f64> {
        input::event_time()
    }

    fn input_handled_until(&self) -> Option<f64> {
        input::handled_until()
    }

    fn press_count(&self) -> u64 {
        input::press_count()
    }

    fn emit(&self, owner: Id, event: Event) {
        if let Event::Refused(fault) = &event {
            return report::error(fault);
        }
        if let Some(node) = object_of(owner) {
            emit_from(node, event);
        }
    }
}

fn emit_from(mut node: Gd<Object>, event: Event) {
    if let Event::Judged { .. } = event {
        let signal = StringName::from("judged");
        // The hit is most of what a note costs, and an opponent's Judge often has no handler.
        if node.has_connections(&signal) {
            node.emit_signal(&signal, vslice![RhythmHit::of(Some(&event))]);
        }
        return;
    }
    let mut emit = |signal: &str, arguments: &[Variant]| _ = node.emit_signal(signal, arguments);
    match event {
        Event::Tick(tick) => match tick.ticker {
            Ticker::Beat => emit("beat", vslice![tick.index]),
            Ticker::Bar => emit("bar", vslice![tick.index]),
            Ticker::Every(beats) => emit(&every_signal(beats), vslice![tick.index]),
        },
        Event::Seeked(time) => emit("seeked", vslice![time]),
        Event::Looped => emit("looped", &[]),
        Event::SongFinished | Event::ChartFinished | Event::GameFinished => emit("finished", &[]),
        Event::Paused => emit("paused", &[]),
        Event::Resumed => emit("resumed", &[]),
        Event::Interrupted(reason) => emit("interrupted", vslice![name_of(reason)]),
        Event::NoteAppeared(note) => emit("note_appeared", vslice![note as i64]),
        Event::NoteReached(note) => emit("note_reached", vslice![note as i64]),
        Event::NotesCleared => emit("notes_cleared", &[]),
        Event::CueAppeared(cue) => emit("cue_appeared", vslice![cue as i64]),
        Event::CueReached(cue) => emit(
            "cue_reached",
            vslice![StringName::from(&cue.name), to_dictionary(&cue.data)],
        ),
        Event::Ticked(note) => emit("ticked", vslice![note as i64]),
        Event::StrayPressed(lane) => emit("stray_pressed", vslice![lane as i64]),
        Event::LanePressed(lane) => emit("lane_pressed", vslice![lane as i64]),
        Event::LaneReleased(lane) => emit("lane_released", vslice![lane as i64]),
        Event::LifeDepleted => emit("life_depleted", &[]),
        Event::Judged { .. } | Event::Refused(_) => {}
    }
}

fn name_of(reason: Interruption) -> StringName {
    StringName::from(match reason {
        Interruption::FocusLost => "focus_lost",
        Interruption::Suspended => "suspended",
        Interruption::Stalled => "stalled",
        Interruption::DeviceChanged => "device_changed",
    })
}

/// The name of the signal that comes every so many beats.
pub fn every_signal(beats: f64) -> String {
    format!("every_{beats}")
}

/// What a playthrough calls an object.
pub fn id_of<T: GodotClass>(object: &Gd<T>) -> Id {
    object.instance_id().to_i64()
}

/// The object that a playthrough calls `id`, unless it has been freed.
pub fn object_of<T: GodotClass>(id: Id) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id)?).ok()
}

/// Has each node look at what it is wired to in the next frame, unless it has been freed as well.
pub fn wake(ids: Vec<Id>) {
    let nodes = ids.into_iter().filter_map(object_of::<Node>);
    nodes.for_each(|mut node| node.set_process_internal(true));
}

/// Refuses a call that emits on another thread, where Godot would drop the node's signals.
pub fn check_thread<T: WithBaseField<Base = Node>>(node: &T) -> Result<(), Invalid> {
    if godot::sys::is_main_thread() || !node.base().is_inside_tree() {
        return Ok(());
    }
    Err(Invalid(
        "it emits signals, so call it on the main thread, as call_deferred() does".into(),
    ))
}
