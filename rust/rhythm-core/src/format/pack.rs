//! `.osz`: a zip of osu! difficulties with their audio, which stays in it until it is played.

use super::archive::Archive;
use super::{Format, Song, check_chart_count, find_attachments, osu, text, used_instead};
use crate::Invalid;
use crate::chart::check_file_size;
use crate::files::names::{AUDIO_EXTENSIONS, Route, split_extension};
use crate::files::{self, Reader};

pub use super::archive::MAX_BYTES;

pub fn read(file: &mut dyn Reader) -> Result<Song, Invalid> {
    let mut song = Song::default();
    let mut archive = Archive::open(file, &mut song.warnings)?;
    let mut maps = archive.files().to_vec();
    maps.retain(|file| Format::of(&file.name) == Ok(Format::Osu));
    check_chart_count(maps.len())?;

    let mut first_refusal = None;
    for map in maps {
        let name = text::one_line(&map.name);
        let bytes = check_file_size(map.size).and_then(|()| archive.unpack(&map));
        match bytes.and_then(|bytes| osu::read(&bytes)) {
            Ok(read) => add(&mut song, read, &map.name, &archive)?,
            Err(error) => {
                (song.warnings).push(format!("{name} is left out: {error}"));
                first_refusal.get_or_insert(error.at(name));
            }
        }
    }
    if song.charts.is_empty() {
        return Err(first_refusal.unwrap_or_else(|| Invalid("the pack has no .osu file".into())));
    }
    let find = |name: &str| archive.find(name).map(|(spelling, _)| spelling);
    // No file beside the pack may stand in for one that it lacks.
    (song.warnings).extend(find_attachments(&mut song.charts, find, |_| None));
    let attachments = song.charts.iter().flat_map(|it| it.info.attachments());
    song.packed_attachments = attachments.map(|(_, name)| name.clone()).collect();
    Ok(song)
}

/// The contents of one of the files in [`Song::packed_audio`], from the pack that it was read from.
pub fn unpack(pack: &mut dyn Reader, name: &str) -> Result<Vec<u8>, Invalid> {
    Pack::open(pack)?.unpack(name)
}

/// A pack that stays open, for taking many files from it.
pub struct Pack<'a>(Archive<'a>);

impl<'a> Pack<'a> {
    /// Reads its list of files.
    pub fn open(file: &'a mut dyn Reader) -> Result<Self, Invalid> {
        Archive::open(file, &mut Vec::new()).map(Self)
    }

    /// The contents of one of them.
    pub fn unpack(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let file = self.0.find(name).map(|(_, file)| file.clone());
        (self.0).unpack(&file.ok_or_else(|| Invalid("the pack no longer has this file".into()))?)
    }
}

fn add(song: &mut Song, mut map: Song, name: &str, archive: &Archive) -> Result<(), Invalid> {
    let shown = text::one_line(name);
    for mut chart in map.charts {
        let audio = &mut chart.info.audio;
        if !audio.is_empty() {
            *audio = find_audio(archive, files::split(name).0, audio, &mut map.warnings);
            (song.packed_audio).extend((!audio.is_empty()).then(|| audio.clone()));
        }
        for (_, file) in chart.info.attachments_mut() {
            let route = Route::of(file).ok();
            if let Some(path) = route.and_then(|route| route.end(files::split(name).0)) {
                *file = path;
            }
        }
        song.push(chart).map_err(|error| error.at(&shown))?;
    }
    let warnings = map.warnings.iter().map(|it| format!("{shown}: {it}"));
    song.warnings.extend(warnings);
    Ok(())
}

/// The name in the pack of the audio that a map in `folder` states. It is empty if there is none, so
/// that no file beside the pack is played in its place.
fn find_audio(archive: &Archive, folder: &str, stated: &str, warnings: &mut Vec<String>) -> String {
    let wanted = Route::of(stated).ok().and_then(|route| route.end(folder));
    let wanted = wanted.unwrap_or_default();
    let find = |name: &str| archive.find(name).map(|(spelling, _)| spelling);
    find(&wanted).unwrap_or_else(|| {
        let (stem, _) = split_extension(&wanted);
        let converted = (AUDIO_EXTENSIONS.iter()).find_map(|it| find(&format!("{stem}.{it}")));
        warnings.push(match &converted {
            Some(name) => used_instead(stated, name),
            None => format!("the audio is left out: \"{stated}\" is not in the pack"),
        });
        converted.unwrap_or_default()
    })
}
