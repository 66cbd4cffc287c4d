use rhythm_core::format::Format::CloneHero;
use rhythm_core::format::{MidiOptions, ReadOptions, Song};

use super::{assert_refused, cues, kinds_of, midi, open_among, played, read, with};

pub const CHART: &str = include_str!("../samples/stairs.chart");
pub const INI: &[u8] =
    b"[Song]\r\nName = From the ini\r\ndelay=250\r\ndiff_guitar = 4\r\n[other]\r\nname=no";

fn names(song: &Song) -> Vec<&str> {
    song.charts.iter().map(|it| &*it.info.difficulty).collect()
}

/// Three tracks, at four ticks to a beat.
pub fn notes_mid() -> Vec<u8> {
    let events = b"\0\xFF\x03\x06EVENTS\x04\xFF\x01\x0D[section Top]";
    // On Expert: a tap, a sustain with star power, and a note that a message makes open. One on Easy.
    let guitar = b"\0\xFF\x03\x0BPART GUITAR\0\x90\x60\x40\0\x3D\x40\x01\x60\0\0\x3D\0\
        \x03\x64\x40\0\x74\x40\x04\x64\0\0\x74\0\
        \0\xF0\x08PS\0\0\x03\x01\x01\xF7\0\x90\x60\x40\x01\x60\0\0\xF0\x08PS\0\0\x03\x01\0\xF7";
    let vocals = b"\0\xFF\x03\x0BPART VOCALS\0\x90\x3C\x40\x01\x3C\0";
    midi::file(&[events, guitar, vocals])
}

#[test]
fn each_instrument_and_difficulty_is_a_chart() {
    let song = read(CloneHero, CHART);
    assert_eq!(
        (names(&song), song.warnings.len()),
        (vec!["Guitar Easy", "Guitar Expert", "Drums Expert"], 0)
    );
    let expert = &song.charts[1];
    assert_eq!(
        played(expert),
        [(500, 0, 500), (1000, 4, 1750), (2000, 0, 2000)]
    );
    assert_eq!(
        (kinds_of(expert), expert.notes()[2].width()),
        (vec!["", "star", ""], 5)
    );
    assert_eq!(
        (cues(expert), expert.tempo.beats_per_bar_at(0.0)),
        (vec![(1500, "Top")], 3)
    );
    assert_eq!(played(&song.charts[2]), [(500, 0, 500), (500, 2, 500)]);
}

#[test]
fn the_folder_gives_the_names_the_delay_and_the_stems() {
    let files = [
        "Song.ogg",
        "guitar.mp3",
        "drums.ogg",
        "drums_1.ogg",
        "drums_2.ogg",
        "bass.opus",
        "album.png",
    ]
    .map(|it| (it, &b""[..]));
    let song = open_among(
        &[
            &[("notes.chart", CHART.as_bytes()), ("song.ini", INI)],
            &files[..],
        ]
        .concat(),
        &ReadOptions::default(),
    );
    let (guitar, info) = (&song.charts[1], &song.charts[1].info);
    assert_eq!(
        [&info.title, &info.artist, &info.audio, &info.cover],
        ["From the ini", "Rhythm", "Song.ogg", "album.png"]
    );
    assert!(info.stems.keys().eq(["drums_1", "drums_2", "guitar"]));
    assert_eq!(
        (played(guitar)[0].0, info.level, &info.data["stem"]),
        (250, 4.0, &"guitar".into())
    );
    assert_eq!(
        song.warnings,
        ["Opus files left out until converted to Ogg Vorbis: 1 (bass.opus)"]
    );
}

#[test]
fn a_midi_file_beside_a_song_ini_is_read_by_frets() {
    let files = [
        ("notes.mid", &*notes_mid()),
        ("SONG.INI", INI),
        ("guitar.ogg", b""),
    ];
    let song = open_among(&files, &ReadOptions::default());
    assert_eq!(names(&song), ["Guitar Easy", "Guitar Expert"]);
    let expert = &song.charts[1];
    assert_eq!(
        played(expert),
        [(250, 0, 250), (750, 4, 1250), (1250, 0, 1250)]
    );
    assert_eq!(
        (kinds_of(expert), expert.notes()[2].width()),
        (vec!["", "star", ""], 5)
    );
    assert_eq!(cues(expert), [(750, "Top")]);
    // Its only sound is the song, which no miss may mute.
    assert_eq!(
        (&*expert.info.audio, expert.info.data.get("stem")),
        ("guitar.ogg", None)
    );
    assert_eq!(
        song.warnings,
        ["parts such as vocals and pro guitar left out: 1 (PART VOCALS)"]
    );
}

#[test]
fn it_is_plain_midi_without_the_ini_or_with_chosen_pitches() {
    let files = [("notes.mid", &*notes_mid()), ("song.ini", INI)];
    assert_eq!(
        names(&open_among(&files[..1], &ReadOptions::default()))[0],
        "PART GUITAR"
    );
    let midi = MidiOptions::new(0, 0, "60-127=0").unwrap();
    assert_eq!(
        names(&open_among(&files, &ReadOptions { midi, kinds: false }))[0],
        "PART GUITAR"
    );
}

#[test]
fn frets_on_fire_takes_a_track_of_any_name() {
    let notes = midi::file(&[b"\0\xFF\x03\x07Sampler\0\x90\x56\x40\x01\x56\0"]);
    let song = open_among(
        &[("notes.mid", &notes), ("song.ini", b"")],
        &ReadOptions::default(),
    );
    assert_eq!(
        (names(&song), played(&song.charts[0])),
        (vec!["Guitar Hard"], vec![(0, 2, 0)])
    );
}

#[test]
fn a_sustain_ends_at_the_next_note_on_its_fret() {
    let song = read(CloneHero, with(CHART, "16 = N 7", "8 = N 4"));
    assert_eq!(
        played(&song.charts[1])[1..],
        [(1000, 4, 1500), (1500, 4, 1500)]
    );
    assert_eq!(
        song.warnings,
        ["holds cut short at the next note: 1 (beat 1)"]
    );
}

#[test]
fn a_refusal_names_its_line() {
    for (part, instead, message) in [
        (
            "Resolution = 4",
            "Resolution = 0",
            "line 6: Resolution must be",
        ),
        ("B 240000", "B 0", "line 12: a tempo must be"),
        ("N 1 0\n}", "N 1 0", "line 34: the file is cut off"),
        ("16 = N", "9999999 = N", "Guitar Expert: a note is"),
    ] {
        assert_refused(CloneHero, with(CHART, part, instead), message);
    }
    let song = read(CloneHero, with(CHART, "N 4 8", "N four 8"));
    assert_eq!(song.warnings, ["unreadable notes left out: 1 (line 29)"]);
}
