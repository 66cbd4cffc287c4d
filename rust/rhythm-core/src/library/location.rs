//! The one rule for where the files that a chart names may be.
//!
//! A chart in the project reaches all of the project. Any other may come from a stranger, so it
//! reaches the game's own files and its library, and no link takes it further.

use std::io::Read;

use crate::Invalid;
use crate::files::names::{Route, first_free, is_full, portable, split_extension};
use crate::files::{Files, Listing, PROJECT, Reader, is_in_project, join};
use crate::format::Format;

/// Where a chart is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Location {
    /// The folder that its names start from. A chart made in code has none, and names any full path.
    pub folder: String,
    /// The folder of songs that it belongs to. Where that is not known, the chart reaches its own
    /// folder, and those beside it that hold a chart too.
    pub library: String,
}

impl Location {
    /// A folder whose library is not known.
    pub fn new(folder: impl Into<String>) -> Self {
        Self {
            folder: folder.into(),
            library: String::new(),
        }
    }

    /// The full path of the file that a chart here calls `name`. No file need be there.
    /// A refusal begins with the name.
    pub fn resolve(&self, files: &dyn Files, name: &str) -> Result<String, Invalid> {
        let path = self.follow(files, &name.replace('\\', "/"));
        path.map_err(|cause| Invalid(format!("\"{name}\" {cause}")))
    }

    /// The name that a chart saved here has for `path`, if it would reach it with no library.
    pub fn name_for(&self, files: &dyn Files, path: &str) -> Option<String> {
        let (mut above, mut climb) = (self.folder.as_str(), String::new());
        if is_in_project(path) && !is_in_project(above) {
            return Some(path.into());
        }
        while is_in_project(path) && !is_under(path, above) {
            above = crate::files::split(above).0;
            climb += "../";
        }
        let name = climb + path.strip_prefix(&join(above, ""))?;
        self.resolve(files, &name).is_ok().then_some(name)
    }

    /// The name here for a copy of a file, and whether the copy is there already. Every system
    /// allows it. It is numbered if a different file has the name, or if `will_do` refuses it.
    pub fn name_for_copy(
        &self,
        files: &dyn Files,
        name: &str,
        separator: char,
        bytes: &[u8],
        mut will_do: impl FnMut(&str) -> bool,
    ) -> (String, bool) {
        let name = portable(name);
        let (stem, _) = split_extension(&name);
        let mut is_there = false;
        let name = first_free(stem, separator, &name[stem.len()..], |name| {
            let path = join(&self.folder, name);
            let is_same = |file: Box<dyn Reader + Send>| {
                let mut present = Vec::new();
                let read = file.take(bytes.len() as u64 + 1).read_to_end(&mut present);
                read.is_ok() && present == bytes && self.resolve(files, name).is_ok()
            };
            let file = files.open(&path);
            let is_absent = file.is_err()
                && (files.on_disk(&path)).is_none_or(|it| it.symlink_metadata().is_err());
            is_there = file.is_ok_and(is_same);
            (is_absent || is_there) && will_do(name)
        });
        (name, is_there)
    }

    fn follow(&self, files: &dyn Files, name: &str) -> Result<String, &'static str> {
        const IN_PROJECT: &str = "must be inside the project";
        if let Some(within) = name.strip_prefix(PROJECT) {
            let route = Route::of(within.trim_start_matches('/'))?;
            return route.end(PROJECT).ok_or(IN_PROJECT);
        }
        if self.folder.is_empty() {
            let cause = "needs a full path, because the chart has no file for it to be beside";
            return is_full(name).then(|| name.into()).ok_or(cause);
        }
        let route = Route::of(name)?;
        if is_in_project(&self.folder) {
            return route.end(&self.folder).ok_or(IN_PROJECT);
        }

        let sister = self.sister(files, &route);
        let is_in_reach = |path: &String| match self.library.as_str() {
            _ if route.climbs == 0 => true,
            "" => sister.is_some(),
            library => is_under(path, library),
        };
        let path = route.end(&self.folder).filter(is_in_reach).ok_or(
            "must be in or under the chart's folder, or in another song's folder of its library",
        )?;
        if let Some(real) = files.real_path(&path) {
            let own = [&self.folder, &self.library].map(|folder| files.real_path(folder));
            let sister = sister.and_then(|(above, name)| Some(files.real_path(above)?.join(name)));
            let mut allowed = own.into_iter().chain([sister]).flatten();
            if !allowed.any(|folder| real.starts_with(folder)) {
                return Err("leads out of the chart's library by a link");
            }
        }
        Ok(path)
    }

    /// The parent and the name of the song folder beside this one that `route` leads into.
    fn sister<'a>(&'a self, files: &dyn Files, route: &Route<'a>) -> Option<(&'a str, &'a str)> {
        let (1, &[name, _, ..]) = (route.climbs, route.steps.as_slice()) else {
            return None;
        };
        let above = route.top(&self.folder)?;
        let folder = join(above, name);
        let is_chart = |name: &str| {
            Format::recognize(name, || files.open(&join(&folder, name)).ok()).is_some()
        };
        let has_chart = (Listing::of(files, &folder).entries.iter()).any(|it| is_chart(&it.name));
        has_chart.then_some((above, name))
    }
}

fn is_under(path: &str, folder: &str) -> bool {
    path.starts_with(&join(folder, ""))
}
