//! Keys and gamepads, as lanes. Each control is tracked alone, so that repeats can be told.

use godot::classes::display_server::Feature;
use godot::classes::{
    DisplayServer, Engine, Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputEventMouseButton, InputMap, Os,
};
use godot::global::{JoyButton, Key};
use godot::prelude::*;
use rhythm_core::chart::MAX_LANES;
use rhythm_core::judge::Action;

use super::{CHART_PLAYER, Judge};

/// Each hand's keys from the middle outwards: the home row, then those above, below, and the digits.
const HANDS: [&[u8; MAX_LANES / 2]; 2] = [b"FDSAREWQVCXZ4321", b"JKL;UIOPM,./7890"];
const ARROWS: [Key; 4] = [Key::LEFT, Key::DOWN, Key::UP, Key::RIGHT];
const PAD: [[JoyButton; 2]; 4] = [
    [JoyButton::DPAD_LEFT, JoyButton::X],
    [JoyButton::DPAD_DOWN, JoyButton::A],
    [JoyButton::DPAD_UP, JoyButton::Y],
    [JoyButton::DPAD_RIGHT, JoyButton::B],
];

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Key(Key),
    PadButton(i32, JoyButton),
    /// A pad's axis, a mouse button or a made-up action, by its device and its number.
    Other(i32, i32),
}

#[derive(Default)]
pub struct Controls {
    /// The controls that are down, with their lanes.
    down: Vec<(Control, usize)>,
    /// The keys that came up in the frame `lifted_in`.
    lifted: Vec<Control>,
    lifted_in: u64,
}

impl Controls {
    /// On X11 a key that comes up and goes down again between two polls is flagged as an echo,
    /// though it is a new press.
    fn is_repeat(&mut self, control: Control, event: &Gd<InputEvent>) -> bool {
        let frame = Engine::singleton().get_process_frames();
        if std::mem::replace(&mut self.lifted_in, frame) != frame {
            self.lifted.clear();
        }
        if event.is_released() && !self.lifted.contains(&control) {
            self.lifted.push(control);
        }
        event.is_echo()
            && !(self.lifted.contains(&control) && DisplayServer::singleton().get_name() == "X11")
    }
}

impl Control {
    fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let device = event.get_device();
        match_class! { event.clone(),
            key @ InputEventKey => {
                let code = Some(key.get_physical_keycode()).filter(|code| *code != Key::NONE);
                Some(Self::Key(code.unwrap_or_else(|| key.get_keycode())))
            },
            button @ InputEventJoypadButton => Some(Self::PadButton(device, button.get_button_index())),
            axis @ InputEventJoypadMotion => Some(Self::Other(device, axis.get_axis().ord())),
            click @ InputEventMouseButton => {
                (device != InputEvent::DEVICE_ID_EMULATION).then(|| Self::Other(device, -click.get_button_index().ord()))
            },
            other => other.is_action_type().then_some(Self::Other(device, i32::MAX)),
        }
    }

    fn is_usual_for(self, lane: usize, lanes: usize) -> bool {
        match self {
            Self::Key(key) => {
                key == usual_key(lane, lanes) || lanes == ARROWS.len() && key == ARROWS[lane]
            }
            Self::PadButton(_, button) => match lanes {
                1 => button == JoyButton::A,
                // The pad's left half for the left lanes, and its right half for the rest.
                2 | 8 => PAD.iter().enumerate().any(|(place, pair)| {
                    pair[lane * 2 / lanes] == button && (lanes == 2 || place == lane % 4)
                }),
                4 => PAD[lane].contains(&button),
                _ => false,
            },
            Self::Other(..) => false,
        }
    }
}

pub fn usual_key(lane: usize, lanes: usize) -> Key {
    let half = lanes / 2;
    let letter = match lane.checked_sub(lanes - half) {
        Some(from_middle) => HANDS[1][from_middle],
        None if lane < half => HANDS[0][half - 1 - lane],
        None => b' ',
    };
    Key::from_ord(letter.into())
}

/// What is printed on the key in that place.
fn key_label(place: Key) -> GString {
    let server = DisplayServer::singleton();
    // The servers that have no IME have no keyboard layouts either, and log an error if asked.
    let knows_layout = server.has_feature(Feature::IME) && !Os::singleton().has_feature("mobile");
    let key = if knows_layout {
        server.keyboard_get_label_from_physical(place)
    } else {
        place
    };
    match u8::try_from(key.ord()) {
        Ok(letter) if letter.is_ascii_graphic() => GString::from(&char::from(letter).to_string()),
        _ => Os::singleton().get_keycode_string(key),
    }
}

#[godot_api(secondary)]
impl Judge {
    /// Whether a key, a button, [method press] or a replay holds a lane down.
    #[func]
    pub fn is_lane_down(&self, lane: i64) -> bool {
        let is_pressed =
            usize::try_from(lane).is_ok_and(|lane| self.pressed_lanes.get(lane) == Some(&true));
        is_pressed
            || self
                .controls
                .down
                .iter()
                .any(|(_, held)| *held as i64 == lane)
    }

