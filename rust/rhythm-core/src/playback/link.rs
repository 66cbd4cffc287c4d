//! What the transport and the mixer say to each other.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rtrb::{Consumer, Producer, PushError, RingBuffer};

use super::deck::Deck;
use super::sounds::{Samples, Sound};
use super::timeline::{Cut, Segment};
use super::voices::Voice;
use crate::clock::Mix;

pub const MOST_PRELOADS: usize = 16;

/// A song that is open at a loop's start, with the loop's serial.
pub type Preload<S> = (u32, Deck<S>);

/// A sound to play in the next block.
pub struct Prompt {
    pub voice: Voice,
    /// Whether it pauses and stops with the song, if that is running.
    pub is_of_song: bool,
}

pub enum Command<S> {
    /// Readies a song at `time`, standing still and with no jump to come.
    Load {
        take: u32,
        song: Option<Deck<S>>,
        time: f64,
    },
    /// Lets it run, so that `run_time` sounds at `output_time` or as soon after as can be.
    Run {
        epoch: u32,
        run_time: f64,
        output_time: f64,
    },
    /// Lets a silent song run as if it had begun at an output time that is past.
    RunSince {
        epoch: u32,
        output_time: f64,
    },
    Halt,
    Rate(f64),
    Nudge(f64),
    /// Each loop has a new serial, so that stale preloads can be told.
    Loop {
        serial: u32,
        cut: Option<Cut>,
    },
    /// `song` is open where the jump lands.
    Jump {
        cut: Cut,
        song: Option<Deck<S>>,
    },
    Sounds(Vec<Sound>),
}

pub enum Report {
    /// Run time is output time less `lag`, until the next halt.
    Running {
        epoch: u32,
        lag: f64,
    },
    Segment {
        take: u32,
        segment: Segment,
    },
}

/// What the mixer has finished with, and must not free.
#[expect(dead_code, reason = "the fields are only there to be dropped")]
pub enum Garbage<S> {
    Song(Deck<S>),
    Sounds(Vec<Sound>),
    Samples(Samples),
}

/// The end of all that has been mixed, in output time.
#[derive(Debug, Clone, Default)]
pub struct MixedUntil(Arc<AtomicU64>);

impl MixedUntil {
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Acquire))
    }

    pub fn set(&self, output_time: f64) {
        self.0.store(output_time.to_bits(), Ordering::Release);
    }
}

pub struct Bin<S>(Producer<Garbage<S>>);

impl<S> Bin<S> {
    pub fn discard_song(&mut self, song: Option<Deck<S>>) {
        if let Some(song) = song {
            self.discard(Garbage::Song(song));
        }
    }

    pub fn discard(&mut self, garbage: Garbage<S>) {
        if let Err(PushError::Full(garbage)) = self.0.push(garbage) {
            // The game has hung. A leak harms it less than a gap in the sound.
            std::mem::forget(garbage);
        }
    }
}

pub struct MixerEnd<S> {
    pub commands: Consumer<Command<S>>,
    pub preloads: Consumer<Preload<S>>,
    pub prompts: Consumer<Prompt>,
    pub mixes: Producer<Mix>,
    pub reports: Producer<Report>,
    pub bin: Bin<S>,
    pub mixed_until: MixedUntil,
}

pub struct TransportEnd<S> {
    commands: Producer<Command<S>>,
    /// What did not fit in the queue, as happens when the device has stopped.
    backlog: VecDeque<Command<S>>,
    garbage: Consumer<Garbage<S>>,
    pub preloads: Producer<Preload<S>>,
    pub prompts: Producer<Prompt>,
    pub mixes: Consumer<Mix>,
    pub reports: Consumer<Report>,
    pub mixed_until: MixedUntil,
}

impl<S> TransportEnd<S> {
    pub fn send(&mut self, command: Command<S>) {
        self.backlog
            .retain(|old| discriminant(old) != discriminant(&command));
        self.backlog.push_back(command);
        self.flush();
    }

    /// Sends what has been waiting, and frees what the mixer has finished with.
    pub fn flush(&mut self) {
        while self.garbage.pop().is_ok() {}
        while let Some(command) = self.backlog.pop_front() {
            if let Err(PushError::Full(command)) = self.commands.push(command) {
                return self.backlog.push_front(command);
            }
        }
    }
}

pub fn pair<S>() -> (TransportEnd<S>, MixerEnd<S>) {
    let (commands, preloads) = (RingBuffer::new(64), RingBuffer::new(MOST_PRELOADS));
    let (mixes, reports, garbage) = (
        RingBuffer::new(1024),
        RingBuffer::new(1024),
        RingBuffer::new(8192),
    );
    let prompts = RingBuffer::new(1024);
    let mixed_until = MixedUntil::default();
    let transport = TransportEnd {
        commands: commands.0,
        backlog: VecDeque::new(),
        garbage: garbage.1,
        preloads: preloads.0,
        prompts: prompts.0,
        mixes: mixes.1,
        reports: reports.1,
        mixed_until: mixed_until.clone(),
    };
    let mixer = MixerEnd {
        commands: commands.1,
        preloads: preloads.1,
        prompts: prompts.1,
        mixes: mixes.0,
        reports: reports.0,
        bin: Bin(garbage.0),
        mixed_until,
    };
    (transport, mixer)
}
