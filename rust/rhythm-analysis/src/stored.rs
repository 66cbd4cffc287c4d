//! An [`Analysis`] as a file, so that a song is analysed only once.

use std::borrow::Cow;

use rhythm_core::{Invalid, json};
use serde::{Deserialize, Serialize};

use crate::{Analysis, MAX_SECONDS};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct File<'a> {
    version: u32,
    analysis: Cow<'a, Analysis>,
}

impl Analysis {
    /// The text of an `.ranalysis` file.
    pub fn to_json(&self) -> String {
        let file = File {
            version: VERSION,
            analysis: Cow::Borrowed(self),
        };
        serde_json::to_string(&file).expect("an analysis has no map, whose keys alone can fail")
    }

    /// Reads what [`to_json`](Self::to_json) wrote, exactly.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Invalid> {
        let analysis = json::read_versioned::<File>(bytes, VERSION)?.analysis;
        Invalid::unless_within("duration", analysis.duration, 0.0..=MAX_SECONDS)?;
        if !analysis.onsets.is_sorted_by_key(|onset| onset.time) {
            return Err(Invalid("onsets must be in order of time".into()));
        }
        Ok(analysis.into_owned())
    }
}
