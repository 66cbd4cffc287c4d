//! `Conductor`: the music and its clock.
//!
//! A handler of any signal may call back into any node, so no node is bound while one is emitted.
//! Methods that emit take `Gd<Self>`; a [`Notice`] only changes state, and only downstream.

mod controls;
mod device;
mod dispatch;
mod follow;
mod loan;
mod pauses;
mod start_up;
mod tempo;

use godot::classes::notify::NodeNotification;
use godot::classes::{AudioServer, AudioStream, AudioStreamPlayer, Engine, Time};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use rhythm_core::Invalid;
use rhythm_core::playback::{State, Transport};
use rhythm_core::schedule::Ticks;
use rhythm_core::tempo::{TempoChange, TempoMap};

use crate::audio::{SongSource, SoundCache, Tap};
use crate::chart::check_meter;
use crate::chart_player::ChartPlayer;
use crate::generation::Generation;
use crate::link::{Dependents, unbound};
use crate::report::{self, OrReport};
use device::Device;
pub use dispatch::{Conditions, JUST_BEFORE, Notice};
use follow::Follow;
pub use loan::Loan;
use pauses::Cause;
pub use start_up::StartUp;
pub use tempo::InputMoment;

/// Plays the music, and knows which moment of it the player is hearing.
///
/// It works alone, with or without a [member stream]: set [member bpm], call [method play] and
/// connect [signal beat]. To play a chart, wire a [ChartPlayer] to it.
///
/// Song time is in seconds. Zero is the audio's first sample, and the lead-in is negative. Pausing
/// the scene tree pauses the song, and [member Engine.time_scale] does not touch it. A value that
/// is refused logs one error and changes nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct Conductor {
    /// The music. A new one is heard from the next [method play]. Without one, the clock runs in
    /// silence. A looping stream does not wrap song time: its beats count on.
    #[export]
    #[var(get, set)]
    stream: Option<Gd<AudioStream>>,
    /// Your own player to keep time with, in place of [member stream]. Starting, pausing, seeking
    /// or stopping either node does the same to the other. Only [member stream] loops and resumes
    /// on the exact sample.
    #[export]
    #[var(rename = follow, get = get_follow, set = set_follow)]
    follow_property: PhantomVar<Option<Gd<AudioStreamPlayer>>>,
    /// Plays when the node is ready. The song waits at its start until the scene's first, slow
    /// frames are over. With a [ChartPlayer], use its own instead.
    #[export]
    pub autoplay: bool,

    /// The present tempo, in beats a minute. Setting it replaces the whole tempo map. To change the
    /// tempo in mid-song, use [method change_tempo].
    #[export_group(name = "Tempo")]
    #[export(range = (1.0, 400.0, 0.001, or_greater))]
    #[var(get, set)]
    bpm: PhantomVar<f64>,
    /// The song time of beat 0: how far into the audio the first beat comes.
    #[export(range = (0.0, 10.0, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set)]
    first_beat: PhantomVar<f64>,
    /// The length of the present bar. Setting it sets the meter from beat 0.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(get, set)]
    beats_per_bar: PhantomVar<i64>,
    /// Sounds a click on each beat, higher on the first of a bar.
    #[export]
    #[var(get, set)]
    metronome: PhantomVar<bool>,

    /// How many song seconds before its starting point [method play] begins.
    #[export_group(name = "Playback")]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    pub lead_in: f64,
    /// The song's speed, from 0.05 to 8. Its pitch changes with it.
    #[export(range = (0.25, 2.0, 0.01, or_greater, or_less))]
    #[var(get, set)]
    rate: PhantomVar<f64>,
    /// How much later than the picture the sound arrives, in real seconds. Raising it makes the
    /// song time, and so the notes, later. A [Calibrator] measures it.
    #[export(range = (-0.2, 0.8, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set)]
    audio_offset: PhantomVar<f64>,
    /// Pauses the song while the window has no focus. See [signal interrupted].
    #[export]
    #[init(val = true)]
    pause_on_focus_loss: bool,
    /// The volume of [member stream], the metronome and scheduled sounds.
    #[export(range = (-80.0, 24.0, 0.1, suffix = "dB"))]
    #[var(set)]
    volume_db: f64,
    /// The audio bus that they play on.
    #[export]
    #[var(set)]
    #[init(val = "Master".into())]
    bus: StringName,

    pub players: Dependents<ChartPlayer>,
    transport: Transport<SongSource>,
    /// The stream that a chart last brought.
    music_of_chart: Option<InstanceId>,
    ticks: Ticks,
    sounds: SoundCache,
    follow: Follow,
    tap: Option<Tap>,
    device: Device,
    frame_hook: Option<Callable>,
    #[init(val = Time::singleton())]
    time: Gd<Time>,
    /// The system time of the transport's readings.
    listened_at: f64,
    generation: Generation,
    /// The song time up to which all has been announced.
    announced: f64,
    is_dispatching: bool,
    /// Of the present pause, or else of the last.
    pause_cause: Cause,
    start_up: Option<StartUp>,
    base: Base<Node>,
}

