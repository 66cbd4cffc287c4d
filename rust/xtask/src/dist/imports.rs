//! Checks that a library asks for nothing that a player's device lacks.
//!
//! A build machine has its compiler's own libraries, so merely loading one there proves nothing.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use goblin::Object;
use goblin::elf::Elf;
use goblin::elf::program_header::PT_LOAD;
use goblin::mach::Mach;

use super::Platform;

/// That of Debian 10, Ubuntu 18.10 and RHEL 8.
pub(super) const OLDEST_GLIBC_MINOR: u32 = 28;
const ANDROID_PAGE: u64 = 16 << 10;

/// What a library needs of the system that loads it.
#[derive(Default)]
struct Needs {
    libraries: Vec<String>,
    /// These three are read from ELF alone.
    functions: Vec<String>,
    versions: Vec<String>,
    alignment: u64,
}

/// Refuses a library that would not load on a clean device of its platform.
pub(super) fn check(platform: Platform, library: &Path) -> Result<()> {
    let check = || read(platform, &fs::read(library)?)?.are_met_by(platform);
    check().with_context(|| format!("{} cannot be shipped", library.display()))
}

/// How the names start of the libraries that every device has.
fn system_libraries(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::Linux => &[
            "ld-linux-",
            "libc.so.6",
            "libdl.so.2",
            "libm.so.6",
            "libpthread.so.0",
            "librt.so.1",
        ],
        Platform::Windows => &[
            "advapi32.dll",
            "api-ms-win-",
            "bcryptprimitives.dll",
            "kernel32.dll",
            "msvcrt.dll",
            "ntdll.dll",
            "user32.dll",
            "userenv.dll",
            "ws2_32.dll",
        ],
        Platform::Macos => &["/system/library/", "/usr/lib/"],
        Platform::Android => &["libc.so", "libdl.so", "liblog.so", "libm.so"],
    }
}

fn read(platform: Platform, bytes: &[u8]) -> Result<Needs> {
    let only = |libraries: &[&str]| Needs {
        libraries: libraries.iter().map(|name| name.to_string()).collect(),
        ..Needs::default()
    };
    Ok(match (platform, Object::parse(bytes)?) {
        (Platform::Windows, Object::PE(pe)) => only(&pe.libraries),
        // The first is the library itself.
        (Platform::Macos, Object::Mach(Mach::Binary(mach))) => only(&mach.libs[1..]),
        (Platform::Linux | Platform::Android, Object::Elf(elf)) => {
            read_elf(&elf, only(&elf.libraries))
        }
        _ => bail!("it is not a library for {}", platform.name()),
    })
}

fn read_elf(elf: &Elf, mut needs: Needs) -> Needs {
    let name = |offset| elf.dynstrtab.get_at(offset).map(String::from);
    let imports = elf.dynsyms.iter().filter(|symbol| symbol.st_shndx == 0);
    needs.functions = imports.filter_map(|symbol| name(symbol.st_name)).collect();
    for library in elf.verneed.iter().flat_map(|section| section.iter()) {
        let versions = library.iter().filter_map(|version| name(version.vna_name));
        needs.versions.extend(versions);
    }
    let loaded = elf.program_headers.iter().filter(|it| it.p_type == PT_LOAD);
    needs.alignment = loaded.map(|segment| segment.p_align).min().unwrap_or(0);
    needs
}

impl Needs {
    fn are_met_by(&self, platform: Platform) -> Result<()> {
        for library in &self.libraries {
            let is_it = |start: &&str| library.to_lowercase().starts_with(start);
            ensure!(
                system_libraries(platform).iter().any(is_it),
                "it needs {library}, which a player may not have: link that statically"
            );
        }
        for version in &self.versions {
            let minor = version.strip_prefix("GLIBC_2.");
            let minor = minor.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
            ensure!(
                minor.is_none_or(|minor| minor <= OLDEST_GLIBC_MINOR),
                "it needs {version}, which is newer than glibc 2.{OLDEST_GLIBC_MINOR}"
            );
        }
        if platform == Platform::Android {
            // The NDK gives the C library's functions a version, and supplies the unwinder.
            let lacks_unwinder = self.functions.iter().any(|it| it.starts_with("_Unwind_"));
            ensure!(
                self.versions.iter().any(|version| version == "LIBC") && !lacks_unwinder,
                "it was linked against stand-ins, not against the NDK"
            );
            ensure!(
                self.alignment >= ANDROID_PAGE,
                "it is not aligned for 16 KB pages"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compilers_own_runtime_is_refused() {
        let verdict = |platform, library: &str| {
            let needs = Needs {
                libraries: vec![library.into()],
                ..Needs::default()
            };
            needs.are_met_by(platform).is_ok()
        };
        assert!(verdict(Platform::Windows, "KERNEL32.dll"));
        assert!(!verdict(Platform::Windows, "VCRUNTIME140.dll"));
        assert!(!verdict(Platform::Windows, "libwinpthread-1.dll"));
        assert!(verdict(Platform::Macos, "/usr/lib/libSystem.B.dylib"));
        assert!(!verdict(
            Platform::Macos,
            "/opt/homebrew/lib/libiconv.dylib"
        ));
        assert!(!verdict(Platform::Linux, "libstdc++.so.6"));
    }

    /// Links a call of `function` to a C library that has only `malloc`, under this version.
    #[cfg(target_os = "linux")]
    fn refusal(platform: Platform, function: &str, version: &str, page: u32) -> String {
        use crate::command::CommandExt;

        let folder = tempfile::tempdir().unwrap();
        let link = |source: &str, arguments: &str| {
            fs::write(folder.path().join("a.c"), source).unwrap();
            let line = format!("-shared -fPIC -nostdlib -fno-builtin a.c {arguments}");
            let mut cc = std::process::Command::new("cc");
            cc.current_dir(&folder).args(line.split(' '));
            cc.capture().unwrap();
        };
        let script = format!("{version} {{ global: malloc; }};");
        fs::write(folder.path().join("versions"), script).unwrap();
        link(
            "void malloc() {}",
            "-Wl,--version-script=versions -o libc.so.6",
        );
        link(
            &format!("void malloc(), {function}(); void f() {{ malloc(); {function}(); }}"),
            &format!("libc.so.6 -Wl,-z,max-page-size={page} -o a.so"),
        );
        let verdict = check(platform, &folder.path().join("a.so"));
        verdict.map_or_else(|error| format!("{error:#}"), |()| String::new())
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn stand_ins_small_pages_and_a_new_glibc_are_found_in_the_file() {
        use Platform::{Android, Linux, Windows};

        assert_eq!(refusal(Android, "malloc", "LIBC", 16384), "");
        assert!(refusal(Android, "malloc", "", 16384).contains("stand-ins"));
        assert!(refusal(Android, "_Unwind_Resume", "LIBC", 16384).contains("stand-ins"));
        assert!(refusal(Android, "malloc", "LIBC", 4096).contains("16 KB"));
        assert_eq!(refusal(Linux, "malloc", "GLIBC_2.2.5", 4096), "");
        assert!(refusal(Linux, "malloc", "GLIBC_2.34", 4096).contains("GLIBC_2.34"));
        assert!(refusal(Windows, "malloc", "", 4096).contains("not a library for windows"));
    }
}
