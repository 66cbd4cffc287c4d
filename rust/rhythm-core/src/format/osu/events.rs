//! The background and the sounds of a map's storyboard.

use super::sections::Sections;
use crate::chart::Cue;
use crate::files::names::is_picture;
use crate::format::bank::{Bank, VOLUMES, sound_cue};
use crate::format::grid::beat_at;
use crate::format::tally::Tally;
use crate::format::{MAX_SECONDS, text};
use crate::tempo::TempoMap;

pub fn cover(sections: &Sections, tally: &mut Tally) -> Option<String> {
    let (line, fields) = sections.background?;
    let (file, _) = split_file(fields.split_once(',')?.1);
    is_picture(file).then(|| text::name(file, line, tally).replace('\\', "/"))
}

/// A cue for each sample. Its fields are a time, a layer, a file and a volume.
pub fn cues(sections: &Sections, tempo: &TempoMap, bank: &mut Bank, tally: &mut Tally) -> Vec<Cue> {
    let mut cues = Vec::new();
    for &(line, fields) in &sections.samples {
        let mut fields = fields.splitn(3, ',').map(str::trim);
        let seconds = fields.next().and_then(|time| time.parse().ok());
        let seconds = (seconds.map(|it| sections.seconds(it))).filter(|it| it.abs() <= MAX_SECONDS);
        let (Some(seconds), Some(layer), Some(rest)) = (seconds, fields.next(), fields.next())
        else {
            tally.add("unreadable storyboard sounds left out", line);
            continue;
        };
        if layer == "1" || layer.eq_ignore_ascii_case("Fail") {
            tally.add("storyboard sounds for a failing player left out", line);
            continue;
        }
        let (file, volume) = split_file(rest);
        if volume.parse().is_ok_and(|volume: f64| volume < 100.0) {
            tally.add(VOLUMES, line);
        }
        cues.extend(sound_cue(
            beat_at(tempo, seconds),
            bank.name_for(file, line, tally),
        ));
    }
    cues
}

/// The name of a file, which may have commas if it is in quotes, and the fields after it.
fn split_file(fields: &str) -> (&str, &str) {
    let quoted = fields
        .trim()
        .strip_prefix('"')
        .and_then(|it| it.split_once('"'));
    let (file, rest) = (quoted.or_else(|| fields.split_once(','))).unwrap_or((fields, ""));
    (file.trim(), rest.trim_matches([',', ' ', '\t']))
}
