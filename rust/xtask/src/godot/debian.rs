//! Godot from the packages of a newer Debian, unpacked beside the system instead of into it.
//!
//! The folder ends up with `godot` and `godot-template-debug`, and with every library they need,
//! the C library included, under `root`. None of this needs privileges.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{cache, require_version};
use crate::command::CommandExt;

/// The first Debian release that has Godot 4.6.
const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each is a package, and the executable in it.
const PROGRAMS: [&str; 2] = ["godot", "godot-template-debug"];
/// OpenGL, which Godot opens at run time, and the tool that points executables at their libraries.
const OTHER_PACKAGES: [&str; 4] = ["libgl1", "libglx-mesa0", "libgl1-mesa-dri", "patchelf"];
const SUITE_ALIASES: [&str; 5] = ["oldstable", "stable", "testing", "unstable", "sid"];

pub(super) fn is_host() -> bool {
    os_release("ID").is_some_and(|id| id == "debian")
}

/// Gives the editor's path, after installing it if need be.
pub(super) fn install(cache: &Path) -> Result<PathBuf> {
    let folder = cache::ensure(cache, &format!("godot-{SUITE}"), |staging, destination| {
        let apt_state = tempfile::tempdir_in(staging)?;
        eprintln!("Downloading Debian's packages (about 200 MB)");
        let packages = download(apt_state.path())?;
        eprintln!("Unpacking {} packages", packages.len());
        for package in packages {
            Command::new("dpkg-deb")
                .arg("--extract")
                .arg(package)
                .arg(staging.join("root"))
                .capture()?;
        }
        relocate(staging, destination)
    })?;
    Ok(folder.join("godot"))
}

fn os_release(key: &str) -> Option<String> {
    let text = fs::read_to_string("/etc/os-release").ok()?;
    let value = text
        .lines()
        .find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?;
    Some(value.trim_matches('"').to_owned())
}

/// The mirror this machine is set up to use. Apt tells it even if it has never fetched a list.
fn mirror() -> Result<String> {
    let sources = Command::new("apt-get")
        .args([
            "indextargets",
            "--no-release-info",
            "--format",
            "$(RELEASE) $(COMPONENT) $(REPO_URI)",
        ])
        .read()?;
    let found = pick_mirror(
        &sources,
        &os_release("VERSION_CODENAME").unwrap_or_default(),
    );
    Ok(found
        .context("apt's sources name no Debian mirror")?
        .to_owned())
}

/// Other vendors' repositories borrow Debian's suite names, its folder name or `main`, but seldom
/// all three.
fn pick_mirror<'a>(sources: &'a str, codename: &str) -> Option<&'a str> {
    sources
        .lines()
        .filter_map(|line| {
            let (suite, uri) = line.split_once(" main ")?;
            (suite == codename || SUITE_ALIASES.contains(&suite)).then_some(uri)
        })
        .min_by_key(|uri| !uri.ends_with("/debian/"))
}

/// Runs an apt that believes nothing is installed, so that it fetches every dependency. It keeps
/// the system's proxy settings, but none of its state, pins or hooks.
fn download(state: &Path) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "archives/partial", "empty"] {
        fs::create_dir_all(state.join(folder))?;
    }
    fs::write(state.join("status"), "")?;
    let source = format!("deb [signed-by={KEYRING}] {} {SUITE} main\n", mirror()?);
    fs::write(state.join("sources.list"), source)?;
    let (here, user) = (state.display(), Command::new("id").arg("-u").read()?);
    let mut settings = format!(
        r#"#clear APT::Update;
#clear APT::Default-Release;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear DPkg;
Dir::State "{here}";
Dir::State::lists "{here}/lists";
Dir::State::status "{here}/status";
Dir::Cache "{here}";
Dir::Cache::archives "{here}/archives";
Dir::Etc::sourcelist "{here}/sources.list";
Dir::Etc::sourceparts "{here}/empty";
Dir::Etc::preferences "{here}/no-preferences";
Dir::Etc::preferencesparts "{here}/empty";
Acquire::Languages "none";
Acquire::Retries "3";
APT::Update::Error-Mode "any";
"#
    );
    if user.trim() == "0" {
        // Apt's own user cannot enter root's cache folder.
        settings.push_str("APT::Sandbox::User \"root\";\n");
    }
    let config = state.join("apt.conf");
    fs::write(&config, settings)?;
    let apt = |task: &str| {
        let mut command = Command::new("apt-get");
        command
            .arg("--config-file")
            .arg(&config)
            .args(["-qq", task]);
        command
    };
    apt("update").run()?;
    apt("install")
        .args(["--download-only", "--no-install-recommends"])
        .args(PROGRAMS)
        .args(OTHER_PACKAGES)
        .run()?;
    files_in(&state.join("archives"), |name| name.ends_with(".deb"))
}

/// Makes the programs in `staging` load their own libraries once they are in `destination`. A
/// wrapper script would not do: the editor starts the game by running its own executable.
fn relocate(staging: &Path, destination: &Path) -> Result<()> {
    let triplet = files_in(&staging.join("root/usr/lib"), |name| {
        name.ends_with("-linux-gnu")
    })?;
    let libraries = triplet.first().context("the packages hold no libraries")?;
    let loaders = files_in(libraries, |name| name.starts_with("ld-linux"))?;
    let loader = loaders
        .first()
        .context("the packages hold no dynamic loader")?;
    let search_path = |folder: &Path| format!("{0}:{0}/pulseaudio", folder.display());
    let staged = |program: &Path| {
        let mut command = Command::new(loader);
        command
            .arg("--library-path")
            .arg(search_path(libraries))
            .arg(program);
        command
    };
    let programs = staging.join("root/usr/bin");
    let patchelf = || staged(&programs.join("patchelf"));

    // A library that has a search path of its own ignores the executable's.
    let has_own_path = |name: &str| name.starts_with("libpulse") || name.starts_with("libLLVM");
    for library in files_in(libraries, has_own_path)? {
        if !library.is_symlink() {
            patchelf().arg("--remove-rpath").arg(library).capture()?;
        }
    }
    for name in PROGRAMS {
        let program = staging.join(name);
        fs::rename(programs.join(name), &program)?;
        patchelf()
            .arg("--set-interpreter")
            .arg(destination.join(loader.strip_prefix(staging)?))
            .args(["--force-rpath", "--set-rpath"])
            .arg(search_path(
                &destination.join(libraries.strip_prefix(staging)?),
            ))
            .arg(&program)
            .capture()?;
    }
    require_version(staged(&staging.join("godot")))
}

fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let entry = entry?;
        if wanted(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_debians_own() {
        let vendors = "bookworm stable https://containers.example/linux/debian/\n\
                       stable main https://browser.example/deb/\n\
                       bookworm-security main http://mirror.example/debian-security/\n";
        let sources = format!("{vendors}bookworm main http://mirror.example/debian/\n");
        assert_eq!(
            pick_mirror(&sources, "bookworm"),
            Some("http://mirror.example/debian/")
        );
        let cloud = "trixie main mirror+file:/etc/apt/mirrors/debian.list/\n";
        assert_eq!(
            pick_mirror(cloud, "trixie"),
            Some("mirror+file:/etc/apt/mirrors/debian.list/")
        );
        assert_eq!(pick_mirror("", "bookworm"), None);
    }
}
