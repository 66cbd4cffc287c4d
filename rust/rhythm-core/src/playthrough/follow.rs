//! Keeps the song and a designer's own audio player in step, whichever of them is told what to do.
//!
//! The mixer runs a silent song, which is nudged to agree with the player's position.

use super::{Event, Host, Id, Playthrough, Start};
use crate::Invalid;
use crate::playback::{Follower, RATE_RANGE, State};

/// A player that is first seen, or last seen, this near an end of its stream was at that end.
const NEAR_THE_END: f64 = 0.25;

/// What an [`OwnPlayer`] is doing.
#[derive(Debug, Clone, Copy)]
pub struct PlayerStatus {
    /// It changes at every start and seek, and there is none while the player is stopped.
    pub playback: Option<Id>,
    /// Whether it has a playback that is not paused.
    pub is_playing: bool,
    /// Whether it is paused. Just after its stream has run out it is neither.
    pub is_paused: bool,
    /// Its position in its stream, in seconds.
    pub position: f64,
    /// The length of its stream, or 0 if that is not known.
    pub length: f64,
    /// Its speed.
    pub rate: f32,
}

/// An audio player that the game controls too.
pub trait OwnPlayer: Send {
    /// What it is doing, or why it can no longer be followed.
    fn status(&self) -> Result<PlayerStatus, Invalid>;
    /// The seconds by which its position can lead its output.
    fn read_ahead(&self) -> f64;
    /// Starts it at a position. Gives whether it could.
    fn play(&self, position: f64) -> bool;
    /// Stops it.
    fn stop(&self);
    /// Pauses or resumes it.
    fn set_paused(&self, is_paused: bool);
    /// Sets its speed.
    fn set_rate(&self, rate: f64);
}

pub struct Follow {
    player: Box<dyn OwnPlayer>,
    playback: Option<(Id, Follower)>,
    /// The song time at which the player must be set going, after a lead-in or a count-in.
    starts_at: Option<f64>,
    /// The song time at which its stream ran out, until that has been heard.
    end: Option<f64>,
    must_pause_again: bool,
    has_complained: bool,
}

impl Follow {
    fn move_to(&mut self, time: f64, is_playing: bool) {
        self.player.stop();
        (self.playback, self.end) = (None, None);
        self.starts_at = is_playing.then_some(time.max(0.0));
        if time >= 0.0 {
            self.start();
        }
    }

    fn pause(&mut self) {
        self.starts_at = None;
        self.player.set_paused(true);
    }

    fn start(&mut self) {
        let Some((time, status)) = self.starts_at.take().zip(self.player.status().ok()) else {
            return;
        };
        if status.playback.is_some() {
            self.player.set_paused(false);
        } else if status.length <= 0.0 || time < status.length {
            if self.player.play(time) {
                self.adopt_playback();
            } else {
                self.starts_at = Some(time);
            }
        }
    }

    /// Gives the song time that the player's output has reached.
    fn adopt_playback(&mut self) -> Option<f64> {
        let read_ahead = self.player.read_ahead();
        let status = self.player.status().ok()?;
        let follower = Follower::new(status.position, read_ahead);
        let time = follower.time();
        (self.starts_at, self.end) = (None, None);
        self.playback = Some((status.playback?, follower));
        Some(time)
    }
}

impl<H: Host> Playthrough<H> {
    /// Keeps time with a player, whose sound then takes the place of any music.
    pub fn follow(&mut self, player: Option<Box<dyn OwnPlayer>>) {
        self.follow = player.map(|player| Follow {
            player,
            playback: None,
            starts_at: None,
            end: None,
            must_pause_again: false,
            has_complained: false,
        });
        // At the normal rate, the player's own speed is taken up instead.
        if self.transport.rate() != 1.0 {
            self.set_followed_rate();
        }
    }

    pub(super) fn set_followed_rate(&self) {
        if let Some(follow) = &self.follow {
            follow.player.set_rate(self.transport.rate());
        }
    }

    pub(super) fn move_followed_player(&mut self, time: f64) {
        if let Some(follow) = &mut self.follow {
            follow.move_to(time, self.transport.state() == State::Playing);
        }
    }

