//! What a command says of the files that it works through.

use std::io;
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};

use crate::progress;
use crate::terminal::{print_error, printable};

/// Does `work` on each file. A failure is reported and the rest go on, but the whole then fails.
pub fn each<F: AsRef<Path>>(files: &[F], mut work: impl FnMut(&F) -> Result<()>) -> Result<()> {
    let (count, mut failures) = (files.len(), 0);
    for file in files {
        match work(file).with_context(|| file.as_ref().display().to_string()) {
            Err(error) if count == 1 || is_broken_pipe(&error) => return Err(error),
            Err(error) => {
                progress::above_bars(|| print_error(&error));
                failures += 1;
            }
            Ok(()) => {}
        }
    }
    ensure!(failures == 0, "{failures} of {count} files failed");
    Ok(())
}

pub fn warn(path: &Path, warning: &str) {
    eprintln!(
        "warning: {}: {}",
        printable(path.display()),
        printable(warning)
    );
}

fn is_broken_pipe(error: &Error) -> bool {
    let io = error.downcast_ref::<io::Error>();
    io.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
