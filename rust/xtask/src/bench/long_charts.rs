//! Charts of any number of notes in each format, for the benchmark of reading them.

type Maker = fn(usize) -> Vec<u8>;

/// Each with the ending of its files.
pub const LONG_CHARTS: [(&str, Maker); 8] = [
    ("sm", sm),
    ("osu", osu),
    ("mid", midi),
    ("tja", tja),
    ("qua", quaver),
    ("chart", clone_hero),
    ("bms", bms),
    ("fnf", funkin),
];

/// Sixteenth notes at about 240 BPM, with a change of tempo in each bar. So are most others.
fn sm(notes: usize) -> Vec<u8> {
    let bars = notes / 16;
    let tempos: Vec<String> = (0..bars)
        .map(|bar| format!("{}={}", bar * 4, 240 + bar % 2))
        .collect();
    let rows = vec!["1000\n0100\n0010\n0001\n".repeat(4); bars].join(",\n");
    format!(
        "#BPMS:{};\n#NOTES:dance-single::Hard:9::\n{rows};",
        tempos.join(",")
    )
    .into()
}

fn osu(notes: usize) -> Vec<u8> {
    let point = |bar| format!("{},{},4,0,0,100,1,0\n", bar * 1000, 250 + bar % 2);
    let note = |index| {
        format!(
            "{},192,{},1,0,0:0:0:0:\n",
            index % 4 * 128,
            index * 1000 / 16
        )
    };
    let points: String = (0..notes / 16).map(point).collect();
    let notes: String = (0..notes).map(note).collect();
    format!("[General]\nMode:3\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n{points}[HitObjects]\n{notes}").into()
}

fn midi(notes: usize) -> Vec<u8> {
    let mut events = Vec::new();
    for bar in 0..notes / 16 {
        events.extend([0, 0xFF, 0x51, 3, 0x03, 0xD0 + (bar % 2) as u8, 0x90]);
        events.extend((0..16).flat_map(|step| [0, 0x90, 60 + step % 4, 64, 1, 60 + step % 4, 0]));
    }
    let length = (events.len() as u32).to_be_bytes();
    [
        b"MThd\0\0\0\x06\0\0\0\x01\0\x04MTrk".as_slice(),
        &length,
        &events,
    ]
    .concat()
}

fn tja(notes: usize) -> Vec<u8> {
    let bar = |bar| format!("#BPMCHANGE {}\n{},\n", 240 + bar % 2, "1122".repeat(4));
    let bars: String = (0..notes / 16).map(bar).collect();
    format!("BPM:240\n#START\n{bars}#END").into()
}

fn quaver(notes: usize) -> Vec<u8> {
    let point = |bar| format!("- StartTime: {}\n  Bpm: {}\n", bar * 1000, 240 + bar % 2);
    let note = |index| {
        format!(
            "- StartTime: {}\n  Lane: {}\n",
            index * 1000 / 16,
            index % 4 + 1
        )
    };
    let points: String = (0..notes / 16).map(point).collect();
    let notes: String = (0..notes).map(note).collect();
    format!("Mode: Keys4\nTimingPoints:\n{points}HitObjects:\n{notes}").into()
}

fn clone_hero(notes: usize) -> Vec<u8> {
    let tempo = |bar| format!("{} = B {}000\n", bar * 768, 240 + bar % 2);
    let note = |index| format!("{} = N {} 0\n", index * 48, index % 4);
    let tempos: String = (0..notes / 16).map(tempo).collect();
    let notes: String = (0..notes).map(note).collect();
    format!("[SyncTrack]\n{{\n{tempos}}}\n[ExpertSingle]\n{{\n{notes}}}").into()
}

/// A file has only 1,000 measures, so they get fuller instead.
fn bms(notes: usize) -> Vec<u8> {
    let bar = |bar| {
        format!(
            "#{bar:03}03:F{}\n#{bar:03}11:{}\n",
            bar % 2,
            "01".repeat(notes / 1000)
        )
    };
    format!("#BPM 240\n{}", (0..1000).map(bar).collect::<String>()).into()
}

fn funkin(notes: usize) -> Vec<u8> {
    let section = |bar: usize| {
        let note = |step: usize| [bar * 1000 + step * 1000 / 16, step % 8, 0];
        let notes: Vec<_> = (0..16).map(note).collect();
        format!(
            r#"{{"changeBPM":true,"bpm":{},"sectionNotes":{notes:?}}}"#,
            240 + bar % 2
        )
    };
    let sections: Vec<String> = (0..notes / 16).map(section).collect();
    format!(r#"{{"bpm":240,"notes":[{}]}}"#, sections.join(",")).into()
}
