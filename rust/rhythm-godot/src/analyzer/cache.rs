//! Analyses kept in a folder, each under the hash of its song.

use std::io::Read;

use godot::classes::hashing_context::HashType;
use godot::classes::{DirAccess, HashingContext};
use godot::global::push_warning;
use godot::prelude::*;
use rhythm_analysis::{Analysis, Error, Progress};

use crate::files;

/// Room for two hours.
const MAX_FILE_BYTES: u64 = 128 << 20;
const HASH_STEP_BYTES: u64 = 1 << 20;

/// Where analyses are kept.
pub struct Cache {
    pub folder: String,
    /// Whether one that an earlier release stored without the leading voice is made again.
    pub needs_lead: bool,
}

impl Cache {
    /// The analysis that is kept for `id`, or else a new one. A file that cannot be read, or is
    /// not of a song that lasts `seconds`, is made again. With no folder or no id, nothing is kept.
    pub fn get_or(
        &self,
        id: &str,
        seconds: f64,
        analyze: impl FnOnce() -> Result<Analysis, Error>,
    ) -> Result<Analysis, Error> {
        let folder = self.folder.as_str();
        if folder.is_empty() || id.is_empty() {
            return analyze();
        }
        let path = GString::from(folder).path_join(&format!("{id}.ranalysis"));
        let kept = files::read(&path, MAX_FILE_BYTES).and_then(|json| Analysis::from_json(&json));
        let will_do = |it: &Analysis| it.lasts(seconds) && !(self.needs_lead && it.lead.is_empty());
        if let Some(analysis) = kept.ok().filter(will_do) {
            return Ok(analysis);
        }
        let analysis = analyze()?;
        DirAccess::make_dir_recursive_absolute(folder);
        if let Err(error) = files::write(&path, analysis.to_json().as_bytes()) {
            push_warning(&[error.at("RhythmAnalyzer.cache_folder").0.to_variant()]);
        }
        Ok(analysis)
    }
}

/// The hash of `length` bytes.
pub fn id(mut bytes: impl Read, length: u64, progress: &Progress) -> Result<String, Error> {
    let mut hash = HashingContext::new_gd();
    hash.start(HashType::SHA256);
    for offset in (0..length).step_by(HASH_STEP_BYTES as usize) {
        progress.check(offset as f64 / length as f64)?;
        let mut piece = PackedByteArray::new();
        piece.resize(HASH_STEP_BYTES.min(length - offset) as usize);
        bytes.read_exact(piece.as_mut_slice())?;
        hash.update(&piece);
    }
    Ok(hash.finish().subarray(..16).hex_encode().to_string())
}
