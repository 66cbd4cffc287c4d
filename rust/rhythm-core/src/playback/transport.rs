//! The game's half: play, pause, seek, loop, and what is being heard.

use std::ops::RangeInclusive;

use super::link::{self, Command, Loop, Report, TransportEnd};
use super::sounds::{Samples, SoundList};
use super::spares::Spares;
use super::timeline::{Timeline, Turn, TurnKind};
use super::{Mixer, RATE_RANGE, Source};
use crate::Invalid;
use crate::clock::{DeviceClock, Health};
use crate::tempo::{BEAT_RANGE, TIME_RANGE, TempoMap};

const OFFSET_RANGE: RangeInclusive<f64> = -10.0..=10.0;
const SHORTEST_LOOP: f64 = 0.02;
/// A sound that is due within this is sent to the mixer at once, not with the next frame.
const URGENT: f64 = 0.5;

/// Whether song time passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum State {
    /// There is no song.
    #[default]
    Stopped,
    /// It passes, or is about to.
    Playing,
    /// It stands still.
    Paused,
}

/// Controls a [`Mixer`]. Its readings are those of the last [`listen`](Self::listen).
pub struct Transport<F: Source> {
    link: Option<TransportEnd<F::Song>>,
    clock: DeviceClock,
    /// The output time being heard, less the offset.
    heard: f64,
    mix_rate: f64,
    source: Option<F>,
    tempo: TempoMap,
    rate: f64,
    offset: f64,
    state: State,
    timeline: Timeline,
    /// Counts loads, and runs, so that reports of earlier ones can be told.
    take: u32,
    epoch: u32,
    count_in_until: f64,
    is_nudging: bool,
    loop_beats: Option<[f64; 2]>,
    loop_serial: u32,
    spares: Spares<F>,
    sounds: SoundList,
}

impl<F: Source> Default for Transport<F> {
    fn default() -> Self {
        Self {
            link: None,
            clock: DeviceClock::default(),
            heard: 0.0,
            mix_rate: 44_100.0,
            source: None,
            tempo: TempoMap::default(),
            rate: 1.0,
            offset: 0.0,
            state: State::Stopped,
            timeline: Timeline::new(0.0),
            take: 0,
            epoch: 0,
            count_in_until: f64::MIN,
            is_nudging: false,
            loop_beats: None,
            loop_serial: 0,
            spares: Spares::default(),
            sounds: SoundList::default(),
        }
    }
}

/// Readings.
impl<F: Source> Transport<F> {
    /// Takes in the mixer's news, and works out what is heard at `system_time`.
    pub fn listen(&mut self, system_time: f64) {
        let Some(link) = &mut self.link else { return };
        let mixed_until = link.mixed_until.get();
        while let Ok(mix) = link.mixes.pop() {
            self.clock.observe(mix);
        }
        while let Ok(report) = link.reports.pop() {
            match report {
                Report::Running { epoch, lag } if epoch == self.epoch => {
                    self.timeline.lag = Some(lag)
                }
                Report::Segment { take, segment } if take == self.take => {
                    self.timeline.push(segment);
                    self.is_nudging = false;
                }
                _ => {}
            }
        }
        if let Some(heard) = self.clock.heard(system_time, mixed_until) {
            self.heard = heard - self.offset;
            self.timeline.hear(self.heard);
        }
    }

    /// Whether song time passes.
    pub fn state(&self) -> State {
        self.state
    }

    /// The moment of the song that is being heard.
    pub fn song_time(&self) -> f64 {
        self.timeline.song_time
    }

    /// The song time as it would be without the wraps that have not been taken yet.
    pub fn unwrapped_time(&self) -> f64 {
        self.timeline
            .turns
            .iter()
            .fold(self.song_time(), |time, turn| match turn.kind {
                TurnKind::Wrapped { to } => time + turn.time - to,
                TurnKind::Ended => time,
            })
    }

    /// Whether the sound of the song time has yet to arrive, as just after a start.
    pub fn is_waiting(&self) -> bool {
        self.timeline.is_waiting
    }

    /// The real seconds left before a resumed song goes on.
    pub fn count_in(&self) -> f64 {
        (self.count_in_until - self.heard).max(0.0)
    }

    /// The oldest turn that has been heard and not taken.
    pub fn next_turn(&self) -> Option<Turn> {
        self.timeline.turns.front().copied()
    }

    /// Moves past [`next_turn`](Self::next_turn).
    pub fn take_turn(&mut self) {
        self.timeline.turns.pop_front();
    }

