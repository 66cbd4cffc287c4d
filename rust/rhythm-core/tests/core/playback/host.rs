//! An engine whose clock is moved by hand.

use std::sync::{Arc, Mutex, MutexGuard};

use rhythm_core::playthrough::{Event, Host, Id};

use super::rig::Tape;

pub type Handler = Arc<dyn Fn(Id, &Event) + Send + Sync>;

#[derive(Default)]
pub struct State {
    pub now: f64,
    pub frame: u64,
    pub presses: u64,
    pub events: Vec<(Id, Event)>,
    pub handler: Option<Handler>,
}

#[derive(Clone, Default)]
pub struct TestHost(Arc<Mutex<State>>);

impl TestHost {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl Host for TestHost {
    type Source = Tape;

    fn system_time(&self) -> f64 {
        self.state().now
    }

    fn frame(&self) -> u64 {
        self.state().frame
    }

    fn input_time(&self) -> Option<f64> {
        None
    }

    fn input_handled_until(&self) -> Option<f64> {
        None
    }

    fn press_count(&self) -> u64 {
        self.state().presses
    }

    fn emit(&self, owner: Id, event: Event) {
        self.state().events.push((owner, event.clone()));
        let handler = self.state().handler.clone();
        if let Some(handler) = handler {
            handler(owner, &event);
        }
    }
}
