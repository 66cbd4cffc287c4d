//! Puts a bare and steady beat in the song's place, as a calibration needs.

use super::follow::Follow;
use super::{Host, Playthrough};
use crate::playback::State;
use crate::tempo::TempoMap;

/// What the song had before the clicks took its place.
pub struct SongSettings {
    clicks: TempoMap,
    tempo: TempoMap,
    rate: f64,
    has_metronome: bool,
    loop_beats: Option<[f64; 2]>,
    follow: Option<Follow>,
}

impl<H: Host> Playthrough<H> {
    /// Has a stopped song keep the beat of `clicks` from `time`, with no music, loop or chart.
    pub fn start_clicks(&mut self, clicks: TempoMap, time: f64, are_heard: bool) -> SongSettings {
        let settings = SongSettings {
            clicks: clicks.clone(),
            tempo: self.tempo().clone(),
            rate: self.chosen_rate,
            has_metronome: self.transport.has_metronome(),
            loop_beats: self.transport.loop_beats(),
            follow: self.follow.take(),
        };
        self.transport.set_source(None);
        self.use_settings(clicks, None);
        self.set_rate(1.0).unwrap_or_default();
        self.set_metronome(are_heard);
        self.transport.play(time);
        self.begin_beats(time);
        settings
    }

    /// Whether nothing has stopped the clicks or put another song in their place.
    pub fn is_clicking(&self, settings: &SongSettings) -> bool {
        self.state() != State::Stopped && *self.tempo() == settings.clicks
    }

    /// Ends the clicks and brings the settings back. A song that has taken their place plays on.
    pub fn end_clicks(&mut self, settings: SongSettings) {
        if *self.tempo() == settings.clicks {
            self.stop();
            self.use_settings(settings.tempo, settings.loop_beats);
        }
        self.follow = self.follow.take().or(settings.follow);
        self.set_rate(settings.rate).unwrap_or_default();
        self.set_metronome(settings.has_metronome);
    }

    /// The loop has been accepted on this tempo map before.
    fn use_settings(&mut self, tempo: TempoMap, loop_beats: Option<[f64; 2]>) {
        self.transport.set_tempo(tempo);
        self.transport.set_loop(loop_beats).unwrap_or_default();
    }
}
