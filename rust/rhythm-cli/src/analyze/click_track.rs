//! A song with a click on every beat, to check its timing by ear.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use hound::WavWriter;
use rhythm_analysis::{AudioFile, Pcm};
use rhythm_core::synth::click;
use rhythm_core::tempo::TempoMap;

use crate::files;

/// Leaves room for the clicks to be heard over a loud song.
const SONG_GAIN: f32 = 0.5;

/// Writes 16-bit WAV, block by block. The file appears only when it is whole.
pub fn write(song: &AudioFile, timing: &TempoMap, path: &Path) -> Result<()> {
    let mut decoder = song.decoder();
    let (rate, channels) = (f64::from(song.sample_rate()), song.channels());
    let folder = files::folder_of(path)?;
    files::make_folder(&folder)?;
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let format = Pcm::of(song).wav_spec();
    let mut wav = WavWriter::new(BufWriter::new(draft.as_file()), format)?;

    let clicks = [false, true].map(|starts_bar| click(starts_bar, rate));
    let mut sounding = [].iter();
    let mut beat = timing.time_to_beat(0.0).floor();
    let mut due = timing.beat_to_time(beat) * rate;
    let mut position = 0.0;
    while let Some(block) = decoder.next_block()? {
        for frame in block.chunks_exact(channels) {
            while due <= position {
                let sound = &clicks[usize::from(timing.starts_bar(beat))];
                sounding = sound
                    .get((position - due) as usize..)
                    .unwrap_or_default()
                    .iter();
                beat += 1.0;
                due = timing.beat_to_time(beat) * rate;
            }
            let click = sounding.next().unwrap_or(&0.0);
            for music in Pcm::sides(frame) {
                wav.write_sample(((SONG_GAIN * music + click) * f32::from(i16::MAX)) as i16)?;
            }
            position += 1.0;
        }
    }
    wav.finalize()?;
    draft.persist(path)?;
    Ok(())
}
