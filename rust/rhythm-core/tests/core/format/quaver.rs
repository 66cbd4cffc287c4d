use rhythm_core::format::Format::{Qp, Qua};

use super::pack::pack;
use super::{assert_refused, cues, kinds_of, played, read, read_with_kinds, speeds, with};

pub const QUA: &str = include_str!("../samples/stairs.qua");

#[test]
fn a_value_that_is_left_out_is_0() {
    let song = read(Qua, QUA);
    let (chart, info) = (&song.charts[0], &song.charts[0].info);
    assert_eq!(played(chart), [(0, 0, 0), (500, 3, 1500), (2250, 1, 2250)]);
    assert_eq!(
        (chart.notes()[2].beat, chart.tempo.beats_per_bar_at(5.0)),
        (5.0, 3)
    );
    assert_eq!(
        [&info.title, &info.charter, &info.audio],
        ["Stairs: Up", "Model", "stairs.ogg"]
    );
    assert_eq!((info.preview, &info.data["map_id"]), (2.5, &7.into()));
    assert_eq!(song.warnings, ["mines left out: 1 (line 33)"]);
    assert_eq!(
        kinds_of(&read_with_kinds(Qua, QUA).charts[0]),
        ["", "", "mine", ""]
    );
}

#[test]
fn samples_are_key_sounds_and_bookmarks_are_cues() {
    let chart = &read(Qua, QUA).charts[0];
    assert_eq!(
        (chart.notes()[1].sound(), &*chart.info.sounds["kick"]),
        ("kick", "kick.wav")
    );
    assert_eq!(cues(chart), [(500, "sound"), (2000, "drop")]);
}

#[test]
fn the_tempo_sets_the_scroll_speed_unless_the_map_says_not() {
    assert_eq!(speeds(&read(Qua, QUA).charts[0]), [(2.0, 0.5), (4.0, 2.0)]);
    let own = format!("BPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 3\n{QUA}");
    assert_eq!(speeds(&read(Qua, own).charts[0]), [(0.0, 3.0), (2.0, 0.5)]);
}

#[test]
fn the_mode_and_the_scratch_key_give_the_lanes() {
    for (mode, lanes) in [
        ("Keys7", 7),
        ("2", 7),
        ("Keys7\nHasScratchKey: true", 8),
        ("Keys10", 10),
    ] {
        assert_eq!(read(Qua, with(QUA, "Keys4", mode)).charts[0].lanes(), lanes);
    }
    let song = read(Qua, with(QUA, "Lane: 4", "Lane: 5"));
    assert_eq!(song.warnings[0], "unreadable notes left out: 1 (line 28)");
}

#[test]
fn a_pack_gives_its_maps_and_keeps_their_audio() {
    let hard = with(QUA, "Easy", "Hard");
    let song = read(
        Qp,
        pack(&[
            ("1.qua", QUA),
            ("2.qua", &hard),
            ("Stairs.OGG", ""),
            ("kick.ogg", ""),
        ]),
    );
    assert_eq!(song.charts[1].info.difficulty, "Hard");
    assert!(
        song.packed_audio.contains("Stairs.OGG") && song.packed_attachments.contains("kick.ogg")
    );
    assert_eq!(Qp.time_correction(|| 0.0), 0.02);
    assert_refused(Qp, pack(&[("a.ogg", "")]), "the pack has no .qua file");
}

#[test]
fn a_refusal_names_its_line() {
    assert_refused(Qua, with(QUA, "Keys4", "Drums"), "line 3: Mode must be");
    assert_refused(
        Qua,
        with(QUA, "'Stairs: Up'", "Stairs: Up"),
        "line 4: this is not YAML",
    );
    assert_refused(Qua, with(QUA, "2250", "1e12"), "line 36: a note is");
    assert_refused(
        Qua,
        QUA.split("HitObjects").next().unwrap(),
        "may be cut off",
    );
    assert_refused(Qua, "- ".repeat(100_000), "line 1: the depth of nesting");
}
