//! The text of a chart file.

use super::tally::{Line, Tally};

/// The most characters kept of a title or a name, which every chart of a file has a copy of.
const MAX_NAME: usize = 1024;

/// A file's text, with every line ended by `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        return text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.into_owned()
}

/// A title or a name as a chart keeps it.
pub fn name(text: &str, line: Line, tally: &mut Tally) -> String {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        tally.add("names that lost letters because they are not UTF-8", line);
    }
    if text.chars().nth(MAX_NAME).is_some() {
        tally.add("names cut to 1,024 characters", line);
    }
    one_line(text)
}

/// Text that fits between the delimiters of any format.
pub fn one_line(text: &str) -> String {
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let line: String = text.trim().chars().take(MAX_NAME).map(visible).collect();
    line.trim().into()
}
