//! `.chart`: sections in braces, whose lines read `tick = N fret length` and the like.

use super::part::{Controller, DIFFICULTIES, Gem, INSTRUMENTS, OTHER_PARTS, Part};
use super::section;
use crate::Invalid;
use crate::chart::check_note_count;
use crate::format::headers::Headers;
use crate::format::midi::Score;
use crate::format::tally::{Line, Tally};
use crate::format::{check_mark_count, text};
use crate::tempo::BPM_RANGE;

const USUAL_RESOLUTION: f64 = 192.0;
const STAR_POWER: u64 = 2;

enum Section {
    Song,
    Sync,
    Events,
    /// By its place among the parts.
    Part(usize),
    Other,
}

pub fn read<'a>(
    text: &'a str,
    headers: &mut Headers<'a>,
    tally: &mut Tally,
) -> Result<(Score, Vec<Part>), Invalid> {
    let (mut score, mut parts, mut open) = (Score::default(), Vec::new(), None);
    for (line, text) in text::lines(text) {
        if let Some(name) = text.strip_prefix('[').and_then(|it| it.split_once(']')) {
            open = Some((line, begin_section(name.0.trim(), &mut parts, line, tally)));
        } else if text == "}" {
            open = None;
        } else if let (Some((_, section)), Some((key, value))) = (&open, text.split_once('=')) {
            let tick = key.trim().parse::<u64>().ok();
            let (code, rest) = value
                .trim()
                .split_once(char::is_whitespace)
                .unwrap_or_default();
            let code = code.to_ascii_uppercase();
            match *section {
                Section::Song => headers.set(key, unquoted(value), line)?,
                Section::Sync => read_sync(tick, &code, rest, &mut score, line, tally)?,
                Section::Events => score
                    .markers
                    .extend(tick.zip(self::section(unquoted(rest)))),
                Section::Part(index) => {
                    let part = &mut parts[index];
                    if tick
                        .and_then(|tick| read_event(tick, &code, rest, part))
                        .is_none()
                    {
                        tally.add("unreadable notes left out", line);
                    }
                    check_note_count(part.gems.len().max(part.stars.len()))
                        .map_err(|it| it.at(line))?;
                }
                Section::Other => {}
            }
            let marks = score.tempos.len() + score.meters.len() + score.markers.len();
            check_mark_count(marks).map_err(|error| error.at(line))?;
        } else if open.is_some() && text != "{" {
            tally.add("unreadable lines left out", line);
        }
    }
    if let Some((line, _)) = open {
        return Err(line.refuse("the file is cut off before this section's closing }"));
    }
    if !score.tempos.contains_key(&0) {
        tally.add("missing tempos taken as 120 BPM", "[SyncTrack]");
    }
    let resolution = headers.number("Resolution")?.unwrap_or(USUAL_RESOLUTION);
    score.ticks_per_beat = Invalid::unless_within("Resolution", resolution, 1.0..=1e9)
        .map_err(|error| error.at(headers.get("Resolution").unwrap_or_default().0))?;
    Ok((score, parts))
}

fn unquoted(value: &str) -> &str {
    let value = value.trim();
    value
        .strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'))
        .unwrap_or(value)
}

fn begin_section(name: &str, parts: &mut Vec<Part>, line: Line, tally: &mut Tally) -> Section {
    let name = name.to_lowercase();
    match name.as_str() {
        "song" => return Section::Song,
        "synctrack" => return Section::Sync,
        "events" => return Section::Events,
        _ => {}
    }
    let named = DIFFICULTIES
        .iter()
        .enumerate()
        .find_map(|(difficulty, it)| {
            let rest = name.strip_prefix(&it.to_lowercase())?;
            let instrument = INSTRUMENTS
                .iter()
                .position(|it| it.section.eq_ignore_ascii_case(rest))?;
            Some((instrument, difficulty))
        });
    let Some((instrument, difficulty)) = named else {
        tally.add(OTHER_PARTS, line);
        return Section::Other;
    };
    let known = parts
        .iter()
        .position(|it| (it.instrument, it.difficulty) == (instrument, difficulty));
    Section::Part(known.unwrap_or_else(|| {
        parts.push(Part {
            instrument,
            difficulty,
            ..Part::default()
        });
        parts.len() - 1
    }))
}

fn read_sync(
    tick: Option<u64>,
    code: &str,
    rest: &str,
    score: &mut Score,
    line: Line,
    tally: &mut Tally,
) -> Result<(), Invalid> {
    let mut numbers = rest.split_whitespace().map(|it| it.parse::<u64>().ok());
    match (code, tick.zip(numbers.next().flatten())) {
        ("B", Some((tick, thousandths))) if BPM_RANGE.contains(&(thousandths as f64 / 1000.0)) => {
            score.tempos.insert(tick, thousandths as f64 / 1000.0);
        }
        ("B", _) => {
            return Err(
                line.refuse("a tempo must be in whole thousandths of a BPM, as in 0 = B 120000")
            );
        }
        ("TS", Some((tick, count))) => {
            let [count, halvings] = [count, numbers.next().flatten().unwrap_or(2)]
                .map(|it| it.min(u32::MAX.into()) as u32);
            score.set_meter(tick, count, halvings, line, tally);
        }
        // An anchor matters only to an editor.
        ("A", _) => {}
        _ => tally.add("unreadable tempos and meters left out", line),
    }
    Ok(())
}

/// Gives nothing if the event cannot be read.
fn read_event(start: u64, code: &str, rest: &str, part: &mut Part) -> Option<()> {
    if code == "E" {
        return Some(());
    }
    let mut numbers = rest.split_whitespace().map(|it| it.parse::<u64>().ok());
    let (number, length) = (numbers.next()??, numbers.next()??);
    let lane = match (code, part.controller(), number) {
        ("N", _, 0..=4) | ("N", Controller::Drums, 5) => Some(number as usize),
        ("N", Controller::SixFrets, 8) => Some(5),
        ("N", Controller::FiveFrets | Controller::SixFrets, 7) => None,
        ("S", _, STAR_POWER) => {
            part.stars.push(start..start.saturating_add(length));
            return Some(());
        }
        // The others say how a note is strummed or struck, or mark a phrase.
        ("N" | "S", ..) => return Some(()),
        _ => return None,
    };
    part.gems.push(Gem {
        start,
        length,
        lane,
    });
    Some(())
}
