//! Playing, pausing, seeking, looping and scheduling.

use godot::classes::AudioStream;
use godot::global::db_to_linear;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::is_at_or_after;
use rhythm_core::playback::State;
use rhythm_core::tempo::TIME_RANGE;

use super::{Cause, Conductor, Notice, StartUp, check_volume};
use crate::audio::{SongSource, SoundCache};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Conductor {
    /// Starts the song at once, at `from` less [member lead_in]. One that is under way is stopped
    /// first.
    #[func(gd_self)]
    fn play(this: Gd<Self>, #[opt(default = 0.0)] from: f64) {
        let from = Invalid::unless_within("from", from, TIME_RANGE);
        if let Some(from) = from.or_report("Conductor.play") {
            Self::play_alone(this, from, None);
        }
    }

    /// Holds a playing song where it is, until [method resume]. It also takes over a pause that
    /// would have ended by itself: see [signal interrupted].
    #[func(gd_self)]
    pub fn pause(mut this: Gd<Self>) {
        Self::pause_for(&mut this, Cause::Game);
    }

    /// Lets a paused song go on after `count_in` real seconds. See [method get_count_in].
    #[func(gd_self)]
    pub fn resume(mut this: Gd<Self>, #[opt(default = 0.0)] count_in: f64) {
        let count_in = Invalid::unless_within("count_in", count_in, 0.0..=3600.0)
            .or_report("Conductor.resume");
        let Some(count_in) = count_in.filter(|_| this.bind().is_paused()) else {
            return;
        };
        this.bind_mut().go_on(count_in);
        this.signals().resumed().emit();
        Self::hold_if_tree_is_paused(this);
    }

    /// Jumps to `song_time`, and neither starts nor pauses the song. What it jumps over is skipped,
    /// with no signal and no miss. After a jump backwards, what follows is pending again.
    #[func(gd_self)]
    pub fn seek(mut this: Gd<Self>, song_time: f64) {
        let Some(time) =
            Invalid::unless_within("song_time", song_time, TIME_RANGE).or_report("Conductor.seek")
        else {
            return;
        };
        let time = this.bind().inside_loop(time);
        {
            let mut this = this.bind_mut();
            this.transport.seek(time);
            this.move_followed_player(time);
        }
        Self::announce_seek(this, time);
    }

    /// Ends the song, forgets the scheduled sounds, and goes back to song time 0.
    #[func(gd_self)]
    pub fn stop(mut this: Gd<Self>) {
        {
            let mut this = this.bind_mut();
            this.silence();
            this.move_followed_player(0.0);
            this.notify(&Notice::Stopped);
        }
        Self::announce_cleared_notes(&this);
    }

    /// Whether the song has been started and is not paused. It is `true` through the lead-in and a
    /// count-in, and after the stream's end.
    #[func]
    pub fn is_playing(&self) -> bool {
        self.state() == State::Playing
    }

    /// Whether the song waits for [method resume].
    #[func]
    pub fn is_paused(&self) -> bool {
        self.state() == State::Paused
    }

    /// The real seconds left of the count-in that [method resume] began, or 0.
    #[func]
    fn get_count_in(&mut self) -> f64 {
        self.listen();
        self.transport.count_in()
    }

    /// Repeats the song from `from_beat` up to, but not including, `to_beat`, without a gap. A song
    /// that is already past `to_beat` jumps to `from_beat`.
    #[func(gd_self)]
    fn set_loop(mut this: Gd<Self>, from_beat: f64, to_beat: f64) {
        let outcome = this
            .bind_mut()
            .transport
            .set_loop(Some([from_beat, to_beat]));
        let time = this.bind_mut().get_song_time();
        let is_past =
            this.bind().state() != State::Stopped && this.bind().inside_loop(time) != time;
        if outcome.or_report("Conductor.set_loop").is_some() && is_past {
            Self::seek(this, time);
        }
    }

    /// Lets the song play on past the end of its loop.
    #[func]
    pub fn clear_loop(&mut self) {
        self.transport
            .set_loop(None)
            .or_report("Conductor.clear_loop");
    }

    /// Plays a sound of up to 60 s on the exact sample of `song_time`, each time that the song
    /// passes it. One that is up to a quarter of a second overdue plays at once. Sounds can be
    /// scheduled before [method play], and are kept until [method stop] or [method clear_sounds].
    #[func]
    pub fn schedule_sound(
        &mut self,
        stream: Option<Gd<AudioStream>>,
        song_time: f64,
        #[opt(default = 0.0)] volume_db: f64,
    ) {
        let schedule = |this: &mut Self| -> Result<(), Invalid> {
            let stream = stream.ok_or_else(|| Invalid("stream is null".into()))?;
            let time = Invalid::unless_within("song_time", song_time, TIME_RANGE)?;
            let gain = db_to_linear(check_volume(volume_db)?) as f32;
            this.transport
                .schedule(this.sounds.samples(stream)?, time, gain);
            Ok(())
        };
        schedule(self).or_report("Conductor.schedule_sound");
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    #[func]
    fn clear_sounds(&mut self) {
        self.transport.clear_sounds();
        self.sounds = SoundCache::default();
    }
}

impl Conductor {
    pub fn state(&self) -> State {
        match self.start_up {
            Some(_) => State::Playing,
            None => self.transport.state(),
        }
    }

    /// The beats between which a song that is under way repeats.
    pub(super) fn loop_beats(&self) -> Option<[f64; 2]> {
        self.transport
            .loop_beats()
            .filter(|_| self.state() != State::Stopped)
    }

    /// Where the song goes when it is sent to `time`.
    pub fn inside_loop(&self, time: f64) -> f64 {
        match self.transport.loop_times() {
            Some([start, end]) if is_at_or_after(time, end) => start,
            _ => time,
        }
    }

    /// Makes a chart's `stream` the music, on whichever node plays it. A chart that names no audio
    /// keeps music that the designer set, but not that of the chart before it.
    pub fn load_music(&mut self, stream: Option<Gd<AudioStream>>, has_audio: bool) {
        let player = self.get_follow();
        let present = player
            .as_ref()
            .map_or_else(|| self.stream.clone(), |player| player.get_stream());
        let id_of = |stream: &Option<Gd<AudioStream>>| stream.as_ref().map(Gd::instance_id);
        let last = std::mem::replace(&mut self.music_of_chart, id_of(&stream));
        if has_audio || last == id_of(&present) {
            match player {
                Some(mut player) => player.set_stream(stream.as_ref()),
                None => self.set_stream(stream),
            }
        }
    }

    /// Plays with no chart to make room for.
    pub(super) fn play_alone(this: Gd<Self>, from: f64, start_up: Option<StartUp>) {
        let (from, lead_in) = (this.bind().inside_loop(from), this.bind().lead_in);
        Self::start(this, from, from - lead_in, start_up);
    }

    /// Plays from `start` once any `start_up` is over, and skips the notes before `from`.
    pub fn start(mut this: Gd<Self>, from: f64, start: f64, start_up: Option<StartUp>) {
        {
            let mut this = this.bind_mut();
            if this.state() != State::Stopped {
                this.silence();
            }
            this.open_tap();
            let stream = this.stream.clone().filter(|_| this.get_follow().is_none());
            this.transport.set_source(stream.map(SongSource::new));
            if start_up.is_some() {
                this.transport.pause();
                this.transport.seek(start);
            } else {
                this.transport.play(start);
            }
            this.start_up = start_up;
            this.move_followed_player(start);
            this.begin_pass(from, start);
        }
        Self::announce_cleared_notes(&this);
        Self::hold_if_tree_is_paused(this);
    }

    pub(super) fn silence(&mut self) {
        self.transport.stop();
        (self.sounds, self.start_up) = (SoundCache::default(), None);
    }

    fn move_followed_player(&mut self, time: f64) {
        let is_running = self.transport.state() == State::Playing;
        self.follow.move_to(time, is_running);
    }
}
