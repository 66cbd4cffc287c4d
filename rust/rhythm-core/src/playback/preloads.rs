//! Songs opened at a loop's start ahead of time, so that a wrap needs no seek.

use std::thread::{self, JoinHandle};

use rtrb::Producer;

use super::Source;
use super::link::{Loop, MOST_PRELOADS};

/// The real seconds for which the preloads last if the game freezes.
const RESERVE: f64 = 1.0;

pub struct Preloads<F: Source> {
    opening: Option<(u32, JoinHandle<Option<F::Song>>)>,
    /// The newest loop that has been given a preload.
    supplied: u32,
    /// A loop that starts after the audio ends.
    silent: u32,
}

impl<F: Source> Default for Preloads<F> {
    fn default() -> Self {
        Self {
            opening: None,
            supplied: 0,
            silent: 0,
        }
    }
}

impl<F: Source> Preloads<F> {
    pub fn refill(
        &mut self,
        queue: &mut Producer<(u32, F::Song)>,
        source: &F,
        looped: Loop,
        rate: f64,
    ) {
        if let Some((serial, worker)) = self.opening.take_if(|(_, worker)| worker.is_finished())
            && serial == looped.serial
        {
            self.supply(queue, serial, worker.join().ok().flatten());
        }
        // Room is left for the first preload of the next loop.
        let wanted =
            (2 + (RESERVE * rate / (looped.end - looped.start)) as usize).min(MOST_PRELOADS - 1);
        let start = looped.start.max(0.0);
        while self.silent != looped.serial && !queue.is_full() {
            // The first cannot wait for a worker: the wrap may be moments away.
            let is_first = self.supplied != looped.serial;
            if !is_first && (self.opening.is_some() || MOST_PRELOADS - queue.slots() >= wanted) {
                break;
            }
            if is_first || !source.is_slow_to_open() {
                self.supply(queue, looped.serial, source.open(start));
            } else {
                let source = source.clone();
                let worker = thread::Builder::new().spawn(move || source.open(start));
                self.opening = worker.ok().map(|worker| (looped.serial, worker));
                break;
            }
        }
    }

    fn supply(&mut self, queue: &mut Producer<(u32, F::Song)>, serial: u32, song: Option<F::Song>) {
        self.supplied = serial;
        match song {
            Some(song) => _ = queue.push((serial, song)),
            None => self.silent = serial,
        }
    }
}

impl<F: Source> Drop for Preloads<F> {
    fn drop(&mut self) {
        // A worker must not outlive the engine that it is calling.
        if let Some((_, worker)) = self.opening.take() {
            _ = worker.join();
        }
    }
}
