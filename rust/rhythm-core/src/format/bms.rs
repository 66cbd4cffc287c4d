//! `.bms`, `.bme` and `.pms`: keyboard songs whose music is all key sounds.

mod chance;
mod notes;
mod sheet;
mod timing;

use super::facts::{self, Fact};
use super::headers::Headers;
use super::overlaps::untangle;
use super::tally::Tally;
use super::{Input, Song, set_marks, suit, text};
use crate::Invalid;
use crate::chart::{Chart, Info};
use crate::files::names::split_extension;
use sheet::Sheet;

pub use notes::Keyboard;

const DIFFICULTIES: [&str; 5] = ["Beginner", "Normal", "Hyper", "Another", "Insane"];
const FACTS: [Fact; 2] = [
    Fact::text("GENRE", "genre"),
    Fact::text("SUBARTIST", "subartist"),
];

pub fn read(mut input: Input, keyboard: Keyboard) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let text = text::decode(&input.bytes()?, &mut tally);
    let sheet = Sheet::read(&text, &mut tally)?;
    let tempo = timing::tempo_map(&sheet, &mut tally)?;
    let played = notes::read(&sheet, &tempo, keyboard, input.options.kinds, &mut tally)?;
    let mut chart = Chart::new(played.lanes, tempo)?;
    chart.set_notes(untangle(played.notes, &mut tally))?;
    let speeds = timing::scroll_speeds(&sheet, &chart, &mut tally);
    set_marks(&mut chart, played.cues, speeds, &mut tally)?;
    chart.info = read_info(&sheet.headers, input.name, &mut tally);
    chart.info.sounds = played.bank.sounds;
    Ok(Song::of(chart, tally))
}

fn read_info(headers: &Headers, file_name: &str, tally: &mut Tally) -> Info {
    let (title, subtitle) = (
        headers.name(&["TITLE"], tally),
        headers.name(&["SUBTITLE"], tally),
    );
    let (title, in_title) = split_title(&title);
    let numbered = || {
        DIFFICULTIES.get(
            headers
                .value("DIFFICULTY")?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)?,
        )
    };
    let names = [
        in_title,
        subtitle.trim_matches(['[', ']', '(', ')', '-', ' ']),
        numbered().unwrap_or(&""),
        split_extension(file_name).0,
    ];
    let mut info = Info {
        title: title.into(),
        difficulty: names
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default()
            .into(),
        artist: headers.name(&["ARTIST"], tally),
        charter: headers.name(&["MAKER"], tally),
        cover: headers.name(&["STAGEFILE", "BANNER"], tally),
        level: facts::level(headers.value("PLAYLEVEL")),
        data: headers.facts(&FACTS),
        ..Info::default()
    };
    suit(&mut info, "keys");
    info
}

/// The files of one song tell their difficulties apart in their titles: `Stairs [Hyper]`.
fn split_title(title: &str) -> (&str, &str) {
    let split = |[open, close]: [char; 2]| {
        let (song, difficulty) = title.strip_suffix(close)?.rsplit_once(open)?;
        Some((song.trim(), difficulty.trim())).filter(|it| !it.0.is_empty())
    };
    [['[', ']'], ['(', ')'], ['-', '-']]
        .into_iter()
        .find_map(split)
        .unwrap_or((title, ""))
}
