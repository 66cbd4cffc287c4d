//! The charts of version 0.3 and later: every difficulty in `song-chart.json`, and the tempo and
//! the names in `song-metadata.json`.

use serde_json::Value;

use super::audio::{self, Cast};
use super::{Arrow, Reader, capitalized, list, name, number, seconds};
use crate::Invalid;
use crate::chart::{Data, Info};
use crate::format::grid::TempoPoint;
use crate::format::timed::Timed;
use crate::format::{check_chart_count, facts, whole_meter};

const USUAL_BPM: f64 = 100.0;

pub fn read(root: &Value, reader: &mut Reader) -> Result<(), Invalid> {
    let lists = root["notes"].as_object().into_iter().flatten();
    let mut difficulties: Vec<_> = lists.filter(|(_, notes)| notes.is_array()).collect();
    if difficulties.is_empty() {
        return Ok(());
    }
    check_chart_count(difficulties.len())?;
    // A remix has its name after that of its song, as in `stairs-chart-erect.json`.
    let stem = reader.stem.to_lowercase();
    let (id, remix) = stem.rsplit_once("-chart").unwrap_or((&stem, ""));
    let file = format!("{id}-metadata{remix}.json");
    let metadata = reader.beside(&file)?;
    let play = &metadata["playData"];
    let order = list(&play["difficulties"]);
    difficulties.sort_by_cached_key(|(name, notes)| {
        let listed = order.iter().take(1024).position(|it| it == *name);
        (listed.unwrap_or(usize::MAX), list(notes).len())
    });

    let mut shared = Timed::default();
    read_tempos(&metadata, &file, &mut shared, reader)?;
    for (index, event) in list(&root["events"]).iter().enumerate() {
        let data = match &event["v"] {
            Value::Object(data) => data.clone(),
            Value::Null => Data::new(),
            value => Data::from_iter([("value".into(), value.clone())]),
        };
        reader.add_event(
            &mut shared,
            [&event["t"], &event["e"]],
            data,
            format_args!("events[{index}]"),
        )?;
    }
    let info = read_info(&metadata, id, remix, reader);
    for (difficulty, notes) in difficulties {
        let (mut timed, mut info) = (shared.clone(), info.clone());
        info.difficulty = capitalized(difficulty);
        info.level = facts::level(Some(&play["ratings"][difficulty].to_string()));
        for (index, note) in list(notes).iter().enumerate() {
            let arrow = Arrow {
                time: &note["t"],
                length: &note["l"],
                key: number(&note["d"]),
                kind: note["k"].as_str().unwrap_or_default(),
            };
            reader.add_arrow(
                &mut timed,
                arrow,
                format_args!("{} note {index}", info.difficulty),
            )?;
        }
        let speeds = &root["scrollSpeed"];
        let speed = speeds.get(difficulty).unwrap_or(&speeds["default"]);
        reader.add_chart(timed, info, &metadata["offsets"]["instrumental"], speed)?;
    }
    Ok(())
}

fn read_tempos(
    metadata: &Value,
    file: &str,
    timed: &mut Timed,
    reader: &mut Reader,
) -> Result<(), Invalid> {
    let mut points = Vec::new();
    for (index, change) in list(&metadata["timeChanges"]).iter().enumerate() {
        let [count, unit] = ["n", "d"].map(|key| number(&change[key]).unwrap_or(4.0));
        let time = seconds(&change["t"]).unwrap_or(0.0).max(0.0);
        match number(&change["bpm"]).filter(|bpm| *bpm > 0.0) {
            Some(bpm) => points.push((
                TempoPoint::new(time, bpm, whole_meter(4.0 * count / unit)),
                index,
            )),
            None => (reader.tally).add(
                "unreadable tempos left out",
                format_args!("timeChanges[{index}]"),
            ),
        }
    }
    points.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    for (point, index) in points {
        timed.set_tempo(
            point,
            format_args!("timeChanges[{index}]"),
            &mut reader.tally,
        )?;
    }
    if !timed.has_tempo() {
        // The notes are stated by time, so they are right at any tempo.
        reader.tally.note([format!(
            "{file} is missing or has no tempo, so 100 BPM is taken"
        )]);
        timed.set_tempo(TempoPoint::new(0.0, USUAL_BPM, 4), file, &mut reader.tally)?;
    }
    Ok(())
}

fn read_info(metadata: &Value, id: &str, remix: &str, reader: &mut Reader) -> Info {
    let characters = &metadata["playData"]["characters"];
    let singer = |voices: &str, character: &str| {
        name(
            list(&characters[voices])
                .first()
                .unwrap_or(&characters[character]),
        )
    };
    let cast = Cast {
        player: singer("playerVocals", "player"),
        opponent: singer("opponentVocals", "opponent"),
        instrumental: name(&characters["instrumental"]),
        remix: remix.trim_start_matches('-').into(),
        has_voices: true,
    };
    for (singer, offset) in metadata["offsets"]["vocals"]
        .as_object()
        .into_iter()
        .flatten()
    {
        if number(offset).is_some_and(|it| it != 0.0) {
            reader
                .tally
                .add("offsets of voices left out", capitalized(singer));
        }
    }
    let mut info = Info {
        title: name(&metadata["songName"]),
        artist: name(&metadata["artist"]),
        charter: name(&metadata["charter"]),
        ..Info::default()
    };
    audio::find(&mut info, id, &cast, reader);
    info
}
