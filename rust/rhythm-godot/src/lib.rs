//! Rhythm's Godot classes: thin adapters over `rhythm-core`.

mod analyzer;
mod animator;
mod audio;
mod calibrator;
mod chart;
mod chart_player;
mod conductor;
mod data;
mod endless;
mod files;
mod hit;
mod input;
mod judge;
mod link;
mod playthrough;
mod plugin;
mod profile;
mod replay;
mod report;
mod rules;
mod save_file;
mod signals;
mod slim;
mod song_stream;
mod synth;

use godot::prelude::*;

struct Rhythm;

// SAFETY: only the entry point in `slim` starts this, and all that it hands the engine is taken
// back before the classes are unregistered.
#[gdextension(entry_symbol = start_bindings)]
unsafe impl ExtensionLibrary for Rhythm {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => chart::format::register(),
            InitStage::Editor => plugin::add_importer_if_loaded_late(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            song_stream::take_back_all();
            rhythm_analysis::stop_workers();
            signals::release_names();
            audio::wait_for_last_mix();
            chart::format::unregister();
            rules::RhythmRules::release_defaults();
        }
    }
}
