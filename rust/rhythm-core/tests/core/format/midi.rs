use rhythm_core::chart::Chart;
use rhythm_core::format::Format::Midi;
use rhythm_core::format::{MidiOptions, PitchMap, ReadOptions};

use super::{assert_refused, played, read};

/// A file with four ticks to a beat.
pub fn file(tracks: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [
        b"MThd\0\0\0\x06\0\x01\0".as_slice(),
        &[tracks.len() as u8, 0, 4],
    ]
    .concat();
    for events in tracks {
        let length = (events.len() as u32 + 4).to_be_bytes();
        bytes.extend([b"MTrk", &length, *events, b"\0\xFF\x2F\0"].concat());
    }
    bytes
}

/// A waltz at 60 BPM that doubles its tempo on beat 2, with two instruments.
pub fn sample() -> Vec<u8> {
    let conductor = b"\0\xFF\x03\x06Stairs\0\xFF\x58\x04\x03\x02\x18\x08\0\xFF\x51\x03\x0F\x42\x40\
        \x08\xFF\x06\x04drop\0\xFF\x51\x03\x07\xA1\x20";
    // A chord of one beat and two, and then a tap, in running status across a meta event.
    let keys = b"\0\xFF\x03\x04Keys\0\x90\x3C\x40\0\x40\x40\x04\x3C\0\0\xFF\x01\0\x04\x40\0\x01\x43\x40\x01\x80\x43\0";
    file(&[conductor, keys, b"\x04\x99\x24\x40\x01\x24\0"])
}

fn read_with(
    bytes: &[u8],
    track: usize,
    lanes: Option<usize>,
    pitches: &str,
) -> (Chart, Vec<String>) {
    let (track, pitches) = (Some(track), pitches.parse().unwrap());
    let mut song = Midi
        .read(
            bytes,
            &ReadOptions {
                midi: MidiOptions {
                    track,
                    lanes,
                    pitches,
                },
                kinds: false,
            },
        )
        .unwrap();
    assert_eq!(song.charts.len(), 1);
    (song.charts.remove(0), song.warnings)
}

#[test]
fn each_track_with_notes_is_a_chart_with_the_files_tempo_meter_and_markers() {
    let song = read(Midi, sample());
    let [keys, drum] = &song.charts[..] else {
        panic!("{song:?}")
    };
    assert_eq!(played(keys), [(0, 0, 0), (0, 1, 2000), (2125, 2, 2125)]);
    assert_eq!((played(drum), drum.lanes()), (vec![(1000, 0, 1000)], 1));
    assert_eq!(
        [
            &keys.info.title,
            &keys.info.difficulty,
            &drum.info.difficulty
        ],
        ["Stairs", "Keys", "Track 3"]
    );
    assert_eq!((drum.cues()[0].beat, &*drum.cues()[0].name), (2.0, "drop"));
    assert_eq!(
        (drum.tempo.beats_per_bar_at(0.0), song.warnings.len()),
        (3, 0)
    );
}

#[test]
fn the_designer_chooses_the_track_and_the_lane_of_each_pitch() {
    let (chart, warnings) = read_with(&sample(), 2, Some(4), " 60 = 2, 65-70=0,");
    assert_eq!(
        (chart.lanes(), played(&chart)),
        (4, vec![(0, 2, 0), (2125, 0, 2125)])
    );
    assert_eq!(
        warnings,
        ["notes left out because their pitch has no lane: 1 (track 2 tick 0)"]
    );
    for wrong in ["60", "128=0", "60=32", "70-60=1", "C4=0"] {
        assert!(wrong.parse::<PitchMap>().unwrap_err().0.contains(wrong));
    }
    let silent = MidiOptions {
        track: Some(1),
        ..MidiOptions::default()
    };
    let refusal = Midi
        .read(
            &sample(),
            &ReadOptions {
                midi: silent,
                kinds: false,
            },
        )
        .unwrap_err()
        .0;
    assert_eq!(
        refusal,
        "track 1 has no notes; these have: 2 (Keys), 3 (Track 3)"
    );
}

