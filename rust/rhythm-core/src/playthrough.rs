//! One song being played, with its charts and its players.
//!
//! Commands go in, and one stream of [`Event`]s comes out in order of time. A command takes effect
//! at once and queues its events. What time brings is worked out only when that queue is empty, one
//! moment at a time, so whatever a handler does is in force for the very next event.
//!
//! A [`Handle`] shares a playthrough, and delivers its events with no lock held.

mod charts;
mod clicks;
mod event;
mod follow;
mod games;
mod handle;
mod lanes;
mod order;
mod pauses;
mod player;
mod preview;
mod replays;
mod scripting;
mod song;
mod sounds;
mod tempo;

use std::collections::VecDeque;

use crate::judge::{BEFORE_ALL, Micros};
use crate::playback::{Source, Transport};
use crate::schedule::Ticks;
use crate::tempo::TempoMap;
use event::Queued;
use follow::Follow;
use order::{Heard, Reach};
use pauses::Pauses;
use sounds::Faders;

pub use charts::{ChartSupply, LiveChart};
pub use clicks::SongSettings;
pub use event::{Event, Interruption};
pub use follow::{OwnPlayer, PlayerStatus};
pub use handle::Handle;
pub use lanes::{Aim, Control};
pub use pauses::Start;
pub use player::{Player, PlayerSettings, RulesSupply};
pub use sounds::SoundSupply;

/// The caller's name for the song, a chart or a player. Each event says whose it is.
pub type Id = i64;

/// What a playthrough needs from the engine around it.
pub trait Host: Clone + Send + 'static {
    /// Where its music comes from.
    type Source: Source;

    /// The clock by which mixes and inputs are dated, in seconds.
    fn system_time(&self) -> f64;

    /// The number of the frame under way.
    fn frame(&self) -> u64;

    /// When the input that is being handled happened. None if a script made it up.
    fn input_time(&self) -> Option<f64>;

    /// The system time before which all input has been handled.
    fn input_handled_until(&self) -> Option<f64>;

    /// How many keys, buttons and fingers have gone down so far.
    fn press_count(&self) -> u64;

    /// Runs an event's handlers, which may give any command.
    fn emit(&self, owner: Id, event: Event);
}

/// A song, the charts that are played to it, and the players of each chart.
pub struct Playthrough<H: Host> {
    /// The song seconds before its starting point at which a song begins.
    pub lead_in: f64,
    host: H,
    id: Id,
    /// It holds the tempo map, on which every chart is played while the song is under way.
    transport: Transport<H::Source>,
    /// The speed that the game chose. A replay may play the song at another.
    chosen_rate: f64,
    faders: Faders,
    ticks: Ticks,
    charts: Vec<LiveChart>,
    players: Vec<Player>,
    follow: Option<Follow>,
    pauses: Pauses,
    queue: VecDeque<(Id, Queued)>,
    /// The system time of the transport's readings.
    clock_read_at: f64,
    heard: Heard,
    /// The song time that the events have come to.
    announced: Micros,
    /// The frame in which a sound was last scheduled.
    sound_frame: u64,
    has_song_ended: bool,
    was_stalled: bool,
    /// Set while an editor shows a chart on this song.
    tempo_before_preview: Option<TempoMap>,
}

impl<H: Host> Playthrough<H> {
    /// A stopped song with no charts, whose own events are those of `id`.
    pub fn new(host: H, id: Id) -> Self {
        Self {
            lead_in: 0.0,
            host,
            id,
            transport: Transport::default(),
            chosen_rate: 1.0,
            faders: Faders::new(),
            ticks: Ticks::default(),
            charts: Vec::new(),
            players: Vec::new(),
            follow: None,
            pauses: Pauses::default(),
            queue: VecDeque::new(),
            clock_read_at: 0.0,
            heard: Heard::default(),
            announced: BEFORE_ALL,
            sound_frame: 0,
            has_song_ended: false,
            was_stalled: false,
            tempo_before_preview: None,
        }
    }

    /// The song's settings, and its readings as of the last look at the clock.
    pub fn transport(&self) -> &Transport<H::Source> {
        &self.transport
    }

    /// Whether an event of the song, a chart or a player waits to be delivered.
    pub fn has_event_for(&self, owner: Id) -> bool {
        self.queue.iter().any(|(id, _)| *id == owner)
    }

    fn announce(&mut self, owner: Id, event: Event) {
        self.queue.push_back((owner, Queued::Ready(event)));
    }
}
