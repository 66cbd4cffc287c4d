//! `RhythmRules`: the core's rules, editable in the inspector.

mod kind;
mod tier;

use godot::builtin::AnyArray;
use godot::classes::ClassDb;
use godot::global::Error;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::rules::{MAX_FILE_BYTES, Rank, Rules, Selection, StrayPress};

use crate::data::{ScriptArray, ScriptDictionary};
use crate::files;
use crate::report::{OrReport, choose};
pub use kind::RhythmNoteKind;
use tier::RhythmTier;

const CLASS: &str = "RhythmRules";
/// In the order of the class's constants.
const SELECTIONS: [Selection; 2] = [Selection::Nearest, Selection::Earliest];
const STRAY_PRESSES: [StrayPress; 3] =
    [StrayPress::Ignore, StrayPress::BreakCombo, StrayPress::Miss];

/// The inspector adds an empty slot before it is filled.
type Tiers = Array<Option<Gd<RhythmTier>>>;

/// How a [Judge] grades, scores and ranks a player.
///
/// New rules are the "lanes" preset. Edit them in the inspector, or start from another
/// [method preset].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct RhythmRules {
    /// The grades of hit, as [RhythmTier] resources: the best first, so with growing windows. A note
    /// that earns none of them is a "miss".
    #[var(get, set, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "24/17:RhythmTier")]
    tiers: PhantomVar<ScriptArray>,
    /// Each rank's name, with the least accuracy that earns it. See [method Judge.get_rank].
    #[var(get, set, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "4:;3:")]
    ranks: PhantomVar<ScriptDictionary>,
    /// Your own kinds of note, as [RhythmNoteKind] resources. A note whose kind is not listed is a
    /// plain tap or hold.
    #[var(get, set, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "24/17:RhythmNoteKind")]
    kinds: PhantomVar<ScriptArray>,

    /// A press too early for every tier, but within this many real seconds of a note, misses it.
    #[export_group(name = "Presses")]
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(get, set)]
    early_miss_window: PhantomVar<f64>,
    /// Which note a press goes to when several are in reach: [constant SELECTION_NEAREST] or
    /// [constant SELECTION_EARLIEST].
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "Nearest,Earliest")]
    selection: PhantomVar<i64>,
    /// What a press near no note costs: [constant STRAY_PRESS_IGNORE],
    /// [constant STRAY_PRESS_BREAK_COMBO] or [constant STRAY_PRESS_MISS].
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "Ignore,Break Combo,Miss")]
    stray_press: PhantomVar<i64>,
    /// Lets stray presses cost nothing until the first note is due, as in a count-in.
    #[export]
    #[var(get, set)]
    free_warm_up: PhantomVar<bool>,

    /// The multiplier rises by one at each multiple of this combo.
    #[export_group(name = "Multiplier")]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    #[var(get, set)]
    combo_step: PhantomVar<i64>,
    /// The highest multiplier. 1 turns it off.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(get, set)]
    max_multiplier: PhantomVar<i64>,

    /// How many times wider the windows are for the release of a hold.
    #[export_group(name = "Holds")]
    #[export(range = (0.0, 10.0, 0.05))]
    #[var(get, set)]
    tail_window_scale: PhantomVar<f64>,
    /// The real seconds in which a hold that was let go early may be taken up again.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(get, set)]
    hold_grace: PhantomVar<f64>,

    /// The life at the start, and the most there can be. 0 turns the gauge off.
    #[export_group(name = "Life")]
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    #[var(get, set)]
    max_life: PhantomVar<f64>,
    /// The life that a miss takes. Hits give back [member RhythmTier.life_gain].
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(get, set)]
    miss_damage: PhantomVar<f64>,

    /// Its lists are unused: scripts change those in place, in the next three fields.
    plain: Rules,
    #[init(val = tiers_of(&Rules::default()))]
    tier_list: Tiers,
    #[init(val = table_of(&Rules::default().ranks))]
    rank_table: Dictionary<GString, f64>,
    kind_list: Array<Option<Gd<RhythmNoteKind>>>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for RhythmRules {
    /// Godot's own default would be one set of tiers, shared by all rules that were reverted.
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        (property == "tiers").then(|| tiers_of(&Rules::default()).to_variant())
    }
}

#[godot_api]
impl RhythmRules {
    /// A press goes to the closest note in time, so a skipped note does not spoil those after it.
    #[constant]
    const SELECTION_NEAREST: i64 = 0;
    /// A press goes to the first note in reach, so a late player is never moved on to the next.
    #[constant]
    const SELECTION_EARLIEST: i64 = 1;

    /// A press near no note costs nothing.
    #[constant]
    const STRAY_PRESS_IGNORE: i64 = 0;
    /// A press near no note clears the combo.
    #[constant]
    const STRAY_PRESS_BREAK_COMBO: i64 = 1;
    /// A press near no note costs all that a missed note does.
    #[constant]
    const STRAY_PRESS_MISS: i64 = 2;

