//! Telling the designer that something was refused.

use godot::global::push_error;
use godot::prelude::*;
use rhythm_core::Invalid;

/// Logs one error, which Godot points at the script line that caused it.
pub fn error(invalid: &Invalid) {
    push_error(&[invalid.0.to_variant()]);
}

pub trait OrReport<T> {
    /// The value, or nothing once the refusal has been logged under `place`.
    fn or_report(self, place: &str) -> Option<T>;
}

impl<T, E: Into<Invalid>> OrReport<T> for Result<T, E> {
    fn or_report(self, place: &str) -> Option<T> {
        self.map_err(|invalid| error(&invalid.into().at(place)))
            .ok()
    }
}

/// The option that a script picked by one of a class's constants.
pub fn choose<T: Copy>(name: &str, index: i64, options: &[T]) -> Result<T, Invalid> {
    Invalid::unless_within(name, index, 0..=options.len() as i64 - 1)
        .map(|index| options[index as usize])
}

/// The configuration warnings that apply.
pub fn warnings<const N: usize>(checks: [(bool, &str); N]) -> PackedStringArray {
    let failed = checks.into_iter().filter(|(applies, _)| *applies);
    failed.map(|(_, warning)| warning.into()).collect()
}

/// For a method that returns why it failed, or an empty string.
pub fn explain(outcome: Result<(), Invalid>) -> GString {
    outcome.map_or_else(|fault| fault.0.as_str().into(), |()| GString::new())
}
