//! A small network of dilated convolutions that says, for each frame, how much it sounds like a
//! beat. `tools/beats` trains it, and states the same shape.

use std::array::from_fn;
use std::sync::LazyLock;

use super::cues::{CUES, Cues};
use super::odds::{Odds, TEMPOS};
use crate::features::{Features, TIMBRE_BANDS, Timbre, Tones};
use crate::stats::greater;

const WIDTH: usize = 32;
const TAPS: usize = 5;
const DILATIONS: [usize; 8] = [1, 2, 4, 8, 16, 32, 6, 48];

/// The log odds of a beat, of a bar line and of triple time, and a score for each tempo.
pub type Output = [f32; 3 + TEMPOS];
type State = [f32; WIDTH];

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("weights.f32")));

/// Runs the network while the song is still being decoded, when a second core has time to spare.
pub struct Listener {
    cues: Cues,
    /// For each block, the states that it has yet to finish with. They begin and end with silence.
    waiting: [Vec<State>; DILATIONS.len()],
    odds: Odds,
}

impl Listener {
    pub fn new() -> Self {
        Self {
            cues: Cues::default(),
            waiting: DILATIONS.map(|dilation| vec![[0.0; WIDTH]; TAPS / 2 * dilation]),
            odds: Odds::default(),
        }
    }

    /// Takes all the frames so far.
    pub fn hear(&mut self, tones: &[Tones], timbres: &[Timbre]) {
        self.catch_up(tones, timbres, false);
    }

    pub fn finish(mut self, features: &Features) -> Odds {
        self.catch_up(&features.tones, &features.timbres, true);
        self.pass_on(Vec::new(), true);
        self.odds
    }

    fn catch_up(&mut self, tones: &[Tones], timbres: &[Timbre], has_ended: bool) {
        while let Some(cues) = self.cues.next(tones, timbres, has_ended) {
            let states = cues.iter().map(|it| NETWORK.first.apply([&centred(it)]));
            self.pass_on(states.collect(), false);
        }
    }

    fn pass_on(&mut self, mut states: Vec<State>, is_last: bool) {
        let blocks = NETWORK.blocks.iter().zip(DILATIONS);
        for (((listening, mixing), dilation), waiting) in blocks.zip(&mut self.waiting) {
            let reach = TAPS / 2 * dilation;
            waiting.append(&mut states);
            waiting.resize(waiting.len() + reach * usize::from(is_last), [0.0; WIDTH]);
            states.extend(waiting.windows(2 * reach + 1).map(|near| {
                let heard = listening.apply::<TAPS, _>(from_fn(|tap| &near[tap * dilation]));
                let mixed = mixing.apply([&heard.map(|it| greater(it, 0.0))]);
                from_fn(|channel| near[reach][channel] + mixed[channel])
            }));
            waiting.drain(..states.len());
        }
        for state in &states {
            self.odds.push(&NETWORK.last.apply([state]));
        }
    }
}

struct Network {
    first: Layer<WIDTH>,
    /// Each listens to frames a dilation apart, and mixes what it hears into the state.
    blocks: [(Layer<WIDTH>, Layer<WIDTH>); DILATIONS.len()],
    last: Layer<{ 3 + TEMPOS }>,
}

impl Network {
    fn read(bytes: &[u8]) -> Self {
        let numbers = &mut bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        Self {
            first: Layer::read(numbers, CUES, 1),
            blocks: from_fn(|_| {
                let listening = Layer::read(numbers, WIDTH, TAPS);
                (listening, Layer::read(numbers, WIDTH, 1))
            }),
            last: Layer::read(numbers, WIDTH, 1),
        }
    }
}

fn centred(cues: &[f32; CUES]) -> [f32; CUES] {
    from_fn(|at| (cues[at] - if at < TIMBRE_BANDS { -0.8 } else { 0.5 }) * 3.0)
}

struct Layer<const OUTPUTS: usize> {
    /// What each input adds to each output.
    weights: Vec<[f32; OUTPUTS]>,
    biases: [f32; OUTPUTS],
}

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    /// The file is ordered by output, then input, then tap.
    fn read(numbers: &mut impl Iterator<Item = f32>, inputs: usize, taps: usize) -> Self {
        let stored: Vec<f32> = numbers.take(OUTPUTS * (inputs * taps + 1)).collect();
        let row = |row: usize| {
            from_fn(|output| stored[(output * inputs + row % inputs) * taps + row / inputs])
        };
        Self {
            weights: (0..inputs * taps).map(row).collect(),
            biases: from_fn(|output| stored[OUTPUTS * inputs * taps + output]),
        }
    }

    fn apply<const T: usize, const N: usize>(&self, taps: [&[f32; N]; T]) -> [f32; OUTPUTS] {
        let mut sums = self.biases;
        for (inputs, rows) in taps.iter().zip(self.weights.chunks(N)) {
            for (input, weights) in inputs.iter().zip(rows) {
                for output in 0..OUTPUTS {
                    sums[output] += input * weights[output];
                }
            }
        }
        sums
    }
}
