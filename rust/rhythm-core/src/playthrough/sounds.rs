//! The stems, and the sounds that are played in time with the song or in answer to a player.

use std::collections::{BTreeMap, BTreeSet};

use super::{Event, Host, Id, Playthrough};
use crate::Invalid;
use crate::judge::{Grade, Hit};
use crate::playback::{Fader, Samples, State};

/// The volumes of the stems, by name. They outlast a song.
pub type Faders = BTreeMap<String, Fader>;

/// Gives the sound of a name, if there is one: of a chart's bank, or of a kind of note.
pub type SoundSupply = Box<dyn FnMut(&str) -> Result<Option<Samples>, Invalid> + Send>;

/// A chart's sounds, which are loaded as its song starts.
#[derive(Default)]
pub struct Bank {
    supply: Option<SoundSupply>,
    samples: BTreeMap<String, Samples>,
}

/// How the music answers one player.
#[derive(Default)]
pub struct Answers {
    /// The stem that their misses mute, or nothing.
    stem: String,
    kinds: Option<SoundSupply>,
    /// The kinds whose sound has been refused, so that it is said once.
    refused: BTreeSet<String>,
}

impl<H: Host> Playthrough<H> {
    /// The volume of the stem of this name, in this song and the next.
    pub fn fader(&mut self, stem: &str) -> Fader {
        self.faders.entry(stem.into()).or_default().clone()
    }

    /// Says where a chart's sounds come from, from its next start on.
    pub fn set_chart_sounds(&mut self, id: Id, supply: Option<SoundSupply>) {
        if let Some(chart) = self.chart(id) {
            chart.bank.supply = supply;
        }
    }

    /// Names the stem that a player's misses mute and their hits bring back, which may be empty,
    /// and says where the sounds of their kinds of note come from.
    pub fn set_answers(&mut self, id: Id, stem: String, kinds: Option<SoundSupply>) {
        if let Some(player) = self.index_of_player(id) {
            self.mute_stem(player, false);
            self.players[player].answers = Answers {
                stem,
                kinds,
                ..Answers::default()
            };
        }
    }

    pub(super) fn mute_stem(&self, player: usize, is_muted: bool) {
        if let Some(fader) = self.faders.get(&self.players[player].answers.stem) {
            fader.set_muted(is_muted);
        }
    }

    /// Has the music answer a result.
    pub(super) fn answer(&mut self, player: usize, hit: &Hit) {
        if hit.grade != Grade::Passed {
            self.mute_stem(player, hit.grade == Grade::Miss);
        }
        let note = hit.note.filter(|_| hit.grade.is_hit() && !hit.is_tail);
        if let Some(samples) = note.and_then(|note| self.sound_of(player, note)) {
            self.transport.play_sound(samples, 1.0, true);
        }
    }

    /// A note's own sound, or else its kind's.
    fn sound_of(&mut self, index: usize, note: usize) -> Option<Samples> {
        let is_ghost = self.players[index].replay.is_some() && self.leader() != Some(index);
        let player = &mut self.players[index];
        let chart = &self.charts[player.chart];
        let note = chart
            .view(self.transport.tempo())
            .notes()
            .get(note)
            .filter(|_| !is_ghost)?;
        if let Some(samples) = chart.bank.samples.get(note.sound()) {
            return Some(samples.clone());
        }
        let (kinds, answers) = (&player.game.rules().kinds, &mut player.answers);
        let kind = kinds
            .iter()
            .find(|kind| kind.name == note.kind())?
            .name
            .clone();
        let supply = answers
            .kinds
            .as_mut()
            .filter(|_| !answers.refused.contains(&kind))?;
        supply(&kind).unwrap_or_else(|fault| {
            self.players[index].answers.refused.insert(kind);
            self.announce(self.players[index].id, Event::Refused(fault));
            None
        })
    }

    /// Loads the sounds of the charts that are starting, and names each that cannot be had.
    pub(super) fn load_banks(&mut self) {
        let mut faults = Vec::new();
        for chart in self.charts.iter_mut().filter(|chart| chart.is_live) {
            let (source, bank) = (&chart.source, &mut chart.bank);
            bank.samples.clear();
            for name in source.info.sounds.keys() {
                match bank.supply.as_mut().map_or(Ok(None), |supply| supply(name)) {
                    Ok(samples) => bank.samples.extend(samples.map(|it| (name.clone(), it))),
                    Err(fault) => faults.push((chart.id, fault)),
                }
            }
            let unlisted = source.unlisted_sounds().into_iter().map(|name| {
                Invalid(format!(
                    "the chart plays the sound \"{name}\", which is not among its sounds"
                ))
            });
            faults.extend(unlisted.map(|fault| (chart.id, fault)));
        }
        for (chart, fault) in faults {
            self.announce(chart, Event::Refused(fault));
        }
        self.send_cued_sounds();
    }

    /// Gives the transport the sounds of the cues of all charts that are under way.
    pub(super) fn send_cued_sounds(&mut self) {
        let live = self.charts.iter().filter(|chart| chart.is_live);
        let sounds = live.flat_map(|chart| {
            let cues = chart.source.cues().iter();
            cues.filter_map(|cue| Some((cue.beat, chart.bank.samples.get(&cue.sound)?.clone())))
        });
        self.transport.set_cued_sounds(sounds.collect());
    }

    /// Sets whether a click marks each beat.
    pub fn set_metronome(&mut self, is_on: bool) {
        self.transport.set_metronome(is_on);
    }

    /// Plays a sound in the next block, whatever the song is doing.
    pub fn play_sound(&mut self, samples: Samples, gain: f32) {
        self.transport.play_sound(samples, gain, false);
    }

    /// Plays a sound each time that the song passes `time`. The next start keeps it if it comes in
    /// this same frame, or if no song is running now.
    pub fn schedule_sound(&mut self, samples: Samples, time: f64, gain: f32) {
        self.claim_earlier_sounds();
        self.transport.schedule(samples, time, gain);
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    pub fn clear_sounds(&mut self) {
        self.transport.clear_sounds();
    }

    /// Marks the end of the music or of the last chart. Sounds from now on are for the next song.
    pub(super) fn end_song(&mut self) {
        if !std::mem::replace(&mut self.has_song_ended, true) {
            self.transport.claim_sounds();
        }
    }

    pub(super) fn claim_earlier_sounds(&mut self) {
        let frame = self.host.frame();
        let is_running = self.state() == State::Playing && !self.has_song_ended;
        if std::mem::replace(&mut self.sound_frame, frame) != frame && is_running {
            self.transport.claim_sounds();
        }
    }
}
