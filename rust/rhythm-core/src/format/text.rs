//! The text of a chart file, in whatever encoding its author's computer used.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::tally::{Line, Tally};
use crate::Invalid;

/// The most characters kept of a title or a name, which every chart of a file has a copy of.
const MAX_NAME: usize = 1024;
/// The detector is slow, and this much text is plenty for it.
const DETECTED_BYTES: usize = 1 << 16;

/// The likeliest encoding of those `pieces` that are not UTF-8, if there are any.
pub fn legacy_encoding<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Option<&'static Encoding> {
    let legacy = pieces.filter(|piece| str::from_utf8(piece).is_err());
    let sample = legacy.flat_map(|piece| piece.iter().chain(b"\n"));
    let sample: Vec<u8> = sample.take(DETECTED_BYTES).copied().collect();
    (!sample.is_empty()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// A piece of text, which is UTF-8 if it can be: files that have passed through many hands mix the two.
pub fn decode_piece<'a>(piece: &'a [u8], legacy: Option<&'static Encoding>) -> Cow<'a, str> {
    match (str::from_utf8(piece), legacy) {
        (Err(_), Some(encoding)) => encoding.decode_without_bom_handling(piece).0,
        _ => String::from_utf8_lossy(piece),
    }
}

/// The warning that an encoding had to be guessed.
pub fn guessed(encoding: &'static Encoding) -> String {
    format!("text that is not UTF-8 was read as {}", encoding.name())
}

/// A file's text, with every line ended by `\n`.
pub fn decode(bytes: &[u8], tally: &mut Tally) -> String {
    let (mut text, found, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken && found == encoding_rs::UTF_8 {
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        let legacy = legacy_encoding(lines.clone());
        tally.note(legacy.map(guessed));
        text = Cow::Owned(lines.map(|line| decode_piece(line, legacy)).collect());
    }
    if text.contains('\r') {
        return text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.into_owned()
}

/// The lines that are not blank, without the spaces around them.
pub fn lines(text: &str) -> impl Iterator<Item = (Line, &str)> {
    let numbered = (1..).map(Line).zip(text.lines().map(str::trim));
    numbered.filter(|(_, text)| !text.is_empty())
}

/// A number that stands alone, so that a comma in it can only be a decimal one.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let number = text.parse().or_else(|_| text.replacen(',', ".", 1).parse());
    number.ok().filter(|it: &f64| it.is_finite())
}

/// A number that notes depend on, so that the file is refused without it.
pub fn needed_number(name: &str, text: &str, line: Line) -> Result<f64, Invalid> {
    number(text).ok_or_else(|| {
        let start: String = one_line(text).chars().take(20).collect();
        line.refuse(format!("{name} must be a number, not \"{start}\""))
    })
}

/// A title or a name as a chart keeps it.
pub fn name(text: &str, line: Line, tally: &mut Tally) -> String {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        tally.add("names with letters that cannot be read", line);
    }
    if text.chars().nth(MAX_NAME).is_some() {
        tally.add("names cut to 1,024 characters", line);
    }
    one_line(text)
}

/// A title or a name as another game's file can hold it.
pub fn written_name(text: &str, tally: &mut Tally) -> String {
    let line = one_line(text);
    if line != text.trim() {
        let start: String = line.chars().take(20).collect();
        tally.add("names put on one line of at most 1,024 characters", start);
    }
    line
}

/// Text that fits between the delimiters of any format.
pub fn one_line(text: &str) -> String {
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let line: String = text.trim().chars().take(MAX_NAME).map(visible).collect();
    line.trim().into()
}
