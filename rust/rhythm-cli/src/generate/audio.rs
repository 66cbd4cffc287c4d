//! The file by which a generated chart plays its song.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rhythm_analysis::{AudioFile, Pcm};

use crate::files;

/// The name of `song`, which is open as `file`, in the chart saved at `chart`.
///
/// If the game could not reach the song, or would take it for another format, it is copied beside
/// the chart. If Godot cannot import it, a short one becomes a WAV. No other file is ever replaced.
pub fn name_in(chart: &Path, song: &Path, file: &AudioFile) -> Result<String> {
    let (extension, bytes) = match file.copy_extension() {
        Some(extension) => match way_to(song, &files::folder_of(chart)?)? {
            Some(name) if files::has_extension(song, extension) => return Ok(name),
            _ => (extension, fs::read(song)?),
        },
        None => ("wav", Pcm::of(file).to_wav(&Pcm::decode(file)?)),
    };
    let name = format!("{}.{extension}", files::stem_of(song));
    files::copy_into(&chart.with_file_name(""), &name, &bytes)
}

/// The name by which a chart in `folder` reaches `song`, if it does.
fn way_to(song: &Path, folder: &Path) -> Result<Option<String>> {
    let (disk, location) = files::location_of(folder)?;
    Ok(location.name_for(&disk, &disk.path_of_file(song)?))
}
