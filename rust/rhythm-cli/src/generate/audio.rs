//! The file by which a generated chart plays its song.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rhythm_analysis::{Decoder, Pcm};

use crate::files::{self, name_of};

/// The name of `song`, which lasts `seconds`, in the chart saved at `chart`.
///
/// If the game could not reach the song, or would take it for another format, it is copied beside
/// the chart. If Godot cannot read it, the copy is a WAV. No other file is ever replaced.
pub fn name_in(chart: &Path, song: &Path, seconds: f64) -> Result<String> {
    let decoder = Decoder::open(song)?;
    let (extension, bytes) = match decoder.playable_extension() {
        Some(extension) => match way_to(song, &files::folder_of(chart)?)? {
            Some(name) if files::has_extension(song, extension) => return Ok(name),
            _ => (extension, fs::read(song)?),
        },
        None => {
            let pcm = Pcm::of(&decoder);
            let mut data = vec![0; pcm.size(seconds)?];
            Pcm::decode(decoder, &mut data, |_| Ok(()))?;
            ("wav", pcm.to_wav(&data))
        }
    };
    let is_free = |path: &Path| files::is_free_for(path, &bytes);
    let folder = chart.with_file_name("");
    let copy = files::first_name(&folder, &files::stem_of(song), extension, is_free);
    if !copy.exists() {
        files::write(&copy, &bytes)?;
    }
    Ok(name_of(&copy))
}

/// The steps from `folder` to `song`, if they stay under that folder or in its Godot project.
fn way_to(song: &Path, folder: &Path) -> Result<Option<String>> {
    // Only the folders are resolved, so that a link to a song keeps its own name.
    let song = files::folder_of(song)?.canonicalize()?.join(name_of(song));
    let folder = folder.canonicalize()?;
    let reach = files::project_of(&folder).unwrap_or(&folder);
    let allowed = folder.ancestors().take_while(|it| it.starts_with(reach));
    Ok(allowed.enumerate().find_map(|(climb, above)| {
        let steps = song.strip_prefix(above).ok()?.iter();
        let steps: Vec<_> = steps.map(|step| step.to_string_lossy()).collect();
        Some("../".repeat(climb) + &steps.join("/"))
    }))
}
