//! A designer's `AudioStreamPlayer`, as the core follows it.

use godot::classes::AudioStreamPlayer;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playthrough::{Id, OwnPlayer, PlayerStatus};

use crate::audio::read_ahead;
use crate::playthrough::{id_of, object_of};

pub struct FollowedPlayer(pub Id);

impl FollowedPlayer {
    fn node(&self) -> Option<Gd<AudioStreamPlayer>> {
        object_of(self.0)
    }

    fn with(&self, act: impl FnOnce(&mut AudioStreamPlayer)) {
        if let Some(mut node) = self.node() {
            act(&mut node);
        }
    }
}

impl OwnPlayer for FollowedPlayer {
    fn status(&self) -> Result<PlayerStatus, Invalid> {
        let fault = || "Conductor.follow was freed: set it to an AudioStreamPlayer node".into();
        let node = self.node().ok_or_else(|| Invalid(fault()))?;
        let playback = node
            .has_stream_playback()
            .then(|| node.get_stream_playback());
        Ok(PlayerStatus {
            playback: playback.flatten().as_ref().map(id_of),
            is_playing: node.is_playing(),
            is_paused: node.get_stream_paused(),
            position: node.get_playback_position().into(),
            length: node.get_stream().map_or(0.0, |stream| stream.get_length()),
            rate: node.get_pitch_scale(),
        })
    }

    fn read_ahead(&self) -> f64 {
        let stream = self.node().and_then(|node| node.get_stream());
        stream.map_or(0.0, |mut stream| read_ahead(&mut stream))
    }

    fn play(&self, position: f64) -> bool {
        let node = self.node().filter(|node| node.is_inside_tree());
        node.map(|mut node| node.play_ex().from_position(position as f32).done())
            .is_some()
    }

    fn stop(&self) {
        self.with(AudioStreamPlayer::stop);
    }

    fn set_paused(&self, is_paused: bool) {
        self.with(|node| node.set_stream_paused(is_paused));
    }

    fn set_rate(&self, rate: f64) {
        self.with(|node| node.set_pitch_scale(rate as f32));
    }
}
