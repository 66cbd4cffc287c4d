//! `Judge`: inputs to results.

mod controls;
mod kind_warnings;
mod replay;
mod requests;
mod results;
mod scripting;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, InputEvent, ProjectSettings};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Lanes, MAX_LANES};
use rhythm_core::judge::Score;
use rhythm_core::playthrough::{Id, PlayerSettings, RulesSupply};
use rhythm_core::rules::Rules;

use crate::audio::sound_supply;
use crate::chart_player::ChartPlayer;
use crate::data::ScriptArray;
use crate::hit::RhythmHit;
use crate::link::{Link, unbound};
use crate::playthrough::{Godot, Song, id_of, object_of};
use crate::report::{self, OrReport};
use crate::rules::RhythmRules;
use controls::Repeats;
pub use controls::usual_key;
use kind_warnings::Watch;

const CHART_PLAYER: &str = "Judge.chart_player";

/// Turns the player's presses into results, score, combo and life.
///
/// Wire it to a [ChartPlayer] and connect [signal judged]. It reads keys and gamepads by itself;
/// for touch, use the addon's lanes or touch area, or call [method press] and [method release].
/// A script on this node must not define `_input`, which would replace that reading.
///
/// A result depends on the chart, the rules and the times of the inputs, and never on when frames
/// happened. Each [method ChartPlayer.play] begins a new game; the totals stay until then.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct Judge {
    /// The node whose notes are judged.
    #[export]
    #[var(rename = chart_player, get = get_chart_player, set = set_chart_player)]
    chart_player_property: PhantomVar<Option<Gd<ChartPlayer>>>,
    /// The windows, points, life and ranks: the `"lanes"` preset if it is empty. A game that has
    /// had a press or a result keeps its rules until [method reset].
    #[export]
    #[var(set)]
    rules: Option<Gd<RhythmRules>>,
    /// An action of the Input Map for each lane, from the left. If it is empty, the usual keys for
    /// the lane count are used: Space for one lane, D F J K, the arrows or a gamepad for four, and
    /// A S D F J K L ; for eight.
    #[var(rename = lane_actions, get = get_lane_actions, set = set_lane_actions, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "21:")]
    lane_actions_property: PhantomVar<ScriptArray>,
    /// The lanes that it judges, counted from 0; empty for all. It ignores the notes and presses of
    /// the others, so an opponent is a second Judge with the other lanes and [member auto_hit].
    /// The arrows and a gamepad then play these lanes from the left, and so does a list of
    /// [member lane_actions] of the same length.
    #[export]
    #[var(set)]
    lanes: PackedInt32Array,
    /// The one gamepad that it reads, by its number from 0. With -1 it reads them all, and the
    /// keyboard too.
    #[export(range = (-1.0, 7.0, 1.0, or_greater))]
    #[init(val = -1)]
    device: i32,
    /// How late the player presses to what they see, in real seconds. It is taken off every input,
    /// and delays misses by as much. A [Calibrator] measures it.
    #[export(range = (-0.2, 0.2, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set)]
    input_offset: PhantomVar<f64>,
    /// Reads keys, the mouse and touches about once a millisecond in each frame's idle time, while
    /// notes are being judged. That needs vsync or [member Engine.max_fps], and Windows, X11,
    /// Wayland without vsync, or Android with agile event flushing. Anywhere else, and when this is
    /// off, a press is dated half way between two frames.
    #[export]
    #[var(get, set)]
    precise_input: PhantomVar<bool>,
    /// Plays every note perfectly, and ignores the player.
    #[export]
    #[var(get, set)]
    auto_hit: PhantomVar<bool>,
    /// The name of a stem that a miss mutes and the next hit brings back, such as `"vocals"`. See
    /// [member Conductor.stems].
    #[export]
    #[var(set)]
    stem: GString,

    /// The points so far. Read-only.
    #[var(get, no_set)]
    score: PhantomVar<i64>,
    /// The hits since the last miss. Read-only.
    #[var(get, no_set)]
    combo: PhantomVar<i64>,
    /// The longest combo so far. Read-only.
    #[var(get, no_set)]
    max_combo: PhantomVar<i64>,
    /// What the present combo multiplies points by. Read-only.
    #[var(get, no_set)]
    multiplier: PhantomVar<i64>,
    /// The mean weight of the results in percent, and 100 before the first. Read-only.
    #[var(get, no_set)]
    accuracy: PhantomVar<f64>,
    /// What is left of [member RhythmRules.max_life]. Read-only.
    #[var(get, no_set)]
    life: PhantomVar<f64>,

    #[init(val = id_of(&base.to_init_gd()))]
    pub id: Id,
    /// The chart player's, or one of its own with an empty chart.
    #[init(val = Song::with_player(Godot, id_of(&base.to_init_gd())))]
    pub song: Song,
    chart_player: Link<ChartPlayer>,
    lane_actions: Array<StringName>,
    repeats: Repeats,
    watch: Watch,
    base: Base<Node>,
}

