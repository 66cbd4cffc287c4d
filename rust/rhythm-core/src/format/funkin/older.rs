//! The charts of the first game and of Psych Engine: one difficulty, in sections of a bar each.

use serde_json::Value;

use super::audio::{self, Cast};
use super::{ARROWS, Arrow, EVENTS_FILE, Reader, capitalized, list, name, number};
use crate::Invalid;
use crate::chart::{Data, Info};
use crate::format::grid::TempoPoint;
use crate::format::timed::Timed;
use crate::format::whole_meter;

/// Early versions of Psych Engine saved a note's kind as its place here.
const KINDS: [&str; 6] = [
    "",
    "Alt Animation",
    "Hey!",
    "Hurt Note",
    "GF Sing",
    "No Animation",
];

/// Most files wrap all that they hold in `song`, where the others have the title.
pub fn song_of(root: &Value) -> &Value {
    if root["song"].is_object() {
        &root["song"]
    } else {
        root
    }
}

pub fn read(song: &Value, reader: &mut Reader) -> Result<(), Invalid> {
    let mut timed = Timed::default();
    read_tempos(song, &mut timed, reader)?;
    read_sections(song, "", &mut timed, reader)?;
    let shared = reader.beside(EVENTS_FILE)?;
    read_sections(song_of(&shared), "events.json ", &mut timed, reader)?;

    let title = name(&song["song"]);
    let id = title.to_lowercase().replace(' ', "-");
    let mut info = Info {
        difficulty: difficulty(&reader.stem.to_lowercase(), &id),
        artist: name(&song["artist"]),
        charter: name(&song["charter"]),
        title,
        ..Info::default()
    };
    let cast = Cast {
        player: name(&song["player1"]),
        opponent: name(&song["player2"]),
        has_voices: song["needsVoices"] != false,
        ..Cast::default()
    };
    audio::find(&mut info, &id, &cast, reader);
    reader.add_chart(timed, info, &song["offset"], &song["speed"])
}

/// Only the name of the file tells it, as in `stairs-hard.json`.
fn difficulty(stem: &str, id: &str) -> String {
    let usual = || ["easy", "hard"].into_iter().find(|it| stem.ends_with(it));
    let after_id = stem.strip_prefix(id).and_then(|it| it.strip_prefix('-'));
    capitalized(after_id.or_else(usual).unwrap_or("normal"))
}

fn read_tempos(song: &Value, timed: &mut Timed, reader: &mut Reader) -> Result<(), Invalid> {
    let positive = |value: &Value| number(value).filter(|it| *it > 0.0);
    let mut bpm =
        positive(&song["bpm"]).ok_or_else(|| Invalid("bpm must be a number above 0".into()))?;
    timed.set_tempo(TempoPoint::new(0.0, bpm, 4), "bpm", &mut reader.tally)?;
    let (mut time, mut last) = (0.0, (bpm, 4.0));
    for (index, section) in list(&song["notes"]).iter().enumerate() {
        if section["changeBPM"] == true {
            bpm = positive(&section["bpm"]).unwrap_or(bpm);
        }
        let in_steps = || positive(&section["lengthInSteps"]).map(|steps| steps / 4.0);
        let beats = positive(&section["sectionBeats"])
            .or_else(in_steps)
            .unwrap_or(4.0);
        let meter = whole_meter(beats);
        if std::mem::replace(&mut last, (bpm, beats)) != (bpm, meter.into()) {
            timed.set_tempo(
                TempoPoint::new(time, bpm, meter),
                format_args!("notes[{index}]"),
                &mut reader.tally,
            )?;
        }
        time += beats * 60.0 / bpm;
    }
    Ok(())
}

/// `file` is the start of each place, and is empty for the chart's own. Another has only events.
fn read_sections(
    song: &Value,
    file: &str,
    timed: &mut Timed,
    reader: &mut Reader,
) -> Result<(), Invalid> {
    // Before Psych Engine 1.0, the first four keys are those of whoever the camera is on.
    let has_fixed_sides = name(&song["format"]).starts_with("psych_v1");
    for (index, section) in list(&song["notes"]).iter().enumerate() {
        let is_swapped = !has_fixed_sides && section["mustHitSection"] != true;
        for (row, note) in list(&section["sectionNotes"]).iter().enumerate() {
            let place = format_args!("{file}notes[{index}].sectionNotes[{row}]");
            let key = number(&note[1]);
            if key.is_some_and(|key| key < 0.0) {
                reader.add_event(
                    timed,
                    [&note[0], &note[2]],
                    values(&note[3], &note[4]),
                    place,
                )?;
            } else if file.is_empty() {
                let arrow = Arrow {
                    time: &note[0],
                    length: &note[2],
                    key: key.map(|key| (key as usize ^ if is_swapped { ARROWS } else { 0 }) as f64),
                    kind: kind(&note[3]),
                };
                reader.add_arrow(timed, arrow, place)?;
            }
        }
    }
    for (index, moment) in list(&song["events"]).iter().enumerate() {
        for event in list(&moment[1]) {
            let place = format_args!("{file}events[{index}]");
            reader.add_event(
                timed,
                [&moment[0], &event[0]],
                values(&event[1], &event[2]),
                place,
            )?;
        }
    }
    Ok(())
}

fn kind(stated: &Value) -> &str {
    let place = stated.as_u64().or(stated.as_bool().map(u64::from));
    let numbered = place.and_then(|it| KINDS.get(it as usize).copied());
    stated.as_str().or(numbered).unwrap_or_default()
}

fn values(first: &Value, second: &Value) -> Data {
    let both = [("value1", first), ("value2", second)].into_iter();
    let stated = both.filter(|(_, value)| !value.is_null());
    stated
        .map(|(key, value)| (key.into(), value.clone()))
        .collect()
}
