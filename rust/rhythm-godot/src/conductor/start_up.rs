//! Holds an autoplayed song back through a scene's first frames, which compile its shaders and can
//! take seconds. The transport is paused meanwhile, but to the game the song is playing.

use super::Conductor;

/// A frame that takes this many seconds is still starting up.
const SLOW_FRAME: f64 = 0.1;
const QUICK_FRAMES_IN_A_ROW: u32 = 2;
/// Some machines have no quick frames.
const MOST_FRAMES: u32 = 10;

#[derive(Default)]
pub struct StartUp {
    last_frame_at: Option<f64>,
    frames: u32,
    quick_frames: u32,
}

impl StartUp {
    fn ends_with_frame_at(&mut self, now: f64) -> bool {
        let last = self.last_frame_at.replace(now);
        let was_quick = last.is_some_and(|last| now - last < SLOW_FRAME);
        self.quick_frames = if was_quick { self.quick_frames + 1 } else { 0 };
        self.frames += 1;
        self.quick_frames == QUICK_FRAMES_IN_A_ROW || self.frames == MOST_FRAMES
    }
}

impl Conductor {
    /// Call it once a frame, after [`listen`](Self::listen).
    pub(super) fn watch_start_up(&mut self) {
        let now = self.listened_at;
        let ended = self.start_up.take_if(|it| it.ends_with_frame_at(now));
        if ended.is_some() {
            self.go_on(0.0);
        }
    }
}
