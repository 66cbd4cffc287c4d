//! A new project that holds the addon and one song, as a designer's first project does.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::{Workspace, project};

/// With what has been imported, the editor's first start logs nothing.
const CONTENTS: [&str; 5] = [
    "addons/rhythm",
    "songs/paper_comets",
    "rhythm.gdextension",
    ".godot/imported",
    ".godot/extension_list.cfg",
];
/// A game that the editor starts has no window either.
const SETTINGS: &str = r#"config_version=5

[editor]

run/main_run_args="--headless"

[editor_plugins]

enabled=PackedStringArray("res://addons/rhythm/plugin.cfg", "res://addons/driver/plugin.cfg")

[rendering]

renderer/rendering_method="gl_compatibility"
"#;
const DRIVER: &str = r#"[plugin]
name="Driver"
description=""
author=""
version=""
script="plugin.gd"
"#;
/// Does what `--script` does, with which the editor always leaks at exit.
const DRIVER_SCRIPT: &str = r#"@tool
extends EditorPlugin
func _ready():
    get_tree().set_script(load(SCRIPT))
    get_tree().call_deferred("_initialize")
"#;

impl Workspace {
    /// Makes such a project in `folder`, where the editor may change what it likes. When it opens,
    /// it runs `script`, a tool script that extends `SceneTree`.
    pub fn make_scratch_project(&self, folder: &Path, script: &Path) -> Result<()> {
        let demo = self.project();
        for path in CONTENTS {
            project::copy(&demo, &project::files(&demo, path)?, folder)?;
        }
        let driver = folder.join("addons/driver");
        fs::create_dir(&driver)?;
        fs::write(driver.join("plugin.cfg"), DRIVER)?;
        let source = DRIVER_SCRIPT.replace("SCRIPT", &serde_json::to_string(script)?);
        fs::write(driver.join("plugin.gd"), source)?;
        Ok(fs::write(folder.join("project.godot"), SETTINGS)?)
    }
}
