//! Changes a song's speed and keeps its pitch. Only opening allocates, and it does the slow first steps.

use std::collections::VecDeque;

use timestretch::{
    Parameters, PitchRatio, PreparedSession, ProcessStatus, RatioConstraint, SessionConfig,
    SessionResult, StreamSession, TempoRate,
};

use super::{Frame, Song, Source};

/// The sample rates that the library takes without converting them.
const NATIVE_RATES: [u32; 3] = [44_100, 48_000, 96_000];
/// The frames that are stretched and thrown away, so that the first to be heard has a past.
const RUN_UP: f64 = 2048.0;
const CHUNK: usize = 128;
/// More changes of speed than can be on their way at once, at one for each step of the library.
const MOST_CHANGES: usize = 256;

/// What a song is stretched for as it is opened.
#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    pub rate: f64,
    pub mix_rate: f64,
}

pub struct Stretched<S> {
    song: S,
    session: StreamSession,
    /// The rate that the library was last asked for, and whether it has yet to take it up.
    asked: f64,
    is_asking: bool,
    /// The speed of the next frame, and those to come with the frame at which each begins.
    speed: f64,
    changes: VecDeque<(u64, f64)>,
    frame: u64,
    /// How the song before a cut would have gone on, and how much of that has been faded out.
    tail: [Frame; CHUNK],
    faded: usize,
}

impl<S: Song> Stretched<S> {
    pub fn open(source: &impl Source<Song = S>, time: f64, stretch: Stretch) -> Option<Self> {
        let Stretch { rate, mix_rate } = stretch;
        // The library only sizes its windows by this, so the nearest will do.
        let sample_rate = NATIVE_RATES
            .into_iter()
            .min_by_key(|native| native.abs_diff(mix_rate as u32))?;
        let config = SessionConfig {
            source_sample_rate: sample_rate,
            output_sample_rate: sample_rate,
            parameters: parameters(rate).ok()?,
            max_inflight_frames: 1 << 16,
            ..SessionConfig::default()
        };
        let run_up = RUN_UP.min((time * mix_rate / rate).floor());
        let mut stretched = Self {
            song: source.open((time - run_up * rate / mix_rate).max(0.0))?,
            session: PreparedSession::new(config).ok()?.activate(),
            asked: rate,
            is_asking: false,
            speed: rate,
            changes: VecDeque::with_capacity(MOST_CHANGES),
            frame: 0,
            tail: [[0.0; 2]; CHUNK],
            faded: CHUNK,
        };
        stretched.mix(&mut vec![[0.0; 2]; run_up as usize]);
        stretched.prepare(CHUNK).ok()?;
        Some(stretched)
    }

    /// Asks for a rate. Gives the speed of the next frames, and how many of `length` have it.
    pub fn pace(&mut self, rate: f64, length: usize) -> (f64, usize) {
        if rate != self.asked && !self.is_asking && self.changes.len() < MOST_CHANGES {
            let asked = parameters(rate).and_then(|it| self.session.schedule(0, 0, it));
            (self.asked, self.is_asking) = (rate, asked.is_ok());
        }
        while let Some((_, speed)) = self.changes.pop_front_if(|(at, _)| *at <= self.frame) {
            self.speed = speed;
        }
        let steady = self
            .changes
            .front()
            .map(|(at, _)| (at - self.frame) as usize);
        (
            self.speed,
            steady.map_or(length, |steady| steady.min(length)),
        )
    }

    /// As [`Song::mix`]. A fault in the library ends the song.
    pub fn mix(&mut self, out: &mut [Frame]) -> usize {
        let chunks = out.chunks_mut(CHUNK);
        chunks.map(|chunk| self.mix_chunk(chunk).unwrap_or(0)).sum()
    }

    /// Two stretches of one tone are out of phase, so a plain splice would click.
    pub fn fade_from(&mut self, last: &mut Self) {
        last.mix(&mut self.tail);
        self.faded = 0;
    }

    fn mix_chunk(&mut self, out: &mut [Frame]) -> SessionResult<usize> {
        self.prepare(out.len())?;
        let frames = &mut [[0.0; 2]; CHUNK][..out.len()];
        let stamp = self.session.read_output(frames.as_flattened_mut())?;
        self.session.acknowledge(stamp.consumed(stamp.frames)?)?;
        self.frame += stamp.frames as u64;
        for (sum, mut frame) in out.iter_mut().zip(frames.iter().copied()) {
            if let Some(old) = self.tail.get(self.faded) {
                let share = self.faded as f32 / CHUNK as f32;
                frame = [0, 1].map(|side| old[side] + (frame[side] - old[side]) * share);
                self.faded += 1;
            }
            *sum = [sum[0] + frame[0], sum[1] + frame[1]];
        }
        Ok(stamp.frames)
    }

    /// Works until `length` frames are ready, or the song has ended.
    fn prepare(&mut self, length: usize) -> SessionResult<()> {
        while self.session.output_ready() < length {
            match self.session.advance(1).status {
                ProcessStatus::NeedSource => self.supply()?,
                ProcessStatus::Priming | ProcessStatus::Progress => {}
                _ => break,
            }
            if let Some(change) = self.session.next_applied() {
                // It is dated by the start of a window, and heard in the middle of it. The library
                // tells a window's length only as its look-ahead, which is two and 128 frames.
                let half_a_window = (self.session.timing().source_lookahead_frames - 128) / 4;
                let at = change.applied_at + half_a_window as u64;
                self.changes.push_back((at, self.asked));
                self.is_asking = false;
            }
        }
        Ok(())
    }

    fn supply(&mut self) -> SessionResult<()> {
        let mut frames = [[0.0; 2]; CHUNK];
        let mixed = self.song.mix(&mut frames, 1.0).min(CHUNK);
        if let Some(request) = self.session.source_request().filter(|_| mixed > 0) {
            self.session
                .supply(request, frames[..mixed].as_flattened())?;
        }
        match mixed < CHUNK {
            true => self.session.finish_input(),
            false => Ok(()),
        }
    }
}

/// The library rounds either the speed or the pitch. The pitch gives way, by less than 0.4 %.
fn parameters(rate: f64) -> SessionResult<Parameters> {
    Ok(Parameters {
        tempo: TempoRate::new(rate)?,
        pitch: PitchRatio::UNITY,
        constraint: RatioConstraint::PreserveDuration,
    })
}
