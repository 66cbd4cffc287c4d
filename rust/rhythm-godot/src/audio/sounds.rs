//! Short sounds, decoded ahead so that the audio thread only has to add them up.

use std::collections::HashMap;

use godot::classes::{AudioServer, AudioStream};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::{Samples, Song, Source};

use super::SongSource;

const LONGEST_SOUND: f64 = 60.0;

#[derive(Default)]
pub struct SoundCache(HashMap<InstanceId, Samples>);

impl SoundCache {
    pub fn samples(&mut self, stream: Gd<AudioStream>) -> Result<Samples, Invalid> {
        let id = stream.instance_id();
        if let Some(samples) = self.0.get(&id) {
            return Ok(samples.clone());
        }
        let samples = decode(stream)?;
        self.0.retain(|id, _| id.lookup_validity());
        self.0.insert(id, samples.clone());
        Ok(samples)
    }
}

fn decode(stream: Gd<AudioStream>) -> Result<Samples, Invalid> {
    let length = stream.get_length();
    if length > LONGEST_SOUND {
        return Err(Invalid(format!(
            "the sound is longer than the limit of {LONGEST_SOUND} s"
        )));
    }
    let mut song = SongSource::new(stream)
        .open(0.0)
        .ok_or_else(|| Invalid("the sound cannot be played".into()))?;
    // A looping sound never runs short, so it is cut at its length.
    let seconds = if length > 0.0 { length } else { LONGEST_SOUND };
    let mix_rate = f64::from(AudioServer::singleton().get_mix_rate());
    let mut frames = vec![[0.0; 2]; (seconds * mix_rate).ceil() as usize];
    let decoded = song.mix(&mut frames, 1.0);
    Ok(frames[..decoded].into())
}
