//! References between nodes, any of which may be freed at any moment.

use std::marker::PhantomData;

use godot::prelude::*;
use rhythm_core::Invalid;

use crate::report;

/// A node that a designer wired in.
pub struct Link<T> {
    id: Option<InstanceId>,
    has_complained: bool,
    class: PhantomData<T>,
}

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self {
            id: None,
            has_complained: false,
            class: PhantomData,
        }
    }
}

impl<T: GodotClass> Link<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.id?).ok()
    }

    pub fn set(&mut self, node: Option<Gd<T>>) {
        *self = Self {
            id: node.map(|node| node.instance_id()),
            ..Self::default()
        };
    }

    pub fn was_freed(&self) -> bool {
        self.id.is_some_and(|id| !id.lookup_validity())
    }

    /// The node in `property`, such as "Judge.chart_player". Its absence is logged once.
    pub fn require(&mut self, property: &str) -> Option<Gd<T>> {
        let node = self.get();
        if node.is_none() && !std::mem::replace(&mut self.has_complained, true) {
            let cause = if self.id.is_some() {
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
pub struct Dependents<T>(Vec<InstanceId>, PhantomData<T>);

impl<T> Default for Dependents<T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T: GodotClass> Dependents<T> {
    pub fn add(&mut self, id: InstanceId) {
        self.remove(id);
        self.0.push(id);
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.0
            .retain(|other| *other != id && other.lookup_validity());
    }

    /// Each is looked up only as its turn comes, since the handlers of one may free the next.
    pub fn each(&self) -> impl Iterator<Item = Gd<T>> + use<T> {
        self.0
            .clone()
            .into_iter()
            .filter_map(|id| Gd::try_from_instance_id(id).ok())
    }
}
