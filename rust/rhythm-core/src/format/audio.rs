//! Finding the audio that a chart means, without leaving the chart's folder.

use super::Format;
use super::tally::{Line, Tally};
use super::text;

const EXTENSIONS: [&str; 3] = ["ogg", "mp3", "wav"];

/// Whether a name is that of a sound that Godot plays.
pub fn is_audio(name: &str) -> bool {
    let (_, ending) = split_extension(name);
    EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(ending))
}

/// A relative name with `/` between its steps, or nothing if it could lead out of its folder.
pub fn within_folder(name: &str) -> Option<String> {
    let steps = name.split(['/', '\\']);
    let steps: Vec<&str> = steps.filter(|step| !matches!(*step, "" | ".")).collect();
    // Windows drops the dots and spaces that end a step, and a colon marks a drive or a scheme.
    let leaves = |step: &&str| step.trim_matches(['.', ' ']).is_empty() || step.contains(':');
    (!name.starts_with(['/', '\\']) && !steps.iter().any(leaves)).then(|| steps.join("/"))
}

pub(super) fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// The audio that a line of a file names; empty if it is out of bounds.
pub(super) fn named(value: &str, line: Line, tally: &mut Tally) -> String {
    within_folder(&text::name(value, line, tally)).unwrap_or_else(|| {
        tally.add(
            "audio files left out for being outside the chart's folder",
            line,
        );
        String::new()
    })
}

impl Format {
    /// The file that a chart's `audio` means, relative to the chart's folder. `list` gives the names
    /// in that folder (for `""`) or in one under it, and `chart_file` is the chart's own name.
    ///
    /// Letter case is ignored, as on the systems where most charts are made. A chart that names no
    /// audio gets the sound that shares its name, and a StepMania chart the only one beside it.
    pub fn find_audio(
        self,
        audio: &str,
        chart_file: &str,
        list: impl Fn(&str) -> Vec<String>,
    ) -> Option<String> {
        if !audio.is_empty() && !audio.contains(char::REPLACEMENT_CHARACTER) {
            return find_named(&within_folder(audio)?, list);
        }
        let mut sounds = list("");
        sounds.retain(|name| is_audio(name));
        let stem = |name: &str| split_extension(name).0.to_lowercase();
        let namesakes = sounds.iter().filter(|name| stem(name) == stem(chart_file));
        match (self, namesakes.min()) {
            (Self::Rchart | Self::Osz, _) => None,
            (Self::Sm | Self::Ssc, None) if sounds.len() == 1 => sounds.pop(),
            (_, namesake) => namesake.cloned(),
        }
    }
}

fn find_named(name: &str, list: impl Fn(&str) -> Vec<String>) -> Option<String> {
    let mut found = String::new();
    for step in name.split('/') {
        let lower = step.to_lowercase();
        let mut names = list(&found);
        names.retain(|name| name.to_lowercase() == lower);
        let best = names.iter().min_by_key(|name| (*name != step, *name))?;
        found += if found.is_empty() { "" } else { "/" };
        found += best;
    }
    Some(found)
}
