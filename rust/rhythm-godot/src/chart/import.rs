//! Imports other games' charts in the editor, with options in the Import dock.

use godot::builtin::AnyDictionary;
use godot::classes::{FileAccess, IEditorImportPlugin, ResourceSaver};
use godot::global::{Error, push_warning};
use godot::prelude::*;
use godot::register::info::PropertyHint;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, EXTENSION};
use rhythm_core::format::{Format, MidiOptions, ReadOptions, Song};

use super::file::ALL_CHARTS;
use super::song::SongFile;
use super::{CLASS, RhythmChart, audio, location};
use crate::report::OrReport;

const CHART: &str = "chart";
const AUDIO: &str = "audio";
const CORRECT_TIME_ZERO: &str = "correct_time_zero";
const SAVE_COPIES: &str = "save_editable_copies";
const KINDS: &str = "kinds";
const LANES: &str = "midi/lanes";
const PITCHES: &str = "midi/pitches";
const FIRST: &str = "(first)";
const SAVE_EXTENSION: &str = "res";
/// Metadata that makes an export of selected scenes take the audio along.
const DEPENDENCY: &str = "_stream";
/// The same for the cover.
const COVER_DEPENDENCY: &str = "_cover";
/// The same for the stems and the bank of sounds, in an untyped array.
const SOUNDS_DEPENDENCY: &str = "_sounds";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorImportPlugin)]
pub struct RhythmChartImporter;

#[godot_api]
impl IEditorImportPlugin for RhythmChartImporter {
    fn get_importer_name(&self) -> GString {
        "rhythm.chart".into()
    }

    fn get_visible_name(&self) -> GString {
        "Rhythm Chart".into()
    }

    fn get_recognized_extensions(&self) -> PackedStringArray {
        let foreign = Format::ALL.into_iter().filter(|it| *it != Format::Rchart);
        let extensions = foreign.flat_map(Format::extensions);
        extensions.map(|it| GString::from(*it)).collect()
    }

    fn get_save_extension(&self) -> GString {
        SAVE_EXTENSION.into()
    }

    fn get_resource_type(&self) -> GString {
        CLASS.into()
    }

    /// A higher number has the editor import again what an older release imported.
    fn get_format_version(&self) -> i32 {
        1
    }

    fn get_preset_count(&self) -> i32 {
        0
    }

    fn get_preset_name(&self, _preset: i32) -> GString {
        GString::new()
    }

    fn get_priority(&self) -> f32 {
        1.0
    }

    /// After the audio, which a chart depends on, and before the scenes.
    fn get_import_order(&self) -> i32 {
        10
    }

    fn can_import_threaded(&self) -> bool {
        false
    }

    fn get_import_options(&self, path: GString, _preset: i32) -> Array<AnyDictionary> {
        let file = SongFile::read(&path, &GString::new(), &ReadOptions::default());
        let song = file.map(|file| file.song).unwrap_or_default();
        let labels: Vec<String> = [FIRST.into()]
            .into_iter()
            .chain(song.charts.iter().map(label))
            .collect();
        [
            option(CHART, FIRST, PropertyHint::ENUM, &labels.join(",")),
            option(AUDIO, "", PropertyHint::FILE, "*.ogg,*.mp3,*.wav"),
            option(CORRECT_TIME_ZERO, true, PropertyHint::NONE, ""),
            option(KINDS, false, PropertyHint::NONE, ""),
            option(SAVE_COPIES, false, PropertyHint::NONE, ""),
            option(LANES, 0, PropertyHint::RANGE, "0,32,1"),
            option(
                PITCHES,
                "",
                PropertyHint::PLACEHOLDER_TEXT,
                "36=0, 38=1, 42-46=2",
            ),
        ]
        .into_iter()
        .collect()
    }

    fn get_option_visibility(&self, path: GString, name: StringName, _all: VarDictionary) -> bool {
        match (name.to_string().as_str(), Format::of(&path.to_string())) {
            (LANES | PITCHES, Ok(format)) => format.has_pitches(),
            (CORRECT_TIME_ZERO, Ok(format)) => format.has_own_time_zero(),
            (KINDS, Ok(format)) => format.has_kinds(),
            (CHART, Ok(format)) => !format.holds_one_chart(),
            _ => true,
        }
    }

