use std::io::{Cursor, Write};

use rhythm_core::format::Format::Osz;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{OSU, assert_refused, read, with};

pub fn pack(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(contents.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A pack of one map, which claims to unpack to `size`.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = pack(&[("a.osu", OSU)]);
    let entry = bytes
        .windows(4)
        .rposition(|it| it == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_pack_gives_its_mania_maps_and_their_audio() {
    let (easy, taiko) = (with(OSU, "Hard", "Easy"), with(OSU, "Mode: 3", "Mode: 1"));
    let song = read(
        Osz,
        pack(&[
            ("set/z.OSU", OSU),
            ("set/a.osu", &easy),
            ("set/drums.osu", &taiko),
            ("__MACOSX/set/._a.osu", "?"),
            ("set/stairs.OGG", "sound"),
            ("set/video.mp4", "picture"),
        ]),
    );
    let names: Vec<_> = song
        .charts
        .iter()
        .map(|it| [&it.info.difficulty, &it.info.audio])
        .collect();
    assert_eq!(
        names,
        [["Hard", "set/stairs.OGG"], ["Easy", "set/stairs.OGG"]]
    );
    assert_eq!(
        song.packed_audio,
        [("set/stairs.OGG".into(), b"sound".into())].into()
    );
    assert_eq!(song.warnings.len(), 3);
    assert!(
        song.warnings[2].starts_with("set/drums.osu is left out: line 6: the map is for taiko")
    );
}

#[test]
fn a_refusal_names_the_file_in_the_pack_and_the_cause() {
    for name in ["../a.ogg", "/a.ogg", "b\\..\\..\\a.ogg", "C:a.ogg"] {
        assert_refused(
            Osz,
            pack(&[("a.osu", OSU), (name, "")]),
            &format!("{name}: the name leads outside"),
        );
    }
    assert_refused(
        Osz,
        pack(&[("a.osu", &with(OSU, "Mode: 3", "Mode: 2"))]),
        "a.osu: line 6: the map is for catch",
    );
    assert_refused(Osz, pack(&[("a.ogg", "")]), "no .osu file");
    assert_refused(Osz, &pack(&[("a.osu", OSU)])[..200], "cut off");
    assert_refused(
        Osz,
        claiming(1 << 30),
        "a.osu: unpacked, the pack is larger than the limit of 512 MiB",
    );
    assert_refused(
        Osz,
        claiming(1 << 28),
        "a.osu: the file is larger than the limit of 128 MiB",
    );
    assert_refused(Osz, claiming(10), "damaged");
}
