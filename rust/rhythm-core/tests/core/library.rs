//! Finding charts and their audio in real folders.

use std::fs;

use rhythm_core::files::{Disk, split};
use rhythm_core::format::{ReadOptions, Song};
use rhythm_core::library::{self, Location};
use tempfile::TempDir;

/// A folder with a library, `songs`, in it.
struct Home(TempDir);

impl Home {
    fn with(files: &[&str]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|name| home.write(name, ""));
        home
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn path(&self, name: &str) -> String {
        format!("{}/{name}", Disk::default().path_of(self.0.path()).unwrap())
    }

    fn open(&self, file: &str, library: Option<&str>) -> Song {
        let (folder, name) = split(file);
        let location = Location {
            folder: self.path(folder),
            library: library.map(|it| self.path(it)).unwrap_or_default(),
        };
        library::open(&Disk::default(), &location, name, &ReadOptions::default()).unwrap()
    }

    /// The audio of a chart at `file` that states `audio`, and its warnings.
    fn audio(&self, file: &str, audio: &str, library: Option<&str>) -> (String, String) {
        let text = match file.ends_with(".osu") {
            true => format!(
                "[General]\nMode:3\nAudioFilename:{audio}\n[TimingPoints]\n0,500\n[HitObjects]\n"
            ),
            false => format!("#MUSIC:{audio};#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;"),
        };
        self.write(file, text);
        let song = self.open(file, library);
        (song.charts[0].info.audio.clone(), song.warnings.concat())
    }

    fn find(&self) -> Vec<String> {
        let found = library::find(&Disk::default(), &self.path("songs"));
        let root = self.path("songs/");
        found.iter().map(|it| it.replace(&root, "")).collect()
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(self.path(target), self.path(name)).unwrap();
    }
}

#[test]
fn audio_is_found_in_any_letter_case_and_with_either_kind_of_accent() {
    for (stated, file) in [
        ("SUB\\deep.OGG", "Sub/Deep.ogg"),
        ("März.ogg", "Ma\u{308}rz.ogg"),
        ("E\u{301}te\u{301}/a.ogg", "été/a.ogg"),
        ("a.ogg.", "a.ogg"),
        ("", "SONG.mp3"),
    ] {
        for chart in ["songs/song.sm", "songs/song.osu"] {
            let home = Home::with(&[&format!("songs/{file}"), "songs/other.ogg"]);
            assert_eq!(home.audio(chart, stated, None), (file.into(), "".into()));
        }
    }
}

#[test]
fn another_sound_than_the_one_named_comes_with_a_warning() {
    for (chart, stated, files, played) in [
        ("x.sm", "a.mp3", &["a.ogg", "b.ogg"][..], "a.ogg"),
        ("x.osu", "a.mp3", &["a.ogg", "b.ogg"], "a.ogg"),
        ("x.sm", "old.mp3", &["x.ogg", "b.ogg"], "x.ogg"),
        (
            "x.sm",
            "old.mp3",
            &["b.ogg", "._b.ogg", "Preview.ogg"],
            "b.ogg",
        ),
        ("x.sm", "C:\\Songs\\a.ogg", &["a.ogg", "b.ogg"], "a.ogg"),
    ] {
        let home = Home::with(files);
        let (audio, warning) = home.audio(&format!("./{chart}"), stated, None);
        assert_eq!(audio, played);
        assert!(warning.ends_with("is played instead"), "{warning}");
    }
}

#[test]
fn no_sound_is_guessed_where_it_could_be_the_wrong_one() {
    for (chart, stated, files) in [
        ("x.sm", "old.mp3", &["a.ogg", "b.ogg"][..]),
        ("x.sm", "old.mp3", &["preview.ogg"]),
        ("x.osu", "old.mp3", &["hit.wav"]),
        ("x.osu", "", &["hit.wav"]),
    ] {
        let home = Home::with(files);
        assert_eq!(home.audio(&format!("./{chart}"), stated, None).0, stated);
    }
}

