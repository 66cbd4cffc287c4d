//! The value of `--rules`.

use std::io::Read;

use anyhow::{Context, Result};
use rhythm_core::files::{Disk, Files};
use rhythm_core::rules::{MAX_FILE_BYTES, PRESETS, Rules};

pub fn read_rules(name: &str) -> Result<Rules> {
    let read = || {
        let file = Disk::default().open(name).with_context(|| {
            format!(
                "it is no preset ({}), and no file of rules",
                PRESETS.join(", ")
            )
        })?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Rules::from_json(&bytes)?)
    };
    Rules::preset(name).or_else(|_| read().with_context(|| format!("--rules {name}")))
}
