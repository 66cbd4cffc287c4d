use std::f64::consts::TAU;

use rhythm_core::playback::{Frame, Mixer, Song, Source, Transport};

use crate::heap;

const TONE: f64 = 440.0;
const BLOCK: usize = 256;

/// A quiet tone, with a burst of noise on every half second after the first.
#[derive(Clone)]
struct Band {
    mix_rate: f64,
    time: f64,
}

impl Source for Band {
    type Song = Self;

    fn open(&self, time: f64) -> Option<Self> {
        (time < 20.0).then_some(Self { time, ..*self })
    }
}

impl Song for Band {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        let count = out
            .len()
            .min(((20.0 - self.time) * self.mix_rate / rate) as usize);
        for frame in &mut out[..count] {
            let mut random = fastrand::Rng::with_seed((self.time * self.mix_rate) as u64);
            let loudness = (1.0 - self.time % 0.5 / 0.01).max(0.0) * f64::from(self.time >= 0.5);
            let noise = (random.f64() * 2.0 - 1.0) * loudness;
            *frame = [(0.05 * (self.time * TONE * TAU).sin() + 0.8 * noise) as f32; 2];
            self.time += rate / self.mix_rate;
        }
        count
    }
}

/// A device with no latency, and all that it played with the song time of each sample.
struct Listener {
    transport: Transport<Band>,
    mixer: Mixer<Band>,
    mix_rate: f64,
    heard: Vec<(f64, f32)>,
}

impl Listener {
    fn new(mix_rate: f64, rate: f64, from: f64) -> Self {
        let mut transport = Transport::default();
        transport.set_source(Some(Band {
            mix_rate,
            time: 0.0,
        }));
        let mixer = transport.connect(mix_rate);
        transport.set_keeps_pitch(true);
        transport.set_rate(rate).unwrap();
        transport.play(from);
        Self {
            transport,
            mixer,
            mix_rate,
            heard: Vec::new(),
        }
    }

    fn listen(&mut self, seconds: f64) {
        for _ in 0..(seconds * self.mix_rate) as usize / BLOCK {
            let (mut block, now) = ([[0.0; 2]; BLOCK], self.heard.len() as f64 / self.mix_rate);
            let used = heap::used_by(|| {
                self.mixer.begin_callback(now, Some(0.0), self.mix_rate);
                self.mixer.mix(&mut block);
            });
            assert_eq!(used.calls, 0, "the mixer allocated or freed");
            for (index, [sample, _]) in block.into_iter().enumerate() {
                self.transport
                    .read_clock(now + index as f64 / self.mix_rate);
                self.heard.push((self.transport.song_time(), sample));
            }
            self.transport.maintain();
        }
    }

    /// Gives the attacks' count, and checks each against the clock.
    #[track_caller]
    fn attacks_within(&self, song_seconds: f64) -> usize {
        let loud = (0..self.heard.len()).filter(|at| self.heard[*at].1.abs() > 0.25);
        let loud: Vec<usize> = loud.collect();
        let attacks = loud.chunk_by(|a, b| b - a < (0.1 * self.mix_rate) as usize);
        let times: Vec<f64> = attacks.map(|attack| self.heard[attack[0]].0).collect();
        let is_in_time = |time: &f64| (time - (time * 2.0).round() / 2.0).abs() < song_seconds;
        assert!(times.iter().all(is_in_time), "{times:?}");
        times.len()
    }

    /// Of the tone, in the last pause between bursts.
    fn pitch(&self) -> f64 {
        let mut runs = self
            .heard
            .split(|(time, _)| !(0.15..0.35).contains(&(time % 0.5)));
        let quiet = runs.rfind(|run| run.len() > 3000).unwrap();
        let rises = (1..quiet.len()).filter(|at| quiet[at - 1].1 < 0.0 && quiet[*at].1 >= 0.0);
        let rises: Vec<usize> = rises.collect();
        (rises.len() - 1) as f64 * self.mix_rate / (rises[rises.len() - 1] - rises[0]) as f64
    }
}

#[test]
fn the_pitch_stays_and_the_attacks_are_on_the_clock_at_every_rate() {
    for (rate, from) in [(0.5, 0.0), (0.75, 3.1), (1.0, -0.3), (1.3, 7.2), (2.0, 0.2)] {
        let mut listener = Listener::new(44_100.0, rate, from);
        listener.listen(1.7 / rate);
        assert!(listener.attacks_within(0.003 * rate) >= 2);
        assert!((listener.pitch() / TONE - 1.0).abs() < 0.01, "{rate}");
        assert!((listener.transport.song_time() - from - 1.7).abs() < 0.02);
    }
}

#[test]
fn the_clock_follows_changes_of_rate_and_a_slide_at_every_mix_rate() {
    for mix_rate in [44_100.0, 48_000.0, 96_000.0] {
        let mut listener = Listener::new(mix_rate, 1.0, 0.3);
        for rate in [0.5, 2.0, 0.75] {
            listener.transport.set_rate(rate).unwrap();
            listener.listen(0.6 / rate);
        }
        for step in 0..40 {
            listener
                .transport
                .set_rate(0.75 + f64::from(step) * 0.01)
                .unwrap();
            listener.listen(0.02);
        }
        assert!(listener.attacks_within(0.003) >= 4);
    }
}

#[test]
fn a_kept_pitch_loops_jumps_ends_and_can_be_given_up() {
    let mut listener = Listener::new(48_000.0, 1.5, 1.2);
    listener.transport.set_loop(Some([2.5, 3.5])).unwrap();
    listener.listen(0.5);
    listener.transport.take_boundary();
    assert!(listener.transport.jump_at([3.5, 36.5]).unwrap());
    listener.listen(0.8);
    assert_eq!(listener.attacks_within(0.004), 4);
    assert!((listener.pitch() / TONE - 1.0).abs() < 0.01);
    listener.transport.take_boundary();
    listener.transport.set_keeps_pitch(false);
    listener.listen(0.4);
    assert!((listener.pitch() / TONE - 1.5).abs() < 0.015);
    listener.transport.set_keeps_pitch(true);
    listener.listen(0.6);
    assert!((listener.transport.next_boundary().unwrap().time - 20.0).abs() < 0.001);
}