    /// New rules, free to change, from "lanes", "ring", "endless" or "pulse", or for imported charts
    /// "drums", "guitar", "keys" or "duel". Any other name gives an error and `null`.
    #[func]
    fn preset(name: GString) -> Option<Gd<RhythmRules>> {
        let rules = Rules::preset(&name.to_string()).or_report("RhythmRules.preset")?;
        Some(Self::from_core(&rules))
    }

    /// The rules in a file from [method save_to_file], or `null` with an error if it is missing,
    /// damaged or too new. Unlike a `.tres`, such a file can never run code.
    #[func]
    fn load_from_file(path: GString) -> Option<Gd<RhythmRules>> {
        let rules = files::read(&path, MAX_FILE_BYTES).and_then(|bytes| {
            Rules::from_json(&bytes).map_err(|error| Invalid::from(error).at(&path))
        });
        Some(Self::from_core(
            &rules.or_report("RhythmRules.load_from_file")?,
        ))
    }

    /// Writes all that decides a result as JSON, whole or not at all, for `rhythm check --rules` or
    /// a server. The colours, scenes, sounds and fields of its kinds are not in it.
    #[func]
    fn save_to_file(&self, path: GString) -> Error {
        let bytes = self.to_core().and_then(|rules| rules.to_json());
        let outcome = bytes.and_then(|bytes| files::write(&path, &bytes));
        (outcome.or_report("RhythmRules.save_to_file"))
            .map_or(Error::ERR_FILE_CANT_WRITE, |()| Error::OK)
    }

    /// The one of [member kinds] that is called `name`, or `null`.
    #[func]
    pub fn get_kind(&self, name: StringName) -> Option<Gd<RhythmNoteKind>> {
        self.kind_list
            .iter_shared()
            .flatten()
            .find(|kind| kind.bind().name == name)
    }

    #[func]
    fn get_kinds(&self) -> ScriptArray {
        ScriptArray(self.kind_list.clone().upcast_any_array())
    }

    #[func]
    fn set_kinds(&mut self, kinds: ScriptArray) {
        if let Some(kinds) = kinds
            .typed("kinds holds only RhythmNoteKind resources")
            .or_report(CLASS)
        {
            self.kind_list = kinds;
            self.base_mut().emit_changed();
        }
    }

    #[func]
    fn get_tiers(&self) -> ScriptArray {
        // Whoever edits a tier gets it here or gave it to the setter.
        self.watch_tiers();
        ScriptArray(self.tier_list.clone().upcast_any_array())
    }

    #[func]
    fn set_tiers(&mut self, tiers: ScriptArray) {
        let tiers = tiers.typed("tiers holds only RhythmTier resources");
        let Some(tiers) = tiers.or_report(CLASS) else {
            return;
        };
        let relay = self.relay();
        for mut old in self.tier_list.iter_shared().flatten() {
            if old.is_connected("changed", &relay) {
                old.disconnect("changed", &relay);
            }
        }
        self.tier_list = tiers;
        self.watch_tiers();
        self.base_mut().emit_changed();
    }

    #[func]
    fn get_ranks(&self) -> ScriptDictionary {
        ScriptDictionary(self.rank_table.clone().upcast_any_dictionary())
    }

    #[func]
    fn set_ranks(&mut self, ranks: ScriptDictionary) {
        let rank = |(name, from): (Variant, Variant)| {
            Some(Rank {
                name: name.try_to_relaxed::<GString>().ok()?.to_string(),
                from: from.try_to_relaxed().ok()?,
            })
        };
        let ranks: Option<Vec<Rank>> = ranks.0.iter_shared().map(rank).collect();
        let refusal = || Invalid("ranks takes names with accuracies, like {\"S\": 95}".into());
        if let Some(ranks) = ranks.ok_or_else(refusal).or_report(CLASS) {
            self.rank_table = table_of(&ranks);
            self.base_mut().emit_changed();
        }
    }

    #[func]
    fn get_early_miss_window(&self) -> f64 {
        self.plain.early_miss_window
    }

    #[func]
    fn set_early_miss_window(&mut self, seconds: f64) {
        self.edit(|rules| rules.early_miss_window = seconds);
    }

    #[func]
    fn get_free_warm_up(&self) -> bool {
        self.plain.free_warm_up
    }

    #[func]
    fn set_free_warm_up(&mut self, is_on: bool) {
        self.edit(|rules| rules.free_warm_up = is_on);
    }

    #[func]
    fn get_combo_step(&self) -> i64 {
        self.plain.combo_step
    }

    #[func]
    fn set_combo_step(&mut self, hits: i64) {
        self.edit(|rules| rules.combo_step = hits);
    }

    #[func]
    fn get_max_multiplier(&self) -> i64 {
        self.plain.max_multiplier
    }

    #[func]
    fn set_max_multiplier(&mut self, multiplier: i64) {
        self.edit(|rules| rules.max_multiplier = multiplier);
    }

    #[func]
    fn get_tail_window_scale(&self) -> f64 {
        self.plain.tail_window_scale
    }

