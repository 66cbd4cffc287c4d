//! `RhythmEndless`: the core's rules for a run without end.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::MAX_LANES;
use rhythm_core::endless::{Endless, seed_of_day};

use crate::report::OrReport;

/// The lanes and the tempo of a run with a note on every beat, which a server can check.
///
/// Start from an empty chart. Give each beat a note in the lane from [method draw_lane], with
/// [method ChartPlayer.append_note]. After each result, change the tempo to [method get_bpm] from
/// the last note's beat on.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct RhythmEndless {
    run: Endless,
}

#[godot_api]
impl RhythmEndless {
    /// A run that starts at `bpm`. The same `lane_seed` gives the same lanes on every machine.
    #[func]
    fn create(bpm: f64, lane_seed: i64) -> Gd<Self> {
        let run = Endless::new(bpm, lane_seed as u64);
        Gd::from_object(Self { run })
    }

    /// The seed of the daily challenge on a date such as `"2031-01-31"`.
    #[func]
    fn get_day_seed(date: String) -> i64 {
        let seed = seed_of_day(&date).or_report("RhythmEndless.get_day_seed");
        seed.unwrap_or(0) as i64
    }

    /// The next note's lane, from `lanes`. It is never the same a third time running, unless there
    /// is no other.
    #[func]
    fn draw_lane(&mut self, lanes: PackedInt32Array) -> i64 {
        let check = |lane: &i32| Invalid::unless_within("a lane", *lane, 0..=MAX_LANES as i32 - 1);
        let lanes = lanes.as_slice().iter().map(|it| Ok(check(it)? as usize));
        let lane = lanes
            .collect::<Result<Vec<_>, Invalid>>()
            .and_then(|lanes| {
                (self.run.draw_lane(&lanes)).ok_or_else(|| Invalid("lanes is empty".into()))
            });
        lane.or_report("RhythmEndless.draw_lane").unwrap_or(0) as i64
    }

    /// The tempo that a score has earned: one more for each 15 points, up to 140.
    #[func]
    fn get_bpm(&self, score: i64) -> f64 {
        self.run.bpm_for(score)
    }
}
