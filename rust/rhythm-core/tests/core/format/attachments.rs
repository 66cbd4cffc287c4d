use rhythm_core::chart::{Chart, Note};
use rhythm_core::format::Format::{Osu, Osz, Sm, Ssc};
use rhythm_core::format::write_osu;
use serde_json::json;

use super::kinds::KEYS;
use super::pack::pack;
use super::read;

const MAP: &str = include_str!("../samples/keys.osu");

/// The file of each note's sound, and then the time and file of each cue's.
fn sounds(chart: &Chart) -> (Vec<&str>, Vec<(f64, &str)>) {
    let file = |sound: &str| chart.info.sounds.get(sound).map_or("", String::as_str);
    let cues = chart.cues().iter();
    (
        chart.notes().iter().map(Note::sound).map(file).collect(),
        cues.map(|it| (chart.tempo.beat_to_time(it.beat), file(&it.sound)))
            .collect(),
    )
}

#[test]
fn an_osu_map_keeps_its_credits_and_sounds_there_and_back() {
    let song = read(Osu, MAP);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(
        (info.level, &*info.charter, &*info.cover),
        (8.0, "Rhythm", "art, big.png")
    );
    assert_eq!(
        json!(info.data),
        json!({"title_unicode": "鍵", "tags": "test drums", "beatmap_id": 12, "hp_drain_rate": 7.5})
    );
    assert_eq!(
        sounds(chart),
        (
            vec!["kick.wav", "drums/Snare.wav", "kick.wav", ""],
            vec![(1.5, "pad.ogg")]
        )
    );
    assert_eq!(chart.notes()[0].sound(), "kick");
    let written = write_osu(chart).unwrap();
    assert_eq!([&song.warnings[..], &written.warnings].concat(), [""; 0]);
    assert_eq!(read(Osu, written.text).charts, song.charts);
}

#[test]
fn a_simfile_keeps_its_credits_and_sounds() {
    let chart = read(Ssc, KEYS).charts.remove(0);
    let info = &chart.info;
    assert_eq!(
        (info.level, &*info.charter, &*info.cover),
        (9.0, "Rhythm", "art/Banner.png")
    );
    assert_eq!(
        json!(info.data),
        json!({"genre": "Test: two", "display_bpm": "60:120"})
    );
    assert_eq!(
        sounds(&chart),
        (
            vec!["kick.wav", "drums/Snare.wav", "", "kick.wav"],
            vec![(1.0, "pad.ogg")]
        )
    );

    let old = read(
        Sm,
        "#NOTES:dance-single:Rhythm:Easy:3::1;#NOTES:dance-single:Mine:Edit:x::1;",
    );
    let credits: Vec<_> = old
        .charts
        .iter()
        .map(|it| (it.info.level, &*it.info.charter))
        .collect();
    assert_eq!(credits, [(3.0, "Rhythm"), (0.0, "")]);
}

#[test]
fn a_pack_has_its_own_cover_and_sounds_and_a_missing_one_is_one_warning() {
    let files = [
        ("s/a.osu", MAP),
        ("s/b.osu", MAP),
        ("s/ART, big.png", ""),
        ("s/drums/snare.ogg", ""),
        ("s/pad.ogg", ""),
    ];
    let song = read(Osz, pack(&files));
    assert_eq!(
        song.warnings,
        ["sounds left out for being missing or out of reach: 1 (s/kick.wav)"]
    );
    assert_eq!(
        sounds(&song.charts[1]),
        (
            vec!["", "s/drums/snare.ogg", "", ""],
            vec![(1.5, "s/pad.ogg")]
        )
    );
    assert_eq!(
        (
            &*song.charts[1].info.cover,
            song.charts[1].notes()[0].sound()
        ),
        ("s/ART, big.png", "")
    );
    assert_eq!(song.packed_attachments.len(), 3);
}
