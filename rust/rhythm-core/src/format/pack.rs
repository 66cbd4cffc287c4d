//! A zip of a song's difficulties with their audio, which stays in it until it is played.

use std::cell::RefCell;
use std::io::Cursor;

use super::archive::{Archive, File};
use super::{Folder, Format, Input, Song, check_chart_count, find_attachments, text, used_instead};
use crate::Invalid;
use crate::files::names::{AUDIO_EXTENSIONS, Route, split_extension};
use crate::files::{self, Reader};
use crate::storage::check_size;

pub use super::archive::MAX_BYTES;

/// Reads every file of one `format` in a pack.
pub fn read(input: Input, format: Format) -> Result<Song, Invalid> {
    let mut song = Song::default();
    let archive = RefCell::new(Archive::open(input.file, &mut song.warnings)?);
    let mut maps = archive.borrow().files().to_vec();
    maps.retain(|file| Format::of(&file.name) == Ok(format));
    check_chart_count(maps.len())?;

    let mut first_refusal = None;
    for map in maps {
        let name = text::one_line(&map.name);
        let (path, file) = files::split(&map.name);
        let folder = InPack {
            archive: &archive,
            path,
        };
        let bytes = check_size("the file", map.size, format.row().max_bytes)
            .and_then(|()| archive.borrow_mut().unpack(&map));
        if bytes
            .as_deref()
            .is_ok_and(|it| Format::recognize(file, || Some(it)).is_none())
        {
            continue;
        }
        match bytes
            .and_then(|it| format.read_in(&folder, file, &mut Cursor::new(it), input.options))
        {
            Ok(read) => add(&mut song, read, &map.name, &archive.borrow())?,
            Err(error) => {
                (song.warnings).push(format!("{name} is left out: {error}"));
                first_refusal.get_or_insert(error.at(name));
            }
        }
    }
    if song.charts.is_empty() {
        let none = || Invalid(format!("the pack has no .{} file", format.extension()));
        return Err(first_refusal.unwrap_or_else(none));
    }
    let archive = archive.into_inner();
    let find = |name: &str| archive.find(name).map(|(spelling, _)| spelling);
    // No file beside the pack may stand in for one that it lacks.
    (song.warnings).extend(find_attachments(&mut song.charts, find, |_| None));
    let attachments = song.charts.iter().flat_map(|it| it.info.attachments());
    song.packed_attachments = attachments.map(|(_, name)| name.clone()).collect();
    Ok(song)
}

/// A folder of a pack.
struct InPack<'a, 'file> {
    archive: &'a RefCell<Archive<'file>>,
    path: &'a str,
}

impl InPack<'_, '_> {
    fn file(&self, name: &str) -> Option<File> {
        let path = Route::of(name).ok()?.end(self.path)?;
        Some(self.archive.borrow().find(&path)?.1.clone())
    }
}

impl Folder for InPack<'_, '_> {
    fn find(&self, name: &str) -> Option<String> {
        self.file(name).map(|_| name.into())
    }

    fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Invalid> {
        let file = (self.file(name)).ok_or_else(|| Invalid("the file is missing".into()))?;
        check_size("the file", file.size, max_bytes)?;
        self.archive.borrow_mut().unpack(&file)
    }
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
