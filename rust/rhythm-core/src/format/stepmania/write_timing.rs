//! A chart's tempo map as StepMania's timing tags.

use std::collections::BTreeMap;

use super::tags::{self, TagSet, escape};
use super::timing::{Dialect, RowTiming};
use super::{beat_of, row_of};
use crate::Invalid;
use crate::chart::{Chart, Note};
use crate::format::WARP_BPM;
use crate::format::bank::is_sound_cue;
use crate::format::speeds;
use crate::format::tally::Tally;
use crate::format::text::written_name;
use crate::tempo::{BPM_RANGE, Pause, TempoMap};

/// A chart's timing on StepMania's rows.
pub struct Grid {
    pub tags: String,
    /// What a reader makes of the tags.
    pub timing: RowTiming,
    /// The beat on row 0. StepMania has no rows before that, so it may be a bar of the lead-in.
    origin: f64,
}

impl Grid {
    pub fn of(chart: &Chart, tally: &mut Tally) -> Result<Self, Invalid> {
        let first_note = chart.notes().first().map(|note| note.beat);
        let first_cue = chart.cues().first().map(|cue| cue.beat);
        let earliest = first_note.into_iter().chain(first_cue).fold(0.0, f64::min);
        let origin = (earliest / 4.0).floor() * 4.0;
        let marks = marks(chart, origin, tally);
        let build = |uses_warps| {
            let text = tempo_tags(&chart.tempo, origin, uses_warps)? + &marks;
            let mut tags = TagSet::default();
            tags::scan(&text).for_each(|tag| tags.keep(tag));
            let offset = tags.get("OFFSET");
            Ok(Self {
                timing: RowTiming::read(&tags, offset, Dialect::default(), &mut Tally::default())?,
                tags: text,
                origin,
            })
        };
        // A warp would swallow a note on its rows, where a very fast tempo does not.
        let grid: Self = build(true)?;
        let is_swallowed = |note: &Note| grid.timing.skips(grid.row(&chart.tempo, note.beat));
        if chart.notes().iter().any(is_swallowed) {
            build(false)
        } else {
            Ok(grid)
        }
    }

    /// The row that comes nearest in time to a beat of `tempo`.
    pub fn row(&self, tempo: &TempoMap, beat: f64) -> i64 {
        let (time, nearest) = (tempo.beat_to_time(beat), row_of(beat - self.origin));
        let microseconds_off = |row: &i64| ((self.time_of(*row) - time).abs() * 1e6) as u64;
        let rows = [nearest, (nearest - 1).max(0), nearest + 1];
        rows.into_iter()
            .min_by_key(microseconds_off)
            .unwrap_or(nearest)
    }

    pub fn time_of(&self, row: i64) -> f64 {
        self.timing.tempo.beat_to_time(beat_of(row))
    }
}

fn list<T: ToString>(name: &str, entries: impl IntoIterator<Item = (i64, T)>) -> String {
    let entry = |(row, value): (i64, T)| format!("{:.6}={}", beat_of(row), value.to_string());
    let entries: Vec<String> = entries.into_iter().map(entry).collect();
    format!("#{name}:{};\n", entries.join(",\n"))
}

fn tempo_tags(tempo: &TempoMap, origin: f64, uses_warps: bool) -> Result<String, Invalid> {
    let timing = tempo.timing();
    let by_row = |pauses: &[Pause]| {
        let mut rows = BTreeMap::new();
        for pause in pauses.iter().filter(|pause| pause.beat >= origin) {
            *rows.entry(row_of(pause.beat - origin)).or_insert(0.0) += pause.seconds;
        }
        rows
    };
    let delayed = timing.delays.iter().filter(|delay| delay.beat == origin);
    let offset = delayed.map(|delay| delay.seconds).sum::<f64>() - tempo.beat_to_time(origin);

    let (mut tempos, mut warps) = (tempos_by_row(tempo, origin)?, Vec::new());
    if uses_warps {
        for pair in tempos.windows(2).filter(|pair| pair[0].1 == WARP_BPM) {
            warps.push((pair[0].0, beat_of(pair[1].0 - pair[0].0)));
        }
        tempos.retain(|(row, _)| warps.binary_search_by_key(row, |warp| warp.0).is_err());
        tempos[0].0 = 0;
    }
    tempos.dedup_by_key(|tempo| tempo.1);

    let meters = timing.changes.iter().filter(|change| change.beat > origin);
    let meters = meters.filter_map(|it| Some((row_of(it.beat - origin), it.beats_per_bar?)));
    let meters: BTreeMap<i64, u32> = [(0, tempo.beats_per_bar_at(origin))]
        .into_iter()
        .chain(meters)
        .collect();
    Ok([
        format!("#OFFSET:{};\n", offset + 0.0),
        list("BPMS", tempos),
        list("STOPS", by_row(&timing.stops)),
        list("DELAYS", by_row(&timing.delays)),
        list("WARPS", warps),
        list(
            "TIMESIGNATURES",
            meters
                .into_iter()
                .map(|(row, beats)| (row, format!("{beats}=4"))),
        ),
    ]
    .concat())
}

