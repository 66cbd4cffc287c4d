//! Scheduled sounds, a chart's cues and the metronome, placed on the exact frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Frame;
use super::link::{Bin, Garbage};
use super::playhead::Playhead;
use super::voices::{Voice, Voices};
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
/// A sound of more seconds than this is a stretch of the music, which follows a cut.
const LONGEST_HIT: f64 = 2.0;

#[derive(Debug, Clone)]
pub struct Sound {
    time: f64,
    gain: f32,
    samples: Samples,
    is_backing: bool,
    /// Rises with each one scheduled, which tells the mixer what is new to it.
    serial: u64,
    /// The serial of the latest request for it.
    request: u64,
}

impl Sound {
    fn new(samples: &Samples, time: f64, mix_rate: f64) -> Self {
        Self {
            time,
            gain: 1.0,
            samples: Arc::clone(samples),
            is_backing: samples.len() as f64 > LONGEST_HIT * mix_rate,
            serial: 0,
            request: 0,
        }
    }

    fn voice(&self, position: i64) -> Voice {
        Voice {
            samples: Arc::clone(&self.samples),
            gain: self.gain,
            position,
            is_backing: self.is_backing,
        }
    }
}

/// How the song is being played.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    pub tempo: &'a TempoMap,
    pub rate: f64,
    pub mix_rate: f64,
}

/// The game's list of all the sounds, of which the mixer gets the near ones.
#[derive(Debug, Default)]
pub struct SoundList {
    /// By time and by the samples' address, so that a repeated request does not double a sound.
    sounds: BTreeMap<(Micros, usize), Sound>,
    serial: u64,
    /// The requests up to this serial were for the song under way.
    claimed: u64,
    /// The sounds of the charts' cues, by beat.
    cued: Vec<(f64, Samples)>,
    /// The frames of the longest of all these.
    longest: usize,
    /// For an ordinary beat, and for the first of a bar.
    clicks: Option<[Samples; 2]>,
    /// The song time around which the mixer's list is up to date.
    sent_at: Option<f64>,
}

impl SoundList {
    pub fn add(&mut self, samples: Samples, time: f64, gain: f32, mix_rate: f64) {
        self.serial += 1;
        self.longest = self.longest.max(samples.len());
        let key = (micros(time), samples.as_ptr().addr());
        let serial = self
            .sounds
            .get(&key)
            .map_or(self.serial, |same| same.serial);
        self.sounds.insert(
            key,
            Sound {
                gain,
                serial,
                request: self.serial,
                ..Sound::new(&samples, time, mix_rate)
            },
        );
        self.outdate();
    }

