//! `.tja`: the courses of a drum song. The skin (don) is lane 0, and the rim (ka) is lane 1.

mod course;
mod steps;

use super::facts::{self, Fact};
use super::headers::Headers;
use super::tally::{Line, Tally};
use super::{Song, suit, text};
use crate::Invalid;
use crate::chart::{Chart, Info};

const LANES: usize = 2;
/// A file names its courses so, or by their numbers here.
const COURSES: [&str; 7] = ["Easy", "Normal", "Hard", "Oni", "Edit", "Tower", "Dan"];
const FACTS: [Fact; 2] = [
    Fact::text("TITLEJA", "title_unicode"),
    Fact::text("GENRE", "genre"),
];

pub fn read(bytes: &[u8], keeps_mines: bool) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let text = text::decode(bytes, &mut tally);
    let lines = text::lines(&text).map(|(line, text)| (line, without_comment(text)));
    let mut lines = lines.filter(|(_, text)| !text.is_empty()).peekable();
    // A course has the headers of those before it, unless it states its own.
    let (mut headers, mut song) = (Headers::default(), Song::default());
    while let Some((line, text)) = lines.next() {
        if let Some(("START", player)) = command(text).as_ref().map(|it| (&*it.0, it.1)) {
            let body = std::iter::from_fn(|| lines.next_if(|(_, text)| !ends_course(text)));
            let steps = steps::read(body, &headers, keeps_mines, &mut tally)?;
            if lines
                .peek()
                .is_none_or(|(_, text)| !is_command(text, "END"))
            {
                tally.add("courses with no #END, which may be cut off", line);
            }
            let timed = course::play(&steps, &headers, &mut tally)?;
            let chart = timed.into_chart(LANES, &mut tally);
            let mut chart: Chart = chart.map_err(|error| error.at(line))?;
            chart.info = read_info(&headers, player, &mut tally);
            song.push(chart).map_err(|error| error.at(line))?;
        } else if let Some((name, value)) = text.split_once(':') {
            headers.set(name, value, line)?;
        }
    }
    if song.charts.is_empty() {
        return Err(Line(text.lines().count().max(1)).refuse("the file ends without any #START"));
    }
    song.warnings = tally.into_warnings();
    Ok(song)
}

/// The `//` of a web address begins none.
fn without_comment(text: &str) -> &str {
    let mut starts = text.match_indices("//").map(|(at, _)| at);
    let start =
        starts.find(|&at| !text[..at].ends_with("http:") && !text[..at].ends_with("https:"));
    text[..start.unwrap_or(text.len())].trim_end()
}

/// The name in capitals and the value of a line such as `#SCROLL 2`, which needs no space.
fn command(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix('#')?.trim_start();
    let length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    Some((text[..length].to_ascii_uppercase(), text[length..].trim()))
}

fn is_command(text: &str, name: &str) -> bool {
    command(text).is_some_and(|it| it.0 == name)
}

fn ends_course(text: &str) -> bool {
    let names_course = |(name, _): (&str, _)| name.trim().eq_ignore_ascii_case("COURSE");
    is_command(text, "END")
        || is_command(text, "START")
        || text.split_once(':').is_some_and(names_course)
}

/// `player` is `P1` or `P2` in a course for two.
fn read_info(headers: &Headers, player: &str, tally: &mut Tally) -> Info {
    let stated = headers.value("COURSE").unwrap_or("Oni");
    let number = (COURSES
        .iter()
        .position(|it| it.eq_ignore_ascii_case(stated)))
    .or(stated.parse().ok());
    let course = number.and_then(|it| COURSES.get(it)).unwrap_or(&stated);
    let designer = format!("NOTESDESIGNER{}", number.unwrap_or(3));
    let subtitle = headers.name(&["ARTIST", "SUBTITLE"], tally);
    let mut info = Info {
        title: headers.name(&["TITLE", "TITLEEN", "TITLEJA"], tally),
        // Two signs before it say where the game shows it.
        artist: subtitle
            .trim_start_matches("--")
            .trim_start_matches("++")
            .trim()
            .into(),
        difficulty: text::one_line(&format!("{} {player}", text::one_line(course))),
        charter: headers.name(&[&designer, "MAKER"], tally),
        audio: headers.name(&["WAVE"], tally),
        cover: headers.name(&["PREIMAGE"], tally),
        preview: headers.preview("DEMOSTART", 1.0, tally),
        level: facts::level(headers.value("LEVEL")),
        data: headers.facts(&FACTS),
        ..Info::default()
    };
    suit(&mut info, "drums");
    info
}
