//! `RhythmChartFile`: every chart of a file, in any format, at run time.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::files::is_in_project;
use rhythm_core::format::{Format, MidiOptions, ReadOptions};
use rhythm_core::library;

use super::RhythmChart;
use super::location::{GameFiles, without_uid};
use super::song::SongFile;

/// Metadata of an imported chart: all the charts of its file, in an untyped array, since
/// a binary resource does not keep an array's type.
pub const ALL_CHARTS: &str = "_all_charts";

/// All the charts in one file: an `.rchart`, or another game's.
///
/// It reads osu!mania (`.osu`, `.osz`), StepMania (`.sm`, `.ssc`), Quaver (`.qua`, `.qp`), drum songs
/// (`.tja`), Clone Hero and Frets on Fire (`.chart`, or `notes.mid` beside a `song.ini`), songs of key
/// sounds (`.bms`, `.bme`, `.pms`), Friday Night Funkin' (`.json`, `.fnf`, `.fnfc`) and MIDI (`.mid`).
///
/// Use it for players' own songs, and to reach each difficulty of a file in the project. It logs
/// nothing, so that you can show [method get_problem] to the player, and it never runs code from a
/// file.
///
/// ```gdscript
/// for path in RhythmChartFile.find("user://songs"):
///     for chart in RhythmChartFile.open(path, 0, 0, "", "user://songs").get_charts():
///         print(chart.title, " ", chart.difficulty)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct RhythmChartFile {
    charts: Vec<Gd<RhythmChart>>,
    warnings: PackedStringArray,
    problem: GString,
}

#[godot_api]
impl RhythmChartFile {
    /// Reads a file. It never returns `null`: see [method get_problem].
    ///
    /// For a MIDI file, `track` picks one track, counted from 1; `lane_count` shares its pitches out among
    /// that many lanes; and `pitches`, such as `"36=0, 38=1, 42-46=2"`, gives each pitch its lane. A
    /// file that the editor has imported follows the Import dock instead.
    ///
    /// `library` is the folder of songs that the file is in, within which its charts may share audio.
    /// Without it they reach their own folder, and the folders of other songs beside it.
    ///
    /// osu!, Quaver and StepMania take a song to begin up to about 50 ms from where Godot does, so
    /// their charts are moved onto their audio. With `correct_time_zero` off they keep the file's times.
    ///
    /// With `kinds`, mines and fakes are kept as notes of the kinds `mine` and `fake`, and each StepMania
    /// `roll` gets its `hits`. List them in [member RhythmRules.kinds], or they play as taps.
    #[func]
    fn open(
        path: GString,
        #[opt(default = 0)] track: i64,
        #[opt(default = 0)] lane_count: i64,
        #[opt(default = "")] pitches: GString,
        #[opt(default = "")] library: GString,
        #[opt(default = true)] correct_time_zero: bool,
        #[opt(default = false)] kinds: bool,
    ) -> Gd<RhythmChartFile> {
        let path = GString::from(&without_uid(&path));
        let read = || {
            let midi = MidiOptions::new(track, lane_count, &pitches.to_string());
            let midi = midi.map_err(|it| it.at(&path))?;
            let mut file = SongFile::read(&path, &library, &ReadOptions { kinds, midi })?;
            if correct_time_zero {
                file.correct_time_zero("")?;
            }
            let warnings = file.song.warnings.iter().map(GString::from).collect();
            Ok((file.into_charts(), warnings))
        };
        let outcome: Result<_, Invalid> =
            imported(&path).map_or_else(read, |charts| Ok((charts, PackedStringArray::new())));
        let problem = outcome.as_ref().err().map(|refusal| (&refusal.0).into());
        let (charts, warnings) = outcome.unwrap_or_default();
        Gd::from_object(Self {
            charts,
            warnings,
            problem: problem.unwrap_or_default(),
        })
    }

    /// The paths of the chart files in `folder` and up to six levels under it, sorted. An `.sm` file
    /// is passed over if an `.ssc` has the same name, as in StepMania, and so is a `.json` file that
    /// is no chart.
    #[func]
    fn find(folder: GString) -> PackedStringArray {
        let paths = library::find(&GameFiles, &folder.to_string());
        paths.iter().map(GString::from).collect()
    }

    /// Its charts, in the file's order. There are none if it was refused.
    #[func]
    fn get_charts(&self) -> Array<Gd<RhythmChart>> {
        self.charts.iter().cloned().collect()
    }

    /// Why the file was refused, with its path and the place in it. It is empty if all went well.
    #[func]
    fn get_problem(&self) -> GString {
        self.problem.clone()
    }

    /// What was left out or changed, such as mines, with counts and lines.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.warnings.clone()
    }
}

/// Only in the project: elsewhere, a stranger's `.import` file could point at a script.
fn imported(path: &GString) -> Option<Vec<Gd<RhythmChart>>> {
    let text = path.to_string();
    let is_own = is_in_project(&text) && !text.split(['/', '\\']).any(|step| step == "..");
    if !is_own || Format::of(&text).is_err() || !crate::files::is_imported(&text) {
        return None;
    }
    let chart = try_load::<RhythmChart>(path).ok()?;
    if !chart.has_meta(ALL_CHARTS) {
        return Some(vec![chart]);
    }
    let all: VarArray = chart.get_meta(ALL_CHARTS).try_to().ok()?;
    all.iter_shared().map(|it| it.try_to().ok()).collect()
}
