//! Installing into the cache folder, whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::lock;

/// Where downloaded tools are kept.
pub(crate) fn folder() -> Result<PathBuf> {
    let caches = dirs::cache_dir().context("there is no cache folder")?;
    Ok(caches.join("rhythm"))
}

/// Gives the folder `name` in `cache`. If it is missing, `fill(staging, destination)` makes its
/// contents in a staging folder, which is then renamed. Processes take turns, and each clears
/// whatever an interrupted one left.
pub(crate) fn ensure(
    cache: &Path,
    name: &str,
    fill: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<PathBuf> {
    let destination = cache.join(name);
    let _turn = lock::acquire(cache, "install")?;
    if destination.exists() {
        return Ok(destination);
    }
    let prefix = format!("{name}.partial-");
    for entry in fs::read_dir(cache)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            // A child of the interrupted process may still be writing there: leave it for next time.
            fs::remove_dir_all(entry.path()).ok();
        }
    }
    eprintln!("Installing {}", destination.display());
    let staging = tempfile::Builder::new().prefix(&prefix).tempdir_in(cache)?;
    fill(staging.path(), &destination)?;
    fs::rename(staging.path(), &destination)
        .with_context(|| format!("cannot create {}", destination.display()))?;
    Ok(destination)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::thread;

    use anyhow::bail;

    use super::*;

    fn write_engine(staging: &Path, _: &Path) -> Result<()> {
        Ok(fs::write(staging.join("engine"), "whole")?)
    }

    #[test]
    fn failed_and_interrupted_installs_leave_nothing_behind() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let failed = ensure(cache.path(), "godot", |staging, destination| {
            write_engine(staging, destination)?;
            bail!("the download broke off")
        });
        assert!(failed.is_err());
        assert!(!cache.path().join("godot").exists());

        let interrupted = cache.path().join("godot.partial-killed");
        fs::create_dir(&interrupted)?;
        let installed = ensure(cache.path(), "godot", write_engine)?;
        assert_eq!(fs::read_to_string(installed.join("engine"))?, "whole");
        assert!(!interrupted.exists());
        Ok(())
    }

    #[test]
    fn concurrent_callers_share_one_install() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let installs = AtomicU32::new(0);
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    let installed = ensure(cache.path(), "godot", |staging, destination| {
                        installs.fetch_add(1, Ordering::Relaxed);
                        thread::sleep(std::time::Duration::from_millis(20));
                        write_engine(staging, destination)
                    });
                    assert!(installed.unwrap().join("engine").exists());
                });
            }
        });
        assert_eq!(installs.into_inner(), 1);
        Ok(())
    }
}
