use std::fmt::Display;
use std::ops::RangeInclusive;

/// A value that was refused, with a message fit to show to whoever supplied it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    /// Puts the place of the fault, such as a field or a file, before the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// Passes `value` on if it lies in `range`, which NaN never does.
    pub fn unless_within<T: PartialOrd + Display>(
        name: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<T, Self> {
        if range.contains(&value) {
            return Ok(value);
        }
        let (low, high) = range.into_inner();
        Err(Self(format!(
            "{name} must be from {low} to {high}, not {value}"
        )))
    }
}