    fn import(
        &mut self,
        source: GString,
        save_path: GString,
        options: VarDictionary,
        _variants: Array<GString>,
        mut generated: Array<GString>,
    ) -> Error {
        import(&source, &save_path, &options, &mut generated)
            .or_report(CLASS)
            .unwrap_or(Error::ERR_FILE_CORRUPT)
    }
}

fn option(name: &str, default: impl ToGodot, hint: PropertyHint, hint_text: &str) -> AnyDictionary {
    let mut option = VarDictionary::new();
    option.set("name", name);
    option.set("default_value", &default.to_variant());
    option.set("property_hint", hint.ord());
    option.set("hint_string", hint_text);
    option.upcast_any_dictionary()
}

/// A chart's name without what divides the choices of a list.
fn label(chart: &Chart) -> String {
    chart.info.difficulty.replace([',', ':'], " ")
}

fn chosen<T: FromGodot + Default>(options: &VarDictionary, name: &str) -> T {
    let value = options.get(name).and_then(|value| value.try_to().ok());
    value.unwrap_or_default()
}

fn import(
    source: &GString,
    save_path: &GString,
    options: &VarDictionary,
    generated: &mut Array<GString>,
) -> Result<Error, Invalid> {
    let midi = MidiOptions::new(
        0,
        chosen(options, LANES),
        &chosen::<String>(options, PITCHES),
    );
    let midi = midi.map_err(|error| error.at(source))?;
    let kinds = chosen(options, KINDS);
    let mut file = SongFile::read(source, &GString::new(), &ReadOptions { kinds, midi })?;
    let audio = location::without_uid(&chosen(options, AUDIO));
    if chosen(options, CORRECT_TIME_ZERO) {
        file.correct_time_zero(&audio)?;
    }
    let song = &mut file.song;
    if !audio.is_empty() {
        song.charts
            .iter_mut()
            .for_each(|chart| chart.info.audio = audio.clone());
    }
    let index = pick(song, &chosen::<String>(options, CHART));
    let stems = song.file_stems(&source.get_basename().to_string());
    file.log_warnings();

    let charts = file.into_charts();
    let mut missing = Vec::new();
    for (mut chart, stem) in charts.iter().cloned().zip(stems) {
        missing.extend(depend_on_audio(&mut chart).filter(|path| !missing.contains(path)));
        let cover = chart.bind().imported_cover();
        if let Some(cover) = cover {
            chart.set_meta(COVER_DEPENDENCY, &cover.to_variant());
        }
        let sounds = chart.bind().imported_sounds();
        if !sounds.is_empty() {
            chart.set_meta(SOUNDS_DEPENDENCY, &sounds.to_variant());
        }
        let copy = GString::from(&format!("{stem}.{EXTENSION}"));
        // A copy that is there may have been edited since.
        if chosen(options, SAVE_COPIES) && !FileAccess::file_exists(&copy) {
            chart.bind_mut().save(&copy)?;
            generated.push(&copy);
        }
    }
    for path in missing {
        push_warning(&[format!("{source}: the audio {path} is missing").to_variant()]);
    }

    // A copy, since a resource that listed itself would never be freed.
    let mut main = charts[index].duplicate_resource();
    if charts.len() > 1 {
        let all: VarArray = charts.iter().map(Gd::to_variant).collect();
        main.set_meta(ALL_CHARTS, &all.to_variant());
    }
    let path = format!("{save_path}.{SAVE_EXTENSION}");
    Ok(ResourceSaver::singleton().save_ex(&main).path(&path).done())
}

/// The index of the chart that `load()` is to give.
fn pick(song: &mut Song, wanted: &str) -> usize {
    let index = song.charts.iter().position(|chart| label(chart) == wanted);
    if index.is_none() && wanted != FIRST {
        song.warnings.push(format!(
            "no chart is called \"{wanted}\", so the first is used"
        ));
    }
    index.unwrap_or(0)
}

/// Gives the path of the audio if it is missing.
fn depend_on_audio(chart: &mut Gd<RhythmChart>) -> Option<String> {
    if chart.bind().packed_audio.is_some() {
        return None;
    }
    let path = chart.bind().audio_path().ok()??;
    if let Some(stream) = audio::load_imported(&path) {
        chart.set_meta(DEPENDENCY, &stream.to_variant());
    }
    (!audio::exists(&path)).then_some(path)
}
