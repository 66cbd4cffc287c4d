//! `RhythmReplay`: the core's replay as a resource.

use godot::global::Error;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::MAX_FILE_BYTES;
use rhythm_core::judge::Replay;

use crate::chart::RhythmChart;
use crate::files;
use crate::report::OrReport;

/// A recorded game, from [method Judge.get_replay], for [method Judge.play_replay].
///
/// It holds the inputs, the rules, the rate, tempo changes and appended notes, so it gives the same
/// results on any machine and under any settings. It knows its chart by the notes.
///
/// For replays that players share, use [method save_to_file] and [method load_from_file]: unlike a
/// `.tres`, such a file can never run code.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct RhythmReplay {
    #[var(rename = _json, get = get_json, set = set_json, usage_flags = [STORAGE, INTERNAL])]
    json: PhantomVar<GString>,

    replay: Option<Replay>,
    /// Stored text that could not be read, kept so that saving it again does not destroy it.
    unreadable: GString,
}

#[godot_api]
impl RhythmReplay {
    /// The replay in a file, or `null` with an error if it is missing, damaged or too new.
    #[func]
    fn load_from_file(path: GString) -> Option<Gd<RhythmReplay>> {
        let replay = files::read(&path, MAX_FILE_BYTES).and_then(|bytes| {
            Replay::from_json(&bytes).map_err(|error| Invalid::from(error).at(&path))
        });
        replay
            .or_report("RhythmReplay.load_from_file")
            .map(Self::from_core)
    }

    /// Writes it as JSON, whole or not at all. The usual extension is `.rreplay`.
    #[func]
    fn save_to_file(&self, path: GString) -> Error {
        let outcome = self
            .core()
            .and_then(|replay| files::write(&path, replay.to_json().as_bytes()));
        outcome
            .or_report("RhythmReplay.save_to_file")
            .map_or(Error::ERR_FILE_CANT_WRITE, |()| Error::OK)
    }

    /// Whether it was recorded on a chart with the same notes as `chart`.
    #[func]
    fn fits(&self, chart: Option<Gd<RhythmChart>>) -> bool {
        self.replay
            .as_ref()
            .zip(chart)
            .is_some_and(|(replay, chart)| replay.fits(&chart.bind().core()))
    }

    #[func(rename = _get_json)]
    fn get_json(&self) -> GString {
        self.replay.as_ref().map_or_else(
            || self.unreadable.clone(),
            |replay| (&replay.to_json()).into(),
        )
    }

    #[func(rename = _set_json)]
    fn set_json(&mut self, json: GString) {
        let read = || Replay::from_json(json.to_string().as_bytes()).or_report("RhythmReplay");
        self.replay = (!json.is_empty()).then(read).flatten();
        self.unreadable = if self.replay.is_some() {
            GString::new()
        } else {
            json
        };
    }
}

impl RhythmReplay {
    pub fn from_core(replay: Replay) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().replay = Some(replay);
        resource
    }

    pub fn core(&self) -> Result<&Replay, Invalid> {
        self.replay
            .as_ref()
            .ok_or_else(|| Invalid("the replay is empty: get one from Judge.get_replay".into()))
    }
}
