//! `RhythmChart`: the core's chart as a resource.

mod attachments;
pub mod audio;
mod cover;
mod cues;
mod draft;
mod file;
pub mod format;
pub mod import;
pub mod location;
mod metadata;
mod notes;
mod song;
mod sounds;
mod stream;
mod timing;

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Info, MAX_LANES};
use rhythm_core::files::names::is_full;
use rhythm_core::library::Location;
use rhythm_core::tempo::{Addition, TIME_RANGE, TempoChange, TempoMap};

use crate::data::{ScriptDictionary, from_inspector, from_names, to_dictionary, to_names};
use crate::report::OrReport;
pub use cues::cue_at;
pub use notes::{data_of, path_of};
pub use rhythm_core::{chart::check_lanes, tempo::check_meter};

const CLASS: &str = "RhythmChart";

/// The notes, cues and tempo of one difficulty of a song.
///
/// Load one from an `.rchart` file or another game's, such as `.osu` or `.tja`, or make one with
/// [method create] and [method add_note]. A [ChartPlayer] plays it, and [method ResourceSaver.save]
/// saves it as an `.rchart`. [RhythmChartFile] gives every difficulty of a file.
///
/// Notes are kept in beats, so they follow a corrected tempo. They are ordered by time, then lane.
/// A value that is refused logs one error and changes nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct RhythmChart {
    /// The song's name.
    #[var(get, set, usage_flags = [EDITOR])]
    title: PhantomVar<GString>,
    /// Who made the song.
    #[var(get, set, usage_flags = [EDITOR])]
    artist: PhantomVar<GString>,
    /// This chart's name among the song's charts, such as "Hard".
    #[var(get, set, usage_flags = [EDITOR])]
    difficulty: PhantomVar<GString>,
    /// How hard it is, on whatever scale your game uses, or 0.
    #[var(get, set, usage_flags = [EDITOR])]
    level: PhantomVar<f64>,
    /// Who made the chart.
    #[var(get, set, usage_flags = [EDITOR])]
    charter: PhantomVar<GString>,
    /// A picture for menus, named as [member audio] is. See [method get_cover_texture].
    #[var(get, set, usage_flags = [EDITOR], hint = FILE, hint_string = "*.png,*.jpg,*.jpeg,*.webp,*.svg")]
    cover: PhantomVar<GString>,
    /// A copy of your own values for the whole chart, which are what JSON can hold. To change one,
    /// set the whole dictionary. A vector is kept as an array of numbers, and a colour as
    /// `"#rrggbbaa"`.
    #[var(get, set, usage_flags = [EDITOR])]
    data: PhantomVar<ScriptDictionary>,
    /// Audio files that play in step with the song, by name: `{"vocals": "vocals.ogg"}`. It is a
    /// copy, as [member data] is.
    #[var(get, set, usage_flags = [EDITOR])]
    stems: PhantomVar<ScriptDictionary>,
    /// Short audio files for notes and cues to play, by name: `{"kick": "kick.wav"}`. It is a copy,
    /// as [member data] is.
    #[var(get, set, usage_flags = [EDITOR])]
    sounds: PhantomVar<ScriptDictionary>,
    /// The song's Ogg Vorbis, MP3, WAV, FLAC or AAC file: a name relative to the chart's file, or a
    /// full path. It may be empty. See [method get_stream].
    #[var(get, set, usage_flags = [EDITOR], hint = FILE, hint_string = "*.ogg,*.mp3,*.wav")]
    audio: PhantomVar<GString>,
    /// The song time from which a menu plays a sample.
    #[export(range = (0.0, 300.0, 0.001, or_greater, suffix = "s"))]
    #[var(get, set, usage_flags = [EDITOR])]
    preview_time: PhantomVar<f64>,
    /// How many lanes it has, from 1 to 32. It cannot be made too few for the notes.
    #[export(range = (1.0, MAX_LANES as f64, 1.0))]
    #[var(get, set, usage_flags = [EDITOR])]
    lane_count: PhantomVar<i64>,
    /// The tempo at beat 0, in beats a minute. Setting it keeps later tempo changes.
    #[export(range = (1.0, 400.0, 0.001, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    bpm: PhantomVar<f64>,
    /// The song time of beat 0: how far into the audio the first beat comes.
    #[export(range = (0.0, 10.0, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set, usage_flags = [EDITOR])]
    first_beat: PhantomVar<f64>,
    /// The length of a bar at beat 0.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    beats_per_bar: PhantomVar<i64>,

    // All that a scene, a `.tres` or a duplicate keeps.
    #[var(rename = _json, get = get_json, set = set_json, usage_flags = [STORAGE, INTERNAL])]
    json: PhantomVar<GString>,
    #[var(rename = _folder, get = get_folder, set = set_folder, usage_flags = [STORAGE, INTERNAL])]
    folder: PhantomVar<GString>,
    #[var(rename = _library, get = get_library, set = set_library, usage_flags = [STORAGE, INTERNAL])]
    library: PhantomVar<GString>,
    // Audio with no file that Godot can load: see `audio::pack`.
    #[var(rename = _packed_audio, get = get_packed_audio, set = set_packed_audio, usage_flags = [STORAGE, INTERNAL])]
    packed_audio: Option<Gd<Resource>>,
    #[var(rename = _packed_files, get = get_packed_files, set = set_packed_files, usage_flags = [STORAGE, INTERNAL])]
    stored_files: PhantomVar<VarDictionary>,

    /// The cover and the sounds that are in a pack, by name, held as packed audio is.
    packed_files: BTreeMap<String, Gd<Resource>>,
    chart: Arc<Chart>,
    /// The place that `audio` was written for; empty if a script or the inspector named it in full.
    origin: Location,
    /// Stored text that could not be read, kept so that saving its scene does not destroy it.
    unreadable: Option<GString>,
    stream: audio::Cache,
    base: Base<Resource>,
}

