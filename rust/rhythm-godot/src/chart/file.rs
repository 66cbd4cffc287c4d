//! `RhythmChartFile`: every chart of a file, in any format, at run time.

use godot::classes::{DirAccess, FileAccess};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::format::Format;

use super::{RhythmChart, location, song};

/// Metadata of an imported chart: all the charts of its file, in an untyped array, since
/// a binary resource does not keep an array's type.
pub const ALL_CHARTS: &str = "_all_charts";
/// Deep enough for a pack of packs, and an end to a folder that links to itself.
const MAX_DEPTH: usize = 6;

/// All the charts in one `.rchart`, `.osu`, `.osz`, `.sm`, `.ssc` or `.mid` file.
///
/// Use it for players' own songs, and to reach each difficulty of a file in the project. It logs
/// nothing, so that you can show [method get_problem] to the player, and it never runs code from a
/// file.
///
/// ```gdscript
/// for path in RhythmChartFile.find("user://songs"):
///     for chart in RhythmChartFile.open(path).get_charts():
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
    #[func]
    fn open(
        path: GString,
        #[opt(default = 0)] track: i64,
        #[opt(default = 0)] lane_count: i64,
        #[opt(default = "")] pitches: GString,
    ) -> Gd<RhythmChartFile> {
        let path = GString::from(&location::without_uid(&path));
        let read = || {
            let midi =
                song::midi_options(track, lane_count, &pitches).map_err(|it| it.at(&path))?;
            let song = song::read(&path, &midi)?;
            let warnings = song.warnings.iter().map(GString::from).collect();
            Ok((song::to_resources(song, &path), warnings))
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
    /// is passed over if an `.ssc` has the same name, as in StepMania.
    #[func]
    fn find(folder: GString) -> PackedStringArray {
        let mut paths = PackedStringArray::new();
        find_into(&mut paths, &folder.to_string(), 0);
        paths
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
    let is_own =
        location::is_in_project(&text) && !text.split(['/', '\\']).any(|step| step == "..");
    if !is_own || Format::of(&text).is_err() || !FileAccess::file_exists(&format!("{text}.import"))
    {
        return None;
    }
    let chart = super::audio::quietly(|| try_load::<RhythmChart>(path).ok())?;
    if !chart.has_meta(ALL_CHARTS) {
        return Some(vec![chart]);
    }
    let all: VarArray = chart.get_meta(ALL_CHARTS).try_to().ok()?;
    all.iter_shared().map(|it| it.try_to().ok()).collect()
}

fn find_into(paths: &mut PackedStringArray, folder: &str, depth: usize) {
    let names = song::names_in(folder);
    for name in names.iter().filter(|name| !name.starts_with('.')) {
        let path = location::join(folder, name);
        let is_newer_twin =
            |other: &String| other.eq_ignore_ascii_case(&format!("{}sc", &name[..name.len() - 1]));
        match Format::of(name) {
            _ if DirAccess::dir_exists_absolute(&path) => {
                if depth < MAX_DEPTH {
                    find_into(paths, &path, depth + 1);
                }
            }
            Ok(Format::Sm) if names.iter().any(is_newer_twin) => {}
            Ok(_) => paths.push(&path),
            Err(_) => {}
        }
    }
}
