//! The mixer's place in a song, counted in frames so that nothing drifts.

pub struct Playhead {
    /// Which start of the song this is.
    pub take: u32,
    pub run_time: f64,
    /// The song time at which it was loaded, or to which it last cut.
    pub began_at: f64,
    /// The song time of frame 0.
    origin: f64,
    frames: i64,
    /// Song seconds to a frame.
    step: f64,
}

impl Playhead {
    pub fn new(take: u32, time: f64, step: f64) -> Self {
        let mut head = Self {
            take,
            run_time: 0.0,
            began_at: time,
            origin: time,
            frames: 0,
            step,
        };
        if time < 0.0 {
            // A lead-in of whole frames puts the song's first sample exactly on time zero.
            head.origin = -(head.frames_until(0.0) as f64) * step;
        }
        head
    }

    /// The song time of the next frame.
    pub fn time(&self) -> f64 {
        self.origin + self.frames as f64 * self.step
    }

    pub fn step(&self) -> f64 {
        self.step
    }

    /// How many frames come before the one nearest to `time`; negative if that is past.
    pub fn frames_until(&self, time: f64) -> i64 {
        // The excess over a half keeps times that fall between two frames from rounding both ways.
        (((time - self.origin) / self.step + 0.5001).floor() as i64).saturating_sub(self.frames)
    }

    pub fn move_to(&mut self, time: f64) {
        (self.origin, self.frames) = (time, 0);
    }

    pub fn set_step(&mut self, step: f64) {
        self.move_to(self.time());
        self.step = step;
    }

    pub fn advance(&mut self, frames: usize, mix_rate: f64) {
        self.frames += frames as i64;
        self.run_time += frames as f64 / mix_rate;
    }
}
