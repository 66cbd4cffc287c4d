//! `Conductor`: the music and its clock.

mod controls;
mod device;
mod follow;
mod frames;
mod music;
mod tempo;

use godot::classes::notify::NodeNotification;
use godot::classes::{AudioServer, AudioStream, AudioStreamPlayer, Engine};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use rhythm_core::Invalid;
use rhythm_core::playback::State;
use rhythm_core::playthrough::{Playthrough, Start};
use rhythm_core::tempo::{TempoChange, TempoMap};

use crate::audio::{Clips, SoundCache, Tap};
use crate::chart::check_meter;
use crate::data::ScriptDictionary;
use crate::link::Link;
use crate::playthrough::{Godot, Song, id_of, wake};
use crate::report::{self, OrReport};
use device::Device;
use follow::FollowedPlayer;
use frames::Frames;
use music::OfChart;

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
    /// More tracks of the music, by name, such as `{"vocals": stream}`. They play in step with
    /// [member stream] from the next [method play], and each has a [method set_stem_volume]. A
    /// chart's stems are added to them.
    #[var(get, set, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "4:;24/17:AudioStream")]
    stems: PhantomVar<ScriptDictionary>,
    /// Your own player to keep time with, in place of [member stream]. Starting, pausing, seeking
    /// or stopping either node does the same to the other. Only [member stream] loops, jumps and
    /// resumes on the exact sample, has [member stems] and can [member keep_pitch].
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
    #[var(get, set)]
    lead_in: PhantomVar<f64>,
    /// The song's speed, from 0.05 to 8. Its pitch changes with it, unless [member keep_pitch] is on.
    #[export(range = (0.25, 2.0, 0.01, or_greater, or_less))]
    #[var(get, set)]
    rate: PhantomVar<f64>,
    /// Keeps the music's pitch at any [member rate] up to 4, as a practice mode wants. It costs
    /// about a tenth of a core, and a change of a stem's volume is heard some 0.2 s later. Turning
    /// it on or off in mid-song leaves a short gap.
    #[export]
    #[var(get, set)]
    keep_pitch: PhantomVar<bool>,
    /// How much later than the picture the sound arrives, in real seconds. Raising it makes the
    /// song time, and so the notes, later. A [Calibrator] measures it.
    #[export(range = (-0.2, 0.8, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(get, set)]
    audio_offset: PhantomVar<f64>,
    /// Pauses the song while the window has no focus. See [signal interrupted].
    #[export]
    #[init(val = true)]
    pub pause_on_focus_loss: bool,
    /// The volume of [member stream], the stems, the metronome and the sounds.
    #[export(range = (-80.0, 24.0, 0.1, suffix = "dB"))]
    #[var(set)]
    volume_db: f64,
    /// The audio bus that they play on.
    #[export]
    #[var(set)]
    #[init(val = "Master".into())]
    bus: StringName,

    #[init(val = Song::new(Godot, id_of(&base.to_init_gd())))]
    pub song: Song,
    stem_table: ScriptDictionary,
    of_chart: OfChart,
    sounds: SoundCache,
    clips: Clips,
    follow: Link<AudioStreamPlayer>,
    tap: Option<Tap>,
    device: Device,
    frames: Option<Frames>,
    base: Base<Node>,
}

