//! Every file of `files/`, against the answers to which the command and the game are held too.

use rhythm_analysis::{AudioFile, Pcm, ReadAhead};
use serde_json::{Map, Value};

use crate::decoding::{file, open, samples_from, wav};

fn answers() -> Map<String, Value> {
    serde_json::from_str(include_str!("answers.json")).unwrap()
}

fn bursts(song: &AudioFile) -> Vec<f64> {
    let samples = samples_from(song, 0);
    let per_second = f64::from(song.sample_rate()) * song.channels() as f64;
    let mut times = Vec::new();
    for (index, sample) in samples.iter().enumerate() {
        let time = index as f64 / per_second;
        if sample.abs() > 0.15 && times.last().is_none_or(|last| time > last + 0.2) {
            times.push(time);
        }
    }
    times
}

#[test]
fn every_file_plays_from_its_start_to_its_end_or_is_refused_by_name() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/analysis/files");
    let all_but_the_script = std::fs::read_dir(folder).unwrap().count() - 1;
    assert_eq!(answers().len(), all_but_the_script);
    for (name, answer) in answers() {
        let song = open(file(&name));
        if let Some(cause) = answer["refusal"].as_str() {
            let message = song.err().expect(&name).to_string();
            assert!(message.contains(cause), "{name}: {message}");
            continue;
        }
        let song = song.expect(&name);
        let found = [bursts(&song), vec![song.seconds()]].concat();
        let wanted = answer["bursts"].as_array().unwrap().iter();
        let wanted: Vec<_> = wanted.chain([&answer["seconds"]]).collect();
        let is_near =
            |(found, wanted): (&f64, &&Value)| (found - wanted.as_f64().unwrap()).abs() < 0.001;
        assert!(
            found.len() == wanted.len() && found.iter().zip(&wanted).all(is_near),
            "{name}: {found:?}"
        );
    }
}

#[test]
fn decoding_from_any_frame_gives_what_decoding_from_the_start_does() {
    for name in answers().keys() {
        let Ok(song) = open(file(name)) else { continue };
        let whole = samples_from(&song, 0);
        for tenths in [3, 6, 7, 10] {
            let frame = song.frames() * tenths / 10;
            let rest = &whole[frame as usize * song.channels()..];
            let mut pairs = samples_from(&song, frame).into_iter().zip(rest);
            assert!(
                pairs.all(|(a, b)| (a - b).abs() < 0.01),
                "{name} from {frame}"
            );
        }
    }
}

#[test]
fn a_song_that_is_decoded_as_it_plays_gives_each_frame_in_its_place_after_any_seek() {
    let samples: Vec<_> = (0..100_000)
        .map(|at| (at % 30_011) as f32 / 32_768.0)
        .collect();
    let song = open(wav(&samples, 8_000, 200_000)).unwrap();
    assert_eq!(Pcm::decode(&song).unwrap().len(), 200_000);
    let mut reader = ReadAhead::new(song);
    for (from, count) in [(0, 50_000), (777, 1_000), (90_001, 20_000), (100_000, 10)] {
        reader.seek(from as u64);
        let mut frames = vec![[1.0; 2]; count];
        assert_eq!(reader.read(&mut frames), count.min(samples.len() - from));
        let wanted = samples[from..].iter().chain(std::iter::repeat(&0.0));
        assert!(
            frames
                .iter()
                .zip(wanted)
                .all(|(frame, it)| *frame == [*it; 2]),
            "from {from}"
        );
    }
}
