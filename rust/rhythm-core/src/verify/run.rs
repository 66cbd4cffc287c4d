//! Holds the notes and tempos in a replay of Endless to the ones that its rules give.

use crate::Invalid;
use crate::chart::{Chart, LiveEdit, Note};
use crate::endless::Endless;
use crate::judge::{Micros, micros};

/// A note keeps the tempo that it was placed at, so placing it sooner would keep a run slow. The
/// slowest note speed shows under four seconds.
const LONGEST_LEAD: Micros = 6_000_000;

pub struct Run {
    endless: Endless,
    /// Without a seed, any lanes pass that some seed could have drawn.
    has_seed: bool,
    lanes: Vec<usize>,
}

impl Run {
    pub fn new(chart: &Chart, seed: Option<u64>) -> Self {
        Self {
            endless: Endless::new(chart.tempo.bpm_at(0.0), seed.unwrap_or(0)),
            has_seed: seed.is_some(),
            lanes: (0..chart.lanes()).collect(),
        }
    }

    /// Passes an edit that the game itself would make to `chart` at this time and score.
    pub fn check(
        &mut self,
        edit: &LiveEdit,
        chart: &Chart,
        now: Micros,
        score: i64,
    ) -> Result<(), Invalid> {
        let last_beat = chart.notes().len() as f64 - 1.0;
        let (tempo, earned) = (chart.tempo.bpm_at(last_beat), self.endless.bpm_for(score));
        let cause = match *edit {
            LiveEdit::ChangeTempo { beat, bpm }
                if beat == last_beat && bpm >= tempo + 0.5 && bpm <= earned =>
            {
                return Ok(());
            }
            LiveEdit::Append { lane, .. } => {
                if *edit != LiveEdit::append(&Note::new(last_beat + 1.0, lane, 0.0)) {
                    "a note is not a plain one on the next beat"
                } else if !self.follows(lane) {
                    "a note is in another lane than was drawn for it"
                } else if tempo != earned {
                    "the tempo is not the one that the score had earned"
                } else if micros(chart.tempo.beat_to_time(last_beat)) - now.max(0) > LONGEST_LEAD {
                    "a note was placed long before it could be seen"
                } else {
                    return Ok(());
                }
            }
            _ => "the tempo was edited",
        };
        Err(Invalid(format!("this is no run of Endless: {cause}")))
    }

    fn follows(&mut self, lane: usize) -> bool {
        match self.has_seed {
            true => self.endless.draw_lane(&self.lanes) == Some(lane),
            false => self.endless.accept_lane(lane, self.lanes.len()),
        }
    }
}
