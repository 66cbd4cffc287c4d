//! A long song that is decoded as it plays.
//!
//! The audio server lets go of a playback late, even after our classes are gone. So a game gets our
//! stream inside an `AudioStreamSynchronized`, which can be emptied at once.

use std::sync::{Mutex, PoisonError};

use godot::classes::native::AudioFrame;
use godot::classes::{
    AudioStream, AudioStreamPlayback, AudioStreamPlaybackResampled, AudioStreamSynchronized,
    IAudioStream, IAudioStreamPlaybackResampled,
};
use godot::meta::conv::RawPtr;
use godot::prelude::*;
use rhythm_analysis::{AudioFile, ReadAhead};
use rhythm_core::playback::Frame;

static WRAPPERS: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());

pub fn new(file: AudioFile) -> Gd<AudioStream> {
    let mut wrapper = AudioStreamSynchronized::new_gd();
    wrapper.set_stream_count(1);
    wrapper.set_sync_stream(0, &Gd::from_object(SongStream { file: Some(file) }));
    let mut wrappers = WRAPPERS.lock().unwrap_or_else(PoisonError::into_inner);
    wrappers.retain(|id| id.lookup_validity());
    wrappers.push(wrapper.instance_id());
    wrapper.upcast()
}

/// The file that `stream` plays, if [`new`] made it.
pub fn file_of(stream: &Gd<AudioStream>) -> Option<AudioFile> {
    let wrapper = stream.clone().try_cast::<AudioStreamSynchronized>().ok();
    let inner = (wrapper.filter(|it| it.get_stream_count() == 1)?).get_sync_stream(0)?;
    inner.try_cast::<SongStream>().ok()?.bind().file.clone()
}

/// Takes our streams and playbacks from the engine, before their classes are unregistered.
pub fn take_back_all() {
    let wrappers = std::mem::take(&mut *WRAPPERS.lock().unwrap_or_else(PoisonError::into_inner));
    let live = wrappers.into_iter().map(Gd::try_from_instance_id);
    live.flatten()
        .for_each(|mut wrapper: Gd<AudioStreamSynchronized>| {
            wrapper.set_sync_stream(0, Gd::<AudioStream>::null_arg());
        });
}

#[derive(GodotClass)]
#[class(tool, internal, init, base = AudioStream, rename = _RhythmSongStream)]
struct SongStream {
    /// A copy that the engine makes has none.
    file: Option<AudioFile>,
}

#[godot_api]
impl IAudioStream for SongStream {
    fn instantiate_playback(&self) -> Option<Gd<AudioStreamPlayback>> {
        let file = self.file.clone()?;
        let playback = Gd::from_init_fn(|base| SongPlayback {
            sample_rate: file.sample_rate().into(),
            song: ReadAhead::new(file),
            is_playing: false,
            base,
        });
        Some(playback.upcast())
    }

    fn get_length(&self) -> f64 {
        self.file.as_ref().map_or(0.0, AudioFile::seconds)
    }
}

/// It goes through the same resampler as the engine's own streams, so it keeps the same time.
#[derive(GodotClass)]
#[class(tool, internal, no_init, base = AudioStreamPlaybackResampled, rename = _RhythmSongPlayback)]
struct SongPlayback {
    song: ReadAhead,
    sample_rate: f64,
    is_playing: bool,
    base: Base<AudioStreamPlaybackResampled>,
}

#[godot_api]
impl IAudioStreamPlaybackResampled for SongPlayback {
    fn start(&mut self, from_pos: f64) {
        self.seek(from_pos);
        self.is_playing = true;
        self.base_mut().begin_resample();
    }

    fn seek(&mut self, position: f64) {
        self.song.seek((position * self.sample_rate) as u64);
    }

    fn stop(&mut self) {
        self.is_playing = false;
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn get_playback_position(&self) -> f64 {
        self.song.position() as f64 / self.sample_rate
    }

    fn get_stream_sampling_rate(&self) -> f32 {
        self.sample_rate as f32
    }

    unsafe fn mix_resampled_rawptr(&mut self, buffer: RawPtr<*mut AudioFrame>, frames: i32) -> i32 {
        let length = usize::try_from(frames).unwrap_or(0);
        // SAFETY: the engine lends `frames` frames for this call alone, and each is two `f32`s.
        let out = unsafe { std::slice::from_raw_parts_mut(buffer.ptr().cast::<Frame>(), length) };
        let count = self.song.read(out);
        // Only now has the resampler played the last frames that it was given.
        self.is_playing &= count > 0;
        count as i32
    }
}
