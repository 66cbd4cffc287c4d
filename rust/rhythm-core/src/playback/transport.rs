//! The game's half: play, pause, seek, and keeping the mixer supplied.

mod cuts;
mod readings;
mod settings;

use super::deck::Deck;
use super::link::{self, Command, TransportEnd};
use super::preloads::Preloads;
use super::sounds::{Pace, SoundList};
use super::stretch::Stretch;
use super::timeline::Timeline;
use super::{KEPT_PITCH_RANGE, Mixer, Source};
use crate::clock::DeviceClock;
use crate::tempo::TempoMap;

/// Whether song time passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum State {
    /// There is no song.
    #[default]
    Stopped,
    /// It passes, or is about to.
    Playing,
    /// It stands still.
    Paused,
}

/// Controls a [`Mixer`]. Its readings are those of the last [`read_clock`](Self::read_clock).
pub struct Transport<F: Source> {
    link: Option<TransportEnd<F::Song>>,
    clock: DeviceClock,
    /// The output time being heard, less the offset.
    heard: f64,
    mix_rate: f64,
    source: Option<F>,
    tempo: TempoMap,
    rate: f64,
    keeps_pitch: bool,
    offset: f64,
    state: State,
    timeline: Timeline,
    /// Counts loads, and runs, so that reports of earlier ones can be told.
    take: u32,
    epoch: u32,
    count_in_until: f64,
    is_nudging: bool,
    loop_beats: Option<[f64; 2]>,
    loop_serial: u32,
    jump_beats: Option<[f64; 2]>,
    preloads: Preloads<F>,
    sounds: SoundList,
}

impl<F: Source> Default for Transport<F> {
    fn default() -> Self {
        Self {
            link: None,
            clock: DeviceClock::default(),
            heard: 0.0,
            mix_rate: 44_100.0,
            source: None,
            tempo: TempoMap::default(),
            rate: 1.0,
            keeps_pitch: false,
            offset: 0.0,
            state: State::Stopped,
            timeline: Timeline::new(0.0),
            take: 0,
            epoch: 0,
            count_in_until: f64::MIN,
            is_nudging: false,
            loop_beats: None,
            loop_serial: 0,
            jump_beats: None,
            preloads: Preloads::default(),
            sounds: SoundList::default(),
        }
    }
}

impl<F: Source> Transport<F> {
    /// Makes the mixer for an audio thread to call. A song in progress goes on where it was.
    pub fn connect(&mut self, mix_rate: f64) -> Mixer<F::Song> {
        let (ours, theirs) = link::pair();
        self.disconnect();
        (self.link, self.mix_rate) = (Some(ours), mix_rate);
        self.set_metronome(self.has_metronome());
        self.send(Command::Rate(self.rate));
        self.seek(self.song_time());
        self.send_loop();
        Mixer::new(theirs, mix_rate)
    }

    /// Lets go of the mixer. Song time stands still until there is another.
    pub fn disconnect(&mut self) {
        (self.link, self.clock, self.preloads) = Default::default();
        (self.heard, self.count_in_until) = (-self.offset, f64::MIN);
    }

    /// Starts a song from a song time, which may be negative.
    pub fn play(&mut self, time: f64) {
        self.start(State::Playing, time);
    }

    /// Starts a song that waits at a song time for [`resume`](Self::resume).
    pub fn play_paused(&mut self, time: f64) {
        self.start(State::Paused, time);
    }

    fn start(&mut self, state: State, time: f64) {
        // A jump that was asked for with no song under way is meant for this one.
        self.jump_beats.take_if(|_| self.state != State::Stopped);
        self.state = state;
        self.sounds.begin_song();
        self.seek(time);
    }

    /// Plays in silence, as if `time` had been mixed at `output_time`.
    pub fn play_since(&mut self, time: f64, output_time: f64) {
        self.state = State::Playing;
        self.forget_jump_before(time);
        self.load(time);
        self.send(Command::RunSince {
            epoch: self.epoch,
            output_time,
        });
    }

    /// Jumps to a song time, and neither starts nor pauses.
    pub fn seek(&mut self, time: f64) {
        self.forget_jump_before(time);
        self.load(time);
        self.run_if_playing();
    }

