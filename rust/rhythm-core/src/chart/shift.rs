//! Moving a whole chart in time, to correct another game's time zero.

use super::Chart;
use crate::Invalid;
use crate::tempo::TempoMap;

impl Chart {
    /// Makes every beat, and the preview, this much later. It remembers where beat 0 was.
    pub fn shift(&mut self, seconds: f64) -> Result<(), Invalid> {
        if seconds == 0.0 {
            return Ok(());
        }
        // Whole microseconds keep a file's numbers short.
        let shifted = |time: f64| ((time + seconds) * 1e6).round() / 1e6;
        let stated = self.tempo.timing().first_beat;
        self.set_tempo(self.tempo.edited(|it| it.first_beat = shifted(stated))?)?;
        self.source_first_beat.get_or_insert(stated);
        if self.info.preview > 0.0 {
            self.info.preview = shifted(self.info.preview).max(0.0);
        }
        Ok(())
    }

    /// Its tempo map from before it was [shifted](Self::shift), if it was.
    pub(crate) fn source_tempo(&self) -> Option<TempoMap> {
        let stated = self.source_first_beat?;
        self.tempo.edited(|it| it.first_beat = stated).ok()
    }
}
