//! `Judge`: inputs to results.

mod controls;
mod events;
mod hit;
mod replay;
mod requests;
mod results;

use std::sync::Arc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, InputEvent, ProjectSettings};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, MAX_LANES};
use rhythm_core::judge::{Act, Game, Score, micros};
use rhythm_core::rules::Rules;

use crate::chart_player::ChartPlayer;
use crate::conductor::{Conductor, Notice};
use crate::data::ScriptArray;
use crate::generation::Generation;
use crate::link::{Link, unbound};
use crate::report::{self, OrReport};
use crate::rules::RhythmRules;
use controls::Controls;
pub use controls::usual_key;
use hit::RhythmHit;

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
    /// How late the player presses to what they see, in real seconds. It is taken off every input,
    /// and delays misses by as much. A [Calibrator] measures it.
    #[export(range = (-0.2, 0.2, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(set)]
    pub input_offset: f64,
    /// Reads keys, the mouse and touches about once a millisecond in each frame's idle time, while
    /// notes are being judged. That needs vsync or [member Engine.max_fps], and Windows, X11,
    /// Wayland without vsync, or Android with agile event flushing. Anywhere else, and when this is
    /// off, a press is dated half way between two frames.
    #[export]
    #[init(val = true)]
    pub precise_input: bool,
    /// Plays every note perfectly, and ignores the player.
    #[export]
    auto_hit: bool,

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

    chart_player: Link<ChartPlayer>,
    lane_actions: Array<StringName>,
    game: Option<Game>,
    /// Why the rules were last refused, so that it is logged once.
    rules_fault: Option<Invalid>,
    controls: Controls,
    /// The lanes that a script or a replay holds down.
    pressed_lanes: [bool; MAX_LANES],
    /// The beat to which the loop of a replay goes back.
    replayed_loop_start: f64,
    /// Called with the error of each press to the nearest note of its lane.
    pub press_watcher: Option<Callable>,
    generation: Generation,
    base: Base<Node>,
}

#[godot_api]
impl INode for Judge {
    fn on_notification(&mut self, what: NodeNotification) {
        let react: fn(Gd<Self>) = match what {
            NodeNotification::INTERNAL_PROCESS => {
                if self.game.is_some() {
                    self.chart_player.require(CHART_PLAYER);
                }
                return self.base_mut().set_process_internal(false);
            }
            // No release comes through without the focus, in a paused tree, or outside the tree.
            NodeNotification::WM_WINDOW_FOCUS_OUT | NodeNotification::APPLICATION_FOCUS_OUT => {
                Self::release_all
            }
            NodeNotification::UNPAUSED | NodeNotification::ENTER_TREE => Self::release_lifted,
            _ => return,
        };
        unbound(self, react);
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if !Engine::singleton().is_editor_hint() {
            unbound(self, |this| Self::read_event(this, &event));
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
        let fault = self
            .stated_rules()
            .err()
            .map(|fault| format!("Mend the Rules: {fault}."));
        report::warnings([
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
        ])
    }
}

#[godot_api]
impl Judge {
    /// A note, or the tail of a hold, has its result. The totals already include it.
    #[signal]
    fn judged(hit: Gd<RhythmHit>);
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
    /// Every note has a result.
    #[signal]
    fn finished();

    /// Starts again from the chart player's chart, with no score, and ends a replay. In mid-song,
    /// the notes that have passed are skipped.
    #[func]
    fn reset(&mut self) {
        self.forget_game();
        self.pressed_lanes.fill(false);
    }

    #[func]
    pub fn get_chart_player(&self) -> Option<Gd<ChartPlayer>> {
        self.chart_player.get()
    }

    #[func]
    fn set_chart_player(&mut self, player: Option<Gd<ChartPlayer>>) {
        let (this, old) = (self.to_gd(), self.get_chart_player());
        if old != player {
            if let Some(mut old) = old {
                old.bind_mut().judges.remove(&this);
            }
            if let Some(mut new) = player.clone() {
                new.bind_mut().judges.add(&this);
            }
            self.forget_game();
        }
        self.chart_player.set(player);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_rules(&mut self, rules: Option<Gd<RhythmRules>>) {
        self.rules = rules;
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
    pub fn set_input_offset(&mut self, seconds: f64) {
        let seconds = Invalid::unless_within("input_offset", seconds, -10.0..=10.0);
        self.input_offset = seconds.or_report("Judge").unwrap_or(self.input_offset);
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
    pub fn forget_game(&mut self) {
        if self.game.take().is_some_and(|game| game.is_replay()) {
            self.pressed_lanes.fill(false);
        }
        self.generation.advance();
    }

    /// `source` is the chart player's chart. The chart player is bound, so it cannot be asked.
    pub fn hear(&mut self, notice: &Notice, source: &Arc<Chart>) {
        if notice.interrupts() {
            self.generation.advance();
        }
        let Some(game) = &mut self.game else { return };
        match *notice {
            Notice::Started { .. }
                if game.is_replay() && !game.has_begun() && Arc::ptr_eq(game.source(), source) => {}
            Notice::Started { .. } => self.forget_game(),
            Notice::Seeked {
                time,
                rewinds: true,
            } => game.act(Act::Rewind(micros(time))),
            Notice::Seeked { time, .. } => game.act(Act::Skip(micros(time))),
            Notice::Wrapped { .. } => game.act(Act::Wrap),
            Notice::Edited(edit) => game.act(Act::Edit(edit.clone())),
            Notice::Paused | Notice::Stopped => {}
        }
    }

    /// The conductor, while it has the chart under way.
    fn live_conductor(&self) -> Option<Gd<Conductor>> {
        let player = self.get_chart_player()?;
        let player = player.bind();
        player.get_conductor().filter(|_| player.is_live())
    }

    /// The game, which follows changes to the chart and the rules until it has begun.
    fn game(&mut self) -> &mut Game {
        let game = match self.game.take() {
            Some(game) if is_settled(&game) => game,
            untouched => self.renew(untouched),
        };
        self.game.insert(game)
    }

    fn renew(&mut self, old: Option<Game>) -> Game {
        let rules = self.usable_rules();
        let Some(mut player) = self.get_chart_player() else {
            return Game::new(Arc::default(), rules);
        };
        let mut player = player.bind_mut();
        let source = player.source();
        old.filter(|old| Arc::ptr_eq(old.source(), &source) && *old.rules() == rules)
            .unwrap_or_else(|| {
                let mut game = Game::new(source, rules);
                game.catch_up(player.copy());
                if let Some(passed) = player.passed() {
                    game.act(Act::Skip(micros(passed)));
                }
                game
            })
    }

    fn stated_rules(&self) -> Result<Rules, Invalid> {
        self.rules
            .as_ref()
            .map_or_else(|| Ok(Rules::default()), |rules| rules.bind().to_core())
    }

    fn usable_rules(&mut self) -> Rules {
        let rules = self.stated_rules();
        let fault = rules.as_ref().err().cloned();
        if let Some(fault) = fault.clone().filter(|_| fault != self.rules_fault) {
            report::error(&fault.at("Judge.rules cannot be used, so the lanes preset is"));
        }
        self.rules_fault = fault;
        rules.unwrap_or_default()
    }
}

/// Whether a game keeps its chart and rules, whatever the judge is given from now on.
fn is_settled(game: &Game) -> bool {
    game.has_begun() || game.is_replay()
}
