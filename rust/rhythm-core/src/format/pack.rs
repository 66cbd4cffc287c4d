//! `.osz`: a zip of osu! difficulties with their audio. It is read in memory and never unpacked.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Format, Song, check_chart_count, osu, within_folder};
use crate::Invalid;
use crate::chart::check_file_size;
use crate::storage::check_size;

pub const MAX_BYTES: u64 = 512 << 20;
const MAX_FILES: usize = 20_000;

struct Pack<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each file's index and unpacked size, by its name.
    files: BTreeMap<String, (usize, u64)>,
}

pub fn read(bytes: &[u8]) -> Result<Song, Invalid> {
    let mut pack = Pack::open(bytes)?;
    let mut maps: Vec<String> = pack.files.keys().cloned().collect();
    // macOS adds a "._" twin of each file that it zips.
    maps.retain(|name| Format::of(name) == Ok(Format::Osu) && !name.starts_with("__MACOSX/"));
    maps.sort_by_key(|name| pack.files[name].0);
    check_chart_count(maps.len())?;

    let mut song = Song::default();
    let mut first_refusal = None;
    for name in maps {
        let bytes = check_file_size(pack.files[&name].1).and_then(|()| pack.unpack(&name));
        match osu::read(&bytes.map_err(|error| error.at(&name))?) {
            Ok(map) => pack.add(map, &name, &mut song)?,
            Err(error) => {
                song.warnings.push(format!("{name} is left out: {error}"));
                first_refusal.get_or_insert(error.at(name));
            }
        }
    }
    if song.charts.is_empty() {
        return Err(first_refusal.unwrap_or_else(|| Invalid("the pack has no .osu file".into())));
    }
    Ok(song)
}

impl<'a> Pack<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Invalid> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
        Invalid::unless_within("the number of files", archive.len(), 0..=MAX_FILES)?;
        let (mut files, mut total) = (BTreeMap::new(), 0u64);
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(broken)?;
            // Most zip tools write UTF-8 names, and not all of them say so.
            let name = String::from_utf8_lossy(file.name_raw());
            let shown = super::text::one_line(&name);
            let name = within_folder(&name).ok_or_else(|| {
                Invalid("the name leads outside the pack's folder".into()).at(&shown)
            })?;
            total = total.saturating_add(file.size());
            check_size("unpacked, the pack", total, MAX_BYTES).map_err(|error| error.at(&shown))?;
            if file.is_file() {
                files.insert(name, (index, file.size()));
            }
        }
        Ok(Self { archive, files })
    }

    fn unpack(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let (index, size) = self.files[name];
        let file = self.archive.by_index(index).map_err(broken)?;
        let mut bytes = Vec::new();
        // The stated size passed the limit, but it may be a lie.
        let mut bounded = file.take(size + 1);
        bounded.read_to_end(&mut bytes).map_err(broken)?;
        if bytes.len() as u64 != size {
            return Err(broken("a file is not of its stated size"));
        }
        Ok(bytes)
    }

    fn add(&mut self, map: Song, name: &str, song: &mut Song) -> Result<(), Invalid> {
        let warnings = map.warnings.iter().map(|it| format!("{name}: {it}"));
        song.warnings.extend(warnings);
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        for mut chart in map.charts {
            let wanted = format!("{folder}{}", chart.info.audio).to_lowercase();
            let mut names = self.files.keys();
            if let Some(audio) = names.find(|it| it.to_lowercase() == wanted).cloned() {
                if !song.packed_audio.contains_key(&audio) {
                    let bytes = self.unpack(&audio).map_err(|error| error.at(&audio))?;
                    song.packed_audio.insert(audio.clone(), bytes);
                }
                chart.info.audio = audio;
            }
            song.push(chart).map_err(|error| error.at(name))?;
        }
        Ok(())
    }
}

fn broken(cause: impl Display) -> Invalid {
    Invalid(format!("the pack is cut off, damaged or no zip ({cause})"))
}