    pub fn set_cued(&mut self, mut cued: Vec<(f64, Samples)>) {
        cued.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.as_ptr().cmp(&b.1.as_ptr())));
        // Two players' copies of one chart have the same cues.
        cued.dedup_by(|a, b| a.0 == b.0 && Arc::ptr_eq(&a.1, &b.1));
        let lengths = cued.iter().map(|(_, samples)| samples.len());
        self.longest = lengths.fold(self.longest, usize::max);
        self.cued = cued;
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

    /// A new list for the mixer, if its last one will not do from `time` on. `landings` are the
    /// times to which the song may be cut.
    pub fn update(
        &mut self,
        time: f64,
        landings: impl Iterator<Item = f64>,
        pace: Pace,
    ) -> Option<Vec<Sound>> {
        if self
            .sent_at
            .is_some_and(|sent_at| (sent_at..sent_at + HORIZON / 4.0).contains(&time))
        {
            return None;
        }
        self.sent_at = Some(time);
        let mut starts: Vec<f64> = landings.chain([time]).collect();
        starts.sort_by(f64::total_cmp);
        let (mut near, mut covered) = (Vec::new(), f64::MIN);
        for start in starts {
            let span = covered.max(start - LATEST)..start + HORIZON;
            let length = |frames: usize| frames as f64 * pace.rate / pace.mix_rate;
            let before = covered.max(start - length(self.longest))..span.start;
            let is_ringing = |sound: &Sound| sound.time + length(sound.samples.len()) > start;
            near.extend(self.within(before, pace).filter(is_ringing));
            near.extend(self.within(span.clone(), pace).take(MOST_IN_HORIZON));
            near.extend(self.clicks_within(span.clone(), pace).take(MOST_IN_HORIZON));
            covered = span.end;
        }
        near.sort_by(|a, b| a.time.total_cmp(&b.time));
        Some(near)
    }

    fn within(&self, span: Range<f64>, pace: Pace) -> impl Iterator<Item = Sound> {
        let [start, end] = [span.start, span.end.max(span.start)];
        let scheduled = self.sounds.range((micros(start), 0)..(micros(end), 0));
        let time_of = move |beat: &f64| pace.tempo.beat_to_time(*beat);
        let place = |time| self.cued.partition_point(|(beat, _)| time_of(beat) < time);
        let cued = self.cued[place(start)..place(end)].iter();
        cued.map(move |(beat, samples)| Sound::new(samples, time_of(beat), pace.mix_rate))
            .chain(scheduled.map(|(_, sound)| sound.clone()))
    }

    fn clicks_within(&self, span: Range<f64>, pace: Pace) -> impl Iterator<Item = Sound> {
        let Pace {
            tempo, mix_rate, ..
        } = pace;
        self.clicks.iter().flat_map(move |clicks| {
            let [first, end] =
                [span.start, span.end].map(|time| Ticker::Beat.first_from(tempo, time));
            (first..end).map(move |beat| {
                let click = &clicks[usize::from(tempo.starts_bar(beat as f64))];
                Sound::new(click, tempo.beat_to_time(beat as f64), mix_rate)
            })
        })
    }
}

/// Which of the sounds that began before the playhead are joined part of the way through.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Join {
    #[default]
    None,
    Backing,
    All,
}

/// The audio thread's half.
#[derive(Default)]
pub struct SoundMixer {
    pub voices: Voices,
    /// By time.
    near: Vec<Sound>,
    newest: u64,
    join: Join,
}

impl SoundMixer {
    pub fn replace<S>(&mut self, near: Vec<Sound>, head: &Playhead, bin: &mut Bin<S>) {
        let recent = head.began_at.max(head.time() - LATEST);
        let known = self.newest;
        for sound in near.iter().filter(|sound| sound.serial > known) {
            self.newest = self.newest.max(sound.serial);
            if sound.time >= recent && head.frames_until(sound.time) < 0 {
                self.voices.start(sound.voice(0), bin);
            }
        }
        bin.discard(Garbage::Sounds(std::mem::replace(&mut self.near, near)));
    }

    /// Follows a start or a seek.
    pub fn begin<S>(&mut self, bin: &mut Bin<S>) {
        self.voices.end(|_| true, bin);
        self.join = Join::All;
    }

    /// Follows a jump or a loop.
    pub fn cut<S>(&mut self, bin: &mut Bin<S>) {
        self.voices.end(|voice| voice.is_backing, bin);
        self.join = self.join.max(Join::Backing);
    }

    /// Adds to the frames that `head` is about to pass.
    pub fn mix<S>(&mut self, out: &mut [Frame], head: &Playhead, bin: &mut Bin<S>) {
        let join = std::mem::take(&mut self.join);
        let first = match join {
            Join::None => self
                .near
                .partition_point(|sound| head.frames_until(sound.time) < 0),
            _ => 0,
        };
        for sound in &self.near[first..] {
            let position = -head.frames_until(sound.time);
            if position <= -(out.len() as i64) {
                break;
            }
            let is_joined = join == Join::All || sound.is_backing;
            if position <= 0 || (is_joined && position < sound.samples.len() as i64) {
                self.voices.start(sound.voice(position), bin);
            }
        }
        self.voices.mix(out, bin);
    }
}
