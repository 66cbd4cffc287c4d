//! References between nodes, any of which may be freed at any moment.

use std::rc::Rc;

use godot::obj::WithBaseField;
use godot::prelude::*;
use rhythm_core::Invalid;

use crate::report;

/// A node that a designer wired in.
pub struct Link<T: GodotClass> {
    node: Option<Gd<T>>,
    has_complained: bool,
}

impl<T: GodotClass> Default for Link<T> {
    fn default() -> Self {
        Self {
            node: None,
            has_complained: false,
        }
    }
}

impl<T: GodotClass> Link<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        self.node.as_ref().and_then(if_alive)
    }

    pub fn set(&mut self, node: Option<Gd<T>>) {
        (self.node, self.has_complained) = (node, false);
    }

    pub fn is_set(&self) -> bool {
        self.node.is_some()
    }

    pub fn was_freed(&self) -> bool {
        self.is_set() && self.get().is_none()
    }

    /// The node in `property`, such as "Judge.chart_player". Its absence is logged once.
    pub fn require(&mut self, property: &str) -> Option<Gd<T>> {
        let node = self.get();
        if node.is_none() && !std::mem::replace(&mut self.has_complained, true) {
            let cause = if self.is_set() {
                "was freed"
            } else {
                "is not set"
            };
            let class = T::class_id();
            report::error(&Invalid(format!(
                "{property} {cause}: set it to a {class} node"
            )));
        }
        node
    }
}

/// The nodes that are wired to this one.
pub struct Dependents<T: GodotClass>(Rc<[Gd<T>]>);

impl<T: GodotClass> Default for Dependents<T> {
    fn default() -> Self {
        Self(Rc::new([]))
    }
}

impl<T: Inherits<Node>> Dependents<T> {
    pub fn add(&mut self, node: &Gd<T>) {
        self.0 = self.each().chain([node.clone()]).collect();
    }

    pub fn remove(&mut self, node: &Gd<T>) {
        self.0 = self.each().filter(|other| other != node).collect();
    }

    /// Has each look at its link in the next frame, if it has not been freed by then as well.
    pub fn wake(&self) {
        self.each()
            .for_each(|node| node.upcast().set_process_internal(true));
    }

    /// Each is checked only as its turn comes, since the handlers of one may free the next.
    pub fn each(&self) -> impl Iterator<Item = Gd<T>> + use<T> {
        let nodes = Rc::clone(&self.0);
        (0..nodes.len()).filter_map(move |index| if_alive(&nodes[index]))
    }
}

pub fn if_alive<T: GodotClass>(node: &Gd<T>) -> Option<Gd<T>> {
    node.is_instance_valid().then(|| node.clone())
}

/// Lifts the bind that a virtual method holds on `node`, for something that emits.
pub fn unbound<T: WithBaseField>(node: &mut T, act: impl FnOnce(Gd<T>)) {
    let this = node.to_gd();
    let _lifted = node.base_mut();
    act(this);
}
