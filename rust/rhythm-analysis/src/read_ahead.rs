//! A long song on its way to the audio thread, decoded by another thread a few seconds ahead.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use rhythm_core::playback::Frame;
use rtrb::{Consumer, Producer, RingBuffer};

use crate::worker::{Progress, Worker};
use crate::{AudioFile, Decoder, Pcm};

const CHUNK_FRAMES: usize = 512;
/// Enough for half a second at the highest playing rate.
const SECONDS_AHEAD: usize = 4;
/// The share of that which is decoded before a start goes ahead.
const SHARE_AT_START: usize = 8;
/// The audio thread wakes no other, so the decoding one looks for work this often.
const IDLE_TIME: Duration = Duration::from_millis(15);
const NO_SEEK: u64 = u64::MAX;

/// Each says where it belongs, so that one from before a seek is never played in the wrong place.
struct Chunk {
    start: u64,
    frames: [Frame; CHUNK_FRAMES],
}

/// A place in a song, from which frames are read without locking, allocating or freeing.
///
/// Only the thread that made it ever waits for the decoder, so that it can read at any speed. If
/// another thread outruns the decoder it gets silence, and the song stays in time.
pub struct ReadAhead {
    chunks: Consumer<Chunk>,
    /// The frame from which the decoder is asked to go on.
    seek: Arc<AtomicU64>,
    worker: Worker<()>,
    position: u64,
    length: u64,
    home_thread: usize,
}

impl ReadAhead {
    /// It decodes nothing until the first [`seek`](Self::seek).
    pub fn new(file: AudioFile) -> Self {
        let rate = file.sample_rate().clamp(8_000, 192_000) as usize;
        let (producer, chunks) = RingBuffer::new(SECONDS_AHEAD * rate / CHUNK_FRAMES);
        let seek = Arc::new(AtomicU64::new(NO_SEEK));
        let (requests, length) = (Arc::clone(&seek), file.frames());
        Self {
            worker: Worker::start(move |progress| decode(&file, producer, &requests, progress)),
            chunks,
            seek,
            position: length,
            length,
            home_thread: this_thread(),
        }
    }

    /// The next frame to be read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Goes on from `frame`, or from the end if that comes first.
    pub fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.length);
        // What is dropped later instead would keep the decoder from getting ahead.
        for _ in 0..self.chunks.slots() {
            _ = self.chunks.pop();
        }
        self.seek.store(self.position, Relaxed);
        let left = (self.length - self.position) as usize / CHUNK_FRAMES;
        let enough = left.min(self.chunks.buffer().capacity() / SHARE_AT_START);
        while enough > 0 && !(self.has_chunk() && self.chunks.slots() >= enough) && self.wait() {}
    }

    /// Fills `out`, with silence after the song's end, and returns how many frames came before that.
    pub fn read(&mut self, out: &mut [Frame]) -> usize {
        out.fill([0.0; 2]);
        let count = (self.length - self.position).min(out.len() as u64) as usize;
        let mut rest = &mut out[..count];
        while !rest.is_empty() {
            while !self.has_chunk() && self.wait() {}
            let mut done = rest.len();
            if let Some(chunk) = (self.chunks.peek().ok()).filter(|it| it.holds(self.position)) {
                let frames = &chunk.frames[(self.position - chunk.start) as usize..];
                done = done.min(frames.len());
                rest[..done].copy_from_slice(&frames[..done]);
            }
            self.position += done as u64;
            rest = &mut rest[done..];
        }
        count
    }

    /// Drops the chunks before the one for the present position, and says whether that has come.
    fn has_chunk(&mut self) -> bool {
        while let Ok(chunk) = self.chunks.peek() {
            if chunk.holds(self.position) {
                return true;
            }
            _ = self.chunks.pop();
        }
        false
    }

    /// Gives the decoder a moment, if this thread may and there is any use in it.
    fn wait(&self) -> bool {
        let waits = this_thread() == self.home_thread && !self.chunks.is_abandoned();
        if waits {
            self.worker.wake();
            thread::sleep(Duration::from_micros(200));
        }
        waits
    }
}

impl Chunk {
    fn holds(&self, frame: u64) -> bool {
        (self.start..self.start + CHUNK_FRAMES as u64).contains(&frame)
    }
}

/// Unlike `thread::current`, this allocates nothing on a thread that the engine made.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

fn decode(file: &AudioFile, mut chunks: Producer<Chunk>, seek: &AtomicU64, progress: &Progress) {
    let channels = file.channels();
    let mut decoder: Option<Decoder> = None;
    let (mut start, mut frames) = (0, Vec::<Frame>::new());
    while !progress.is_cancelled() {
        let target = seek.swap(NO_SEEK, Relaxed);
        if target != NO_SEEK {
            (start, decoder) = (target, Some(file.decoder_from(target)));
            frames.clear();
        }
        let has_work = start < file.frames() && !chunks.is_full();
        let Some(decoder) = decoder.as_mut().filter(|_| has_work) else {
            thread::park_timeout(IDLE_TIME);
            continue;
        };
        if let Some(&first) = frames.first_chunk() {
            _ = chunks.push(Chunk {
                start,
                frames: first,
            });
            frames.drain(..CHUNK_FRAMES);
            start += CHUNK_FRAMES as u64;
        } else if let Ok(Some(block)) = decoder.next_block() {
            frames.extend(block.chunks_exact(channels).map(|frame| {
                let mut sides = Pcm::sides(frame);
                let left = sides.next().unwrap_or(0.0);
                [left, sides.next().unwrap_or(left)]
            }));
        } else {
            // Silence fills the last chunk, and stands for a file that can no longer be read.
            frames.resize(CHUNK_FRAMES, [0.0; 2]);
        }
    }
}
