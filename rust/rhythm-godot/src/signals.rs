//! The playthrough's events as the nodes' signals.
//!
//! Finding a node by its id and making a `StringName` each cost more than emitting does, so the
//! main thread keeps those that it has used.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use rhythm_core::playthrough::{Event, Id, Interruption};
use rhythm_core::schedule::Ticker;

use crate::data::to_dictionary;
use crate::hit::RhythmHit;
use crate::playthrough::object_of;
use crate::report;

/// Enough for every signal, tier and kind of a game.
const MOST_NAMES: usize = 64;

thread_local! {
    static NODES: RefCell<Vec<Gd<Node>>> = RefCell::default();
    static NAMES: RefCell<Vec<(Box<str>, StringName)>> = RefCell::default();
}

/// Emits an event from the node that it belongs to, unless that has been freed.
pub fn emit(owner: Id, event: Event) {
    if let Event::Refused(fault) = &event {
        return report::error(fault);
    }
    let signal = match &event {
        Event::Tick(tick) => match tick.ticker {
            Ticker::Beat => "beat",
            Ticker::Bar => "bar",
            Ticker::Every(beats) => &every_signal(beats),
        },
        Event::Seeked(_) => "seeked",
        Event::Looped => "looped",
        Event::Jumped => "jumped",
        Event::SongFinished | Event::ChartFinished | Event::GameFinished => "finished",
        Event::Paused => "paused",
        Event::Resumed => "resumed",
        Event::Interrupted(_) => "interrupted",
        Event::NoteAppeared(_) => "note_appeared",
        Event::NoteReached(_) => "note_reached",
        Event::NotesCleared => "notes_cleared",
        Event::CueAppeared(_) => "cue_appeared",
        Event::CueReached(_) => "cue_reached",
        Event::Judged { .. } => "judged",
        Event::Ticked(_) => "ticked",
        Event::StrayPressed(_) => "stray_pressed",
        Event::LanePressed(_) => "lane_pressed",
        Event::LaneReleased(_) => "lane_released",
        Event::LifeDepleted => "life_depleted",
        Event::Refused(_) => return,
    };
    let signal = name(signal);
    // Most signals have no handler, and then need no arguments either.
    let Some(mut node) = node_of(owner).filter(|node| node.has_connections(&signal)) else {
        return;
    };
    let mut emit = |arguments: &[Variant]| match Engine::singleton().is_editor_hint() {
        true => emit_to_tools(&mut node, &signal, arguments),
        false => _ = node.emit_signal(&signal, arguments),
    };
    match event {
        Event::Tick(tick) => emit(vslice![tick.index]),
        Event::Seeked(time) => emit(vslice![time]),
        Event::Interrupted(reason) => emit(vslice![name_of(reason)]),
        Event::CueReached(cue) => emit(vslice![
            StringName::from(&cue.name),
            to_dictionary(&cue.data)
        ]),
        Event::Judged { .. } => emit(vslice![RhythmHit::of(Some(&event))]),
        Event::NoteAppeared(index)
        | Event::NoteReached(index)
        | Event::CueAppeared(index)
        | Event::Ticked(index)
        | Event::StrayPressed(index)
        | Event::LanePressed(index)
        | Event::LaneReleased(index) => emit(vslice![index as i64]),
        _ => emit(&[]),
    }
}

/// The name of the signal that comes every so many beats.
pub fn every_signal(beats: f64) -> String {
    format!("every_{beats}")
}

/// A name that is needed again and again.
pub fn name(text: &str) -> StringName {
    NAMES.with_borrow_mut(|names| {
        if let Some((_, name)) = names.iter().find(|(known, _)| **known == *text) {
            return name.clone();
        }
        let name = StringName::from(text);
        if godot::sys::is_main_thread() {
            names.truncate(MOST_NAMES - 1);
            names.insert(0, (text.into(), name.clone()));
        }
        name
    })
}

/// The names must be given back while the engine is still there to take them.
pub fn release_names() {
    NAMES.take();
}

/// A scene may connect a signal straight to `hide` or `queue_free`, which Godot would call in the
/// editor too. A preview must not, so such connections are left out unless a tool script takes them.
fn emit_to_tools(node: &mut Gd<Node>, signal: &StringName, arguments: &[Variant]) {
    let is_tools = |handler: &Callable| -> Option<bool> {
        let script = handler.object()?.get_script()?;
        let name = handler.method_name()?.to_variant();
        let methods = script.clone().get_script_method_list();
        Some(
            script.is_tool()
                && methods.iter_shared().any(|it| {
                    it.get("name")
                        .is_some_and(|it| it.stringify() == name.stringify())
                }),
        )
    };
    let connections = node.get_signal_connection_list(signal);
    let of_the_game = connections.iter_shared().filter_map(|connection| {
        let handler: Callable = connection.get("callable")?.try_to().ok()?;
        let flags: ConnectFlags = connection.get("flags")?.try_to().ok()?;
        (flags.is_set(ConnectFlags::PERSIST) && is_tools(&handler) != Some(true))
            .then_some((handler, flags))
    });
    let left_out: Vec<_> = of_the_game.collect();
    left_out
        .iter()
        .for_each(|(handler, _)| node.disconnect(signal, handler));
    node.emit_signal(signal, arguments);
    for (handler, flags) in left_out.iter().filter(|(handler, _)| handler.is_valid()) {
        if node.is_instance_valid() {
            node.connect_flags(signal, handler, *flags);
        }
    }
}

fn node_of(id: Id) -> Option<Gd<Node>> {
    NODES.with_borrow_mut(|nodes| {
        if let Some(node) = nodes
            .iter()
            .find(|node| node.instance_id_unchecked().to_i64() == id)
        {
            return node.is_instance_valid().then(|| node.clone());
        }
        nodes.retain(Gd::is_instance_valid);
        object_of::<Node>(id).inspect(|node| nodes.push(node.clone()))
    })
}

fn name_of(reason: Interruption) -> StringName {
    StringName::from(match reason {
        Interruption::FocusLost => "focus_lost",
        Interruption::Suspended => "suspended",
        Interruption::Stalled => "stalled",
        Interruption::DeviceChanged => "device_changed",
    })
}
