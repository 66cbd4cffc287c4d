//! The audio thread's half. Nothing here locks, allocates or frees.

use super::deck::Deck;
use super::link::{Command, Garbage, MixerEnd, Report};
use super::playhead::Playhead;
use super::sounds::SoundMixer;
use super::timeline::{BoundaryKind, Cut, Segment};
use super::voices::Voices;
use super::{Frame, Song};
use crate::clock::Mix;

/// The frames between two looks at the commands, and the length of a fade.
const CHUNK: usize = 128;

/// Mixes the song and the sounds, and reports what it mixed when.
pub struct Mixer<S> {
    link: MixerEnd<S>,
    mix_rate: f64,
    output_time: f64,
    rate: f64,
    head: Playhead,
    song: Option<Deck<S>>,
    /// Whether the song's end has yet to be reported.
    has_run_out: bool,
    looped: Option<Cut>,
    /// Preloads with a lower serial are for loops that are over.
    loop_serial: u32,
    jump: Option<Cut>,
    /// The song, open where the jump lands.
    landing: Option<Deck<S>>,
    sounds: SoundMixer,
    /// The sounds that ring whatever the song does.
    free_voices: Voices,
    is_running: bool,
    /// Frames of silence to come before the song runs.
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
            head: Playhead::new(0, 0.0, 1.0 / mix_rate),
            song: None,
            has_run_out: false,
            looped: None,
            loop_serial: 0,
            jump: None,
            landing: None,
            sounds: SoundMixer::default(),
            free_voices: Voices::default(),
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
        self.mix_rate = mix_rate;
    }

    /// Writes the next frames.
    pub fn mix(&mut self, out: &mut [Frame]) {
        out.fill([0.0; 2]);
        for chunk in out.chunks_mut(CHUNK) {
            let must_fade_out = self.take_commands();
            self.take_prompts(must_fade_out);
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
                self.halt();
            }
            self.free_voices.mix(chunk, &mut self.link.bin);
            self.output_time += chunk.len() as f64 / self.mix_rate;
        }
        self.link.mixed_until.set(self.output_time);
    }

    fn take_prompts(&mut self, is_fading_out: bool) {
        let is_heard = self.is_running && self.wait == 0 && !is_fading_out;
        while let Ok(prompt) = self.link.prompts.pop() {
            let voices = match prompt.is_of_song && is_heard {
                true => &mut self.sounds.voices,
                false => &mut self.free_voices,
            };
            voices.start(prompt.voice, &mut self.link.bin);
        }
    }

    /// Returns true at a command that would cut the sound, which waits for a fade.
    fn take_commands(&mut self) -> bool {
        while let Ok(next) = self.link.commands.peek() {
            let cuts = matches!(next, Command::Load { .. } | Command::Halt);
            if cuts && self.is_running && self.wait == 0 && self.head.run_time > 0.0 {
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
            .is_ok_and(|preload| preload.0 < self.loop_serial)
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
                self.replace_song(song);
                self.set_jump(None, None);
                self.sounds.begin(&mut self.link.bin);
                self.head = Playhead::new(take, time, self.rate / self.mix_rate);
                self.has_run_out = false;
                self.halt();
            }
            Command::Run {
                epoch,
                run_time,
                output_time,
            } => {
                let start = output_time + self.head.run_time - run_time;
                self.run(
                    epoch,
                    ((start - self.output_time) * self.mix_rate).max(0.0) as usize,
                );
            }
            Command::RunSince { epoch, output_time } => {
                let missed = ((self.output_time - output_time) * self.mix_rate)
                    .round()
                    .max(0.0);
                self.head.advance(missed as usize, self.mix_rate);
                self.run(epoch, 0);
            }
            Command::Halt => self.halt(),
            Command::Rate(rate) => {
                self.rate = rate;
                self.keep_pace(0);
            }
            Command::Nudge(seconds) => {
                self.head.move_to(self.head.time() + seconds);
                self.report(None);
            }
            Command::Loop { serial, cut } => (self.loop_serial, self.looped) = (serial, cut),
            Command::Jump { cut, song } => self.set_jump(Some(cut), song),
            Command::Sounds(sounds) => self.sounds.replace(sounds, &self.head, &mut self.link.bin),
        }
    }

    fn run(&mut self, epoch: u32, wait: usize) {
        // A fresh start keeps its attack; one in the middle of a sound would click.
        (self.is_running, self.wait, self.must_fade_in) = (true, wait, self.head.run_time > 0.0);
        let lag = self.output_time + wait as f64 / self.mix_rate - self.head.run_time;
        _ = self.link.reports.push(Report::Running { epoch, lag });
    }

    fn halt(&mut self) {
        self.is_running = false;
        self.report(None);
    }

    fn set_jump(&mut self, cut: Option<Cut>, song: Option<Deck<S>>) {
        self.jump = cut;
        self.link
            .bin
            .discard_song(std::mem::replace(&mut self.landing, song));
    }

    fn next_cut(&self) -> Option<Cut> {
        self.jump.or(self.looped)
    }

    /// Splits `out` where the lead-in ends, where the song is cut and where its speed changes.
    fn render(&mut self, mut out: &mut [Frame]) {
        while !out.is_empty() {
            if let Some(cut) = self
                .next_cut()
                .filter(|cut| self.head.frames_until(cut.at) <= 0)
            {
                self.cut(cut);
            }
            let steady = self.keep_pace(out.len());
            let lead_in = self.head.frames_until(0.0);
            let until_cut = self
                .next_cut()
                .map(|cut| self.head.frames_until(cut.at).max(1));
            let edges = until_cut
                .into_iter()
                .chain((lead_in > 0).then_some(lead_in));
            let length = edges.fold(steady as i64, i64::min) as usize;
            let (piece, rest) = out.split_at_mut(length);

            let song = self.song.as_mut().filter(|_| lead_in <= 0);
            let mixed = song.map_or(length, |song| song.mix(piece, self.rate).min(length));
            self.sounds.mix(piece, &self.head, &mut self.link.bin);
            self.head.advance(mixed, self.mix_rate);
            if mixed < length {
                self.replace_song(None);
                self.has_run_out = true;
            }
            // A song that is heading for a cut has not ended, even if that lies past the audio.
            if self.next_cut().is_none() && std::mem::take(&mut self.has_run_out) {
                self.report(Some(BoundaryKind::Ended));
            }
            self.head.advance(length - mixed, self.mix_rate);
            out = rest;
        }
    }

    /// Gives the playhead the song's speed, and tells how many of `length` frames have that.
    fn keep_pace(&mut self, length: usize) -> usize {
        let song = self
            .song
            .as_mut()
            .filter(|_| self.head.frames_until(0.0) <= 0);
        let (speed, steady) = song.map_or((self.rate, length), |song| song.pace(self.rate, length));
        if speed / self.mix_rate != self.head.step() {
            self.head.set_step(speed / self.mix_rate);
            self.report(None);
        }
        steady
    }

    fn cut(&mut self, cut: Cut) {
        // Carrying the fraction of a frame over keeps many passes from drifting.
        let overshoot = Some(self.head.time() - cut.at).filter(|it| *it < self.head.step());
        self.head.move_to(cut.to + overshoot.unwrap_or(0.0));
        self.head.began_at = cut.to;
        let mut song = if cut.repeats {
            self.take_preload()
        } else {
            self.jump = None;
            self.looped.take_if(|looped| cut.leaves(*looped));
            self.has_run_out |= self.song.is_some();
            self.landing.take()
        };
        self.has_run_out &= song.is_none();
        if let Some((next, last)) = song.as_mut().zip(self.song.as_mut()) {
            next.take_over_from(last);
        }
        self.replace_song(song);
        self.sounds.cut(&mut self.link.bin);
        self.report(Some(BoundaryKind::Cut(cut)));
    }

    fn take_preload(&mut self) -> Option<Deck<S>> {
        let preloads = &mut self.link.preloads;
        preloads
            .peek()
            .ok()
            .filter(|(serial, _)| *serial == self.loop_serial)?;
        preloads.pop().ok().map(|(_, song)| song)
    }

    fn replace_song(&mut self, song: Option<Deck<S>>) {
        self.link
            .bin
            .discard_song(std::mem::replace(&mut self.song, song));
    }

    fn report(&mut self, boundary: Option<BoundaryKind>) {
        let segment = Segment {
            run_time: self.head.run_time,
            song_time: self.head.time(),
            speed: self.head.step() * self.mix_rate,
            boundary,
        };
        _ = self.link.reports.push(Report::Segment {
            take: self.head.take,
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
