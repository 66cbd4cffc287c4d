//! The tracks of one song, which play as one and each have a volume.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::{Frame, Song, Source};

/// The frames that a stem takes from silence to full volume: about 10 ms.
const RAMP: f32 = 480.0;
const CHUNK: usize = 128;

/// The volume of a stem. Clones share it, and the audio thread follows it.
#[derive(Debug, Clone)]
pub struct Fader(Arc<(AtomicU32, AtomicBool)>);

impl Default for Fader {
    fn default() -> Self {
        Self(Arc::new((1.0_f32.to_bits().into(), false.into())))
    }
}

impl Fader {
    /// What the stem is multiplied by while it is not muted.
    pub fn gain(&self) -> f32 {
        f32::from_bits(self.0.0.load(Relaxed))
    }

    /// Sets [`gain`](Self::gain).
    pub fn set_gain(&self, gain: f32) {
        self.0.0.store(gain.to_bits(), Relaxed);
    }

    /// Silences the stem, or gives it its gain back.
    pub fn set_muted(&self, is_muted: bool) {
        self.0.1.store(is_muted, Relaxed);
    }

    fn level(&self) -> f32 {
        if self.0.1.load(Relaxed) {
            0.0
        } else {
            self.gain()
        }
    }
}

/// Sources that are opened at one time and pulled frame for frame. They end with the longest.
#[derive(Clone)]
pub struct Stems<F>(pub Vec<(F, Fader)>);

impl<F: Source> Source for Stems<F> {
    type Song = OpenStems<F::Song>;

    fn open(&self, time: f64) -> Option<Self::Song> {
        let open = |(source, fader): &(F, Fader)| {
            Some(Stem {
                song: source.open(time)?,
                fader: fader.clone(),
                level: None,
                has_ended: false,
            })
        };
        let stems: Vec<_> = self.0.iter().filter_map(open).collect();
        (!stems.is_empty()).then_some(OpenStems(stems))
    }

    fn is_slow_to_open(&self) -> bool {
        self.0.len() > 1 || self.0.iter().any(|(source, _)| source.is_slow_to_open())
    }
}

/// [`Stems`] that have been opened.
pub struct OpenStems<S>(Vec<Stem<S>>);

impl<S: Song> Song for OpenStems<S> {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        let mix_chunk = |chunk: &mut [Frame]| {
            let sounding = self.0.iter_mut().filter(|stem| !stem.has_ended);
            sounding.fold(0, |longest, stem| stem.mix(chunk, rate).max(longest))
        };
        out.chunks_mut(CHUNK).map(mix_chunk).sum()
    }
}

struct Stem<S> {
    song: S,
    fader: Fader,
    /// How far the ramp has come. None before the first frame, which needs no ramp.
    level: Option<f32>,
    has_ended: bool,
}

impl<S: Song> Stem<S> {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        let alone = &mut [[0.0; 2]; CHUNK][..out.len()];
        let mixed = self.song.mix(alone, rate).min(out.len());
        self.has_ended = mixed < out.len();
        let target = self.fader.level();
        let level = self.level.get_or_insert(target);
        let step = level.max(target).max(1.0) / RAMP;
        for (sum, frame) in out.iter_mut().zip(alone) {
            *level = target.clamp(*level - step, *level + step);
            *sum = [sum[0] + frame[0] * *level, sum[1] + frame[1] * *level];
        }
        mixed
    }
}