#[godot_api]
impl INode for Judge {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PREDELETE => _ = self.song.with(|song| song.remove_player(self.id)),
            NodeNotification::INTERNAL_PROCESS => {
                self.chart_player.require(CHART_PLAYER);
                self.base_mut().set_process_internal(false);
            }
            NodeNotification::READY if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.keep_warnings_current(),
            // No release comes through without the focus, in a paused tree, or outside the tree.
            NodeNotification::WM_WINDOW_FOCUS_OUT | NodeNotification::APPLICATION_FOCUS_OUT => {
                self.song.with(|song| song.release_all(self.id));
            }
            NodeNotification::UNPAUSED | NodeNotification::ENTER_TREE => self.release_lifted(),
            _ => {}
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if !Engine::singleton().is_editor_hint() {
            let (song, id, moves) = (self.song.clone(), self.id, self.moves_of(&event));
            unbound(self, |_| {
                for (control, lane, is_down) in moves {
                    song.move_lane(id, control, lane, is_down);
                }
            });
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_unknown = |action: &StringName| {
            !action.is_empty()
                && !ProjectSettings::singleton().has_setting(&format!("input/{action}"))
        };
        let unknown = self
            .lane_actions
            .iter_shared()
            .find(is_unknown)
            .unwrap_or_default();
        let fault = stated_rules(self.rules.as_ref())
            .err()
            .map(|fault| format!("Mend the Rules: {fault}."));
        let mut warnings = report::warnings([
            (
                self.get_chart_player().is_none(),
                "Set Chart Player to the ChartPlayer node whose notes should be judged.",
            ),
            (
                !unknown.is_empty(),
                &format!(
                    "Add the action \"{unknown}\" in Project Settings > Input Map, or take it out of Lane Actions."
                ),
            ),
            (fault.is_some(), &fault.unwrap_or_default()),
        ]);
        warnings.extend(self.kind_warnings().iter().map(GString::from));
        warnings
    }
}

#[godot_api]
impl Judge {
    /// A note, or the tail of a hold, has its result. The totals already include it.
    #[signal]
    fn judged(hit: Gd<RhythmHit>);
    /// A hold was held through one of its [member RhythmNoteKind.tick_beats], or a roll was pressed.
    #[signal]
    fn ticked(note_index: i64);
    /// A lane was pressed near no note. [member RhythmRules.stray_press] says what that costs.
    #[signal]
    fn stray_pressed(lane: i64);
    /// A lane was pressed, by the player or by a replay, whether or not a song is playing.
    #[signal]
    fn lane_pressed(lane: i64);
    /// The last key or finger left a lane.
    #[signal]
    fn lane_released(lane: i64);
    /// The life gauge is empty. It comes once, straight after the signal that emptied it.
    #[signal]
    fn life_depleted();
    /// Every note has a result. It comes once for each game.
    #[signal]
    fn finished();

    /// Starts again from the chart player's chart, with no score, and ends a replay. In mid-song,
    /// the notes that have passed are skipped.
    #[func]
    fn reset(&mut self) {
        self.song.with(|song| song.reset(self.id));
    }

    #[func]
    fn set_stem(&mut self, stem: GString) {
        self.stem = stem;
        self.send_answers();
    }

    #[func]
    pub fn get_chart_player(&self) -> Option<Gd<ChartPlayer>> {
        self.chart_player.get()
    }

