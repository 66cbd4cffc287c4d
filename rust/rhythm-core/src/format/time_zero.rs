//! Where another game takes a song to begin. A chart that was timed there is out by the difference.

use super::Format;

/// osu!'s editor draws a waveform this many seconds early, to match how its maps have always been timed.
const OSU_SECONDS_AHEAD: f64 = 0.020;

pub(super) enum TimeZero {
    /// At the first sample after the encoder's delay, as ours is.
    FirstSample,
    Osu,
    /// At the first sample that an MP3's frames decode to.
    StepMania,
}

impl Format {
    /// Whether its charts may need a [correction](Self::time_correction).
    pub fn has_own_time_zero(self) -> bool {
        !matches!(self.row().time_zero, TimeZero::FirstSample)
    }

    /// The seconds to add to the times in a file, for its notes to fall on their sounds in Rhythm.
    /// `mp3_lead_in` gives the seconds that StepMania plays of the audio before our time zero.
    pub fn time_correction(self, mp3_lead_in: impl FnOnce() -> f64) -> f64 {
        match self.row().time_zero {
            TimeZero::FirstSample => 0.0,
            TimeZero::Osu => OSU_SECONDS_AHEAD,
            TimeZero::StepMania => -mp3_lead_in(),
        }
    }
}
