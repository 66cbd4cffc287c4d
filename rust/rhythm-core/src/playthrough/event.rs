//! What a playthrough announces.

use crate::Invalid;
use crate::chart::{Cue, Note};
use crate::judge::{self, Hit};
use crate::schedule::Tick;

/// Something outside the game that disturbed the song.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    /// The window lost the focus.
    FocusLost,
    /// The system put the game to sleep.
    Suspended,
    /// The device stopped asking for sound.
    Stalled,
    /// Another device plays the sound.
    DeviceChanged,
}

/// Something that has happened to the song, to a chart or in a player's game.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A beat, a bar or another division was heard.
    Tick(Tick),
    /// The song jumped to this time.
    Seeked(f64),
    /// The loop was heard to go back.
    Looped,
    /// The song was heard to make a jump that was asked for ahead.
    Jumped,
    /// The end of the audio was heard.
    SongFinished,
    /// The song was paused.
    Paused,
    /// The song was resumed.
    Resumed,
    /// See [`Interruption`].
    Interrupted(Interruption),

    /// This note came into view.
    NoteAppeared(usize),
    /// This note is due.
    NoteReached(usize),
    /// The notes in view are gone. Those that are in view now will appear again.
    NotesCleared,
    /// This cue came into view.
    CueAppeared(usize),
    /// This cue is due.
    CueReached(Cue),
    /// The last note and cue have passed.
    ChartFinished,

    /// A note has a result, which the totals now include.
    Judged {
        /// The result.
        hit: Hit,
        /// The note that earned it, unless an action on the beat did.
        note: Option<Note>,
        /// The name of its tier.
        tier: String,
    },
    /// This hold or roll earned a tick.
    Ticked(usize),
    /// This lane was pressed near no note.
    StrayPressed(usize),
    /// This lane was pressed.
    LanePressed(usize),
    /// The last key or finger left this lane.
    LaneReleased(usize),
    /// The event before this one emptied the life gauge.
    LifeDepleted,
    /// Every note has a result.
    GameFinished,

    /// Something was refused with no caller at hand to be told.
    Refused(Invalid),
}

/// An event that waits for its turn.
pub enum Queued {
    Ready(Event),
    /// It is added to the score only as it is announced, so that a handler sees the totals of each.
    Uncounted(judge::Event),
}
