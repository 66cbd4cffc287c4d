use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use rhythm_core::json::ReadError;
use rhythm_core::profile::{Moment, PLAYS, Play, Profile, ProfileFile, TABLE_LENGTH};
use rhythm_core::storage::Outcome;

const SAMPLE: &str = include_str!("samples/profile-1.json");

/// A local day and hour, in a zone that is so many hours ahead of UTC.
fn at(day: i64, hour: f64, zone: i32) -> Moment {
    let zone = zone * 3600;
    let unix = (20_000 + day) * 86_400 + (hour * 3600.0) as i64 - i64::from(zone);
    Moment { unix, zone }
}

fn noon(day: i64) -> Moment {
    at(day, 12.0, 0)
}

fn play(score: u32) -> Play {
    Play {
        game: "endless".into(),
        key: "easy".into(),
        score: score.into(),
        totals: [("points".into(), score.into())].into(),
        ..Play::default()
    }
}

fn played(moments: impl IntoIterator<Item = Moment>) -> Profile {
    let mut profile = Profile::default();
    for moment in moments {
        profile.record(play(1), "a", moment).unwrap();
    }
    profile
}

fn scores(profile: &Profile) -> Vec<u32> {
    let table = profile.best("endless", "easy").iter();
    table.map(|best| best.score as u32).collect()
}

#[test]
fn local_midnight_starts_a_new_day() {
    for zone in [-11, 0, 14] {
        let (before, after) = (at(0, 23.999, zone), at(1, 0.0, zone));
        assert_eq!(played([at(0, 0.0, zone), before]).streak(before), 1);
        assert_eq!(played([before, after]).streak(after), 2);
    }
}

#[test]
fn a_streak_stands_until_a_whole_day_is_skipped() {
    let profile = played([0, 1, 2].map(noon));
    assert_eq!(profile.streak(at(3, 23.999, 0)), 3);
    assert_eq!(profile.streak(at(4, 0.0, 0)), 0);
    assert_eq!(played([0, 1, 2, 4].map(noon)).streak(noon(4)), 1);
    assert_eq!(Profile::default().streak(noon(0)), 0);
}

#[test]
fn a_date_lost_to_a_flight_east_breaks_nothing_but_a_skipped_day_does() {
    let home = [at(0, 9.0, -8), at(1, 9.0, -8)];
    // 17:00 on day 3 in Sydney is 22:00 on day 2 in Los Angeles.
    let (landed, rested) = (at(3, 17.0, 11), at(3, 20.0, 11));
    assert_eq!(played(home).streak(landed), 2);
    assert_eq!(played([home[0], home[1], landed]).streak(rested), 3);
    assert_eq!(played([home[0], home[1], rested]).streak(rested), 1);
}

#[test]
fn a_date_repeated_by_a_flight_west_counts_once() {
    let landed = at(1, 18.0, -8);
    let profile = played([at(0, 9.0, 9), at(1, 9.0, 9), at(2, 0.5, 9), landed]);
    assert_eq!(profile.streak(landed), 3);
    assert_eq!(profile.streak(at(3, 9.0, -8)), 3);
}

#[test]
fn a_clock_set_back_neither_ends_a_streak_nor_adds_to_it() {
    for back in [-9000, 9, 10, 11] {
        let mut profile = played([10, 11, 12, back].map(noon));
        assert_eq!(profile.streak(noon(back)), 3, "back to {back}");
        profile.record(play(1), "a", noon(13)).unwrap();
        assert_eq!(profile.streak(noon(13)), 4, "back to {back}");
    }
    assert_eq!(played([0, 1, 3, 2].map(noon)).streak(noon(3)), 1);
}

#[test]
fn a_clock_that_was_once_far_ahead_does_not_stop_the_streak() {
    assert_eq!(played([0, 1, 4000, 2, 3].map(noon)).streak(noon(3)), 4);
}

#[test]
fn days_on_two_devices_make_one_streak() {
    let mut phone = played([0, 2].map(noon));
    phone.merge(played([1, 3].map(noon)));
    assert_eq!(phone.streak(noon(3)), 4);
}

#[test]
fn a_choice_replaces_one_from_the_future_also_in_a_merge() {
    let mut profile = Profile::default();
    profile.choose("theme", "ocean", noon(900)).unwrap();
    let older = profile.clone();
    profile.choose("theme", "dawn", noon(0)).unwrap();
    profile.merge(older);
    assert_eq!(profile.choice("theme"), Some("dawn"));
}

#[test]
fn a_tie_goes_below_and_a_full_table_drops_the_lowest() {
    let mut profile = Profile::default();
    let mut place = |score, day| profile.record(play(score), "a", noon(day)).unwrap();
    assert_eq!([place(5, 0), place(5, 1), place(6, 2)], [0, 1, 0].map(Some));
    (0..7).for_each(|day| _ = place(9, day));
    assert_eq!(place(5, 9), None);
}

