//! The files that a chart names beside its audio.

use std::fmt;

use super::{Chart, Info};
use crate::files::names::{is_audio, is_picture};

/// What such a file is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Attachment {
    /// See [`Info::cover`].
    Cover,
    /// See [`Info::stems`].
    Stem,
    /// See [`Info::sounds`].
    Sound,
}

impl Attachment {
    /// Whether a file of this name can serve. No other is read or copied for a chart.
    pub fn accepts(self, name: &str) -> bool {
        match self {
            Self::Cover => is_picture(name),
            Self::Stem | Self::Sound => is_audio(name),
        }
    }
}

impl fmt::Display for Attachment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cover => "cover",
            Self::Stem => "stem",
            Self::Sound => "sound",
        })
    }
}

impl Info {
    /// The names of the cover, the stems and the sounds.
    pub fn attachments(&self) -> impl Iterator<Item = (Attachment, &String)> {
        let stems = self.stems.values().map(|name| (Attachment::Stem, name));
        let sounds = self.sounds.values().map(|name| (Attachment::Sound, name));
        let all = [(Attachment::Cover, &self.cover)]
            .into_iter()
            .chain(stems)
            .chain(sounds);
        all.filter(|(_, name)| !name.is_empty())
    }

    /// The same, to be changed.
    pub fn attachments_mut(&mut self) -> impl Iterator<Item = (Attachment, &mut String)> {
        let stems = self.stems.values_mut().map(|name| (Attachment::Stem, name));
        let sounds = self
            .sounds
            .values_mut()
            .map(|name| (Attachment::Sound, name));
        let all = [(Attachment::Cover, &mut self.cover)]
            .into_iter()
            .chain(stems)
            .chain(sounds);
        all.filter(|(_, name)| !name.is_empty())
    }
}

impl Chart {
    /// Takes the sounds that have no file out of the bank, and off their notes. Their cues go too,
    /// and so do the stems that have none.
    pub(crate) fn drop_sounds_without_files(&mut self) {
        let sounds = &mut self.info.sounds;
        let is_lost = |sound: &str| sounds.get(sound).is_some_and(String::is_empty);
        for note in self.notes.iter_mut().filter(|note| is_lost(note.sound())) {
            *note = note.edited(|extra| extra.sound.clear());
        }
        self.cues.retain(|cue| !is_lost(&cue.sound));
        sounds.retain(|_, file| !file.is_empty());
        self.info.stems.retain(|_, file| !file.is_empty());
    }
}
