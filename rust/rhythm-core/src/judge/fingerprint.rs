//! What a replay knows its chart by: all about the notes that can change a result, and no more.

use super::micros;
use crate::chart::Note;
use crate::rules::{Behavior, Rules};
use crate::tempo::TempoMap;

/// FNV-1a, which is part of the format. An ordinary note adds only its times and its lane, as it
/// always has; whatever else a note has begins with a number that no time can be.
pub fn fingerprint(notes: &[Note], tempo: &TempoMap, rules: &Rules) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |numbers: &[i64]| {
        for byte in numbers.iter().flat_map(|number| number.to_le_bytes()) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    };
    for note in notes {
        let time_of = |beats: f64| micros(tempo.beat_to_time(note.beat + beats));
        add(&[time_of(0.0), time_of(note.length), note.lane as i64]);
        if note.width() > 1 {
            add(&[i64::MAX, note.width() as i64]);
        }
        for point in note.path() {
            add(&[i64::MAX - 1, time_of(point.beat), micros(point.lane)]);
        }
        if let Some(kind) = rules.kind(note.kind()) {
            let detail = match kind.behavior {
                Behavior::Flick => note.direction().unwrap_or("").to_ascii_lowercase(),
                Behavior::Roll => kind.hits_for(note).to_string(),
                _ => String::new(),
            };
            for text in [&kind.name, &detail] {
                add(&[i64::MAX - 2]);
                text.bytes().for_each(|byte| add(&[byte.into()]));
            }
        }
    }
    format!("{hash:016x}")
}
