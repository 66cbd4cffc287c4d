//! Times each stage of the analysis of the songs given, one after another on one thread.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rhythm_analysis::{Analyzer, AudioFile, Error};

const STAGES: [&str; 3] = ["decoding", "spectra", "onsets and beat"];
const RUNS: usize = 3;

fn main() -> Result<(), Error> {
    let mut totals = [Duration::ZERO; STAGES.len()];
    for song in std::env::args_os().skip(1).map(PathBuf::from) {
        let mut least = [Duration::MAX; STAGES.len()];
        for _ in 0..RUNS {
            let start = Instant::now();
            let file = AudioFile::open(&song)?;
            let mut decoder = file.decoder();
            let mut analyzer = Analyzer::new(file.sample_rate(), file.channels())?;
            let mut spectra = Duration::ZERO;
            while let Some(block) = decoder.next_block()? {
                let decoded = Instant::now();
                analyzer.push(block)?;
                spectra += decoded.elapsed();
            }
            let streamed = start.elapsed();
            std::hint::black_box(analyzer.finish());
            let times = [streamed - spectra, spectra, start.elapsed() - streamed];
            least = std::array::from_fn(|stage| least[stage].min(times[stage]));
        }
        totals = std::array::from_fn(|stage| totals[stage] + least[stage]);
    }
    let whole: Duration = totals.iter().sum();
    for (stage, time) in STAGES.iter().zip(totals) {
        let share = 100.0 * time.div_duration_f64(whole);
        println!(
            "{stage:28}{:7.2} s  {share:3.0} % of the work",
            time.as_secs_f64()
        );
    }
    Ok(())
}
