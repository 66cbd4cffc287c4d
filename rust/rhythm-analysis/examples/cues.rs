//! Writes `cues.f32` beside each audio file given: the input that `tools/beats` trains on.

use std::error::Error;
use std::path::PathBuf;

use rhythm_analysis::{Analyzer, AudioFile};

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let file = AudioFile::open(&path)?;
        let mut analyzer = Analyzer::new(file.sample_rate(), file.channels())?;
        let mut decoder = file.decoder();
        while let Some(block) = decoder.next_block()? {
            analyzer.push(block)?;
        }
        let cues = analyzer.into_cues().into_iter();
        let bytes: Vec<u8> = cues.flat_map(f32::to_le_bytes).collect();
        std::fs::write(path.with_file_name("cues.f32"), bytes)?;
    }
    Ok(())
}
