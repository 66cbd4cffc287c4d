//! Samples pulled from an `AudioStream`, for an export holds no source files.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use godot::classes::audio_stream_wav::LoopMode;
use godot::classes::{
    AudioServer, AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav,
};
use godot::global::var_to_bytes;
use godot::prelude::*;
use rhythm_analysis::{Analysis, Error, MAX_SECONDS, Progress, analyze_blocks};
use rhythm_core::playback::{Frame, Song, Source as _};

use super::cache;
use crate::audio::SongSource;

const BLOCK_FRAMES: usize = 4096;
/// What the main thread spends on a stream in each frame.
const TIME_IN_A_FRAME: Duration = Duration::from_millis(5);

/// A WAV, MP3 or Ogg Vorbis stream that does not loop, and that nothing changes in mid-read.
pub struct StockStream {
    pub stream: Gd<AudioStream>,
    /// The encoded sound.
    content: Variant,
}

impl StockStream {
    /// Nothing for another kind of stream, which may run a script or share state with its playbacks.
    pub fn of(stream: &Gd<AudioStream>) -> Result<Option<Self>, Error> {
        if stream.get_length() > MAX_SECONDS {
            return Err(Error::TooLong);
        }
        if stream.get_length() <= 0.0 {
            return Err(io::Error::other("the stream is empty, or has no end").into());
        }
        let (stream, content) = match_class! { stream.clone(),
            wav @ AudioStreamWav => {
                let mut wav = wav.duplicate_resource();
                wav.set_loop_mode(LoopMode::DISABLED);
                let content = wav.get_data().to_variant();
                (wav.upcast(), content)
            },
            mp3 @ AudioStreamMp3 => {
                let mut mp3 = mp3.duplicate_resource();
                mp3.set_loop(false);
                let content = mp3.get_data().to_variant();
                (mp3.upcast(), content)
            },
            ogg @ AudioStreamOggVorbis => {
                let mut ogg = ogg.duplicate_resource();
                ogg.set_loop(false);
                let packets = ogg.get_packet_sequence().map(|it| it.get("packet_data"));
                (ogg.upcast(), packets.unwrap_or_default())
            },
            _ => return Ok(None),
        };
        Ok(Some(Self { stream, content }))
    }

    /// A hash of the sound.
    pub fn id(&self, progress: &Progress) -> Result<String, Error> {
        // The same samples at another rate have another length.
        let bytes = var_to_bytes(&varray![&self.content, self.stream.get_length()].to_variant());
        cache::id(bytes.as_slice(), bytes.len() as u64, progress)
    }

    pub fn analyze(&self, progress: &Progress) -> Result<Analysis, Error> {
        play(&self.stream)?.analyze(progress)
    }
}

/// A song's samples, a block at a time.
pub struct Blocks {
    blocks: Box<dyn Iterator<Item = Vec<Frame>> + Send>,
    sample_rate: u32,
    frames: usize,
}

impl Blocks {
    pub fn analyze(self, progress: &Progress) -> Result<Analysis, Error> {
        analyze_blocks(self.blocks, self.sample_rate, self.frames, progress)
    }
}

/// Reads a stream at its own sample rate where that is known, so that every device gives the same.
fn play(stream: &Gd<AudioStream>) -> Result<Blocks, Error> {
    let source = SongSource::new(stream.clone());
    let mix_rate = f64::from(AudioServer::singleton().get_mix_rate());
    let sample_rate = source.sample_rate().unwrap_or(mix_rate);
    let rate = mix_rate / sample_rate;
    let song = source.open(0.0);
    let mut song = song.ok_or_else(|| io::Error::other("the stream cannot be played"))?;
    let frames = (stream.get_length() * sample_rate).round() as usize;
    let mut left = frames;
    let blocks = std::iter::from_fn(move || {
        let mut block = vec![[0.0; 2]; BLOCK_FRAMES.min(left)];
        let mixed = (left > 0).then(|| song.mix(&mut block, rate))?;
        left = if mixed < block.len() { 0 } else { left - mixed };
        block.truncate(mixed);
        Some(block)
    });
    Ok(Blocks {
        blocks: Box::new(blocks),
        sample_rate: sample_rate as u32,
        frames,
    })
}

/// Plays a stream on the main thread, a little in each frame, for the worker.
pub struct Feed {
    blocks: Box<dyn Iterator<Item = Vec<Frame>> + Send>,
    sender: Sender<Vec<Frame>>,
}

impl Feed {
    /// The feed, and the worker's end of it.
    pub fn start(stream: &Gd<AudioStream>) -> Result<(Self, Blocks), Error> {
        let (sender, receiver) = mpsc::channel();
        // An empty block lets a worker that is kept waiting see that it was cancelled.
        let received = std::iter::from_fn(move || match receiver.recv_timeout(TIME_IN_A_FRAME) {
            Err(RecvTimeoutError::Disconnected) => None,
            block => Some(block.unwrap_or_default()),
        });
        let mut played = play(stream)?;
        let blocks = std::mem::replace(&mut played.blocks, Box::new(received));
        Ok((Self { blocks, sender }, played))
    }

    /// Does a frame's work, and gives itself back if there is more.
    pub fn advance(mut self) -> Option<Self> {
        let began = Instant::now();
        while began.elapsed() < TIME_IN_A_FRAME {
            self.sender.send(self.blocks.next()?).ok()?;
        }
        Some(self)
    }
}
