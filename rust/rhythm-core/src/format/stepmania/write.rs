//! Writing charts as an `.ssc` file.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::tags::{escape, escape_piece};
use super::write_timing::Grid;
use super::{FACTS, ROWS_PER_MEASURE, STEPS_TYPES};
use crate::Invalid;
use crate::chart::{Chart, Info, Note, check_file_size};
use crate::format::Written;
use crate::format::kinds::{FAKE, LIFT, MINE, ROLL, roll_hits};
use crate::format::losses::{self, KIND_OR_DATA, sound_file};
use crate::format::tally::Tally;
use crate::format::text::written_name;

const DIFFICULTIES: [&str; 5] = ["Beginner", "Easy", "Medium", "Hard", "Challenge"];
/// The numbers of rows that editors give a measure.
const DIVISIONS: [i64; 9] = [4, 8, 12, 16, 24, 32, 48, 64, 192];
const MAX_MEASURES: i64 = 250_000;

/// By row and lane, a symbol and the place of its sound in `#KEYSOUNDS`.
type Cells = BTreeMap<(i64, usize), (char, Option<usize>)>;

/// The place in `#KEYSOUNDS` of each file that has been played so far.
#[derive(Default)]
struct Keysounds<'a>(BTreeMap<&'a str, usize>);

impl<'a> Keysounds<'a> {
    fn index(
        &mut self,
        chart: &'a Chart,
        sound: &str,
        beat: f64,
        tally: &mut Tally,
    ) -> Option<usize> {
        let (file, next) = (sound_file(chart, sound, beat, &[','], tally)?, self.0.len());
        Some(*self.0.entry(file).or_insert(next))
    }

    fn into_tag(self) -> String {
        let mut files: Vec<_> = self.0.into_iter().collect();
        files.sort_by_key(|(_, index)| *index);
        let files: Vec<String> = files.iter().map(|(file, _)| escape(file)).collect();
        match files.is_empty() {
            true => String::new(),
            false => format!("#KEYSOUNDS:{};\n", files.join(",")),
        }
    }
}

/// The charts of one song as an `.ssc` file. A note between two rows, of which a beat has 48, moves
/// to the nearer, and a warning says how far.
pub fn write_ssc(charts: &[Chart]) -> Result<Written, Invalid> {
    let first = charts
        .first()
        .ok_or_else(|| Invalid("there is no chart to write".into()))?;
    let song = &first.info;
    let song_timing = Grid::of(first, &mut Tally::default())?.tags;
    let (mut text, mut keysounds) = (String::new(), Keysounds::default());
    let mut warnings = Vec::new();
    for chart in charts {
        let (mut tally, mut own_warnings) = (Tally::default(), Vec::new());
        let grid = Grid::of(chart, &mut tally)?;
        let info = &chart.info;
        for name in [
            &info.title,
            &info.artist,
            &info.difficulty,
            &info.audio,
            &info.charter,
        ] {
            written_name(name, &mut tally);
        }
        if (&info.title, &info.artist, info.preview) != (&song.title, &song.artist, song.preview) {
            own_warnings.push("it takes the first chart's title, artist and preview time".into());
        }
        if (&info.cover, &info.data) != (&song.cover, &song.data) {
            own_warnings.push("it takes the first chart's cover and data".into());
        }
        write_names(&mut text, chart, &mut own_warnings);
        if chart.info.audio != song.audio {
            let _ = writeln!(text, "#MUSIC:{};", escape(&chart.info.audio));
        }
        if grid.tags != song_timing {
            text += &grid.tags;
        }
        let mut cells = place_notes(chart, &grid, &mut keysounds, &mut tally, &mut own_warnings);
        place_sounds(&mut cells, chart, &grid, &mut keysounds, &mut tally);
        losses::count(chart, &FACTS, &mut tally);
        write_rows(&mut text, &cells, chart.lanes())?;
        own_warnings.extend(tally.into_warnings());
        warnings.extend(own_warnings.into_iter().map(|warning| match charts.len() {
            1 => warning,
            _ => format!("{}: {warning}", chart.info.difficulty),
        }));
    }
    let text = header(song) + &keysounds.into_tag() + &song_timing + &text;
    Ok(Written { text, warnings })
}

