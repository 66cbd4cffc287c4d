//! Taking turns with other processes.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

/// Waits for the lock called `name` in `folder`. It is held until the file closes, so a process
/// that is killed leaves no stale lock.
pub(crate) fn acquire(folder: &Path, name: &str) -> Result<File> {
    let path = folder.join(format!("{name}.lock"));
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(&path))
        .with_context(|| format!("cannot create {}", path.display()))?;
    if file.try_lock().is_err() {
        eprintln!("Waiting for another {name} to finish");
        file.lock()
            .with_context(|| format!("cannot lock {}", path.display()))?;
    }
    Ok(file)
}
