//! A stream that is being played, at an exact speed from an exact sample.

use godot::classes::{AudioServer, AudioStream, AudioStreamPlayback, AudioStreamWav};
use godot::prelude::*;
use rhythm_core::playback::{Frame, Song};

/// The frames that Godot's resampler decodes ahead.
const READ_AHEAD_FRAMES: f64 = 128.0;

struct Resampler {
    /// It gives each frame this many later than it is due.
    delay_frames: f64,
    /// Its step through the source is a whole number of parts, of which a frame has this many.
    step_unit: f64,
}

const STOCK: Resampler = Resampler {
    delay_frames: 2.0,
    step_unit: 65_536.0,
};
/// The one that WAV has to itself in Godot 4.4. It reads nothing ahead.
const OLD_WAV: Resampler = Resampler {
    delay_frames: 0.0,
    step_unit: 8_192.0,
};

/// The seconds by which the position of a playback of `stream` can lead its output.
pub fn read_ahead(stream: &mut Gd<AudioStream>) -> f64 {
    stream.instantiate_playback().map_or(0.0, |mut playback| {
        playback.start();
        playback.get_playback_position()
    })
}

/// The sample rate of a stream that reads so far ahead, if its resampler is a known one.
pub fn sample_rate_of(stream: &Gd<AudioStream>, read_ahead: f64) -> Option<f64> {
    // A click can be shorter than the resampler reads ahead.
    if let Ok(wav) = stream.clone().try_cast::<AudioStreamWav>() {
        return Some(wav.get_mix_rate().into()).filter(|rate| *rate > 0.0);
    }
    Some((READ_AHEAD_FRAMES / read_ahead).round()).filter(|it| (1_000.0..=768_000.0).contains(it))
}

pub struct StreamSong {
    pub(super) playback: Gd<AudioStreamPlayback>,
    server: Gd<AudioServer>,
    mix_rate: f64,
    sample_rate: Option<f64>,
    resampler: Resampler,
    /// How far the resampler's rounding has left it behind, in units of its step.
    behind: f64,
}

// SAFETY: one thread mixes the playback at a time. Another may only ask it for a clip, as a script
// asks a player's. The server is only asked for a number that the engine's own playbacks read from
// the audio thread.
unsafe impl Send for StreamSong {}

impl StreamSong {
    /// Plays a stream from its start. It makes only one playback, so a randomizer picks only once.
    pub fn from_start(stream: &mut Gd<AudioStream>) -> Option<Self> {
        let mut song = Self::new(stream, None)?;
        song.playback.start();
        song.sample_rate = sample_rate_of(stream, song.playback.get_playback_position());
        song.pass(song.resampler.delay_frames);
        Some(song)
    }

    /// Plays a stream from the frame of the output that is nearest to `time`.
    pub fn from_time(
        stream: &mut Gd<AudioStream>,
        time: f64,
        sample_rate: Option<f64>,
    ) -> Option<Self> {
        // A playback that has been used before seeks inexactly.
        let mut song = Self::new(stream, sample_rate)?;
        let sample_rate = sample_rate.unwrap_or(song.mix_rate);
        let frame = (time * song.mix_rate).round() * sample_rate / song.mix_rate;
        // The resampler needs the frame before, and a seek rounds down.
        let first = (frame.floor() - 1.0).max(0.0);
        song.playback
            .start_ex()
            .from_pos((first + 0.25) / sample_rate)
            .done();
        song.pass(frame - first + song.resampler.delay_frames);
        Some(song)
    }

    /// Decodes its way forward.
    pub fn skip(&mut self, seconds: f64) {
        let mut left = (seconds * self.mix_rate).round() as usize;
        let mut scratch = [[0.0; 2]; 4096];
        while left > 0 {
            let length = left.min(scratch.len());
            self.mix(&mut scratch[..length], 1.0);
            left -= length;
        }
    }

    fn new(stream: &mut Gd<AudioStream>, sample_rate: Option<f64>) -> Option<Self> {
        let server = AudioServer::singleton();
        let playback = stream.instantiate_playback()?;
        let is_old_wav =
            stream.is_class("AudioStreamWAV") && !playback.is_class("AudioStreamPlaybackResampled");
        Some(Self {
            playback,
            resampler: if is_old_wav { OLD_WAV } else { STOCK },
            mix_rate: server.get_mix_rate().into(),
            server,
            sample_rate,
            behind: 0.0,
        })
    }

    /// Takes the resampler over some frames of the source, in one step.
    fn pass(&mut self, frames: f64) {
        if let Some(sample_rate) = self.sample_rate {
            self.mix(&mut [[0.0; 2]], frames * self.mix_rate / sample_rate);
        }
    }

    /// What to ask of the resampler for `rate`. It rounds its step down, which would lose 3 ms in
    /// five minutes and part stems of different sample rates, so some calls get a longer one.
    fn exact(&mut self, rate: f64, frames: usize) -> f64 {
        let Some(sample_rate) = self.sample_rate else {
            return rate;
        };
        let unit = sample_rate / self.mix_rate * self.resampler.step_unit;
        let wanted = rate * unit;
        let step = (wanted + self.behind.clamp(-0.5, 0.5)).round();
        self.behind += (wanted - step) * frames as f64;
        (step + 0.5) / unit
    }
}

impl Song for StreamSong {
    fn mix(&mut self, out: &mut [Frame], rate: f64) -> usize {
        // The resampler multiplies by the server's speed, which must not move the song off its clock.
        let rate = self.exact(rate, out.len()) as f32 / self.server.get_playback_speed_scale();
        let frames = self.playback.mix_audio(rate, out.len() as i32);
        for (sum, frame) in out.iter_mut().zip(frames.as_slice()) {
            *sum = [sum[0] + frame.x, sum[1] + frame.y];
        }
        frames.len()
    }
}
