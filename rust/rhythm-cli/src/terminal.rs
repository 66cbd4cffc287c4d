//! Printing other people's text, which a terminal would else obey.

use std::fmt::{Display, Write};

/// `text` on one line, with each character that controls a terminal written as JSON would escape it.
/// Compact JSON therefore keeps its meaning.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        let reorders = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders {
            let _ = write!(shown, "\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

pub fn print_error(error: &anyhow::Error) {
    eprintln!("error: {}", printable(format_args!("{error:#}")));
}
