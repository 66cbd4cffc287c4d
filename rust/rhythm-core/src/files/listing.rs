//! What a folder holds, indexed so that a loosely spelled name is found at once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::Files;
use super::names::{fold, is_audio, is_junk};

/// Folders with this many entries are remembered. Else each song or key sound in one would list them all.
const LARGE: usize = 16;
const REMEMBERED: usize = 16;

/// The large folders that were used last, the latest at the end.
static RECENT: Mutex<Vec<Remembered>> = Mutex::new(Vec::new());

/// A file or a folder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name in its folder.
    pub name: String,
    /// A link counts as what it leads to.
    pub is_folder: bool,
}

/// A folder's entries, without what systems leave there for themselves.
pub(crate) struct Listing {
    /// By name.
    pub entries: Vec<Entry>,
    /// The names of the audio files.
    pub sounds: Vec<String>,
    by_folded_name: HashMap<String, usize>,
}

impl Listing {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.retain(|entry| !is_junk(&entry.name, entry.is_folder));
        entries.sort();
        entries.dedup();
        let sounds = (entries.iter()).filter(|it| !it.is_folder && is_audio(&it.name));
        let backwards = entries.iter().enumerate().rev();
        Self {
            sounds: sounds.map(|entry| entry.name.clone()).collect(),
            by_folded_name: backwards.map(|(at, it)| (fold(&it.name), at)).collect(),
            entries,
        }
    }

    /// The listing of `folder`, which is read again only if it is small or may have changed.
    pub fn of(files: &dyn Files, folder: &str) -> Arc<Self> {
        let on_disk = files.on_disk(folder);
        let modified = (on_disk.as_ref()).and_then(|it| it.metadata().ok()?.modified().ok());
        let key = on_disk.unwrap_or_else(|| folder.into());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent().extract_if(.., |it| it.folder == key).last();
        let current = known.filter(|it| it.is_current(modified));
        let current = current.unwrap_or_else(|| Remembered {
            folder: key,
            modified,
            listed: SystemTime::now(),
            listing: Arc::new(Self::new(files.entries(folder))),
        });
        let listing = Arc::clone(&current.listing);
        if listing.entries.len() >= LARGE {
            let mut recent = recent();
            recent.push(current);
            if recent.len() > REMEMBERED {
                recent.remove(0);
            }
        }
        listing
    }

    /// The entry with exactly this name, or else the first that [folds](fold) to the same.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let exact = self.entries.binary_search_by(|it| (*it.name).cmp(name));
        let loose = || self.by_folded_name.get(&fold(name)).copied();
        exact.ok().or_else(loose).map(|index| &self.entries[index])
    }
}

struct Remembered {
    folder: PathBuf,
    modified: Option<SystemTime>,
    listed: SystemTime,
    listing: Arc<Listing>,
}

impl Remembered {
    fn is_current(&self, modified: Option<SystemTime>) -> bool {
        let Some(time) = modified else {
            // A folder of an exported game has no date, and changes only when a pack is loaded.
            return self.listed.elapsed().is_ok_and(|age| age.as_secs() < 1);
        };
        // A second change within one tick of the file system's clock leaves the date as it was.
        let date = time.duration_since(SystemTime::UNIX_EPOCH);
        let is_coarse = date.is_ok_and(|date| date.subsec_nanos() == 0);
        let tick = Duration::from_millis(if is_coarse { 2000 } else { 50 });
        let apart = self.listed.duration_since(time);
        modified == self.modified && apart.unwrap_or_else(|ahead| ahead.duration()) > tick
    }
}
