//! osu!'s timing points as a tempo map and scroll speeds.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rosu_map::section::timing_points::{
    ControlPoints, TimingPoint, TimingPoints, TimingPointsState,
};
use rosu_map::{DecodeBeatmap, DecodeState};

use super::sections::{Sections, without_spaces};
use crate::Invalid;
use crate::chart::{Chart, ScrollSpeed};
use crate::format::MAX_SECONDS;
use crate::format::speeds::{self, Steps};
use crate::format::tally::{Line, Tally};
use crate::tempo::{METER_RANGE, TempoChange, TempoMap, Timing};

/// A timing point that comes this little after a beat stretches it instead of adding another.
const STRETCH: f64 = 0.1;

/// The tempos at which beats are counted. Maps go far past them, but only to move their notes about.
pub const TEMPO_RANGE: RangeInclusive<f64> = 1.0..=10_000.0;

/// A point that sets the tempo.
#[derive(Clone, Copy)]
struct RedLine {
    time: f64,
    bpm: f64,
    /// The tempo as it is stated, which sets the scroll speed even outside [`TEMPO_RANGE`].
    stated_bpm: f64,
    meter: u32,
    starts_bar: bool,
}

pub struct Points {
    parsed: ControlPoints,
    /// At least one.
    red_lines: Vec<RedLine>,
    /// Slider velocity, by song time.
    velocities: Steps,
}

impl Points {
    pub fn read(sections: &Sections, tally: &mut Tally) -> Self {
        let (parsed, extreme_tempos) = parse(sections, tally);
        let to_red_line = |point: &TimingPoint| RedLine {
            time: sections.seconds(point.time),
            bpm: tidy(60_000.0 / point.beat_len),
            stated_bpm: (extreme_tempos.get(&point.time.to_bits()).copied())
                .unwrap_or_else(|| tidy(60_000.0 / point.beat_len)),
            meter: point.time_signature.numerator.get().min(*METER_RANGE.end()),
            starts_bar: !point.omit_first_bar_line,
        };
        let mut red_lines: Vec<RedLine> = Vec::new();
        for red_line in parsed.timing_points.iter().map(to_red_line) {
            red_lines.pop_if(|last| red_line.time - last.time < 1e-6);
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

    /// In osu! each red line restarts the beat, wherever it falls. Here beats count on, so the beat
    /// before a red line is fitted to end on it, and the notes after it are on whole beats again.
    pub fn tempo_map(&self) -> Result<TempoMap, Invalid> {
        let mut last = self.red_lines[0];
        let mut timing = Timing {
            first_beat: last.time,
            changes: vec![last.change(0.0, true)],
            ..Timing::default()
        };
        let mut last_beat = 0.0;
        for (index, &line) in self.red_lines.iter().enumerate().skip(1) {
            let exact = last_beat + (line.time - last.time) * last.bpm / 60.0;
            let next = self.red_lines.get(index + 1);
            let lasts_a_beat =
                next.is_none_or(|it| (it.time - line.time) * line.bpm / 60.0 > 1.0 - STRETCH);
            let whole = (exact - STRETCH)
                .ceil()
                .max(f64::floor(last_beat + 1e-6) + 1.0);
            let beat = if lasts_a_beat { whole } else { exact };
            if (beat - exact).abs() > 1e-6 {
                let from = f64::max(beat - 1.0, last_beat);
                let bpm = last.bpm * (beat - from) / (exact - from);
                match timing.changes.last_mut() {
                    Some(change) if change.beat == from => change.bpm = bpm,
                    _ => timing.changes.push(TempoChange::new(from, bpm)),
                }
            }
            let starts_bar = lasts_a_beat && line.starts_bar || line.meter != last.meter;
            timing.changes.push(line.change(beat, starts_bar));
            (last, last_beat) = (line, beat);
        }
        TempoMap::try_from(timing).map_err(|error| error.at("[TimingPoints]"))
    }

    pub fn scroll_speeds(&self, chart: &Chart, tally: &mut Tally) -> Vec<ScrollSpeed> {
        let tempos: Steps = self
            .red_lines
            .iter()
            .map(|it| (it.time, it.stated_bpm))
            .collect();
        let relative = speeds::relative_by_time(&tempos, chart.duration());
        let by_time = speeds::merge(&self.velocities, &relative, |a, b| a * b).into_iter();
        speeds::for_chart(
            by_time.map(|(time, speed)| (beat_at(&chart.tempo, time), speed)),
            tally,
        )
    }
}

impl RedLine {
    fn change(&self, beat: f64, starts_bar: bool) -> TempoChange {
        TempoChange {
            beats_per_bar: starts_bar.then_some(self.meter),
            ..TempoChange::new(beat, self.bpm)
        }
    }
}

pub fn beat_at(tempo: &TempoMap, time: f64) -> f64 {
    tidy(tempo.time_to_beat(time))
}

/// Drops the noise of division, so that 174 is not saved as 173.99999999999997.
fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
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
            tally.add(
                "tempos outside 1 to 10,000 BPM kept only as scroll speeds",
                line,
            );
            extreme_tempos.insert(time.to_bits(), bpm);
        }
        if number(2).is_some_and(|meter| meter > f64::from(*METER_RANGE.end())) {
            tally.add("meters brought down to 1,024", line);
        }
    }
    (TimingPoints::from(state).control_points, extreme_tempos)
}
