//! `ChartPlayer`: which notes and cues are due.

mod cues;
mod notes;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playthrough::{ChartSupply, Id, LiveChart, Playthrough, Start};
use rhythm_core::tempo::TIME_RANGE;

use crate::audio::sound_supply;
use crate::chart::RhythmChart;
use crate::conductor::Conductor;
use crate::link::{Link, unbound};
use crate::playthrough::{Godot, Song, check_thread, id_of, object_of, wake};
use crate::report::{self, OrReport};

const CONDUCTOR: &str = "ChartPlayer.conductor";

/// Plays a [RhythmChart] on a [Conductor], and tells your scene which notes and cues are due.
///
/// Make something for each note on [signal note_appeared], and place it every frame by
/// [method get_progress]. Wire a [Judge] to it to take the player's input.
///
/// It plays a private copy of the chart, so nothing that happens in play changes the resource. A
/// note's index never changes during play.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ChartPlayer {
    /// The node that plays the music and keeps the time.
    #[export]
    #[var(rename = conductor, get = get_conductor, set = set_conductor)]
    conductor_property: PhantomVar<Option<Gd<Conductor>>>,
    /// What to play. Setting it ends the notes of a chart that is playing, until the next
    /// [method play].
    #[export]
    #[var(set)]
    pub chart: Option<Gd<RhythmChart>>,
    /// The song seconds for which a note is in view before it is due. Less makes notes faster.
    #[export(range = (0.1, 10.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    lead_time: PhantomVar<f64>,
    /// Makes notes travel evenly, whatever scroll speeds the chart has. Judging is the same either way.
    #[export]
    #[var(get, set)]
    ignore_scroll_speeds: PhantomVar<bool>,
    /// Plays when the node is ready. The song waits at its start until the scene's first, slow
    /// frames are over, so that the first note is seen to travel its whole way.
    #[export]
    autoplay: bool,

    #[init(val = id_of(&base.to_init_gd()))]
    pub id: Id,
    /// The conductor's, or a silent one of its own. Its judges share this handle.
    #[init(val = Song::with_chart(Godot, id_of(&base.to_init_gd())))]
    pub song: Song,
    conductor: Link<Conductor>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ChartPlayer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            // The tree is busy, so the signals wait for the next frame.
            NodeNotification::READY if self.autoplay && !Engine::singleton().is_editor_hint() => {
                if let Some(play) = self.prepare(0.0, Start::AfterSlowFrames) {
                    self.song.with(play);
                }
            }
            NodeNotification::PREDELETE => {
                if self.is_live() {
                    wake(self.song.with(|song| song.player_ids(self.id)));
                }
                self.song.move_chart(self.id, None);
            }
            NodeNotification::INTERNAL_PROCESS => {
                self.base_mut().set_process_internal(false);
                if self.conductor.was_freed() {
                    if self.is_live() {
                        self.conductor.require(CONDUCTOR);
                    }
                    self.song.move_chart(self.id, None);
                    self.tell_of_change();
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let conductor = self.get_conductor();
        let starts_without_chart =
            !self.autoplay && conductor.as_ref().is_some_and(|node| node.bind().autoplay);
        report::warnings([
            (
                conductor.is_none(),
                "Set Conductor to the Conductor node that plays the music.",
            ),
            (
                self.chart.is_none(),
                "Set Chart to an .rchart file, unless a script gives it one.",
            ),
            (
                starts_without_chart,
                "Turn Autoplay on here and off in the Conductor, so that it gets the chart's audio and tempo.",
            ),
        ])
    }
}

#[godot_api]
impl ChartPlayer {
    /// A note comes into view: [member lead_time] before it is due, unless the chart has scroll speeds.
    #[signal]
    fn note_appeared(note_index: i64);
    /// A note is due.
    #[signal]
    fn note_reached(note_index: i64);
    /// The song started, stopped, jumped or looped: remove the notes that you show. Those that are
    /// in view now will appear again.
    #[signal]
    pub fn notes_cleared();
    /// A cue comes into view, as far ahead as a note does. See [method get_cue].
    #[signal]
    fn cue_appeared(cue_index: i64);
    /// A cue of the chart is due.
    #[signal]
    fn cue_reached(cue_name: StringName, data: VarDictionary);
    /// The last note and cue have passed.
    #[signal]
    fn finished();

