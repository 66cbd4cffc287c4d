//! The extension's own editor plugin, which needs no enabling. It adds the importer, and sees a
//! project through the `--headless --import` in which Godot first finds the extension.

use std::cell::RefCell;

use godot::classes::{DisplayServer, EditorInterface, EditorPlugin, Engine, IEditorPlugin};
use godot::prelude::*;

use crate::chart::import::RhythmChartImporter;

thread_local! {
    static IMPORTER: RefCell<Option<Gd<RhythmChartImporter>>> = const { RefCell::new(None) };
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct RhythmImportPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RhythmImportPlugin {
    fn enter_tree(&mut self) {
        let was_loaded_late = IMPORTER.with_borrow(Option::is_some);
        add_importer(&mut self.base_mut());
        if was_loaded_late && DisplayServer::singleton().get_name() == "headless" {
            self.run_deferred_gd(|_| wait_for_help());
        }
    }

    fn exit_tree(&mut self) {
        if let Some(importer) = IMPORTER.take() {
            self.base_mut().remove_import_plugin(&importer);
        }
    }
}

/// An editor that is already running adds the plugin only after it has listed the kinds of file
/// that it can import, and would pass over the project's charts.
pub fn add_importer_if_loaded_late() {
    let engine = Engine::singleton();
    if engine.is_editor_hint() && engine.get_main_loop().is_some() {
        let mut stand_in = EditorPlugin::new_alloc();
        add_importer(&mut stand_in);
        stand_in.free();
    }
}

fn add_importer(plugin: &mut EditorPlugin) {
    let importer = IMPORTER.take().unwrap_or_else(|| {
        let importer = RhythmChartImporter::new_gd();
        plugin.add_import_plugin(&importer);
        importer
    });
    IMPORTER.set(Some(importer));
}

/// On finding a new extension the editor rebuilds its help on a thread, and it crashes if it quits
/// before that ends. The inspector waits for the help, which its tooltips come from.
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
