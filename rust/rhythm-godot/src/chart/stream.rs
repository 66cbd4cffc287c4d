//! Where a `RhythmChart`'s audio is, and the stream that plays it.

use godot::classes::AudioStream;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::Chart;
use rhythm_core::files::names::is_full;
use rhythm_core::library::Location;

use super::location::{self, GameFiles};
use super::{RhythmChart, audio};
use crate::report::OrReport;

#[godot_api(secondary)]
impl RhythmChart {
    /// The sound that [member audio] names, loaded on the first call. It is `null` if the chart has
    /// none, and `null` with an error if the file is missing or broken.
    ///
    /// The format is told from the file's content. What Godot cannot decode whole is given as an
    /// [AudioStreamWAV], or as another kind of stream that is decoded as it plays if it is long.
    #[func]
    pub fn get_stream(&self) -> Option<Gd<AudioStream>> {
        self.load_stream().or_report(&self.describe())?
    }
}

impl RhythmChart {
    /// A chart whose audio is already loaded, as `stream`.
    pub fn with_stream(
        chart: Chart,
        stream: Gd<AudioStream>,
        packed_audio: Option<Gd<Resource>>,
    ) -> Gd<Self> {
        let mut resource = Self::from_core(chart);
        let mut this = resource.bind_mut();
        this.packed_audio = packed_audio;
        if let Ok(Some(path)) = this.audio_path() {
            this.stream = audio::Cache::holding(path, stream);
        }
        drop(this);
        resource
    }

    pub(super) fn load_stream(&self) -> Result<Option<Gd<AudioStream>>, Invalid> {
        let packed = self.packed_audio.as_ref();
        if let Some(Ok(stream)) = packed.cloned().map(Gd::try_cast) {
            return Ok(Some(stream));
        }
        let load = |path: String| self.stream.load(&path, packed);
        self.audio_path()?.map(load).transpose()
    }

    /// The full path of the audio, if the chart names any. Packed audio has only a name.
    pub(super) fn audio_path(&self) -> Result<Option<String>, Invalid> {
        let name = &self.chart.info.audio;
        if name.is_empty() {
            return Ok(None);
        }
        if self.packed_audio.is_some() {
            return Ok(Some(name.clone()));
        }
        let path = self.path_of(name).map(Some);
        path.map_err(|refusal| Invalid(format!("audio {refusal}")))
    }

    /// The full path of a file that the chart names. A refusal begins with the name.
    pub(super) fn path_of(&self, name: &str) -> Result<String, Invalid> {
        let written = self.location_for(name).resolve(&GameFiles, name)?;
        // The chart may since have been moved along with its files.
        let moved = || self.own_location().resolve(&GameFiles, name).ok();
        if !audio::exists(&written)
            && let Some(moved) = moved().filter(|path| audio::exists(path))
        {
            return Ok(moved);
        }
        Ok(written)
    }

    /// The place that a file's name starts from.
    pub(super) fn location_for(&self, name: &str) -> Location {
        if self.origin.folder.is_empty() && !name.is_empty() && !is_full(name) {
            return self.own_location();
        }
        self.origin.clone()
    }

    /// The folder of the file that holds this resource, which may be a scene; empty if it has none.
    fn own_location(&self) -> Location {
        Location::new(location::folder_of(&self.base().get_path()))
    }
}
