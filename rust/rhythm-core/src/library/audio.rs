//! Finding the audio that another game's chart means, as leniently as that game does.

use std::io::Read;

use super::Location;
use crate::Invalid;
use crate::files::names::{AUDIO_EXTENSIONS, Route, is_full, split_extension};
use crate::files::{Files, Listing, join, unreadable};
use crate::format::{AudioSearch, Folder, Format, used_instead};
use crate::storage::check_size;

pub struct Search<'a> {
    pub files: &'a dyn Files,
    pub location: &'a Location,
    pub format: Format,
    pub chart_file: &'a str,
}

impl Search<'_> {
    /// The name of the file to play for a chart that states `stated`, which may be empty. A file that
    /// is missing keeps its name, and one that is out of reach has none.
    pub fn find(&self, stated: &str, warnings: &mut Vec<String>) -> String {
        // A path on its author's computer says only what the file is called.
        let name = match is_full(stated) {
            true => stated.rsplit(['/', '\\']).next().unwrap_or_default(),
            false => stated,
        };
        let exact = self.spelled_loosely(name);
        let is_as_stated = stated.is_empty() || exact.is_some() && name == stated;
        let found = exact.or_else(|| self.substitute(name));
        let audio = found.as_deref().unwrap_or(stated);
        if audio.is_empty() {
            return String::new();
        }
        let refusal = match self.location.resolve(self.files, audio) {
            // Only Rhythm's own charts may name the game's audio.
            Ok(_) if is_full(audio) => format!("\"{audio}\" must be relative to the chart"),
            Err(refusal) => refusal.0,
            Ok(_) => {
                warnings.extend(
                    (found.is_some() && !is_as_stated).then(|| used_instead(stated, audio)),
                );
                return audio.into();
            }
        };
        warnings.push(format!("the audio is left out: {refusal}"));
        String::new()
    }

    /// The true name of a file, whatever the letter case and the accents of each step.
    pub fn spelled_loosely(&self, name: &str) -> Option<String> {
        let route = Route::of(name).ok()?;
        let mut folder = route.top(&self.location.folder)?.to_owned();
        let (mut found, mut is_folder) = ("../".repeat(route.climbs), true);
        for step in route.steps {
            let listing = Listing::of(self.files, &folder);
            let entry = listing.find(step)?;
            (folder, found) = (join(&folder, &entry.name), join(&found, &entry.name));
            is_folder = entry.is_folder;
        }
        (!is_folder).then_some(found)
    }

    /// The sound for a chart that names none, or one that is not there.
    fn substitute(&self, name: &str) -> Option<String> {
        let in_any_format = |name: &str| {
            let (stem, _) = split_extension(name);
            let mut endings = AUDIO_EXTENSIONS.iter();
            endings.find_map(|ending| self.spelled_loosely(&format!("{stem}.{ending}")))
        };
        let takes_any = self.format.audio_search() == AudioSearch::AnyInFolder;
        if !name.is_empty() {
            let converted = in_any_format(name);
            // A chart that borrows another folder's song has, at most, a clip in its own.
            let is_own = Route::of(name).is_ok_and(|route| route.climbs == 0);
            if converted.is_some() || !takes_any || !is_own {
                return converted;
            }
        }
        if self.format.audio_search() == AudioSearch::Stated {
            return None;
        }
        in_any_format(self.chart_file).or_else(|| takes_any.then(|| self.only_song())?)
    }

    fn only_song(&self) -> Option<String> {
        let listing = Listing::of(self.files, &self.location.folder);
        let mut songs = listing.sounds.iter().filter(|name| !is_clip(name));
        songs.next().filter(|_| songs.next().is_none()).cloned()
    }
}

impl Folder for Search<'_> {
    fn find(&self, name: &str) -> Option<String> {
        self.spelled_loosely(name)
    }

    fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Invalid> {
        let file = self.files.open(&self.location.resolve(self.files, name)?)?;
        let mut bytes = Vec::new();
        file.take(max_bytes + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        check_size("the file", bytes.len() as u64, max_bytes).map(|()| bytes)
    }
}

/// Whether a sound is named as the clips are that menus play.
fn is_clip(name: &str) -> bool {
    let stem = split_extension(name).0.to_lowercase();
    stem.contains("preview") || ["intro", "sample"].contains(&stem.as_str())
}
