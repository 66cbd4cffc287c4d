//! Timing values that no tempo map can hold. Charts use them to freeze the screen after their last
//! note, so one is refused only once a note is found behind it.

use super::lists::List;
use crate::Invalid;
use crate::format::tally::{Line, Tally};

/// The first row whose time is not known, and why.
#[derive(Default)]
pub struct Limit(Option<(i64, Invalid)>);

impl Limit {
    /// Takes the entries that `check` refuses out of `list`. Each moves the notes that are at least
    /// `rows_later` after it.
    pub fn take_out(
        &mut self,
        list: &mut List<f64>,
        rows_later: i64,
        tally: &mut Tally,
        check: impl Fn(f64) -> Result<f64, Invalid>,
    ) {
        list.retain(|&row, &mut (value, line)| {
            let refusal = check(value).err();
            refusal
                .map(|it| self.add(row + rows_later, it, line, tally))
                .is_none()
        });
    }

    pub fn add(&mut self, row: i64, refusal: Invalid, line: Line, tally: &mut Tally) {
        tally.add(
            "extreme tempos and pauses after the last note left out",
            line,
        );
        if self.0.as_ref().is_none_or(|first| row < first.0) {
            self.0 = Some((row, refusal.at(line)));
        }
    }

    /// Refuses a note on `row` if its time is not known.
    pub fn check(&self, row: i64) -> Result<(), Invalid> {
        match &self.0 {
            Some((first, refusal)) if row >= *first => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}

pub fn check_finite(number: f64) -> Result<f64, Invalid> {
    let refusal = || Invalid(format!("{number} is no usable number"));
    number.is_finite().then_some(number).ok_or_else(refusal)
}
