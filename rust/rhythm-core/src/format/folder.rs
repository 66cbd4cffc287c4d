//! The files around a chart file, for the games whose songs are whole folders.

use super::tally::Tally;
use super::text;
use crate::Invalid;
use crate::files::names::AUDIO_EXTENSIONS;

/// Where a chart file is: on a disk, in a pack, or [nowhere](NoFolder). Names are relative to it.
pub(crate) trait Folder {
    /// The true name of a file that is there, whatever the letter case.
    fn find(&self, name: &str) -> Option<String>;

    /// The contents of a file that was found, unless it is larger than `max_bytes`.
    fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Invalid>;
}

/// The folder of a file that was given as its bytes.
pub(super) struct NoFolder;

impl Folder for NoFolder {
    fn find(&self, _: &str) -> Option<String> {
        None
    }

    fn read(&self, _: &str, _: u64) -> Result<Vec<u8>, Invalid> {
        Err(Invalid("the file is missing".into()))
    }
}

impl dyn Folder + '_ {
    /// The sound that has this name with any ending.
    pub(super) fn sound(&self, stem: &str, tally: &mut Tally) -> Option<String> {
        let with = |ending: &&str| self.find(&format!("{stem}.{ending}"));
        let sound = AUDIO_EXTENSIONS.iter().find_map(with);
        if let (None, Some(opus)) = (&sound, with(&"opus")) {
            tally.add("Opus files left out until converted to Ogg Vorbis", opus);
        }
        sound
    }

    /// The text of a file, if it is there. A refusal names it.
    pub(super) fn text(
        &self,
        name: &str,
        max_bytes: u64,
        tally: &mut Tally,
    ) -> Result<Option<String>, Invalid> {
        let bytes = self.find(name).map(|name| self.read(&name, max_bytes));
        let bytes = bytes.transpose().map_err(|error| error.at(name))?;
        Ok(bytes.map(|bytes| text::decode(&bytes, tally)))
    }
}
