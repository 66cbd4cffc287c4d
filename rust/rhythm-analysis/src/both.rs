//! Two pieces of work on two cores.

use std::thread;

/// The results of `here` and of `beside`, which runs on a thread of its own if one can be had.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, &beside);
        let first = here();
        match other.map(|other| other.join()) {
            Ok(Ok(second)) => (first, second),
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Err(_) => (first, beside()),
        }
    })
}
