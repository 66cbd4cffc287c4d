//! The totals of a game.

use super::{Adjustment, Grade};
use crate::rules::{Kind, Rules, StrayPress};

/// Less than this is only what rounding has left, as of three thirds.
const LEAST_LIFE: f64 = 1e-6;

/// The totals of a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    /// The sum of every hit's points.
    pub points: i64,
    /// The hits since the last miss.
    pub combo: i64,
    /// The longest combo.
    pub max_combo: i64,
    /// Once it is 0 it stays so.
    pub life: f64,
    hits: Vec<i64>,
    misses: i64,
    passes: i64,
}

impl Score {
    /// Before any result.
    pub fn new(rules: &Rules) -> Self {
        Self {
            points: 0,
            combo: 0,
            max_combo: 0,
            life: rules.max_life,
            hits: vec![0; rules.tiers.len()],
            misses: 0,
            passes: 0,
        }
    }

    /// What the present combo multiplies points by.
    pub fn multiplier(&self, rules: &Rules) -> i64 {
        (1 + self.combo / rules.combo_step.max(1)).min(rules.max_multiplier)
    }

    /// The mean weight of the results, in percent; 100 while there are none.
    pub fn accuracy(&self, rules: &Rules) -> f64 {
        let weights = rules
            .tiers
            .iter()
            .zip(&self.hits)
            .map(|(tier, count)| tier.weight * *count as f64);
        match self.results() {
            0 => 100.0,
            count => weights.fold(0.0, |sum, weight| sum + weight) / count as f64,
        }
    }

    /// How many results have had a grade.
    pub fn count(&self, grade: Grade) -> i64 {
        match grade {
            Grade::Tier(index) => self.hits.get(index).copied().unwrap_or(0),
            Grade::Miss => self.misses,
            Grade::Passed => self.passes,
        }
    }

    fn results(&self) -> i64 {
        self.hits.iter().sum::<i64>() + self.misses
    }

    /// Counts a result, and returns its points.
    pub(super) fn add(
        &mut self,
        rules: &Rules,
        kind: &Kind,
        grade: Grade,
        is_doubled: bool,
    ) -> i64 {
        let Grade::Tier(index) = grade else {
            match grade {
                Grade::Passed => self.passes += 1,
                _ => self.add_miss(rules, kind.damage.unwrap_or(rules.miss_damage)),
            }
            return 0;
        };
        let tier = &rules.tiers[index];
        self.hits[index] += 1;
        self.combo += 1;
        self.max_combo = self.max_combo.max(self.combo);
        self.change_life(rules, tier.life_gain);
        let scaled = (tier.points as f64 * kind.points_scale).round() as i64;
        let points = scaled * self.multiplier(rules) * if is_doubled { 2 } else { 1 };
        self.points = self.points.saturating_add(points);
        points
    }

    pub(super) fn add_stray(&mut self, rules: &Rules) {
        match rules.stray_press {
            StrayPress::Ignore => {}
            StrayPress::BreakCombo => self.combo = 0,
            StrayPress::Miss => self.add_miss(rules, rules.miss_damage),
        }
    }

    pub(super) fn adjust(&mut self, rules: &Rules, adjustment: Adjustment) {
        match adjustment {
            Adjustment::Score(points) => self.points = self.points.saturating_add(points),
            Adjustment::Life(change) => self.change_life(rules, change),
            Adjustment::BreakCombo => self.combo = 0,
        }
    }

    fn add_miss(&mut self, rules: &Rules, damage: f64) {
        (self.misses, self.combo) = (self.misses + 1, 0);
        self.change_life(rules, -damage);
    }

    fn change_life(&mut self, rules: &Rules, change: f64) {
        if self.life > 0.0 {
            // Rounded, so that a game shows 0.7 and not 0.7000000000000001.
            let life = (((self.life + change) * 1e9).round() / 1e9).min(rules.max_life);
            self.life = if life < LEAST_LIFE { 0.0 } else { life };
        }
    }
}