#[godot_api]
impl RhythmChart {
    /// An empty chart with one tempo, or `null` if either value is out of range.
    #[func]
    fn create(lane_count: i64, bpm: f64) -> Option<Gd<RhythmChart>> {
        let chart = check_lanes(lane_count)
            .and_then(|lanes| Chart::new(lanes, TempoMap::steady(bpm, 0.0)?));
        chart.or_report("RhythmChart.create").map(Self::from_core)
    }

    /// A practice chart without audio: 16 bars in four lanes at 112 BPM, which grow busier. The same
    /// `seed` always gives the same notes.
    #[func]
    fn from_seed(seed: i64) -> Gd<RhythmChart> {
        Self::from_core(Chart::from_seed(seed))
    }

    /// The song time at which the last note ends, or 0 with no notes.
    #[func]
    fn get_duration(&self) -> f64 {
        self.chart.duration()
    }

    #[func]
    fn get_title(&self) -> GString {
        (&self.chart.info.title).into()
    }

    #[func]
    fn set_title(&mut self, title: GString) {
        self.edit_info(|info| info.title = title.to_string());
    }

    #[func]
    fn get_artist(&self) -> GString {
        (&self.chart.info.artist).into()
    }

    #[func]
    fn set_artist(&mut self, artist: GString) {
        self.edit_info(|info| info.artist = artist.to_string());
    }

    #[func]
    fn get_difficulty(&self) -> GString {
        (&self.chart.info.difficulty).into()
    }

    #[func]
    fn set_difficulty(&mut self, difficulty: GString) {
        self.edit_info(|info| info.difficulty = difficulty.to_string());
    }

    #[func]
    fn get_level(&self) -> f64 {
        self.chart.info.level
    }

    #[func]
    fn set_level(&mut self, level: f64) {
        if let Some(level) = Invalid::unless_within("level", level, -1e9..=1e9).or_report(CLASS) {
            self.edit_info(|info| info.level = level);
        }
    }

    #[func]
    fn get_charter(&self) -> GString {
        (&self.chart.info.charter).into()
    }

    #[func]
    fn set_charter(&mut self, charter: GString) {
        self.edit_info(|info| info.charter = charter.to_string());
    }

    #[func]
    fn get_cover(&self) -> GString {
        (&self.chart.info.cover).into()
    }

    #[func]
    fn set_cover(&mut self, cover: GString) {
        let cover = location::without_uid(&cover);
        self.trust([&cover].into_iter());
        self.edit_info(|info| info.cover = cover);
    }

    #[func]
    fn get_data(&self) -> ScriptDictionary {
        ScriptDictionary(to_dictionary(&self.chart.info.data).upcast_any_dictionary())
    }

    #[func]
    fn set_data(&mut self, data: ScriptDictionary) {
        if let Some(data) = from_inspector(&data.0).or_report(CLASS) {
            self.edit_info(|info| info.data = data);
        }
    }

    #[func]
    fn get_stems(&self) -> ScriptDictionary {
        to_names(&self.chart.info.stems)
    }

    #[func]
    fn set_stems(&mut self, stems: ScriptDictionary) {
        if let Some(stems) = from_names("stems", &stems).or_report(CLASS) {
            self.trust(stems.values());
            self.edit_info(|info| info.stems = stems);
        }
    }

    #[func]
    fn get_sounds(&self) -> ScriptDictionary {
        to_names(&self.chart.info.sounds)
    }

    #[func]
    fn set_sounds(&mut self, sounds: ScriptDictionary) {
        if let Some(sounds) = from_names("sounds", &sounds).or_report(CLASS) {
            self.trust(sounds.values());
            self.edit_info(|info| info.sounds = sounds);
        }
    }

    #[func]
    fn get_audio(&self) -> GString {
        (&self.chart.info.audio).into()
    }

    #[func]
    fn set_audio(&mut self, audio: GString) {
        let audio = location::without_uid(&audio);
        if audio != self.chart.info.audio {
            self.packed_audio = None;
            if is_full(&audio) {
                self.leave_origin();
            }
        }
        self.stream = audio::Cache::default();
        self.edit_info(|info| info.audio = audio);
    }

    #[func]
    fn get_preview_time(&self) -> f64 {
        self.chart.info.preview
    }

