//! The engine's side of the core's playthrough.
//!
//! The nodes are handles on one playthrough. A method that emits takes `Gd<Self>` and lets go of
//! its node first, because a handler may call back into any node, or free it.

use godot::classes::{Engine, Time};
use godot::obj::WithBaseField;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playthrough::{Event, Handle, Host, Id};

use crate::audio::{Music, system_time};
use crate::{input, signals};

/// A node's way to the playthrough that it is part of.
pub type Song = Handle<Godot>;

#[derive(Clone)]
pub struct Godot;

impl Host for Godot {
    type Source = Music;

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
        signals::emit(owner, event);
    }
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
