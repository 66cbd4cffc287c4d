//! The five difficulties, and what each allows.

use std::str::FromStr;

use rhythm_core::Invalid;

use super::Style;

/// The number of note times in each difficulty is in proportion to its density.
pub(super) const MASTER_DENSITY: f64 = 0.65;

/// How hard a generated chart is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Single notes, nearly all on the beat.
    Easy,
    /// Some off-beats, and a few pairs.
    Basic,
    /// Syncopation, and one hand playing while the other holds.
    Advanced,
    /// Most of the rhythm.
    Expert,
    /// Runs of quarter-beats, and the most pairs.
    Master,
}

/// What a difficulty allows, in a number of lanes. Gaps are in seconds.
pub(super) struct Limits {
    pub style: Style,
    pub lanes: usize,
    pub density: f64,
    /// The share of note times that have two notes.
    pub pairs: f64,
    pub gap: f64,
    pub lane_gap: f64,
    /// What a sound is worth beside one on a plain beat: at the start of a bar, half way between
    /// beats, on the last third of one, and on any other third or quarter.
    pub bar_line_worth: f32,
    pub half_beat_worth: f32,
    pub swung_worth: f32,
    pub fine_worth: f32,
    /// The most notes in a row that may be joined by off-beats.
    pub off_beat_run: Option<usize>,
    /// A rest of this many bars is filled, if there is a sound to fill it with.
    pub rest_bars: f64,
    pub plays_under_holds: bool,
}

impl Difficulty {
    /// The easiest first.
    pub const ALL: [Self; 5] = [
        Self::Easy,
        Self::Basic,
        Self::Advanced,
        Self::Expert,
        Self::Master,
    ];

    /// Its name in commands and scripts, such as `easy`.
    pub fn name(self) -> &'static str {
        ["easy", "basic", "advanced", "expert", "master"][self as usize]
    }

    pub(super) fn title(self) -> &'static str {
        ["Easy", "Basic", "Advanced", "Expert", "Master"][self as usize]
    }

    pub(super) fn limits(self, style: Style, lanes: usize) -> Limits {
        let (density, pairs, gap, lane_gap) = match (style, self) {
            (Style::Ring, Self::Easy) => (0.12, 0.00, 0.400, 0.600),
            (Style::Ring, Self::Basic) => (0.18, 0.08, 0.300, 0.450),
            (Style::Ring, Self::Advanced) => (0.25, 0.18, 0.220, 0.300),
            (Style::Ring, Self::Expert) => (0.45, 0.35, 0.135, 0.150),
            (Style::Ring, Self::Master) => (MASTER_DENSITY, 0.50, 0.100, 0.100),
            (Style::Keys, Self::Easy) => (0.13, 0.00, 0.400, 0.600),
            (Style::Keys, Self::Basic) => (0.21, 0.05, 0.300, 0.450),
            (Style::Keys, Self::Advanced) => (0.33, 0.12, 0.160, 0.300),
            (Style::Keys, Self::Expert) => (0.50, 0.20, 0.085, 0.170),
            (Style::Keys, Self::Master) => (MASTER_DENSITY, 0.25, 0.070, 0.140),
        };
        let (bar_line_worth, half_beat_worth, fine_worth, rest_bars) = match (style, self) {
            (_, Self::Easy) => (2.5, 0.15, 0.00, 1.5),
            (Style::Ring, Self::Basic) => (1.7, 0.35, 0.02, 1.0),
            (Style::Ring, Self::Advanced) => (1.4, 0.65, 0.15, 0.9),
            (Style::Ring, Self::Expert) => (1.3, 0.70, 0.25, 0.6),
            (Style::Ring, Self::Master) => (1.2, 0.70, 0.30, 0.45),
            (Style::Keys, Self::Basic) => (1.7, 0.45, 0.02, 1.0),
            (Style::Keys, Self::Advanced) => (1.3, 0.75, 0.35, 1.0),
            (Style::Keys, Self::Expert) => (1.1, 0.95, 0.80, 1.0),
            (Style::Keys, Self::Master) => (1.0, 1.00, 1.00, 1.0),
        };
        let swung_worth = match style {
            Style::Keys if self > Self::Easy => half_beat_worth,
            _ => fine_worth,
        };
        Limits {
            style,
            lanes,
            density,
            pairs: if lanes > 1 { pairs } else { 0.0 },
            gap: if lanes > 1 { gap } else { lane_gap },
            lane_gap,
            bar_line_worth,
            half_beat_worth,
            swung_worth,
            fine_worth,
            off_beat_run: (self == Self::Easy).then_some(5),
            rest_bars,
            plays_under_holds: self >= Self::Advanced && lanes > 1,
        }
    }
}

impl FromStr for Difficulty {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Self, Invalid> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Invalid(format!("difficulty must be one of {names}, not \"{name}\""))
        })
    }
}

impl Limits {
    /// The time that a hand needs between two notes. With two lanes to alternate it is the least
    /// gap, since twice that is always enough for one lane.
    pub fn hand_gap(&self) -> f64 {
        if self.lanes >= 4 {
            self.gap
        } else {
            self.lane_gap
        }
    }
}

/// Whether `later` is at least `gap` after `earlier`, but for rounding.
pub(super) fn is_apart(earlier: f64, later: f64, gap: f64) -> bool {
    later - earlier >= gap - 1e-10
}
