//! Brings any channel count and sample rate to one channel at [`RATE`], with no delay.

use super::RATE;
use super::mix::Mixer;

pub struct ToMono {
    sample_rate: u32,
    channels: usize,
    /// The start of a frame that the last block cut in two.
    split_frame: Vec<f32>,
    mixer: Mixer,
    mixed: Vec<f32>,
    halvers: Vec<Halver>,
    stretcher: Option<Stretcher>,
}

impl ToMono {
    pub fn new(sample_rate: u32, channels: usize) -> Self {
        let mut step = f64::from(sample_rate) / RATE;
        let mut halvers = Vec::new();
        while step >= 2.0 {
            halvers.push(Halver::default());
            step /= 2.0;
        }
        Self {
            sample_rate,
            channels,
            split_frame: Vec::new(),
            mixer: Mixer::default(),
            mixed: Vec::new(),
            halvers,
            stretcher: (step != 1.0).then(|| Stretcher::new(step)),
        }
    }

    /// Input that lasts `seconds` and holds nothing.
    pub fn silence(&self, seconds: f64) -> Vec<f32> {
        vec![0.0; ((seconds * f64::from(self.sample_rate)) as usize + 16) * self.channels]
    }

    pub fn convert(&mut self, mut interleaved: &[f32]) -> &[f32] {
        self.mixed.clear();
        if !self.split_frame.is_empty() {
            let missing = (self.channels - self.split_frame.len()).min(interleaved.len());
            self.split_frame.extend(&interleaved[..missing]);
            interleaved = &interleaved[missing..];
            if self.split_frame.len() == self.channels {
                self.mixer
                    .mix(&self.split_frame, self.channels, &mut self.mixed);
                self.split_frame.clear();
            }
        }
        self.mixer.mix(interleaved, self.channels, &mut self.mixed);
        let rest = interleaved.chunks_exact(self.channels).remainder();
        self.split_frame.extend(rest);

        let mut samples = &self.mixed[..];
        for halver in &mut self.halvers {
            samples = halver.halve(samples);
        }
        match &mut self.stretcher {
            Some(stretcher) => stretcher.stretch(samples),
            None => samples,
        }
    }
}

/// Halves the sample rate through an 11-tap half-band filter centred on each sample kept.
pub struct Halver {
    input: Vec<f32>,
    even: Vec<f32>,
    odd: Vec<f32>,
    output: Vec<f32>,
}

impl Default for Halver {
    fn default() -> Self {
        Self {
            input: vec![0.0; 5],
            even: Vec::new(),
            odd: Vec::new(),
            output: Vec::new(),
        }
    }
}

impl Halver {
    pub fn halve(&mut self, samples: &[f32]) -> &[f32] {
        self.input.extend_from_slice(samples);
        // Apart, the two phases are read in order, which the compiler can vectorise.
        let (pairs, _) = self.input.as_chunks::<2>();
        self.even.extend(pairs.iter().map(|pair| pair[0]));
        self.odd.extend(pairs.iter().map(|pair| pair[1]));
        self.input.drain(..self.input.len() & !1);

        let centres = self.odd.get(2..).unwrap_or_default();
        let filtered = self.even.windows(6).zip(centres).map(|(taps, centre)| {
            0.5 * centre + (150.0 / 512.0) * (taps[2] + taps[3])
                - (25.0 / 512.0) * (taps[1] + taps[4])
                + (3.0 / 512.0) * (taps[0] + taps[5])
        });
        self.output.clear();
        self.output.extend(filtered);
        self.even.drain(..self.output.len());
        self.odd.drain(..self.output.len());
        &self.output
    }
}

/// Changes the rate by linear interpolation. What that folds back moves no attack.
struct Stretcher {
    step: f64,
    produced: i64,
    dropped: i64,
    input: Vec<f32>,
    output: Vec<f32>,
}

impl Stretcher {
    fn new(step: f64) -> Self {
        Self {
            step,
            produced: 0,
            dropped: 0,
            input: Vec::new(),
            output: Vec::new(),
        }
    }

    fn stretch(&mut self, samples: &[f32]) -> &[f32] {
        self.input.extend_from_slice(samples);
        self.output.clear();
        loop {
            let position = self.produced as f64 * self.step;
            let whole = position as i64;
            let index = (whole - self.dropped) as usize;
            let Some(&[before, after]) = self.input.get(index..index + 2) else {
                let used = index.min(self.input.len());
                self.input.drain(..used);
                self.dropped += used as i64;
                return &self.output;
            };
            let part = (position - whole as f64) as f32;
            self.output.push(before + (after - before) * part);
            self.produced += 1;
        }
    }
}
