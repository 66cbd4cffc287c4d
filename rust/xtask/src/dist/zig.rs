//! Zig as a linker: it reaches other systems, and older C libraries than this machine's.

use std::process::Command;

use anyhow::{Context, Result};

use crate::command::CommandExt;
use crate::godot::cache;
use crate::workspace::as_from_a_shell;

const ZIGBUILD: &str = "cargo-zigbuild==0.24.1";
const ZIG: &str = "ziglang==0.15.2";

/// `cargo zigbuild`, which is installed in the cache folder the first time.
pub fn zigbuild() -> Result<Command> {
    let python = if cfg!(windows) { "python" } else { "python3" };
    let name = format!("{ZIGBUILD}-{ZIG}").replace("==", "-");
    let folder = cache::ensure(&cache::folder()?, &name, |staging, _| {
        Command::new(python)
            .args(["-m", "pip", "install", "--quiet", "--no-deps", "--target"])
            .arg(staging)
            .args([ZIGBUILD, ZIG])
            .run()
            .context("cannot fetch the linker: install Python 3 with pip")
    })?;
    let mut command = as_from_a_shell(folder.join("bin/cargo-zigbuild"));
    command
        .arg("zigbuild")
        .env("CARGO_ZIGBUILD_ZIG_PATH", folder.join("ziglang/zig"));
    Ok(command)
}
