//! Keeps the conductor and a designer's own player in step, whichever of them is told what to do.
//!
//! The conductor's mixer runs a silent song, which is nudged to agree with the player's position.

use godot::classes::{AudioStreamPlayer, Engine};
use godot::prelude::*;
use rhythm_core::playback::{Follower, RATE_RANGE, State, Turn, TurnKind};

use super::Conductor;
use crate::audio::read_ahead;
use crate::link::Link;

/// A player that is first seen, or last seen, this near an end of its stream was at that end.
const NEAR_THE_END: f64 = 0.25;

#[derive(Default)]
pub struct Follow {
    pub player: Link<AudioStreamPlayer>,
    /// The player makes a new playback at every start and seek.
    playback: Option<(InstanceId, Follower)>,
    /// The song time at which the player must be set going, after a lead-in or a count-in.
    cue: Option<f64>,
    /// The song time at which its stream ran out, until that has been announced.
    end: Option<f64>,
    last_mixed_time: Option<f64>,
    must_pause_again: bool,
}

/// What the player was seen to do by itself.
enum Deed {
    Started(f64),
    Seeked(f64),
    Paused,
    Resumed,
    Stopped,
}

impl Follow {
    pub fn set_rate(&self, rate: f64) {
        if let Some(mut player) = self.player.get() {
            player.set_pitch_scale(rate as f32);
        }
    }

    /// Stops the player, and starts it again at `time` if the song is playing.
    pub fn move_to(&mut self, time: f64, is_playing: bool) {
        let Some(mut player) = self.player.get() else {
            return;
        };
        player.stop();
        (self.playback, self.end, self.last_mixed_time) = (None, None, None);
        self.cue = is_playing.then_some(time.max(0.0));
        if time >= 0.0 {
            self.take_cue();
        }
    }

    pub fn pause(&mut self) {
        self.cue = None;
        if let Some(mut player) = self.player.get() {
            player.set_stream_paused(true);
        }
    }

    /// Unpausing the tree unpauses the player, even if the song is to stay paused.
    pub fn pause_again(&mut self) {
        self.must_pause_again = true;
        self.pause();
    }

    pub fn resume(&mut self, time: f64, has_count_in: bool) {
        self.cue = Some(time.max(0.0));
        if time >= 0.0 && !has_count_in {
            self.take_cue();
        }
    }

    pub fn ending_by(&self, now: f64) -> Option<Turn> {
        self.end.filter(|time| *time <= now).map(|time| Turn {
            time,
            kind: TurnKind::Ended,
        })
    }

    pub fn forget_end(&mut self) {
        self.end = None;
    }

    fn take_cue(&mut self) {
        let Some(mut player) = self.player.get().filter(|player| player.is_inside_tree()) else {
            return;
        };
        let Some((time, stream)) = self.cue.take().zip(player.get_stream()) else {
            return;
        };
        let length = stream.get_length();
        if player.has_stream_playback() {
            player.set_stream_paused(false);
        } else if length <= 0.0 || time < length {
            player.play_ex().from_position(time as f32).done();
            self.adopt(&mut player);
        }
    }

    /// Returns the song time that the player's output has reached.
    fn adopt(&mut self, player: &mut Gd<AudioStreamPlayer>) -> Option<f64> {
        let id = playback_id(player)?;
        let read_ahead = read_ahead(&mut player.get_stream()?);
        let follower = Follower::new(player.get_playback_position().into(), read_ahead);
        let time = follower.time();
        (self.playback, self.cue, self.end) = (Some((id, follower)), None, None);
        Some(time)
    }
}

fn playback_id(player: &mut Gd<AudioStreamPlayer>) -> Option<InstanceId> {
    let playback = player
        .has_stream_playback()
        .then(|| player.get_stream_playback())?;
    playback.map(|playback| playback.instance_id())
}

impl Conductor {
    pub(super) fn keep_up_with_player(mut this: Gd<Self>) {
        let deed = this.bind_mut().watch_player();
        match deed {
            Some(Deed::Started(time)) => {
                this.bind_mut().begin_pass(time, time);
                Self::announce_cleared_notes(&this);
            }
            Some(Deed::Seeked(time)) => Self::announce_seek(this, time),
            Some(Deed::Paused) => Self::pause(this),
            Some(Deed::Resumed) => Self::resume(this, 0.0),
            Some(Deed::Stopped) => Self::stop(this),
            None => {}
        }
    }

    fn watch_player(&mut self) -> Option<Deed> {
        if self.follow.player.was_freed() && self.is_playing() {
            self.follow.player.require("Conductor.follow");
        }
        let mut player = self
            .get_follow()
            .filter(|_| !Engine::singleton().is_editor_hint())?;
        let pitch = player.get_pitch_scale();
        if pitch != self.get_rate() as f32 {
            self.set_rate(f64::from(pitch).clamp(*RATE_RANGE.start(), *RATE_RANGE.end()));
        }
        self.listen();
        let known = self.follow.playback.as_ref().map(|(id, _)| *id);
        let id = playback_id(&mut player);
        if id.is_some() && id != known && player.is_playing() {
            return self.join(&mut player, known.is_some());
        }
        if std::mem::take(&mut self.follow.must_pause_again) && self.is_paused() {
            self.follow.pause();
        }
        let mixed_time = self.transport.mixed_time(self.transport.mixed_until());
        if let Some(cue) = self.follow.cue {
            if mixed_time.is_some_and(|time| time >= cue) {
                self.follow.take_cue();
            }
            return None;
        }
        if id.is_none() && self.follow.playback.take().is_some() {
            let length = player
                .get_stream()
                .map_or(0.0, |stream| stream.get_length());
            let has_ended = length > 0.0
                && mixed_time.unwrap_or(self.transport.song_time()) > length - NEAR_THE_END;
            self.follow.end = has_ended.then_some(length);
            return (!has_ended).then_some(Deed::Stopped);
        }
        match (self.state(), id.is_some() && player.get_stream_paused()) {
            (State::Playing, true) => Some(Deed::Paused),
            (State::Paused, false) if player.is_playing() => Some(Deed::Resumed),
            _ => {
                self.stay_in_step(&mut player, mixed_time?);
                None
            }
        }
    }

    fn join(&mut self, player: &mut Gd<AudioStreamPlayer>, was_under_way: bool) -> Option<Deed> {
        let mixed_until = self.transport.mixed_until();
        let reached = self.follow.adopt(player)?;
        // It may have been mixed a few times before this frame saw it.
        let start = if reached < NEAR_THE_END { 0.0 } else { reached };
        self.start_up = None;
        self.transport.set_source(None);
        self.transport
            .play_since(start, mixed_until - (reached - start) / self.get_rate());
        self.follow.last_mixed_time = None;
        Some(if was_under_way {
            Deed::Seeked(start)
        } else {
            Deed::Started(start)
        })
    }

    fn stay_in_step(&mut self, player: &mut Gd<AudioStreamPlayer>, mixed_time: f64) {
        let last = self.follow.last_mixed_time.replace(mixed_time);
        let half_a_loop = self
            .transport
            .loop_times()
            .map(|[start, end]| (end - start) / 2.0);
        if last
            .zip(half_a_loop)
            .is_some_and(|(last, half)| mixed_time < last - half)
        {
            return self.follow.move_to(mixed_time, true);
        }
        if let Some((_, follower)) = self
            .follow
            .playback
            .as_mut()
            .filter(|_| player.is_playing())
            && let Some(error) = follower.compare(player.get_playback_position().into(), mixed_time)
        {
            self.transport.nudge(error);
        }
    }
}
