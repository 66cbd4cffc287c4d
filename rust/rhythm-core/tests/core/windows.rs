//! Windows' own names and locks. `cargo xtask wine` runs the tests that need Windows.

use rhythm_core::files::Disk;
use rhythm_core::files::names::portable;
use rhythm_core::library::Location;

#[test]
fn a_name_is_changed_only_if_windows_would_refuse_it() {
    for (name, expected) in [
        ("aux.ogg", "_aux.ogg"),
        ("Con .tar.ogg", "_Con .tar.ogg"),
        ("NUL", "_NUL"),
        ("com1.mp3", "_com1.mp3"),
        ("LPT².mp3", "_LPT².mp3"),
        ("Re: \"why?\".ogg", "Re_ _why__.ogg"),
        ("a.ogg. ", "a.ogg"),
    ] {
        assert_eq!(portable(name), expected);
    }
    for name in [
        "console.ogg",
        "com.ogg",
        "com10.ogg",
        "a.con",
        ".曲 (1).ogg",
    ] {
        assert_eq!(portable(name), name);
    }
}

#[test]
fn a_strangers_chart_names_no_drive() {
    let resolve = |name| Location::new("C:/songs/a").resolve(&Disk::default(), name);
    assert_eq!(resolve(r".\in\s.ogg").unwrap(), "C:/songs/a/in/s.ogg");
    for name in [
        r"C:\s.ogg",
        "d:/s.ogg",
        "C:s.ogg",
        r"\s.ogg",
        r"\\?\C:\s.ogg",
    ] {
        assert!(resolve(name).unwrap_err().0.contains("relative"), "{name}");
    }
    assert!(resolve(r"in\.. \..\s.ogg").is_err());
}

#[cfg(windows)]
mod saving {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use rhythm_core::storage::write_atomically;
    use tempfile::TempDir;

    fn old_file() -> (TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rchart");
        fs::write(&path, "old").unwrap();
        (folder, path)
    }

    /// As Godot and most other programs do: others may read and write, but not delete.
    fn hold(path: &Path) -> File {
        File::options().read(true).share_mode(3).open(path).unwrap()
    }

    fn assert_refused_and_whole(folder: &TempDir, path: &Path) {
        let refusal = write_atomically(path, b"new").unwrap_err().to_string();
        assert_eq!(refusal, "it is read-only, or open in another program");
        assert_eq!(fs::read(path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_stays_open_is_left_whole() {
        let (folder, path) = old_file();
        let _held = hold(&path);
        assert_refused_and_whole(&folder, &path);
    }

    #[test]
    fn a_file_that_is_open_for_a_moment_is_replaced() {
        let (_folder, path) = old_file();
        let held = hold(&path);
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
    }

    #[test]
    fn nothing_is_saved_to_a_device_or_a_hidden_stream() {
        let (folder, path) = old_file();
        for name in [
            "NUL",
            "nul.rchart",
            "a.rchart:hidden",
            "a.rchart.",
            "b?.rchart",
        ] {
            let refusal = write_atomically(&folder.path().join(name), b"new").unwrap_err();
            assert_eq!(refusal.to_string(), "Windows does not allow that name");
        }
        assert_eq!(fs::read(path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_path_may_be_longer_than_260_letters() {
        let folder = tempfile::tempdir().unwrap();
        let deep = folder.path().join("a".repeat(150)).join("b".repeat(150));
        fs::create_dir_all(&deep).unwrap();
        for text in ["old", "new"] {
            write_atomically(&deep.join("a.rchart"), text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(deep.join("a.rchart")).unwrap(), text);
        }
    }
}