    pub(super) fn pause_followed_player(&mut self) {
        self.follow.iter_mut().for_each(Follow::pause);
    }

    /// Unpausing the game unpauses the player, now or later in this frame, though the song stays paused.
    pub(super) fn pause_followed_player_again(&mut self) {
        if let Some(follow) = &mut self.follow {
            follow.must_pause_again = true;
            follow.pause();
        }
    }

    pub(super) fn resume_followed_player(&mut self, time: f64, has_count_in: bool) {
        if let Some(follow) = &mut self.follow {
            follow.starts_at = Some(time.max(0.0));
            if time >= 0.0 && !has_count_in {
                follow.start();
            }
        }
    }

    pub(super) fn notice_followed_end(&mut self) {
        let (now, follow) = (self.transport.song_time(), self.follow.as_mut());
        if let Some(end) = follow.and_then(|follow| follow.end.take_if(|end| *end <= now)) {
            self.transport.add_end(end);
        }
    }

    /// Does to the song what the player has been seen to do by itself.
    pub(super) fn watch_followed_player(&mut self) {
        let (state, is_game_paused) = (self.state(), self.pauses.is_game_paused());
        let Some(follow) = self.follow.as_mut().filter(|_| !is_game_paused) else {
            return;
        };
        match follow.player.status() {
            Ok(status) => _ = self.keep_up_with(status),
            Err(fault) if state == State::Playing && !follow.has_complained => {
                follow.has_complained = true;
                self.announce(self.id, Event::Refused(fault));
            }
            Err(_) => {}
        }
    }

    fn keep_up_with(&mut self, mut status: PlayerStatus) -> Option<()> {
        if status.rate != self.transport.rate() as f32 {
            let rate = f64::from(status.rate).clamp(*RATE_RANGE.start(), *RATE_RANGE.end());
            self.set_rate(rate).ok()?;
        }
        let (now, state) = (self.song_time(), self.state());
        let mixed_time = self.transport.mixed_time(self.transport.mixed_until());
        let follow = self.follow.as_mut()?;
        let known = follow.playback.as_ref().map(|(id, _)| *id);
        if status.is_playing && status.playback != known {
            return self.join_player(known.is_some());
        }
        if std::mem::take(&mut follow.must_pause_again) && state == State::Paused {
            follow.pause();
            status.is_playing = false;
        }
        if let Some(start) = follow.starts_at {
            return (mixed_time? >= start).then(|| follow.start());
        }
        if status.playback.is_none() {
            follow.playback.take()?;
            if status.length > 0.0 && mixed_time.unwrap_or(now) > status.length - NEAR_THE_END {
                follow.end = Some(status.length);
            } else {
                self.stop();
            }
            return None;
        }
        match (state, status.is_playing) {
            (State::Playing, false) if status.is_paused => self.pause(),
            (State::Paused, true) => self.resume(0.0),
            (_, true) => self.stay_in_step(mixed_time?)?,
            (_, false) => {}
        }
        Some(())
    }

    fn join_player(&mut self, was_under_way: bool) -> Option<()> {
        let mixed_until = self.transport.mixed_until();
        let follow = self.follow.as_mut()?;
        let reached = follow.adopt_playback()?;
        // It may have been mixed a few times before this frame saw it.
        let start = if reached < NEAR_THE_END { 0.0 } else { reached };
        let since = mixed_until - (reached - start) / self.transport.rate();
        self.pauses.begin(Start::Now);
        self.transport.set_source(None);
        self.transport.play_since(start, since);
        if was_under_way {
            self.follow_seek(start);
        } else {
            self.begin_charts(start);
            self.begin_beats(start);
        }
        Some(())
    }

    fn stay_in_step(&mut self, mixed_time: f64) -> Option<()> {
        let follow = self.follow.as_mut()?;
        if self.transport.take_mixed_cut() {
            follow.move_to(mixed_time, true);
        } else {
            // Read again, so that it is of the same mix as `mixed_time`.
            let position = follow.player.status().ok()?.position;
            let error = follow.playback.as_mut()?.1.compare(position, mixed_time)?;
            self.transport.nudge(error);
        }
        Some(())
    }
}