fn header(song: &Info) -> String {
    let [title, artist, music, cover] =
        [&song.title, &song.artist, &song.audio, &song.cover].map(|it| escape(it));
    let mut text = format!(
        "#VERSION:0.83;\n#TITLE:{title};\n#ARTIST:{artist};\n#MUSIC:{music};\n#SAMPLESTART:{};\n",
        song.preview
    );
    if !cover.is_empty() {
        let _ = writeln!(text, "#BANNER:{cover};\n#JACKET:{cover};");
    }
    for fact in FACTS {
        if let Some(value) = fact.written(&song.data) {
            // The two ends of a range of tempos are two fields.
            let colon = if fact.tag == "DISPLAYBPM" { ":" } else { "\\:" };
            let fields: Vec<String> = value.split(':').map(escape_piece).collect();
            let _ = writeln!(text, "#{}:{};", fact.tag, fields.join(colon));
        }
    }
    text
}

fn write_names(text: &mut String, chart: &Chart, warnings: &mut Vec<String>) {
    let (lanes, name) = (chart.lanes(), &chart.info.difficulty);
    let mut fitting = STEPS_TYPES
        .iter()
        .filter(|kind| kind.1 == lanes)
        .map(|kind| kind.0);
    // The reader adds the steps type to a name where a file has several.
    let split = |kind| Some((kind, name.strip_suffix(&format!(" ({kind})"))?));
    let known = fitting
        .clone()
        .find_map(split)
        .or_else(|| Some((fitting.next()?, name)));
    let (kind, name) = known
        .map(|(kind, name)| (kind.to_owned(), name))
        .unwrap_or_else(|| {
            warnings.push(format!(
                "StepMania has no game with {lanes} lanes, so it will not play this chart"
            ));
            (format!("rhythm-{lanes}"), name)
        });
    let slot = DIFFICULTIES.iter().find(|it| it.eq_ignore_ascii_case(name));
    let (slot, name) = (slot.unwrap_or(&"Edit"), escape(name));
    let (level, charter) = (chart.info.level, escape(&chart.info.charter));
    let meter = level.round().max(0.0) + 0.0;
    if meter != level {
        warnings.push(format!("the level {level} is written as {meter}"));
    }
    let _ = write!(
        text,
        "\n#NOTEDATA:;\n#STEPSTYPE:{kind};\n#CHARTNAME:{name};\n#DESCRIPTION:{name};\n#DIFFICULTY:{slot};\n#METER:{meter};\n#CREDIT:{charter};\n"
    );
}

fn place_notes<'a>(
    chart: &'a Chart,
    grid: &Grid,
    keysounds: &mut Keysounds<'a>,
    tally: &mut Tally,
    warnings: &mut Vec<String>,
) -> Cells {
    let mut cells = Cells::new();
    let mut next_rows = vec![i64::MAX; chart.lanes()];
    let mut moves = Vec::new();
    // Backwards, so that a hold knows the row that it must end before.
    for note in chart.notes().iter().rev() {
        let place = format_args!("beat {}", note.beat);
        let (row, next_row) = (grid.row(&chart.tempo, note.beat), next_rows[note.lane]);
        if row >= next_row {
            tally.add("notes left out for sharing a row with another", place);
            continue;
        }
        next_rows[note.lane] = row;
        let mut end = row;
        let is_cut_short = note.is_hold() && matches!(note.kind(), MINE | FAKE);
        if is_cut_short {
            tally.add("long mines and fakes that lost their length", place);
        } else if note.is_hold() {
            end = grid
                .row(&chart.tempo, note.end_beat())
                .max(row + 1)
                .min(next_row - 1);
        }
        let (symbol, is_whole) = symbol_of(chart, note, end > row);
        if !is_whole {
            tally.add(KIND_OR_DATA, place);
        }
        cells.insert((end, note.lane), ('3', None));
        let keysound = keysounds.index(chart, note.sound(), note.beat, tally);
        cells.insert((row, note.lane), (symbol, keysound));
        let start_moved = (grid.time_of(row) - chart.time_of(note)).abs();
        let end_moved = (grid.time_of(end) - chart.end_time_of(note)).abs();
        let moved = start_moved.max(if is_cut_short { 0.0 } else { end_moved });
        moves.extend((moved >= 1e-6).then_some((moved, note.beat)));
    }
    if let Some((seconds, beat)) = moves.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (count, milliseconds) = (moves.len(), seconds * 1000.0);
        warnings.push(format!(
            "notes moved to fit StepMania's rows: {count}, by at most {milliseconds:.3} ms (beat {beat:.3})"
        ));
    }
    cells
}

