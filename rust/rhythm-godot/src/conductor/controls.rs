//! Playing, pausing, seeking, looping and scheduling.

use godot::classes::AudioStream;
use godot::global::db_to_linear;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::State;
use rhythm_core::playthrough::{Playthrough, Start};
use rhythm_core::tempo::TIME_RANGE;

use super::{Conductor, check_volume};
use crate::audio::{SongSource, SoundCache};
use crate::playthrough::{Song, check_thread};
use crate::report::OrReport;

#[godot_api(secondary)]
impl Conductor {
    /// Starts the song at once, at `from` less [member lead_in]. One that is under way is stopped
    /// first.
    #[func(gd_self)]
    fn play(mut this: Gd<Self>, #[opt(default = 0.0)] from: f64) {
        let from = Invalid::unless_within("from", from, TIME_RANGE);
        if let Some((song, from)) = Self::command(&this, "Conductor.play", from) {
            let music = this.bind_mut().music();
            song.run(|song| song.play(music, from, Start::Now));
        }
    }

    /// Holds a playing song where it is, until [method resume]. It also takes over a pause that
    /// would have ended by itself: see [signal interrupted].
    #[func(gd_self)]
    fn pause(this: Gd<Self>) {
        if let Some((song, ())) = Self::command(&this, "Conductor.pause", Ok(())) {
            song.pause();
        }
    }

    /// Lets a paused song go on after `count_in` real seconds. See [method get_count_in].
    #[func(gd_self)]
    fn resume(this: Gd<Self>, #[opt(default = 0.0)] count_in: f64) {
        let count_in = Invalid::unless_within("count_in", count_in, 0.0..=3600.0);
        if let Some((song, count_in)) = Self::command(&this, "Conductor.resume", count_in) {
            song.run(|song| song.resume(count_in));
        }
    }

    /// Jumps to `song_time`, and neither starts nor pauses the song. What it jumps over is skipped,
    /// with no signal and no miss. After a jump backwards, what follows is pending again.
    #[func(gd_self)]
    fn seek(this: Gd<Self>, song_time: f64) {
        let time = Invalid::unless_within("song_time", song_time, TIME_RANGE);
        if let Some((song, time)) = Self::command(&this, "Conductor.seek", time) {
            song.seek(time);
        }
    }

    /// Ends the song, forgets the scheduled sounds, and goes back to song time 0.
    #[func(gd_self)]
    pub fn stop(mut this: Gd<Self>) {
        if let Some((song, ())) = Self::command(&this, "Conductor.stop", Ok(())) {
            this.bind_mut().sounds = SoundCache::default();
            song.run(Playthrough::stop);
        }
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
    fn get_count_in(&self) -> f64 {
        self.song.with(Playthrough::count_in)
    }

    /// Repeats the song from `from_beat` up to, but not including, `to_beat`, without a gap. A song
    /// that is already past `to_beat` jumps to `from_beat`.
    #[func(gd_self)]
    fn set_loop(this: Gd<Self>, from_beat: f64, to_beat: f64) {
        let place = "Conductor.set_loop";
        if let Some((song, beats)) = Self::command(&this, place, Ok([from_beat, to_beat]))
            && let Some(Some(time)) = song
                .with(|song| song.set_loop(Some(beats)))
                .or_report(place)
        {
            song.seek(time);
        }
    }

    /// Lets the song play on past the end of its loop.
    #[func]
    pub fn clear_loop(&mut self) {
        self.song
            .with(|song| song.set_loop(None))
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
            let samples = this.sounds.samples(stream)?;
            this.song
                .with(|song| song.schedule_sound(samples, time, gain));
            Ok(())
        };
        schedule(self).or_report("Conductor.schedule_sound");
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    #[func]
    fn clear_sounds(&mut self) {
        self.song.with(Playthrough::clear_sounds);
        self.sounds = SoundCache::default();
    }
}

impl Conductor {
    pub fn state(&self) -> State {
        self.song.with(|song| song.state())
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

    /// Readies the device for a song, and gives what it should play.
    pub fn music(&mut self) -> Option<SongSource> {
        self.open_tap();
        self.stream.clone().map(SongSource::new)
    }

    /// The song and the checked arguments of a call that emits, unless it is refused.
    fn command<T>(
        this: &Gd<Self>,
        place: &str,
        arguments: Result<T, Invalid>,
    ) -> Option<(Song, T)> {
        let this = this.bind();
        let arguments = check_thread(&*this).and(arguments).or_report(place)?;
        Some((this.song.clone(), arguments))
    }
}
