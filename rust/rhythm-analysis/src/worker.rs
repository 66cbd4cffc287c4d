//! A thread that can be abandoned at any moment, and is waited for only at quit.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle, Thread};

use rhythm_core::Invalid;

use crate::Error;

/// Every thread that may still be running, abandoned ones included.
static THREADS: Mutex<Vec<(Arc<Shared>, JoinHandle<()>)>> = Mutex::new(Vec::new());

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    progress_bits: AtomicU32,
}

/// Work on a thread of its own. Dropping it cancels the work.
pub struct Worker<T> {
    shared: Arc<Shared>,
    result: Receiver<T>,
    thread: Option<Thread>,
}

impl<T: Send + 'static> Worker<T> {
    /// Begins `work`, which must often ask its [`Progress`] whether to go on.
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let shared = Arc::<Shared>::default();
        let progress = Progress {
            shared: Arc::clone(&shared),
            span: 0.0..1.0,
        };
        let (sender, result) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("Rhythm".into())
            .spawn(move || drop(sender.send(work(&progress))));
        let handle = thread.as_ref().ok().map(|it| it.thread().clone());
        let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
        threads.retain(|(_, thread)| !thread.is_finished());
        // A thread that cannot start drops its sender, which `result` reports.
        threads.extend(thread.map(|thread| (Arc::clone(&shared), thread)));
        Self {
            shared,
            result,
            thread: handle,
        }
    }

    /// Ends a pause that the work makes with [`thread::park_timeout`].
    pub(crate) fn wake(&self) {
        self.thread.iter().for_each(Thread::unpark);
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress_bits.load(Relaxed))
    }

    /// What the work gave, once it has ended.
    pub fn result(&self) -> Option<Result<T, Invalid>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => None,
            ended => Some(ended.map_err(|_| Invalid("the analysis stopped unexpectedly".into()))),
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }
}

/// The working thread's side, for one stage of the work.
pub struct Progress {
    shared: Arc<Shared>,
    span: Range<f32>,
}

impl Progress {
    /// The stage that makes up `span` of the whole work.
    pub fn stage(&self, span: Range<f32>) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            span,
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed)
    }

    /// Says that `share` of this stage is done, and learns whether to go on.
    pub fn report(&self, share: f32) -> ControlFlow<()> {
        let whole = self.span.start + share.clamp(0.0, 1.0) * (self.span.end - self.span.start);
        self.shared.progress_bits.store(whole.to_bits(), Relaxed);
        if self.is_cancelled() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// [`report`](Self::report), for use with `?`.
    pub fn check(&self, share: f64) -> Result<(), Error> {
        let go_on = self.report(share as f32).continue_value();
        go_on.ok_or(Error::Cancelled)
    }
}

/// Ends all work, which uses the engine and this library's code, before either goes away.
pub fn stop_workers() {
    let threads = std::mem::take(&mut *THREADS.lock().unwrap_or_else(PoisonError::into_inner));
    for (shared, _) in &threads {
        shared.is_cancelled.store(true, Relaxed);
    }
    for (_, thread) in threads {
        // A panic has been logged already.
        let _ = thread.join();
    }
}
