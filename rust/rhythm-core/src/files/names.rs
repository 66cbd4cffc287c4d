//! The names of files, as people and their systems really spell them.

use unicode_normalization::UnicodeNormalization;

/// The endings of audio files, without their dots.
pub const AUDIO_EXTENSIONS: [&str; 7] = ["mp3", "ogg", "wav", "flac", "m4a", "aac", "oga"];

const PICTURE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "bmp", "svg"];

/// Folders that systems and tools keep for themselves. A song's own may begin with a dot too.
const JUNK_FOLDERS: [&str; 13] = [
    "$RECYCLE.BIN",
    ".AppleDouble",
    ".Spotlight-V100",
    ".TemporaryItems",
    ".Trash",
    ".Trashes",
    ".fseventsd",
    ".git",
    ".godot",
    ".hg",
    ".stversions",
    ".svn",
    "__MACOSX",
];

/// A name without its ending, and the ending without its dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    let parts = name.rsplit_once('.');
    (parts.filter(|(_, ending)| !ending.contains(['/', '\\']))).unwrap_or((name, ""))
}

/// Whether a name is that of a sound.
pub fn is_audio(name: &str) -> bool {
    let (_, ending) = split_extension(name);
    (AUDIO_EXTENSIONS.iter()).any(|it| it.eq_ignore_ascii_case(ending))
}

/// Whether a name is that of a picture.
pub fn is_picture(name: &str) -> bool {
    let (_, ending) = split_extension(name);
    (PICTURE_EXTENSIONS.iter()).any(|it| it.eq_ignore_ascii_case(ending))
}

/// Whether a system left this entry for itself, as macOS leaves a `._song.ogg` beside `song.ogg`.
pub fn is_junk(name: &str, is_folder: bool) -> bool {
    match is_folder {
        true => JUNK_FOLDERS.contains(&name) || name.starts_with(".Trash-"),
        false => name.starts_with("._"),
    }
}

/// The same text for all the spellings that Windows or macOS take for one name: either letter case,
/// an accent as part of its letter or after it, and dots or spaces at the end.
pub fn fold(name: &str) -> String {
    let name = name.trim_end_matches(['.', ' ']);
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// The nearest name that every system allows a file. Windows refuses some signs, drops the dots and
/// spaces at the end, and takes a name such as `aux.ogg` for a device.
pub fn portable(name: &str) -> String {
    let is_refused = |letter: char| letter.is_ascii_control() || r#"<>:"/\|?*"#.contains(letter);
    let name = name.trim_end_matches(['.', ' ']).replace(is_refused, "_");
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end().to_ascii_uppercase();
    let port = stem.strip_suffix(|last| matches!(last, '0'..='9' | '¹' | '²' | '³'));
    let is_device = matches!(port, Some("COM" | "LPT"))
        || ["AUX", "CON", "CONIN$", "CONOUT$", "NUL", "PRN"].contains(&stem.as_str());
    if is_device { format!("_{name}") } else { name }
}

/// The first name that will do, of `stem`, `stem-2`, `stem-3` and so on, each followed by `ending`.
pub fn first_free(
    stem: &str,
    separator: char,
    ending: &str,
    mut will_do: impl FnMut(&str) -> bool,
) -> String {
    let (mut name, mut number) = (format!("{stem}{ending}"), 1);
    while !will_do(&name) {
        number += 1;
        name = format!("{stem}{separator}{number}{ending}");
    }
    name
}

/// Whether a name begins at a root, a drive or a scheme. `Re: song.ogg` does not.
pub fn is_full(name: &str) -> bool {
    let first = name.split(['/', '\\']).next().unwrap_or_default();
    let is_drive = matches!(first.as_bytes(), [letter, b':', next, ..] if letter.is_ascii_alphabetic() && *next != b' ');
    name.starts_with(['/', '\\']) || first.ends_with(':') || is_drive
}

/// The way from a folder to a file: up, and then down.
pub(crate) struct Route<'a> {
    pub climbs: usize,
    pub steps: Vec<&'a str>,
}

impl<'a> Route<'a> {
    /// Reads a relative name, with either kind of slash. A refusal is the end of a sentence.
    pub fn of(name: &'a str) -> Result<Self, &'static str> {
        if is_full(name) {
            return Err("must be relative to the chart");
        }
        let (mut climbs, mut steps) = (0, Vec::new());
        for step in name.split(['/', '\\']) {
            match step {
                "" | "." => {}
                ".." => climbs += usize::from(steps.pop().is_none()),
                // Windows drops the dots and spaces that end a step, and so may take this for "..".
                _ if step.trim_matches(['.', ' ']).is_empty() => {
                    return Err("has a step of nothing but dots and spaces");
                }
                _ => steps.push(step),
            }
        }
        Ok(Self { climbs, steps })
    }

    /// The folder from which the way leads down, unless it would be above the root.
    pub fn top<'f>(&self, folder: &'f str) -> Option<&'f str> {
        (0..self.climbs).try_fold(folder, |folder, _| {
            let (above, name) = super::split(folder);
            (!matches!(name, "" | "." | "..")).then_some(above)
        })
    }

    /// The path at which the way from `folder` ends.
    pub fn end(&self, folder: &str) -> Option<String> {
        Some(super::join(self.top(folder)?, &self.steps.join("/")))
    }
}
