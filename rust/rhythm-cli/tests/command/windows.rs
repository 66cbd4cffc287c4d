//! Windows' own paths and names.

use crate::{folder, rhythm, wav};

const OSU: &str = include_str!("../../../rhythm-core/tests/core/samples/stairs.osu");

#[cfg(unix)]
#[test]
fn copied_audio_gets_a_name_that_windows_allows() {
    for (name, copy) in [("aux.wav", "_aux.wav"), ("why?.wav", "why_.wav")] {
        let osu = OSU.replace("Stairs.ogg", name);
        let songs = folder(&[("a.osu", osu.as_bytes()), (name, &wav(5))]);
        let written = rhythm(&songs, "convert a.osu -o out").out;
        assert_eq!(written, format!("out/{copy}\nout/a.rchart\n"));
        assert_eq!(rhythm(&songs, "check out").out, "out/a.rchart: ok\n");
    }
}

#[cfg(windows)]
#[test]
fn paths_may_have_backslashes_and_drive_letters() {
    let osu = OSU.replace("Stairs.ogg", r"IN\S.wav");
    let songs = folder(&[("a/b.osu", osu.as_bytes()), ("a/in/s.wav", &wav(5))]);
    let root = songs.path().display().to_string();
    for (source, output) in [
        (r".\a\b.osu".into(), r"one\".into()),
        (r"a\in\..\b.osu".into(), r"a\..\two".into()),
        (format!(r"{root}\a"), format!(r"{root}\three")),
        (format!(r"\\?\{root}\a\b.osu"), format!(r"\\?\{root}\four")),
    ] {
        let [source, output]: [String; 2] = [source, output];
        let outcome = rhythm(&songs, &format!("convert {source} -o {output}"));
        assert_eq!(outcome.status, Some(0), "{source}: {}", outcome.err);
        let said = rhythm(&songs, &format!("check {output}")).out;
        assert!(said.ends_with("b.rchart: ok\n"), "{source}: {said}");
    }
}

#[cfg(windows)]
#[test]
fn a_device_is_no_audio() {
    let osu = OSU.replace("Stairs.ogg", "nul.wav");
    let songs = folder(&[("a.osu", osu.as_bytes())]);
    let said = rhythm(&songs, "check a.osu").out;
    assert!(said.contains("the audio is missing"), "{said}");
}
