//! Files of every format, and files that are wrong in the usual ways. `files/make` made them.

use std::io::Cursor;
use std::ops::ControlFlow;

use rhythm_analysis::{AudioFile, Error, Pcm, analyze};

use crate::band::{Song, Style, analysis_of};

pub fn file(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/analysis/files");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

pub fn open(bytes: Vec<u8>) -> Result<AudioFile, Error> {
    AudioFile::new(Cursor::new(bytes))
}

pub fn samples_from(song: &AudioFile, frame: u64) -> Vec<f32> {
    let (mut decoder, mut samples) = (song.decoder_from(frame), Vec::new());
    while let Some(block) = decoder.next_block().unwrap() {
        samples.extend_from_slice(block);
    }
    assert_eq!(
        samples.len() as u64,
        (song.frames() - frame) * song.channels() as u64
    );
    samples
}

/// When the burst begins, and when the audio ends.
pub fn burst_and_end(bytes: Vec<u8>) -> (f64, f64) {
    let song = open(bytes).unwrap();
    let samples = samples_from(&song, 0);
    let per_second = f64::from(song.sample_rate()) * song.channels() as f64;
    let peak = samples.iter().copied().fold(0.0, f32::max);
    let burst = samples
        .iter()
        .position(|sample| sample.abs() > 0.4 * peak)
        .unwrap();
    (burst as f64 / per_second, samples.len() as f64 / per_second)
}

/// 16-bit mono, with a header that claims `stated` bytes of samples.
pub fn wav(samples: &[f32], rate: u32, stated: u32) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        words(&[stated.saturating_add(36)]),
        b"WAVEfmt ".into(),
        words(&[16, 0x0001_0001, rate, 2 * rate, 0x0010_0002]),
        b"data".into(),
        words(&[stated]),
        (samples
            .iter()
            .flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes()))
        .collect(),
    ];
    parts.concat()
}

pub fn position(bytes: &[u8], text: &[u8]) -> usize {
    bytes.windows(text.len()).position(|at| at == text).unwrap()
}

#[test]
fn every_format_starts_on_the_sample_that_a_player_does() {
    for (name, delay) in [
        ("tagged.mp3", 0.0),
        ("vorbis.ogg", 0.0),
        ("surround.flac", 0.0),
        ("pcm.wav", 0.0),
        ("aac.m4a", 0.0),
        // These two do not state their encoder's delay, so every player plays it.
        ("untagged.mp3", 1105.0),
        ("adts.aac", 1024.0),
    ] {
        let (burst, end) = burst_and_end(file(name));
        assert!(
            (burst - 0.25 - delay / 44_100.0).abs() < 0.0003,
            "{name}: {burst}"
        );
        assert!((0.599..0.66).contains(&end), "{name} ends at {end}");
    }
}

#[test]
fn the_delay_stated_by_an_unknown_mp3_encoder_is_dropped_as_godot_does() {
    let mut bytes = file("tagged.mp3");
    let tag = position(&bytes, b"Xing");
    bytes[tag + 120..][..4].copy_from_slice(b"Mine");
    assert_eq!(burst_and_end(bytes).0, burst_and_end(file("tagged.mp3")).0);
}

#[test]
fn an_untagged_mp3_is_not_cut_to_a_length_guessed_from_its_first_frames() {
    let mut bytes = file("untagged.mp3");
    let frames = bytes.split_off(position(&bytes, &[0xff, 0xfb]));
    // Silent frames of 320 kbit/s, which suggest that the file holds few.
    let large = [&[0xff, 0xfb, 0xe0, 0xc0][..], &[0; 1040]]
        .concat()
        .repeat(40);
    let (burst, _) = burst_and_end([large, frames].concat());
    assert!((burst - 0.25 - (40.0 * 1152.0 + 1105.0) / 44_100.0).abs() < 0.0003);
}

#[test]
fn tags_are_known_before_decoding() {
    for name in ["tagged.mp3", "vorbis.ogg", "surround.flac", "aac.m4a"] {
        let decoder = open(file(name)).unwrap();
        assert_eq!(
            (decoder.title(), decoder.artist()),
            (Some("Burst"), Some("Rhythm")),
            "{name}"
        );
    }
}

