//! Lending the conductor to a calibration, which needs a bare and steady beat.

use godot::classes::AudioStreamPlayer;
use godot::prelude::*;
use rhythm_core::playback::State;
use rhythm_core::tempo::TempoMap;

use super::{Conductor, Notice};

/// What the conductor had before it was lent.
pub struct Loan {
    pulse: TempoMap,
    tempo: TempoMap,
    rate: f64,
    has_metronome: bool,
    loop_beats: Option<[f64; 2]>,
    /// It may be freed meanwhile.
    follow: Option<InstanceId>,
}

impl Conductor {
    /// Has a stopped conductor play `pulse` from `start`, with no music, loop or chart.
    pub fn lend(&mut self, pulse: TempoMap, start: f64, has_clicks: bool) -> Loan {
        let loan = Loan {
            pulse: pulse.clone(),
            tempo: self.tempo().clone(),
            rate: self.get_rate(),
            has_metronome: self.get_metronome(),
            loop_beats: self.transport.loop_beats(),
            follow: self.get_follow().map(|player| player.instance_id()),
        };
        self.set_follow(None);
        self.clear_loop();
        self.load_tempo(pulse);
        self.set_rate(1.0);
        self.set_metronome(has_clicks);
        self.open_tap();
        self.transport.set_source(None);
        self.transport.play(start);
        self.restart_ticks(start);
        loan
    }

    /// Whether nothing has stopped the pulse or put another song in its place.
    pub fn is_lent(&self, loan: &Loan) -> bool {
        self.state() != State::Stopped && *self.tempo() == loan.pulse
    }

    /// Ends a loan. A song that has taken the pulse's place plays on.
    pub fn take_back(&mut self, loan: Loan) {
        if *self.tempo() == loan.pulse {
            self.silence();
            self.notify(&Notice::Stopped);
            self.load_tempo(loan.tempo);
            // The loop was accepted on this tempo map before.
            self.transport.set_loop(loan.loop_beats).unwrap_or_default();
        }
        self.set_rate(loan.rate);
        self.set_metronome(loan.has_metronome);
        let follow = loan
            .follow
            .map(Gd::<AudioStreamPlayer>::try_from_instance_id);
        self.set_follow(follow.and_then(Result::ok));
    }
}
