//! Keys and gamepads, as lanes. Each control is tracked alone, so that repeats can be told.

use godot::classes::display_server::Feature;
use godot::classes::{
    DisplayServer, Engine, Input, InputEvent, InputEventAction, InputEventJoypadButton,
    InputEventJoypadMotion, InputEventKey, InputEventMouseButton, InputMap, Os,
};
use godot::global::{JoyButton, Key};
use godot::prelude::*;
use rhythm_core::chart::MAX_LANES;
use rhythm_core::playthrough::Control;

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

#[derive(Default)]
pub struct Repeats {
    /// The keys that came up in the frame `lifted_in`.
    lifted: Vec<Control>,
    lifted_in: u64,
}

impl Repeats {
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

fn control_of(event: &Gd<InputEvent>) -> Option<Control> {
    let device = event.get_device();
    match_class! { event.clone(),
        key @ InputEventKey => {
            let code = Some(key.get_physical_keycode()).filter(|code| *code != Key::NONE);
            Some(Control::Key(code.unwrap_or_else(|| key.get_keycode()).ord()))
        },
        button @ InputEventJoypadButton => Some(Control::PadButton(device, button.get_button_index().ord())),
        axis @ InputEventJoypadMotion => Some(Control::Other(device, axis.get_axis().ord().into())),
        click @ InputEventMouseButton => {
            let button = -i64::from(click.get_button_index().ord());
            (device != InputEvent::DEVICE_ID_EMULATION).then_some(Control::Other(device, button))
        },
        // Above the number of any axis.
        action @ InputEventAction => Some(Control::Other(device, i64::from(action.get_action().hash_u32()) + (1 << 32))),
        _ => None,
    }
}

/// A lane's place among some lanes, and how many those are.
#[derive(Clone, Copy)]
struct Place {
    lane: usize,
    lanes: usize,
}

/// Letters go by the place in the chart, so that two players can share a keyboard. The arrows and
/// a pad are one player's, and go by the place among that player's lanes.
fn is_usual_for(control: Control, in_chart: Place, Place { lane, lanes }: Place) -> bool {
    match control {
        Control::Key(key) => {
            key == usual_key(in_chart.lane, in_chart.lanes).ord()
                || lanes == ARROWS.len() && key == ARROWS[lane].ord()
        }
        Control::PadButton(_, button) => match lanes {
            1 => button == JoyButton::A.ord(),
            // The pad's left half for the left lanes, and its right half for the rest.
            2 | 8 => PAD.iter().enumerate().any(|(place, pair)| {
                pair[lane * 2 / lanes].ord() == button && (lanes == 2 || place == lane % 4)
            }),
            4 => PAD[lane].iter().any(|it| it.ord() == button),
            _ => false,
        },
        Control::Script | Control::Other(..) => false,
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
        self.held_lanes()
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
    /// Lets go of what came up while no input was being read. The signals wait for the next frame.
    pub(super) fn release_lifted(&self) {
        let input = Input::singleton();
        for (control, lane) in self.held_lanes() {
            let is_down = match control {
                Control::Script => true,
                Control::Key(key) => Key::try_from_ord(key).is_some_and(|key| {
                    input.is_physical_key_pressed(key) || input.is_key_pressed(key)
                }),
                Control::PadButton(device, button) => JoyButton::try_from_ord(button)
                    .is_some_and(|button| input.is_joy_button_pressed(device, button)),
                Control::Other(..) => self
                    .action_of(lane)
                    .is_some_and(|action| input.is_action_pressed(&action)),
            };
            if !is_down {
                self.song.with(|song| {
                    song.read_clock();
                    song.move_lane(self.id, control, lane, false);
                });
            }
        }
    }

    /// The lanes that an event touches, each with whether it puts the lane down.
    pub(super) fn moves_of(&mut self, event: &Gd<InputEvent>) -> Vec<(Control, usize, bool)> {
        let Some(control) = control_of(event).filter(|_| self.is_own(event)) else {
            return Vec::new();
        };
        if matches!(control, Control::Key(_))
            && (self.repeats.is_repeat(control, event)
                || self.chart_player.require(CHART_PLAYER).is_none())
        {
            return Vec::new();
        }
        let (lanes, own) = (self.lane_count(), self.own_lanes());
        let mut moves: Vec<_> = own
            .iter()
            .copied()
            .filter_map(|lane| {
                Some((
                    control,
                    lane,
                    self.reads_as(event, control, Place { lane, lanes }, &own)?,
                ))
            })
            .collect();
        // The chart or the actions may have changed since it went down.
        for (held, lane) in self.held_lanes() {
            if held == control && !event.is_pressed() && moves.iter().all(|it| it.1 != lane) {
                moves.push((control, lane, false));
            }
        }
        moves
    }

    fn held_lanes(&self) -> Vec<(Control, usize)> {
        self.song
            .with(|song| song.player(self.id).map(|it| it.held_lanes().to_vec()))
            .unwrap_or_default()
    }

    /// Whether an event puts a lane's control down or lifts it, if it is of that lane at all.
    fn reads_as(
        &self,
        event: &Gd<InputEvent>,
        control: Control,
        place: Place,
        own: &[usize],
    ) -> Option<bool> {
        let lane = place.lane;
        if self.lane_actions.is_empty() {
            let among_own = Place {
                lane: own.binary_search(&lane).ok()?,
                lanes: own.len(),
            };
            return is_usual_for(control, place, among_own).then(|| event.is_pressed());
        }
        let action = self
            .action_of(lane)
            .filter(|action| event.is_action(action))?;
        Some(event.is_action_pressed_ex(&action).allow_echo(true).done())
    }

    fn is_own(&self, event: &Gd<InputEvent>) -> bool {
        let is_pad =
            || event.is_class("InputEventJoypadButton") || event.is_class("InputEventJoypadMotion");
        self.device < 0 || event.get_device() == self.device && is_pad()
    }

    fn own_lanes(&self) -> Vec<usize> {
        let (lanes, count) = (self.settings(|it| it.lanes), self.lane_count());
        lanes.iter().filter(|lane| *lane < count).collect()
    }

    fn action_of(&self, lane: usize) -> Option<StringName> {
        let place = match self.lanes.len() == self.lane_actions.len() {
            true => self.lanes.find(lane as i32, None)?,
            false => lane,
        };
        self.lane_actions
            .get(place)
            .filter(|action| InputMap::singleton().has_action(action))
    }

    fn lane_count(&self) -> usize {
        self.get_chart_player()
            .map_or(0, |player| player.bind().get_lane_count() as usize)
    }
}
