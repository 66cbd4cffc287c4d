//! Clone Hero and Frets on Fire: a folder with `notes.chart` or `notes.mid`, `song.ini` and stems.
//!
//! Each instrument and difficulty is a chart, and each fret or drum is a lane.

mod chart_file;
mod midi_file;
mod part;
mod song_folder;

use super::headers::Headers;
use super::midi::{self, Score};
use super::overlaps::untangle;
use super::tally::Tally;
use super::{Input, Song, check_mark_count, check_seconds, set_marks, suit, text};
use crate::Invalid;
use crate::chart::Chart;
use part::Part;

const INI: &str = "song.ini";
const MAX_INI_BYTES: u64 = 1 << 20;

/// Whether a MIDI file is such a song's. Whoever asks for a track or for pitches means plain MIDI.
pub fn is_song(input: &Input) -> bool {
    let midi = &input.options.midi;
    input.name.eq_ignore_ascii_case("notes.mid")
        && (midi.track, &midi.pitches) == (None, &Default::default())
        && input.folder.find(INI).is_some()
}

pub fn read_midi(mut input: Input) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let ini = input
        .folder
        .text(INI, MAX_INI_BYTES, &mut tally)?
        .unwrap_or_default();
    let mut headers = Headers::default();
    song_folder::read_ini(&ini, &mut headers)?;
    let mut score = Score::read(&input.bytes()?, &mut tally)?;
    let parts = midi_file::read(&mut score, &headers, &mut tally);
    check_mark_count(score.markers.len())?;
    build(&input, &score, parts, &headers, tally)
}

pub fn read_chart(mut input: Input) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let text = text::decode(&input.bytes()?, &mut tally);
    let ini = input
        .folder
        .text(INI, MAX_INI_BYTES, &mut tally)?
        .unwrap_or_default();
    let mut headers = Headers::default();
    let (score, parts) = chart_file::read(&text, &mut headers, &mut tally)?;
    song_folder::read_ini(&ini, &mut headers)?;
    build(&input, &score, parts, &headers, tally)
}

fn build(
    input: &Input,
    score: &Score,
    mut parts: Vec<Part>,
    headers: &Headers,
    mut tally: Tally,
) -> Result<Song, Invalid> {
    parts.retain(|part| !part.gems.is_empty());
    parts.sort_by_key(|part| (part.instrument, part.difficulty));
    if parts.is_empty() {
        return Err(Invalid(
            "the file has no notes for a guitar, a bass, keys or drums".into(),
        ));
    }
    let start = song_folder::first_beat(headers)?;
    let tempo = midi::tempo_map(score, &mut tally)?.edited(|it| it.first_beat = start)?;
    let info = song_folder::read_info(headers, input.folder, &mut tally);
    let mut song = Song::default();
    for part in parts {
        let name = part.name();
        let build = || {
            let mut chart = Chart::new(part.lanes(), tempo.clone())?;
            chart.info = info.clone();
            part.describe(&mut chart.info, headers);
            suit(&mut chart.info, "guitar");
            let notes = part.into_notes(score);
            for note in &notes {
                check_seconds("a note", tempo.beat_to_time(note.end_beat()))?;
            }
            chart.set_notes(untangle(notes, &mut tally))?;
            set_marks(&mut chart, score.cues(), Vec::new(), &mut tally)?;
            song.push(chart)
        };
        build().map_err(|error| error.at(name))?;
    }
    song.warnings = tally.into_warnings();
    Ok(song)
}

/// The name of the part of the song that an event such as `[section Verse 1]` begins.
fn section(event: &str) -> Option<String> {
    let event = event.trim_matches(['[', ']']);
    let name = ["section ", "section_", "prc_"]
        .iter()
        .find_map(|it| event.strip_prefix(it));
    name.map(text::one_line)
}
