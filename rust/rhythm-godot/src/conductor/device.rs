//! The output device: the tap on it, its health, and interruptions.

use godot::classes::{AudioServer, AudioStreamPlayer};
use godot::prelude::*;
use rhythm_core::playthrough::{Interruption, Playthrough};

use super::Conductor;
use crate::audio::{SoundCache, Tap};

/// The device as it was last seen.
#[derive(Default)]
pub struct Device {
    name: GString,
    mix_rate: f32,
}

#[godot_api(secondary)]
impl Conductor {
    /// How the audio device is behaving: `jitter` (how unevenly it asks for sound, in seconds),
    /// `drift` (the seconds that it gains in a second), `latency` (what its driver reports, in
    /// seconds), `resyncs` (how often the clock had to find it again) and `stalled`.
    #[func]
    fn get_clock_health(&self) -> VarDictionary {
        let (health, is_stalled) = self
            .song
            .with(|song| (song.transport().health(), song.transport().is_stalled()));
        vdict! {
            "jitter" => health.jitter,
            "drift" => health.drift,
            "latency" => health.latency,
            "resyncs" => health.resyncs,
            "stalled" => is_stalled,
        }
    }

    /// The version of Rhythm, such as `"1.2.0"`, to put in a report of a fault.
    #[func]
    fn get_addon_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl Conductor {
    pub(super) fn open_tap(&mut self) {
        if self.tap.is_some() || !self.base().is_inside_tree() {
            return;
        }
        let server = AudioServer::singleton();
        (self.device.name, self.device.mix_rate) =
            (server.get_output_device(), server.get_mix_rate());
        let mixer = self
            .song
            .with(|song| song.connect(self.device.mix_rate.into()));
        let mut player = AudioStreamPlayer::new_alloc();
        self.route(&mut player);
        let tap = Tap::open(&mut self.base_mut(), player, mixer);
        self.tap = Some(tap);
        self.join_frames();
    }

    pub(super) fn close_tap(&mut self) {
        if let Some(tap) = self.tap.take() {
            tap.close();
            self.song.with(Playthrough::disconnect);
        }
    }

    pub(super) fn route_tap(&self) {
        if let Some(tap) = self
            .tap
            .as_ref()
            .filter(|tap| tap.player.is_instance_valid())
        {
            self.route(&mut tap.player.clone());
        }
    }

    fn route(&self, player: &mut AudioStreamPlayer) {
        player.set_bus(&self.bus);
        player.set_volume_db(self.volume_db as f32);
    }

    pub(super) fn look_at_device(&mut self) {
        let server = AudioServer::singleton();
        let old_name = std::mem::replace(&mut self.device.name, server.get_output_device());
        let has_new_rate = server.get_mix_rate() != self.device.mix_rate;
        if has_new_rate {
            self.sounds = SoundCache::default();
            self.close_tap();
            self.open_tap();
        }
        if has_new_rate || old_name != self.device.name {
            self.song
                .with(|song| song.interrupt(Interruption::DeviceChanged));
        }
    }
}
