//! The platforms, and the libraries that each needs.

use std::env::consts;

use anyhow::{Result, anyhow};
use clap::ValueEnum;

/// A platform that a game can be exported to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Platform {
    /// x86-64, with glibc 2.28 or newer
    Linux,
    /// x86-64
    Windows,
    /// Apple silicon and Intel
    Macos,
    /// arm64 and x86-64, from Android 7
    Android,
}

impl Platform {
    /// The platform of this machine.
    pub fn host() -> Result<Self> {
        Self::from_str(consts::OS, true).map_err(|_| anyhow!("{} is not supported", consts::OS))
    }

    /// As it is spelt in commands, folders and the names of libraries.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Macos => "macos",
            Self::Android => "android",
        }
    }

    /// Rust's targets, each with Godot's name for its architecture.
    pub(super) fn targets(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Linux => &[("x86_64-unknown-linux-gnu", "x86_64")],
            Self::Windows if cfg!(windows) => &[("x86_64-pc-windows-msvc", "x86_64")],
            Self::Windows => &[("x86_64-pc-windows-gnu", "x86_64")],
            Self::Macos => &[
                ("aarch64-apple-darwin", "arm64"),
                ("x86_64-apple-darwin", "x86_64"),
            ],
            Self::Android => &[
                ("aarch64-linux-android", "arm64"),
                ("x86_64-linux-android", "x86_64"),
            ],
        }
    }

    /// The file of a shared library.
    pub(super) fn library(self, stem: &str) -> String {
        match self {
            Self::Linux | Self::Android => format!("lib{stem}.so"),
            Self::Windows => format!("{stem}.dll"),
            Self::Macos => format!("lib{stem}.dylib"),
        }
    }

    /// The library as `rhythm.gdextension` names it.
    pub(crate) fn shipped_library(self, architecture: &str) -> String {
        self.library(&format!("rhythm.{}.{architecture}", self.name()))
    }

    /// The file of the exported demo.
    pub(super) fn game(self) -> &'static str {
        match self {
            Self::Linux => "rhythm.x86_64",
            Self::Windows => "rhythm.exe",
            Self::Macos => "rhythm.zip",
            Self::Android => "rhythm.apk",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_project_knows_every_library_and_platform() {
        let extension = include_str!("../../../../godot_project/rhythm.gdextension");
        let presets = include_str!("../../../../godot_project/export_presets.cfg");
        for platform in Platform::value_variants() {
            assert!(presets.contains(&format!("\nname=\"{}\"", platform.name())));
            for (_, architecture) in platform.targets() {
                let line = format!(
                    "{}.{architecture} = \"res://addons/rhythm/bin/{}\"",
                    platform.name(),
                    platform.shipped_library(architecture)
                );
                assert!(extension.contains(&line), "{line}");
            }
        }
    }
}
