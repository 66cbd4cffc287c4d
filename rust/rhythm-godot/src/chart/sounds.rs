//! The streams of a `RhythmChart`'s stems and of its bank of sounds.

use godot::classes::AudioStream;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::Attachment;

use super::{RhythmChart, audio};
use crate::report::OrReport;

#[godot_api(secondary)]
impl RhythmChart {
    /// The streams of [member stems] by name, as [member Conductor.stems] takes them. One whose file
    /// is missing or broken is left out, with an error. A [ChartPlayer] does this by itself.
    #[func]
    fn get_stem_streams(&self) -> VarDictionary {
        let stems = self.load_stems().into_iter();
        stems
            .filter_map(|(name, stream)| Some((name.to_variant(), stream?.to_variant())))
            .collect()
    }
}

impl RhythmChart {
    /// Every stem, with nothing for one that has been reported.
    pub fn load_stems(&self) -> Vec<(String, Option<Gd<AudioStream>>)> {
        let load = |(name, file): (&String, &String)| {
            let place = format!("{}: stems: \"{name}\"", self.describe());
            (
                name.clone(),
                self.load_file(Attachment::Stem, file).or_report(&place),
            )
        };
        self.chart.info.stems.iter().map(load).collect()
    }

    /// The sound of this name in the bank, if there is one.
    pub fn load_sound(&self, name: &str) -> Result<Option<Gd<AudioStream>>, Invalid> {
        let file = self.chart.info.sounds.get(name);
        let stream = file
            .map(|file| self.load_file(Attachment::Sound, file))
            .transpose();
        stream.map_err(|fault| fault.at(format!("{}: sounds: \"{name}\"", self.describe())))
    }

    /// Those of its stems and sounds that the editor has imported.
    pub(super) fn imported_sounds(&self) -> VarArray {
        let imported = |(attachment, name): (Attachment, &String)| {
            let (path, packed) = self.find_attachment(attachment, name).ok()?;
            let stream = packed.is_none().then(|| audio::load_imported(&path))??;
            Some(stream.to_variant())
        };
        self.chart.info.attachments().filter_map(imported).collect()
    }

    fn load_file(&self, attachment: Attachment, file: &str) -> Result<Gd<AudioStream>, Invalid> {
        let (path, packed) = self.find_attachment(attachment, file)?;
        self.stream.load(&path, packed)
    }
}
