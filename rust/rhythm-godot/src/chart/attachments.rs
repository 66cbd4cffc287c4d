//! Where a `RhythmChart`'s cover, stems and sounds are.

use std::sync::Arc;

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Attachment, Info};
use rhythm_core::files::is_in_project;
use rhythm_core::files::names::{is_full, is_picture};
use rhythm_core::library::Location;

use super::{RhythmChart, audio};

/// A file's full path, or its name in a pack with what holds it there.
pub type Whereabouts<'a> = (String, Option<&'a Gd<Resource>>);

impl RhythmChart {
    /// Where the file is that the chart calls `name`, by the rule for its audio. No file need be there.
    pub(super) fn find_attachment(
        &self,
        attachment: Attachment,
        name: &str,
    ) -> Result<Whereabouts<'_>, Invalid> {
        let refuse = |cause: String| Invalid(format!("the {attachment} {cause}"));
        if !attachment.accepts(name) {
            return Err(refuse(format!("\"{name}\" has the wrong ending for one")));
        }
        let Some(holder) = self.packed_files.get(name) else {
            return Ok((self.path_of(name).map_err(|it| refuse(it.0))?, None));
        };
        // Whoever wants one sound wants them all. One that fails is reported when it is read.
        if attachment != Attachment::Cover && audio::is_in_pack(holder) {
            let _ =
                audio::take_all_from_pack(self.packed_files.iter().filter(|it| !is_picture(it.0)));
        }
        Ok((name.into(), Some(holder)))
    }

    /// Gives `info` the names that reach these files from `folder`, with a copy there if none does.
    pub(super) fn bring_attachments(&self, info: &mut Info, folder: &str) -> Result<(), Invalid> {
        for (attachment, name) in info.attachments_mut() {
            if let Ok((path, packed)) = self.find_attachment(attachment, name) {
                *name = audio::bring_to(folder, &path, packed)?;
            }
        }
        Ok(())
    }

    /// Whether it has a path that only a chart made in code may have.
    pub(super) fn names_a_file_in_full(&self) -> bool {
        self.chart
            .info
            .attachments()
            .any(|(_, name)| is_outside(name))
    }

    /// Follows a script that names these files: a new full path is the script's own to give.
    pub(super) fn trust<'a>(&mut self, mut names: impl Iterator<Item = &'a String>) {
        let is_new = |name: &String| self.chart.info.attachments().all(|it| it.1 != name);
        if names.any(|name| is_outside(name) && is_new(name)) {
            if let (Ok(Some(path)), None) = (self.audio_path(), &self.packed_audio) {
                Arc::make_mut(&mut self.chart).info.audio = path;
            } else if is_full(&self.chart.info.audio) {
                let audio = &mut Arc::make_mut(&mut self.chart).info.audio;
                *audio = last_step(audio);
            }
            self.leave_origin();
        }
    }

    /// Makes it a chart with no folder of its own, whose attachments reach just what they did.
    pub(super) fn leave_origin(&mut self) {
        if !self.origin.folder.is_empty() {
            let mut info = self.chart.info.clone();
            for (_, name) in info.attachments_mut() {
                if !self.packed_files.contains_key(name) {
                    *name = self.path_of(name).unwrap_or_else(|_| last_step(name));
                }
            }
            Arc::make_mut(&mut self.chart).info = info;
        }
        self.origin = Location::default();
    }
}

fn is_outside(name: &str) -> bool {
    is_full(name) && !is_in_project(name)
}

/// All that is kept of a name that was out of reach, and must stay so.
fn last_step(name: &str) -> String {
    name.rsplit(['/', '\\', ':'])
        .next()
        .unwrap_or_default()
        .into()
}
