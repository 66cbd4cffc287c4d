//! The notices of the crates that are linked into the extension.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::Workspace;
use crate::command::CommandExt;
use crate::workspace::cargo;

const HEADING: &str = "Rhythm's libraries contain the Rust standard library (MIT OR Apache-2.0) \
and these crates, all unchanged.\nThe source of each is at the address beside it.\n\n";

/// A list of the crates, then each distinct licence text with the crates that carry it.
pub fn notices(workspace: &Workspace) -> Result<String> {
    let ask = |arguments: &str| {
        let mut command = cargo();
        command.current_dir(workspace.root());
        command.args(arguments.split(' ')).read()
    };
    let tree = ask("tree -p rhythm-godot --edges normal,no-proc-macro --target all --prefix none")?;
    let linked: HashSet<&str> = tree.lines().collect();
    let metadata: Value = serde_json::from_str(&ask("metadata --format-version 1")?)?;
    let mut notices = String::from(HEADING);
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        // Our own crates are followed by their folders in the tree, so they match nothing.
        if !linked.contains(name.as_str()) {
            continue;
        }
        let (licence, source) = (field("license"), field("repository"));
        writeln!(notices, "{name}: {licence}; {source}")?;
        let folder = Path::new(field("manifest_path")).with_file_name("");
        for text in licence_texts(&folder).with_context(|| name.clone())? {
            texts.entry(text).or_default().push(name.clone());
        }
    }
    for (text, names) in texts {
        write!(notices, "\n\n==== {} ====\n\n{text}\n", names.join(", "))?;
    }
    Ok(notices)
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_notice = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].map(|stem| name.contains(stem));
        if is_notice.contains(&true) && entry.path().is_file() {
            texts.push(fs::read_to_string(entry.path())?.trim().to_owned());
        }
    }
    Ok(texts)
}
