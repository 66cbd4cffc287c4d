//! The lines of one course as a list of steps, along one of its branches.

use super::command;
use crate::Invalid;
use crate::chart::{Extra, Note};
use crate::format::headers::Headers;
use crate::format::kinds::{BALLOON, BIG_RIM, BIG_SKIN, MINE, MINES_LEFT_OUT, ROLL};
use crate::format::tally::{Line, Tally};
use crate::format::text;
use crate::rules::MOST_ROLL_HITS;

/// The hits of a balloon that its course gives no number for.
const USUAL_HITS: u32 = 5;

pub enum Step {
    /// Each takes an equal share of its measure.
    Cell(Cell),
    /// The comma.
    EndOfMeasure,
    Tempo(f64),
    /// The length of a measure, in beats.
    Measure(f64),
    /// In seconds.
    Delay(f64),
    Scroll(f64),
    /// Whether the song's chorus, its go-go time, is on.
    GoGo(bool),
    Lyric(Box<str>),
}

#[derive(Clone, Copy)]
pub enum Cell {
    Rest,
    Hit {
        lane: u8,
        is_big: bool,
    },
    /// Both the skin and the rim.
    Both,
    Mine,
    Roll {
        is_big: bool,
    },
    Balloon {
        hits: u32,
    },
    EndOfRoll,
}

impl Cell {
    /// The note that begins in it, under the names that the drums example uses.
    pub fn note(self, start: f64) -> Option<Note> {
        let (lane, width, kind, datum) = match self {
            Self::Rest | Self::EndOfRoll => return None,
            Self::Hit {
                lane,
                is_big: false,
            } => (lane, 1, "", None),
            Self::Hit { lane: 0, .. } => (0, 1, BIG_SKIN, None),
            Self::Hit { lane, .. } => (lane, 1, BIG_RIM, None),
            Self::Both => (0, 2, BIG_SKIN, None),
            Self::Mine => (0, 2, MINE, None),
            Self::Roll { is_big } => (0, 2, ROLL, is_big.then(|| ("big".into(), true.into()))),
            Self::Balloon { hits } => (0, 1, BALLOON, Some(("hits".into(), hits.into()))),
        };
        Some(Note::new(start, lane.into(), 0.0).with_extra(Extra {
            kind: kind.into(),
            data: datum.into_iter().collect(),
            width,
            ..Extra::default()
        }))
    }
}

pub fn read<'a>(
    lines: impl Iterator<Item = (Line, &'a str)>,
    headers: &Headers,
    keeps_mines: bool,
    tally: &mut Tally,
) -> Result<Vec<(Line, Step)>, Invalid> {
    let mut branches = Branches::default();
    let mut cells = Cells::new(headers, keeps_mines);
    for (line, text) in lines {
        let Some((name, value)) = command(text) else {
            // The conditions of an exam, such as `EXAM1:g,95,100,m`, stand among the notes.
            let symbols = if text.contains(':') { "" } else { text };
            for symbol in symbols.chars().filter(|it| !it.is_whitespace()) {
                let step = match symbol {
                    ',' => Step::EndOfMeasure,
                    _ => Step::Cell(cells.read(symbol, branches.current, line, tally)?),
                };
                branches.push(line, step);
            }
            continue;
        };
        match name.as_str() {
            "BRANCHSTART" => {
                tally.add("branches where only a perfect player's way is kept", line);
                branches.fork(value);
            }
            "BRANCHEND" => branches.join(),
            "N" => branches.current = Some(0),
            "E" => branches.current = Some(1),
            "M" => branches.current = Some(2),
            _ => {
                if let Some(step) = read_command(&name, value, line, tally)? {
                    branches.push(line, step);
                }
            }
        }
    }
    branches.join();
    Ok(branches.kept)
}

fn read_command(
    name: &str,
    value: &str,
    line: Line,
    tally: &mut Tally,
) -> Result<Option<Step>, Invalid> {
    let number = |value| text::needed_number(&format!("#{name}"), value, line);
    let step = match name {
        "BPMCHANGE" => Step::Tempo(number(value)?),
        "DELAY" => Step::Delay(number(value)?),
        "MEASURE" => {
            let form = || line.refuse("#MEASURE must be a fraction, such as 3/4");
            let (count, unit) = value.split_once('/').ok_or_else(form)?;
            let beats = 4.0 * number(count)? / number(unit)?;
            Step::Measure(beats.is_finite().then_some(beats).ok_or_else(form)?)
        }
        "SCROLL" => match text::number(value) {
            Some(speed) => Step::Scroll(speed.abs()),
            None => {
                tally.add("slanted or unreadable scroll speeds left out", line);
                return Ok(None);
            }
        },
        "GOGOSTART" | "GOGOEND" => Step::GoGo(name == "GOGOSTART"),
        "LYRIC" => Step::Lyric(text::one_line(value).into()),
        "BARLINE" | "BARLINEON" | "BARLINEOFF" | "SECTION" | "LEVELHOLD" => return Ok(None),
        _ => {
            tally.add("commands such as #SUDDEN and #NEXTSONG left out", line);
            return Ok(None);
        }
    };
    Ok(Some(step))
}

