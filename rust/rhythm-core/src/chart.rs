//! A chart: notes and cues, in beats, on a tempo map.

mod attachments;
mod diff;
mod file;
mod limits;
mod live;
mod note;
mod practice;
mod scroll;
mod shape;
mod shift;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use crate::Invalid;
use crate::tempo::{Addition, BEAT_RANGE, TIME_RANGE, TempoMap};

pub use attachments::Attachment;
pub(crate) use diff::Diff;
pub use file::{EXTENSION, MAX_DATA_DEPTH, MAX_FILE_BYTES, check_file_size};
pub(crate) use limits::check_limits;
pub use live::LiveEdit;
pub use note::{Cue, Data, Extra, Note};
pub(crate) use scroll::SPEED_RANGE;
pub use scroll::ScrollSpeed;
pub use shape::{Lanes, MAX_PATH_POINTS, PathPoint};
pub use view::ChartView;

/// The most lanes that a chart may have.
pub const MAX_LANES: usize = 32;
/// The most notes that a chart may have.
pub const MAX_NOTES: usize = 1_000_000;

/// What a chart says about itself and its song. Any of it may be empty.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Info {
    /// The song's name.
    pub title: String,
    /// Who made the song.
    pub artist: String,
    /// This chart's name among the song's charts.
    pub difficulty: String,
    /// The audio file, relative to the chart.
    pub audio: String,
    /// The song time from which a menu plays a sample.
    pub preview: f64,
    /// How hard it is, on whatever scale its game uses; 0 if that is not known.
    pub level: f64,
    /// Who made the chart.
    pub charter: String,
    /// A picture for menus, relative to the chart.
    pub cover: String,
    /// The designer's own values.
    pub data: Data,
    /// The values that were set on it as on any object of the engine.
    pub metadata: Data,
    /// Audio files that play in step with the song, by name, relative to the chart.
    pub stems: BTreeMap<String, String>,
    /// Short audio files for notes and cues to play, by name, relative to the chart.
    pub sounds: BTreeMap<String, String>,
}

/// One difficulty of a song. Its notes and cues are always valid and in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    /// Its names and its audio.
    pub info: Info,
    /// Where its beats fall.
    pub tempo: TempoMap,
    lanes: usize,
    notes: Vec<Note>,
    cues: Vec<Cue>,
    scroll_speeds: Vec<ScrollSpeed>,
    /// Where the imported file had beat 0, if that was corrected. Older replays were played on it.
    source_first_beat: Option<f64>,
    longest_hold: LongestHold,
}

/// A length in beats that no note exceeds, if one is known. It is no part of what makes charts equal.
#[derive(Debug, Clone, Default)]
struct LongestHold(Option<f64>);

impl PartialEq for LongestHold {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl LongestHold {
    fn include<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        if let Some(longest) = &mut self.0 {
            *longest = (notes.into_iter().map(|note| note.length)).fold(*longest, f64::max);
        }
    }
}

impl Default for Chart {
    fn default() -> Self {
        Self {
            info: Info::default(),
            tempo: TempoMap::default(),
            lanes: 4,
            notes: Vec::new(),
            cues: Vec::new(),
            scroll_speeds: Vec::new(),
            source_first_beat: None,
            longest_hold: LongestHold::default(),
        }
    }
}

impl Chart {
    /// An empty chart.
    pub fn new(lanes: usize, tempo: TempoMap) -> Result<Self, Invalid> {
        let mut chart = Self {
            tempo,
            ..Self::default()
        };
        chart.set_lanes(lanes)?;
        Ok(chart)
    }

    /// How many lanes it has.
    pub fn lanes(&self) -> usize {
        self.lanes
    }

    /// Changes the number of lanes, unless that would leave a note outside them.
    pub fn set_lanes(&mut self, lanes: usize) -> Result<(), Invalid> {
        Invalid::unless_within("lanes", lanes, 1..=MAX_LANES)?;
        if let Some(note) = self.notes.iter().find(|note| note.lanes_needed() > lanes) {
            return Err(Invalid(format!(
                "{lanes} lanes are too few for the note in lane {} on beat {}",
                note.lane, note.beat
            )));
        }
        self.lanes = lanes;
        Ok(())
    }