#[test]
fn pitches_put_in_one_lane_stay_playable() {
    let bytes = file(&[b"\0\x90\x3C\x40\0\x3D\x40\x08\x3E\x40\x04\x3C\0\0\x3D\0\0\x3E\0"]);
    let (chart, warnings) = read_with(&bytes, 1, Some(1), "");
    assert_eq!(
        (played(&chart), warnings.len()),
        (vec![(0, 0, 875), (1000, 0, 1000)], 2)
    );
}

#[test]
fn a_pitch_that_two_channels_play_together_is_one_note_and_is_counted() {
    let song = read(
        Midi,
        file(&[b"\0\x90\x3C\x40\0\x91\x3C\x40\x01\x3C\0\0\x90\x3C\0"]),
    );
    assert_eq!(played(&song.charts[0]), [(0, 0, 0)]);
    assert_eq!(
        song.warnings,
        ["notes merged with another in their lane: 1 (track 1 tick 0)"]
    );
}

#[test]
fn past_32_pitches_neighbours_share_a_lane() {
    let events: Vec<u8> = (0..64)
        .flat_map(|pitch| [0, 0x90, pitch, 64, 1, pitch, 0])
        .collect();
    let song = read(Midi, file(&[&events]));
    assert!(
        song.charts[0]
            .notes()
            .iter()
            .map(|it| it.lane)
            .eq((0..64).map(|pitch| pitch / 2))
    );
    assert!(song.warnings[0].contains("more than 32 pitches"));
}

#[test]
fn a_malformed_meta_event_is_stepped_over_and_a_note_without_an_end_is_a_tap() {
    let song = read(Midi, file(&[b"\x04\xFF\x59\0\x04\x90\x3C\x40"]));
    assert_eq!(played(&song.charts[0]), [(1000, 0, 1000)]);
    assert_eq!(
        song.warnings,
        ["notes without an end made into taps: 1 (track 1 tick 8)"]
    );
}

#[test]
fn a_file_timed_in_frames_keeps_its_seconds() {
    let mut bytes = sample();
    bytes[12..14].copy_from_slice(&[-25i8 as u8, 4]);
    assert_eq!(played(&read(Midi, bytes).charts[1]), [(40, 0, 40)]);
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let whole = sample();
    for length in 0..whole.len() - 1 {
        assert_refused(Midi, &whole[..length], "cut off");
    }
    assert_refused(
        Midi,
        file(&[b"\0\x3C\x40"]),
        "track 1: byte 22: an event cannot be read",
    );
    assert_refused(
        Midi,
        file(&[b"\xFF\xFF\xFF\x7F\x90\x3C\x40"]),
        "track 1: a note is",
    );
    assert_refused(Midi, file(&[b""]), "no track of the file has notes");
    assert_refused(Midi, b"MThd\0\0\0\x06\0\0\0\0\0\0", "a beat has 0 ticks");
    assert_refused(Midi, b"MThd\0\0\0\x06\0\0\0\0\x80\0", "frame rate");
}

#[test]
fn bytes_that_players_forgive_move_no_note() {
    let with_event =
        |event: &[u8]| file(&[&[b"\x04\x90\x3C\x40", event, b"\x01\x80\x3C\0"].concat()]);
    for bytes in [
        with_event(b"\0\xB0\x07\xFF\0\x0A\x80"),
        with_event(b"\0\xC0\xFF"),
        with_event(b"\0\xE0\xFF\xFF"),
        with_event(b"\0\xF8\0\xF2\x01\x02"),
        with_event(b"\0\xF0\x03\xFF\x01\xF7\0\x3D\0"),
        file(&[b"\x04\x90\x3C\xFF\x01\x80\x3C\xFF"]),
        [with_event(b""), vec![0x1A; 89]].concat(),
        [with_event(b""), vec![0; 64]].concat(),
    ] {
        assert_eq!(played(&read(Midi, bytes).charts[0]), [(500, 0, 500)]);
    }
}

#[test]
fn a_tracks_name_may_be_in_shift_jis() {
    let name = b"\0\xFF\x03\x06\x83\x73\x83\x41\x83\x6D\0\x90\x3C\x40\x01\x3C\0";
    assert_eq!(
        read(Midi, file(&[name])).charts[0].info.difficulty,
        "ピアノ"
    );
}
