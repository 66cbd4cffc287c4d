//! The rows of a `#NOTES` tag.

use std::sync::Arc;

use super::cells::{Cell, PLAYERS, cells};
use super::tags::Tag;
use super::timing::RowTiming;
use super::{ROWS_PER_MEASURE, beat_of};
use crate::Invalid;
use crate::chart::{Extra, Note, check_note_count};
use crate::format::check_seconds;
use crate::format::tally::{Line, Tally};

/// The kind of a note that StepMania wants let go, not pressed.
pub const LIFT: &str = "lift";
/// The kind of a hold that StepMania wants drummed on.
pub const ROLL: &str = "roll";

const FAKES: &str = "fakes left out";

/// A note as it starts.
#[derive(Clone, Copy)]
struct Head {
    row: i64,
    lane: usize,
    symbol: u8,
    is_fake: bool,
    line: Line,
}

struct Reader<'a> {
    timing: &'a RowTiming,
    tally: &'a mut Tally,
    is_pump: bool,
    /// Which player's part of a routine is being read, from 0.
    player: usize,
    /// For each lane, the hold that awaits its end.
    open: Vec<Option<Head>>,
    /// Each note with its last row.
    notes: Vec<(Head, i64)>,
    /// The lanes that the last two rows filled.
    widths: [usize; 2],
    /// The rows that the last two measures had.
    heights: [i64; 2],
}

pub fn read(
    tag: &Tag,
    lanes: usize,
    is_pump: bool,
    timing: &RowTiming,
    tally: &mut Tally,
) -> Result<Vec<Note>, Invalid> {
    let mut reader = Reader {
        timing,
        tally,
        is_pump,
        player: 0,
        open: vec![None; lanes],
        notes: Vec::new(),
        widths: [0; 2],
        heights: [0; 2],
    };
    let mut line = tag.line;
    // A routine has a part for each of two players, on the same lanes.
    for (player, part) in tag.value.split('&').enumerate() {
        reader.player = player;
        reader.drop_open_holds();
        // The game counts no measure between two commas that touch.
        for (measure, text) in part.split(',').filter(|it| !it.is_empty()).enumerate() {
            line = reader.read_measure(measure as i64, text.as_bytes(), line)?;
        }
    }
    if tag.ends_file {
        if reader.seems_cut_off() {
            return Err(line.refuse("the file is cut off in the middle of #NOTES"));
        }
        reader.tally.add(
            "charts that end without a semicolon and may be cut off",
            line,
        );
    }
    reader.drop_open_holds();
    reader.finish()
}

/// The most lanes that any row fills.
pub fn width(text: &str) -> usize {
    let rows = text.split(['\n', ',', '&']);
    rows.map(|row| cells(row.trim().as_bytes(), false).count())
        .max()
        .unwrap_or(0)
}

impl Reader<'_> {
    /// Returns the line on which the measure ends.
    fn read_measure(&mut self, measure: i64, text: &[u8], first: Line) -> Result<Line, Invalid> {
        let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let count = lines.clone().filter(|text| !text.is_empty()).count() as f64;
        let (mut index, mut line) = (0, first);
        for (offset, text) in lines.enumerate() {
            line = Line(first.0 + offset);
            if !text.is_empty() {
                let within = ((index * ROWS_PER_MEASURE) as f64 / count).round_ties_even();
                self.read_row(measure * ROWS_PER_MEASURE + within as i64, text, line);
                check_note_count(self.notes.len()).map_err(|error| error.at(line))?;
                index += 1;
            }
        }
        self.heights = [self.heights[1], index];
        Ok(line)
    }

    /// A whole file may lack its last `;` too, but does not stop in a row, a measure or a hold.
    fn seems_cut_off(&self) -> bool {
        let ([width_before, width], [height_before, height]) = (self.widths, self.heights);
        let is_odd_measure = height > 0 && ROWS_PER_MEASURE % height != 0;
        width < width_before.max(1)
            || is_odd_measure && ![0, height].contains(&height_before)
            || self.open.iter().any(Option::is_some)
    }

    fn read_row(&mut self, row: i64, text: &[u8], line: Line) {
        let lanes = self.open.len();
        self.widths = [self.widths[1], 0];
        for (lane, cell) in cells(text, self.is_pump).enumerate() {
            let Cell {
                symbol, is_fake, ..
            } = cell;
            self.widths[1] = lanes.min(lane + 1);
            for loss in cell.losses {
                self.tally.add(loss, line);
            }
            let head = Head {
                row,
                lane,
                symbol,
                is_fake,
                line,
            };
            match symbol {
                b'0' => {}
                _ if lane >= lanes => self
                    .tally
                    .add("symbols beyond the last lane left out", line),
                b'1' | b'L' => self.add(head, row),
                b'2' | b'4' => {
                    self.drop_hold(lane);
                    self.open[lane] = Some(head);
                }
                b'3' => match self.open[lane].take() {
                    Some(head) => self.add(head, row),
                    None => self.tally.add("hold ends without a start left out", line),
                },
                _ if is_fake => self.tally.add(FAKES, line),
                b'M' => self.tally.add("mines left out", line),
                _ => self.tally.add("unknown symbols left out", line),
            }
        }
    }

    fn add(&mut self, head: Head, end: i64) {
        if head.is_fake {
            self.tally.add(FAKES, head.line);
        } else if self.timing.skips(head.row) {
            self.tally
                .add("notes inside warps and #FAKES left out", head.line);
        } else {
            if self.player > 0 {
                self.tally.add(PLAYERS, head.line);
            }
            self.notes.push((head, end));
        }
    }

    fn drop_hold(&mut self, lane: usize) {
        if let Some(head) = self.open[lane].take() {
            self.tally.add("holds without an end left out", head.line);
        }
    }

    fn drop_open_holds(&mut self) {
        (0..self.open.len()).for_each(|lane| self.drop_hold(lane));
    }

    fn finish(mut self) -> Result<Vec<Note>, Invalid> {
        let starts = self.notes.iter().map(|(head, _)| (head, &head.row));
        let ends = self.notes.iter().map(|(head, end)| (head, end));
        let outermost = [starts.min_by_key(|it| it.1), ends.max_by_key(|it| it.1)];
        for (head, row) in outermost.into_iter().flatten() {
            self.timing.check_row(*row)?;
            let time = self.timing.tempo.beat_to_time(beat_of(*row));
            check_seconds("a note", time).map_err(|error| error.at(head.line))?;
        }
        self.notes.sort_by_key(|(head, _)| (head.row, head.lane));
        self.notes.dedup_by(|later, kept| {
            let is_same = (later.0.row, later.0.lane) == (kept.0.row, kept.0.lane);
            if is_same {
                self.tally
                    .add("notes replaced by another on the same row", kept.0.line);
                *kept = *later;
            }
            is_same
        });
        let [lift, roll] = [LIFT, ROLL].map(|kind| {
            Arc::new(Extra {
                kind: kind.into(),
                ..Extra::default()
            })
        });
        let to_note = |(head, end): (Head, i64)| Note {
            extra: match head.symbol {
                b'L' => Some(Arc::clone(&lift)),
                b'4' => Some(Arc::clone(&roll)),
                _ => None,
            },
            ..Note::new(beat_of(head.row), head.lane, beat_of(end - head.row))
        };
        Ok(self.notes.into_iter().map(to_note).collect())
    }
}
