//! Giving the covers and sounds of another game's charts the names that their files really have.

use std::collections::HashMap;

use super::tally::Tally;
use crate::chart::{Attachment, Chart};
use crate::files::names::{AUDIO_EXTENSIONS, is_full, split_extension};

/// `find` gives the true name of a file that is there and within reach. A sound that it does not
/// find is left out, and all of those make one warning. A cover becomes what `missing_cover` gives.
pub(crate) fn find_attachments(
    charts: &mut [Chart],
    find: impl Fn(&str) -> Option<String>,
    missing_cover: impl Fn(&str) -> Option<String>,
) -> Vec<String> {
    let (mut found, mut tally) = (HashMap::new(), Tally::default());
    let mut search = |(attachment, stated): &(Attachment, String)| {
        // A path on its author's computer says only what the file is called.
        let name = match is_full(stated) {
            true => stated.rsplit(['/', '\\']).next().unwrap_or_default(),
            false => stated,
        };
        let exact = attachment.accepts(name).then(|| find(name)).flatten();
        if *attachment == Attachment::Cover {
            return exact.or_else(|| missing_cover(name));
        }
        // The games take a sample in any format, whatever ending its chart states.
        let (stem, _) = split_extension(name);
        let converted = || (AUDIO_EXTENSIONS.iter()).find_map(|it| find(&format!("{stem}.{it}")));
        let sound = exact.or_else(converted);
        if sound.is_none() {
            tally.add("sounds left out for being missing or out of reach", stated);
        }
        sound
    };
    for chart in charts {
        for (attachment, name) in chart.info.attachments_mut() {
            let known = found.entry((attachment, name.clone()));
            *name = (known.or_insert_with_key(&mut search).clone()).unwrap_or_default();
        }
        chart.drop_sounds_without_files();
    }
    tally.into_warnings()
}
