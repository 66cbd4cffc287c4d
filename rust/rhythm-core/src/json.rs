//! What all of Rhythm's JSON files share: a version, and errors that name their place.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Invalid;

/// The `version` field of a file that is written as version `N`. [`read_versioned`] checks it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        N.serialize(to)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(from).map(|_| Self)
    }
}

/// A count or an index. It may be written `4.0`, as Godot's own JSON writes every number it has read.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub(crate) struct Whole(pub u32);

impl TryFrom<serde_json::Number> for Whole {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        number
            .as_f64()
            .filter(|&value| f64::from(value as u32) == value)
            .map(|value| Self(value as u32))
            .ok_or_else(|| {
                format!(
                    "expected a whole number from 0 to {}, not {number}",
                    u32::MAX
                )
            })
    }
}

/// Reads an optional field as a [`Whole`].
pub(crate) fn optional_whole<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    Ok(Option::<Whole>::deserialize(from)?.map(|whole| whole.0))
}

/// Reads a file whose `version` field is at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Invalid> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Header {
        version: Whole,
    }

    let (text, _, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Invalid(format!(
            "line {line} is not UTF-8 text; save the file as UTF-8"
        )));
    }
    // The version comes first, because a newer file may differ in any other way.
    let Whole(version) = parse::<Header>(&text)?.version;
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
            "nesting reaches the limit of 128 levels",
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
