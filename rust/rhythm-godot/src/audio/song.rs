//! An `AudioStream` as a song for the mixer.

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{
    AudioStream, AudioStreamMp3, AudioStreamRandomizer, AudioStreamSynchronized, AudioStreamWav,
};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::{Source, Stems};

use super::clips::Clips;
use super::playback::{StreamSong, read_ahead, sample_rate_of};

/// A conductor's stream and its stems.
pub type Music = Stems<SongSource>;

/// Refuses a recording with nothing in it, of which the engine would complain without naming it.
pub fn check_playable(stream: Gd<AudioStream>) -> Result<Gd<AudioStream>, Invalid> {
    let recordings = ["AudioStreamWAV", "AudioStreamOggVorbis", "AudioStreamMP3"];
    // Even asking such an Ogg for its length logs an error.
    let is_bare =
        stream.is_class("AudioStreamOggVorbis") && !stream.get("packet_sequence").booleanize();
    if is_bare
        || recordings.into_iter().any(|class| stream.is_class(class)) && stream.get_length() <= 0.0
    {
        return Err(Invalid("it holds no sound".into()));
    }
    Ok(stream)
}

#[derive(Clone)]
pub struct SongSource {
    stream: Gd<AudioStream>,
    /// 0 if it is not known.
    length: f64,
    /// Where a looping stream goes back to, and from.
    lap: Option<[f64; 2]>,
    /// Whether it can only get to a time by playing up to it.
    cannot_seek: bool,
    /// Whether any part of it loops.
    is_endless: bool,
    /// Known only for a stream that goes through a known resampler.
    sample_rate: Option<f64>,
    pub clips: Clips,
}

// SAFETY: the stream is reference-counted atomically, and other threads only ask it for a new
// playback, which reads its data and changes nothing.
unsafe impl Send for SongSource {}

impl SongSource {
    pub fn new(mut stream: Gd<AudioStream>) -> Self {
        let sample_rate = sample_rate_of(&stream.clone(), read_ahead(&mut stream));
        let parts = parts(&stream);
        let laps: Vec<_> = parts
            .iter()
            .map(|it| lap(it).filter(|[start, end]| start < end))
            .collect();
        let is_in_step = laps.windows(2).all(|pair| pair[0] == pair[1]);
        Self {
            length: stream.get_length(),
            lap: laps.first().copied().flatten().filter(|_| is_in_step),
            // One position cannot say where loops of different lengths have got to.
            cannot_seek: !is_in_step || parts.iter().any(is_adpcm),
            is_endless: is_endless(&stream),
            sample_rate,
            clips: Clips::default(),
            stream,
        }
    }

    pub fn sample_rate(&self) -> Option<f64> {
        self.sample_rate
    }
}

/// Whether any part of a stream loops.
pub fn is_endless(stream: &Gd<AudioStream>) -> bool {
    parts(stream)
        .iter()
        .any(|part| lap(part).is_some_and(|[start, end]| start < end))
}

/// The streams that a stream is mixed or picked from, or else itself.
fn parts(stream: &Gd<AudioStream>) -> Vec<Gd<AudioStream>> {
    let inner: Vec<_> = match_class! { stream.clone(),
        mix @ AudioStreamSynchronized => (0..mix.get_stream_count()).map(|at| mix.get_sync_stream(at)).collect(),
        pick @ AudioStreamRandomizer => (0..pick.get_streams_count()).map(|at| pick.get_stream(at)).collect(),
        _ => return vec![stream.clone()],
    };
    inner.iter().flatten().flat_map(parts).collect()
}

fn is_adpcm(stream: &Gd<AudioStream>) -> bool {
    let wav = stream.clone().try_cast::<AudioStreamWav>();
    wav.is_ok_and(|wav| wav.get_format() == Format::IMA_ADPCM)
}

fn lap(stream: &Gd<AudioStream>) -> Option<[f64; 2]> {
    if let Ok(wav) = stream.clone().try_cast::<AudioStreamWav>() {
        let seconds = |frame| f64::from(frame) / f64::from(wav.get_mix_rate());
        return (wav.get_loop_mode() != LoopMode::DISABLED)
            .then(|| [wav.get_loop_begin(), wav.get_loop_end()].map(seconds));
    }
    // Ogg, MP3 and playlists share these properties, but no class.
    let number = |name: &str| stream.get(name).try_to_relaxed::<f64>().unwrap_or(0.0);
    let musical_end = number("beat_count") * 60.0 / number("bpm");
    let end = if musical_end.is_normal() {
        musical_end.min(stream.get_length())
    } else {
        stream.get_length()
    };
    stream
        .get("loop")
        .booleanize()
        .then(|| [number("loop_offset"), end])
}

impl Source for SongSource {
    type Song = StreamSong;

    fn open(&self, time: f64) -> Option<StreamSong> {
        let time = match self.lap {
            Some([start, end]) if time >= end => start + (time - end) % (end - start),
            _ if !self.is_endless && self.length > 0.0 && time >= self.length => return None,
            _ => time,
        };
        let start = if self.cannot_seek { 0.0 } else { time };
        let mut song = StreamSong::from_time(&mut self.stream.clone(), start, self.sample_rate)?;
        self.clips.watch(&song.playback);
        if self.cannot_seek {
            song.skip(time);
        }
        Some(song)
    }

    fn is_slow_to_open(&self) -> bool {
        self.cannot_seek || self.stream.clone().try_cast::<AudioStreamMp3>().is_ok()
    }
}