    #[func]
    fn set_tail_window_scale(&mut self, scale: f64) {
        self.edit(|rules| rules.tail_window_scale = scale);
    }

    #[func]
    fn get_hold_grace(&self) -> f64 {
        self.plain.hold_grace
    }

    #[func]
    fn set_hold_grace(&mut self, seconds: f64) {
        self.edit(|rules| rules.hold_grace = seconds);
    }

    #[func]
    fn get_max_life(&self) -> f64 {
        self.plain.max_life
    }

    #[func]
    fn set_max_life(&mut self, life: f64) {
        self.edit(|rules| rules.max_life = life);
    }

    #[func]
    fn get_miss_damage(&self) -> f64 {
        self.plain.miss_damage
    }

    #[func]
    fn set_miss_damage(&mut self, life: f64) {
        self.edit(|rules| rules.miss_damage = life);
    }

    #[func]
    fn get_selection(&self) -> i64 {
        constant_for(&self.plain.selection, &SELECTIONS)
    }

    #[func]
    fn set_selection(&mut self, choice: i64) {
        if let Some(choice) = choose("selection", choice, &SELECTIONS).or_report(CLASS) {
            self.edit(|rules| rules.selection = choice);
        }
    }

    #[func]
    fn get_stray_press(&self) -> i64 {
        constant_for(&self.plain.stray_press, &STRAY_PRESSES)
    }

    #[func]
    fn set_stray_press(&mut self, choice: i64) {
        if let Some(choice) = choose("stray_press", choice, &STRAY_PRESSES).or_report(CLASS) {
            self.edit(|rules| rules.stray_press = choice);
        }
    }
}

impl RhythmRules {
    fn from_core(rules: &Rules) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut fields = resource.bind_mut();
        fields.plain = rules.clone();
        fields.tier_list = tiers_of(rules);
        fields.rank_table = table_of(&rules.ranks);
        fields.kind_list = rules
            .kinds
            .iter()
            .map(RhythmNoteKind::from_core)
            .map(Some)
            .collect();
        drop(fields);
        resource
    }

    /// The rules as they now stand, if they are fit to judge by.
    pub fn to_core(&self) -> Result<Rules, Invalid> {
        let tier = |(index, slot): (usize, Option<Gd<RhythmTier>>)| {
            slot.map(|tier| tier.bind().to_core()).ok_or_else(|| {
                Invalid(format!(
                    "tiers[{index}] is empty; give it a RhythmTier or remove it"
                ))
            })
        };
        let kind = |(index, slot): (usize, Option<Gd<RhythmNoteKind>>)| {
            let kind = slot.ok_or_else(|| {
                Invalid("it is empty; give it a RhythmNoteKind or remove it".into())
            });
            kind.and_then(|kind| kind.bind().to_core())
                .map_err(|error| error.at(format!("kinds[{index}]")))
        };
        let rank = |(name, from): (GString, f64)| Rank {
            name: name.to_string(),
            from,
        };
        let rules = Rules {
            tiers: self
                .tier_list
                .iter_shared()
                .enumerate()
                .map(tier)
                .collect::<Result<_, _>>()?,
            ranks: self.rank_table.iter_shared().map(rank).collect(),
            kinds: self
                .kind_list
                .iter_shared()
                .enumerate()
                .map(kind)
                .collect::<Result<_, _>>()?,
            ..self.plain
        };
        rules.check().map(|()| rules)
    }

    /// Godot keeps each property's default until it unregisters the class, which may be after it
    /// has unregistered the tiers' class. This frees those tiers while that is still safe.
    pub fn release_defaults() {
        let default = ClassDb::singleton().class_get_property_default_value(CLASS, "tiers");
        if let Ok(mut tiers) = default.try_to::<AnyArray>() {
            tiers.clear();
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Rules)) {
        let mut rules = self.plain.clone();
        change(&mut rules);
        if rules != self.plain && rules.check_numbers().or_report(CLASS).is_some() {
            self.plain = rules;
            self.base_mut().emit_changed();
        }
    }

    fn relay(&self) -> Callable {
        self.base().callable("emit_changed")
    }

    /// Makes a change to a tier a change to these rules.
    fn watch_tiers(&self) {
        let relay = self.relay();
        for mut tier in self.tier_list.iter_shared().flatten() {
            if !tier.is_connected("changed", &relay) {
                tier.connect("changed", &relay);
            }
        }
    }
}

fn tiers_of(rules: &Rules) -> Tiers {
    rules
        .tiers
        .iter()
        .map(RhythmTier::from_core)
        .map(Some)
        .collect()
}

fn table_of(ranks: &[Rank]) -> Dictionary<GString, f64> {
    let mut table = Dictionary::new();
    for rank in ranks {
        table.set(&rank.name, rank.from);
    }
    table
}

fn constant_for<T: PartialEq>(chosen: &T, options: &[T]) -> i64 {
    options
        .iter()
        .take_while(|option| *option != chosen)
        .count() as i64
}
