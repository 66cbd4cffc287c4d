//! References between nodes, any of which may be freed at any moment.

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
        self.node
            .as_ref()
            .filter(|node| node.is_instance_valid())
            .cloned()
    }

    pub fn set(&mut self, node: Option<Gd<T>>) {
        (self.node, self.has_complained) = (node, false);
    }

    pub fn is_alive(&self) -> bool {
        self.node.as_ref().is_some_and(Gd::is_instance_valid)
    }

    pub fn is_set(&self) -> bool {
        self.node.is_some()
    }

    pub fn was_freed(&self) -> bool {
        self.is_set() && !self.is_alive()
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

/// Lifts the bind that a virtual method holds on `node`, for something that emits.
pub fn unbound<T: WithBaseField>(node: &mut T, act: impl FnOnce(Gd<T>)) {
    let this = node.to_gd();
    let _lifted = node.base_mut();
    act(this);
}
