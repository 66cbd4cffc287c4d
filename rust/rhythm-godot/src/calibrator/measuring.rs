//! From taps to a lateness.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Measurement, Mode, click_tempo};
use rhythm_core::tempo::TIME_RANGE;

use super::{CLASS, Calibrator};
use crate::conductor::Conductor;
use crate::report::OrReport;

const CONDUCTOR: &str = "Calibrator.conductor";
const INTERRUPTED: &str = "The measurement was interrupted.";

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
        self.stop_measuring();
        self.test.clear();
    }

    /// Whether [method start] was called and its measurement has not ended.
    #[func]
    fn is_measuring(&self) -> bool {
        self.test.is_running()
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
    pub(super) fn stop_measuring(&mut self) {
        let was_measuring = self.is_measuring();
        self.test.stop();
        if !was_measuring {
            return;
        }
        self.base_mut().set_process_internal(false);
        if let Some((handler, mut judge)) = self.press_handler.take().zip(self.get_judge()) {
            judge.disconnect("lane_pressed", &handler);
        }
        if let Some((settings, conductor)) = self.song_settings.take().zip(self.get_conductor()) {
            conductor.bind().song.with(|song| song.end_clicks(settings));
        }
    }

    pub(super) fn was_conductor_taken_over(&self) -> bool {
        let is_kept = |settings| {
            self.get_conductor()
                .is_some_and(|node| node.bind().song.with(|song| song.is_clicking(settings)))
        };
        self.song_settings.as_ref().is_some_and(|it| !is_kept(it))
    }

    pub(super) fn fail_as_interrupted(mut this: Gd<Self>) {
        this.bind_mut().conductor.require(CONDUCTOR);
        this.bind_mut().cancel();
        this.signals().failed().emit(INTERRUPTED);
    }

    pub(super) fn on_interrupted(mut this: Gd<Self>, reason: StringName) {
        if reason == "device_changed" {
            // What was measured belongs to the old device.
            this.bind_mut().test.clear();
            Self::load_offsets(this.clone());
        }
        // After a stall the clock and the clicks go on together.
        if this.is_instance_valid() && this.bind().song_settings.is_some() && reason != "stalled" {
            Self::fail_as_interrupted(this);
        }
    }

    fn begin(&mut self) {
        // A handler of the song's stop may have started a measurement of its own.
        self.stop_measuring();
        self.test.start();
        self.base_mut().set_process_internal(true);
        let Some(lead_in) = self.mode.lead_in() else {
            if let Some(mut judge) = self.get_judge() {
                let handler = self.callback(Self::count_press);
                judge.connect("lane_pressed", &handler);
                self.press_handler = Some(handler);
            }
            return;
        };
        if let Some((tempo, conductor)) = click_tempo().or_report(CLASS).zip(self.get_conductor()) {
            let has_clicks = self.mode == Mode::Audio;
            let song = conductor.bind().song.clone();
            self.song_settings =
                Some(song.with(|song| song.start_clicks(tempo, -lead_in, has_clicks)));
        }
    }

    fn lateness_now(&self) -> Option<f64> {
        let conductor = self
            .get_conductor()
            .filter(|_| self.is_measuring() && !self.was_conductor_taken_over())?;
        conductor.bind().song.with(|song| {
            let (time, transport) = (song.input_song_time()?, song.transport());
            self.mode.lateness(
                time,
                transport.rate(),
                transport.offset(),
                transport.tempo(),
            )
        })
    }

    fn count_press(mut this: Gd<Self>, _lane: i64) {
        let error = this.bind().get_judge().and_then(|judge| {
            let judge = judge.bind();
            judge.song.with(|song| song.last_press_error(judge.id))
        });
        if let Some(error) = error {
            // The judge has taken both offsets off.
            let offsets = this.bind().get_audio_offset() + this.bind().get_input_offset();
            Self::count(&mut this, error + offsets);
        }
    }

    fn count(this: &mut Gd<Self>, lateness: f64) {
        if !this.bind().test.takes_taps() {
            return;
        }
        let outcome = this.bind_mut().add_tap(lateness);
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
    fn add_tap(&mut self, lateness: f64) -> Option<Result<Measurement, Invalid>> {
        let outcome = self.test.add(lateness, self.mode, self.tap_count as usize);
        outcome.inspect(|_| self.stop_measuring())
    }
}
