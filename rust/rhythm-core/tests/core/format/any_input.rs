//! A seeded mutation fuzzer. `RHYTHM_FUZZ_CASES` makes it run for longer.

use fastrand::Rng;
use rhythm_core::chart::Chart;
use rhythm_core::check::problems;
use rhythm_core::format::{Format, ReadOptions, write_osu, write_ssc};

use super::{OSU, OTHER_GAMES, SM, SSC, funkin, guitar, midi, pack, read, try_open_among};

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "-0.001",
    "0.0001",
    "1e-300",
    "1e9",
    "1e300",
    "-1e300",
    "NaN",
    "inf",
    "2147483647",
    "99999999",
    "3.5",
    "86399",
];
const PIECES: [&str; 26] = [
    "\n",
    ",",
    ":",
    ";",
    "#",
    "=",
    "&",
    "[",
    "|",
    "\\",
    "//",
    "é",
    "../",
    "#WARPS:0=2,1=9;",
    "#STOPS:0=-1,2=3;",
    "#SCROLLS:1=0,2=-1;",
    "#NOTEDATA:;",
    "\n250.001,1,7\n",
    "\n#DELAY -3\n",
    "\n#MEASURE 1/64\n",
    "\n#E\n",
    "\n#ELSE\n",
    "\n#00111:ZZ\n",
    "\n[HardGHLGuitar]\n",
    "\n- ",
    "null,",
];

fn cases() -> u64 {
    std::env::var("RHYTHM_FUZZ_CASES").map_or(20_000, |it| it.parse().unwrap())
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..=bytes.len());
    let end = (at + rng.usize(..12)).min(bytes.len());
    let (range, instead) = match rng.u8(..9) {
        0 => (at..end, Vec::new()),
        1 => (at..bytes.len(), Vec::new()),
        2 | 3 => (at..end.min(at + 1), vec![rng.u8(..)]),
        4 => (at..at, PIECES[rng.usize(..PIECES.len())].into()),
        5 => (at..at, bytes[rng.usize(..=at)..end].to_vec()),
        _ => {
            let start = at
                + bytes[at..]
                    .iter()
                    .take_while(|it| !it.is_ascii_digit())
                    .count();
            let digits = bytes[start..]
                .iter()
                .take_while(|it| it.is_ascii_digit())
                .count();
            (
                start..start + digits,
                NUMBERS[rng.usize(..NUMBERS.len())].into(),
            )
        }
    };
    bytes.splice(range, instead);
}

/// Whatever was read is a chart that can be saved, checked and written for the other games.
fn exercise(chart: &Chart) {
    assert_eq!(
        Chart::from_rchart(chart.to_rchart().as_bytes()).as_ref(),
        Ok(chart)
    );
    assert!(
        problems(chart, Some(1.0), None)
            .iter()
            .all(|it| it.lane < Some(chart.lanes()))
    );
    let osu = read(Format::Osu, write_osu(chart).unwrap().text);
    if chart
        .notes()
        .iter()
        .all(|note| note.kind() != "mine" && note.kind() != "fake")
    {
        assert_eq!(osu.charts[0].notes().len(), chart.notes().len());
        assert!((osu.charts[0].duration() - chart.duration()).abs() < 0.001001);
    }
    // A long chart is only slow to write, measure by empty measure.
    let is_short = chart
        .notes()
        .iter()
        .all(|note| note.end_beat().abs() < 1e3 && note.beat > -1e3);
    if is_short && let Ok(written) = write_ssc(std::slice::from_ref(chart)) {
        assert_eq!(read(Format::Ssc, written.text).charts.len(), 1);
    }
}

#[test]
fn a_damaged_file_gives_sound_charts_or_a_refusal() {
    let cases = cases();
    let samples = [
        (Format::Osu, OSU.into()),
        (Format::Sm, SM.into()),
        (Format::Ssc, SSC.into()),
        (Format::Midi, midi::sample()),
        (
            Format::Osz,
            pack::pack(&[("a.osu", OSU), ("stairs.ogg", "sound")]),
        ),
    ];
    let others = OTHER_GAMES
        .iter()
        .map(|&(format, text)| (format, text.into()));
    let samples: Vec<_> = samples.into_iter().chain(others).collect();
    let mut accepted = 0;
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let (format, mut bytes): (Format, Vec<u8>) = samples[rng.usize(..samples.len())].clone();
        (0..rng.u8(1..6)).for_each(|_| mutate(&mut bytes, &mut rng));
        let outcome = std::panic::catch_unwind(|| {
            let options = ReadOptions {
                kinds: seed % 2 == 1,
                ..ReadOptions::default()
            };
            let song = format.read(&bytes, &options);
            song.map(|song| song.charts.iter().for_each(exercise))
                .is_ok()
        });
        let Ok(was_read) = outcome else {
            panic!("seed {seed}, {format:?}: {}", bytes.escape_ascii());
        };
        accepted += u64::from(was_read);
    }
    assert!(
        accepted > cases / 10 && accepted < cases,
        "{accepted} of {cases} were read"
    );
}

#[test]
fn so_does_a_song_of_several_files() {
    let songs: [[(&str, &[u8]); 2]; 2] = [
        [
            ("notes.mid", &guitar::notes_mid()),
            ("song.ini", guitar::INI),
        ],
        [
            ("a-chart.json", funkin::NEWER.as_bytes()),
            ("a-metadata.json", funkin::METADATA.as_bytes()),
        ],
    ];
    let mut accepted = 0;
    for seed in 0..cases() / 20 {
        let mut rng = Rng::with_seed(seed);
        let mut files = songs[rng.usize(..2)].map(|(name, bytes)| (name, bytes.to_vec()));
        mutate(&mut files[rng.usize(..2)].1, &mut rng);
        let files = files.each_ref().map(|(name, bytes)| (*name, &bytes[..]));
        if let Ok(song) = try_open_among(&files, &ReadOptions::default()) {
            song.charts.iter().for_each(exercise);
            accepted += 1;
        }
    }
    assert!(accepted > cases() / 200, "only {accepted} were read");
}
