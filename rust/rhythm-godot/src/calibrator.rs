//! `Calibrator`: measures the two offsets, applies them and remembers them.

mod measuring;
mod offsets;
mod profiles;
mod stored;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Mode, Offsets, TapTest};
use rhythm_core::playthrough::SongSettings;

use crate::conductor::Conductor;
use crate::input;
use crate::judge::Judge;
use crate::link::{Link, unbound};
use crate::report::{self, OrReport, choose};

const CLASS: &str = "Calibrator";
/// In the order of the class's constants.
const MODES: [Mode; 3] = [Mode::Audio, Mode::Visual, Mode::Hidden];

/// Measures how late the player hears and presses, and remembers it.
///
/// Offsets are stored under the output device's name, which is nearly always "Default". So let the
/// player keep a profile for each pair of headphones: see [method save_profile].
///
/// Put one in each level, wired to the [Conductor] and the [Judge]. It gives them the stored
/// offsets when it is ready, when the device changes, and when any Calibrator stores new ones. With
/// nothing wired, it still reads and changes what is stored, as a settings screen needs.
///
/// To measure, show the addon's `scenes/calibration.tscn`, or call [method start], then
/// [method tap] on each press, and [method apply] after [signal finished].
///
/// All times are real seconds, and positive means late. The offsets are kept in
/// `user://rhythm_calibration.json`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct Calibrator {
    /// The node that gets [member Conductor.audio_offset], and gives the beat to tap to.
    #[export]
    #[var(rename = conductor, get = get_conductor, set = set_conductor)]
    conductor_property: PhantomVar<Option<Gd<Conductor>>>,
    /// The node that gets [member Judge.input_offset], and whose presses the hidden mode measures.
    #[export]
    #[var(rename = judge, get = get_judge, set = set_judge)]
    judge_property: PhantomVar<Option<Gd<Judge>>>,
    /// Whose offsets it measures and keeps, from 0, when several people play at once. Give each
    /// Judge a Calibrator, and set this before it is ready. Only player 0 moves the audio offset:
    /// the lateness of the others goes into their own input offsets.
    #[export(range = (0.0, 7.0, 1.0, or_greater))]
    player: u8,
    /// What the player taps to: [constant MODE_AUDIO], [constant MODE_VISUAL] or
    /// [constant MODE_HIDDEN]. Changing it ends a measurement that is under way.
    #[export(enum = (Audio, Visual, Hidden))]
    #[var(rename = mode, get = get_mode, set = set_mode)]
    mode_property: PhantomVar<i64>,
    /// How many taps make a measurement, from 1 to 1,000. Too few cannot tell slips from the rest.
    #[export(range = (8.0, 64.0, 1.0, or_greater, or_less))]
    #[var(set)]
    #[init(val = 20)]
    tap_count: i64,

    conductor: Link<Conductor>,
    judge: Link<Judge>,
    mode: Mode,
    test: TapTest,
    /// What the conductor had before the clicks took its place.
    song_settings: Option<SongSettings>,
    /// What is connected to the judge's `lane_pressed` signal in the hidden mode.
    press_handler: Option<Callable>,
    /// The offsets that the designer gave the nodes, for devices that have none stored.
    scene_offsets: Offsets,
    /// What is connected to the conductor's `interrupted` signal.
    interruption_handler: Option<Callable>,
    base: Base<Node>,
}

#[godot_api]
impl INode for Calibrator {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            _ if Engine::singleton().is_editor_hint() => {}
            NodeNotification::ENTER_TREE => self.join_group(),
            NodeNotification::READY => {
                self.attach_conductor();
                self.attach_judge();
            }
            NodeNotification::EXIT_TREE => self.cancel(),
            // The conductor tells of it only with the next frame, and no tap may count meanwhile.
            NodeNotification::WM_WINDOW_FOCUS_OUT
                if self.song_settings.is_some()
                    && self
                        .get_conductor()
                        .is_some_and(|it| it.bind().pause_on_focus_loss) =>
            {
                unbound(self, Self::fail_as_interrupted)
            }
            NodeNotification::INTERNAL_PROCESS if self.was_conductor_taken_over() => {
                unbound(self, Self::fail_as_interrupted)
            }
            NodeNotification::INTERNAL_PROCESS
                if self
                    .get_judge()
                    .is_none_or(|judge| judge.bind().get_precise_input()) =>
            {
                input::want_polling();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let (has_conductor, has_judge) =
            (self.get_conductor().is_some(), self.get_judge().is_some());
        report::warnings([
            (
                !has_conductor,
                "Set Conductor to the Conductor node that gets the audio offset, unless this node only edits the stored offsets.",
            ),
            (
                self.mode == Mode::Hidden && !has_judge,
                "Set Judge to the Judge node whose presses should be measured, unless a script calls tap().",
            ),
        ])
    }
}