    /// The name of a lane's key on the player's keyboard, such as "F". It is empty if it has none.
    #[func]
    fn get_lane_label(&self, lane: i64) -> GString {
        let lanes = self.lane_count();
        let Some(lane) = usize::try_from(lane).ok().filter(|lane| *lane < lanes) else {
            return GString::new();
        };
        if self.lane_actions.is_empty() {
            return key_label(usual_key(lane, lanes));
        }
        let events = self
            .action_of(lane)
            .map(|action| InputMap::singleton().action_get_events(&action));
        let key = events
            .unwrap_or_default()
            .iter_shared()
            .find_map(|event| event.try_cast::<InputEventKey>().ok());
        key.map_or_else(GString::new, |key| match key.get_keycode() {
            Key::NONE => key_label(key.get_physical_keycode()),
            _ => key.as_text_keycode(),
        })
    }
}

impl Judge {
    pub(super) fn read_event(mut this: Gd<Self>, event: &Gd<InputEvent>) {
        let Some(control) = Control::of(event) else {
            return;
        };
        let moves = this.bind_mut().moves_of(event, control);
        for (lane, is_down) in moves {
            if this.is_instance_valid() {
                Self::move_control(this.clone(), control, lane, is_down);
            }
        }
    }

    pub(super) fn release_all(mut this: Gd<Self>) {
        if this.bind().is_replaying() {
            return;
        }
        for lane in 0..MAX_LANES {
            if this.is_instance_valid() && this.bind().is_lane_down(lane as i64) {
                this.bind_mut()
                    .controls
                    .down
                    .retain(|(_, held)| *held != lane);
                this.bind_mut().pressed_lanes[lane] = false;
                Self::release_if_up(this.clone(), lane);
            }
        }
    }

    pub(super) fn release_lifted(this: Gd<Self>) {
        let (input, held) = (Input::singleton(), this.bind().controls.down.clone());
        for (control, lane) in held {
            if !this.is_instance_valid() {
                return;
            }
            let is_down = match control {
                Control::Key(key) => {
                    input.is_physical_key_pressed(key) || input.is_key_pressed(key)
                }
                Control::PadButton(device, button) => input.is_joy_button_pressed(device, button),
                Control::Other(..) => this
                    .bind()
                    .action_of(lane)
                    .is_some_and(|action| input.is_action_pressed(&action)),
            };
            Self::move_control(this.clone(), control, lane, is_down);
        }
    }

    /// The lanes that an event of `control` touches, each with whether it puts the lane down.
    fn moves_of(&mut self, event: &Gd<InputEvent>, control: Control) -> Vec<(usize, bool)> {
        if matches!(control, Control::Key(_))
            && (self.controls.is_repeat(control, event)
                || self.chart_player.require(CHART_PLAYER).is_none())
        {
            return Vec::new();
        }
        // The chart or the actions may have changed since it went down.
        if !matches!(control, Control::Other(..)) && event.is_released() {
            let held = self.controls.down.iter().filter(|(it, _)| *it == control);
            return held.map(|(_, lane)| (*lane, false)).collect();
        }
        let lanes = self.lane_count();
        (0..lanes)
            .filter_map(|lane| Some((lane, self.reads_as(event, control, lane, lanes)?)))
            .collect()
    }

    /// Whether an event puts a lane's control down or lifts it, if it is of that lane at all.
    fn reads_as(
        &self,
        event: &Gd<InputEvent>,
        control: Control,
        lane: usize,
        lanes: usize,
    ) -> Option<bool> {
        if self.lane_actions.is_empty() {
            return control
                .is_usual_for(lane, lanes)
                .then(|| event.is_pressed());
        }
        let action = self
            .action_of(lane)
            .filter(|action| event.is_action(action))?;
        Some(event.is_action_pressed_ex(&action).allow_echo(true).done())
    }

    fn move_control(mut this: Gd<Self>, control: Control, lane: usize, is_down: bool) {
        let was_down = this.bind().controls.down.contains(&(control, lane));
        let is_replaying = this.bind().is_replaying();
        if is_down && !was_down && !is_replaying {
            this.bind_mut().controls.down.push((control, lane));
            Self::request_now(this, Action::Press, lane);
        } else if was_down && !is_down {
            this.bind_mut()
                .controls
                .down
                .retain(|held| *held != (control, lane));
            Self::release_if_up(this, lane);
        }
    }

    fn action_of(&self, lane: usize) -> Option<StringName> {
        self.lane_actions
            .get(lane)
            .filter(|action| InputMap::singleton().has_action(action))
    }

    fn lane_count(&self) -> usize {
        self.get_chart_player()
            .map_or(0, |mut player| player.bind_mut().get_lane_count() as usize)
    }
}
