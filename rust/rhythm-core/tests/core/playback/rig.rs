//! A game at 60 fps and a sound device, taking turns on one thread.

use std::sync::Arc;

use fastrand::Rng;
use rhythm_core::chart::{Chart, Note};
use rhythm_core::judge::{Grade, Replay, Score};
use rhythm_core::playback::{self, Frame, Mixer, Source};
use rhythm_core::playthrough::{Event, Handle, Id, PlayerSettings, Playthrough, Start};
use rhythm_core::rules::Rules;
use rhythm_core::schedule::Ticker;

use super::host::TestHost;
use crate::clock::device::{Device, LATENCY_INTERVAL, PLAIN};
use crate::heap;

pub const FRAME: f64 = 1.0 / 60.0;
pub const SONG: Id = 1;
pub const CHART: Id = 2;
pub const PLAYER: Id = 3;
/// Blocks as long as the plain device's, with an eighth of the samples to compute.
pub const COARSE: Device = Device {
    rate: 6000.0,
    period: 64,
    ..PLAIN
};
/// The output frames that are kept: 21 s at 48 kHz.
const KEPT: usize = 1 << 20;

pub type Song = Handle<TestHost>;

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

impl playback::Song for Head {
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
    pub song: Song,
    pub host: TestHost,
    pub device: Device,
    /// Latency that the driver does not know of.
    pub hidden_latency: f64,
    /// The seconds for which the device has not run.
    pub lost: f64,
    pub now: f64,
    /// Whether the host keeps the events of past frames.
    pub keeps_events: bool,
    pub beats: Vec<i64>,
    /// Wraps, jumps and ends, with the system time of the frame that saw each.
    pub boundaries: Vec<(f64, Event)>,
    pub mixed: usize,
    mixer: Mixer<Head>,
    output: Vec<Frame>,
    tape: Option<Tape>,
    random: Rng,
}

impl Rig {
    /// Stopped, on a device that has been running for a while. Without a length there is no song.
    /// Its chart has a note on every beat.
    pub fn on(device: Device, length: Option<f64>) -> Self {
        let mut chart = Chart::default();
        let notes = (0..7200).map(|beat| Note::new(beat.into(), 0, 0.0));
        chart.set_notes(notes.collect()).unwrap();
        Self::with_chart(device, length, chart)
    }

    pub fn with_chart(device: Device, length: Option<f64>, chart: Chart) -> Self {
        let (host, chart) = (TestHost::default(), Arc::new(chart));
        let song = Song::new(host.clone(), SONG);
        let mixer = song.with(|it| {
            it.add_chart(CHART);
            it.set_chart(CHART, Some(Box::new(move || Some(Arc::clone(&chart)))));
            it.add_player(
                PLAYER,
                CHART,
                PlayerSettings::default(),
                Box::new(|| Ok(Rules::default())),
            );
            it.connect(device.rate)
        });
        let mut rig = Self {
            song,
            host,
            mixer,
            device,
            hidden_latency: 0.0,
            lost: 0.0,
            now: 0.0,
            keeps_events: false,
            beats: Vec::with_capacity(8000),
            boundaries: Vec::new(),
            mixed: 0,
            output: vec![
                [0.0; 2];
                if device.rate < 10_000.0 {
                    KEPT / 64
                } else {
                    KEPT
                }
            ],
            tape: length.map(|length| Tape {
                length,
                mix_rate: device.rate,
            }),
            random: Rng::with_seed(device.seed),
        };
        rig.freeze(1.0);
        rig.with(Playthrough::read_clock);
        rig
    }

    pub fn playing(length: f64) -> Self {
        let rig = Self::on(PLAIN, Some(length));
        rig.play(0.0);
        rig
    }

    pub fn with<T>(&self, act: impl FnOnce(&mut Playthrough<TestHost>) -> T) -> T {
        self.song.with(act)
    }

