//! The `rhythm` command, run as a user runs it.

mod analyze;
mod audio;
mod flags;
mod formats;
mod generate;
mod kinds;
mod time_zero;
mod verify;
mod windows;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn rhythm(folder: &TempDir, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rhythm"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    // JSON doubles the backslashes of Windows' paths.
    let text = |bytes| {
        String::from_utf8(bytes)
            .unwrap()
            .replace(r"\\", "/")
            .replace('\\', "/")
    };
    Outcome {
        status: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Silence, at 8,000 samples of one byte a second.
fn wav(seconds: u32) -> Vec<u8> {
    let length = seconds * 8000;
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data";
    let samples = vec![128; length as usize];
    [
        b"RIFF".as_slice(),
        &(length + 36).to_le_bytes(),
        format,
        &length.to_le_bytes(),
        &samples,
    ]
    .concat()
}
