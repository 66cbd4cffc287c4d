//! Writing a chart as an osu!mania map.

use std::fmt::Write;

use super::{ARTIST_UNICODE, DRAIN_RATE, FACTS, TITLE_UNICODE, WIDTH};
use crate::Invalid;
use crate::chart::{Chart, Info, Note};
use crate::format::bank::is_sound_cue;
use crate::format::grid::TEMPO_RANGE;
use crate::format::kinds::{FAKE, MINE};
use crate::format::losses::{self, KIND_OR_DATA, sound_file};
use crate::format::speeds::{self, Steps};
use crate::format::tally::Tally;
use crate::format::text::written_name;
use crate::format::{WARP_BPM, Written, check_seconds};
use crate::tempo::TempoMap;

const GAME_LANES: usize = 18;
/// Past this many lanes the game divides them between two equal stages, and an odd one is lost.
const STAGE_LANES: usize = 10;
const OMIT_BAR_LINE: u8 = 8;

/// A chart as an `.osu` file. Its times are whole milliseconds, so a note moves by less than one.
pub fn write_osu(chart: &Chart) -> Result<Written, Invalid> {
    let (info, mut tally) = (&chart.info, Tally::default());
    let lanes = match chart.lanes() {
        lanes if (STAGE_LANES..GAME_LANES).contains(&lanes) => lanes.next_multiple_of(2),
        lanes => lanes,
    };
    let mut text = header(info, lanes, &mut tally);
    write_events(&mut text, chart, &mut tally);
    text += "\n[TimingPoints]\n";
    write_points(&mut text, chart, &mut tally);
    text += "\n[HitObjects]\n";
    for note in chart.notes() {
        let place = format_args!("beat {}", note.beat);
        if matches!(note.kind(), MINE | FAKE) {
            tally.add("mines and fakes left out", place);
            continue;
        }
        write_note(&mut text, chart, note, lanes).map_err(|error| error.at(place))?;
        text += sound_file(chart, note.sound(), note.beat, &[',', ':'], &mut tally).unwrap_or("");
        text.push('\n');
        if (note.extra.as_ref()).is_some_and(|it| !it.kind.is_empty() || !it.data.is_empty()) {
            tally.add(KIND_OR_DATA, place);
        }
    }
    for cue in chart.cues().iter().filter(|cue| !is_sound_cue(cue)) {
        tally.add("cues left out", format_args!("beat {}", cue.beat));
    }
    losses::count(chart, &FACTS, &mut tally);
    let timing = chart.tempo.timing();
    for pause in timing.stops.iter().chain(&timing.delays) {
        let what = "stops and delays through which the beat now runs on";
        tally.add(what, format_args!("beat {}", pause.beat));
    }
    if info.preview < 0.0 {
        tally.add("preview times before the audio left out", info.preview);
    }
    let mut warnings = tally.into_warnings();
    if lanes > chart.lanes() {
        let stated = chart.lanes();
        warnings.push(format!(
            "osu! has no game with {stated} lanes, so an empty one is added on the right"
        ));
    }
    if lanes > GAME_LANES {
        warnings.push(format!(
            "osu! plays at most {GAME_LANES} lanes, and this chart has {lanes}"
        ));
    }
    Ok(Written { text, warnings })
}

fn header(info: &Info, lanes: usize, tally: &mut Tally) -> String {
    let [title, artist, difficulty, audio, charter] = [
        &info.title,
        &info.artist,
        &info.difficulty,
        &info.audio,
        &info.charter,
    ]
    .map(|it| written_name(it, tally));
    let preview = if info.preview > 0.0 {
        (info.preview * 1000.0).round()
    } else {
        -1.0
    };
    let (mut metadata, mut settings) = (String::new(), String::new());
    for fact in FACTS {
        let usual = [(TITLE_UNICODE.key, &title), (ARTIST_UNICODE.key, &artist)];
        let usual = usual
            .iter()
            .find(|it| it.0 == fact.key)
            .map(|it| it.1.clone());
        if let Some(value) = fact.written(&info.data).or(usual) {
            let section = if fact.key == DRAIN_RATE.key {
                &mut settings
            } else {
                &mut metadata
            };
            let _ = writeln!(section, "{}:{value}", fact.tag);
        }
    }
    if info.level != 0.0 {
        let level = info.level.clamp(0.0, 10.0);
        if level != info.level {
            tally.add("levels brought within osu!'s 0 to 10", info.level);
        }
        let _ = writeln!(settings, "OverallDifficulty:{level}");
    }
    format!(
        "osu file format v14\n\n\
         [General]\nAudioFilename: {audio}\nPreviewTime: {preview}\nMode: 3\n\n\
         [Metadata]\nTitle:{title}\nArtist:{artist}\nCreator:{charter}\nVersion:{difficulty}\n{metadata}\n\
         [Difficulty]\nCircleSize:{lanes}\n{settings}ApproachRate:5\n\
         SliderMultiplier:1.4\nSliderTickRate:1\n"
    )
}

