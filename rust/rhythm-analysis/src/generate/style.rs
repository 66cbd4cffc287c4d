//! The kinds of game that a chart is made for.

use std::str::FromStr;

use rhythm_core::Invalid;

/// What a generated chart follows, and how it lies under the hands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Style {
    /// The pulse of the whole mix, for two hands in turn, thickened with pairs as it gets harder.
    #[default]
    Ring,
    /// The leading voice, for a finger on each lane, with its runs, rests and long notes.
    Keys,
}

impl Style {
    /// The default first.
    pub const ALL: [Self; 2] = [Self::Ring, Self::Keys];

    /// Its name in commands and scripts, such as `keys`.
    pub fn name(self) -> &'static str {
        ["ring", "keys"][self as usize]
    }
}

impl FromStr for Style {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        let is_named = |style: &Self| style.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(" or ");
            Invalid(format!("style must be {names}, not \"{name}\""))
        })
    }
}
