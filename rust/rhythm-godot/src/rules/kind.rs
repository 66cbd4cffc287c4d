//! `RhythmNoteKind`: how one kind of note is played, and how it looks.

use godot::classes::AudioStream;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::rules::{Behavior, Kind, MOST_ROLL_HITS};

use crate::data::{ScriptDictionary, to_type_of};
use crate::report::choose;

/// In the order of the class's constants.
const BEHAVIORS: [Behavior; 8] = [
    Behavior::Tap,
    Behavior::Avoid,
    Behavior::Catch,
    Behavior::Lift,
    Behavior::Flick,
    Behavior::Roll,
    Behavior::Double,
    Behavior::Scripted,
];

/// A kind of note of your own, such as a mine, a drum roll or a flick.
///
/// List it in [member RhythmRules.kinds], and give notes its [member name] as their kind. It is
/// data, so a game with kinds has scores, life, ranks and replays as any other does.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct RhythmNoteKind {
    /// What a chart calls it. It must differ from the other kinds' names.
    #[export]
    #[var(get = get_kind_name, set = set_kind_name)]
    pub name: StringName,
    /// What the player must do: one of the constants, such as [constant BEHAVIOR_AVOID].
    #[export(enum = (Tap, Avoid, Catch, Lift, Flick, Roll, Double, Scripted))]
    behavior: i64,
    /// Multiplies the points of its results.
    #[export(range = (0.0, 10.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    points_scale: f64,
    /// Multiplies the width of its windows.
    #[export(range = (0.0, 10.0, 0.05))]
    #[init(val = 1.0)]
    window_scale: f64,
    /// The life that its miss takes. Below 0, it is [member RhythmRules.miss_damage].
    #[export(range = (-1.0, 10.0, 0.01, or_greater))]
    #[init(val = -1.0)]
    damage: f64,
    /// The presses that a roll needs, unless its note has `hits` in its data.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    hits: i64,
    /// The beats between the ticks of a hold. With 0 it has none. See [signal Judge.ticked].
    #[export(range = (0.0, 4.0, 0.001, or_greater))]
    tick_beats: f64,
    /// What each tick of a hold or a roll adds to the score, with no multiplier.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, or_less))]
    tick_points: i64,

    /// Its colour in [RhythmLanes] and in the chart editor. While it is clear, they choose one.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = Color::TRANSPARENT_WHITE)]
    color: Color,
    /// What a [RhythmSpawner] or [RhythmLanes] shows for each note.
    #[export]
    scene: Option<Gd<PackedScene>>,
    /// Plays when a note is hit, unless the note has a sound of its own.
    #[export]
    pub sound: Option<Gd<AudioStream>>,
    /// The values that its notes carry in their data, each by name with its default. The default's
    /// type is the field's: a bool, an int, a float, a String, a Vector2, a Vector3 or a Color.
    #[export]
    fields: VarDictionary,
}

#[godot_api]
impl RhythmNoteKind {
    /// Press it, and hold it if it has a length.
    #[constant]
    const BEHAVIOR_TAP: i64 = 0;
    /// Keep its lane up. It is a miss if the lane is down at its time, or gets a press within the
    /// best window that no other note takes. Otherwise it is `&"passed"`, which changes nothing.
    #[constant]
    const BEHAVIOR_AVOID: i64 = 1;
    /// Have its lane down at any moment of the best window. It takes no press from another note.
    #[constant]
    const BEHAVIOR_CATCH: i64 = 2;
    /// Let go of its lane, as you would press for a tap.
    #[constant]
    const BEHAVIOR_LIFT: i64 = 3;
    /// Flick it, in the `direction` of its data if it has one. A hold is pressed, and its tail is
    /// flicked. A key or a button flicks in any direction as it presses. See [method Judge.flick].
    #[constant]
    const BEHAVIOR_FLICK: i64 = 4;
    /// Press again and again from its head to its tail; each press ticks. At the tail it earns the
    /// best tier with [member hits] presses, and is `&"passed"` if that is 0.
    #[constant]
    const BEHAVIOR_ROLL: i64 = 5;
    /// The first press sets the tier, and a second within 50 ms doubles the points.
    #[constant]
    const BEHAVIOR_DOUBLE: i64 = 6;
    /// It takes no input. Call [method Judge.resolve] before its last window closes.
    #[constant]
    const BEHAVIOR_SCRIPTED: i64 = 7;

    /// A note's `data` with each of [member fields] in its type, and at its default if the note has
    /// no such value. A chart keeps a vector as an array of numbers, and a colour as `"#rrggbbaa"`.
    #[func]
    fn read_data(&self, data: ScriptDictionary) -> VarDictionary {
        let mut all = VarDictionary::new();
        for (key, value) in data.0.iter_shared() {
            all.set(&key, &value);
        }
        for (key, default) in self.fields.iter_shared() {
            let own = all.get(&key).and_then(|value| to_type_of(&default, &value));
            all.set(&key, &own.unwrap_or(default));
        }
        all
    }

    // Resource already has `get_name` and `set_name`.
    #[func]
    fn get_kind_name(&self) -> StringName {
        self.name.clone()
    }

    #[func]
    fn set_kind_name(&mut self, name: StringName) {
        self.name = name;
    }
}

impl RhythmNoteKind {
    pub fn to_core(&self) -> Result<Kind, Invalid> {
        Ok(Kind {
            name: self.name.to_string(),
            behavior: choose("behavior", self.behavior, &BEHAVIORS)?,
            points_scale: self.points_scale,
            window_scale: self.window_scale,
            damage: Some(self.damage).filter(|damage| !damage.is_sign_negative()),
            hits: Invalid::unless_within("hits", self.hits, 0..=MOST_ROLL_HITS.into())? as u32,
            tick_beats: self.tick_beats,
            tick_points: self.tick_points,
        })
    }

    pub fn from_core(kind: &Kind) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut this = resource.bind_mut();
        (this.name, this.behavior) = ((&kind.name).into(), kind.behavior as i64);
        (this.points_scale, this.window_scale) = (kind.points_scale, kind.window_scale);
        (this.damage, this.hits) = (kind.damage.unwrap_or(-1.0), kind.hits.into());
        (this.tick_beats, this.tick_points) = (kind.tick_beats, kind.tick_points);
        drop(this);
        resource
    }
}
