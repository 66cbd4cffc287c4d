//! An `AudioStream` as a song for the mixer.

use godot::classes::audio_stream_wav::LoopMode;
use godot::classes::{
    AudioServer, AudioStream, AudioStreamMp3, AudioStreamPlayback, AudioStreamWav,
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
    /// Known only for a stream that goes through the stock resampler.
    sample_rate: Option<f64>,
}

// SAFETY: the stream is reference-counted atomically, and other threads only ask it for a new
// playback, which reads its data and changes nothing.
unsafe impl Send for SongSource {}

impl SongSource {
    pub fn new(mut stream: Gd<AudioStream>) -> Self {
        let sample_rate = (READ_AHEAD_FRAMES / read_ahead(&mut stream)).round();
        Self {
            length: stream.get_length(),
            lap: lap(&stream).filter(|[start, end]| start < end),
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

fn lap(stream: &Gd<AudioStream>) -> Option<[f64; 2]> {
    if let Ok(wav) = stream.clone().try_cast::<AudioStreamWav>() {
        let seconds = |frame| f64::from(frame) / f64::from(wav.get_mix_rate());
        return (wav.get_loop_mode() != LoopMode::DISABLED)
            .then(|| [wav.get_loop_begin(), wav.get_loop_end()].map(seconds));
    }
    // Ogg and MP3 share these properties, but no class.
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
            _ if self.length > 0.0 && time >= self.length => return None,
            _ => time,
        };
        // A playback that has been used before seeks inexactly.
        let mut playback = self.stream.clone().instantiate_playback()?;
        playback.start_ex().from_pos(time).done();
        let could_not_seek =
            self.length > 0.0 && time > 0.1 && playback.get_playback_position() < 0.05;
        let mut song = StreamSong {
            playback,
            server: AudioServer::singleton(),
            sample_rate: self.sample_rate,
        };
        if could_not_seek && self.lap.is_none_or(|[_, end]| time < end - 0.1) {
            song.skip(time);
        }
        Some(song)
    }

    fn is_slow_to_open(&self) -> bool {
        self.stream.clone().try_cast::<AudioStreamMp3>().is_ok()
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
    /// Decodes its way forward, for a format such as ADPCM that cannot seek.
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
