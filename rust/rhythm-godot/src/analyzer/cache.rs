//! Analyses kept in a folder, each under the hash of its song.

use godot::classes::hashing_context::HashType;
use godot::classes::{DirAccess, HashingContext};
use godot::global::push_warning;
use godot::prelude::*;
use rhythm_analysis::{Analysis, Error};
use rhythm_core::files::join;

use super::worker::Progress;
use crate::files;

/// Room for two hours.
const MAX_FILE_BYTES: u64 = 128 << 20;
const HASH_STEP_BYTES: usize = 1 << 20;

pub struct Cache {
    /// Empty if nothing is kept.
    folder: String,
}

impl Cache {
    pub fn new(folder: &GString) -> Self {
        Self {
            folder: folder.to_string(),
        }
    }

    /// The analysis kept for `id`, or else a new one. A file that cannot be read is made again.
    pub fn get_or(
        &self,
        id: &str,
        analyze: impl FnOnce() -> Result<Analysis, Error>,
    ) -> Result<Analysis, Error> {
        if self.folder.is_empty() || id.is_empty() {
            return analyze();
        }
        let path = GString::from(&join(&self.folder, &format!("{id}.ranalysis")));
        let kept = files::read(&path, MAX_FILE_BYTES).and_then(|json| Analysis::from_json(&json));
        if let Ok(analysis) = kept {
            return Ok(analysis);
        }
        let analysis = analyze()?;
        DirAccess::make_dir_recursive_absolute(&self.folder);
        if let Err(error) = files::write(&path, analysis.to_json().as_bytes()) {
            push_warning(&[error.at("RhythmAnalyzer.cache_folder").0.to_variant()]);
        }
        Ok(analysis)
    }
}

/// The hash of `length` bytes, which `piece` gives in order by their offset and greatest size.
pub fn id(
    length: u64,
    progress: &Progress,
    mut piece: impl FnMut(usize, usize) -> PackedByteArray,
) -> Result<String, Error> {
    let mut hash = HashingContext::new_gd();
    hash.start(HashType::SHA256);
    for offset in (0..length).step_by(HASH_STEP_BYTES) {
        progress.check(offset as f64 / length as f64)?;
        hash.update(&piece(offset as usize, HASH_STEP_BYTES));
    }
    Ok(hash.finish().subarray(..16).hex_encode().to_string())
}