    #[func]
    fn set_preview_time(&mut self, song_time: f64) {
        let checked = Invalid::unless_within("preview_time", song_time, TIME_RANGE);
        if let Some(song_time) = checked.or_report(CLASS) {
            self.edit_info(|info| info.preview = song_time);
        }
    }

    #[func]
    fn get_lane_count(&self) -> i64 {
        self.chart.lanes() as i64
    }

    #[func]
    fn set_lane_count(&mut self, lane_count: i64) {
        self.edit(CLASS, |chart| chart.set_lanes(check_lanes(lane_count)?));
    }

    #[func]
    fn get_bpm(&self) -> f64 {
        self.chart.tempo.bpm_at(0.0)
    }

    #[func]
    fn set_bpm(&mut self, bpm: f64) {
        let change = Addition::Change(TempoChange::new(0.0, bpm));
        self.edit(CLASS, |chart| chart.add_timing(change));
    }

    #[func]
    fn get_first_beat(&self) -> f64 {
        self.chart.tempo.timing().first_beat
    }

    #[func]
    fn set_first_beat(&mut self, song_time: f64) {
        self.edit(CLASS, |chart| {
            chart.set_tempo(chart.tempo.edited(|it| it.first_beat = song_time)?)
        });
    }

    #[func]
    fn get_beats_per_bar(&self) -> i64 {
        self.chart.tempo.beats_per_bar_at(0.0).into()
    }

    #[func]
    fn set_beats_per_bar(&mut self, beats: i64) {
        self.edit(CLASS, |chart| {
            chart.add_timing(Addition::Change(TempoChange {
                beats_per_bar: Some(check_meter(beats)?),
                ..TempoChange::new(0.0, chart.tempo.bpm_at(0.0))
            }))
        });
    }

    #[func(rename = _get_json)]
    fn get_json(&self) -> GString {
        let unreadable = self.unreadable.clone();
        unreadable.unwrap_or_else(|| (&self.chart.to_rchart()).into())
    }

    #[func(rename = _set_json)]
    fn set_json(&mut self, json: GString) {
        match Chart::from_rchart(json.to_string().as_bytes()).or_report(&self.describe()) {
            Some(chart) => {
                self.chart = Arc::new(chart);
                self.announce_change();
            }
            None => self.unreadable = Some(json),
        }
    }

    #[func(rename = _get_folder)]
    fn get_folder(&self) -> GString {
        (&self.location_for(&self.chart.info.audio).folder).into()
    }

    #[func(rename = _set_folder)]
    fn set_folder(&mut self, folder: GString) {
        self.origin.folder = folder.to_string();
    }

    #[func(rename = _get_library)]
    fn get_library(&self) -> GString {
        (&self.origin.library).into()
    }

    #[func(rename = _set_library)]
    fn set_library(&mut self, library: GString) {
        self.origin.library = library.to_string();
    }

    #[func(rename = _get_packed_audio)]
    fn get_packed_audio(&self) -> Option<Gd<Resource>> {
        let mut holder = self.packed_audio.clone()?;
        audio::take_from_pack(&self.chart.info.audio, &mut holder).or_report(&self.describe());
        Some(holder)
    }

    #[func(rename = _get_packed_files)]
    fn get_packed_files(&self) -> VarDictionary {
        audio::take_all_from_pack(self.packed_files.iter()).or_report(&self.describe());
        let mut files = VarDictionary::new();
        for (name, holder) in &self.packed_files {
            files.set(name.as_str(), &holder.to_variant());
        }
        files
    }

    #[func(rename = _set_packed_files)]
    fn set_packed_files(&mut self, files: VarDictionary) {
        let entry =
            |(name, holder): (Variant, Variant)| Some((name.to_string(), holder.try_to().ok()?));
        self.packed_files = files.iter_shared().filter_map(entry).collect();
    }

    #[func(rename = _set_packed_audio)]
    fn set_packed_audio(&mut self, holder: Option<Gd<Resource>>) {
        self.packed_audio = holder;
        self.stream = audio::Cache::default();
    }
}

impl RhythmChart {
    pub fn from_core(chart: Chart) -> Gd<Self> {
        let mut resource = Self::new_gd();
        metadata::give_metadata(&mut resource, &chart.info.metadata);
        resource.bind_mut().chart = Arc::new(chart);
        resource
    }

    /// The chart as it is now. While this is held, an edit gives the resource another `Arc`.
    pub fn core(&self) -> Arc<Chart> {
        Arc::clone(&self.chart)
    }

    fn describe(&self) -> String {
        format!("{CLASS} {}", self.base().get_path())
            .trim_end()
            .into()
    }

    /// `change` must leave the chart as it was when it refuses.
    fn edit<T>(
        &mut self,
        place: &str,
        change: impl FnOnce(&mut Chart) -> Result<T, Invalid>,
    ) -> Option<T> {
        let result = change(Arc::make_mut(&mut self.chart)).or_report(place)?;
        self.announce_change();
        Some(result)
    }

    fn edit_info(&mut self, change: impl FnOnce(&mut Info)) {
        change(&mut Arc::make_mut(&mut self.chart).info);
        self.announce_change();
    }

    fn announce_change(&mut self) {
        self.unreadable = None;
        self.base_mut().emit_changed();
    }
}
