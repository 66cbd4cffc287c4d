//! What all of Rhythm's JSON files share: a version, and errors that name their place.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Invalid;

/// Reads a file whose `version` field is at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Invalid> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Header {
        version: u32,
    }

    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text
        .find('\u{FFFD}')
        .filter(|_| std::str::from_utf8(bytes).is_err())
    {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Invalid(format!(
            "line {line} is not UTF-8 text; save the file as UTF-8"
        )));
    }
    // The version comes first, because a newer file may differ in any other way.
    let Header { version } = parse(&text)?;
    if version > newest {
        return Err(Invalid(format!(
            "version {version} is newer than this Rhythm can read ({newest}); update Rhythm"
        )));
    }
    Invalid::unless_within("version", version, 1..=newest)?;
    parse(&text)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string().replace(
            "recursion limit exceeded",
            "nested past the limit of 128 levels",
        );
        // Tracking the path slows reading, so it is done only to explain a wrong value.
        let mut again = serde_json::Deserializer::from_str(text);
        match error
            .is_data()
            .then(|| serde_path_to_error::deserialize::<_, T>(&mut again))
        {
            Some(Err(traced)) if traced.path().iter().len() > 0 => {
                Invalid(message).at(traced.path())
            }
            _ => Invalid(message),
        }
    })
}