#[test]
fn what_godot_cannot_play_becomes_a_wav_with_the_same_timing() {
    for name in ["surround.flac", "aac.m4a", "adts.aac"] {
        let (burst, end) = burst_and_end(file(name));
        let song = open(file(name)).unwrap();
        assert_eq!(song.copy_extension(), None, "{name}");
        let wav = Pcm::of(&song).to_wav(&Pcm::decode(&song).unwrap());
        assert_eq!(open(wav.clone()).unwrap().copy_extension(), Some("wav"));
        let converted = burst_and_end(wav);
        assert!((converted.0 - burst).abs() < 0.0003, "{name}");
        assert_eq!(converted.1, end, "{name}");
    }
}

#[test]
fn large_cover_art_moves_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut picture = b"\0image/png\0\x03\0".to_vec();
    picture.extend((0..5_000_000).map(|_| random.u8(..)));
    let size = |length: usize| [21, 14, 7, 0].map(|shift| (length >> shift) as u8 & 0x7f);
    let frame = [&b"APIC"[..], &size(picture.len()), &[0, 0], &picture].concat();
    let with_art = [
        &b"ID3\x04\0\0"[..],
        &size(frame.len()),
        &frame,
        &file("tagged.mp3"),
    ]
    .concat();
    assert_eq!(burst_and_end(with_art), burst_and_end(file("tagged.mp3")));
}

#[test]
fn a_file_that_is_cut_off_ends_there() {
    for name in [
        "tagged.mp3",
        "surround.flac",
        "pcm.wav",
        "adts.aac",
        "aac.m4a",
    ] {
        let mut bytes = file(name);
        let whole = burst_and_end(bytes.clone());
        bytes.truncate(bytes.len() - 120);
        let (burst, end) = burst_and_end(bytes);
        assert!(burst == whole.0 && end < whole.1, "{name}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let mut random = fastrand::Rng::with_seed(2);
    for (bytes, cause) in [
        (vec![], "empty"),
        (b"Not a song.\n".repeat(100), "not an audio file"),
        (
            (0..2_000_000).map(|_| random.u8(..)).collect(),
            "not an audio file",
        ),
        (file("opus.ogg"), "Opus"),
        (file("alac.m4a"), "ALAC"),
        (wav(&[], 44_100, 0), "no sound"),
        (file("vorbis.ogg")[..100].to_vec(), "damaged"),
    ] {
        let message = open(bytes).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message} does not say {cause}");
    }
}

#[test]
fn the_length_limit_goes_by_the_sound_and_not_by_what_the_header_claims() {
    let too_long = vec![0.0; 7_210_000];
    assert!(matches!(
        open(wav(&too_long, 1_000, 14_420_000)),
        Err(Error::TooLong)
    ));
    for stated in [u32::MAX, 0x7fff_0000, 0] {
        assert_eq!(burst_and_end(wav(&[0.5; 8_000], 8_000, stated)), (0.0, 1.0));
    }
}

#[test]
fn damage_anywhere_gives_an_analysis_or_an_error() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in [
        "tagged.mp3",
        "vorbis.ogg",
        "surround.flac",
        "pcm.wav",
        "aac.m4a",
        "adts.aac",
    ] {
        let mut readable = 0;
        for _ in 0..40 {
            let mut bytes = file(name);
            let place = random.usize(..bytes.len());
            bytes[place] = random.u8(..);
            let outcome =
                open(bytes).and_then(|song| analyze(&song, |_| ControlFlow::Continue(())));
            readable += usize::from(outcome.is_ok());
        }
        assert!(readable > 0 || name == "vorbis.ogg", "{name}");
    }
}

#[test]
fn a_whole_file_is_analysed_like_its_samples_with_rising_progress() {
    let mut samples = Song::new(Style::Rock, 140.0).samples();
    for sample in &mut samples {
        *sample = (*sample * 32768.0).round() / 32768.0;
    }
    let bytes = wav(&samples, 22_050, 2 * samples.len() as u32);
    let mut shares = Vec::new();
    let analysis = analyze(&open(bytes.clone()).unwrap(), |share| {
        shares.push(share);
        ControlFlow::Continue(())
    });
    assert!(analysis.unwrap() == analysis_of(&samples, 22_050));
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));

    let until_half = |share| {
        if share < 0.5 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    assert!(matches!(
        analyze(&open(bytes).unwrap(), until_half),
        Err(Error::Cancelled)
    ));
}
