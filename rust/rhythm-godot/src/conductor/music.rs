//! What the conductor plays: its stream, its stems and single sounds.

use godot::classes::AudioStream;
use godot::global::{db_to_linear, linear_to_db};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::playback::{Fader, Samples, State, Stems};
use rhythm_core::playthrough::Playthrough;
use rhythm_core::tempo::TIME_RANGE;

use super::{Conductor, check_volume};
use crate::audio::{Music, SongSource, SoundCache, check_playable};
use crate::data::ScriptDictionary;
use crate::report::OrReport;

/// What a chart last brought. The next chart takes it away again.
#[derive(Default)]
pub struct OfChart {
    stream: Option<InstanceId>,
    /// Those that could not be loaded too.
    stems: Vec<String>,
}

#[godot_api(secondary)]
impl Conductor {
    /// Sets the volume of one of [member stems], over 10 ms so that it does not click. It lasts
    /// from song to song, and can be set before [method play].
    #[func]
    fn set_stem_volume(&mut self, name: GString, volume_db: f64) {
        let setting = self
            .fader(&name)
            .and_then(|fader| Ok((fader, gain_of(volume_db)?)));
        if let Some((fader, gain)) = setting.or_report("Conductor.set_stem_volume") {
            fader.set_gain(gain);
        }
    }

    /// What [method set_stem_volume] last set, or 0. A [member Judge.stem] is muted without
    /// changing it.
    #[func]
    fn get_stem_volume(&self, name: GString) -> f64 {
        let fader = self.fader(&name).or_report("Conductor.get_stem_volume");
        fader.map_or(0.0, |fader| linear_to_db(fader.gain().into()))
    }

    /// Has the [AudioStreamInteractive] that is playing as [member stream] go to another clip, by
    /// its own transitions. Song time runs on. A seek, a jump or a loop starts its first clip again.
    #[func]
    fn switch_to_clip(&self, clip_name: StringName) {
        self.clips
            .switch_to(&clip_name)
            .or_report("Conductor.switch_to_clip");
    }

    /// Plays a sound of up to 300 s in the next block of audio, whether or not a song is playing.
    /// Up to 256 ring at once. One more takes the place of the one that is nearest its end.
    #[func]
    fn play_sound(
        &mut self,
        stream: Option<Gd<AudioStream>>,
        #[opt(default = 0.0)] volume_db: f64,
    ) {
        if let Some((samples, gain)) = self
            .sound(stream, volume_db)
            .or_report("Conductor.play_sound")
        {
            self.open_tap();
            self.song.with(|song| song.play_sound(samples, gain));
        }
    }

    /// Plays a sound of up to 300 s on the exact sample of `song_time`, each time that the song
    /// passes it. One that is up to a quarter of a second overdue plays at once. Sounds can be
    /// scheduled before [method play], and are kept until [method stop] or [method clear_sounds].
    #[func]
    pub fn schedule_sound(
        &mut self,
        stream: Option<Gd<AudioStream>>,
        song_time: f64,
        #[opt(default = 0.0)] volume_db: f64,
    ) {
        let schedule = |this: &mut Self| -> Result<(), Invalid> {
            let time = Invalid::unless_within("song_time", song_time, TIME_RANGE)?;
            let (samples, gain) = this.sound(stream, volume_db)?;
            this.song
                .with(|song| song.schedule_sound(samples, time, gain));
            Ok(())
        };
        schedule(self).or_report("Conductor.schedule_sound");
    }

    /// Forgets the scheduled sounds. Those that have begun ring out.
    #[func]
    fn clear_sounds(&mut self) {
        self.song.with(Playthrough::clear_sounds);
        self.sounds = SoundCache::default();
    }
}

impl Conductor {
    /// Makes a chart's `stream` the music, on whichever node plays it. A chart that names no audio
    /// keeps music that the designer set, but not that of the chart before it.
    pub fn load_music(&mut self, stream: Option<Gd<AudioStream>>, has_audio: bool) {
        let player = self.get_follow();
        let present = player
            .as_ref()
            .map_or_else(|| self.stream.clone(), |player| player.get_stream());
        let id_of = |stream: &Option<Gd<AudioStream>>| stream.as_ref().map(Gd::instance_id);
        let last = std::mem::replace(&mut self.of_chart.stream, id_of(&stream));
        if has_audio || last == id_of(&present) {
            match player {
                Some(mut player) => player.set_stream(stream.as_ref()),
                None => self.set_stream(stream),
            }
        }
    }

    /// Puts a chart's stems in place of those of the chart before it, beside the designer's own.
    pub fn load_stems(&mut self, stems: Vec<(String, Option<Gd<AudioStream>>)>) {
        let names: Vec<String> = stems.iter().map(|(name, _)| name.clone()).collect();
        let last = std::mem::replace(&mut self.of_chart.stems, names);
        let is_own = |(name, _): &(Variant, Variant)| !last.contains(&name.to_string());
        let own = self.stem_table.0.iter_shared().filter(is_own);
        let loaded = stems
            .into_iter()
            .filter_map(|(name, stream)| Some((name.to_variant(), stream?.to_variant())));
        let table: VarDictionary = own.chain(loaded).collect();
        self.stem_table = ScriptDictionary(table.upcast_any_dictionary());
    }

    /// Readies the device for a song, and gives what it should play. A stem that cannot be played
    /// is reported and left out.
    pub fn music(&mut self) -> Option<Music> {
        self.open_tap();
        let main = self.stream.clone().map(SongSource::new);
        self.clips = main.as_ref().map(|it| it.clips.clone()).unwrap_or_default();
        let main = main.map(|it| (it, Fader::default()));
        let stems = self
            .stem_table
            .0
            .iter_shared()
            .filter_map(|(name, stream)| {
                let name = name.to_string();
                let stream = stream
                    .try_to()
                    .map_err(|_| Invalid("it is not an AudioStream".into()));
                let stream = stream
                    .and_then(check_playable)
                    .or_report(&format!("Conductor.stems: \"{name}\""))?;
                Some((
                    SongSource::new(stream),
                    self.song.with(|song| song.fader(&name)),
                ))
            });
        let all: Vec<_> = main.into_iter().chain(stems).collect();
        (!all.is_empty()).then_some(Stems(all))
    }

    /// Before a song starts, the stem may still come with its chart.
    fn fader(&self, name: &GString) -> Result<Fader, Invalid> {
        let name = name.to_string();
        let is_known = self.of_chart.stems.contains(&name)
            || self
                .stem_table
                .0
                .iter_shared()
                .any(|(key, _)| key.to_string() == name);
        if !is_known && self.state() != State::Stopped {
            return Err(Invalid(format!("the song has no stem \"{name}\"")));
        }
        Ok(self.song.with(|song| song.fader(&name)))
    }

    fn sound(
        &mut self,
        stream: Option<Gd<AudioStream>>,
        volume_db: f64,
    ) -> Result<(Samples, f32), Invalid> {
        let stream = stream.ok_or_else(|| Invalid("stream is null".into()))?;
        let gain = gain_of(volume_db)?;
        Ok((self.sounds.samples(stream)?, gain))
    }
}

fn gain_of(volume_db: f64) -> Result<f32, Invalid> {
    check_volume(volume_db).map(|volume_db| db_to_linear(volume_db) as f32)
}
