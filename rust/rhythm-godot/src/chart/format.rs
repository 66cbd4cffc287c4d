//! Makes `load()` work on every chart format, and `ResourceSaver.save()` on `.rchart` files.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::{
    IResourceFormatLoader, IResourceFormatSaver, ProjectSettings, ResourceLoader, ResourceSaver,
};
use godot::global::{Error, push_warning};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Attachment, Chart, EXTENSION, MAX_FILE_BYTES};
use rhythm_core::files::names::is_picture;
use rhythm_core::format::{Format, ReadOptions, write_rchart};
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

/// The chart at `path`, with the full path of each of its files that is in order, by name.
fn read_with_paths(path: &GString) -> Option<(Chart, BTreeMap<String, String>)> {
    let is_own = Format::of(&path.to_string()) == Ok(Format::Rchart);
    let chart = is_own.then(|| read(path))?.ok()?;
    let location = Location::new(location::folder_of(path));
    let files = [(Attachment::Sound, &chart.info.audio)]
        .into_iter()
        .chain(chart.info.attachments());
    let paths = files
        .filter(|(attachment, name)| attachment.accepts(name))
        .filter_map(|(_, name)| Some((name.clone(), location.resolve(&GameFiles, name).ok()?)))
        .collect();
    Some((chart, paths))
}

/// Points the chart at `path` to those of its files that have been moved.
fn follow_renames(path: &GString, renames: &VarDictionary) -> Result<(), Invalid> {
    let Some((mut chart, paths)) = read_with_paths(path) else {
        return Ok(());
    };
    let (before, folder) = (chart.info.clone(), location::folder_of(path));
    let follow = |name: &mut String| {
        if let Some(moved) = paths.get(name).and_then(|it| renames.get(&it.to_variant())) {
            *name = audio::bring_to(&folder, &moved.to_string(), None)?;
        }
        Ok::<(), Invalid>(())
    };
    follow(&mut chart.info.audio)?;
    (chart.info.attachments_mut()).try_for_each(|(_, name)| follow(name))?;
    if chart.info == before {
        Ok(())
    } else {
        write(path, &chart)
    }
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
        // A `.json` file stays Godot's to load, whatever it holds.
        let format = Format::recognize(&path.to_string(), || None::<&[u8]>);
        format.is_some() && (class.is_empty() || self.handles_type(class))
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        let is_chart = path.get_extension().to_lower() == EXTENSION;
        if is_chart { CLASS } else { "" }.into()
    }

    fn get_dependencies(&self, path: GString, add_types: bool) -> PackedStringArray {
        let entry = |file: String| {
            let class = if is_picture(&file) {
                "Texture2D"
            } else {
                "AudioStream"
            };
            GString::from(&if add_types {
                format!("{file}::{class}")
            } else {
                file
            })
        };
        let paths = read_with_paths(&path).unwrap_or_default().1;
        paths.into_values().map(entry).collect()
    }

    fn rename_dependencies(&self, path: GString, renames: VarDictionary) -> Error {
        to_code(follow_renames(&path, &renames))
    }

    fn load(&self, path: GString, _original: GString, _sub_threads: bool, _cache: i32) -> Variant {
        let file = SongFile::read(&path, &GString::new(), &ReadOptions::default());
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
        let (mut chart, folder) = ((*self.chart).clone(), location::folder_of(path));
        self.bring_attachments(&mut chart.info, &folder)?;
        if let Ok(Some(audio)) = self.audio_path() {
            chart.info.audio = audio::bring_to(&folder, &audio, self.packed_audio.as_ref())?;
            return write(path, &chart);
        }
        write(path, &chart)?;
        if self.packed_audio.is_some() {
            let advice = "saved without audio, because its stream has no file; set audio to one";
            push_warning(&[format!("{path}: {advice}").to_variant()]);
        }
        // A chart made in code now has a folder for its audio to be in.
        if self.origin.folder.is_empty() && !self.names_a_file_in_full() {
            self.origin.folder = folder;
        }
        Ok(())
    }
}
