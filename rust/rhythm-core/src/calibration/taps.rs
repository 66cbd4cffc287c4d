//! One measurement, from its first tap to the offsets that it calls for.

use super::{CLICK_PERIOD, Measurement, Offsets, lateness_to_clicks};
use crate::Invalid;
use crate::tempo::TempoMap;

/// What the player taps to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Mode {
    /// Clicks, with nothing moving.
    #[default]
    Audio,
    /// Moving notes, in silence.
    Visual,
    /// The game's own song.
    Hidden,
}

impl Mode {
    /// The seconds before beat 0 of [`click_tempo`]. The hidden mode leaves the song alone.
    pub fn lead_in(self) -> Option<f64> {
        match self {
            // Less than a click's period, so that the first click is that of beat 0.
            Self::Audio => Some(0.9),
            // Time for the first note to travel.
            Self::Visual => Some(1.9),
            Self::Hidden => None,
        }
    }

    /// The lateness of a tap at a song `time` that already has `audio_offset` taken off.
    pub fn lateness(
        self,
        time: f64,
        rate: f64,
        audio_offset: f64,
        tempo: &TempoMap,
    ) -> Option<f64> {
        match self {
            Self::Audio => Some(lateness_to_clicks(time + audio_offset * rate)? / rate),
            // The picture is drawn from the song time, and so is moved by the offset too.
            Self::Visual => Some(lateness_to_clicks(time)? / rate),
            Self::Hidden => Some(tempo.time_from_nearest_beat(time) / rate + audio_offset),
        }
    }
}

/// The beat that the player taps to. Each beat is a bar, so that all clicks sound alike.
pub fn click_tempo() -> Result<TempoMap, Invalid> {
    TempoMap::steady(60.0 / CLICK_PERIOD, 0.0)?
        .edited(|timing| timing.changes[0].beats_per_bar = Some(1))
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
enum Phase {
    #[default]
    NeverStarted,
    Running,
    Ended,
}

/// Collects taps until there are enough for a result.
#[derive(Debug, Clone, Default)]
pub struct TapTest {
    phase: Phase,
    taps: Vec<f64>,
    /// The lateness that was measured last, and how.
    result: Option<(Mode, f64)>,
}

impl TapTest {
    /// Begins with no taps.
    pub fn start(&mut self) {
        self.taps.clear();
        self.phase = Phase::Running;
    }

    /// Drops the taps, and keeps an earlier result.
    pub fn stop(&mut self) {
        self.taps.clear();
        if self.is_running() {
            self.phase = Phase::Ended;
        }
    }

    /// Drops the taps and the result, without ending a test that is running.
    pub fn clear(&mut self) {
        self.taps.clear();
        self.result = None;
    }

    /// Whether it was started and has not been stopped.
    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running
    }

    /// Taps count before the first start, but not between a stop and the next start.
    pub fn takes_taps(&self) -> bool {
        self.phase != Phase::Ended
    }

    /// Counts a tap, and gives the outcome once there are `needed`.
    pub fn add(
        &mut self,
        lateness: f64,
        mode: Mode,
        needed: usize,
    ) -> Option<Result<Measurement, Invalid>> {
        self.taps.push(lateness);
        if self.taps.len() < needed {
            return None;
        }
        let outcome = Measurement::of(&std::mem::take(&mut self.taps));
        self.result = outcome.as_ref().ok().map(|found| (mode, found.lateness));
        Some(outcome)
    }

    /// What the last result makes of the `present` offsets.
    pub fn correct(&self, present: Offsets) -> Result<Offsets, Invalid> {
        match self.result {
            Some((Mode::Visual, lateness)) => present.with_picture_lateness(lateness).checked(),
            Some((_, lateness)) => present.with_sound_lateness(lateness).checked(),
            None => Err(Invalid(
                "there is no result: call it after the finished signal".into(),
            )),
        }
    }
}
