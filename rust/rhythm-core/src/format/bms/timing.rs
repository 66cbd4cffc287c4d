//! The channels that change the tempo, stop the song and set the scroll speed.

use super::sheet::{Object, Sheet};
use crate::Invalid;
use crate::chart::{Chart, ScrollSpeed};
use crate::format::speeds::{self, Steps};
use crate::format::tally::Tally;
use crate::format::{MAX_SECONDS, text, whole_meter};
use crate::tempo::{BPM_RANGE, Pause, TempoChange, TempoMap, Timing};

const USUAL_BPM: f64 = 130.0;
/// A stop is stated in these parts of a beat.
const STOP_STEPS: f64 = 48.0;

pub fn tempo_map(sheet: &Sheet, tally: &mut Tally) -> Result<TempoMap, Invalid> {
    let mut bpm = sheet.headers.number("BPM")?.unwrap_or_else(|| {
        tally.add("missing tempos taken as 130 BPM", "#BPM");
        USUAL_BPM
    });
    Invalid::unless_within("#BPM", bpm, BPM_RANGE)
        .map_err(|error| error.at(sheet.headers.get("BPM").unwrap_or_default().0))?;
    let mut marks = meters(sheet);
    for object in &sheet.objects {
        let stated = match &object.channel {
            b"03" => str::from_utf8(&object.id)
                .ok()
                .and_then(|it| u8::from_str_radix(it, 16).ok())
                .map(f64::from),
            b"08" => look_up(sheet, "BPM", object)?,
            _ => continue,
        };
        match stated.filter(|it| BPM_RANGE.contains(it)) {
            Some(bpm) => marks.push((object.beat, Some(bpm), None)),
            None => tally.add(
                "unlisted, backward and unreadable tempos left out",
                object.line,
            ),
        }
    }
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut timing = Timing::default();
    for (beat, new_bpm, meter) in marks {
        bpm = new_bpm.unwrap_or(bpm);
        let replaced = timing.changes.pop_if(|last| last.beat == beat);
        let beats_per_bar = meter.or(replaced.and_then(|it| it.beats_per_bar));
        timing.changes.push(TempoChange {
            beat,
            bpm,
            beats_per_bar,
        });
    }
    let tempo = TempoMap::try_from(timing)?;

    let mut stops: Vec<Pause> = Vec::new();
    for object in sheet.objects.iter().filter(|it| it.channel == *b"09") {
        let Some(steps) = look_up(sheet, "STOP", object)? else {
            tally.add("unlisted stops left out", object.line);
            continue;
        };
        // A note after so long a stop refuses the file. If there is none, the stop does no harm.
        let seconds =
            (steps.abs() / STOP_STEPS * 60.0 / tempo.bpm_at(object.beat)).min(2.0 * MAX_SECONDS);
        stops.pop_if(|last| last.beat == object.beat);
        stops.push(Pause {
            beat: object.beat,
            seconds,
        });
    }
    tempo.edited(|timing| timing.stops = stops)
}

/// Where the meter changes, or a bar begins after one of no whole length. None changes the tempo.
fn meters(sheet: &Sheet) -> Vec<(f64, Option<f64>, Option<u32>)> {
    let (mut marks, mut last) = (Vec::new(), None);
    for &(beat, length) in &sheet.measures {
        let meter = whole_meter(length);
        if last.replace(length) != Some(f64::from(meter)) {
            marks.push((beat, None, Some(meter)));
        }
    }
    marks
}

fn look_up(sheet: &Sheet, table: &'static str, object: &Object) -> Result<Option<f64>, Invalid> {
    let read = |(line, value)| text::needed_number(&format!("#{table}"), value, line);
    sheet.entry(table, object.id).map(read).transpose()
}

pub fn scroll_speeds(sheet: &Sheet, chart: &Chart, tally: &mut Tally) -> Vec<ScrollSpeed> {
    let mut stated = Steps::new();
    for object in sheet.objects.iter().filter(|it| it.channel == *b"SC") {
        match look_up(sheet, "SCROLL", object) {
            Ok(Some(speed)) => stated.push((object.beat, speed)),
            _ => tally.add("unreadable scroll speeds left out", object.line),
        }
    }
    let relative = speeds::relative_by_beat(&chart.tempo, chart.last_beat().unwrap_or(0.0));
    speeds::for_chart(speeds::merge(&stated, &relative, |a, b| a * b), tally)
}
