//! A game at 60 fps and a sound device, taking turns on one thread.

use std::sync::Arc;

use fastrand::Rng;
use rhythm_core::chart::{Chart, Note};
use rhythm_core::judge::{Act, Game, micros};
use rhythm_core::playback::{Frame, Mixer, Song, Source, Transport, TurnKind};
use rhythm_core::rules::Rules;
use rhythm_core::schedule::{Ticker, Ticks};

use crate::clock::device::{Device, LATENCY_INTERVAL, PLAIN};
use crate::heap;

pub const FRAME: f64 = 1.0 / 60.0;
/// The output frames that are kept: 21 s at 48 kHz.
const KEPT: usize = 1 << 20;

/// A song that tells its own time: whole seconds from 1 on the left, and the rest on the right.
#[derive(Clone)]
pub struct Tape {
    pub length: f64,
    pub mix_rate: f64,
}

/// Boxed like a real decoder, so that dropping it frees memory.
pub struct Head(Box<(Tape, f64)>);

impl Source for Tape {
    type Song = Head;

    fn open(&self, time: f64) -> Option<Head> {
        (time < self.length).then(|| Head(Box::new((self.clone(), time))))
    }
}

impl Song for Head {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        let (tape, time) = &mut *self.0;
        let step = rate / tape.mix_rate;
        let count = out
            .len()
            .min(((tape.length - *time) / step).round() as usize);
        for frame in &mut out[..count] {
            let whole = f64::from(*time as i32);
            *frame = [
                frame[0] + whole as f32 + 1.0,
                frame[1] + (*time - whole) as f32,
            ];
            *time += step;
        }
        count
    }
}

pub fn time_on_tape([left, right]: Frame) -> f64 {
    f64::from(left) - 1.0 + f64::from(right)
}

pub struct Rig {
    pub transport: Transport<Tape>,
    pub device: Device,
    /// Latency that the driver does not know of.
    pub hidden_latency: f64,
    /// The seconds for which the device has not run.
    pub lost: f64,
    pub now: f64,
    /// It has a note on every beat, and nobody plays.
    pub game: Game,
    pub beats: Vec<i64>,
    /// With the system time of the frame that saw each.
    pub turns: Vec<(f64, TurnKind)>,
    pub mixed: usize,
    mixer: Mixer<Head>,
    output: Vec<Frame>,
    ticks: Ticks,
    random: Rng,
}

impl Rig {
    /// Stopped, on a device that has been running for a while. Without a length there is no song.
    pub fn on(device: Device, length: Option<f64>) -> Self {
        let mut transport = Transport::default();
        transport.set_source(length.map(|length| Tape {
            length,
            mix_rate: device.rate,
        }));
        let mut chart = Chart::default();
        let notes = (0..7200).map(|beat| Note::new(beat.into(), 0, 0.0));
        chart.set_notes(notes.collect()).unwrap();
        let mut rig = Self {
            mixer: transport.connect(device.rate),
            transport,
            device,
            hidden_latency: 0.0,
            lost: 0.0,
            now: 0.0,
            game: Game::new(Arc::new(chart), Rules::default()),
            beats: Vec::with_capacity(8000),
            turns: Vec::new(),
            mixed: 0,
            output: vec![[0.0; 2]; KEPT],
            ticks: Ticks::default(),
            random: Rng::with_seed(device.seed),
        };
        rig.freeze(1.0);
        rig.transport.listen(rig.now);
        rig
    }

    pub fn playing(length: f64) -> Self {
        let mut rig = Self::on(PLAIN, Some(length));
        rig.transport.play(0.0);
        rig
    }

    pub fn set_offset(&mut self, seconds: f64) {
        self.hidden_latency = seconds;
        self.transport.set_offset(seconds).unwrap();
    }

    pub fn seek(&mut self, time: f64) {
        let is_back = time < self.time();
        self.game
            .act(if is_back { Act::Rewind } else { Act::Skip }(micros(time)));
        self.ticks.restart(self.transport.tempo(), time);
        self.transport.seek(time);
    }

    pub fn set_loop(&mut self, beats: Option<[f64; 2]>) {
        self.transport.set_loop(beats).unwrap();
        self.game.act(Act::Loop(beats));
    }

    pub fn reconnect(&mut self) {
        self.mixer = self.transport.connect(self.device.rate);
    }

    pub fn time(&self) -> f64 {
        self.transport.song_time()
    }

    pub fn misses(&self) -> i64 {
        self.game.score().count(self.game.rules(), "miss").unwrap()
    }

    /// What is reaching the ear.
    pub fn sound(&self) -> Frame {
        let played = (self.now - self.lost) * (1.0 + self.device.drift);
        let heard = played - self.device.latency - self.hidden_latency;
        self.output[(heard * self.device.rate) as usize % KEPT]
    }

    #[track_caller]
    pub fn assert_in_time(&self, within: f64) {
        let (time, heard) = (self.time(), time_on_tape(self.sound()));
        let error = (time - heard) / self.transport.rate();
        assert!(
            error.abs() <= within,
            "the clock says {time} and the sound {heard}"
        );
    }

    pub fn output(&self) -> &[Frame] {
        &self.output[..self.mixed]
    }

    /// Runs frames, and checks that only a wrap takes time back.
    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            let (time, turns) = (self.time(), self.turns.len());
            self.freeze(FRAME);
            self.frame();
            assert!(
                self.time() >= time || self.turns.len() > turns,
                "{time} fell to {}",
                self.time()
            );
        }
    }

    pub fn run_to(&mut self, time: f64) {
        let deadline = self.now + 4000.0;
        while self.time() < time {
            assert!(self.now < deadline);
            self.run(FRAME);
        }
    }

    /// Runs the device alone, and checks that the mixer leaves the heap alone.
    pub fn freeze(&mut self, seconds: f64) {
        let Device {
            rate,
            period,
            drift,
            jitter,
            latency,
            ..
        } = self.device;
        let period = period as usize;
        self.now += seconds;
        loop {
            let due =
                self.lost + self.mixed as f64 / rate / (1.0 + drift) + jitter * self.random.f64();
            if due > self.now {
                return;
            }
            let latency = (self.mixed / period)
                .is_multiple_of(LATENCY_INTERVAL)
                .then_some(latency);
            let used = heap::used_by(|| {
                self.mixer.begin_callback(due, latency, rate);
                self.mixer
                    .mix(&mut self.output[self.mixed % KEPT..][..period]);
            });
            assert_eq!(used.calls, 0, "the mixer allocated or freed");
            self.mixed += period;
        }
    }

    fn frame(&mut self) {
        self.transport.listen(self.now);
        self.transport.maintain();
        while let Some(turn) = self.transport.next_turn() {
            self.announce(turn.time);
            self.transport.take_turn();
            self.turns.push((self.now, turn.kind));
            if let TurnKind::Wrapped { to } = turn.kind {
                self.ticks.restart(self.transport.tempo(), to);
                self.game.act(Act::Wrap);
            }
        }
        if !self.transport.is_waiting() {
            self.announce(self.time());
        }
    }

    fn announce(&mut self, until: f64) {
        let last = self
            .transport
            .loop_times()
            .map_or(until, |[_, end]| until.min(end - 1e-6));
        while let Some(tick) = self.ticks.peek(self.transport.tempo(), last) {
            self.ticks.take(tick);
            self.beats
                .extend((tick.ticker == Ticker::Beat).then_some(tick.index));
        }
        while self.game.next_event(Some(micros(until))).is_some() {}
    }
}
