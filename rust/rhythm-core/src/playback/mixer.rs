//! The audio thread's half. Nothing here locks, allocates or frees.

use super::link::{Command, Garbage, Loop, MixerEnd, Report};
use super::sounds::SoundMixer;
use super::timeline::{BoundaryKind, Segment};
use super::voice::Voice;
use super::{Frame, Song};
use crate::clock::Mix;

/// The frames between two looks at the commands, and the length of a fade.
const CHUNK: usize = 128;

/// Mixes the song and the scheduled sounds, and reports what it mixed when.
pub struct Mixer<S> {
    link: MixerEnd<S>,
    mix_rate: f64,
    output_time: f64,
    rate: f64,
    looped: Option<Loop>,
    /// Preloads with a lower serial are for loops that are over.
    least_serial: u32,
    voice: Voice<S>,
    sounds: SoundMixer,
    is_running: bool,
    /// Frames of silence to come before the voice runs.
    wait: usize,
    must_fade_in: bool,
}

impl<S: Song> Mixer<S> {
    pub(super) fn new(link: MixerEnd<S>, mix_rate: f64) -> Self {
        Self {
            link,
            mix_rate,
            output_time: 0.0,
            rate: 1.0,
            looped: None,
            least_serial: 0,
            voice: Voice::new(0, None, 0.0, 1.0, mix_rate),
            sounds: SoundMixer::default(),
            is_running: false,
            wait: 0,
            must_fade_in: false,
        }
    }

    /// Says that a driver callback began at `system_time`, with the next frame to be mixed.
    pub fn begin_callback(&mut self, system_time: f64, latency: Option<f64>, mix_rate: f64) {
        // Old mixes are of no more use than new ones, so a full queue just drops them.
        _ = self.link.mixes.push(Mix {
            system_time,
            output_time: self.output_time,
            latency,
        });
        if mix_rate != self.mix_rate {
            self.mix_rate = mix_rate;
            self.voice.set_speed(self.rate, mix_rate);
            self.report(None);
        }
    }

    /// Writes the next frames.
    pub fn mix(&mut self, out: &mut [Frame]) {
        out.fill([0.0; 2]);
        for chunk in out.chunks_mut(CHUNK) {
            let must_fade_out = self.take_commands();
            if self.is_running {
                let silence = self.wait.min(chunk.len());
                self.wait -= silence;
                self.render(&mut chunk[silence..]);
                if self.wait == 0 && std::mem::take(&mut self.must_fade_in) {
                    fade_in(chunk[silence..].iter_mut());
                }
            }
            if must_fade_out {
                fade_in(chunk.iter_mut().rev());
                self.is_running = false;
            }
            self.output_time += chunk.len() as f64 / self.mix_rate;
        }
        self.link.mixed_until.set(self.output_time);
    }

    /// Returns true at a command that would cut the sound, which waits for a fade.
    fn take_commands(&mut self) -> bool {
        while let Ok(next) = self.link.commands.peek() {
            let cuts = matches!(next, Command::Load { .. } | Command::Halt);
            if cuts && self.is_running && self.wait == 0 && self.voice.run_time > 0.0 {
                return true;
            }
            if let Ok(command) = self.link.commands.pop() {
                self.perform(command);
            }
        }
        while self
            .link
            .preloads
            .peek()
            .is_ok_and(|preload| preload.0 < self.least_serial)
        {
            if let Ok((_, stale)) = self.link.preloads.pop() {
                self.link.bin.discard(Garbage::Song(stale));
            }
        }
        false
    }

