//! Starting, stopping, seeking, looping and jumping the song.

use super::{Event, Host, Playthrough, Start};
use crate::Invalid;
use crate::chart::is_at_or_after;
use crate::judge::{Act, micros};
use crate::playback::{Cut, Mixer, Source, State};

impl<H: Host> Playthrough<H> {
    /// Makes the mixer for an audio thread to call. A song in progress goes on where it was.
    pub fn connect(&mut self, mix_rate: f64) -> Mixer<<H::Source as Source>::Song> {
        self.heard = Default::default();
        self.transport.connect(mix_rate)
    }

    /// Lets go of the mixer. Song time stands still until there is another.
    pub fn disconnect(&mut self) {
        self.read_clock();
        self.transport.disconnect();
    }

    /// The moment of the song that is being heard as this is called.
    pub fn song_time(&mut self) -> f64 {
        self.read_clock();
        self.transport.song_time()
    }

    /// Starts `music` from a song time less the lead-in, in place of any song under way.
    pub fn play(&mut self, music: Option<H::Source>, from: f64, start: Start) {
        let from = self.inside_loop(from);
        self.play_from(music, from, from - self.lead_in, start);
    }

    /// Starts the song at `time`, and skips the notes before `from`.
    pub(super) fn play_from(
        &mut self,
        music: Option<H::Source>,
        from: f64,
        time: f64,
        start: Start,
    ) {
        self.claim_earlier_sounds();
        self.transport
            .set_source(music.filter(|_| self.follow.is_none()));
        self.begin_charts(from);
        self.pauses.begin(start);
        match start {
            Start::Now => self.transport.play(time),
            Start::AfterSlowFrames => self.transport.play_paused(time),
        }
        self.begin_beats(time);
        self.ready_replay_jump();
        self.move_followed_player(time);
        self.hold_if_game_is_paused();
    }

    pub(super) fn begin_beats(&mut self, time: f64) {
        self.has_song_ended = false;
        self.ticks.restart(self.transport.tempo(), time);
        self.announce_from(time);
    }

    /// Ends the song, forgets the scheduled sounds, and goes back to song time 0.
    pub fn stop(&mut self) {
        self.transport.stop();
        self.pauses.begin(Start::Now);
        self.move_followed_player(0.0);
        for chart in 0..self.charts.len() {
            self.end_chart(chart);
        }
        self.clear_notes();
    }

    /// Jumps to a song time, and neither starts nor pauses the song.
    pub fn seek(&mut self, time: f64) {
        let time = self.inside_loop(time);
        self.transport.seek(time);
        self.move_followed_player(time);
        self.follow_seek(time);
    }

    /// Brings the beats, the charts and the games to where the transport has jumped.
    pub(super) fn follow_seek(&mut self, time: f64) {
        let rewinds = micros(time) < self.announced || self.state() == State::Stopped;
        let act = if rewinds { Act::Rewind } else { Act::Skip };
        self.move_to(time, act(micros(time)), rewinds);
        self.announce_from(time);
        self.has_song_ended &= !rewinds;
        self.announce(self.id, Event::Seeked(time));
    }

    /// Has the song go on from the second beat when it reaches the first. Gives false if that is too soon.
    pub fn jump_at(&mut self, beats: [f64; 2]) -> Result<bool, Invalid> {
        self.read_clock();
        self.transport.jump_at(beats)
    }

    /// Begins the pass whose start has just been heard. `beats` are those of a jump.
    pub(super) fn follow_cut(&mut self, cut: Cut, beats: Option<[f64; 2]>) {
        let (to, rewinds) = (micros(cut.to), cut.to < cut.at);
        let (act, event) = match beats.filter(|_| !cut.repeats) {
            Some(beats) => {
                self.bring_replay_to_jump(beats);
                self.has_song_ended &= !rewinds;
                (Act::Jump(beats), Event::Jumped)
            }
            None if self.loop_beats().is_some() => (Act::Wrap, Event::Looped),
            // The mixer wrapped just before the loop was cleared.
            None => (Act::Rewind(to), Event::Looped),
        };
        self.move_to(cut.to, act, rewinds);
        self.announced = to - 1;
        self.announce(self.id, event);
        self.ready_replay_jump();
    }

    fn move_to(&mut self, time: f64, act: Act, repeats: bool) {
        for player in 0..self.players.len() {
            self.bring_up_to_date(player);
            self.players[player].pass += u32::from(self.players[player].replay.is_none());
            self.with_game(player, |game, chart| game.act(chart, act.clone()));
        }
        let tempo = self.transport.tempo();
        if repeats {
            self.ticks.restart(tempo, time);
        } else {
            self.ticks.skip_to(tempo, time);
        }
        for chart in &mut self.charts {
            chart.jump(tempo, time, repeats);
        }
        self.clear_notes();
    }

    /// Repeats the song between two beats, or ceases to. Gives the song time to seek to, if the song
    /// is already past the loop's end.
    pub fn set_loop(&mut self, beats: Option<[f64; 2]>) -> Result<Option<f64>, Invalid> {
        self.transport.set_loop(beats)?;
        let time = self.song_time();
        let inside = self.inside_loop(time);
        Ok((self.state() != State::Stopped && inside != time).then_some(inside))
    }

    /// The beats between which a song that is under way repeats, unless a jump comes first.
    pub(super) fn loop_beats(&self) -> Option<[f64; 2]> {
        let beats = self.transport.loop_beats();
        beats.filter(|_| self.state() != State::Stopped && self.transport.jump_beats().is_none())
    }

    /// Where the song goes when it is sent to `time`.
    pub(super) fn inside_loop(&self, time: f64) -> f64 {
        let is_before_cut = self
            .transport
            .next_cut()
            .is_some_and(|cut| !is_at_or_after(time, cut.at));
        match self.transport.looped() {
            Some(looped) if !is_before_cut && is_at_or_after(time, looped.at) => looped.to,
            _ => time,
        }
    }

    /// Changes the song's speed.
    pub fn set_rate(&mut self, rate: f64) -> Result<(), Invalid> {
        self.play_at(rate)?;
        self.chosen_rate = rate;
        Ok(())
    }

    pub(super) fn play_at(&mut self, rate: f64) -> Result<(), Invalid> {
        self.transport.set_rate(rate)?;
        self.set_followed_rate();
        Ok(())
    }

    /// Sets whether the music keeps its pitch at any speed.
    pub fn set_keeps_pitch(&mut self, keeps_pitch: bool) {
        self.read_clock();
        self.transport.set_keeps_pitch(keeps_pitch);
    }

    /// Sets how much later than the driver says the sound arrives, in real seconds.
    pub fn set_audio_offset(&mut self, seconds: f64) -> Result<(), Invalid> {
        self.transport.set_offset(seconds)
    }
}