#[godot_api]
impl INode for Conductor {
    // Notifications, so that a script on the node can have its own `_ready`.
    fn on_notification(&mut self, what: NodeNotification) {
        let react: fn(Gd<Self>) = match what {
            NodeNotification::EXIT_TREE => {
                self.leave_frames();
                return self.close_tap();
            }
            NodeNotification::PREDELETE => return self.players.wake(),
            _ if Engine::singleton().is_editor_hint() => return,
            NodeNotification::POST_ENTER_TREE => return self.open_tap(),
            NodeNotification::READY if self.autoplay && self.state() == State::Stopped => {
                |this| Self::play_alone(this, 0.0, Some(StartUp::default()))
            }
            NodeNotification::PAUSED => Self::pause_with_tree,
            NodeNotification::UNPAUSED => Self::resume_with_tree,
            NodeNotification::WM_WINDOW_FOCUS_OUT | NodeNotification::APPLICATION_FOCUS_OUT
                if self.pause_on_focus_loss =>
            {
                Self::lose_focus
            }
            NodeNotification::WM_WINDOW_FOCUS_IN | NodeNotification::APPLICATION_FOCUS_IN => {
                Self::regain_focus
            }
            NodeNotification::APPLICATION_PAUSED => Self::suspend,
            _ => return,
        };
        unbound(self, react);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "bus" {
            let server = AudioServer::singleton();
            let names: Vec<String> = (0..server.get_bus_count())
                .map(|bus| server.get_bus_name(bus).to_string())
                .collect();
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = names.join(",").as_str().into();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let has_both = self.stream.is_some() && self.get_follow().is_some();
        report::warnings([(
            has_both,
            "Stream is not played while Follow is set. Clear one of the two.",
        )])
    }
}

#[godot_api]
impl Conductor {
    /// A beat is heard. Beat 0 is at [member first_beat], and those of the lead-in are negative.
    /// Each comes once and in order, however slow a frame is.
    #[signal]
    pub fn beat(index: i64);
    /// A bar begins, just after its first [signal beat]. Bar 0 is the one with beat 0.
    #[signal]
    fn bar(index: i64);
    /// The song jumped to `song_time`.
    #[signal]
    fn seeked(song_time: f64);
    /// The loop of [method set_loop] was heard to go back to its start.
    #[signal]
    fn looped();
    /// The end of the stream was heard. The clock runs on until [method stop].
    #[signal]
    fn finished();
    /// The song was paused, by [method pause], the scene tree or an interruption.
    #[signal]
    fn paused();
    /// The song was resumed. Its count-in, if any, begins now.
    #[signal]
    fn resumed();
    /// Something outside the game disturbed the song.
    ///
    /// `&"focus_lost"` and `&"suspended"` pause it. It goes on after a count-in of a second when the
    /// focus returns, or at the first press after a suspension. To keep it paused for a menu of your
    /// own, call [method pause] on this signal or on [signal paused].
    ///
    /// After `&"stalled"` the clock waits for the sound and goes on with it. After
    /// `&"device_changed"`, which is also told while no song plays, the offsets may need to change.
    #[signal]
    pub fn interrupted(reason: StringName);