#[test]
fn a_chart_borrows_audio_only_within_its_library() {
    let home = Home::with(&[
        "private/a.ogg",
        "songs/pack/First/a.ogg",
        "songs/pack/First/a.sm",
        "songs/pack/Second/clip.ogg",
        "songs/pack/sounds/a.ogg",
    ]);
    let second = "songs/pack/Second/b.sm";
    for (chart, stated, library, played) in [
        (second, "../First/a.ogg", None, "../First/a.ogg"),
        (second, "..\\FIRST\\A.ogg", Some("songs"), "../First/a.ogg"),
        (second, "../sounds/a.ogg", Some("songs"), "../sounds/a.ogg"),
        (second, "../sounds/a.ogg", None, ""),
        (second, "../First/a.ogg", Some("songs/pack/Second"), ""),
        (second, "../../../private/a.ogg", Some("songs"), ""),
        ("songs/b.sm", "../private/a.ogg", Some("songs"), ""),
        ("songs/b.sm", "../private/a.ogg", None, ""),
        ("songs/b.sm", "pack/.. /.. /private/a.ogg", None, ""),
        ("songs/b.osu", &home.path("private/a.ogg"), None, ""),
        ("songs/b.osu", "user:/a.ogg", None, ""),
    ] {
        let (audio, warning) = home.audio(chart, stated, library);
        assert_eq!(audio, played, "{stated}");
        assert_eq!(
            warning.contains("is left out"),
            played.is_empty(),
            "{stated}"
        );
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_chart_out_of_its_library() {
    let home = Home::with(&[
        "private/a.ogg",
        "private/a.sm",
        "songs/a/a.ogg",
        "songs/b/b.sm",
    ]);
    home.link("songs/b/out.ogg", "private/a.ogg");
    home.link("songs/b/out", "private");
    home.link("songs/out", "private");
    home.link("songs/b/in.ogg", "songs/a/a.ogg");
    for library in [None, Some("songs")] {
        for stated in ["out.ogg", "out/a.ogg", "../out/a.ogg"] {
            let (audio, warning) = home.audio("songs/b/b.sm", stated, library);
            assert!(
                audio.is_empty() && warning.ends_with("by a link"),
                "{warning}"
            );
        }
    }
    assert_eq!(
        home.audio("songs/b/b.sm", "in.ogg", Some("songs")).0,
        "in.ogg"
    );
    // A song that the player has linked into the library keeps its own audio.
    assert_eq!(
        home.audio("songs/out/a.sm", "a.ogg", Some("songs")).0,
        "a.ogg"
    );
}

#[test]
fn a_chart_in_the_project_reaches_all_of_it_and_no_more() {
    let (disk, location) = (Disk::default(), Location::new("res://songs/a"));
    let resolve = |name| location.resolve(&disk, name).ok();
    assert_eq!(resolve("../../b.ogg").unwrap(), "res://b.ogg");
    assert_eq!(resolve("../../../b.ogg"), None);
    assert_eq!(resolve("res://../b.ogg"), None);
    assert_eq!(resolve("user://b.ogg"), None);
    let name_for = |path| location.name_for(&disk, path);
    assert_eq!(name_for("res://music/b.ogg").unwrap(), "../../music/b.ogg");
    assert_eq!(name_for("user://b.ogg"), None);
}

#[test]
fn songs_may_begin_with_a_dot_and_a_macs_leavings_are_no_songs() {
    let home = Home::with(&[
        "songs/...And More/a.sm",
        "songs/.59/.59.sm",
        "songs/.59/._.59.sm",
        "songs/.Trashes/old.sm",
        "songs/__MACOSX/b/b.sm",
        "songs/b/B.ssc",
        "songs/b/b.sm",
    ]);
    assert_eq!(home.find(), ["...And More/a.sm", ".59/.59.sm", "b/B.ssc"]);
}

#[cfg(unix)]
#[test]
fn a_link_back_to_the_library_lists_no_song_twice() {
    let home = Home::with(&["songs/a/a.sm"]);
    home.link("songs/a/again", "songs");
    assert_eq!(home.find(), ["a/a.sm"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_utf8_can_be_played() {
    use std::os::unix::ffi::OsStrExt;
    let home = Home::with(&["songs/a/a.ogg"]);
    home.audio("songs/a/a.sm", "a.ogg", None);
    let raw = std::ffi::OsStr::from_bytes(b"songs/\x8B\xC8");
    fs::rename(home.path("songs/a"), home.0.path().join(raw)).unwrap();
    let song = home.open(&format!("songs/{}", home.find()[0]), None);
    assert_eq!(song.charts[0].info.audio, "a.ogg");
}

#[test]
fn a_large_folder_is_listed_once_until_it_changes() {
    use rhythm_core::files::{Entry, Files, Reader};
    use std::cell::Cell;

    struct Counting(Cell<usize>);
    impl Files for Counting {
        fn open(&self, path: &str) -> Result<Box<dyn Reader + Send>, rhythm_core::Invalid> {
            Disk::default().open(path)
        }
        fn entries(&self, folder: &str) -> Vec<Entry> {
            self.0.set(self.0.get() + 1);
            Disk::default().entries(folder)
        }
        fn on_disk(&self, path: &str) -> Option<std::path::PathBuf> {
            Disk::default().on_disk(path)
        }
    }

    let home = Home::with(&[]);
    for index in 0..100 {
        home.write(
            &format!("songs/{index}.sm"),
            "#MUSIC:A.OGG;#NOTES:dance-single::Easy:1::1000;",
        );
    }
    // A folder that has only just changed is not trusted to stay as it is.
    std::thread::sleep(std::time::Duration::from_millis(100));
    let (files, location) = (Counting(Cell::new(0)), Location::new(home.path("songs")));
    let audio_of = |index: usize| {
        let song = library::open(
            &files,
            &location,
            &format!("{index}.sm"),
            &ReadOptions::default(),
        );
        song.unwrap().charts.remove(0).info.audio
    };
    assert!((0..100).all(|index| audio_of(index) == "A.OGG"));
    assert_eq!(files.0.get(), 1);
    home.write("songs/a.ogg", "");
    assert_eq!(audio_of(0), "a.ogg");
}

#[test]
fn a_cover_and_sounds_are_found_loosely_and_never_outside_the_library() {
    let home = Home::with(&[
        "songs/a/ART/banner.PNG",
        "songs/a/Kick.ogg",
        "private.wav",
        "private.png",
    ]);
    let text = include_str!("samples/keys.ssc").replace("pad.ogg", "../../private.wav");
    home.write("songs/a/a.ssc", &text);
    home.write(
        "songs/a/b.ssc",
        text.replace("art\\Banner", "../../private"),
    );
    let song = home.open("songs/a/a.ssc", Some("songs"));
    let files: Vec<_> = song.charts[0].info.attachments().map(|it| it.1).collect();
    assert_eq!(files, ["ART/banner.PNG", "Kick.ogg"]);
    assert_eq!(
        song.warnings.last().unwrap(),
        "sounds left out for being missing or out of reach: 2 (../../private.wav, drums/Snare.wav)"
    );
    assert_eq!(
        home.open("songs/a/b.ssc", Some("songs")).charts[0]
            .info
            .cover,
        ""
    );
}
