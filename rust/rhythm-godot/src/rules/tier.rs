//! `RhythmTier`: one grade of hit.

use godot::prelude::*;
use rhythm_core::rules::Tier;

use crate::report::OrReport;

/// One grade of hit in a [RhythmRules], such as "perfect".
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct RhythmTier {
    /// What [member RhythmHit.tier] and [method Judge.get_count] call it. It must differ from the
    /// other tiers' names and from "miss".
    #[export]
    #[var(get = get_tier_name, set = set_tier_name)]
    name: PhantomVar<StringName>,
    /// The greatest error, early or late, that earns this tier, in real seconds.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(get, set)]
    window: PhantomVar<f64>,
    /// What it scores, before the multiplier.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, or_less))]
    #[var(get, set)]
    points: PhantomVar<i64>,
    /// What it counts for in [member Judge.accuracy], which is the mean of these weights.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "%"))]
    #[var(get, set)]
    weight: PhantomVar<f64>,
    /// The life that it gives back.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    life_gain: PhantomVar<f64>,

    #[init(val = Tier { name: "hit".into(), window: 0.1, points: 100, weight: 100.0, life_gain: 0.0 })]
    tier: Tier,
    base: Base<Resource>,
}

#[godot_api]
impl RhythmTier {
    // Resource already has `get_name` and `set_name`.
    #[func]
    fn get_tier_name(&self) -> StringName {
        (&self.tier.name).into()
    }

    #[func]
    fn set_tier_name(&mut self, name: StringName) {
        self.edit(|tier| tier.name = name.to_string());
    }

    #[func]
    fn get_window(&self) -> f64 {
        self.tier.window
    }

    #[func]
    fn set_window(&mut self, seconds: f64) {
        self.edit(|tier| tier.window = seconds);
    }

    #[func]
    fn get_points(&self) -> i64 {
        self.tier.points
    }

    #[func]
    fn set_points(&mut self, points: i64) {
        self.edit(|tier| tier.points = points);
    }

    #[func]
    fn get_weight(&self) -> f64 {
        self.tier.weight
    }

    #[func]
    fn set_weight(&mut self, percent: f64) {
        self.edit(|tier| tier.weight = percent);
    }

    #[func]
    fn get_life_gain(&self) -> f64 {
        self.tier.life_gain
    }

    #[func]
    fn set_life_gain(&mut self, life: f64) {
        self.edit(|tier| tier.life_gain = life);
    }
}

impl RhythmTier {
    pub fn from_core(tier: &Tier) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().tier = tier.clone();
        resource
    }

    pub fn to_core(&self) -> Tier {
        self.tier.clone()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Tier)) {
        let mut tier = self.tier.clone();
        change(&mut tier);
        if tier != self.tier && tier.check_numbers().or_report("RhythmTier").is_some() {
            self.tier = tier;
            self.base_mut().emit_changed();
        }
    }
}
