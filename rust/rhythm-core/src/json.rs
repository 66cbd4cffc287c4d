//! What all of Rhythm's JSON files share: a version, and errors that name their place.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::Invalid;

/// Why a file was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// A later release wrote it, so an update will read it.
    #[error("version {version} is newer than this Rhythm can read ({newest}); update Rhythm")]
    Newer {
        /// The file's version.
        version: u32,
        /// The highest that this release reads.
        newest: u32,
    },
    /// It is cut short, holds a wrong value, or is another kind of file.
    #[error(transparent)]
    Damaged(#[from] Invalid),
}

impl From<ReadError> for Invalid {
    fn from(error: ReadError) -> Self {
        Self(error.to_string())
    }
}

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

/// A count or an index that may be written `4.0`. Any integer may, but only this spares the file
/// the rewrite by [`with_integers`], which would also turn a designer's `2.0` in `data` into an int.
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
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, ReadError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Header {
        version: Whole,
    }

    let (text, _, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = text[..at].matches('\n').count() + 1;
        let cause = format!("line {line} is not UTF-8 text; save the file as UTF-8");
        return Err(Invalid(cause).into());
    }
    // The version is read first, because a newer file may differ in any other way. Where it is the
    // first field, as in the files that we write, that takes no pass over the rest.
    let first_field = text.split(',').next().unwrap_or_default();
    let Whole(version) = match serde_json::from_str::<Header>(&format!("{first_field}}}")) {
        Ok(header) if header.version.0 <= newest => header.version,
        _ => parse::<Header>(&text)?.version,
    };
    if version > newest {
        return Err(ReadError::Newer { version, newest });
    }
    Invalid::unless_within("version", version, 1..=newest)?;
    Ok(parse(&text)?)
}

/// The same, for a type that has every field of the file but its `version`.
pub(crate) fn read_beside_version<T: DeserializeOwned>(
    bytes: &[u8],
    newest: u32,
) -> Result<T, ReadError> {
    let mut fields: serde_json::Map<String, Value> = read_versioned(bytes, newest)?;
    fields.remove("version");
    let fields: Value = parse(&with_integers(&Value::Object(fields).to_string()))?;
    Ok(serde_path_to_error::deserialize(fields).map_err(|error| Invalid(error.to_string()))?)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    serde_json::from_str(text).or_else(|error| {
        if !error
            .to_string()
            .starts_with("invalid type: floating point")
        {
            return Err(explain::<T>(text, &error));
        }
        let text = with_integers(text);
        serde_json::from_str(&text).map_err(|error| explain::<T>(&text, &error))
    })
}

/// Godot's JSON writes every number that it has read as a float, such as `3.0` or `4.5e+15`. This
/// makes integers of the whole ones, padded so that errors still name the right column.
fn with_integers(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some(start) = text.find(|c: char| c == '"' || c == '-' || c.is_ascii_digit()) {
        out.push_str(&text[..start]);
        let mut tokens = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
        let whole = match tokens.next() {
            Some(Ok(token)) => token
                .as_f64()
                .filter(|it| token.is_f64() && it.fract() == 0.0),
            _ => return out + &text[start..],
        };
        let token;
        (token, text) = text[start..].split_at(tokens.byte_offset());
        match whole.filter(|whole| whole.abs() < u64::MAX as f64) {
            Some(whole) => out += &format!("{:>1$}", whole as i128, token.len()),
            None => out += token,
        }
    }
    out + text
}

fn explain<T: DeserializeOwned>(text: &str, error: &serde_json::Error) -> Invalid {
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
        Some(Err(traced)) if traced.path().iter().len() > 0 => Invalid(message).at(traced.path()),
        _ => Invalid(message),
    }
}