    /// Replaces the tempo map, unless that would put a note or a cue outside the times allowed.
    pub fn set_tempo(&mut self, tempo: TempoMap) -> Result<(), Invalid> {
        let notes = self
            .notes
            .iter()
            .flat_map(|note| [note.beat, note.end_beat()]);
        let speeds = self.scroll_speeds.iter().map(|change| change.beat);
        let beats = notes
            .chain(
                self.cues
                    .iter()
                    .flat_map(|cue| [cue.beat, cue.beat + cue.length]),
            )
            .chain(speeds);
        let outermost = [beats.clone().reduce(f64::min), beats.reduce(f64::max)];
        for beat in outermost.into_iter().flatten() {
            check_time(&tempo, beat)?;
        }
        self.tempo = tempo;
        Ok(())
    }

    /// Adds to the tempo map, unless that would put a note or a cue outside the times allowed. Many
    /// additions, in any order, take about linear time.
    pub fn add_timing(&mut self, addition: Addition) -> Result<(), Invalid> {
        let lengths = self.notes.iter().map(|note| note.length);
        let longest = *(self.longest_hold.0).get_or_insert_with(|| lengths.fold(0.0, f64::max));
        let notes = ends(&self.notes).map(|note| note.beat.abs() + longest);
        let cues = ends(&self.cues).map(|cue| cue.beat.abs());
        let speeds = ends(&self.scroll_speeds).map(|change| change.beat.abs());
        let furthest = notes.chain(cues).chain(speeds).fold(0.0, f64::max);
        if TIME_RANGE.contains(&self.tempo.most_seconds_to(furthest, addition)) {
            return self.tempo.add(addition);
        }
        let mut tempo = self.tempo.clone();
        tempo.add(addition)?;
        self.set_tempo(tempo)
    }

    /// Passes on a lane number that this chart has.
    pub fn check_lane(&self, lane: i64) -> Result<usize, Invalid> {
        Invalid::unless_within("lane", lane, 0..=self.lanes as i64 - 1).map(|lane| lane as usize)
    }

    /// Its notes, by time.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The note at an index that a script gave.
    pub fn note(&self, index: i64) -> Result<&Note, Invalid> {
        let note = (usize::try_from(index).ok()).and_then(|index| self.notes.get(index));
        note.ok_or_else(|| {
            let count = self.notes.len();
            Invalid(format!(
                "note index {index} is out of range; the note count is {count}"
            ))
        })
    }

    /// Its cues, by time.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// Replaces all notes, given in any order.
    pub fn set_notes(&mut self, mut notes: Vec<Note>) -> Result<(), Invalid> {
        check_note_count(notes.len())?;
        for (index, note) in notes.iter().enumerate() {
            self.check_note(note)
                .map_err(|error| error.at(format!("notes[{index}]")))?;
        }
        notes.sort_by(Note::order);
        self.longest_hold.include(&notes);
        self.notes = notes;
        Ok(())
    }

    /// Replaces all cues, given in any order.
    pub(crate) fn set_cues(&mut self, mut cues: Vec<Cue>) -> Result<(), Invalid> {
        for (index, cue) in cues.iter().enumerate() {
            self.check_cue(cue)
                .map_err(|error| error.at(format!("cues[{index}]")))?;
        }
        cues.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        self.cues = cues;
        Ok(())
    }

    /// Puts a note in its place, and returns its index.
    pub fn add_note(&mut self, note: Note) -> Result<usize, Invalid> {
        check_note_count(self.notes.len() + 1)?;
        self.check_note(&note)?;
        let index = self
            .notes
            .partition_point(|other| other.order(&note).is_le());
        self.longest_hold.include([&note]);
        self.notes.insert(index, note);
        Ok(index)
    }

    /// Puts a cue in its place.
    pub fn add_cue(&mut self, cue: Cue) -> Result<(), Invalid> {
        limits::check_length("cues", self.cues.len() + 1)?;
        self.check_cue(&cue)?;
        let index = self.cues.partition_point(|other| other.beat <= cue.beat);
        self.cues.insert(index, cue);
        Ok(())
    }

