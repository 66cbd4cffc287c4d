use std::io::{Cursor, Write};

use rhythm_core::format::Format::Osz;
use rhythm_core::format::unpack;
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
    assert_eq!(song.packed_audio, ["set/stairs.OGG".into()].into());
    assert_eq!(song.warnings.len(), 4);
    assert!(
        song.warnings[2].starts_with("set/drums.osu is left out: line 6: the map is for taiko")
    );
}

/// A pack whose names are these bytes, with no mark of their encoding.
fn pack_with_raw_names(files: &[(&[u8], &str)]) -> Vec<u8> {
    let stand_in = |index: usize| char::from(b'A' + index as u8).to_string();
    let names = files.iter().enumerate();
    let names: Vec<_> = names
        .map(|(at, it)| stand_in(at).repeat(it.0.len()))
        .collect();
    let plain = names.iter().zip(files);
    let mut bytes = pack(&plain.map(|(name, it)| (&**name, it.1)).collect::<Vec<_>>());
    for (name, (raw, _)) in names.iter().zip(files) {
        while let Some(at) = (bytes.windows(name.len())).position(|it| it == name.as_bytes()) {
            bytes[at..at + name.len()].copy_from_slice(raw);
        }
    }
    bytes
}

/// What the only map of a pack plays, if it states `stated` and the pack has a file `name`.
fn sound_of(stated: &str, name: &[u8]) -> (Option<Vec<u8>>, Vec<String>) {
    let map = with(OSU, "Stairs.ogg", stated);
    let bytes = pack_with_raw_names(&[(b"map.osu", &map), (name, "song"), (b"hit.ogg", "hit")]);
    let mut song = read(Osz, &bytes);
    song.warnings.retain(|warning| warning.contains("audio"));
    let sound = unpack(&mut Cursor::new(bytes), &song.charts[0].info.audio);
    (sound.ok(), song.warnings)
}

#[test]
fn packed_audio_is_found_however_its_name_is_written() {
    for (stated, name) in [
        ("歌.ogg", b"\x89\xCC.ogg".as_slice()),
        ("ソ表.ogg", b"\x83\x5C\x95\x5C.ogg"),
        ("März.ogg", b"M\xE4rz.ogg"),
        ("März.ogg", b"M\x84rz.ogg"),
        ("März.ogg", "MA\u{308}RZ.ogg".as_bytes()),
        ("か\u{3099}.ogg", "が.ogg".as_bytes()),
        ("in\\Re:Set.ogg", b"in/Re:Set.ogg"),
    ] {
        let expected = (Some(b"song".into()), vec![]);
        assert_eq!(sound_of(stated, name), expected, "{stated}");
    }
}

#[test]
fn a_pack_warns_of_audio_that_is_not_the_one_named() {
    let (sound, warnings) = sound_of("song.mp3", b"song.ogg");
    assert_eq!(sound.unwrap(), b"song");
    assert!(warnings[0].ends_with("so \"song.ogg\" is played instead"));
    for stated in ["other.ogg", "../song.ogg"] {
        let (sound, warnings) = sound_of(stated, b"song.ogg");
        assert_eq!(sound, None);
        assert!(warnings[0].ends_with("is not in the pack"));
    }
}

#[test]
fn no_map_is_dropped_without_a_warning() {
    let song = read(
        Osz,
        pack_with_raw_names(&[
            (b"a [\x8F\x74].osu", OSU),
            (b"a [\x89\xC4].osu", OSU),
            (b"a [\x8F\x48].osu", OSU),
            (b"a [?].osu", OSU),
            (b"a [?].osu", OSU),
            (b"._a [?].osu", "from a Mac"),
        ]),
    );
    assert_eq!(song.charts.len(), 4);
    assert!(song.warnings[0].starts_with("a [?].osu is in the pack twice"));
    assert!(song.warnings.iter().all(|it| !it.contains("._a")));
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