#[godot_api]
impl Calibrator {
    /// The player taps to clicks, with nothing moving. It measures the lateness to sound.
    #[constant]
    const MODE_AUDIO: i64 = 0;
    /// The player taps to notes that you move by [method Conductor.get_beat], in silence. It
    /// measures the lateness to the picture.
    #[constant]
    const MODE_VISUAL: i64 = 1;
    /// The player just plays. It measures the lateness to sound from each press, hit or not, to the
    /// nearest note of its lane, or with none to the nearest beat. Keep those notes more than twice that lateness apart.
    #[constant]
    const MODE_HIDDEN: i64 = 2;

    /// A tap was counted. `lateness` is how far it trailed its beat, as if both offsets were 0.
    #[signal]
    fn tapped(lateness: f64);
    /// The last tap was counted. `offset` is the mean lateness and `spread` its standard deviation,
    /// with slips left out. Nothing changes until [method apply].
    #[signal]
    fn finished(offset: f64, spread: f64);
    /// The taps showed no steady lateness, or the measurement was interrupted. `reason` is an
    /// English sentence for the player, to pass through [method Object.tr].
    #[signal]
    fn failed(reason: GString);
    /// The offsets or the profiles were changed, by this Calibrator or another, or the output
    /// device was.
    #[signal]
    fn offsets_changed();

    #[func]
    fn get_conductor(&self) -> Option<Gd<Conductor>> {
        self.conductor.get()
    }

    #[func]
    fn set_conductor(&mut self, conductor: Option<Gd<Conductor>>) {
        let is_new = self.get_conductor() != conductor;
        if is_new {
            self.stop_measuring();
            self.detach_conductor();
        }
        self.conductor.set(conductor);
        if is_new && self.is_running_in_game() {
            self.attach_conductor();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_judge(&self) -> Option<Gd<Judge>> {
        self.judge.get()
    }

    #[func]
    fn set_judge(&mut self, judge: Option<Gd<Judge>>) {
        let is_new = self.get_judge() != judge;
        if is_new {
            self.stop_measuring();
        }
        self.judge.set(judge);
        if is_new && self.is_running_in_game() {
            self.attach_judge();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_mode(&self) -> i64 {
        self.mode as i64
    }

    #[func]
    fn set_mode(&mut self, mode: i64) {
        let mode = choose("mode", mode, &MODES).or_report(CLASS);
        if let Some(mode) = mode.filter(|mode| *mode != self.mode) {
            self.stop_measuring();
            self.mode = mode;
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn set_tap_count(&mut self, count: i64) {
        let count = Invalid::unless_within("tap_count", count, 1..=1000);
        self.tap_count = count.or_report(CLASS).unwrap_or(self.tap_count);
    }
}

impl Calibrator {
    /// In the editor, the player's offsets must not find their way into a scene.
    fn is_running_in_game(&self) -> bool {
        self.base().is_node_ready() && !Engine::singleton().is_editor_hint()
    }

    /// A callable that runs `react` on this node, unbound, with its first argument.
    fn callback<T: FromGodot + 'static>(&self, react: fn(Gd<Self>, T)) -> Callable {
        let id = self.base().instance_id();
        Callable::from_linked_fn(CLASS, &self.to_gd(), move |arguments| {
            let argument = arguments.first().and_then(|first| first.try_to().ok());
            if let Some((this, argument)) = Gd::try_from_instance_id(id).ok().zip(argument) {
                react(this, argument);
            }
        })
    }
}
