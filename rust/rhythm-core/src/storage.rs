//! Reading and writing files so that a crash, a full disk or damage loses nothing more.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Invalid;
use crate::files::names::portable;

const REPLACE_TRIES: u32 = 20;
const REPLACE_PAUSE: Duration = Duration::from_millis(25);

/// The largest save file, such as a profile, that is read or written.
pub const MAX_SAVE_BYTES: u64 = 32 << 20;

/// What became of reading a save file.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// It was taken in, or there was none.
    Read,
    /// It was damaged or newer, and now has another name.
    SetAside(Invalid),
    /// It cannot be used and is still there, so it must not be saved over.
    Blocked(Invalid),
}

impl Outcome {
    /// What the player should be told, if anything.
    pub fn problem(&self) -> Option<&Invalid> {
        match self {
            Self::Read => None,
            Self::SetAside(reason) | Self::Blocked(reason) => Some(reason),
        }
    }
}

/// Makes other processes that lock `path` wait until the result is dropped, so that none saves
/// between this one's load and save. The system ends the lock if this process dies.
///
/// The lock is on a file beside `path`, which a save does not replace. There is none where the
/// system has no locks, since saving unguarded is better than not saving.
#[must_use]
pub(crate) fn lock(path: &Path) -> Option<File> {
    let file = File::create(real_path(path).ok()?.with_added_extension("lock")).ok()?;
    file.lock().ok().map(|()| file)
}

/// Refuses what is larger than `limit`, which is a whole number of MiB.
pub(crate) fn check_size(what: &str, bytes: u64, limit: u64) -> Result<(), Invalid> {
    if bytes > limit {
        let limit = limit >> 20;
        return Err(Invalid(format!(
            "{what} is larger than the limit of {limit} MiB"
        )));
    }
    Ok(())
}

/// Gives a save file to `take`, if it is there. One that is refused is set aside.
pub fn load(path: &Path, take: impl FnOnce(&[u8]) -> Result<(), Invalid>) -> Outcome {
    let explain = |cause: String| Invalid(cause).at(path.display());
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_SAVE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => return Outcome::Read,
        Err(error) => return Outcome::Blocked(explain(format!("cannot be read: {error}"))),
    }
    let Err(fault) =
        check_size("the file", bytes.len() as u64, MAX_SAVE_BYTES).and_then(|()| take(&bytes))
    else {
        return Outcome::Read;
    };
    match set_aside(path) {
        Ok(aside) => Outcome::SetAside(explain(format!(
            "{fault}; it was set aside as {}",
            aside.display()
        ))),
        Err(error) => Outcome::Blocked(explain(format!(
            "{fault}; it could not be set aside: {error}"
        ))),
    }
}

/// The contents of a save file.
pub fn to_bytes(value: &impl serde::Serialize) -> Result<Vec<u8>, Invalid> {
    let mut bytes = serde_json::to_vec_pretty(value).map_err(|error| Invalid(error.to_string()))?;
    bytes.push(b'\n');
    check_size("the file", bytes.len() as u64, MAX_SAVE_BYTES).map(|()| bytes)
}

/// Replaces a save file whole, or leaves it as it was.
pub(crate) fn save(path: &Path, value: &impl serde::Serialize) -> Result<(), Invalid> {
    to_bytes(value)
        .and_then(|bytes| {
            write_atomically(path, &bytes).map_err(|error| Invalid(error.to_string()))
        })
        .map_err(|fault| fault.at("cannot be saved").at(path.display()))
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(windows) && portable(&name) != name {
        let cause = Invalid("Windows does not allow that name".into());
        return Err(io::Error::new(ErrorKind::InvalidFilename, cause));
    }
    // Renaming over a link would replace the link and leave its target stale.
    let path = real_path(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let (true, Ok(existing)) = (cfg!(unix), path.metadata()) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    write(&mut draft)?;
    draft.as_file().sync_all()?;
    let mut draft = draft.into_temp_path();
    replace(&draft, &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Windows replaces no file that is held open, as a virus scanner holds a new one for a moment.
fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 0..REPLACE_TRIES {
        match std::fs::rename(draft, path) {
            Err(error) if cfg!(windows) && is_held(&error) => std::thread::sleep(REPLACE_PAUSE),
            outcome => return outcome,
        }
    }
    let cause = Invalid("it is read-only, or open in another program".into());
    Err(io::Error::new(ErrorKind::PermissionDenied, cause))
}

/// Renames a file that could not be read to a free name beside it, and returns that name.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_added_extension("unreadable");
    for number in 2.. {
        if !aside.exists() {
            break;
        }
        aside = path.with_added_extension(format!("unreadable-{number}"));
    }
    std::fs::rename(path, &aside)?;
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rchart");
        write_atomically(&path, b"old").unwrap();
        let result = write_with(&path, |file| {
            file.write_all(b"ne")?;
            Err(io::Error::other("disk full"))
        });
        assert!(result.is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_set_aside_never_replaces_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        let kept = ["first", "second"].map(|text| {
            std::fs::write(&path, text).unwrap();
            set_aside(&path).unwrap()
        });
        assert_eq!(
            kept.map(|path| std::fs::read_to_string(path).unwrap()),
            ["first", "second"]
        );
    }
}