    /// Whether the device has stopped asking for sound.
    pub fn is_stalled(&self) -> bool {
        self.clock.is_stalled()
    }

    /// How the device is behaving.
    pub fn health(&self) -> Health {
        self.clock.health()
    }

    /// The output time at the end of what has been mixed.
    pub fn mixed_until(&self) -> f64 {
        self.link
            .as_ref()
            .map_or(0.0, |link| link.mixed_until.get())
    }

    /// The song time at [`mixed_until`](Self::mixed_until), if it is running and settled.
    pub fn mixed_time(&self, mixed_until: f64) -> Option<f64> {
        self.timeline
            .mixed_time(mixed_until)
            .filter(|_| !self.is_nudging)
    }
}

/// Playing and stopping.
impl<F: Source> Transport<F> {
    /// Makes the mixer for an audio thread to call. A song in progress goes on where it was.
    pub fn connect(&mut self, mix_rate: f64) -> Mixer<F::Song> {
        let (ours, theirs) = link::pair();
        self.disconnect();
        (self.link, self.mix_rate) = (Some(ours), mix_rate);
        self.set_metronome(self.has_metronome());
        self.send(Command::Rate(self.rate));
        self.seek(self.song_time());
        self.send_loop();
        Mixer::new(theirs, mix_rate)
    }

    /// Lets go of the mixer. Song time stands still until there is another.
    pub fn disconnect(&mut self) {
        (self.link, self.clock, self.spares) = Default::default();
        (self.heard, self.count_in_until) = (-self.offset, f64::MIN);
    }

    /// Plays from a song time, which may be negative.
    pub fn play(&mut self, time: f64) {
        self.state = State::Playing;
        self.seek(time);
    }

    /// Plays in silence, as if `time` had been mixed at `output_time`.
    pub fn play_since(&mut self, time: f64, output_time: f64) {
        self.state = State::Playing;
        self.load(time);
        self.send(Command::RunSince {
            epoch: self.epoch,
            output_time,
        });
    }

    /// Jumps to a song time, and neither starts nor pauses.
    pub fn seek(&mut self, time: f64) {
        self.load(time);
        if self.state == State::Playing {
            self.send(Command::Run {
                epoch: self.epoch,
                run_time: 0.0,
                output_time: 0.0,
            });
        }
    }

    /// Moves a silent song's time. If that is backwards, it stands still until it is reached again.
    pub fn nudge(&mut self, seconds: f64) {
        self.is_nudging = true;
        self.send(Command::Nudge(seconds));
    }

    /// Holds a playing song at what was last heard.
    pub fn pause(&mut self) {
        (self.state, self.count_in_until) = (State::Paused, f64::MIN);
        self.epoch += 1;
        self.timeline.halt();
        self.send(Command::Halt);
    }

    /// Lets a paused song go on after `count_in` real seconds.
    pub fn resume(&mut self, count_in: f64) {
        (self.state, self.count_in_until) = (State::Playing, self.heard + count_in);
        self.send(Command::Run {
            epoch: self.epoch,
            run_time: self.timeline.run_time,
            output_time: self.count_in_until,
        });
    }

    /// Ends the song and its sounds, and goes back to time 0.
    pub fn stop(&mut self) {
        self.state = State::Stopped;
        self.sounds.clear();
        self.load(0.0);
    }

    /// Keeps the mixer supplied. Call it once a frame.
    pub fn maintain(&mut self) {
        self.send_sounds();
        self.supply();
    }

    fn supply(&mut self) {
        let (looped, is_stopped) = (self.looped(), self.state == State::Stopped);
        let Some(link) = &mut self.link else { return };
        link.flush();
        if let (Some(source), Some(looped), false) = (&self.source, looped, is_stopped) {
            self.spares
                .refill(&mut link.spares, source, looped, self.rate);
        }
    }

    fn load(&mut self, time: f64) {
        (self.take, self.epoch) = (self.take + 1, self.epoch + 1);
        (self.timeline, self.count_in_until) = (Timeline::new(time), f64::MIN);
        let source = self
            .source
            .as_ref()
            .filter(|_| self.state != State::Stopped && self.link.is_some());
        let song = source.map(|source| source.open(time.max(0.0)));
        if matches!(song, Some(None)) {
            self.timeline.turns.push_back(Turn {
                time,
                kind: TurnKind::Ended,
            });
        }
        self.send(Command::Load {
            take: self.take,
            song: song.flatten(),
            time,
        });
        self.sounds.outdate();
        self.maintain();
    }