/// Where the tempo changes between two rows, that one step gets a tempo of its own, so that
/// everything after it keeps its time.
fn tempos_by_row(tempo: &TempoMap, origin: f64) -> Result<Vec<(i64, f64)>, Invalid> {
    let unpaused = tempo.edited(|timing| {
        timing.stops.clear();
        timing.delays.clear();
    })?;
    let mut rows = vec![0];
    for change in tempo.timing().changes.iter().filter(|it| it.beat > origin) {
        let (beat, row) = (change.beat - origin, row_of(change.beat - origin));
        match beat - beat_of(row) {
            off if off.abs() < 1e-9 => rows.push(row),
            off if off > 0.0 => rows.extend([row, row + 1]),
            _ => rows.extend([row - 1, row]),
        }
    }
    rows.sort_unstable();
    rows.dedup();
    let fit = |(index, &row): (usize, &i64)| {
        let beat = origin + beat_of(row);
        let stated = tempo.bpm_at(beat + 1e-8);
        if rows.get(index + 1) != Some(&(row + 1)) {
            return (row, stated);
        }
        let seconds = unpaused.beat_to_time(beat + beat_of(1)) - unpaused.beat_to_time(beat);
        let is_even = (seconds - beat_of(1) * 60.0 / stated).abs() < 1e-9;
        let fitted = (beat_of(1) * 60.0 / seconds).clamp(*BPM_RANGE.start(), WARP_BPM);
        (row, if is_even { stated } else { fitted })
    };
    Ok(rows.iter().enumerate().map(fit).collect())
}

/// The scroll speeds and the cues.
fn marks(chart: &Chart, origin: f64, tally: &mut Tally) -> String {
    let row = |beat: f64| row_of(beat - origin).max(0);
    let mut scrolls = BTreeMap::from([(0, 1.0)]);
    if !chart.scroll_speeds().is_empty() {
        let end = chart.last_beat().unwrap_or(0.0).max(0.0);
        let wanted = chart
            .scroll_speeds()
            .iter()
            .map(|it| (it.beat, it.speed))
            .collect();
        let tempos = speeds::relative_by_beat(&chart.tempo, end);
        let needed = speeds::merge(&wanted, &tempos, |speed, bpm| speed / bpm);
        scrolls.extend(needed.into_iter().map(|(beat, speed)| (row(beat), speed)));
    }
    let speeds = chart.scroll_speeds().iter().map(|change| change.beat);
    for beat in speeds.chain(chart.cues().iter().map(|cue| cue.beat)) {
        if (origin + beat_of(row(beat)) - beat).abs() > 1e-6 {
            let what = "cues and scroll speeds moved to the nearest row";
            tally.add(what, format_args!("beat {beat}"));
        }
    }
    let mut labels = BTreeMap::new();
    for cue in chart.cues().iter().filter(|cue| !is_sound_cue(cue)) {
        if cue.length > 0.0 {
            tally.add(
                "cues that lost their length",
                format_args!("beat {}", cue.beat),
            );
        }
        let name = escape(&written_name(&cue.name, tally).replace([',', '='], " "));
        let replaced = labels.insert(row(cue.beat), name);
        if replaced.is_some() || !cue.data.is_empty() || cue.name.contains([',', '=']) {
            let what = "cues that lost their data, a comma, an equals sign or their row to another";
            tally.add(what, format_args!("beat {}", cue.beat));
        }
    }
    list("SCROLLS", scrolls) + &list("LABELS", labels)
}
