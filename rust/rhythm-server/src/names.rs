//! The names that boards show.

use rhythm_core::Invalid;

use crate::store::Id;

const LONGEST: usize = 32;
const MOODS: [&str; 16] = [
    "Bold", "Bright", "Brisk", "Calm", "Dancing", "Eager", "Gentle", "Jolly", "Lively", "Lucky",
    "Mellow", "Merry", "Nimble", "Quiet", "Steady", "Swift",
];
const INSTRUMENTS: [&str; 16] = [
    "Banjo", "Bell", "Bongo", "Cello", "Conga", "Cymbal", "Drum", "Fiddle", "Flute", "Gong",
    "Harp", "Marimba", "Oboe", "Piano", "Sitar", "Tuba",
];

/// The name that a player chose, or else one that is made up from their id.
pub fn shown(player: Id, chosen: Option<String>) -> String {
    chosen.unwrap_or_else(|| {
        let pick = |shift: u32| (player.0 >> shift & 15) as usize;
        let number = 100 + (player.0 >> 8).rem_euclid(900);
        format!("{} {} {number}", MOODS[pick(0)], INSTRUMENTS[pick(4)])
    })
}

/// Any one line of text will do, less the spaces around it.
pub fn check(typed: &str) -> Result<&str, Invalid> {
    let name = typed.trim();
    Invalid::unless_within("the length of a name", name.chars().count(), 1..=LONGEST)?;
    // These break a line, or turn round the text that follows the name.
    let upsets_layout = |it: &char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    match name.chars().find(upsets_layout) {
        Some(it) => Err(Invalid(format!(
            "a name cannot hold the control character U+{:04X}",
            u32::from(it)
        ))),
        None => Ok(name),
    }
}
