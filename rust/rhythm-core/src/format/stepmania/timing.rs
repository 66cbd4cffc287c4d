//! StepMania's timing tags as a tempo map.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::limits::{Limit, check_finite};
use super::lists::{self, List, UNREADABLE};
use super::tags::{Tag, TagSet};
use super::warps::{self, Spans};
use super::{beat_of, row_of};
use crate::Invalid;
use crate::chart::{Chart, Cue, Data, ScrollSpeed};
use crate::format::speeds::{self, Steps};
use crate::format::tally::{Line, Tally};
use crate::format::{JOINED_BARS, WARP_BPM, beats_per_bar, check_seconds, text};
use crate::tempo::{BEAT_RANGE, BPM_RANGE, Pause, TempoChange, TempoMap, Timing};

/// A chart that states any of these uses none of the song's.
pub const LISTS: [&str; 11] = [
    "BPMS",
    "STOPS",
    "DELAYS",
    "WARPS",
    "FAKES",
    "TIMESIGNATURES",
    "SCROLLS",
    "SPEEDS",
    "LABELS",
    "TICKCOUNTS",
    "COMBOS",
];
const DEFAULT_BPM: f64 = 60.0;
const IGNORED: &str = "negative timing entries left out, as StepMania does";

/// What differs between versions of the format.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    pub runs_backwards: bool,
    pub warps_state_their_end: bool,
}

pub struct RowTiming {
    pub tempo: TempoMap,
    pub cues: Vec<Cue>,
    scrolls: Steps,
    warps: Spans,
    fakes: Spans,
    paused_rows: BTreeSet<i64>,
    limit: Limit,
}

pub fn is_stated_in(tags: &TagSet) -> bool {
    LISTS.iter().any(|name| tags.get(name).is_some())
}

impl RowTiming {
    pub fn read(
        tags: &TagSet,
        offset: Option<&Tag>,
        dialect: Dialect,
        tally: &mut Tally,
    ) -> Result<Self, Invalid> {
        let mut first_beat = 0.0 - lists::number(offset, tally).unwrap_or(0.0);
        let offset_line = offset.map_or(Line(1), |tag| tag.line);
        check_seconds("#OFFSET", first_beat).map_err(|error| error.at(offset_line))?;
        let mut limit = Limit::default();
        let mut tempos = read_tempos(tags, dialect, &mut limit, tally)?;
        let mut stops = lists::numbers(tags.get("STOPS"), tally)?;
        let mut delays = lists::numbers(tags.get("DELAYS"), tally)?;
        for (pauses, rows_later) in [(&mut stops, 1), (&mut delays, 0)] {
            pauses.retain(|_, pause| pause.0 != 0.0);
            limit.take_out(pauses, rows_later, tally, |seconds| {
                check_seconds("the end of a pause", check_finite(seconds)?.max(0.0))
            });
        }
        let mut warps = read_spans(tags, "WARPS", dialect.warps_state_their_end, tally)?;
        let mut fakes = read_spans(tags, "FAKES", false, tally)?;
        if dialect.runs_backwards {
            // A stop before the first beat only moves that beat.
            first_beat += stops
                .extract_if(..0, |_, _| true)
                .map(|(_, stop)| stop.0)
                .sum::<f64>();
            warps.extend(warps::from_reversals(&mut tempos, &mut stops));
        }
        // A warp without end is the end of the chart, and must not set beats racing for ever.
        fakes.extend(warps.extract_if(.., |warp| beat_of(warp.end) > *BEAT_RANGE.end()));
        drop_negatives(&mut stops, tally);
        drop_negatives(&mut delays, tally);

        let warps = Spans::new(warps);
        take_out_slow_tempos(&mut tempos, &warps, &mut limit, tally);
        let to_pauses = |list: &List<f64>| {
            let pause = |(&row, &(seconds, _))| Pause {
                beat: beat_of(row),
                seconds,
            };
            list.iter().map(pause).collect()
        };
        let timing = Timing {
            first_beat,
            changes: changes(&tempos, &read_meters(tags, tally)?, &warps),
            stops: to_pauses(&stops),
            delays: to_pauses(&delays),
        };
        let tempo_line = tags.get("BPMS").map_or(offset_line, |tag| tag.line);
        let tempo = TempoMap::try_from(timing).map_err(|error| error.at(tempo_line))?;
        warn_of_unused(tags, tally)?;
        Ok(Self {
            cues: read_labels(tags, tally)?,
            scrolls: read_scrolls(tags, tally)?,
            tempo,
            limit,
            warps,
            fakes: Spans::new(fakes),
            paused_rows: stops.into_keys().chain(delays.into_keys()).collect(),
        })
    }

