//! What a chart can have that no other game's file holds.

use std::collections::HashSet;

use super::facts::Fact;
use super::tally::Tally;
use crate::chart::{Chart, Note};

pub const KIND_OR_DATA: &str = "notes that lost their kind or data";

/// Counts all that is lost of a chart in any format, which holds the `facts` of its data.
pub fn count(chart: &Chart, facts: &[Fact], tally: &mut Tally) {
    for note in chart.notes() {
        let place = format_args!("beat {}", note.beat);
        if note.width() > 1 {
            tally.add("wide notes narrowed to their first lane", place);
        }
        if !note.path().is_empty() {
            tally.add("slides that now stay in their first lane", place);
        }
    }
    let info = &chart.info;
    let is_held =
        |key: &str| (facts.iter()).any(|it| it.key == key && it.written(&info.data).is_some());
    for key in (info.data.keys().filter(|key| !is_held(key))).chain(info.metadata.keys()) {
        tally.add("values of the chart's data and metadata left out", key);
    }
    for name in info.stems.keys() {
        tally.add("stems left out", name);
    }
    let cues = chart.cues().iter().map(|cue| cue.sound.as_str());
    let played: HashSet<&str> = chart.notes().iter().map(Note::sound).chain(cues).collect();
    for name in info
        .sounds
        .keys()
        .filter(|it| !played.contains(it.as_str()))
    {
        tally.add("sounds left out because no note or cue plays them", name);
    }
}

/// The file of the `sound` that is played on `beat`, if it has one whose name a format can hold.
pub fn sound_file<'a>(
    chart: &'a Chart,
    sound: &str,
    beat: f64,
    delimiters: &[char],
    tally: &mut Tally,
) -> Option<&'a str> {
    if sound.is_empty() {
        return None;
    }
    let file = chart
        .info
        .sounds
        .get(sound)
        .filter(|file| fits(file, delimiters));
    if file.is_none() {
        let what = "sounds left out for having no file, or punctuation in its name";
        tally.add(what, format_args!("beat {beat}"));
    }
    file.map(String::as_str)
}

/// Whether a file's name can stand between `delimiters`, and begins no comment.
pub fn fits(file: &str, delimiters: &[char]) -> bool {
    let breaks_out = |letter: char| letter.is_control() || delimiters.contains(&letter);
    !file.is_empty() && !file.contains(breaks_out) && !file.contains("//")
}
