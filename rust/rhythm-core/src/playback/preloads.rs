//! Songs opened at a loop's start ahead of time, so that a wrap needs no seek.

use std::thread::{self, JoinHandle};

use rtrb::Producer;

use super::Source;
use super::deck::Deck;
use super::link::{MOST_PRELOADS, Preload};
use super::stretch::Stretch;
use super::timeline::Cut;

/// The real seconds for which the preloads last if the game freezes.
const RESERVE: f64 = 1.0;

type Worker<S> = JoinHandle<Option<Deck<S>>>;

pub struct Preloads<F: Source> {
    opening: Option<(u32, Worker<F::Song>)>,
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
        queue: &mut Producer<Preload<F::Song>>,
        source: &F,
        (serial, looped): (u32, Cut),
        rate: f64,
        stretch: Option<Stretch>,
    ) {
        if let Some((opened, worker)) = self.opening.take_if(|(_, worker)| worker.is_finished())
            && opened == serial
        {
            self.supply(queue, serial, worker.join().ok().flatten());
        }
        // Room is left for the first preload of the next loop.
        let wanted =
            (2 + (RESERVE * rate / (looped.at - looped.to)) as usize).min(MOST_PRELOADS - 1);
        while self.silent != serial && !queue.is_full() {
            // The first cannot wait for a worker: the wrap may be moments away.
            let is_first = self.supplied != serial;
            if !is_first && (self.opening.is_some() || MOST_PRELOADS - queue.slots() >= wanted) {
                break;
            }
            if is_first || !(source.is_slow_to_open() || stretch.is_some()) {
                self.supply(queue, serial, Deck::open(source, looped.to, stretch));
            } else {
                let source = source.clone();
                let worker =
                    thread::Builder::new().spawn(move || Deck::open(&source, looped.to, stretch));
                self.opening = worker.ok().map(|worker| (serial, worker));
                break;
            }
        }
    }

    fn supply(
        &mut self,
        queue: &mut Producer<Preload<F::Song>>,
        serial: u32,
        song: Option<Deck<F::Song>>,
    ) {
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
