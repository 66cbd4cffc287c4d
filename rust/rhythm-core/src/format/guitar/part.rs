//! What one instrument plays at one difficulty, whichever kind of file it came from.

use std::ops::Range;

use crate::chart::{Extra, Info, Note};
use crate::format::facts;
use crate::format::headers::Headers;
use crate::format::kinds::STAR;
use crate::format::midi::Score;

pub const DIFFICULTIES: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];

#[derive(Clone, Copy, PartialEq)]
pub enum Controller {
    FiveFrets,
    /// Three white buttons, and then three black ones.
    SixFrets,
    /// The kick, and then four or five pads.
    Drums,
}

pub struct Instrument {
    name: &'static str,
    /// What follows the difficulty in the name of its section in a `.chart`.
    pub section: &'static str,
    /// The name of its MIDI track.
    pub track: &'static str,
    /// What follows `diff_` in the name of its level in `song.ini`.
    level: &'static str,
    /// The first of these that the song has is its own sound.
    stems: &'static [&'static str],
    pub controller: Controller,
}

const fn instrument(
    [name, section, track, level]: [&'static str; 4],
    stems: &'static [&'static str],
    controller: Controller,
) -> Instrument {
    Instrument {
        name,
        section,
        track,
        level,
        stems,
        controller,
    }
}

#[rustfmt::skip]
pub const INSTRUMENTS: [Instrument; 8] = {
    use Controller::{Drums, FiveFrets, SixFrets};
    [
        instrument(["Guitar", "Single", "PART GUITAR", "guitar"], &["guitar"], FiveFrets),
        instrument(["Co-op Guitar", "DoubleGuitar", "PART GUITAR COOP", "guitar_coop"], &["guitar"], FiveFrets),
        instrument(["Rhythm Guitar", "DoubleRhythm", "PART RHYTHM", "rhythm"], &["rhythm"], FiveFrets),
        instrument(["Bass", "DoubleBass", "PART BASS", "bass"], &["bass", "rhythm"], FiveFrets),
        instrument(["Keys", "Keyboard", "PART KEYS", "keys"], &["keys"], FiveFrets),
        instrument(["Drums", "Drums", "PART DRUMS", "drums"], &["drums", "drums_2"], Drums),
        instrument(["6-Fret Guitar", "GHLGuitar", "PART GUITAR GHL", "guitarghl"], &["guitar"], SixFrets),
        instrument(["6-Fret Bass", "GHLBass", "PART BASS GHL", "bassghl"], &["bass", "rhythm"], SixFrets),
    ]
};

pub const OTHER_PARTS: &str = "parts such as vocals and pro guitar left out";

/// A note, in ticks.
pub struct Gem {
    pub start: u64,
    pub length: u64,
    /// An open note, which is strummed with no fret down, has none.
    pub lane: Option<usize>,
}

#[derive(Default)]
pub struct Part {
    /// Its place in [`INSTRUMENTS`].
    pub instrument: usize,
    /// Its place in [`DIFFICULTIES`].
    pub difficulty: usize,
    pub gems: Vec<Gem>,
    /// The ticks of the phrases that give star power.
    pub stars: Vec<Range<u64>>,
}

/// Stretches of ticks that may overlap.
pub struct Phrases(Vec<Range<u64>>);

impl Phrases {
    pub fn new(mut phrases: Vec<Range<u64>>) -> Self {
        phrases.sort_by_key(|phrase| phrase.start);
        let mut reach = 0;
        for phrase in &mut phrases {
            // One of no length still has the notes on its tick.
            reach = phrase.end.max(phrase.start.saturating_add(1)).max(reach);
            phrase.end = reach;
        }
        Self(phrases)
    }

    pub fn contains(&self, tick: u64) -> bool {
        let begun = self.0.partition_point(|phrase| phrase.start <= tick);
        self.0[..begun]
            .last()
            .is_some_and(|phrase| tick < phrase.end)
    }
}

impl Part {
    pub fn controller(&self) -> Controller {
        INSTRUMENTS[self.instrument].controller
    }

    pub fn name(&self) -> String {
        format!(
            "{} {}",
            INSTRUMENTS[self.instrument].name, DIFFICULTIES[self.difficulty]
        )
    }

    pub fn lanes(&self) -> usize {
        let has_sixth = self.gems.iter().any(|gem| gem.lane == Some(5));
        5 + usize::from(has_sixth || self.controller() == Controller::SixFrets)
    }

    /// Adds what sets it apart to the `info` of its song.
    pub fn describe(&self, info: &mut Info, headers: &Headers) {
        let instrument = &INSTRUMENTS[self.instrument];
        info.difficulty = self.name();
        let level = headers.value(&format!("diff_{}", instrument.level));
        info.level = facts::level(level.or(headers.value("Difficulty")));
        info.data
            .insert("instrument".into(), instrument.level.into());
        if let Some(stem) = instrument
            .stems
            .iter()
            .find(|it| info.stems.contains_key(**it))
        {
            info.data.insert("stem".into(), (*stem).into());
        }
    }

    /// An open note is as wide as all the lanes, so any key plays it.
    pub fn into_notes(self, score: &Score) -> Vec<Note> {
        let (lanes, has_sustains) = (self.lanes(), self.controller() != Controller::Drums);
        let stars = Phrases::new(self.stars);
        let to_note = |gem: &Gem| {
            let length = if has_sustains {
                score.beat_of(gem.length)
            } else {
                0.0
            };
            Note::new(score.beat_of(gem.start), gem.lane.unwrap_or(0), length).with_extra(Extra {
                kind: if stars.contains(gem.start) { STAR } else { "" }.into(),
                width: gem.lane.map_or(lanes, |_| 1),
                ..Extra::default()
            })
        };
        self.gems.iter().map(to_note).collect()
    }
}