    /// Opens the song anew at what was last heard. Song time waits until that sounds again.
    fn reopen(&mut self) {
        let (boundaries, count_in) = (self.timeline.boundaries.clone(), self.count_in_until);
        let jump = self.jump_beats.take();
        self.send_loop();
        self.load(self.song_time());
        (self.timeline.boundaries, self.count_in_until) = (boundaries, count_in);
        self.jump_beats = jump;
        self.send_jump();
        self.run_if_playing();
    }

    fn forget_jump_before(&mut self, time: f64) {
        if self.jump().is_some_and(|jump| jump.at <= time) {
            self.jump_beats = None;
        }
    }

    fn run_if_playing(&mut self) {
        if self.state == State::Playing {
            self.send(Command::Run {
                epoch: self.epoch,
                run_time: 0.0,
                output_time: self.count_in_until,
            });
        }
    }

    /// Moves a silent song's time. If that is backwards, it stands still until it is reached again.
    pub fn nudge(&mut self, seconds: f64) {
        self.is_nudging = true;
        self.send(Command::Nudge(seconds));
    }

    /// Holds a playing song at what was last heard.
    pub fn pause(&mut self) {
        (self.state, self.count_in_until) = (State::Paused, f64::MIN);
        self.epoch += 1;
        self.timeline.halt();
        self.send(Command::Halt);
    }

    /// Lets a paused song go on after `count_in` real seconds.
    pub fn resume(&mut self, count_in: f64) {
        (self.state, self.count_in_until) = (State::Playing, self.heard + count_in);
        self.send(Command::Run {
            epoch: self.epoch,
            run_time: self.timeline.run_time,
            output_time: self.count_in_until,
        });
    }

    /// Ends the song and its sounds, and goes back to time 0.
    pub fn stop(&mut self) {
        (self.state, self.jump_beats) = (State::Stopped, None);
        self.sounds.clear();
        self.load(0.0);
    }

    /// Keeps the mixer supplied. Call it once a frame.
    pub fn maintain(&mut self) {
        self.send_sounds();
        self.supply();
    }

    fn supply(&mut self) {
        let (looped, is_stopped) = (self.looped(), self.state == State::Stopped);
        let stretch = self.stretch();
        let Some(link) = &mut self.link else { return };
        link.flush();
        if let (Some(source), Some(looped), false) = (&self.source, looped, is_stopped) {
            let looped = (self.loop_serial, looped);
            self.preloads
                .refill(&mut link.preloads, source, looped, self.rate, stretch);
        }
    }

    fn load(&mut self, time: f64) {
        (self.take, self.epoch) = (self.take + 1, self.epoch + 1);
        (self.timeline, self.count_in_until) = (Timeline::new(time), f64::MIN);
        let song = self.open(time);
        if matches!(song, Some(None)) {
            self.add_end(time);
        }
        self.send(Command::Load {
            take: self.take,
            song: song.flatten(),
            time,
        });
        self.send_jump();
        self.sounds.outdate();
        self.maintain();
    }

    /// None if there is no music to play, and an empty answer if it has ended by `time`.
    fn open(&self, time: f64) -> Option<Option<Deck<F::Song>>> {
        let is_wanted = self.state != State::Stopped && self.link.is_some();
        let source = self.source.as_ref().filter(|_| is_wanted)?;
        Some(Deck::open(source, time, self.stretch()))
    }

    fn stretch(&self) -> Option<Stretch> {
        let (rate, mix_rate) = (self.rate, self.mix_rate);
        (self.keeps_pitch && KEPT_PITCH_RANGE.contains(&rate)).then_some(Stretch { rate, mix_rate })
    }

    fn send_sounds(&mut self) {
        let cuts = [self.jump(), self.looped()].into_iter().flatten();
        let pace = Pace {
            tempo: &self.tempo,
            rate: self.rate,
            mix_rate: self.mix_rate,
        };
        if self.state != State::Stopped
            && let Some(near) = self
                .sounds
                .update(self.song_time(), cuts.map(|cut| cut.to), pace)
        {
            self.send(Command::Sounds(near));
        }
    }

    fn send(&mut self, command: Command<F::Song>) {
        if let Some(link) = &mut self.link {
            link.send(command);
        }
    }
}