    /// Has a handler called for every event.
    pub fn handle(&self, handler: impl Fn(&Song, Id, &Event) + Send + Sync + 'static) {
        let song = self.song.clone();
        self.host.state().handler = Some(Arc::new(move |id, event| handler(&song, id, event)));
    }

    pub fn play(&self, time: f64) {
        self.song
            .run(|it| it.play(self.tape.clone(), time, Start::Now));
    }

    pub fn resume(&self, count_in: f64) {
        self.song.run(|it| it.resume(count_in));
    }

    pub fn seek(&self, time: f64) {
        self.song.seek(time);
    }

    pub fn set_offset(&mut self, seconds: f64) {
        self.hidden_latency = seconds;
        self.with(|it| it.set_audio_offset(seconds)).unwrap();
    }

    pub fn set_rate(&self, rate: f64) {
        self.with(|it| it.set_rate(rate)).unwrap();
    }

    pub fn set_loop(&self, beats: Option<[f64; 2]>) {
        self.with(|it| it.set_loop(beats)).unwrap();
    }

    pub fn jump_at(&self, beat: f64, to_beat: f64) -> bool {
        self.with(|it| it.jump_at([beat, to_beat])).unwrap()
    }

    pub fn reconnect(&mut self) {
        self.mixer = self.with(|it| it.connect(self.device.rate));
    }

    pub fn time(&self) -> f64 {
        self.with(|it| it.transport().song_time())
    }

    pub fn rate(&self) -> f64 {
        self.with(|it| it.transport().rate())
    }

    pub fn score(&self) -> Score {
        self.with(|it| it.game(PLAYER).unwrap().score().clone())
    }

    pub fn replay(&self) -> Replay {
        self.with(|it| it.game(PLAYER).unwrap().replay())
    }

    pub fn misses(&self) -> i64 {
        self.score().count(Grade::Miss)
    }

    /// What is reaching the ear.
    pub fn sound(&self) -> Frame {
        let played = (self.now - self.lost) * (1.0 + self.device.drift);
        let heard = played - self.device.latency - self.hidden_latency;
        self.output[(heard * self.device.rate) as usize % self.output.len()]
    }

    #[track_caller]
    pub fn assert_in_time(&self, within: f64) {
        let (time, heard) = (self.time(), time_on_tape(self.sound()));
        let error = (time - heard) / self.rate();
        assert!(
            error.abs() <= within,
            "the clock says {time} and the sound {heard}"
        );
    }

    pub fn output(&self) -> &[Frame] {
        &self.output[..self.mixed]
    }

    /// Runs frames, and checks that only a wrap or a seek takes time back.
    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            let (time, boundaries) = (self.time(), self.boundaries.len());
            self.freeze(FRAME);
            let has_seeked = self.frame();
            assert!(
                self.time() >= time || self.boundaries.len() > boundaries || has_seeked,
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
        self.host.state().now = self.now;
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
                let at = self.mixed % self.output.len();
                self.mixer.mix(&mut self.output[at..][..period]);
            });
            assert_eq!(used.calls, 0, "the mixer allocated or freed");
            self.mixed += period;
        }
    }

    /// Gives whether the song was seeked in it.
    pub fn frame(&mut self) -> bool {
        let seen = if self.keeps_events {
            self.host.state().events.len()
        } else {
            0
        };
        self.host.state().frame += 1;
        self.song.run_frame();
        let (mut host, mut has_seeked) = (self.host.state(), false);
        for (_, event) in &host.events[seen..] {
            match event {
                Event::Tick(tick) if tick.ticker == Ticker::Beat => self.beats.push(tick.index),
                Event::Looped | Event::Jumped | Event::SongFinished => {
                    self.boundaries.push((self.now, event.clone()))
                }
                Event::Seeked(_) => has_seeked = true,
                _ => {}
            }
        }
        if !self.keeps_events {
            host.events.clear();
        }
        has_seeked
    }
}

impl Drop for Rig {
    /// A handler holds the song, which holds the host.
    fn drop(&mut self) {
        let _handler = self.host.state().handler.take();
    }
}