    /// Refuses a note on `row` if it is behind a value that was left out for being extreme.
    pub fn check_row(&self, row: i64) -> Result<(), Invalid> {
        self.limit.check(row)
    }

    /// Whether a note that starts on `row` is not played.
    pub fn skips(&self, row: i64) -> bool {
        self.fakes.contains(row) || self.warps_over(row)
    }

    /// Whether a note on this row is not even seen.
    pub fn warps_over(&self, row: i64) -> bool {
        self.warps.contains(row) && !self.paused_rows.contains(&row)
    }

    /// A chart without `#SCROLLS` of its own scrolls evenly, whatever its tempo does.
    pub fn scroll_speeds(&self, chart: &Chart, tally: &mut Tally) -> Vec<ScrollSpeed> {
        if self.scrolls.iter().all(|scroll| scroll.1 == 1.0) {
            return Vec::new();
        }
        let end = chart.last_beat().unwrap_or(0.0).max(0.0);
        let tempos = speeds::relative_by_beat(&self.tempo, end);
        let merged = speeds::merge(&self.scrolls, &tempos, |a, b| a * b);
        speeds::for_chart(merged.into_iter().take_while(|step| step.0 <= end), tally)
    }
}

fn drop_negatives(list: &mut List<f64>, tally: &mut Tally) {
    for (_, (_, line)) in list.extract_if(.., |&row, entry| row < 0 || entry.0 < 0.0) {
        tally.add(IGNORED, line);
    }
}

/// The tempos from row 0 on, with one on that row.
fn read_tempos(
    tags: &TagSet,
    dialect: Dialect,
    limit: &mut Limit,
    tally: &mut Tally,
) -> Result<List<f64>, Invalid> {
    let mut tempos = lists::numbers(tags.get("BPMS"), tally)?;
    limit.take_out(&mut tempos, 1, tally, check_finite);
    for (_, (_, line)) in tempos.extract_if(.., |_, tempo| tempo.0 == 0.0) {
        tally.add("tempos of 0 left out", line);
    }
    if !dialect.runs_backwards {
        drop_negatives(&mut tempos, tally);
    }
    let mut later = tempos.split_off(&1);
    let first = tempos
        .values()
        .next_back()
        .or(later.values().next())
        .copied();
    let first = first.unwrap_or_else(|| {
        tally.add("missing tempos taken as 60 BPM", "#BPMS");
        (DEFAULT_BPM, Line(1))
    });
    later.insert(0, first);
    Ok(later)
}

/// A tempo that is too slow for a map moves only the notes after the first row that it is not warped over.
fn take_out_slow_tempos(
    tempos: &mut List<f64>,
    warps: &Spans,
    limit: &mut Limit,
    tally: &mut Tally,
) {
    let mut slow = tempos.clone();
    slow.retain(|_, tempo| tempo.0 < *BPM_RANGE.start());
    for (row, (bpm, line)) in slow {
        let until = tempos.range(row + 1..).next().map_or(i64::MAX, |it| *it.0);
        let felt = warps.first_row_outside(row);
        if let (true, Err(refusal)) = (
            felt < until,
            Invalid::unless_within("a tempo", bpm, BPM_RANGE),
        ) {
            limit.add(felt + 1, refusal, line, tally);
        }
        tempos.remove(&row);
    }
}

fn read_spans(
    tags: &TagSet,
    name: &str,
    states_end: bool,
    tally: &mut Tally,
) -> Result<Vec<Range<i64>>, Invalid> {
    let mut spans = lists::finite_numbers(tags.get(name), tally)?;
    drop_negatives(&mut spans, tally);
    let to_range = |(start, (beats, _))| match row_of(beats) {
        end if states_end && end > start => start..end,
        rows => start..rows.saturating_add(start),
    };
    Ok(spans.into_iter().map(to_range).collect())
}

