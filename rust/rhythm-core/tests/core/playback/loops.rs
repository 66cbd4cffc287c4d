use std::sync::{Arc, Mutex};

use rhythm_core::playback::{Mixer, Source, Transport};
use rhythm_core::playthrough::Event;
use rhythm_core::tempo::TempoMap;

use super::rig::*;
use crate::clock::device::{Device, PLAIN};

#[test]
fn a_hundred_passes_lose_no_beat_and_each_wraps_when_it_is_heard() {
    let mut rig = Rig::on(
        Device {
            latency: 0.2,
            ..PLAIN
        },
        Some(2.0),
    );
    let start = rig.mixed as f64 / PLAIN.rate + 0.2;
    rig.set_loop(Some([0.0, 4.0]));
    rig.play(0.0);
    rig.run(200.0);
    rig.assert_in_time(0.001);
    assert_eq!(rig.beats, [0, 1, 2, 3].repeat(100));
    assert_eq!((rig.boundaries.len(), rig.misses()), (99, 400));
    for (pass, (seen_at, kind)) in (1..).zip(rig.boundaries.clone()) {
        let heard_at = (start + 2.0 * f64::from(pass)) / (1.0 + PLAIN.drift);
        assert_eq!(kind, Event::Looped);
        assert!((-0.001..FRAME + 0.001).contains(&(seen_at - heard_at)));
    }
}

#[test]
fn a_loop_of_no_whole_number_of_frames_has_no_gap_and_does_not_drift() {
    let mut rig = Rig::playing(60.0);
    let start = rig.mixed;
    rig.with(|it| it.set_tempo(TempoMap::steady(173.0, 0.0).unwrap()));
    rig.set_loop(Some([0.0, 0.25]));
    rig.run(10.0);
    rig.freeze(0.9);
    let output = &rig.output()[start..];
    assert!(!output.contains(&[0.0; 2]));
    let passes = (0..output.len()).filter(|&frame| output[frame] == [1.0, 0.0]);
    let expected = (0..).map(|pass| (f64::from(pass) * 15.0 / 173.0 * PLAIN.rate).round() as usize);
    assert!(passes.eq(expected.take_while(|frame| *frame < output.len())));
}

#[test]
fn a_song_does_not_end_until_its_loop_is_cleared() {
    let mut rig = Rig::playing(1.0);
    rig.set_loop(Some([0.0, 4.0]));
    rig.run(5.5);
    rig.set_loop(None);
    rig.run(2.0);
    let wrap = Event::Looped;
    assert!(
        rig.boundaries
            .iter()
            .map(|boundary| boundary.1.clone())
            .eq([wrap.clone(), wrap, Event::SongFinished])
    );
}

#[test]
fn a_loop_that_is_already_behind_starts_at_once_with_its_notes_pending() {
    let mut rig = Rig::playing(60.0);
    rig.run_to(10.2);
    let misses = rig.misses();
    rig.set_loop(Some([2.0, 6.0]));
    rig.run(0.1);
    assert_eq!((rig.boundaries.len(), rig.misses()), (1, misses));
    rig.assert_in_time(0.001);
    assert!(rig.with(|it| it.set_loop(Some([2.0, 2.0]))).is_err());
    assert!(rig.with(|it| it.set_loop(Some([f64::NAN, 2.0]))).is_err());
}

/// A song so slow to open that the audio thread mixes a block meanwhile.
#[derive(Clone)]
struct SlowTape(Arc<Mutex<Option<Mixer<Head>>>>);

impl SlowTape {
    fn mix(&self) -> f64 {
        let mut block = [[0.0; 2]; 512];
        if let Some(mixer) = &mut *self.0.lock().unwrap() {
            mixer.mix(&mut block);
        }
        time_on_tape(block[511])
    }
}

impl Source for SlowTape {
    type Song = Head;

    fn open(&self, time: f64) -> Option<Head> {
        self.mix();
        Tape {
            length: 60.0,
            mix_rate: PLAIN.rate,
        }
        .open(time)
    }

    fn is_slow_to_open(&self) -> bool {
        true
    }
}

#[test]
fn a_wrap_does_not_come_before_the_song_has_been_opened_for_it() {
    let (mut transport, tape) = (Transport::default(), SlowTape(Arc::default()));
    transport.set_source(Some(tape.clone()));
    *tape.0.lock().unwrap() = Some(transport.connect(PLAIN.rate));
    transport.play(10.0);
    transport.set_loop(Some([2.0, 6.0])).unwrap();
    assert!((1.0..1.1).contains(&tape.mix()));
}
