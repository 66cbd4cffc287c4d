//! Keeps a silent song in step with a player that someone else controls.

/// Smaller differences are the rounding of the player's position.
const LEAST_ERROR: f64 = 0.0005;

/// Compares a player's position with the mixer's, each read at the end of what has been mixed.
#[derive(Debug, Clone)]
pub struct Follower {
    /// The player's position is ahead of its output by up to this.
    read_ahead: f64,
    position: f64,
    /// The song time of the player's position 0, which grows as a looping stream goes round.
    laps: f64,
    /// The song time at which a lap was seen, until a reading from another mix has borne it out.
    lapped_at: Option<f64>,
    /// The last error that was too large, with the song time at which it was seen.
    doubt: Option<(f64, f64)>,
}

impl Follower {
    /// Follows a player that has just been started or moved.
    pub fn new(position: f64, read_ahead: f64) -> Self {
        Self {
            read_ahead,
            position,
            laps: 0.0,
            lapped_at: None,
            doubt: None,
        }
    }

    /// The song time that the player's output had reached at the last reading.
    pub fn time(&self) -> f64 {
        self.laps + (self.position - self.read_ahead).max(0.0)
    }

    /// The seconds by which the song must be nudged, if any.
    pub fn compare(&mut self, position: f64, mixed_time: f64) -> Option<f64> {
        let has_lapped = position < self.position;
        self.position = position;
        let error = self.error(mixed_time);
        if has_lapped || (self.lapped_at.is_some() && error.abs() >= LEAST_ERROR) {
            self.laps = mixed_time - position + self.read_ahead / 2.0;
            (self.lapped_at, self.doubt) = (Some(mixed_time), None);
            return None;
        }
        self.lapped_at.take_if(|seen_at| *seen_at != mixed_time);
        // One reading may have caught one of the two in mid-mix; two from different mixes have not.
        let doubt = self
            .doubt
            .take()
            .filter(|(doubt, _)| (doubt - error).abs() <= self.read_ahead);
        if error.abs() < LEAST_ERROR {
            return None;
        }
        if doubt.is_some_and(|(_, seen_at)| seen_at != mixed_time) {
            return Some(error);
        }
        self.doubt = Some((error, mixed_time));
        None
    }

    fn error(&self, mixed_time: f64) -> f64 {
        // A lap's start is known no better than a position. Correcting that would add up.
        let slack = if self.laps == 0.0 {
            0.0
        } else {
            self.read_ahead / 2.0
        };
        let ahead = self.laps + self.position;
        mixed_time.clamp(ahead - self.read_ahead - slack, ahead + slack) - mixed_time
    }
}