#[test]
fn a_tie_within_one_second_also_goes_below() {
    let mut profile = Profile::default();
    for turn in 0..TABLE_LENGTH + 2 {
        let place = profile.record(play(5), "a", noon(0)).unwrap();
        assert_eq!(place, (turn < TABLE_LENGTH).then_some(turn));
    }
}

#[test]
fn a_refused_play_changes_nothing() {
    let mut faults = [play(1), play(1), play(1)];
    faults[0].score = f64::NAN;
    faults[1].key = "k".repeat(1025);
    faults[2].details.insert("list".into(), vec![1].into());
    let mut profile = Profile::default();
    for fault in faults {
        assert!(profile.record(fault, "a", noon(0)).is_err());
    }
    assert_eq!(profile, Profile::default());
}

#[test]
fn version_1_is_read_also_with_a_byte_order_mark_and_written_back_the_same() {
    let resaved = format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n"));
    let profile = Profile::from_bytes(resaved.as_bytes()).unwrap();
    assert_eq!(profile.to_bytes().unwrap(), SAMPLE.as_bytes());
    assert_eq!(scores(&profile), [120]);
    assert_eq!(profile.total("endless", "hits"), 14);
    assert_eq!(profile.streak(noon(1)), 1);
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_reported_by_a_load_and_by_a_save() {
    let newer = SAMPLE.replace("\"version\": 1", "\"version\": 2");
    let negative = SAMPLE.replace("14", "-14");
    for (text, cause) in [
        (&SAMPLE[..99], "line 6"),
        ("", "line 1"),
        (&newer, "version 2 is newer"),
        (&negative, "totals.endless.hits"),
        (r#"{"version": 1, "lanes": 4}"#, "unknown field `lanes`"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.json");
        let mut profile = played([noon(0)]);
        std::fs::write(&path, text).unwrap();
        let Outcome::SetAside(reason) = profile.load(&path) else {
            panic!("{text} was read");
        };
        assert!(reason.0.contains(cause), "{reason}");
        std::fs::write(&path, text).unwrap();
        assert!(profile.save(&path).unwrap().is_some());
        for kept in ["p.json.unreadable", "p.json.unreadable-2"] {
            assert_eq!(
                std::fs::read_to_string(folder.path().join(kept)).unwrap(),
                text
            );
        }
        assert_eq!(profile, played([noon(0)]));
    }
}

#[test]
fn two_programs_that_share_a_file_keep_each_other_s_plays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.json");
    let mut programs = [Profile::default(), Profile::default()];
    for (turn, run_id) in ["a", "b", "a"].into_iter().enumerate() {
        programs[turn % 2].record(play(7), run_id, noon(0)).unwrap();
        programs[turn % 2].save(&path).unwrap();
    }
    assert_eq!(programs[0].total("endless", "points"), 21);
}

#[test]
fn an_amended_play_counts_once_also_beside_an_earlier_copy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.json");
    let mut file = ProfileFile::open(path.clone(), noon(0), |problem| panic!("{problem}"));
    let amend = |file: &mut ProfileFile, score: u32, misses: u32| {
        let details = [("misses".to_owned(), misses.into())].into_iter().collect();
        file.amend(score.into(), details, play(score).totals)
    };
    assert!(amend(&mut file, 1, 0).is_err());
    file.record(play(7), noon(0)).unwrap();
    assert_eq!(file.record(play(5), noon(0)), Ok(Some(1)));
    assert_eq!(amend(&mut file, 9, 1), Ok(Some(0)));
    let mut exported = file.profile().clone();
    assert_eq!(amend(&mut file, 9, 2), Ok(Some(0)));
    assert!(amend(&mut file, 8, 3).is_err());

    assert_eq!(exported.load(&path), Outcome::Read);
    assert_eq!(&exported, file.profile());
    assert_eq!(scores(&exported), [9, 7]);
    assert_eq!(exported.best("endless", "easy")[0].details["misses"], 2);
    assert_eq!(
        [PLAYS, "points"].map(|name| exported.total("endless", name)),
        [2, 16]
    );
}

#[test]
fn a_newer_file_is_told_from_a_damaged_one() {
    let newer = SAMPLE.replace("\"version\": 1", "\"version\": 2");
    let (version, newest) = (2, 1);
    assert_eq!(
        Profile::from_bytes(newer.as_bytes()),
        Err(ReadError::Newer { version, newest })
    );
    let cut_short = Profile::from_bytes(&newer.as_bytes()[..99]);
    assert!(matches!(cut_short, Err(ReadError::Damaged(_))));
}

