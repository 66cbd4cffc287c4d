//! Reads input in each frame's idle time, and dates it. There is one engine loop, so this is global.
//!
//! The polling runs on `SceneTree.process_frame`, ahead of every `_process`. Any later, and a press
//! would be over before `is_action_just_pressed` could see it.

mod display;
mod window_frame;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use godot::classes::{
    DisplayServer, Engine, Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion,
    RenderingServer, SceneTree, Time,
};
use godot::prelude::*;
use rhythm_core::input::{Limit, Pacer, Polls, Reading};

use crate::audio::system_time;

const SECONDS_BETWEEN_POLLS: f64 = 0.001;

#[derive(Default)]
struct Watch {
    tree: Option<InstanceId>,
    frame: u64,
    polls: Polls,
    pacer: Pacer,
    /// What holds frames back, while they are being polled between.
    limit: Option<Limit>,
    /// Someone has asked for polling since the last frame's.
    is_wanted: bool,
    /// A poll is handing out its events, as against a script making up its own.
    is_delivering: bool,
    /// How the device of the event in hand is read.
    event: Option<Reading>,
    has_pads: bool,
    presses: u64,
    work_began: f64,
}

impl Watch {
    fn end_delivery(&mut self) {
        (self.is_delivering, self.event) = (false, None);
    }
}

/// It is never held across a call that can run a script.
fn watch() -> MutexGuard<'static, Watch> {
    static WATCH: LazyLock<Mutex<Watch>> = LazyLock::new(Mutex::default);
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// No signal comes before a frame's input, so whichever caller first sees a new frame begins it.
fn this_frame() -> MutexGuard<'static, Watch> {
    let (mut watch, frame) = (watch(), Engine::singleton().get_process_frames());
    if watch.tree.is_some() && std::mem::replace(&mut watch.frame, frame) != frame {
        let (now, limit) = (now(), watch.limit);
        watch.polls.begin_frame(now);
        watch.pacer.begin_frame(now, limit);
        watch.is_delivering = true;
    }
    watch
}

fn now() -> f64 {
    system_time(&Time::singleton())
}

/// Begins to follow the frames of `tree`, unless it already does.
pub fn start(mut tree: Gd<SceneTree>) {
    let id = tree.instance_id();
    if Engine::singleton().is_editor_hint() || watch().tree == Some(id) {
        return;
    }
    *watch() = Watch {
        tree: Some(id),
        frame: Engine::singleton().get_process_frames(),
        polls: Polls::since(now()),
        ..Watch::default()
    };
    // Linked to the tree, so that they are gone before this library is.
    let owner = tree.clone();
    let hook = |react: fn(&[&Variant])| Callable::from_linked_fn("Rhythm input", &owner, react);
    tree.connect("physics_frame", &hook(|_| this_frame().end_delivery()));
    tree.connect("process_frame", &hook(|_| use_idle_time()));
    if let Some(mut root) = tree.get_root() {
        root.connect("window_input", &hook(note_event));
    }
    let mut renderer = RenderingServer::singleton();
    renderer.connect("frame_pre_draw", &hook(|_| note_work(false)));
    renderer.connect("frame_post_draw", &hook(|_| note_work(true)));
}

/// Has the next frame poll in its idle time, where that is safe.
pub fn want_polling() {
    watch().is_wanted = true;
}

/// The system time of the input that is being handled, if a poll has just delivered one.
pub fn event_time() -> Option<f64> {
    let watch = this_frame();
    watch.event.map(|reading| watch.polls.gap(reading).middle())
}

/// The system time before which all input has been handled.
pub fn handled_until() -> Option<f64> {
    let watch = this_frame();
    let gap = watch.polls.gap(reading(watch.has_pads));
    let time = if watch.is_delivering {
        gap.from
    } else {
        gap.to
    };
    watch.tree.map(|_| time)
}

/// How many keys, buttons and fingers have gone down so far.
pub fn press_count() -> u64 {
    watch().presses
}

fn reading(is_pad: bool) -> Reading {
    if is_pad && !cfg!(any(windows, target_os = "android")) {
        Reading::OnceAFrame
    } else {
        Reading::EveryPoll
    }
}

fn note_event(arguments: &[&Variant]) {
    let Some(Ok(event)) = arguments.first().map(|it| it.try_to::<Gd<InputEvent>>()) else {
        return;
    };
    let is_pad = event.clone().try_cast::<InputEventJoypadButton>().is_ok()
        || event.clone().try_cast::<InputEventJoypadMotion>().is_ok();
    let is_press = event.is_pressed() && !event.is_echo();
    let mut watch = this_frame();
    watch.presses += u64::from(is_press);
    watch.event = watch.is_delivering.then(|| reading(is_pad));
}

fn use_idle_time() {
    let end = {
        let mut watch = this_frame();
        let is_wanted = std::mem::take(&mut watch.is_wanted);
        watch.limit = is_wanted.then(display::frame_limit).flatten();
        watch.has_pads =
            watch.limit.is_some() && !Input::singleton().get_connected_joypads().is_empty();
        watch.limit.and_then(|limit| watch.pacer.wait_until(limit))
    };
    while let Some(left) = end.map(|end| end - now()).filter(|left| *left > 0.0) {
        std::thread::sleep(Duration::from_secs_f64(left.min(SECONDS_BETWEEN_POLLS)));
        if window_frame::is_in_use() {
            break;
        }
        {
            let mut watch = watch();
            watch.polls.poll(now());
            watch.is_delivering = true;
        }
        DisplayServer::singleton().process_events();
    }
    let mut watch = watch();
    watch.end_delivery();
    watch.work_began = now();
}

fn note_work(has_drawn: bool) {
    let mut watch = watch();
    let drawing = match (watch.limit, has_drawn) {
        (Some(Limit::Timer(_)), true) => 0.0,
        // The end of the drawing is hidden by the wait for the display.
        (Some(Limit::Vsync(_)), false) => display::drawing_time(),
        _ => return,
    };
    let work = now() - watch.work_began + drawing;
    watch.pacer.note_work(work);
}