/// The game picks the normal, expert or master branch of a fork by how well the player has done.
#[derive(Default)]
struct Branches {
    kept: Vec<(Line, Step)>,
    /// Those of the open fork, from normal to master.
    forked: [Vec<(Line, Step)>; 3],
    current: Option<usize>,
    /// How many of them, from master down, ask for more than all the notes.
    out_of_reach: usize,
}

impl Branches {
    fn push(&mut self, line: Line, step: Step) {
        let steps = self
            .current
            .map_or(&mut self.kept, |it| &mut self.forked[it]);
        steps.push((line, step));
    }

    /// A `condition` such as `p,75,90` gives the percentages that expert and master need.
    fn fork(&mut self, condition: &str) {
        self.join();
        let is_too_high = |part: &&str| text::number(part).is_some_and(|it| it > 100.0);
        if condition.starts_with(['p', 'P']) {
            self.out_of_reach = condition
                .rsplit(',')
                .take(2)
                .take_while(is_too_high)
                .count();
        }
    }

    fn join(&mut self) {
        let mut forked = std::mem::take(&mut self.forked);
        forked.reverse();
        forked.rotate_left(std::mem::take(&mut self.out_of_reach));
        (self.kept).extend(
            forked
                .into_iter()
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        );
        self.current = None;
    }
}

/// Reads symbols in the file's order, which is how balloons get their numbers.
struct Cells<'a> {
    /// The numbers for all branches, and for each.
    balloons: Option<std::str::Split<'a, char>>,
    branch_balloons: [Option<std::str::Split<'a, char>>; 3],
    is_rolling: bool,
    keeps_mines: bool,
}

impl<'a> Cells<'a> {
    fn new(headers: &Headers<'a>, keeps_mines: bool) -> Self {
        let list = |name| headers.value(name).map(|it| it.split(','));
        Self {
            balloons: list("BALLOON"),
            branch_balloons: ["BALLOONNOR", "BALLOONEXP", "BALLOONMAS"].map(list),
            is_rolling: false,
            keeps_mines,
        }
    }

    fn read(
        &mut self,
        symbol: char,
        branch: Option<usize>,
        line: Line,
        tally: &mut Tally,
    ) -> Result<Cell, Invalid> {
        let hit = |lane, is_big| Cell::Hit { lane, is_big };
        let mut left_out = |what| {
            tally.add(what, line);
            Cell::Rest
        };
        let cell = match (symbol.to_ascii_uppercase(), self.is_rolling) {
            ('0', _) | ('5' | '6' | '7' | 'D' | 'H' | 'I', true) => Cell::Rest,
            ('1', _) => hit(0, false),
            ('2', _) => hit(1, false),
            ('3' | 'A', _) => hit(0, true),
            ('4' | 'B', _) => hit(1, true),
            ('G', _) => Cell::Both,
            ('5' | 'I', _) => Cell::Roll { is_big: false },
            ('6' | 'H', _) => Cell::Roll { is_big: true },
            ('8', _) | ('9', true) => Cell::EndOfRoll,
            ('7' | '9' | 'D', _) => Cell::Balloon {
                hits: self.next_hits(branch, line, tally),
            },
            ('C', _) if self.keeps_mines => Cell::Mine,
            ('C', _) => left_out(MINES_LEFT_OUT),
            ('A'..='Z', _) => left_out("hidden and unknown notes left out"),
            _ => {
                return Err(line.refuse(format!("{symbol:?} is no note; a comment begins with //")));
            }
        };
        if !matches!(cell, Cell::Rest) {
            self.is_rolling = matches!(cell, Cell::Roll { .. } | Cell::Balloon { .. });
        }
        Ok(cell)
    }

    fn next_hits(&mut self, branch: Option<usize>, line: Line, tally: &mut Tally) -> u32 {
        let own = self.branch_balloons[branch.unwrap_or(0)].as_mut();
        let stated = own.or(self.balloons.as_mut()).and_then(Iterator::next);
        let Some(hits) = stated.and_then(text::number) else {
            tally.add("balloons with no number given 5 hits", line);
            return USUAL_HITS;
        };
        (hits as u32).clamp(1, MOST_ROLL_HITS)
    }
}