/// The test starts copies of itself. Each play is recorded as by a game that then quits, so that no
/// later save can bring back one that was lost.
#[test]
fn processes_that_record_at_one_moment_lose_no_play() {
    const TARGET: &str = "RHYTHM_RECORD_INTO";
    if let Some(path) = std::env::var_os(TARGET) {
        for _ in 0..20 {
            let mut file = ProfileFile::open(path.clone().into(), noon(0), |_| {});
            file.record(play(1), noon(0)).unwrap();
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.json");
    let children = [(); 4].map(|()| {
        Command::new(std::env::current_exe().unwrap())
            .arg("processes_that_record_at_one_moment")
            .env(TARGET, &path)
            .stdout(Stdio::null())
            .spawn()
    });
    for child in children {
        assert!(child.unwrap().wait().unwrap().success());
    }
    let left = Profile::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    assert_eq!(left.total("endless", PLAYS), 80);
}

/// The test starts copies of itself that save for ever, and kills them.
#[test]
fn a_process_killed_while_saving_leaves_a_whole_profile() {
    const TARGET: &str = "RHYTHM_SAVE_FOR_EVER";
    if let Some(path) = std::env::var_os(TARGET) {
        let mut profile = Profile::default();
        let run_id = std::process::id().to_string();
        for day in 0.. {
            profile.record(play(3), &run_id, noon(day)).unwrap();
            assert_eq!(profile.save(path.as_ref()), Ok(None));
            eprintln!("saved");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.json");
    let mut plays = 0;
    for round in 0..25 {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["a_process_killed_while_saving", "--nocapture"])
            .env(TARGET, &path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "saved");
        std::thread::sleep(Duration::from_micros(round * 170));
        child.kill().unwrap();
        child.wait().unwrap();

        let old = plays + 1 + lines.count() as u64;
        let left = Profile::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        plays = left.total("endless", PLAYS);
        assert!(plays == old || plays == old + 1, "{plays} after {old}");
        assert_eq!(left.total("endless", "points"), plays * 3);
    }
}

#[derive(Debug, Clone)]
enum Step {
    Play(u32, Moment),
    Choose(u8, Moment),
    MergeFrom(usize),
}

fn any_history() -> impl Strategy<Value = Vec<(usize, Step)>> {
    let moment = || (0..8_i64, 0..3, -12..14).prop_map(|(d, h, z)| at(d, f64::from(h * 11), z));
    let step = prop_oneof![
        3 => (0..6_u32, moment()).prop_map(|(score, now)| Step::Play(score, now)),
        1 => (0..5_u8, moment()).prop_map(|(theme, now)| Step::Choose(theme, now)),
        2 => (0..4_usize).prop_map(Step::MergeFrom),
    ];
    prop::collection::vec((0..4_usize, step), 0..60)
}

/// Four devices that play, choose and swap exported files.
fn live(history: &[(usize, Step)]) -> [Profile; 4] {
    let mut devices: [Profile; 4] = Default::default();
    for (turn, &(device, ref step)) in history.iter().enumerate() {
        let run_id = format!("{device}.{}", turn / 16);
        match *step {
            Step::Play(score, now) => _ = devices[device].record(play(score), &run_id, now),
            Step::Choose(theme, now) => _ = devices[device].choose("t", &theme.to_string(), now),
            Step::MergeFrom(other) => {
                let file = devices[other].to_bytes().unwrap();
                devices[device].merge(Profile::from_bytes(&file).unwrap());
            }
        }
    }
    devices
}

fn merged(devices: &[Profile], order: &[usize]) -> Profile {
    let mut all = devices[order[0]].clone();
    order[1..]
        .iter()
        .for_each(|&next| all.merge(devices[next].clone()));
    all
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn any_order_grouping_and_repetition_of_merges_gives_one_profile(
        history in any_history(),
        order in Just(vec![0, 0, 0, 1, 1, 2, 2, 3]).prop_shuffle(),
        split in 1..8_usize,
    ) {
        let devices = live(&history);
        let mut grouped = merged(&devices, &order[..split]);
        grouped.merge(merged(&devices, &order[split..]));
        prop_assert_eq!(grouped, merged(&devices, &[0, 1, 2, 3]));
    }

    #[test]
    fn every_play_counts_exactly_once(history in any_history()) {
        let all = merged(&live(&history), &[0, 1, 2, 3, 1, 0]);
        let score_of = |(_, step): &(usize, Step)| match step {
            Step::Play(score, _) => Some(*score),
            _ => None,
        };
        let mut made: Vec<u32> = history.iter().filter_map(score_of).collect();
        prop_assert_eq!(all.total("endless", PLAYS), made.len() as u64);
        prop_assert_eq!(all.total("endless", "points"), u64::from(made.iter().sum::<u32>()));
        made.sort_by(|a, b| b.cmp(a));
        made.truncate(TABLE_LENGTH);
        prop_assert_eq!(scores(&all), made);
    }
}