    /// Gives the chart's audio, stems and tempo to the conductor and starts it, early enough for the first
    /// note from the song time `from` on to travel its whole way. A chart without audio leaves the
    /// conductor its own stream. Pause, seek and stop with the [Conductor].
    #[func(gd_self)]
    fn play(mut this: Gd<Self>, #[opt(default = 0.0)] from: f64) {
        let (song, play) = {
            let mut this = this.bind_mut();
            (this.song.clone(), this.prepare(from, Start::Now))
        };
        if let Some(play) = play {
            song.run(play);
        }
    }

    #[func]
    pub fn get_conductor(&self) -> Option<Gd<Conductor>> {
        self.conductor.get()
    }

    #[func]
    fn set_conductor(&mut self, conductor: Option<Gd<Conductor>>) {
        let is_new = self.get_conductor() != conductor || self.conductor.was_freed();
        let song = conductor.as_ref().map(|node| node.bind().song.clone());
        self.conductor.set(conductor);
        if is_new {
            self.song.move_chart(self.id, song.as_ref());
            self.tell_of_change();
        }
    }

    #[func]
    fn set_chart(&mut self, chart: Option<Gd<RhythmChart>>) {
        let supply = chart.as_ref().map(id_of).map(|id| -> ChartSupply {
            Box::new(move || Some(object_of::<RhythmChart>(id)?.bind().core()))
        });
        let sounds = chart.as_ref().map(id_of).map(|id| {
            sound_supply("the chart's sound", move |name| {
                object_of::<RhythmChart>(id).map_or(Ok(None), |chart| chart.bind().load_sound(name))
            })
        });
        self.chart = chart;
        self.song.with(|song| {
            song.set_chart(self.id, supply);
            song.set_chart_sounds(self.id, sounds);
        });
        self.tell_of_change();
    }

    #[func]
    pub fn get_lead_time(&self) -> f64 {
        self.live(|chart| chart.feed.lead_time)
    }

    #[func]
    fn set_lead_time(&mut self, seconds: f64) {
        let seconds =
            Invalid::unless_within("lead_time", seconds, 0.0..=3600.0).or_report("ChartPlayer");
        if let Some(seconds) = seconds {
            // Progress is a share of the lead time, which therefore cannot be nothing at all.
            self.live(|chart| chart.feed.lead_time = seconds.max(1e-6));
        }
    }

    #[func]
    fn get_ignore_scroll_speeds(&self) -> bool {
        self.live(|chart| chart.feed.ignores_scroll_speeds)
    }

    #[func]
    fn set_ignore_scroll_speeds(&mut self, ignore: bool) {
        self.live(|chart| chart.feed.ignores_scroll_speeds = ignore);
    }
}

impl ChartPlayer {
    fn live<T: Default>(&self, act: impl FnOnce(&mut LiveChart) -> T) -> T {
        self.song
            .with(|song| song.chart(self.id).map(act).unwrap_or_default())
    }

    fn is_live(&self) -> bool {
        self.live(|chart| chart.is_live())
    }

    /// Gives the conductor the chart's audio, and makes the command that starts the song.
    fn prepare(
        &mut self,
        from: f64,
        start: Start,
    ) -> Option<impl FnOnce(&mut Playthrough<Godot>) + use<>> {
        let mut conductor = self.conductor.require(CONDUCTOR)?;
        let no_chart = || Invalid("there is no chart: set it to a RhythmChart".into());
        let chart = check_thread(self)
            .and(Invalid::unless_within("from", from, TIME_RANGE))
            .and(self.chart.clone().ok_or_else(no_chart))
            .or_report("ChartPlayer.play")?;
        let stream = chart.bind().get_stream();
        let has_audio = stream.is_some() || !chart.bind().core().info.audio.is_empty();
        let mut conductor = conductor.bind_mut();
        conductor.load_music(stream, has_audio);
        conductor.load_stems(chart.bind().load_stems());
        let (id, music) = (self.id, conductor.music());
        Some(move |song: &mut Playthrough<Godot>| song.play_chart(id, music, from, start))
    }

    /// Follows up a new chart or conductor, which ends the notes of a song that may play on.
    fn tell_of_change(&mut self) {
        self.base_mut().update_configuration_warnings();
        let (song, id) = (self.song.clone(), self.id);
        // Others' signals may be waiting for a tree that is not busy, as it is while a scene loads.
        if song.with(|song| song.has_event_for(id)) && check_thread(self).is_ok() {
            unbound(self, |_| song.deliver_queued());
        }
    }
}