#[godot_api]
impl INode for Conductor {
    // Notifications, so that a script on the node can have its own `_ready`. The tree is busy
    // during one, so the signals that follow from it wait for the next frame.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::EXIT_TREE => {
                self.leave_frames();
                self.close_tap();
            }
            NodeNotification::PREDELETE => wake(self.song.with(|song| song.chart_ids())),
            _ if Engine::singleton().is_editor_hint() => {}
            NodeNotification::POST_ENTER_TREE => {
                let is_paused = !self.base().can_process();
                self.song.with(|song| song.note_game_paused(is_paused));
                self.open_tap();
            }
            NodeNotification::READY if self.autoplay && self.state() == State::Stopped => {
                let music = self.music();
                self.song
                    .with(|song| song.play(music, 0.0, Start::AfterSlowFrames));
            }
            NodeNotification::PAUSED => self.song.with(|song| song.set_game_paused(true)),
            NodeNotification::UNPAUSED => self.song.with(|song| song.set_game_paused(false)),
            NodeNotification::WM_WINDOW_FOCUS_OUT | NodeNotification::APPLICATION_FOCUS_OUT
                if self.pause_on_focus_loss =>
            {
                self.song.with(Playthrough::lose_focus);
            }
            NodeNotification::WM_WINDOW_FOCUS_IN | NodeNotification::APPLICATION_FOCUS_IN => {
                self.song.with(Playthrough::regain_focus);
            }
            NodeNotification::APPLICATION_PAUSED => self.song.with(Playthrough::suspend),
            _ => {}
        }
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
    /// The jump of [method jump_at] was heard.
    #[signal]
    fn jumped();
    /// The end of the stream was heard. The clock runs on until [method stop].
    #[signal]
    fn finished();
    /// The song was paused, by [method pause], the scene tree or an interruption. For those two it
    /// comes with the next frame, when a handler may change the tree.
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
    fn get_stems(&self) -> ScriptDictionary {
        self.stem_table.clone()
    }

    #[func]
    fn set_stems(&mut self, stems: ScriptDictionary) {
        self.stem_table = stems;
    }

    #[func]
    pub fn get_follow(&self) -> Option<Gd<AudioStreamPlayer>> {
        self.follow.get()
    }

    #[func]
    pub fn set_follow(&mut self, player: Option<Gd<AudioStreamPlayer>>) {
        let is_editor = Engine::singleton().is_editor_hint();
        let followed = player.as_ref().filter(|_| !is_editor).map(id_of);
        self.song
            .with(|song| song.follow(followed.map(|id| Box::new(FollowedPlayer(id)) as _)));
        self.follow.set(player);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_bpm(&self) -> f64 {
        self.read_tempo(|tempo, beat| tempo.bpm_at(beat))
    }

    #[func]
    fn set_bpm(&mut self, bpm: f64) {
        self.retime(|old| {
            let meter = Some(old.beats_per_bar_at(0.0));
            let steady = TempoMap::steady(bpm, old.timing().first_beat)?;
            steady.edited(|timing| timing.changes[0].beats_per_bar = meter)
        });
    }

    #[func]
    fn get_first_beat(&self) -> f64 {
        self.read_tempo(|tempo, _| tempo.timing().first_beat)
    }

    #[func]
    fn set_first_beat(&mut self, song_time: f64) {
        self.retime(|old| old.edited(|timing| timing.first_beat = song_time));
    }

    #[func]
    fn get_beats_per_bar(&self) -> i64 {
        self.read_tempo(|tempo, beat| tempo.beats_per_bar_at(beat).into())
    }

    #[func]
    fn set_beats_per_bar(&mut self, beats: i64) {
        self.retime(|old| {
            old.with_change(TempoChange {
                beat: 0.0,
                bpm: old.bpm_at(0.0),
                beats_per_bar: Some(check_meter(beats)?),
            })
        });
    }

    #[func]
    pub fn get_metronome(&self) -> bool {
        self.song.with(|song| song.transport().has_metronome())
    }

    #[func]
    pub fn set_metronome(&mut self, is_on: bool) {
        self.song.with(|song| song.set_metronome(is_on));
    }

    #[func]
    fn get_lead_in(&self) -> f64 {
        self.song.with(|song| song.lead_in)
    }

    #[func]
    fn set_lead_in(&mut self, seconds: f64) {
        let seconds = Invalid::unless_within("lead_in", seconds, 0.0..=3600.0);
        if let Some(seconds) = seconds.or_report("Conductor") {
            self.song.with(|song| song.lead_in = seconds);
        }
    }

    #[func]
    pub fn get_rate(&self) -> f64 {
        self.song.with(|song| song.transport().rate())
    }

    #[func]
    pub fn set_rate(&mut self, rate: f64) {
        self.song
            .with(|song| song.set_rate(rate))
            .or_report("Conductor");
    }

    #[func]
    fn get_keep_pitch(&self) -> bool {
        self.song.with(|song| song.transport().keeps_pitch())
    }

    #[func]
    fn set_keep_pitch(&mut self, keeps_pitch: bool) {
        self.song.with(|song| song.set_keeps_pitch(keeps_pitch));
    }

    #[func]
    pub fn get_audio_offset(&self) -> f64 {
        self.song.with(|song| song.transport().offset())
    }

    #[func]
    pub fn set_audio_offset(&mut self, seconds: f64) {
        self.song
            .with(|song| song.set_audio_offset(seconds))
            .or_report("Conductor");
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
