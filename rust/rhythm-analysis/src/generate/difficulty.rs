//! The five difficulties, and what each allows.

use std::str::FromStr;

use rhythm_core::Invalid;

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
    /// Runs of quarter-beats, and pairs on half of the notes.
    Master,
}

/// What a difficulty allows, in a number of lanes. Gaps are in seconds.
pub(super) struct Limits {
    pub lanes: usize,
    /// The share of the song's sounds to play.
    pub share: f64,
    /// The share of note times that have two notes.
    pub pairs: f64,
    pub gap: f64,
    pub lane_gap: f64,
    /// What a sound is worth beside one on a plain beat: at the start of a bar, half way between
    /// beats, and on a third or a quarter of one.
    pub bar_line_worth: f32,
    pub half_beat_worth: f32,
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

    pub(super) fn limits(self, lanes: usize) -> Limits {
        let (share, pairs, gap, lane_gap) = match self {
            Self::Easy => (0.12, 0.00, 0.400, 0.600),
            Self::Basic => (0.18, 0.08, 0.300, 0.450),
            Self::Advanced => (0.25, 0.18, 0.220, 0.300),
            Self::Expert => (0.45, 0.35, 0.135, 0.150),
            Self::Master => (0.65, 0.50, 0.100, 0.100),
        };
        let (bar_line_worth, half_beat_worth, fine_worth, rest_bars) = match self {
            Self::Easy => (2.5, 0.15, 0.00, 1.5),
            Self::Basic => (1.7, 0.35, 0.02, 1.0),
            Self::Advanced => (1.4, 0.65, 0.15, 0.9),
            Self::Expert => (1.3, 0.70, 0.25, 0.6),
            Self::Master => (1.2, 0.70, 0.30, 0.45),
        };
        Limits {
            lanes,
            share,
            pairs: if lanes > 1 { pairs } else { 0.0 },
            gap: if lanes > 1 { gap } else { lane_gap },
            lane_gap,
            bar_line_worth,
            half_beat_worth,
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
