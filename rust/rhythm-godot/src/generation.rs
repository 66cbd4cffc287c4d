//! Tells a loop of signals that a handler has changed what is due, or freed the node.
//!
//! It lives outside the node because each bind costs a system call, and this is asked very often.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct Generation(Arc<AtomicU64>);

pub struct Ticket(Arc<AtomicU64>, u64);

impl Generation {
    /// Ends every ticket so far.
    pub fn advance(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub fn ticket(&self) -> Ticket {
        Ticket(Arc::clone(&self.0), self.0.load(Relaxed))
    }
}

impl Drop for Generation {
    fn drop(&mut self) {
        self.advance();
    }
}

impl Ticket {
    pub fn is_current(&self) -> bool {
        self.0.load(Relaxed) == self.1
    }
}
