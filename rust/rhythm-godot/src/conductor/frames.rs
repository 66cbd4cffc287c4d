//! Runs the playthrough once a frame, and once more as the system suspends the game.

use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::Conductor;
use crate::input;
use crate::link::unbound;
use crate::playthrough::Song;

const FRAME_SIGNAL: &str = "process_frame";
/// No signal reports a change of device, so it is looked at this often.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// What runs a conductor that is in the tree.
pub struct Frames {
    hook: Callable,
    last_node: Option<Gd<RhythmTapLastNode>>,
}

impl Conductor {
    /// Runs on the tree's signal rather than a notification, during which the node is bound and
    /// could not be freed. It also puts the signals ahead of every `_process`.
    pub(super) fn join_frames(&mut self) {
        if self.frames.is_some() {
            return;
        }
        let (mut this, mut tree) = (self.to_gd(), self.base().get_tree());
        input::start(tree.clone());
        let (song, mut next_look) = (self.song.clone(), Instant::now());
        let hook = Callable::from_linked_fn("Conductor", &this.clone(), move |_| {
            let now = Instant::now();
            if now >= next_look {
                next_look = now + BETWEEN_LOOKS;
                let mut this = this.bind_mut();
                this.add_last_node();
                this.look_at_device();
            }
            if song.run_frame() {
                input::want_polling();
            }
        });
        // As the editor closes, the bindings warn of each bare Rust callable that was connected.
        let hook = hook.bind(vslice![0]);
        tree.connect(FRAME_SIGNAL, &hook);
        self.frames = Some(Frames {
            hook,
            last_node: None,
        });
    }

    pub(super) fn leave_frames(&mut self) {
        if let Some(Frames { hook, last_node }) = self.frames.take() {
            self.base().get_tree().disconnect(FRAME_SIGNAL, &hook);
            if let Some(mut node) = last_node.filter(Gd::is_instance_valid) {
                node.queue_free();
            }
        }
    }

    /// It waits for a frame, because the root is busy while a scene enters the tree.
    fn add_last_node(&mut self) {
        if self
            .frames
            .as_ref()
            .is_some_and(|it| it.last_node.is_none())
            && let Some(mut root) = self.base().get_tree().get_root()
            && let Some(frames) = &mut self.frames
            && !Engine::singleton().is_editor_hint()
        {
            let song = self.song.clone();
            let node = Gd::from_init_fn(|base| RhythmTapLastNode { song, base });
            root.add_child_ex(&node).internal(InternalMode::BACK).done();
            frames.last_node = Some(node);
        }
    }
}

/// A notification locks the nodes above the one that is getting it, so signals that follow from one
/// wait for the next frame. A suspended game may never have another. This node is told of the
/// suspension after all scenes, when their handlers may change them again.
#[derive(GodotClass)]
#[class(tool, internal, no_init, base = Node)]
struct RhythmTapLastNode {
    song: Song,
    base: Base<Node>,
}

#[godot_api]
impl INode for RhythmTapLastNode {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::APPLICATION_PAUSED {
            let song = self.song.clone();
            unbound(self, |_| song.deliver_queued());
        }
    }
}