    fn perform(&mut self, command: Command<S>) {
        match command {
            Command::Load { take, song, time } => {
                self.replace_song(None);
                self.sounds.silence(&mut self.link.bin);
                self.voice = Voice::new(take, song, time, self.rate, self.mix_rate);
                self.is_running = false;
                self.report(None);
            }
            Command::Run {
                epoch,
                run_time,
                output_time,
            } => {
                let start = output_time + self.voice.run_time - run_time;
                self.run(
                    epoch,
                    ((start - self.output_time) * self.mix_rate).max(0.0) as usize,
                );
            }
            Command::RunSince { epoch, output_time } => {
                let missed = ((self.output_time - output_time) * self.mix_rate)
                    .round()
                    .max(0.0);
                self.voice.advance(missed as usize, self.mix_rate);
                self.run(epoch, 0);
            }
            Command::Halt => self.is_running = false,
            Command::Rate(rate) => {
                self.rate = rate;
                self.voice.set_speed(rate, self.mix_rate);
                self.report(None);
            }
            Command::Nudge(seconds) => {
                self.voice.move_to(self.voice.time() + seconds);
                self.report(None);
            }
            Command::Loop { serial, looped } => (self.least_serial, self.looped) = (serial, looped),
            Command::Sounds(sounds) => self.sounds.replace(sounds, &self.voice, &mut self.link.bin),
        }
    }

    fn run(&mut self, epoch: u32, wait: usize) {
        // A fresh start keeps its attack; one in the middle of a sound would click.
        (self.is_running, self.wait, self.must_fade_in) = (true, wait, self.voice.run_time > 0.0);
        let lag = self.output_time + wait as f64 / self.mix_rate - self.voice.run_time;
        _ = self.link.reports.push(Report::Running { epoch, lag });
    }

    /// Cuts `out` where the lead-in ends and where the loop wraps.
    fn render(&mut self, mut out: &mut [Frame]) {
        while !out.is_empty() {
            if let Some(looped) = self
                .looped
                .filter(|looped| self.voice.frames_until(looped.end) <= 0)
            {
                self.wrap(looped);
            }
            let lead_in = self.voice.frames_until(0.0);
            let until_wrap = self
                .looped
                .map(|looped| self.voice.frames_until(looped.end).max(1));
            let edges = until_wrap
                .into_iter()
                .chain((lead_in > 0).then_some(lead_in));
            let length = edges.fold(out.len() as i64, i64::min) as usize;
            let (piece, rest) = out.split_at_mut(length);

            let song = self.voice.song.as_mut().filter(|_| lead_in <= 0);
            let mixed = song.map_or(length, |song| song.mix(piece, self.rate).min(length));
            self.sounds.mix(piece, &self.voice, &mut self.link.bin);
            self.voice.advance(mixed, self.mix_rate);
            if mixed < length {
                self.replace_song(None);
                self.voice.has_run_out = true;
            }
            // A song that is going round has not ended, even if its loop outlasts the audio.
            if self.looped.is_none() && std::mem::take(&mut self.voice.has_run_out) {
                self.report(Some(BoundaryKind::Ended));
            }
            self.voice.advance(length - mixed, self.mix_rate);
            out = rest;
        }
    }

    fn wrap(&mut self, looped: Loop) {
        // Carrying the fraction of a frame over keeps many passes from drifting.
        let overshoot = self.voice.time() - looped.end;
        self.voice.move_to(
            looped.start
                + if overshoot < self.voice.step() {
                    overshoot
                } else {
                    0.0
                },
        );
        let is_ready = self
            .link
            .preloads
            .peek()
            .is_ok_and(|preload| preload.0 == looped.serial);
        let preload = is_ready.then(|| self.link.preloads.pop().ok()).flatten();
        self.voice.has_run_out &= preload.is_none();
        self.replace_song(preload.map(|(_, song)| song));
        self.voice.set_speed(self.rate, self.mix_rate);
        self.report(Some(BoundaryKind::Wrapped { to: looped.start }));
    }

    fn replace_song(&mut self, song: Option<S>) {
        if let Some(old) = std::mem::replace(&mut self.voice.song, song) {
            self.link.bin.discard(Garbage::Song(old));
        }
    }

    fn report(&mut self, boundary: Option<BoundaryKind>) {
        let segment = Segment {
            run_time: self.voice.run_time,
            song_time: self.voice.time(),
            speed: self.voice.step() * self.mix_rate,
            boundary,
        };
        _ = self.link.reports.push(Report::Segment {
            take: self.voice.take,
            segment,
        });
    }
}

fn fade_in<'a>(frames: impl ExactSizeIterator<Item = &'a mut Frame>) {
    let length = frames.len() as f32;
    for (passed, frame) in frames.enumerate() {
        *frame = frame.map(|sample| sample * passed as f32 / length);
    }
}
