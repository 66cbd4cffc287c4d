//! From taps to a lateness.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{CLICK_PERIOD, Measurement, lateness_to_clicks};
use rhythm_core::tempo::{TIME_RANGE, TempoMap};

use super::{CLASS, Calibrator, Mode};
use crate::conductor::Conductor;
use crate::report::OrReport;

const CONDUCTOR: &str = "Calibrator.conductor";
const INTERRUPTED: &str = "The measurement was interrupted.";
/// Less than a click's period, so that the first click is that of beat 0.
const AUDIO_LEAD_IN: f64 = 0.9;
/// Time for the first note to travel.
const VISUAL_LEAD_IN: f64 = 1.9;

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Phase {
    /// Only `add_error` counts.
    #[default]
    Unstarted,
    Measuring,
    /// Nothing counts until the next `start`.
    Over,
}

#[godot_api(secondary)]
impl Calibrator {
    /// Begins a measurement, and forgets the last one.
    ///
    /// In the audio and visual modes it stops the song and has the conductor keep a beat a second,
    /// from beat 0. Afterwards the conductor is stopped, with its own settings back. In the hidden
    /// mode it leaves the song alone.
    #[func(gd_self)]
    fn start(mut this: Gd<Self>) {
        this.bind_mut().cancel();
        let is_hidden = this.bind().mode == Mode::Hidden;
        if !is_hidden || this.bind().get_judge().is_none() {
            let conductor = this.bind_mut().conductor.require(CONDUCTOR);
            if let Some(conductor) = conductor.filter(|_| !is_hidden) {
                Conductor::stop(conductor);
            }
        }
        if this.is_instance_valid() {
            this.bind_mut().begin();
        }
    }

    /// Ends a measurement with no signal, and forgets a result that has not been applied.
    #[func]
    pub(super) fn cancel(&mut self) {
        self.abandon_taps();
        self.measured = None;
    }

    /// Whether [method start] was called and its measurement has not ended.
    #[func]
    fn is_measuring(&self) -> bool {
        self.phase == Phase::Measuring
    }

    /// Counts a press, dated exactly as [Judge] dates one: call it from an input handler. It does
    /// nothing unless a measurement is under way and the conductor is playing.
    ///
    /// The audio and visual modes read from 150 ms early to 850 ms late. The hidden mode measures
    /// to the nearest beat, and needs this call only in a game that has no [member judge].
    #[func(gd_self)]
    fn tap(mut this: Gd<Self>) {
        let lateness = this.bind().lateness_now();
        if let Some(lateness) = lateness {
            Self::count(&mut this, lateness);
        }
    }

    /// Counts a tap that you measured yourself. `seconds` is its lateness as if both offsets were
    /// 0, so add them to a [member RhythmHit.error].
    ///
    /// It needs neither a conductor nor [method start]: each [member tap_count] errors then give a
    /// result. Once a started measurement is over, it does nothing until the next start.
    #[func(gd_self)]
    fn add_error(mut this: Gd<Self>, seconds: f64) {
        let seconds = Invalid::unless_within("seconds", seconds, TIME_RANGE);
        if let Some(seconds) = seconds.or_report("Calibrator.add_error") {
            Self::count(&mut this, seconds);
        }
    }
}

impl Calibrator {
    /// Leaves a result alone, since it knows its own mode.
    pub(super) fn abandon_taps(&mut self) {
        self.taps.clear();
        if !self.is_measuring() {
            return;
        }
        self.phase = Phase::Over;
        self.base_mut().set_process_internal(false);
        if let Some(mut judge) = self.get_judge().filter(|_| self.mode == Mode::Hidden) {
            judge.bind_mut().press_watcher = None;
        }
        if let Some((loan, mut conductor)) = self.loan.take().zip(self.get_conductor()) {
            conductor.bind_mut().take_back(loan);
        }
    }

    pub(super) fn has_lost_the_beat(&self) -> bool {
        let is_kept = |loan| {
            self.get_conductor()
                .is_some_and(|node| node.bind().is_lent(loan))
        };
        self.loan.as_ref().is_some_and(|loan| !is_kept(loan))
    }

