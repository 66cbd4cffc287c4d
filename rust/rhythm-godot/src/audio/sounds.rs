//! Short sounds, decoded ahead so that the audio thread only has to add them up.

use std::collections::HashMap;

use godot::classes::{AudioServer, AudioStream, AudioStreamRandomizer};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::{Samples, Song};
use rhythm_core::playthrough::SoundSupply;

use super::playback::StreamSong;
use super::song::{check_playable, is_endless};

/// Some BMS songs have their whole backing as one sound.
const LONGEST_SOUND: f64 = 300.0;
/// A generator has no length, and would never end.
const LONGEST_UNMEASURED_SOUND: f64 = 60.0;
const BLOCK_FRAMES: usize = 4096;

/// By stream and mix rate.
#[derive(Default)]
pub struct SoundCache(HashMap<(InstanceId, u32), Samples>);

impl SoundCache {
    pub fn samples(&mut self, stream: Gd<AudioStream>) -> Result<Samples, Invalid> {
        if is_random(&stream) {
            return decode(stream);
        }
        let id = (
            stream.instance_id(),
            AudioServer::singleton().get_mix_rate() as u32,
        );
        if let Some(samples) = self.0.get(&id) {
            return Ok(samples.clone());
        }
        let samples = decode(stream)?;
        self.0.retain(|(id, _), _| id.lookup_validity());
        self.0.insert(id, samples.clone());
        Ok(samples)
    }
}

/// Decodes the streams that `find` gives for a name. A refusal calls one `what`, with its name.
pub fn sound_supply(
    what: &'static str,
    find: impl Fn(&str) -> Result<Option<Gd<AudioStream>>, Invalid> + Send + 'static,
) -> SoundSupply {
    let mut cache = SoundCache::default();
    Box::new(move |name| {
        let samples = find(name)?.map(|stream| cache.samples(stream)).transpose();
        samples.map_err(|fault| fault.at(format!("{what} \"{name}\"")))
    })
}

/// Whether it can sound different each time.
fn is_random(stream: &Gd<AudioStream>) -> bool {
    stream.clone().try_cast::<AudioStreamRandomizer>().is_ok()
}

fn decode(stream: Gd<AudioStream>) -> Result<Samples, Invalid> {
    let mut stream = check_playable(stream)?;
    let mut song = StreamSong::from_start(&mut stream)
        .ok_or_else(|| Invalid("the sound cannot be played".into()))?;
    // A randomizer has a length only once it has picked.
    let length = stream.get_length();
    if length > LONGEST_SOUND {
        return Err(Invalid(format!(
            "the sound is longer than the limit of {LONGEST_SOUND} s"
        )));
    }
    // A looping sound never runs short, so it is cut at its length. Another may be slowed down.
    let is_cut = length > 0.0 && (is_endless(&stream) || !is_random(&stream));
    let seconds = match is_cut {
        true => length,
        false => length.max(LONGEST_UNMEASURED_SOUND),
    };
    let most = (seconds * f64::from(AudioServer::singleton().get_mix_rate())).ceil() as usize;
    let mut frames = Vec::new();
    while frames.len() < most {
        let block = &mut [[0.0; 2]; BLOCK_FRAMES][..BLOCK_FRAMES.min(most - frames.len())];
        let decoded = song.mix(block, 1.0);
        frames.extend(&block[..decoded]);
        if decoded < block.len() {
            break;
        }
    }
    Ok(frames.into())
}
