//! Keeps Godot from crashing at the end of a project's first `--headless --import`.
//!
//! On finding a new extension, the editor rebuilds its help on a thread. If it quits before that
//! ends, the thread's last step runs on help that has been freed.

use godot::classes::{DisplayServer, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct RhythmFirstImportPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RhythmFirstImportPlugin {
    fn enter_tree(&mut self) {
        if DisplayServer::singleton().get_name() == "headless" {
            // The thread starts after the plugins have been added.
            self.run_deferred_gd(|_| wait_for_help());
        }
    }
}

/// The inspector waits for the help, which its tooltips come from. Nothing waits for it directly.
fn wait_for_help() {
    let Some(mut inspector) = EditorInterface::singleton().get_inspector() else {
        return;
    };
    let edited = inspector.get_edited_object();
    // The inspector holds no reference, and reads the object again as it lets go of it.
    let stand_in = Resource::new_gd();
    inspector.edit(&stand_in);
    inspector.edit(edited.as_ref());
}