    pub(super) fn give_up(mut this: Gd<Self>) {
        this.bind_mut().conductor.require(CONDUCTOR);
        this.bind_mut().cancel();
        this.signals().failed().emit(INTERRUPTED);
    }

    pub(super) fn hear_interruption(mut this: Gd<Self>, reason: StringName) {
        if reason == "device_changed" {
            // What was measured belongs to the old device.
            this.bind_mut().taps.clear();
            this.bind_mut().measured = None;
            Self::recall(this.clone());
        }
        // After a stall the clock and the clicks go on together.
        if this.is_instance_valid() && this.bind().loan.is_some() && reason != "stalled" {
            Self::give_up(this);
        }
    }

    fn begin(&mut self) {
        // A handler of the song's stop may have started a measurement of its own.
        self.abandon_taps();
        self.phase = Phase::Measuring;
        self.base_mut().set_process_internal(true);
        let lead_in = match self.mode {
            Mode::Audio => AUDIO_LEAD_IN,
            Mode::Visual => VISUAL_LEAD_IN,
            Mode::Hidden => {
                if let Some(mut judge) = self.get_judge() {
                    judge.bind_mut().press_watcher = Some(self.callback(Self::count_press));
                }
                return;
            }
        };
        if let Some((pulse, mut conductor)) = pulse().or_report(CLASS).zip(self.get_conductor()) {
            let has_clicks = self.mode == Mode::Audio;
            self.loan = Some(conductor.bind_mut().lend(pulse, -lead_in, has_clicks));
        }
    }

    fn lateness_now(&self) -> Option<f64> {
        let mut conductor = self
            .get_conductor()
            .filter(|_| self.is_measuring() && !self.has_lost_the_beat())?;
        let mut conductor = conductor.bind_mut();
        conductor.listen();
        let moment = Some(conductor.input_moment()).filter(|moment| !moment.stands_still)?;
        let (time, rate) = (moment.song_time, moment.conditions.rate);
        let offset = conductor.get_audio_offset();
        match self.mode {
            Mode::Audio => Some(lateness_to_clicks(time + offset * rate)? / rate),
            // The picture is drawn from the song time, which already has the audio offset in it.
            Mode::Visual => Some(lateness_to_clicks(time)? / rate),
            Mode::Hidden => {
                let tempo = conductor.tempo();
                let nearest = tempo.beat_to_time(tempo.time_to_beat(time).round());
                Some((time - nearest) / rate + offset)
            }
        }
    }

    /// `error` is the judge's, which has both offsets taken off.
    fn count_press(mut this: Gd<Self>, error: f64) {
        if this.bind().is_measuring() && this.bind().mode == Mode::Hidden {
            let cancelled = this.bind().get_audio_offset() + this.bind().get_input_offset();
            Self::count(&mut this, error + cancelled);
        }
    }

    fn count(this: &mut Gd<Self>, lateness: f64) {
        if this.bind().phase == Phase::Over {
            return;
        }
        let outcome = this.bind_mut().note_tap(lateness);
        this.signals().tapped().emit(lateness);
        match outcome.filter(|_| this.is_instance_valid()) {
            Some(Ok(Measurement { lateness, spread })) => {
                this.signals().finished().emit(lateness, spread)
            }
            Some(Err(reason)) => this.signals().failed().emit(&reason.0),
            None => {}
        }
    }

    /// The outcome, if this tap is the last.
    fn note_tap(&mut self, lateness: f64) -> Option<Result<Measurement, Invalid>> {
        self.taps.push(lateness);
        if (self.taps.len() as i64) < self.tap_count {
            return None;
        }
        let outcome = Measurement::of(&self.taps);
        self.abandon_taps();
        self.measured = outcome
            .as_ref()
            .ok()
            .map(|measured| (self.mode, measured.lateness));
        Some(outcome)
    }
}

/// Each beat is a bar, so that all clicks sound alike.
fn pulse() -> Result<TempoMap, Invalid> {
    TempoMap::steady(60.0 / CLICK_PERIOD, 0.0)?
        .edited(|timing| timing.changes[0].beats_per_bar = Some(1))
}