    #[func]
    fn set_chart_player(&mut self, player: Option<Gd<ChartPlayer>>) {
        if self.get_chart_player() != player || self.chart_player.was_freed() {
            let settings = self.song.with(|song| song.remove_player(self.id));
            let (song, chart) = player.as_ref().map_or_else(
                || (Song::with_chart(Godot, self.id), self.id),
                |player| (player.bind().song.clone(), player.bind().id),
            );
            let (settings, rules) = (settings.unwrap_or_default(), self.rules_supply());
            song.with(|song| song.add_player(self.id, chart, settings, rules));
            self.song = song;
            self.send_answers();
        }
        self.chart_player.set(player);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_rules(&mut self, rules: Option<Gd<RhythmRules>>) {
        self.rules = rules;
        self.song
            .with(|song| song.set_rules(self.id, self.rules_supply()));
        self.send_answers();
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_lane_actions(&self) -> ScriptArray {
        ScriptArray(self.lane_actions.clone().upcast_any_array())
    }

    #[func]
    fn set_lane_actions(&mut self, actions: ScriptArray) {
        let actions = actions.typed("lane_actions holds only the names of actions");
        if let Some(actions) = actions.or_report("Judge") {
            self.lane_actions = actions;
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn set_lanes(&mut self, lanes: PackedInt32Array) {
        let check = |lane: &i32| {
            Invalid::unless_within("each of lanes", *lane, 0..=MAX_LANES as i32 - 1)
                .map(|lane| lane as usize)
        };
        let chosen: Result<Lanes, _> = lanes.as_slice().iter().map(check).collect();
        if let Some(chosen) = chosen.or_report("Judge") {
            self.settings(|it| it.lanes = if lanes.is_empty() { Lanes::ALL } else { chosen });
            self.lanes = lanes;
        }
    }

    #[func]
    pub fn get_input_offset(&self) -> f64 {
        self.settings(|it| it.input_offset)
    }

    #[func]
    pub fn set_input_offset(&mut self, seconds: f64) {
        let seconds = Invalid::unless_within("input_offset", seconds, -10.0..=10.0);
        if let Some(seconds) = seconds.or_report("Judge") {
            self.settings(|it| it.input_offset = seconds);
        }
    }

    #[func]
    pub fn get_precise_input(&self) -> bool {
        self.settings(|it| it.precise_input)
    }

    #[func]
    fn set_precise_input(&mut self, precise_input: bool) {
        self.settings(|it| it.precise_input = precise_input);
    }

    #[func]
    fn get_auto_hit(&self) -> bool {
        self.settings(|it| it.auto_hit)
    }

    #[func]
    fn set_auto_hit(&mut self, auto_hit: bool) {
        self.settings(|it| it.auto_hit = auto_hit);
    }

    #[func]
    fn get_score(&self) -> i64 {
        self.total(|score, _| score.points)
    }

    #[func]
    fn get_combo(&self) -> i64 {
        self.total(|score, _| score.combo)
    }

    #[func]
    fn get_max_combo(&self) -> i64 {
        self.total(|score, _| score.max_combo)
    }

    #[func]
    fn get_multiplier(&self) -> i64 {
        self.total(Score::multiplier)
    }

    #[func]
    fn get_accuracy(&self) -> f64 {
        self.total(Score::accuracy)
    }

    #[func]
    fn get_life(&self) -> f64 {
        self.total(|score, _| score.life)
    }
}

impl Judge {
    fn settings<T: Default>(&self, act: impl FnOnce(&mut PlayerSettings) -> T) -> T {
        self.song
            .with(|song| song.player(self.id).map(|it| act(&mut it.settings)))
            .unwrap_or_default()
    }

    /// Tells the song how to answer this player's results.
    fn send_answers(&self) {
        let kinds = self.rules.as_ref().map(id_of).map(|rules| {
            sound_supply("the sound of the kind", move |kind| {
                let rules = object_of::<RhythmRules>(rules);
                let kind = rules.and_then(|rules| rules.bind().get_kind(kind.into()));
                Ok(kind.and_then(|kind| kind.bind().sound.clone()))
            })
        });
        self.song
            .with(|song| song.set_answers(self.id, self.stem.to_string(), kinds));
    }

    fn rules_supply(&self) -> RulesSupply {
        let id = self.rules.as_ref().map(id_of);
        Box::new(move || {
            stated_rules(id.and_then(object_of).as_ref())
                .map_err(|fault| fault.at("Judge.rules cannot be used, so the lanes preset is"))
        })
    }
}

fn stated_rules(rules: Option<&Gd<RhythmRules>>) -> Result<Rules, Invalid> {
    rules.map_or_else(|| Ok(Rules::default()), |rules| rules.bind().to_core())
}
