//! Rules as a JSON file, for programs that have no engine.

use serde::Serialize;

use super::Rules;
use crate::json::{ReadError, Version, read_beside_version};
use crate::{Invalid, storage};

/// The largest file of rules.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
const VERSION: u32 = 1;

#[derive(Serialize)]
struct File<'a> {
    version: Version<VERSION>,
    #[serde(flatten)]
    rules: &'a Rules,
}

impl Rules {
    /// The rules in a file, if they are fit to judge by.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ReadError> {
        storage::check_size("the file", bytes.len() as u64, MAX_FILE_BYTES)?;
        let rules: Self = read_beside_version(bytes, VERSION)?;
        rules.check()?;
        Ok(rules)
    }

    /// The contents of their file.
    pub fn to_json(&self) -> Result<Vec<u8>, Invalid> {
        let bytes = storage::to_bytes(&File {
            version: Version,
            rules: self,
        })?;
        storage::check_size("the file", bytes.len() as u64, MAX_FILE_BYTES).map(|()| bytes)
    }
}
