//! Writing charts as an `.ssc` file.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::rows::{LIFT, ROLL};
use super::tags::escape;
use super::write_timing::Grid;
use super::{ROWS_PER_MEASURE, STEPS_TYPES};
use crate::Invalid;
use crate::chart::{Chart, Note, check_file_size};
use crate::format::Written;
use crate::format::tally::Tally;
use crate::format::text::written_name;

const DIFFICULTIES: [&str; 5] = ["Beginner", "Easy", "Medium", "Hard", "Challenge"];
/// The numbers of rows that editors give a measure.
const DIVISIONS: [i64; 9] = [4, 8, 12, 16, 24, 32, 48, 64, 192];
const MAX_MEASURES: i64 = 250_000;

/// Symbols by row and lane.
type Cells = BTreeMap<(i64, usize), char>;

/// The charts of one song as an `.ssc` file. A note between two rows, of which a beat has 48, moves
/// to the nearer, and a warning says how far.
pub fn write_ssc(charts: &[Chart]) -> Result<Written, Invalid> {
    let first = charts
        .first()
        .ok_or_else(|| Invalid("there is no chart to write".into()))?;
    let song = &first.info;
    let song_timing = Grid::of(first, &mut Tally::default())?.tags;
    let [title, artist, music] = [&song.title, &song.artist, &song.audio].map(|it| escape(it));
    let mut text = format!(
        "#VERSION:0.83;\n#TITLE:{title};\n#ARTIST:{artist};\n#MUSIC:{music};\n#SAMPLESTART:{};\n{song_timing}",
        song.preview
    );
    let mut warnings = Vec::new();
    for chart in charts {
        let (mut tally, mut own_warnings) = (Tally::default(), Vec::new());
        let grid = Grid::of(chart, &mut tally)?;
        let info = &chart.info;
        for name in [&info.title, &info.artist, &info.difficulty, &info.audio] {
            written_name(name, &mut tally);
        }
        if (&info.title, &info.artist, info.preview) != (&song.title, &song.artist, song.preview) {
            own_warnings.push("it takes the first chart's title, artist and preview time".into());
        }
        write_names(&mut text, chart, &mut own_warnings);
        if chart.info.audio != song.audio {
            let _ = writeln!(text, "#MUSIC:{};", escape(&chart.info.audio));
        }
        if grid.tags != song_timing {
            text += &grid.tags;
        }
        let cells = place_notes(chart, &grid, &mut tally, &mut own_warnings);
        write_rows(&mut text, &cells, chart.lanes())?;
        own_warnings.extend(tally.into_warnings());
        warnings.extend(own_warnings.into_iter().map(|warning| match charts.len() {
            1 => warning,
            _ => format!("{}: {warning}", chart.info.difficulty),
        }));
    }
    Ok(Written { text, warnings })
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
    let _ = write!(
        text,
        "\n#NOTEDATA:;\n#STEPSTYPE:{kind};\n#CHARTNAME:{name};\n#DESCRIPTION:{name};\n#DIFFICULTY:{slot};\n#METER:1;\n"
    );
}

fn place_notes(chart: &Chart, grid: &Grid, tally: &mut Tally, warnings: &mut Vec<String>) -> Cells {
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
        if note.is_hold() {
            end = grid
                .row(&chart.tempo, note.end_beat())
                .max(row + 1)
                .min(next_row - 1);
        }
        let (symbol, is_whole) = symbol_of(note, end > row);
        if !is_whole {
            tally.add("notes that lost their kind or data", place);
        }
        cells.insert((end, note.lane), '3');
        cells.insert((row, note.lane), symbol);
        let start_moved = (grid.time_of(row) - chart.time_of(note)).abs();
        let moved = start_moved.max((grid.time_of(end) - chart.end_time_of(note)).abs());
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

/// A note's symbol, and whether that says all there is to it.
fn symbol_of(note: &Note, is_hold: bool) -> (char, bool) {
    let has_data = note.extra.as_ref().is_some_and(|it| !it.data.is_empty());
    match (note.kind(), is_hold) {
        (ROLL, true) => ('4', !has_data),
        (LIFT, false) => ('L', !has_data),
        (_, true) => ('2', note.extra.is_none()),
        (_, false) => ('1', note.extra.is_none()),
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
            text.extend((0..lanes).map(|lane| cells.get(&(row, lane)).unwrap_or(&'0')));
            text.push('\n');
        }
        *text += if measure == last { ";\n" } else { ",\n" };
        check_file_size(text.len() as u64)?;
    }
    Ok(())
}
