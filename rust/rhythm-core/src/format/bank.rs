//! The sounds of a chart that is being read. Other games know them by their files alone.

use std::collections::{BTreeMap, HashMap};

use super::tally::{Line, Tally};
use super::text;
use crate::chart::Cue;
use crate::files::names::{first_free, fold, split_extension};

/// The most sounds that are kept.
pub const MAX_SOUNDS: usize = 10_000;
pub const VOLUMES: &str = "volumes of sounds left out";
/// The name of a cue that only plays a sound.
const SOUND_CUE: &str = "sound";

#[derive(Default)]
pub struct Bank {
    /// Files by name, as a chart keeps them.
    pub sounds: BTreeMap<String, String>,
    by_folded_file: HashMap<String, String>,
}

impl Bank {
    /// The name for the sound in `file`, such as `kick` for `kick.wav`. It is empty if it is left out.
    pub fn name_for(&mut self, file: &str, line: Line, tally: &mut Tally) -> String {
        let file = text::one_line(file).replace('\\', "/");
        let folded = fold(&file);
        if let Some(name) = self.by_folded_file.get(&folded) {
            return name.clone();
        }
        if folded.is_empty() {
            return String::new();
        }
        if self.sounds.len() >= MAX_SOUNDS {
            tally.add("sounds past the limit of 10,000 files left out", line);
            return String::new();
        }
        let is_free = |name: &str| !name.is_empty() && !self.sounds.contains_key(name);
        let name = match split_extension(&file).0 {
            stem if is_free(stem) => stem.to_owned(),
            _ => first_free(&file, ' ', "", is_free),
        };
        self.by_folded_file.insert(folded, name.clone());
        self.sounds.insert(name.clone(), file);
        name
    }
}

/// A cue that only plays `sound`, unless that is empty.
pub fn sound_cue(beat: f64, sound: String) -> Option<Cue> {
    (!sound.is_empty()).then(|| Cue {
        beat,
        name: SOUND_CUE.into(),
        sound,
        ..Cue::default()
    })
}

/// Whether a cue does nothing but play a sound.
pub fn is_sound_cue(cue: &Cue) -> bool {
    cue.name == SOUND_CUE && !cue.sound.is_empty() && cue.data.is_empty() && cue.length == 0.0
}
