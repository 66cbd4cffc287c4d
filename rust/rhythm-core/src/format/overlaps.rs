//! Notes that are in each other's way, which other games put up with and a player here could not hit.

use super::kinds::{HURT, MINE};
use super::tally::Tally;
use crate::chart::{MAX_LANES, Note};

pub const MERGED: &str = "notes merged with another in their lane";

/// Of two alike on one spot the longer stays, and a hold ends at the next note in its lane.
pub fn untangle(mut notes: Vec<Note>, tally: &mut Tally) -> Vec<Note> {
    notes.sort_by(|a, b| a.order(b).then(b.length.total_cmp(&a.length)));
    notes.dedup_by(|later, kept| {
        let is_twin = later.order(kept).is_eq() && later.kind() == kept.kind();
        if is_twin {
            tally.add(MERGED, format_args!("beat {}", later.beat));
        }
        is_twin
    });
    let mut latest: [Option<&mut Note>; MAX_LANES] = Default::default();
    for note in notes
        .iter_mut()
        .filter(|it| ![MINE, HURT].contains(&it.kind()))
    {
        let (beat, lane) = (note.beat, note.lane);
        if let Some(hold) = latest[lane].replace(note)
            && hold.beat < beat
            && hold.end_beat() > beat + 1e-6
        {
            tally.add(
                "holds cut short at the next note",
                format_args!("beat {}", hold.beat),
            );
            hold.length = beat - hold.beat;
        }
    }
    notes
}
