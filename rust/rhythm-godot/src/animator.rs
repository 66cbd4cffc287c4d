//! `RhythmAnimator`: moves a property, or drives an animation, on the beat.

mod values;

use godot::classes::notify::NodeNotification;
use godot::classes::{AnimationPlayer, Curve, Engine};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use rhythm_core::Invalid;
use rhythm_core::motion::Shape;
use rhythm_core::playback::State;

use crate::conductor::Conductor;
use crate::link::Link;
use crate::report::{self, OrReport, choose};
use values::{blend, blendable_properties, is_number, suggest};

const RESET: &str = "RESET";
const CLASS: &str = "RhythmAnimator";
/// In the order of the class's constants.
const SHAPES: [Shape; 5] = [
    Shape::Pulse,
    Shape::Bounce,
    Shape::Sway,
    Shape::Ramp,
    Shape::Step,
];

/// Moves any property of a node, or drives an [AnimationPlayer], on the beat and with no script.
///
/// Add it under the node to move. Set [member conductor], name a [member property] and give it a
/// [member peak_value]. Under an [AnimationPlayer], name an [member animation] instead.
///
/// The motion depends on the song time alone, so it follows pauses, seeks and changes of tempo.
/// When the song stops, the property goes back to [member rest_value].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct RhythmAnimator {
    /// The node that keeps the beat.
    #[export]
    #[var(rename = conductor, get = get_conductor, set = set_conductor)]
    conductor_property: PhantomVar<Option<Gd<Conductor>>>,
    /// The node to move. If it is empty, the parent is moved.
    #[export]
    #[var(rename = target, get = get_target, set = set_target)]
    target_property: PhantomVar<Option<Gd<Node>>>,
    /// The animation to stretch over [member beats] and repeat, if the target is an
    /// [AnimationPlayer]. It takes the place of [member property].
    #[export]
    #[var(set)]
    animation: GString,
    /// The property to move, or a part of one, such as `scale`, `position:y` or `modulate:a`.
    #[export]
    #[var(set)]
    property: GString,
    /// Where the motion starts from. If it is `null`, that is the property's own value.
    #[var(set, usage_flags = [DEFAULT, NIL_IS_VARIANT])]
    rest_value: Variant,
    /// The far end of the motion. A value that cannot be blended, such as a bool or a texture,
    /// is switched half way.
    #[var(set, usage_flags = [DEFAULT, NIL_IS_VARIANT])]
    peak_value: Variant,
    /// How it moves: [constant SHAPE_PULSE], [constant SHAPE_BOUNCE], [constant SHAPE_SWAY],
    /// [constant SHAPE_RAMP] or [constant SHAPE_STEP].
    #[export(enum = (Pulse, Bounce, Sway, Ramp, Step))]
    #[var(rename = shape, get = get_shape, set = set_shape)]
    shape_property: PhantomVar<i64>,
    /// A motion of your own, in place of [member shape]: across is one span, and up goes from the
    /// rest value at 0 to the peak value at 1.
    #[export]
    curve: Option<Gd<Curve>>,
    /// The span of one motion: 1 for each beat, 4 for each bar of four, 0.5 for twice a beat.
    #[export(range = (0.25, 16.0, 0.001, or_greater, or_less))]
    #[var(set)]
    #[init(val = 1.0)]
    beats: f64,
    /// How many beats later the motion comes. 0.5 puts it on the off-beat.
    #[export(range = (0.0, 4.0, 0.001, or_greater, or_less))]
    #[var(set)]
    delay_beats: f64,

    conductor: Link<Conductor>,
    target: Link<Node>,
    shape: Shape,
    path: NodePath,
    /// The property's own value, while it is being moved.
    own_value: Option<Variant>,
    /// What it last gave the property, or `true` while it drives an animation.
    shown: Variant,
    has_logged_fault: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for RhythmAnimator {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            NodeNotification::INTERNAL_PROCESS => self.follow_beat(),
            NodeNotification::EXIT_TREE | NodeNotification::EDITOR_PRE_SAVE => {
                self.return_to_rest()
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, info: &mut PropertyInfo) {
        let player = self.player();
        let is_hidden = match info.property_name.to_string().as_str() {
            "animation" => {
                let names = player
                    .iter()
                    .flat_map(|it| it.get_animation_list().to_vec());
                suggest(info, names.map(|name| name.to_string()));
                player.is_none()
            }
            "property" => {
                suggest(
                    info,
                    self.moved_node().iter().flat_map(blendable_properties),
                );
                self.drives_animation()
            }
            "rest_value" | "peak_value" => {
                let value = self.present_value();
                info.variant_type = value.get_type();
                self.drives_animation() || value.is_nil()
            }
            "shape" | "curve" => self.drives_animation(),
            _ => false,
        };
        if is_hidden {
            info.usage = PropertyUsageFlags::STORAGE | PropertyUsageFlags::NIL_IS_VARIANT;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let fault = self.find_fault();
        report::warnings([
            (
                self.get_conductor().is_none(),
                "Set Conductor to the Conductor node that keeps the beat.",
            ),
            (fault.is_some(), fault.unwrap_or_default()),
        ])
    }
}

#[godot_api]
impl RhythmAnimator {
    /// Jumps to the peak on the beat, and eases back.
    #[constant]
    const SHAPE_PULSE: i64 = 0;
    /// Flies to the peak between beats like a ball, and lands on the beat.
    #[constant]
    const SHAPE_BOUNCE: i64 = 1;
    /// Swings to the peak and back like a pendulum.
    #[constant]
    const SHAPE_SWAY: i64 = 2;
    /// Goes evenly to the peak, and starts again.
    #[constant]
    const SHAPE_RAMP: i64 = 3;
    /// Moves on by the whole distance on each beat, like the hand of a clock, and never goes back.
    #[constant]
    const SHAPE_STEP: i64 = 4;

    #[func]
    fn get_conductor(&self) -> Option<Gd<Conductor>> {
        self.conductor.get()
    }

    #[func]
    fn set_conductor(&mut self, conductor: Option<Gd<Conductor>>) {
        self.conductor.set(conductor);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.target.get()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.change_target(|this| this.target.set(target));
    }

    #[func]
    fn set_animation(&mut self, name: GString) {
        self.change_target(|this| this.animation = name);
    }

    #[func]
    fn set_property(&mut self, property: GString) {
        self.change_target(|this| {
            this.path = property.to_string().trim().into();
            this.property = property;
            // The inspector needs values of the new property's type to edit.
            let value = this.present_value();
            let is_edited = Engine::singleton().is_editor_hint() && this.base().is_inside_tree();
            if is_edited && !value.is_nil() && value.get_type() != this.peak_value.get_type() {
                (this.rest_value, this.peak_value) = (value.clone(), value);
            }
        });
    }

    #[func]
    fn set_rest_value(&mut self, value: Variant) {
        self.rest_value = value;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_peak_value(&mut self, value: Variant) {
        self.peak_value = value;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_shape(&self) -> i64 {
        self.shape as i64
    }

    #[func]
    fn set_shape(&mut self, shape: i64) {
        let shape = choose("shape", shape, &SHAPES).or_report(CLASS);
        self.shape = shape.unwrap_or(self.shape);
    }

    #[func]
    fn set_beats(&mut self, beats: f64) {
        let beats = Invalid::unless_within("beats", beats, 0.001..=1e6).or_report(CLASS);
        self.beats = beats.unwrap_or(self.beats);
    }

    #[func]
    fn set_delay_beats(&mut self, beats: f64) {
        let beats = Invalid::unless_within("delay_beats", beats, -1e6..=1e6).or_report(CLASS);
        self.delay_beats = beats.unwrap_or(self.delay_beats);
    }
}

impl RhythmAnimator {
    fn change_target(&mut self, change: impl FnOnce(&mut Self)) {
        self.return_to_rest();
        change(self);
        self.has_logged_fault = false;
        self.base_mut().notify_property_list_changed();
        self.base_mut().update_configuration_warnings();
    }

    /// Never this node, which could not be read while it is bound.
    fn moved_node(&self) -> Option<Gd<Node>> {
        let node = match self.target.is_set() {
            true => self.target.get(),
            false => self.base().get_parent(),
        };
        node.filter(|node| node.instance_id() != self.base().instance_id())
    }

    fn player(&self) -> Option<Gd<AnimationPlayer>> {
        self.moved_node()?.try_cast().ok()
    }

    fn drives_animation(&self) -> bool {
        !self.animation.is_empty() && self.player().is_some()
    }

    fn present_value(&self) -> Variant {
        let node = self.moved_node().filter(|_| !self.path.is_empty());
        node.map_or_else(Variant::nil, |node| node.get_indexed(&self.path))
    }

    fn find_fault(&self) -> Option<&'static str> {
        if let Some(player) = self.player().filter(|_| self.drives_animation()) {
            return (!player.has_animation(&StringName::from(&self.animation))).then_some(
                "Set Animation to the name of one of the AnimationPlayer's animations.",
            );
        }
        let value = self.present_value();
        let fits = |end: &Variant| {
            end.get_type() == value.get_type() || (is_number(end) && is_number(&value))
        };
        if value.is_nil() {
            Some("Set Property to one that the target has, such as scale or position:y.")
        } else if !fits(&self.peak_value) || !(self.rest_value.is_nil() || fits(&self.rest_value)) {
            Some("Set Rest Value and Peak Value to values of the property's type.")
        } else {
            None
        }
    }

    fn follow_beat(&mut self) {
        // In the editor it moves with the chart editor's preview, and has warnings for its faults.
        let is_in_editor = Engine::singleton().is_editor_hint();
        let conductor = match is_in_editor {
            true => self.conductor.get(),
            false => self.conductor.require("RhythmAnimator.conductor"),
        };
        let Some(conductor) = conductor.filter(|node| node.bind().state() != State::Stopped) else {
            return self.return_to_rest();
        };
        let Some(mut node) = self.moved_node() else {
            return;
        };
        if let Some(fault) = self.find_fault() {
            if !is_in_editor && !std::mem::replace(&mut self.has_logged_fault, true) {
                report::error(&Invalid(fault.into()).at(self.base().get_path()));
            }
            return;
        }
        let spans = (conductor.bind().get_beat() - self.delay_beats) / self.beats;
        if let Some(player) = self.player().filter(|_| self.drives_animation()) {
            // Nothing else could take the preview's pose out of the scene again.
            if is_in_editor && !player.has_animation(RESET) {
                return;
            }
            let name = self.animation.clone();
            self.shown = true.to_variant();
            let _unbound = self.base_mut();
            return show_frame(player, &name, spans.rem_euclid(1.0));
        }
        let was_edited = is_in_editor && self.present_value() != self.shown;
        if self.own_value.is_none() || was_edited {
            self.own_value = Some(self.present_value());
        }
        let weight = match &self.curve {
            Some(curve) => curve.sample(spans.rem_euclid(1.0) as f32).into(),
            None => self.shape.weight(spans),
        };
        let (value, path) = (
            blend(&self.rest(), &self.peak_value, weight),
            self.path.clone(),
        );
        if is_in_editor && value == self.shown && !was_edited {
            return;
        }
        let unbound = self.base_mut();
        node.set_indexed(&path, &value);
        drop(unbound);
        if is_in_editor {
            self.shown = self.present_value();
        }
    }

    fn rest(&self) -> Variant {
        let own = self.own_value.clone().filter(|_| self.rest_value.is_nil());
        own.unwrap_or_else(|| self.rest_value.clone())
    }

    fn return_to_rest(&mut self) {
        let (mut rest, path) = (self.rest(), self.path.clone());
        let shown = std::mem::take(&mut self.shown);
        if Engine::singleton().is_editor_hint() && !shown.is_nil() {
            if let Some(player) = self.player().filter(|_| self.drives_animation()) {
                let _unbound = self.base_mut();
                return show_frame(player, &RESET.into(), 0.0);
            }
            // The scene keeps the property's own value, or whatever the designer has given it since.
            let present = self.present_value();
            rest = self
                .own_value
                .clone()
                .filter(|_| present == shown)
                .unwrap_or(present);
        }
        if let Some(mut node) = self.own_value.take().and_then(|_| self.moved_node()) {
            let _unbound = self.base_mut();
            node.set_indexed(&path, &rest);
        }
    }
}

fn show_frame(mut player: Gd<AnimationPlayer>, name: &GString, share: f64) {
    if player.is_playing() {
        player.pause();
    }
    if player.get_assigned_animation() != *name {
        player.set_assigned_animation(name);
    }
    let seconds = share * player.get_current_animation_length();
    // Seeking would repeat the nearest method call or sound on every frame.
    player
        .seek_ex(seconds)
        .update(true)
        .update_only(true)
        .done();
}
