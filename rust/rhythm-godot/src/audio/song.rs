//! An `AudioStream` as a song for the mixer.

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{
    AudioServer, AudioStream, AudioStreamMp3, AudioStreamPlayback, AudioStreamRandomizer,
    AudioStreamSynchronized, AudioStreamWav,
};
use godot::prelude::*;
use rhythm_core::playback::{Frame, Song, Source};

/// The frames that Godot's resampler decodes ahead.
const READ_AHEAD_FRAMES: f64 = 128.0;
/// Its step through the source has 16 bits after the point.
const STEP_UNIT: f64 = 65_536.0;

/// The seconds by which the position of a playback of `stream` can lead its output.
pub fn read_ahead(stream: &mut Gd<AudioStream>) -> f64 {
    stream.instantiate_playback().map_or(0.0, |mut playback| {
        playback.start();
        playback.get_playback_position()
    })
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
    /// Known only for a stream that goes through the stock resampler.
    sample_rate: Option<f64>,
}

// SAFETY: the stream is reference-counted atomically, and other threads only ask it for a new
// playback, which reads its data and changes nothing.
unsafe impl Send for SongSource {}

impl SongSource {
    pub fn new(mut stream: Gd<AudioStream>) -> Self {
        let sample_rate = (READ_AHEAD_FRAMES / read_ahead(&mut stream)).round();
        let parts = parts(&stream);
        let laps: Vec<_> = parts
            .iter()
            .map(|it| lap(it).filter(|[start, end]| start < end))
            .collect();
        let is_endless = laps.iter().any(Option::is_some);
        let is_in_step = laps.windows(2).all(|pair| pair[0] == pair[1]);
        Self {
            length: stream.get_length(),
            lap: laps.first().copied().flatten().filter(|_| is_in_step),
            // One position cannot say where loops of different lengths have got to.
            cannot_seek: !is_in_step || parts.iter().any(is_adpcm),
            is_endless,
            sample_rate: (1_000.0..=768_000.0)
                .contains(&sample_rate)
                .then_some(sample_rate),
            stream,
        }
    }

    pub fn sample_rate(&self) -> Option<f64> {
        self.sample_rate
    }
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
        // A playback that has been used before seeks inexactly.
        let mut playback = self.stream.clone().instantiate_playback()?;
        playback
            .start_ex()
            .from_pos(if self.cannot_seek { 0.0 } else { time })
            .done();
        let mut song = StreamSong {
            playback,
            server: AudioServer::singleton(),
            sample_rate: self.sample_rate,
        };
        if self.cannot_seek {
            song.skip(time);
        }
        Some(song)
    }

    fn is_slow_to_open(&self) -> bool {
        self.cannot_seek || self.stream.clone().try_cast::<AudioStreamMp3>().is_ok()
    }
}

pub struct StreamSong {
    playback: Gd<AudioStreamPlayback>,
    server: Gd<AudioServer>,
    sample_rate: Option<f64>,
}

// SAFETY: nothing else refers to the playback, so one thread uses it at a time, and the server is
// only asked for a number that the engine's own playbacks read from the audio thread.
unsafe impl Send for StreamSong {}

impl StreamSong {
    /// Decodes its way forward.
    fn skip(&mut self, seconds: f64) {
        let mut left = (seconds * f64::from(self.server.get_mix_rate())).round() as usize;
        let mut scratch = [[0.0; 2]; 4096];
        while left > 0 {
            let length = left.min(scratch.len());
            self.mix(&mut scratch[..length], 1.0);
            left -= length;
        }
    }
}

impl Song for StreamSong {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        // The resampler multiplies by the server's speed, which must not move the song off its clock.
        let rate = rate as f32 / self.server.get_playback_speed_scale();
        let frames = self.playback.mix_audio(rate, out.len() as i32);
        for (sum, frame) in out.iter_mut().zip(frames.as_slice()) {
            *sum = [sum[0] + frame.x, sum[1] + frame.y];
        }
        frames.len()
    }

    fn speed(&self, rate: f64, mix_rate: f64) -> f64 {
        self.sample_rate.map_or(rate, |sample_rate| {
            let step = f64::from(sample_rate as f32 * rate as f32) / mix_rate;
            (step * STEP_UNIT).floor() / STEP_UNIT * mix_rate / sample_rate
        })
    }
}
