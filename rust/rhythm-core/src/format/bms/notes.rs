//! The channels that are keys, and the one that plays by itself.

use super::sheet::{Id, Object, Sheet};
use crate::Invalid;
use crate::chart::{Cue, Extra, Note};
use crate::format::bank::{self, Bank};
use crate::format::check_seconds;
use crate::format::kinds::{MINE, MINES_LEFT_OUT};
use crate::format::tally::Tally;
use crate::tempo::TempoMap;

/// The game that a file is for, which only the ending of its name tells.
#[derive(Clone, Copy)]
pub enum Keyboard {
    /// Five or seven keys and a turntable, for one hand or for each.
    Beat,
    /// Nine buttons.
    Pop,
}

impl Keyboard {
    /// The keys of each way to play from left to right, by their channels, with the smallest first.
    #[rustfmt::skip]
    fn layouts(self) -> &'static [&'static [u8]] {
        match self {
            Self::Beat => &[
                &[16, 11, 12, 13, 14, 15],
                &[16, 11, 12, 13, 14, 15, 18, 19],
                &[16, 11, 12, 13, 14, 15, 21, 22, 23, 24, 25, 26],
                &[16, 11, 12, 13, 14, 15, 18, 19, 21, 22, 23, 24, 25, 28, 29, 26],
            ],
            Self::Pop => &[
                &[11, 12, 13, 14, 15, 22, 23, 24, 25],
                &[11, 12, 13, 14, 15, 18, 19, 16, 17],
            ],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Tap,
    /// The head or the tail of a long note, by turns.
    Long,
    Mine,
    /// It only changes what a stray press sounds like.
    Invisible,
}

/// What an object on a key is, with the channel that a tap on that key has.
fn on_key(object: &Object) -> Option<(Role, u8)> {
    let [group, digit @ b'1'..=b'9'] = object.channel else {
        return None;
    };
    let (role, first) = match group {
        b'1' | b'2' => (Role::Tap, b'1'),
        b'3' | b'4' => (Role::Invisible, b'3'),
        b'5' | b'6' => (Role::Long, b'5'),
        b'D' | b'E' => (Role::Mine, b'D'),
        _ => return None,
    };
    Some((role, (group - first + 1) * 10 + (digit - b'0')))
}

#[derive(Default)]
pub struct Played {
    pub lanes: usize,
    pub notes: Vec<Note>,
    pub cues: Vec<Cue>,
    pub bank: Bank,
}

pub fn read(
    sheet: &Sheet,
    tempo: &TempoMap,
    keyboard: Keyboard,
    keeps_mines: bool,
    tally: &mut Tally,
) -> Result<Played, Invalid> {
    if let Some((line, "2")) = sheet.headers.get("LNTYPE") {
        return Err(
            line.refuse("long notes of #LNTYPE 2 cannot be read; save the file with #LNTYPE 1")
        );
    }
    let tail_id = sheet
        .headers
        .value("LNOBJ")
        .and_then(|it| Id::try_from(it.as_bytes()).ok());
    let tail_id = tail_id.map(|id| sheet.folded(id));
    let layout = choose_layout(sheet, keyboard);
    let mut played = Played {
        lanes: layout.len(),
        ..Played::default()
    };
    // In each lane, the last tap and the long note that has not ended, by their places in the notes.
    let (mut taps, mut heads) = (vec![None; layout.len()], vec![None; layout.len()]);
    for object in &sheet.objects {
        let Some((role, key)) = on_key(object) else {
            if object.channel == *b"01" {
                played.add_cue(sheet, object, tally);
            }
            continue;
        };
        let lane = match (role, layout.iter().position(|it| *it == key)) {
            (Role::Invisible, _) => continue,
            (Role::Mine, lane) if !keeps_mines || lane.is_none() => {
                tally.add(MINES_LEFT_OUT, object.line);
                continue;
            }
            (_, Some(lane)) => lane,
            (_, None) => {
                tally.add(
                    "notes on pedals and unknown keys made into sounds",
                    object.line,
                );
                played.add_cue(sheet, object, tally);
                continue;
            }
        };
        check_seconds("a note", tempo.beat_to_time(object.beat))
            .map_err(|it| it.at(object.line))?;
        let is_tail = role == Role::Tap && Some(object.id) == tail_id;
        let head = match role {
            Role::Long => heads[lane].take(),
            _ => taps[lane].take_if(|_| is_tail),
        };
        if let Some((index, _)) = head {
            let head: &mut Note = &mut played.notes[index];
            head.length = object.beat - head.beat;
            continue;
        }
        let place = Some((played.notes.len(), object.line));
        let mut extra = Extra::default();
        match role {
            _ if is_tail => {
                tally.add("ends of long notes with no start left out", object.line);
                continue;
            }
            Role::Mine => extra.kind = MINE.into(),
            Role::Long => (heads[lane], extra.sound) = (place, played.sound(sheet, object, tally)),
            _ => (taps[lane], extra.sound) = (place, played.sound(sheet, object, tally)),
        }
        played
            .notes
            .push(Note::new(object.beat, lane, 0.0).with_extra(extra));
    }
    for (_, line) in heads.into_iter().flatten() {
        tally.add("long notes without an end made into taps", line);
    }
    Ok(played)
}

/// The first layout that has as many of the file's notes as any.
fn choose_layout(sheet: &Sheet, keyboard: Keyboard) -> &'static [u8] {
    let keys = || {
        sheet
            .objects
            .iter()
            .filter_map(on_key)
            .filter(|it| it.0 != Role::Invisible)
    };
    let lacking = |layout: &&[u8]| keys().filter(|(_, key)| !layout.contains(key)).count();
    keyboard
        .layouts()
        .iter()
        .copied()
        .min_by_key(lacking)
        .unwrap_or_default()
}

impl Played {
    /// Authors give a note an id with no file to make it silent.
    fn sound(&mut self, sheet: &Sheet, object: &Object, tally: &mut Tally) -> String {
        let entry = sheet.entry("WAV", object.id);
        entry.map_or_else(String::new, |(line, file)| {
            self.bank.name_for(file, line, tally)
        })
    }

    fn add_cue(&mut self, sheet: &Sheet, object: &Object, tally: &mut Tally) {
        let sound = self.sound(sheet, object, tally);
        self.cues.extend(bank::sound_cue(object.beat, sound));
    }
}
