//! What a song's folder adds to its notes: `song.ini`, the stems and the cover.

use std::collections::BTreeMap;

use super::INI;
use crate::Invalid;
use crate::chart::Info;
use crate::format::facts::Fact;
use crate::format::folder::Folder;
use crate::format::headers::Headers;
use crate::format::tally::Tally;
use crate::format::{check_seconds, text};

/// The names that the games look for, each with the header by which a `.chart` may give another.
const STEMS: [(&str, &str); 14] = [
    ("song", "MusicStream"),
    ("guitar", "GuitarStream"),
    ("rhythm", "RhythmStream"),
    ("bass", "BassStream"),
    ("keys", "KeysStream"),
    ("drums", "DrumStream"),
    ("drums_1", ""),
    ("drums_2", "Drum2Stream"),
    ("drums_3", "Drum3Stream"),
    ("drums_4", "Drum4Stream"),
    ("vocals", "VocalStream"),
    ("vocals_1", ""),
    ("vocals_2", ""),
    ("crowd", "CrowdStream"),
];
const COVERS: [&str; 4] = ["album.png", "album.jpg", "album.jpeg", "label.png"];
const FACTS: [Fact; 2] = [Fact::text("album", "album"), Fact::text("genre", "genre")];

/// Its values take the place of those in a `.chart`, as they do in the games.
pub fn read_ini<'a>(text: &'a str, headers: &mut Headers<'a>) -> Result<(), Invalid> {
    let mut is_song = true;
    for (line, text) in text::lines(text) {
        if let Some(name) = text.strip_prefix('[') {
            is_song = name
                .trim_end_matches(']')
                .trim()
                .eq_ignore_ascii_case("song");
        } else if let Some((key, value)) = text.split_once('=')
            && is_song
            && !value.trim().is_empty()
        {
            headers
                .set(key, value, line)
                .map_err(|error| error.at(INI))?;
        }
    }
    Ok(())
}

/// The song time of tick 0.
pub fn first_beat(headers: &Headers) -> Result<f64, Invalid> {
    let seconds = match headers.number("delay").map_err(|error| error.at(INI))? {
        Some(milliseconds) if milliseconds != 0.0 => milliseconds / 1000.0,
        _ => headers.number("Offset")?.unwrap_or(0.0),
    };
    check_seconds("with its delay or Offset, the first beat", seconds)
}

pub fn read_info(headers: &Headers, folder: &dyn Folder, tally: &mut Tally) -> Info {
    let mut stems = find_stems(headers, folder, tally);
    // A song with no backing track has all its music in another stem, which a miss must not mute.
    let main = STEMS.iter().find_map(|(name, _)| stems.remove(*name));
    let preview = match headers.get("preview_start_time") {
        Some(_) => headers.preview("preview_start_time", 0.001, tally),
        None => headers.preview("PreviewStart", 1.0, tally),
    };
    Info {
        title: headers.name(&["name"], tally),
        artist: headers.name(&["artist"], tally),
        charter: headers.name(&["charter", "frets"], tally),
        audio: main.unwrap_or_else(|| headers.name(&["MusicStream"], tally)),
        cover: COVERS
            .iter()
            .find_map(|it| folder.find(it))
            .unwrap_or_default(),
        data: headers.facts(&FACTS),
        preview,
        stems,
        ..Info::default()
    }
}

fn find_stems(
    headers: &Headers,
    folder: &dyn Folder,
    tally: &mut Tally,
) -> BTreeMap<String, String> {
    let mut stems = BTreeMap::new();
    for (name, header) in STEMS {
        let stated = || folder.find(headers.value(header)?);
        let file = folder.sound(name, tally).or_else(stated);
        if let Some(file) = file.filter(|file| stems.values().all(|it| it != file)) {
            stems.insert(name.to_owned(), file);
        }
    }
    for whole in ["drums", "vocals"] {
        if stems.contains_key(&format!("{whole}_1")) {
            stems.remove(whole);
        }
    }
    stems
}
