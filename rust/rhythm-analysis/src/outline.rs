//! The waveform at any zoom.

use std::ops::Range;

use crate::Waveform;

impl Waveform {
    /// The lowest and highest sample, from -1 to 1, in each of `columns` equal parts of `times`.
    /// Outside the song both are 0.
    pub fn outline(&self, times: Range<f64>, columns: usize) -> impl Iterator<Item = [f32; 2]> {
        let width = (times.end - times.start) / columns as f64;
        let edge = move |column: usize| (times.start + width * column as f64) * self.rate;
        (0..columns).map(move |column| {
            let [first, last] = [edge(column).floor(), edge(column + 1).ceil()];
            let peaks = self.peaks.iter().take(last as usize).skip(first as usize);
            let widest = peaks
                .copied()
                .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let scale = |peak: i8| (f32::from(peak) / 127.0).max(-1.0);
            widest.unwrap_or_default().map(scale)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(times: Range<f64>, columns: usize) -> Vec<[i32; 2]> {
        let waveform = Waveform {
            rate: 2.0,
            peaks: vec![[-1, 1], [-9, 2], [-3, 7], [-128, 127]],
        };
        let peaks = waveform.outline(times, columns);
        peaks
            .map(|pair| pair.map(|peak| (peak * 127.0).round() as i32))
            .collect()
    }

    #[test]
    fn zooming_out_loses_no_peak() {
        assert_eq!(outline(0.0..2.0, 2), [[-9, 2], [-127, 127]]);
    }

    #[test]
    fn zooming_in_leaves_no_column_empty() {
        assert_eq!(outline(0.5..1.0, 4), [[-9, 2]; 4]);
    }

    #[test]
    fn outside_the_song_is_silent() {
        assert_eq!(outline(-2.0..4.0, 3), [[0, 0], [-127, 127], [0, 0]]);
        assert_eq!(outline(f64::NAN..1.0, 1), [[0, 0]]);
    }
}