    /// The sounds that its notes and cues name, and that its bank lacks.
    pub fn unlisted_sounds(&self) -> BTreeSet<&str> {
        let of_cues = self.cues.iter().map(|cue| cue.sound.as_str());
        let named = self.notes.iter().map(Note::sound).chain(of_cues);
        named
            .filter(|name| !name.is_empty() && !self.info.sounds.contains_key(*name))
            .collect()
    }

    /// Takes out the cue at an index that a script gave.
    pub fn remove_cue(&mut self, index: i64) -> Result<(), Invalid> {
        self.view().cue(index)?;
        self.cues.remove(index as usize);
        Ok(())
    }

    /// Takes out the note at an index that a script gave.
    pub fn remove_note(&mut self, index: i64) -> Result<(), Invalid> {
        self.note(index)?;
        self.notes.remove(index as usize);
        Ok(())
    }

    /// Puts a changed note in place of the one at `index`, unless it is refused. Returns its index.
    pub fn change_note(
        &mut self,
        index: i64,
        change: impl FnOnce(&Note) -> Result<Note, Invalid>,
    ) -> Result<usize, Invalid> {
        let note = change(self.note(index)?)?;
        self.check_note(&note)?;
        let old = &mut self.notes[index as usize];
        if old.order(&note).is_eq() {
            self.longest_hold.include([&note]);
            *old = note;
            return Ok(index as usize);
        }
        self.remove_note(index)?;
        self.add_note(note)
    }

    /// The song time at which a note is due.
    pub fn time_of(&self, note: &Note) -> f64 {
        self.tempo.beat_to_time(note.beat)
    }

    /// The song time at which a note ends.
    pub fn end_time_of(&self, note: &Note) -> f64 {
        self.tempo.beat_to_time(note.end_beat())
    }

    /// The song time at which the last note ends; 0 with no notes.
    pub fn duration(&self) -> f64 {
        self.last_beat()
            .map_or(0.0, |beat| self.tempo.beat_to_time(beat))
    }

    /// The beat on which the last note ends.
    pub(crate) fn last_beat(&self) -> Option<f64> {
        self.notes.iter().map(Note::end_beat).reduce(f64::max)
    }

    /// The index of the first note that is due at `time` or later.
    pub fn first_note_from(&self, time: f64) -> usize {
        self.view().first_note_from(time)
    }

    fn check_cue(&self, cue: &Cue) -> Result<(), Invalid> {
        self.check_beat("beat", cue.beat)?;
        Invalid::unless_within("length", cue.length, 0.0..=*BEAT_RANGE.end())?;
        self.check_beat("the end beat", cue.beat + cue.length)
    }

    fn check_note(&self, note: &Note) -> Result<(), Invalid> {
        Invalid::unless_within("lane", note.lane, 0..=self.lanes - 1)?;
        self.check_beat("beat", note.beat)?;
        Invalid::unless_within("length", note.length, 0.0..=*BEAT_RANGE.end())?;
        if note.is_hold() {
            self.check_beat("the end beat", note.end_beat())?;
        }
        note.check_shape(self.lanes)
    }

    pub(crate) fn check_beat(&self, name: &str, beat: f64) -> Result<(), Invalid> {
        Invalid::unless_within(name, beat, BEAT_RANGE)?;
        check_time(&self.tempo, beat)
    }
}

/// Passes on a number of lanes that a chart may have.
pub fn check_lanes(lane_count: i64) -> Result<usize, Invalid> {
    Invalid::unless_within("lane_count", lane_count, 1..=MAX_LANES as i64)
        .map(|count| count as usize)
}

fn ends<T>(list: &[T]) -> impl Iterator<Item = &T> {
    list.first().into_iter().chain(list.last())
}

fn check_time(tempo: &TempoMap, beat: f64) -> Result<(), Invalid> {
    Invalid::unless_within("its time in seconds", tempo.beat_to_time(beat), TIME_RANGE)
        .map(drop)
        .map_err(|error| error.at(format!("beat {beat}")))
}

/// Compares song times as judging does, to the microsecond, so that rounding skips nothing.
pub fn is_at_or_after(time: f64, other: f64) -> bool {
    time >= other - 0.5e-6
}

/// Refuses more than [`MAX_NOTES`].
pub(crate) fn check_note_count(count: usize) -> Result<(), Invalid> {
    limits::check_length("notes", count)
}
