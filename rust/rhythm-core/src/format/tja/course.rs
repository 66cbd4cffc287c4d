//! Walks through the steps of a course, and gives each its time.

use super::steps::{Cell, Step};
use crate::Invalid;
use crate::chart::{Cue, Note};
use crate::format::grid::TempoPoint;
use crate::format::headers::Headers;
use crate::format::tally::{Line, Tally};
use crate::format::timed::Timed;
use crate::format::{check_seconds, text, whole_meter};

const USUAL_BPM: f64 = 120.0;

struct Walk<'a> {
    timed: Timed,
    tally: &'a mut Tally,
    time: f64,
    bpm: f64,
    /// In beats.
    measure: f64,
    /// The meter that the grid has, unless a delay or an odd measure has put it out of step.
    grid_meter: Option<u32>,
    grid_bpm: f64,
    roll: Option<(Line, Note)>,
    gogo_start: Option<f64>,
}

pub fn play(
    steps: &[(Line, Step)],
    headers: &Headers,
    tally: &mut Tally,
) -> Result<Timed, Invalid> {
    let first_line = steps.first().map_or(Line(1), |it| it.0);
    let bpm = headers.number("BPM")?.unwrap_or_else(|| {
        tally.add("missing tempos taken as 120 BPM", first_line);
        USUAL_BPM
    });
    let mut walk = Walk {
        timed: Timed::default(),
        time: 0.0 - headers.number("OFFSET")?.unwrap_or(0.0),
        bpm: check_tempo(bpm, headers.get("BPM").map_or(first_line, |it| it.0))?,
        measure: 4.0,
        grid_meter: None,
        grid_bpm: bpm,
        roll: None,
        gogo_start: None,
        tally,
    };
    check_seconds("OFFSET", walk.time)
        .map_err(|it| it.at(headers.get("OFFSET").unwrap_or_default().0))?;
    walk.timed.scrolls_with_tempo = true;
    let speed = headers.value("HEADSCROLL").and_then(text::number);
    walk.timed
        .speeds
        .extend(speed.map(|it| (walk.time, it.abs())));
    for measure in steps.split_inclusive(|(_, step)| matches!(step, Step::EndOfMeasure)) {
        walk.play_measure(measure)?;
    }
    let last_line = steps.last().map_or(first_line, |it| it.0);
    walk.end_roll()?;
    walk.set_gogo(false, last_line)?;
    if !walk.timed.has_tempo() {
        walk.mark_grid(true, last_line)?;
    }
    Ok(walk.timed)
}

fn check_tempo(bpm: f64, line: Line) -> Result<f64, Invalid> {
    (bpm != 0.0)
        .then_some(bpm)
        .ok_or_else(|| line.refuse("a tempo cannot be 0"))
}

impl Walk<'_> {
    fn play_measure(&mut self, steps: &[(Line, Step)]) -> Result<(), Invalid> {
        let cells = steps
            .iter()
            .filter(|it| matches!(it.1, Step::Cell(_)))
            .count();
        let mut is_first = true;
        for &(line, ref step) in steps {
            match *step {
                Step::Cell(cell) => {
                    self.play_cell(cell, cells, std::mem::take(&mut is_first), line)?
                }
                Step::EndOfMeasure if cells == 0 => self.play_cell(Cell::Rest, 1, true, line)?,
                Step::EndOfMeasure => {}
                Step::Tempo(bpm) => self.bpm = check_tempo(bpm, line)?,
                Step::Measure(beats) => self.measure = beats,
                Step::Delay(seconds) => (self.time, self.grid_meter) = (self.time + seconds, None),
                Step::Scroll(speed) => self.timed.speeds.push((self.time, speed)),
                Step::GoGo(is_on) => self.set_gogo(is_on, line)?,
                Step::Lyric(ref text) => {
                    let mut cue = self.cue("lyric", self.time);
                    cue.data.insert("text".into(), (**text).into());
                    self.timed.add_cue(cue, line, self.tally)?;
                }
            }
        }
        Ok(())
    }

    fn play_cell(
        &mut self,
        cell: Cell,
        cells: usize,
        starts_bar: bool,
        line: Line,
    ) -> Result<(), Invalid> {
        self.mark_grid(starts_bar, line)?;
        if !matches!(cell, Cell::Rest) {
            self.end_roll()?;
        }
        match (cell.note(self.time), cell) {
            (Some(note), Cell::Roll { .. } | Cell::Balloon { .. }) => {
                self.roll = Some((line, note))
            }
            (Some(note), _) => self.timed.add_note(note, line)?,
            (None, _) => {}
        }
        self.time += self.measure / cells as f64 * 60.0 / self.bpm;
        Ok(())
    }

    /// Tells the grid of any change since the last cell.
    fn mark_grid(&mut self, starts_bar: bool, line: Line) -> Result<(), Invalid> {
        let (bpm, meter) = (self.bpm.abs(), whole_meter(self.measure));
        let is_new_bar = starts_bar && self.grid_meter != Some(meter);
        if is_new_bar || bpm != self.grid_bpm {
            let point = TempoPoint {
                starts_beat: starts_bar,
                starts_bar,
                ..TempoPoint::new(self.time, bpm, meter)
            };
            self.timed.set_tempo(point, line, self.tally)?;
            self.grid_bpm = bpm;
        }
        if starts_bar {
            self.grid_meter = (self.measure == f64::from(meter)).then_some(meter);
        }
        Ok(())
    }

    fn end_roll(&mut self) -> Result<(), Invalid> {
        let Some((line, mut note)) = self.roll.take() else {
            return Ok(());
        };
        note.length = self.time - note.beat;
        if note.length <= 0.0 {
            self.tally.add("rolls of no length left out", line);
            return Ok(());
        }
        self.timed.add_note(note, line)
    }

    fn set_gogo(&mut self, is_on: bool, line: Line) -> Result<(), Invalid> {
        if is_on {
            self.gogo_start.get_or_insert(self.time);
        } else if let Some(start) = self.gogo_start.take() {
            self.timed
                .add_cue(self.cue("gogo", start), line, self.tally)?;
        }
        Ok(())
    }

    /// A cue from `start` until now.
    fn cue(&self, name: &str, start: f64) -> Cue {
        Cue {
            beat: start,
            length: self.time - start,
            name: name.into(),
            ..Cue::default()
        }
    }
}
