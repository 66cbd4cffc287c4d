//! A zip file, read an entry at a time and never unpacked to the disk.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{self, Read, SeekFrom};

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use zip::ZipArchive;

use super::text;
use crate::Invalid;
use crate::files::Reader;
use crate::files::names::{Route, fold, is_junk};
use crate::storage::check_size;

/// The largest zip, packed or unpacked.
pub const MAX_BYTES: u64 = 512 << 20;
const MAX_FILES: usize = 20_000;

#[derive(Clone)]
pub struct File {
    /// With `/` between its steps.
    pub name: String,
    /// Once unpacked.
    pub size: u64,
    index: usize,
}

pub struct Archive<'a> {
    zip: ZipArchive<&'a mut dyn Reader>,
    files: Vec<File>,
    /// Each folded way to read a name, with the ways unfolded and their places in `files`.
    spellings: HashMap<String, Vec<(String, usize)>>,
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a mut dyn Reader, warnings: &mut Vec<String>) -> Result<Self, Invalid> {
        let directory = ZipArchive::new(&mut *file).map_err(broken)?;
        Invalid::unless_within("the number of files", directory.len(), 0..=MAX_FILES)?;
        let start = directory.central_directory_start();
        for name in repeated_names(file, start).unwrap_or_default() {
            warnings.push(format!(
                "{name} is in the pack twice, and only the last is read"
            ));
        }

        let mut zip = ZipArchive::new(file).map_err(broken)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let it = zip.by_index_raw(index).map_err(broken)?;
            entries.push((it.name_raw().to_vec(), it.name().to_owned(), it.size()));
        }
        let legacy = text::legacy_encoding(entries.iter().map(|entry| entry.0.as_slice()));
        let (mut files, mut spellings, mut total) = (Vec::new(), HashMap::new(), 0u64);
        for (index, (raw, standard, size)) in entries.into_iter().enumerate() {
            let stated = text::decode_piece(&raw, legacy);
            let shown = text::one_line(&stated);
            let name = tidy(&stated).ok_or_else(|| {
                Invalid("the name leads outside the pack's folder".into()).at(&shown)
            })?;
            total = total.saturating_add(size);
            check_size("unpacked, the pack", total, MAX_BYTES).map_err(|error| error.at(&shown))?;
            if raw.ends_with(b"/") || is_in_junk(&name) {
                continue;
            }
            // A name of a few letters is too short to tell its encoding by, so a file also answers
            // to its name as osu!, Windows and the zip standard would read it.
            let others = [SHIFT_JIS, WINDOWS_1252].map(|it| text::decode_piece(&raw, Some(it)));
            let all = [&*stated, &others[0], &others[1], &standard];
            for spelling in all.into_iter().filter_map(tidy) {
                let same: &mut Vec<_> = spellings.entry(fold(&spelling)).or_default();
                same.push((spelling, files.len()));
            }
            files.push(File { name, size, index });
        }
        Ok(Self {
            zip,
            files,
            spellings,
        })
    }

    /// Its files, in its own order.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file of this name, however it is spelled, with the spelling that fits.
    pub fn find(&self, name: &str) -> Option<(String, &File)> {
        let same = self.spellings.get(&fold(name))?;
        let (spelling, at) = same.iter().min_by_key(|(spelling, _)| spelling != name)?;
        Some((spelling.clone(), &self.files[*at]))
    }

    pub fn unpack(&mut self, file: &File) -> Result<Vec<u8>, Invalid> {
        let contents = self.zip.by_index(file.index).map_err(broken)?;
        let mut bytes = Vec::new();
        // The stated size passed the limit, but it may be a lie.
        let mut bounded = contents.take(file.size + 1);
        bounded.read_to_end(&mut bytes).map_err(broken)?;
        if bytes.len() as u64 != file.size {
            return Err(broken("a file is not of its stated size"));
        }
        Ok(bytes)
    }
}

/// A name with `/` between its steps, unless it leads out of the zip.
fn tidy(name: &str) -> Option<String> {
    Route::of(name).ok()?.end("")
}

fn is_in_junk(name: &str) -> bool {
    let mut steps = name.rsplit('/').enumerate();
    steps.any(|(index, step)| is_junk(step, index > 0))
}

/// The zip crate keeps one file of each name without a word, so the directory at `start` is read for
/// the others. osu! makes them, by writing `?` for each letter that Shift-JIS lacks.
fn repeated_names(file: &mut dyn Reader, start: u64) -> io::Result<Vec<String>> {
    file.seek(SeekFrom::Start(start))?;
    let (mut seen, mut repeated, mut header) = (HashSet::new(), Vec::new(), [0; 46]);
    while repeated.len() < MAX_FILES
        && file.read_exact(&mut header).is_ok()
        && header.starts_with(b"PK\x01\x02")
    {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let mut rest = vec![0; name + extra + comment];
        file.read_exact(&mut rest)?;
        rest.truncate(name);
        if let Some(name) = seen.replace(rest).filter(|name| !name.ends_with(b"/")) {
            repeated.push(text::one_line(&String::from_utf8_lossy(&name)));
        }
    }
    Ok(repeated)
}

fn broken(cause: impl Display) -> Invalid {
    Invalid(format!("the pack is cut off, damaged or no zip ({cause})"))
}
