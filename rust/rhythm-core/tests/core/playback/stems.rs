use rhythm_core::playback::{Fader, Frame, Song, Source, Stems};

/// So many frames at one level.
#[derive(Clone)]
struct Level(Frame, usize);

impl Source for Level {
    type Song = Self;

    fn open(&self, _time: f64) -> Option<Self> {
        Some(self.clone())
    }
}

impl Song for Level {
    fn mix(&mut self, out: &mut [Frame], _rate: f64) -> usize {
        let count = out.len().min(self.1);
        out[..count].fill(self.0);
        self.1 -= count;
        count
    }
}

#[test]
fn stems_ramp_each_to_its_own_volume_and_end_with_the_longest() {
    let [left, right] = [Fader::default(), Fader::default()];
    let stems = Stems(vec![
        (Level([1.0, 0.0], 2500), left.clone()),
        (Level([0.0, 1.0], 3300), right.clone()),
    ]);
    right.set_gain(0.5);
    let (mut song, mut out) = (stems.open(0.0).unwrap(), [[0.0; 2]; 4000]);
    assert_eq!(song.mix(&mut out[..1000], 1.0), 1000);
    left.set_gain(0.25);
    right.set_muted(true);
    assert_eq!(song.mix(&mut out[1000..2000], 1.0), 1000);
    right.set_muted(false);
    assert_eq!(song.mix(&mut out[2000..], 1.0), 1300);
    assert_eq!(
        [out[0], out[1500], out[2499], out[3000]],
        [[1.0, 0.5], [0.25, 0.0], [0.25, 0.5], [0.0, 0.5]]
    );
    let is_smooth =
        |pair: &[Frame]| (0..2).all(|side| (pair[0][side] - pair[1][side]).abs() < 0.003);
    assert!(out[..2500].windows(2).all(is_smooth));
}
