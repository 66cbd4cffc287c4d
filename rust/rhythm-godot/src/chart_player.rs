//! `ChartPlayer`: which notes and cues are due.

mod feed;
mod notes;

use std::sync::Arc;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::Chart;
use rhythm_core::schedule::Feed;
use rhythm_core::tempo::TIME_RANGE;

use crate::chart::RhythmChart;
use crate::conductor::{Conductor, Notice, StartUp};
use crate::generation::Generation;
use crate::judge::Judge;
use crate::link::{Dependents, Link, unbound};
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
    chart: Option<Gd<RhythmChart>>,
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

    pub judges: Dependents<Judge>,
    conductor: Link<Conductor>,
    /// The resource's chart when the copy was taken.
    source: Arc<Chart>,
    copy: Arc<Chart>,
    #[init(val = Feed::new(1.5))]
    feed: Feed,
    /// The song time before which the notes are over or were skipped.
    passed: Option<f64>,
    /// Whether its song is under way, paused or not.
    is_live: bool,
    has_played: bool,
    generation: Generation,
    base: Base<Node>,
}

#[godot_api]
impl INode for ChartPlayer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if self.autoplay && !Engine::singleton().is_editor_hint() => {
                unbound(self, |this| {
                    Self::start(this, 0.0, Some(StartUp::default()))
                });
            }
            NodeNotification::PREDELETE => self.judges.wake(),
            NodeNotification::INTERNAL_PROCESS => {
                self.base_mut().set_process_internal(false);
                if self.is_live && self.conductor.require(CONDUCTOR).is_none() {
                    self.leave_song(|_| {});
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
    /// A cue of the chart is due.
    #[signal]
    fn cue_reached(cue_name: StringName, data: VarDictionary);
    /// The last note and cue have passed.
    #[signal]
    fn finished();

    /// Gives the chart's audio and tempo to the conductor and starts it, early enough for the first
    /// note from the song time `from` on to travel its whole way. A chart without audio leaves the
    /// conductor its own stream. Pause, seek and stop with the [Conductor].
    #[func(gd_self)]
    fn play(this: Gd<Self>, #[opt(default = 0.0)] from: f64) {
        Self::start(this, from, None);
    }

    #[func]
    pub fn get_conductor(&self) -> Option<Gd<Conductor>> {
        self.conductor.get()
    }

    #[func]
    fn set_conductor(&mut self, conductor: Option<Gd<Conductor>>) {
        let (this, old) = (self.to_gd(), self.get_conductor());
        if old == conductor {
            return self.conductor.set(conductor);
        }
        if let Some(mut old) = old {
            old.bind_mut().players.remove(&this);
        }
        if let Some(mut new) = conductor.clone() {
            new.bind_mut().players.add(&this);
        }
        self.leave_song(|this| this.conductor.set(conductor));
    }

    #[func]
    fn set_chart(&mut self, chart: Option<Gd<RhythmChart>>) {
        self.leave_song(|this| {
            this.chart = chart;
            this.take_copy();
            for mut judge in this.judges.each() {
                judge.bind_mut().forget_game();
            }
        });
    }

    #[func]
    pub fn get_lead_time(&self) -> f64 {
        self.feed.lead_time
    }

    #[func]
    fn set_lead_time(&mut self, seconds: f64) {
        let seconds =
            Invalid::unless_within("lead_time", seconds, 0.0..=3600.0).or_report("ChartPlayer");
        // Progress is a share of the lead time, which therefore cannot be nothing at all.
        self.feed.lead_time = seconds.map_or(self.feed.lead_time, |seconds| seconds.max(1e-6));
    }

    #[func]
    fn get_ignore_scroll_speeds(&self) -> bool {
        self.feed.ignores_scroll_speeds
    }

    #[func]
    fn set_ignore_scroll_speeds(&mut self, ignore: bool) {
        self.feed.ignores_scroll_speeds = ignore;
    }
}

impl ChartPlayer {
    fn start(mut this: Gd<Self>, from: f64, start_up: Option<StartUp>) {
        let Some(mut conductor) = this.bind_mut().conductor.require(CONDUCTOR) else {
            return;
        };
        let chart = this
            .bind()
            .chart
            .clone()
            .ok_or_else(|| Invalid("there is no chart: set it to a RhythmChart".into()));
        let checked = Invalid::unless_within("from", from, TIME_RANGE).and(chart);
        let Some(chart) = checked.or_report("ChartPlayer.play") else {
            return;
        };

        let (tempo, stream) = (chart.bind().core().tempo.clone(), chart.bind().get_stream());
        let (from, lead_in) = {
            let mut conductor = conductor.bind_mut();
            let has_audio = stream.is_some() || !chart.bind().core().info.audio.is_empty();
            conductor.load_music(stream, has_audio);
            conductor.load_tempo(tempo.clone());
            (conductor.inside_loop(from), conductor.lead_in)
        };
        let start = {
            let mut this = this.bind_mut();
            this.rewind_copy(&tempo);
            this.first_appearance(from)
                .map_or(from - lead_in, |time| time.min(from - lead_in))
        };
        Conductor::start(conductor, from, start, start_up);
    }

    /// Ends the notes of a song that may play on, for a `change` of chart or conductor.
    fn leave_song(&mut self, change: impl FnOnce(&mut Self)) {
        let was_live = self.is_live;
        self.hear(&Notice::Stopped);
        change(self);
        self.base_mut().update_configuration_warnings();
        if was_live {
            self.signals().notes_cleared().emit();
        }
    }
}