/// Puts each cue's sound in a lane that is empty on its row, and not held.
fn place_sounds<'a>(
    cells: &mut Cells,
    chart: &'a Chart,
    grid: &Grid,
    keysounds: &mut Keysounds<'a>,
    tally: &mut Tally,
) {
    let (mut is_held, mut passed) = (vec![false; chart.lanes()], i64::MIN);
    for cue in chart.cues() {
        let Some(index) = keysounds.index(chart, &cue.sound, cue.beat, tally) else {
            continue;
        };
        let row = grid.row(&chart.tempo, cue.beat).max(passed);
        for (&(_, lane), (symbol, _)) in cells.range((passed, 0)..(row, 0)) {
            is_held[lane] = matches!(symbol, '2' | '4');
        }
        passed = row;
        match (0..chart.lanes()).find(|&lane| !is_held[lane] && !cells.contains_key(&(row, lane))) {
            Some(lane) => _ = cells.insert((row, lane), ('K', Some(index))),
            None => tally.add(
                "sounds of cues left out for want of a free lane",
                format_args!("beat {}", cue.beat),
            ),
        }
    }
}

/// A note's symbol, and whether that says all there is to its kind and its data.
fn symbol_of(chart: &Chart, note: &Note, is_hold: bool) -> (char, bool) {
    let values = note.extra.as_ref().map_or(0, |it| it.data.len());
    match (note.kind(), is_hold) {
        (ROLL, true) => {
            let usual = roll_hits(chart.end_time_of(note) - chart.time_of(note));
            let is_usual = note.datum("hits").is_some_and(|hits| *hits == usual);
            ('4', values == usize::from(is_usual))
        }
        (LIFT, false) => ('L', values == 0),
        (MINE, _) => ('M', values == 0),
        (FAKE, _) => ('F', values == 0),
        (kind, _) => (
            if is_hold { '2' } else { '1' },
            kind.is_empty() && values == 0,
        ),
    }
}

fn write_rows(text: &mut String, cells: &Cells, lanes: usize) -> Result<(), Invalid> {
    let last = cells.keys().next_back().map_or(0, |cell| cell.0) / ROWS_PER_MEASURE;
    Invalid::unless_within("the number of measures", last + 1, 1..=MAX_MEASURES)?;
    *text += "#NOTES:\n";
    for measure in 0..=last {
        let rows = measure * ROWS_PER_MEASURE..(measure + 1) * ROWS_PER_MEASURE;
        let filled = cells.range((rows.start, 0)..(rows.end, 0));
        let mut steps = DIVISIONS.iter().map(|count| ROWS_PER_MEASURE / count);
        let step = steps.find(|step| filled.clone().all(|(cell, _)| cell.0 % step == 0));
        for row in rows.step_by(step.unwrap_or(1) as usize) {
            for lane in 0..lanes {
                let &(symbol, keysound) = cells.get(&(row, lane)).unwrap_or(&('0', None));
                text.push(symbol);
                if let Some(index) = keysound {
                    let _ = write!(text, "[{index}]");
                }
            }
            text.push('\n');
        }
        *text += if measure == last { ";\n" } else { ",\n" };
        check_file_size(text.len() as u64)?;
    }
    Ok(())
}