fn read_meters(tags: &TagSet, tally: &mut Tally) -> Result<BTreeMap<i64, u32>, Invalid> {
    let mut meters = BTreeMap::new();
    for (row, (text, line)) in lists::texts(tags.get("TIMESIGNATURES"), tally)? {
        let mut numbers = text
            .split('=')
            .map(|it| it.trim().parse().unwrap_or(0.0) as u32);
        let stated = numbers.next().zip(numbers.next()).filter(|_| row >= 0);
        let Some((beats, is_joined)) = stated.and_then(|(count, unit)| beats_per_bar(count, unit))
        else {
            tally.add(UNREADABLE, line);
            continue;
        };
        if is_joined {
            tally.add(JOINED_BARS, line);
        }
        // Every file opens with this, which says nothing.
        if (row, beats) != (0, 4) {
            meters.insert(row, beats);
        }
    }
    Ok(meters)
}

fn read_labels(tags: &TagSet, tally: &mut Tally) -> Result<Vec<Cue>, Invalid> {
    let mut labels = lists::texts(tags.get("LABELS"), tally)?;
    // The editor puts this one in every file.
    labels.retain(|&row, label| (row, label.0) != (0, "Song Start"));
    let to_cue = |(row, (name, line))| Cue {
        beat: beat_of(row),
        name: text::name(name, line, tally),
        data: Data::new(),
        ..Cue::default()
    };
    Ok(labels.into_iter().map(to_cue).collect())
}

/// Warns of the entries of the lists that are not used, unless they have their usual value.
fn warn_of_unused(tags: &TagSet, tally: &mut Tally) -> Result<(), Invalid> {
    for (name, usual, warning) in [
        ("SPEEDS", 1.0, "#SPEEDS entries left out"),
        ("COMBOS", 1.0, "#COMBOS entries left out"),
        ("TICKCOUNTS", 4.0, "#TICKCOUNTS entries left out"),
    ] {
        for (text, line) in lists::texts(tags.get(name), tally)?.into_values() {
            if text.split('=').next().and_then(|it| it.trim().parse().ok()) != Some(usual) {
                tally.add(warning, line);
            }
        }
    }
    Ok(())
}

fn read_scrolls(tags: &TagSet, tally: &mut Tally) -> Result<Steps, Invalid> {
    let scrolls = lists::finite_numbers(tags.get("SCROLLS"), tally)?;
    for (_, line) in scrolls.values().filter(|scroll| scroll.0 < 0.0) {
        tally.add("backward #SCROLLS entries made to stand still", line);
    }
    Ok(scrolls
        .into_iter()
        .map(|(row, it)| (beat_of(row), it.0))
        .collect())
}

fn changes(tempos: &List<f64>, meters: &BTreeMap<i64, u32>, warps: &Spans) -> Vec<TempoChange> {
    let edges = warps.0.iter().flat_map(|warp| [&warp.start, &warp.end]);
    let rows: BTreeSet<i64> = tempos
        .keys()
        .chain(meters.keys())
        .chain(edges)
        .chain([&0])
        .copied()
        .collect();
    let mut bpm = tempos.values().next().map_or(DEFAULT_BPM, |first| first.0);
    let mut changes = Vec::new();
    // The first tempo also holds through the lead-in, which a warp's would skip.
    if warps.contains(0) {
        changes.push(TempoChange::new(-4.0, bpm.min(WARP_BPM)));
    }
    for row in rows {
        bpm = tempos.get(&row).map_or(bpm, |tempo| tempo.0);
        let change = TempoChange {
            beat: beat_of(row),
            bpm: if warps.contains(row) {
                WARP_BPM
            } else {
                bpm.min(WARP_BPM)
            },
            beats_per_bar: meters.get(&row).copied(),
        };
        if change.beats_per_bar.is_some()
            || changes.last().is_none_or(|last| last.bpm != change.bpm)
        {
            changes.push(change);
        }
    }
    changes
}
