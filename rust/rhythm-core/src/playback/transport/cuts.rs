//! Where the song goes on from somewhere else: a jump once, and a loop every time.
//!
//! A jump that is to come is the only cut in force. The loop holds again after it, unless the jump
//! has left it behind.

use super::{State, Transport};
use crate::Invalid;
use crate::playback::deck::Deck;
use crate::playback::link::Command;
use crate::playback::{BoundaryKind, Cut, Source};
use crate::tempo::{BEAT_RANGE, TIME_RANGE};

const SHORTEST_LOOP: f64 = 0.02;
/// The frames that the mixer may be at work on without having said so.
const IN_THE_WORKS: f64 = 256.0;

impl<F: Source> Transport<F> {
    /// The beats between which the song repeats.
    pub fn loop_beats(&self) -> Option<[f64; 2]> {
        self.loop_beats
    }

    /// The beat of the jump that is to come, and the beat to which it goes.
    pub fn jump_beats(&self) -> Option<[f64; 2]> {
        self.jump_beats
    }

    /// The cut that the song is heading for.
    pub fn next_cut(&self) -> Option<Cut> {
        self.jump().or_else(|| self.looped())
    }

    /// The cut at the end of the loop.
    pub fn looped(&self) -> Option<Cut> {
        let [start, end] = self.loop_beats?.map(|beat| self.tempo.beat_to_time(beat));
        Some(Cut {
            at: end.max(start + SHORTEST_LOOP),
            to: start,
            repeats: true,
        })
    }

    pub(super) fn jump(&self) -> Option<Cut> {
        let [at, to] = self.jump_beats?.map(|beat| self.tempo.beat_to_time(beat));
        Some(Cut {
            at,
            to,
            repeats: false,
        })
    }

    /// Repeats the song between two beats, or ceases to.
    pub fn set_loop(&mut self, beats: Option<[f64; 2]>) -> Result<(), Invalid> {
        if let Some([from, to]) = beats {
            let start = self.time_of("from_beat", from)?;
            Invalid::unless_within("the loop's start", start, TIME_RANGE)?;
            if self.time_of("to_beat", to)? - start < SHORTEST_LOOP {
                return Err(Invalid(format!(
                    "to_beat must be at least {SHORTEST_LOOP} s after from_beat"
                )));
            }
        }
        self.loop_beats = beats;
        self.send_loop();
        self.maintain();
        Ok(())
    }

    /// Has the song go on from the second beat when it reaches the first, in place of any other
    /// jump. Gives false, and changes nothing, if the mixer is too far on for that.
    pub fn jump_at(&mut self, beats: [f64; 2]) -> Result<bool, Invalid> {
        let (at, to) = (
            self.time_of("beat", beats[0])?,
            self.time_of("to_beat", beats[1])?,
        );
        Invalid::unless_within("the time of to_beat", to, TIME_RANGE)?;
        if self.jump_beats == Some(beats) {
            return Ok(true);
        }
        // Opening takes time, in which the mixer goes on.
        let song = self.can_cut_at(at).then(|| self.open(to));
        let Some(song) = song.filter(|_| self.can_cut_at(at)) else {
            return Ok(false);
        };
        self.jump_beats = Some(beats);
        self.send_jump_with(song.flatten());
        self.send_sounds();
        Ok(true)
    }

    /// Moves past [`next_boundary`](Self::next_boundary).
    pub fn take_boundary(&mut self) {
        let kind = self.timeline.boundaries.pop_front().map(|it| it.kind);
        if let Some(BoundaryKind::Cut(cut @ Cut { repeats: false, .. })) = kind {
            self.jump_beats = None;
            if self.looped().is_some_and(|looped| cut.leaves(looped)) {
                self.loop_beats = None;
                self.send_loop();
            }
        }
    }

    /// Whether the mixer has made a cut since this was last asked.
    pub fn take_mixed_cut(&mut self) -> bool {
        std::mem::take(&mut self.timeline.has_new_cut)
    }

    fn time_of(&self, name: &str, beat: f64) -> Result<f64, Invalid> {
        Invalid::unless_within(name, beat, BEAT_RANGE).map(|beat| self.tempo.beat_to_time(beat))
    }

    fn can_cut_at(&mut self, time: f64) -> bool {
        self.take_reports();
        let reached = self.timeline.reached(self.mixed_until());
        self.state == State::Stopped
            || (!self.timeline.has_cut_under_way()
                && time > reached + IN_THE_WORKS * self.rate / self.mix_rate)
    }

    pub(super) fn send_loop(&mut self) {
        self.loop_serial += 1;
        // The mixer wraps at once if it is past the end, so the preload goes first.
        self.supply();
        self.send(Command::Loop {
            serial: self.loop_serial,
            cut: self.looped(),
        });
        self.sounds.outdate();
    }

    /// Tells the mixer of the jump anew, unless it has made it already.
    pub(super) fn send_jump(&mut self) {
        self.take_reports();
        if let Some(jump) = self.jump().filter(|_| !self.timeline.has_cut_under_way()) {
            self.send_jump_with(self.open(jump.to).flatten());
        }
    }

    fn send_jump_with(&mut self, song: Option<Deck<F::Song>>) {
        if let Some(cut) = self.jump() {
            self.send(Command::Jump { cut, song });
            self.sounds.outdate();
        }
    }
}
