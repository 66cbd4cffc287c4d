//! The rows of a `#NOTES` tag.

use super::cells::{Cell, PLAYERS, cells};
use super::tags::Tag;
use super::timing::RowTiming;
use super::{ROWS_PER_MEASURE, beat_of};
use crate::Invalid;
use crate::chart::{Cue, Extra, Note, check_note_count};
use crate::format::bank::{Bank, sound_cue};
use crate::format::check_seconds;
use crate::format::kinds::{FAKE, LIFT, MINE, MINES_LEFT_OUT, ROLL, roll_hits};
use crate::format::tally::{Line, Tally};

const FAKES: &str = "fakes left out";

/// How the rows of a file's charts are read.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Whether mines and fakes are kept, and rolls get their `hits`.
    pub kinds: bool,
    /// The files of `#KEYSOUNDS`.
    pub keysounds: &'a [&'a str],
}

/// All that the rows hold.
pub struct Rows {
    pub notes: Vec<Note>,
    /// The keysounds that play by themselves.
    pub cues: Vec<Cue>,
    pub bank: Bank,
}

/// A note as it starts.
#[derive(Clone, Copy)]
struct Head {
    row: i64,
    lane: usize,
    symbol: u8,
    is_fake: bool,
    /// Its place in `#KEYSOUNDS`.
    keysound: Option<u16>,
    line: Line,
}

impl Head {
    /// Whether the player has nothing to hit.
    fn is_scenery(&self) -> bool {
        self.is_fake || self.symbol == b'M'
    }
}

struct Reader<'a> {
    timing: &'a RowTiming,
    tally: &'a mut Tally,
    is_pump: bool,
    setting: Setting<'a>,
    auto_keysounds: Vec<Head>,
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
    setting: Setting,
    timing: &RowTiming,
    tally: &mut Tally,
) -> Result<Rows, Invalid> {
    let mut reader = Reader {
        timing,
        tally,
        is_pump,
        setting,
        auto_keysounds: Vec::new(),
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
                check_note_count(self.notes.len().max(self.auto_keysounds.len()))
                    .map_err(|error| error.at(line))?;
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
                keysound: cell.keysound.and_then(|text| self.keysound(text, line)),
                line,
            };
            match symbol {
                b'0' => {}
                b'K' => self.auto_keysounds.push(head),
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
                b'F' | b'M' if self.setting.kinds => self.add(head, row),
                _ if is_fake => self.tally.add(FAKES, line),
                b'M' => self.tally.add(MINES_LEFT_OUT, line),
                _ => self.tally.add("unknown symbols left out", line),
            }
        }
    }

    fn keysound(&mut self, text: &[u8], line: Line) -> Option<u16> {
        let index = str::from_utf8(text)
            .ok()
            .and_then(|it| it.trim().parse().ok());
        let index = index.filter(|it: &u16| usize::from(*it) < self.setting.keysounds.len());
        if index.is_none() {
            self.tally
                .add("keysounds left out for not being in #KEYSOUNDS", line);
        }
        index
    }

    fn add(&mut self, mut head: Head, end: i64) {
        let is_skipped = self.timing.skips(head.row);
        let is_shown = self.setting.kinds && !self.timing.warps_over(head.row);
        // A mine that cannot hurt would be taken for one that can, or for a note.
        if head.is_fake && (!self.setting.kinds || head.symbol == b'M') {
            self.tally.add(FAKES, head.line);
        } else if is_skipped && (!is_shown || head.symbol == b'M') {
            self.tally
                .add("notes inside warps and #FAKES left out", head.line);
        } else if (is_skipped || head.is_scenery()) && self.check_row(end, head.line).is_err() {
            self.tally.add(
                "mines and fakes left out for having no usable time",
                head.line,
            );
        } else {
            if self.player > 0 {
                self.tally.add(PLAYERS, head.line);
            }
            head.is_fake |= is_skipped;
            self.notes.push((head, end));
        }
    }

    fn check_row(&self, row: i64, line: Line) -> Result<(), Invalid> {
        self.timing.check_row(row)?;
        let time = self.timing.tempo.beat_to_time(beat_of(row));
        check_seconds("a note", time)
            .map(drop)
            .map_err(|error| error.at(line))
    }

    fn drop_hold(&mut self, lane: usize) {
        if let Some(head) = self.open[lane].take() {
            self.tally.add("holds without an end left out", head.line);
        }
    }

    fn drop_open_holds(&mut self) {
        (0..self.open.len()).for_each(|lane| self.drop_hold(lane));
    }

    fn finish(mut self) -> Result<Rows, Invalid> {
        let starts = self.notes.iter().map(|(head, _)| (head, &head.row));
        let ends = self.notes.iter().map(|(head, end)| (head, end));
        let outermost = [starts.min_by_key(|it| it.1), ends.max_by_key(|it| it.1)];
        for (head, row) in outermost.into_iter().flatten() {
            self.check_row(*row, head.line)?;
        }
        // The last on a row stays, so a mine or a fake never takes the place of a note.
        self.notes
            .sort_by_key(|(head, _)| (head.row, head.lane, !head.is_scenery()));
        self.notes.dedup_by(|later, kept| {
            let is_same = (later.0.row, later.0.lane) == (kept.0.row, kept.0.lane);
            if is_same {
                self.tally
                    .add("notes replaced by another on the same row", kept.0.line);
                *kept = *later;
            }
            is_same
        });
        let mut bank = Bank::default();
        let mut sound_of = |head: &Head| {
            let file = head
                .keysound
                .map(|index| self.setting.keysounds[usize::from(index)]);
            file.map_or_else(String::new, |file| {
                bank.name_for(file, head.line, self.tally)
            })
        };
        let to_note = |(head, end): &(Head, i64)| {
            let mut extra = Extra {
                kind: kind_of(head).into(),
                sound: sound_of(head),
                ..Extra::default()
            };
            if self.setting.kinds && extra.kind == ROLL {
                let [start, end] =
                    [head.row, *end].map(|row| self.timing.tempo.beat_to_time(beat_of(row)));
                extra
                    .data
                    .insert("hits".into(), roll_hits(end - start).into());
            }
            Note::new(beat_of(head.row), head.lane, beat_of(end - head.row)).with_extra(extra)
        };
        let notes = self.notes.iter().map(to_note).collect();
        let to_cue = |head: &Head| sound_cue(beat_of(head.row), sound_of(head));
        let cues = self.auto_keysounds.iter().filter_map(to_cue).collect();
        Ok(Rows { notes, cues, bank })
    }
}

fn kind_of(head: &Head) -> &'static str {
    match head.symbol {
        _ if head.is_fake => FAKE,
        b'M' => MINE,
        b'L' => LIFT,
        b'4' => ROLL,
        _ => "",
    }
}
