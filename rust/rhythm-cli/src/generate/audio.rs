//! The name by which a generated chart finds its song.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::stem_of;
use crate::convert::{first_name, is_free_for, write};
use crate::sources::{name_of, warn};

/// The name of `song` in a chart saved in `folder`. Where the game could not reach it, or would take
/// it for another format, it is copied there with its true `extension`, never over another file.
pub fn name_in(folder: &Path, song: &Path, extension: Option<&str>) -> Result<String> {
    // Only the folders are resolved, so that a link to a song keeps its own name.
    let home = std::path::absolute(song)?
        .with_file_name("")
        .canonicalize()?;
    let (folder, source) = (folder.canonicalize()?, home.join(name_of(song)));
    let Some(extension) = extension else {
        let advice = "Godot cannot load this format for a chart; convert the song to Ogg Vorbis, \
                      MP3 or WAV, and put that name in the chart's \"audio\"";
        warn(song, advice);
        return Ok(relative(&folder, &source).unwrap_or_else(|| name_of(song)));
    };
    if extension == "wav" && is_extensible(song)? {
        let advice = "Godot cannot load an \"extensible\" WAV; save the song as Ogg Vorbis, or as \
                      a 16-bit WAV of up to 48 kHz";
        warn(song, advice);
    }
    let mut ancestors = folder.ancestors();
    let project = ancestors.find(|it| it.join("project.godot").is_file());
    let is_in_reach = source.starts_with(project.unwrap_or(&folder));
    let is_well_named = song
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if is_in_reach
        && is_well_named
        && let Some(name) = relative(&folder, &source)
    {
        return Ok(name);
    }
    let bytes = fs::read(song)?;
    let copy = first_name(&folder, &stem_of(song), extension, |path| {
        is_free_for(path, &bytes)
    });
    if !copy.exists() {
        write(&copy, &bytes)?;
    }
    Ok(name_of(&copy))
}

/// Many tools write this kind of header for more than 16 bits or 48 kHz.
fn is_extensible(wav: &Path) -> Result<bool> {
    let mut head = Vec::new();
    File::open(wav)?.take(1 << 16).read_to_end(&mut head)?;
    let format = head.windows(10).find(|chunk| chunk.starts_with(b"fmt "));
    Ok(format.is_some_and(|chunk| chunk.ends_with(&[0xFE, 0xFF])))
}

/// The way from `folder` to `file`, with `/` between its steps, unless they are on different drives.
fn relative(folder: &Path, file: &Path) -> Option<String> {
    folder.ancestors().enumerate().find_map(|(climb, above)| {
        let steps = file.strip_prefix(above).ok()?.iter();
        let steps: Vec<_> = steps.map(|step| step.to_string_lossy()).collect();
        Some("../".repeat(climb) + &steps.join("/"))
    })
}
