//! osu!'s timing points as a tempo map and scroll speeds.

use std::collections::HashMap;

use rosu_map::section::timing_points::{
    ControlPoints, TimingPoint, TimingPoints, TimingPointsState,
};
use rosu_map::{DecodeBeatmap, DecodeState};

use super::sections::{Sections, without_spaces};
use crate::Invalid;
use crate::chart::{Chart, ScrollSpeed};
use crate::format::MAX_SECONDS;
use crate::format::grid::{self, EXTREME_TEMPOS, SAME_TIME, TEMPO_RANGE, TempoPoint, tidy};
use crate::format::speeds::{self, Steps};
use crate::format::tally::{Line, Tally};
use crate::tempo::{METER_RANGE, TempoMap};

pub struct Points {
    parsed: ControlPoints,
    /// At least one.
    red_lines: Vec<TempoPoint>,
    /// Slider velocity, by song time.
    velocities: Steps,
}

impl Points {
    pub fn read(sections: &Sections, tally: &mut Tally) -> Self {
        let (parsed, extreme_tempos) = parse(sections, tally);
        let to_red_line = |point: &TimingPoint| TempoPoint {
            time: sections.seconds(point.time),
            bpm: tidy(60_000.0 / point.beat_len),
            stated_bpm: (extreme_tempos.get(&point.time.to_bits()).copied())
                .unwrap_or_else(|| tidy(60_000.0 / point.beat_len)),
            meter: point.time_signature.numerator.get().min(*METER_RANGE.end()),
            starts_beat: true,
            starts_bar: !point.omit_first_bar_line,
        };
        let mut red_lines: Vec<TempoPoint> = Vec::new();
        for red_line in parsed.timing_points.iter().map(to_red_line) {
            red_lines.pop_if(|last| red_line.time - last.time < SAME_TIME);
            red_lines.push(red_line);
        }
        if red_lines.is_empty() {
            tally.add("missing tempos taken as 60 BPM", "[TimingPoints]");
            red_lines.push(to_red_line(&TimingPoint::default()));
        }
        let velocities = parsed.effect_points.iter();
        let velocities = velocities.map(|point| (sections.seconds(point.time), point.scroll_speed));
        Self {
            velocities: velocities.collect(),
            red_lines,
            parsed,
        }
    }

    /// The milliseconds in which a slider that starts at this time of the file covers a beat's pixels.
    pub fn slider_beat(&self, time: f64) -> f64 {
        let (tempo, velocity) = (
            self.parsed.timing_point_at(time),
            self.parsed.difficulty_point_at(time),
        );
        tempo.map_or(TimingPoint::DEFAULT_BEAT_LEN, |point| point.beat_len)
            / velocity.map_or(1.0, |point| point.slider_velocity)
    }

    pub fn tempo_map(&self) -> Result<TempoMap, Invalid> {
        grid::tempo_map(&self.red_lines).map_err(|error| error.at("[TimingPoints]"))
    }

    pub fn scroll_speeds(&self, chart: &Chart, tally: &mut Tally) -> Vec<ScrollSpeed> {
        speeds::by_time_for_chart(&self.velocities, &self.red_lines, chart, tally)
    }
}

/// The points, and the tempos that rosu-map has brought within range, by the bits of their times.
fn parse(sections: &Sections, tally: &mut Tally) -> (ControlPoints, HashMap<u64, f64>) {
    const UNREADABLE: &str = "unreadable timing points left out";
    let mut lines: Vec<(f64, Line, String)> = Vec::with_capacity(sections.points.len());
    for &(line, text) in &sections.points {
        let text = without_spaces(text);
        let mut numbers = text.split(',').map(|field| field.parse::<f64>().ok());
        match (numbers.next().flatten(), numbers.next().flatten()) {
            (Some(time), _) if time.abs() > MAX_SECONDS * 1000.0 => {
                tally.add(
                    "timing points left out for being more than 24 hours away",
                    line,
                );
            }
            // A negative length is a velocity, whatever the line's later fields say.
            (Some(time), Some(length)) if length < 0.0 => {
                lines.push((time, line, format!("{time},{length},4,0,0,100,0")));
            }
            (Some(time), _) => lines.push((time, line, text.into_owned())),
            (None, _) => tally.add(UNREADABLE, line),
        }
    }
    // Out of order, each point would move all the others in rosu-map's lists.
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut state = TimingPointsState::create(sections.version);
    // It keeps scroll speeds only for a mode that has them.
    let _ = TimingPoints::parse_general(&mut state, "Mode:3");
    let (mut extreme_tempos, mut last_red_line) = (HashMap::new(), None);
    for (time, line, text) in lines {
        if TimingPoints::parse_timing_points(&mut state, &text).is_err() {
            tally.add(UNREADABLE, line);
            continue;
        }
        let field = |index: usize| text.split(',').nth(index);
        let number = |index| field(index).and_then(|it| it.parse::<f64>().ok());
        // Of two red lines at one time, the first counts.
        if field(6).is_some_and(|it| !it.starts_with('1'))
            || last_red_line.replace(time) == Some(time)
        {
            continue;
        }
        let bpm = 60_000.0 / number(1).unwrap_or(1000.0).max(1e-9);
        if !TEMPO_RANGE.contains(&bpm) {
            tally.add(EXTREME_TEMPOS, line);
            extreme_tempos.insert(time.to_bits(), bpm);
        }
        if number(2).is_some_and(|meter| meter > f64::from(*METER_RANGE.end())) {
            tally.add("meters brought down to 1,024", line);
        }
    }
    (TimingPoints::from(state).control_points, extreme_tempos)
}