fn write_events(text: &mut String, chart: &Chart, tally: &mut Tally) {
    *text += "\n[Events]\n";
    let cover = &chart.info.cover;
    if losses::fits(cover, &['"']) {
        let _ = writeln!(text, "0,0,\"{cover}\",0,0");
    } else if !cover.is_empty() {
        tally.add("covers left out for the punctuation in their names", cover);
    }
    for cue in chart.cues() {
        if let Some(file) = sound_file(chart, &cue.sound, cue.beat, &['"'], tally) {
            let time = (chart.tempo.beat_to_time(cue.beat) * 1000.0).round() as i64;
            let _ = writeln!(text, "Sample,{time},0,\"{file}\",100");
        }
    }
}

/// All of a note's line but its last field, which is the file of its sound.
fn write_note(text: &mut String, chart: &Chart, note: &Note, lanes: usize) -> Result<(), Invalid> {
    let x = ((note.lane as f64 + 0.5) * WIDTH / lanes as f64).floor();
    let start = check_seconds("a note", chart.time_of(note))? * 1000.0;
    let end = check_seconds("a note", chart.end_time_of(note))? * 1000.0;
    let [first, last] = match [start.round(), end.round()] {
        // A hold of no length would come back as a tap.
        [first, last] if note.is_hold() && first == last => [start.floor(), start.floor() + 1.0],
        times => times,
    }
    .map(|time| time as i64);
    let _ = match note.is_hold() {
        true => write!(text, "{x},192,{first},128,0,{last}:0:0:0:0:"),
        false => write!(text, "{x},192,{first},1,0,0:0:0:0:"),
    };
    Ok(())
}

/// The time and beat of each red line. osu! has no pauses, so the beat is restarted after each, and
/// again on the next bar, to bring the editor's grid back.
fn red_lines(tempo: &TempoMap) -> Vec<(f64, f64)> {
    let timing = tempo.timing();
    let pauses = timing.stops.iter().chain(&timing.delays).map(|it| it.beat);
    let changes = timing.changes.iter().map(|change| change.beat);
    let mut beats: Vec<f64> = changes.chain(pauses).chain([0.0]).collect();
    let next_bar =
        |&beat: &f64| (!tempo.starts_bar(beat)).then(|| tempo.bar_to_beat(tempo.bar_at(beat) + 1));
    beats.extend(beats.iter().filter_map(next_bar).collect::<Vec<_>>());
    beats.sort_by(f64::total_cmp);
    beats.dedup();
    beats.retain(|&beat| tempo.bpm_at(beat) < WARP_BPM);

    let mut lines: Vec<(f64, f64)> = Vec::new();
    for beat in beats {
        let stops = &timing.stops[timing.stops.partition_point(|stop| stop.beat < beat)..];
        let stops = stops.iter().take_while(|stop| stop.beat == beat);
        let time = tempo.beat_to_time(beat) + stops.map(|stop| stop.seconds).sum::<f64>();
        lines.pop_if(|last| time - last.0 < 0.001);
        lines.push((time, beat));
    }
    lines
}

fn write_points(text: &mut String, chart: &Chart, tally: &mut Tally) {
    let tempo = &chart.tempo;
    let red_lines = red_lines(tempo);
    let bpm_at = |beat| {
        tempo
            .bpm_at(beat)
            .clamp(*TEMPO_RANGE.start(), *TEMPO_RANGE.end())
    };
    for change in (tempo.timing().changes.iter()).filter(|it| !TEMPO_RANGE.contains(&it.bpm)) {
        let what = "warps and tempos outside osu!'s 1 to 10,000 BPM, which lost their beats";
        tally.add(what, format_args!("beat {}", change.beat));
    }
    let tempos: Steps = red_lines.iter().map(|it| (it.0, bpm_at(it.1))).collect();
    let relative = speeds::relative_by_time(&tempos, chart.duration());
    let wanted = chart.scroll_speeds().iter();
    let wanted = wanted
        .map(|it| (tempo.beat_to_time(it.beat), it.speed))
        .collect();

    let mut red_lines = red_lines.into_iter().peekable();
    let mut velocity = 1.0;
    for (time, needed) in speeds::merge(&wanted, &relative, |speed, bpm| speed / bpm) {
        let milliseconds = (time * 1e12).round() / 1e9 + 0.0;
        if let Some((_, beat)) = red_lines.next_if(|line| line.0 <= time) {
            let (length, meter) = (60_000.0 / bpm_at(beat), tempo.beats_per_bar_at(beat));
            let effects = if tempo.starts_bar(beat) {
                0
            } else {
                OMIT_BAR_LINE
            };
            let _ = writeln!(text, "{milliseconds},{length},{meter},0,0,100,1,{effects}");
            velocity = 1.0;
        }
        let allowed = needed.clamp(0.01, 10.0);
        if (allowed - needed).abs() > 1e-5 {
            let place = format_args!("{time:.3} s");
            tally.add("scroll speeds brought within osu!'s 0.01 to 10", place);
        }
        if (allowed - velocity).abs() > 1e-9 {
            velocity = allowed;
            let _ = writeln!(text, "{milliseconds},{},4,0,0,100,0,0", -100.0 / velocity);
        }
    }
}
