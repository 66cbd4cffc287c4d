//! Between the name that a chart has for its audio and the full path.
//!
//! A chart outside the project may come from a stranger, so it reaches only the game's own audio
//! and what is in or under its folder.

use godot::classes::{ProjectSettings, ResourceUid};
use godot::prelude::*;
use rhythm_core::Invalid;

const PROJECT: &str = "res://";

pub fn is_in_project(path: &str) -> bool {
    path.starts_with(PROJECT)
}

/// Whether a name begins at a root, a drive or a scheme.
pub fn is_full(name: &str) -> bool {
    GString::from(name).is_absolute_path()
}

/// The inspector's file picker gives a `uid://`, which means nothing outside this project.
pub fn without_uid(path: &GString) -> String {
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) {
        return uids.get_id_path(id).to_string();
    }
    path.to_string()
}

/// The folder that a file is in, as `res://` if it is in the project. No path has no folder.
pub fn folder_of(path: &GString) -> String {
    if path.is_empty() {
        return String::new();
    }
    ProjectSettings::singleton()
        .localize_path(path)
        .get_base_dir()
        .to_string()
}

/// The full path for `name` in a chart from `folder`, which is empty for a chart made in code.
pub fn resolve(folder: &str, name: &str) -> Result<String, Invalid> {
    let refuse = |cause: &str| Invalid(format!("audio \"{name}\" {cause}"));
    let name = name.replace('\\', "/");
    let (root, steps) = if let Some(steps) = name.strip_prefix(PROJECT) {
        (PROJECT, steps.to_owned())
    } else if folder.is_empty() {
        let cause = "needs a full path, because the chart has no file for it to be beside";
        return is_full(&name).then_some(name).ok_or_else(|| refuse(cause));
    } else if is_full(&name) {
        return Err(refuse("must be relative to the chart"));
    } else if let Some(within) = folder.strip_prefix(PROJECT) {
        (PROJECT, format!("{within}/{name}"))
    } else {
        (folder, name)
    };
    let mut kept = Vec::new();
    for step in steps.split('/') {
        match step {
            "" | "." => {}
            ".." if root != PROJECT => {
                return Err(refuse("must be in or under the chart's folder"));
            }
            ".." => drop(
                kept.pop()
                    .ok_or_else(|| refuse("must be inside the project"))?,
            ),
            _ => kept.push(step),
        }
    }
    Ok(join(root, &kept.join("/")))
}

/// The name by which a chart in `folder` reaches `path`, if [`resolve`] allows any.
pub fn name_from(folder: &str, path: &str) -> Option<String> {
    let mut above = GString::from(folder);
    let mut climb = String::new();
    // Within the project this ends at its root at the latest.
    while is_in_project(folder)
        && is_in_project(path)
        && !path.starts_with(&join(&above.to_string(), ""))
    {
        above = above.get_base_dir();
        climb += "../";
    }
    match path.strip_prefix(&join(&above.to_string(), "")) {
        Some(rest) => Some(climb + rest).filter(|name| resolve(folder, name).is_ok()),
        None => is_in_project(path).then(|| path.into()),
    }
}

pub fn join(folder: &str, name: &str) -> String {
    let separator = if folder.ends_with('/') { "" } else { "/" };
    format!("{folder}{separator}{name}")
}
