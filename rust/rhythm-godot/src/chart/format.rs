//! Makes `load()` work on every chart format, and `ResourceSaver.save()` on `.rchart` files.

use std::cell::Cell;
use std::sync::Arc;

use godot::classes::{
    IResourceFormatLoader, IResourceFormatSaver, ProjectSettings, ResourceLoader, ResourceSaver,
};
use godot::global::{Error, push_warning};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, EXTENSION, MAX_FILE_BYTES};
use rhythm_core::files::names::is_audio;
use rhythm_core::format::{Format, MidiOptions, write_rchart};
use rhythm_core::library::Location;

use super::location::{self, GameFiles};
use super::metadata::metadata_of;
use super::song::SongFile;
use super::{CLASS, RhythmChart, audio};
use crate::files;
use crate::report::OrReport;

thread_local! {
    static REGISTERED: Cell<Option<(Gd<RhythmChartLoader>, Gd<RhythmChartSaver>)>> = const { Cell::new(None) };
}

pub fn register() {
    let (loader, saver) = (RhythmChartLoader::new_gd(), RhythmChartSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    REGISTERED.set(Some((loader, saver)));
}

pub fn unregister() {
    if let Some((loader, saver)) = REGISTERED.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
    }
}

fn read(path: &GString) -> Result<Chart, Invalid> {
    Chart::from_rchart(&files::read(path, MAX_FILE_BYTES)?).map_err(|error| error.at(path))
}

fn write(path: &GString, chart: &Chart) -> Result<(), Invalid> {
    let text = write_rchart(chart).map_err(|error| error.at(path))?.text;
    files::write(path, text.as_bytes())
}

/// The chart at `path` and the full path of its audio, if both are in order.
fn read_with_audio(path: &GString) -> Option<(Chart, String)> {
    let is_own = Format::of(&path.to_string()) == Ok(Format::Rchart);
    let chart = is_own.then(|| read(path))?.ok()?;
    let location = Location::new(location::folder_of(path));
    let audio = location.resolve(&GameFiles, &chart.info.audio).ok()?;
    is_audio(&audio).then_some((chart, audio))
}

fn write_with_audio(
    path: &GString,
    mut chart: Chart,
    audio: &str,
    packed: Option<&Gd<Resource>>,
) -> Result<(), Invalid> {
    chart.info.audio = audio::bring_to(&location::folder_of(path), audio, packed)?;
    write(path, &chart)
}

fn to_code(written: Result<(), Invalid>) -> Error {
    written
        .or_report(CLASS)
        .map_or(Error::ERR_FILE_CANT_WRITE, |()| Error::OK)
}

/// It has no state, because the editor and threaded loading call it from any thread.
#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct RhythmChartLoader;

#[godot_api]
impl IResourceFormatLoader for RhythmChartLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    /// Other programs' files are left out of the extensions, which are the importer's to claim.
    fn recognize_path(&self, path: GString, class: StringName) -> bool {
        Format::of(&path.to_string()).is_ok() && (class.is_empty() || self.handles_type(class))
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        let is_chart = path.get_extension().to_lower() == EXTENSION;
        if is_chart { CLASS } else { "" }.into()
    }

    fn get_dependencies(&self, path: GString, add_types: bool) -> PackedStringArray {
        let suffix = if add_types { "::AudioStream" } else { "" };
        let entry = |(_, audio)| GString::from(&format!("{audio}{suffix}"));
        read_with_audio(&path).map(entry).into_iter().collect()
    }

    fn rename_dependencies(&self, path: GString, renames: VarDictionary) -> Error {
        let renamed = read_with_audio(&path)
            .and_then(|(chart, audio)| Some((chart, renames.get(&audio.to_variant())?)));
        to_code(renamed.map_or(Ok(()), |(chart, audio)| {
            write_with_audio(&path, chart, &audio.to_string(), None)
        }))
    }

    fn load(&self, path: GString, _original: GString, _sub_threads: bool, _cache: i32) -> Variant {
        let file = SongFile::read(&path, &GString::new(), &MidiOptions::default());
        let file = file.and_then(|mut file| file.correct_time_zero("").map(|()| file));
        let Some(mut file) = file.or_report(CLASS) else {
            return Error::ERR_FILE_CORRUPT.to_variant();
        };
        file.log_warnings();
        file.song.charts.truncate(1);
        file.into_charts().pop().to_variant()
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatSaver)]
struct RhythmChartSaver;

#[godot_api]
impl IResourceFormatSaver for RhythmChartSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        as_chart(resource).is_some()
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        as_chart(resource)
            .map(|_| GString::from(EXTENSION))
            .into_iter()
            .collect()
    }

    fn save(&mut self, resource: Option<Gd<Resource>>, path: GString, _flags: u32) -> Error {
        as_chart(resource).map_or(Error::ERR_INVALID_PARAMETER, |mut chart| {
            to_code(
                chart
                    .bind_mut()
                    .save(&ProjectSettings::singleton().localize_path(&path)),
            )
        })
    }
}

fn as_chart(resource: Option<Gd<Resource>>) -> Option<Gd<RhythmChart>> {
    resource?.try_cast().ok()
}

impl RhythmChart {
    pub(super) fn save(&mut self, path: &GString) -> Result<(), Invalid> {
        let metadata = metadata_of(&self.base()).map_err(|error| error.at(path))?;
        if metadata != self.chart.info.metadata {
            Arc::make_mut(&mut self.chart).info.metadata = metadata;
        }
        if let Ok(Some(audio)) = self.audio_path() {
            return write_with_audio(
                path,
                (*self.chart).clone(),
                &audio,
                self.packed_audio.as_ref(),
            );
        }
        write(path, &self.chart)?;
        if self.packed_audio.is_some() {
            let advice = "saved without audio, because its stream has no file; set audio to one";
            push_warning(&[format!("{path}: {advice}").to_variant()]);
        }
        // A chart made in code now has a folder for its audio to be in.
        if self.origin.folder.is_empty() {
            self.origin.folder = location::folder_of(path);
        }
        Ok(())
    }
}
