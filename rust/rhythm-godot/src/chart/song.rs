//! Any chart file as resources: what the importer, `load()` and `RhythmChartFile` share.

use std::collections::{BTreeMap, HashMap};

use godot::global::push_warning;
use godot::prelude::*;
use rhythm_analysis::stepmania_lead_in;
use rhythm_core::Invalid;
use rhythm_core::chart::Chart;
use rhythm_core::files::{join, split};
use rhythm_core::format::{Format, ReadOptions, Song};
use rhythm_core::library::{self, Location};

use super::location::{GameFiles, localize};
use super::{RhythmChart, audio};

/// A chart file that has been read.
pub struct SongFile {
    pub song: Song,
    format: Format,
    location: Location,
    name: String,
}

impl SongFile {
    /// `library` may be empty. A refusal names the path.
    pub fn read(path: &GString, library: &GString, options: &ReadOptions) -> Result<Self, Invalid> {
        let local = localize(path);
        let (folder, name) = split(&local);
        let location = Location {
            folder: folder.into(),
            library: localize(library),
        };
        Ok(Self {
            song: library::open(&GameFiles, &location, name, options).map_err(|it| it.at(path))?,
            format: Format::of(name)?,
            location,
            name: name.into(),
        })
    }

    /// Moves each chart onto its audio. `stand_in` is the audio of one whose own is missing.
    pub fn correct_time_zero(&mut self, stand_in: &str) -> Result<(), Invalid> {
        if !self.format.has_own_time_zero() {
            return Ok(());
        }
        let path = self.path();
        let correction = |name: &String| {
            if self.song.packed_audio.contains(name) {
                return self.format.time_correction(|| 0.0);
            }
            let names = [name, stand_in].into_iter().filter(|name| !name.is_empty());
            let mut paths = names.flat_map(|name| self.location.resolve(&GameFiles, name));
            let file = paths.find_map(|path| audio::open_original(&path));
            file.map_or(0.0, |file| {
                self.format.time_correction(|| stepmania_lead_in(file))
            })
        };
        let mut known = HashMap::new();
        for chart in &mut self.song.charts {
            let seconds = (known.entry(chart.info.audio.clone())).or_insert_with_key(correction);
            chart.shift(*seconds).map_err(|error| error.at(&path))?;
        }
        Ok(())
    }

    pub fn log_warnings(&self) {
        for warning in &self.song.warnings {
            push_warning(&[format!("{}: {warning}", self.path()).to_variant()]);
        }
    }

    pub fn into_charts(self) -> Vec<Gd<RhythmChart>> {
        let packed = self.song.packed_audio.iter();
        let packed: Vec<_> = packed.map(|_| audio::in_pack(&self.path())).collect();
        let attached = self.song.packed_attachments.iter();
        let attached: BTreeMap<_, _> = attached
            .map(|it| (it, audio::in_pack(&self.path())))
            .collect();
        let to_resource = |chart: Chart| {
            let mut sounds = self.song.packed_audio.iter().zip(&packed);
            let sound = sounds.find(|(name, _)| **name == chart.info.audio);
            let holder =
                |(_, name): (_, &String)| Some((name.clone(), attached.get(name)?.clone()));
            let packed_files = chart.info.attachments().filter_map(holder).collect();
            let mut resource = RhythmChart::from_core(chart);
            resource.bind_mut().origin = self.location.clone();
            resource.bind_mut().packed_audio = sound.map(|(_, holder)| holder.clone());
            resource.bind_mut().packed_files = packed_files;
            resource
        };
        self.song.charts.into_iter().map(to_resource).collect()
    }

    fn path(&self) -> String {
        join(&self.location.folder, &self.name)
    }
}