    fn send(&mut self, command: Command<F::Song>) {
        if let Some(link) = &mut self.link {
            link.send(command);
        }
    }
}

/// Settings.
impl<F: Source> Transport<F> {
    /// Sets what the next start or seek plays.
    pub fn set_source(&mut self, source: Option<F>) {
        self.source = source;
        self.send_loop();
    }

    /// Where the beats are.
    pub fn tempo(&self) -> &TempoMap {
        &self.tempo
    }

    /// Moves the metronome and the loop. The audio is untouched.
    pub fn set_tempo(&mut self, tempo: TempoMap) {
        let old_loop = self.loop_times();
        self.tempo = tempo;
        self.follow_tempo(old_loop);
    }

    /// Sets the tempo from a beat on, without the cost of a new map.
    pub fn change_tempo(&mut self, beat: f64, bpm: f64) -> Result<(), Invalid> {
        let old_loop = self.loop_times();
        self.tempo.set_tempo_from(beat, bpm)?;
        self.follow_tempo(old_loop);
        Ok(())
    }

    fn follow_tempo(&mut self, old_loop: Option<[f64; 2]>) {
        self.sounds.outdate();
        if self.loop_times() != old_loop {
            self.send_loop();
        }
        self.send_sounds();
    }

    /// The song's speed.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Changes speed and pitch together.
    pub fn set_rate(&mut self, rate: f64) -> Result<(), Invalid> {
        self.rate = Invalid::unless_within("rate", rate, RATE_RANGE)?;
        self.send(Command::Rate(rate));
        Ok(())
    }

    /// The real seconds by which sound arrives later than the driver says.
    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// Sets [`offset`](Self::offset), which moves song time at once.
    pub fn set_offset(&mut self, offset: f64) -> Result<(), Invalid> {
        self.offset = Invalid::unless_within("audio_offset", offset, OFFSET_RANGE)?;
        Ok(())
    }

    /// The beats between which the song repeats.
    pub fn loop_beats(&self) -> Option<[f64; 2]> {
        self.loop_beats
    }

    /// The song times between which the song repeats.
    pub fn loop_times(&self) -> Option<[f64; 2]> {
        let [start, end] = self.loop_beats?.map(|beat| self.tempo.beat_to_time(beat));
        Some([start, end.max(start + SHORTEST_LOOP)])
    }

    /// Repeats the song between two beats, or ceases to.
    pub fn set_loop(&mut self, beats: Option<[f64; 2]>) -> Result<(), Invalid> {
        if let Some([from, to]) = beats {
            let time_of = |name, beat| {
                Invalid::unless_within(name, beat, BEAT_RANGE)
                    .map(|beat| self.tempo.beat_to_time(beat))
            };
            let start = Invalid::unless_within(
                "the loop's start",
                time_of("from_beat", from)?,
                TIME_RANGE,
            )?;
            if time_of("to_beat", to)? - start < SHORTEST_LOOP {
                return Err(Invalid(format!(
                    "to_beat must be at least {SHORTEST_LOOP} s after from_beat"
                )));
            }
        }
        self.loop_beats = beats;
        self.send_loop();
        self.maintain();
        Ok(())
    }

    /// Whether a click marks each beat.
    pub fn has_metronome(&self) -> bool {
        self.sounds.has_metronome()
    }

    /// Sets [`has_metronome`](Self::has_metronome).
    pub fn set_metronome(&mut self, is_on: bool) {
        self.sounds.set_metronome(is_on, self.mix_rate);
    }

    /// Plays a sound each time that the song passes `time`.
    pub fn schedule(&mut self, samples: Samples, time: f64, gain: f32) {
        self.sounds.add(samples, time, gain);
        if (time - self.song_time()).abs() < (URGENT + self.offset.abs()) * self.rate {
            self.send_sounds();
        }
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    pub fn clear_sounds(&mut self) {
        self.sounds.clear();
    }

    fn looped(&self) -> Option<Loop> {
        self.loop_times().map(|[start, end]| Loop {
            serial: self.loop_serial,
            start,
            end,
        })
    }

    fn send_loop(&mut self) {
        self.loop_serial += 1;
        // The mixer wraps at once if it is past the end, so the spare goes first.
        self.supply();
        self.send(Command::Loop {
            serial: self.loop_serial,
            looped: self.looped(),
        });
        self.sounds.outdate();
    }

    fn send_sounds(&mut self) {
        if self.state != State::Stopped
            && let Some(near) = self
                .sounds
                .update(self.song_time(), &self.tempo, self.looped())
        {
            self.send(Command::Sounds(near));
        }
    }
}
