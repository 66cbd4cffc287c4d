//! Puts the mixer on the audio thread, and takes it off again safely.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::classes::native::AudioFrame;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{
    AudioServer, AudioStream, AudioStreamPlayback, AudioStreamPlayer, AudioStreamSynchronized,
    IAudioStream, IAudioStreamPlayback, Time,
};
use godot::meta::conv::RawPtr;
use godot::prelude::*;
use rhythm_core::playback::{Frame, Mixer, OpenStems};

use super::playback::StreamSong;
use super::system_time;

/// The server mixes in blocks of this many frames, and a driver's callback runs any number of them.
const BLOCK: usize = 512;
/// It delays every playback by this many frames.
const LOOKAHEAD: f64 = 64.0;
/// Blocks that are dated closer than this belong to one callback.
const SAME_CALLBACK: f64 = 0.0002;
const CALLBACKS_PER_LATENCY: u32 = 8;
/// A suspended device never mixes again.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

thread_local! {
    static LAST_CLOSED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// A hidden player that runs a mixer for as long as it is open.
pub struct Tap {
    pub player: Gd<AudioStreamPlayer>,
    /// The server lets go of a playback late, even after our classes are gone. It only ever holds
    /// this one's, which can be emptied at once.
    wrapper: Gd<AudioStreamSynchronized>,
}

impl Tap {
    /// `player` is set up, and not yet in the tree.
    pub fn open(
        parent: &mut Gd<Node>,
        mut player: Gd<AudioStreamPlayer>,
        mixer: Mixer<OpenStems<StreamSong>>,
    ) -> Self {
        let stream = Gd::from_object(RhythmTapStream {
            mixer: Cell::new(Some(mixer)),
        });
        let mut wrapper = AudioStreamSynchronized::new_gd();
        wrapper.set_stream_count(1);
        wrapper.set_sync_stream(0, &stream);
        player.set_stream(&wrapper);
        // The clock keeps its lock on the device through every pause.
        player.set_process_mode(ProcessMode::ALWAYS);
        parent
            .add_child_ex(&player)
            .internal(InternalMode::FRONT)
            .done();
        player.play();
        Self { player, wrapper }
    }

    pub fn close(mut self) {
        self.wrapper
            .set_sync_stream(0, Gd::<AudioStream>::null_arg());
        if self.player.is_instance_valid() {
            self.player.stop();
            self.player.queue_free();
        }
        LAST_CLOSED.set(Some(Instant::now()));
    }
}

/// A stopped playback is released by the next mix. Quitting before that would leak it.
pub fn wait_for_last_mix() {
    let Some(closed) = LAST_CLOSED.get() else {
        return;
    };
    let server = AudioServer::singleton();
    while closed.elapsed() < LONGEST_WAIT
        && closed.elapsed().as_secs_f64() < server.get_time_since_last_mix() + 0.03
    {
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[derive(GodotClass)]
#[class(tool, internal, init, base = AudioStream)]
struct RhythmTapStream {
    mixer: Cell<Option<Mixer<OpenStems<StreamSong>>>>,
}

#[godot_api]
impl IAudioStream for RhythmTapStream {
    fn instantiate_playback(&self) -> Option<Gd<AudioStreamPlayback>> {
        let playback = RhythmTapPlayback {
            mixer: self.mixer.take()?,
            server: AudioServer::singleton(),
            time: Time::singleton(),
            frames: 0,
            callbacks: 0,
            last_callback: f64::MIN,
        };
        Some(Gd::from_object(playback).upcast())
    }
}

#[derive(GodotClass)]
#[class(tool, internal, no_init, base = AudioStreamPlayback)]
struct RhythmTapPlayback {
    mixer: Mixer<OpenStems<StreamSong>>,
    // Looking a singleton up takes a lock.
    server: Gd<AudioServer>,
    time: Gd<Time>,
    /// How far into a block it is.
    frames: usize,
    callbacks: u32,
    last_callback: f64,
}

impl RhythmTapPlayback {
    /// These calls take the driver's mutex, which this thread already holds.
    fn date_block(&mut self) {
        let before = system_time(&self.time);
        let began = before - self.server.get_time_since_last_mix();
        let was_interrupted = system_time(&self.time) - before > SAME_CALLBACK / 2.0;
        if was_interrupted || began - self.last_callback < SAME_CALLBACK {
            return;
        }
        let mix_rate = f64::from(self.server.get_mix_rate());
        let latency = self
            .callbacks
            .is_multiple_of(CALLBACKS_PER_LATENCY)
            .then(|| self.server.get_output_latency() + LOOKAHEAD / mix_rate);
        (self.last_callback, self.callbacks) = (began, self.callbacks.wrapping_add(1));
        self.mixer.begin_callback(began, latency, mix_rate);
    }
}

#[godot_api]
impl IAudioStreamPlayback for RhythmTapPlayback {
    fn start(&mut self, _from_pos: f64) {}

    fn stop(&mut self) {}

    fn is_playing(&self) -> bool {
        true
    }

    fn get_playback_position(&self) -> f64 {
        0.0
    }

    unsafe fn mix_rawptr(
        &mut self,
        buffer: RawPtr<*mut AudioFrame>,
        _rate_scale: f32,
        frames: i32,
    ) -> i32 {
        let length = usize::try_from(frames).unwrap_or(0);
        if self.frames == 0 {
            self.date_block();
        }
        self.frames = (self.frames + length) % BLOCK;
        // SAFETY: the engine lends `frames` frames for this call alone, and each is two `f32`s.
        self.mixer
            .mix(unsafe { std::slice::from_raw_parts_mut(buffer.ptr().cast::<Frame>(), length) });
        frames
    }
}