    #[func]
    fn get_stream(&self) -> Option<Gd<AudioStream>> {
        self.stream.clone()
    }

    #[func]
    pub fn set_stream(&mut self, stream: Option<Gd<AudioStream>>) {
        self.stream = stream;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    pub fn get_follow(&self) -> Option<Gd<AudioStreamPlayer>> {
        self.follow.player.get()
    }

    #[func]
    pub fn set_follow(&mut self, player: Option<Gd<AudioStreamPlayer>>) {
        self.follow = Follow::default();
        self.follow.player.set(player);
        // At the normal rate, the player's own pitch is taken up instead.
        if self.get_rate() != 1.0 {
            self.follow.set_rate(self.get_rate());
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_bpm(&self) -> f64 {
        self.tempo().bpm_at(self.present_beat())
    }

    #[func]
    fn set_bpm(&mut self, bpm: f64) {
        let meter = Some(self.tempo().beats_per_bar_at(0.0));
        let steady = TempoMap::steady(bpm, self.get_first_beat());
        self.retime(
            steady.and_then(|tempo| tempo.edited(|timing| timing.changes[0].beats_per_bar = meter)),
        );
    }

    #[func]
    fn get_first_beat(&self) -> f64 {
        self.tempo().timing().first_beat
    }

    #[func]
    fn set_first_beat(&mut self, song_time: f64) {
        self.retime(self.tempo().edited(|timing| timing.first_beat = song_time));
    }

    #[func]
    fn get_beats_per_bar(&self) -> i64 {
        self.tempo().beats_per_bar_at(self.present_beat()).into()
    }

    #[func]
    fn set_beats_per_bar(&mut self, beats: i64) {
        self.retime(check_meter(beats).and_then(|meter| {
            let bpm = self.tempo().bpm_at(0.0);
            self.tempo().with_change(TempoChange {
                beat: 0.0,
                bpm,
                beats_per_bar: Some(meter),
            })
        }));
    }

    #[func]
    pub fn get_metronome(&self) -> bool {
        self.transport.has_metronome()
    }

    #[func]
    pub fn set_metronome(&mut self, is_on: bool) {
        self.transport.set_metronome(is_on);
    }

    #[func]
    fn set_lead_in(&mut self, seconds: f64) {
        let seconds = Invalid::unless_within("lead_in", seconds, 0.0..=3600.0);
        self.lead_in = seconds.or_report("Conductor").unwrap_or(self.lead_in);
    }

    #[func]
    pub fn get_rate(&self) -> f64 {
        self.transport.rate()
    }

    #[func]
    pub fn set_rate(&mut self, rate: f64) {
        let outcome = self.transport.set_rate(rate);
        if outcome.or_report("Conductor").is_some() {
            self.follow.set_rate(rate);
        }
    }

    #[func]
    pub fn get_audio_offset(&self) -> f64 {
        self.transport.offset()
    }

    #[func]
    pub fn set_audio_offset(&mut self, seconds: f64) {
        self.transport.set_offset(seconds).or_report("Conductor");
    }

    #[func]
    fn set_volume_db(&mut self, volume_db: f64) {
        let volume_db = check_volume(volume_db).or_report("Conductor");
        self.volume_db = volume_db.unwrap_or(self.volume_db);
        self.route_tap();
    }

    #[func]
    fn set_bus(&mut self, bus: StringName) {
        self.bus = bus;
        self.route_tap();
    }
}

/// Minus infinity is allowed: it is what `linear_to_db(0)` gives.
fn check_volume(volume_db: f64) -> Result<f64, Invalid> {
    Invalid::unless_within("volume_db", volume_db, f64::NEG_INFINITY..=80.0)
}
