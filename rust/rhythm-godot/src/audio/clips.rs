//! Choosing the clip of an `AudioStreamInteractive`, which only its playback can do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::classes::AudioStreamPlayback;
use godot::prelude::*;
use rhythm_core::Invalid;

/// A song's interactive playbacks. There are several when one has been opened ahead, for a loop.
#[derive(Clone, Default)]
pub struct Clips(Arc<Mutex<Vec<InstanceId>>>);

impl Clips {
    pub fn watch(&self, playback: &Gd<AudioStreamPlayback>) {
        if playback.is_class("AudioStreamPlaybackInteractive") {
            self.living().push(playback.instance_id());
        }
    }

    pub fn switch_to(&self, name: &StringName) -> Result<(), Invalid> {
        let ids = self.living().clone();
        if ids.is_empty() {
            return Err(Invalid("no AudioStreamInteractive is playing".into()));
        }
        for id in ids {
            if let Ok(mut playback) = Gd::<AudioStreamPlayback>::try_from_instance_id(id) {
                playback.call("switch_to_clip_by_name", &[name.to_variant()]);
            }
        }
        Ok(())
    }

    fn living(&self) -> MutexGuard<'_, Vec<InstanceId>> {
        let mut ids = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        ids.retain(|id| id.lookup_validity());
        ids
    }
}
