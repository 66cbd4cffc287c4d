//! A progress bar for each song being analysed. It is drawn only on a terminal.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rhythm_analysis::{Analysis, AudioFile};

use crate::files::name_of;
use crate::terminal::printable;

const STEPS: u16 = 1000;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Analyses `song` under a bar with its name.
pub fn analyze(song: &Path, file: &AudioFile) -> Result<Analysis> {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")?;
    let bar = ProgressBar::with_draw_target(Some(STEPS.into()), ProgressDrawTarget::hidden())
        .with_style(style)
        .with_message(printable(name_of(song)))
        .with_finish(ProgressFinish::AndClear);
    let bar = BARS.add(bar);
    Ok(rhythm_analysis::analyze(file, |share| {
        bar.set_position((share * f32::from(STEPS)) as u64);
        ControlFlow::Continue(())
    })?)
}

/// Runs `print` with the bars out of its way.
pub fn above_bars<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}
