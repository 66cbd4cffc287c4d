//! Scheduled sounds and the metronome, placed on the exact frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::link::{Bin, Garbage, Loop};
use super::voice::Voice;
use super::{Frame, Song};
use crate::judge::{Micros, micros};
use crate::schedule::Ticker;
use crate::synth;
use crate::tempo::TempoMap;

/// A decoded sound, at the mix rate.
pub type Samples = Arc<[Frame]>;

/// The song seconds that the mixer is told of at a time. It outlasts any frozen frame.
const HORIZON: f64 = 16.0;
/// A sound that was scheduled too late by no more than this is played at once.
const LATEST: f64 = 0.25;
const MOST_IN_HORIZON: usize = 8192;
const MOST_AT_ONCE: usize = 64;

#[derive(Debug, Clone)]
pub struct Sound {
    time: f64,
    gain: f32,
    samples: Samples,
    /// Rises with each one scheduled, which tells the mixer what is new to it.
    serial: u64,
    /// The serial of the latest request for it.
    request: u64,
}

/// The game's list of all the sounds, of which the mixer gets the near ones.
#[derive(Debug, Default)]
pub struct SoundList {
    /// By time and by the samples' address, so that a repeated request does not double a sound.
    sounds: BTreeMap<(Micros, usize), Sound>,
    serial: u64,
    /// The requests up to this serial were for the song under way.
    claimed: u64,
    /// For an ordinary beat, and for the first of a bar.
    clicks: Option<[Samples; 2]>,
    /// The song time around which the mixer's list is up to date.
    sent_at: Option<f64>,
}

impl SoundList {
    pub fn add(&mut self, samples: Samples, time: f64, gain: f32) {
        self.serial += 1;
        let key = (micros(time), samples.as_ptr().addr());
        let serial = self
            .sounds
            .get(&key)
            .map_or(self.serial, |same| same.serial);
        self.sounds.insert(
            key,
            Sound {
                time,
                gain,
                samples,
                serial,
                request: self.serial,
            },
        );
        self.outdate();
    }

    pub fn claim(&mut self) {
        self.claimed = self.serial;
    }

    /// Forgets the sounds of the last song, and claims the rest for the new one.
    pub fn begin_song(&mut self) {
        self.sounds.retain(|_, sound| sound.request > self.claimed);
        self.claim();
    }

    pub fn clear(&mut self) {
        self.sounds.clear();
        self.outdate();
    }

    pub fn has_metronome(&self) -> bool {
        self.clicks.is_some()
    }

    pub fn set_metronome(&mut self, is_on: bool, mix_rate: f64) {
        let click = |starts_bar| {
            synth::click(starts_bar, mix_rate)
                .into_iter()
                .map(|sample| [sample; 2])
                .collect()
        };
        self.clicks = is_on.then(|| [false, true].map(click));
        self.outdate();
    }

    pub fn outdate(&mut self) {
        self.sent_at = None;
    }

    /// A new list for the mixer, if its last one will not do from `time` on.
    pub fn update(
        &mut self,
        time: f64,
        tempo: &TempoMap,
        looped: Option<Loop>,
    ) -> Option<Vec<Sound>> {
        if self
            .sent_at
            .is_some_and(|sent_at| (sent_at..sent_at + HORIZON / 4.0).contains(&time))
        {
            return None;
        }
        self.sent_at = Some(time);
        let ahead = time - LATEST..time + HORIZON;
        let again = looped.map(|looped| looped.start..(looped.start + HORIZON).min(ahead.start));
        let spans = again
            .into_iter()
            .chain([ahead])
            .filter(|span| !span.is_empty());
        let mut near: Vec<Sound> = spans.flat_map(|span| self.within(span, tempo)).collect();
        near.sort_by(|a, b| a.time.total_cmp(&b.time));
        Some(near)
    }

    fn within(&self, span: Range<f64>, tempo: &TempoMap) -> Vec<Sound> {
        let scheduled = self
            .sounds
            .range((micros(span.start), 0)..(micros(span.end), 0));
        let mut sounds: Vec<Sound> = scheduled
            .map(|(_, sound)| sound.clone())
            .take(MOST_IN_HORIZON)
            .collect();
        if let Some(clicks) = &self.clicks {
            let [first, end] =
                [span.start, span.end].map(|time| Ticker::Beat.first_from(tempo, time));
            sounds.extend((first..end).take(MOST_IN_HORIZON).map(|beat| Sound {
                time: tempo.beat_to_time(beat as f64),
                gain: 1.0,
                samples: Arc::clone(&clicks[usize::from(tempo.starts_bar(beat as f64))]),
                serial: 0,
                request: 0,
            }));
        }
        sounds
    }
}

struct Sounding {
    samples: Samples,
    gain: f32,
    /// Negative before it begins.
    position: i64,
}

/// The audio thread's half.
pub struct SoundMixer {
    /// By time.
    near: Vec<Sound>,
    newest: u64,
    sounding: Vec<Sounding>,
}

impl Default for SoundMixer {
    fn default() -> Self {
        Self {
            near: Vec::new(),
            newest: 0,
            sounding: Vec::with_capacity(MOST_AT_ONCE),
        }
    }
}

impl SoundMixer {
    pub fn replace<S: Song>(&mut self, near: Vec<Sound>, voice: &Voice<S>, bin: &mut Bin<S>) {
        let recent = voice.loaded_at.max(voice.time() - LATEST);
        let known = self.newest;
        for sound in near.iter().filter(|sound| sound.serial > known) {
            self.newest = self.newest.max(sound.serial);
            if sound.time >= recent && voice.frames_until(sound.time) < 0 {
                start_sound(&mut self.sounding, sound, 0, bin);
            }
        }
        bin.discard(Garbage::Sounds(std::mem::replace(&mut self.near, near)));
    }

    pub fn silence<S>(&mut self, bin: &mut Bin<S>) {
        self.sounding
            .drain(..)
            .for_each(|sounding| bin.discard(Garbage::Samples(sounding.samples)));
    }

    /// Adds to the frames that `voice` is about to pass.
    pub fn mix<S: Song>(&mut self, out: &mut [Frame], voice: &Voice<S>, bin: &mut Bin<S>) {
        let length = out.len() as i64;
        let passed = self
            .near
            .partition_point(|sound| voice.frames_until(sound.time) < 0);
        for sound in self.near[passed..]
            .iter()
            .take_while(|sound| voice.frames_until(sound.time) < length)
        {
            start_sound(
                &mut self.sounding,
                sound,
                voice.frames_until(sound.time),
                bin,
            );
        }
        for sounding in &mut self.sounding {
            let frames = out.iter_mut().skip((-sounding.position).max(0) as usize);
            for (frame, sample) in frames.zip(
                sounding
                    .samples
                    .iter()
                    .skip(sounding.position.max(0) as usize),
            ) {
                *frame = [0, 1].map(|side| frame[side] + sample[side] * sounding.gain);
            }
            sounding.position += length;
        }
        for ended in self.sounding.extract_if(.., |sounding| {
            sounding.position >= sounding.samples.len() as i64
        }) {
            bin.discard(Garbage::Samples(ended.samples));
        }
    }
}

fn start_sound<S>(sounding: &mut Vec<Sounding>, sound: &Sound, delay: i64, bin: &mut Bin<S>) {
    if sounding.len() == MOST_AT_ONCE {
        bin.discard(Garbage::Samples(sounding.remove(0).samples));
    }
    sounding.push(Sounding {
        samples: Arc::clone(&sound.samples),
        gain: sound.gain,
        position: -delay,
    });
}
