//! What a script asks of an analysed song.

use godot::classes::AudioStream;
use godot::prelude::*;
use rhythm_analysis::{Recipe, Song};
use rhythm_core::Invalid;
use rhythm_core::chart::Chart;

use super::RhythmAnalyzer;
use crate::chart::{RhythmChart, check_lanes};

const MAX_COLUMNS: i64 = 65_536;

#[godot_api(secondary)]
impl RhythmAnalyzer {
    /// The song as a stream that Godot can play, or `null` with no song. What Godot cannot decode is
    /// held in memory, or decoded as it plays if it would take more than 64 MiB.
    #[func]
    fn get_stream(&self) -> Option<Gd<AudioStream>> {
        self.read(|_| Some(self.kept.audio.as_ref()?.stream.clone()))
    }

    /// The title in the file's tags, or else the file's name. Show it as plain text. A stream or an
    /// imported sound has no tags.
    #[func]
    fn get_title(&self) -> GString {
        self.read(|song| (&song.info.title).into())
    }

    /// The artist in the file's tags, if any.
    #[func]
    fn get_artist(&self) -> GString {
        self.read(|song| (&song.info.artist).into())
    }

    /// A hash of the song's content, the same under any name, to keep scores by. It is empty for a
    /// stream that is not Ogg Vorbis, MP3 or WAV.
    #[func]
    fn get_song_id(&self) -> GString {
        self.read(|song| (&song.id).into())
    }

    /// The tempo that holds for most of the song, by the chosen reading. It is 0 with no beat.
    #[func]
    fn get_bpm(&self) -> f64 {
        self.read(|song| song.timing().map_or(0.0, |it| song.analysis.bpm_by(it)))
    }

    /// The share of the song in which the detected beats can be expected to be right, from 0 to 1.
    /// Half or twice the tempo counts as right.
    #[func]
    fn get_confidence(&self) -> f64 {
        self.read(|song| song.analysis.confidence.into())
    }

    /// The same for each few bars of the song, in order. Each has `start` and `end` in song time,
    /// `confidence`, and `is_doubtful`, which says that a person should listen to it.
    #[func]
    fn get_stretches(&self) -> Array<VarDictionary> {
        self.read(|song| {
            let described = song.analysis.stretches.iter().map(|stretch| {
                vdict! {
                    "start" => stretch.start,
                    "end" => stretch.end,
                    "confidence" => stretch.confidence,
                    "is_doubtful" => stretch.is_doubtful(),
                }
            });
            described.collect()
        })
    }

    /// Fits the detected beat again, so that a beat falls at each of `beats` and a bar begins at
    /// each of `bar_lines`. They are song times, and may be as rough as taps. Three or more in a
    /// row also set the tempo. Each call replaces the pins of the last, and empty arrays take them
    /// away. Returns why it cannot be done, or nothing.
    #[func]
    fn pin_beats(&mut self, beats: PackedFloat64Array, bar_lines: PackedFloat64Array) -> GString {
        let pinned = match &mut self.song {
            Some(song) => song.pin(beats.as_slice(), bar_lines.as_slice()),
            None => Err(Invalid("no song has been analysed".into())),
        };
        pinned.err().map_or_else(GString::new, |it| (&it.0).into())
    }

    /// The ways to count the beat: the detected one, then the others from the likeliest down. Each
    /// has `kind` (`"detected"`, `"half"`, `"double"` or `"shifted"` by half a beat), `bpm`,
    /// `first_beat` and `likelihood` (1 for the detected one). See [method choose_reading].
    #[func]
    fn get_readings(&self) -> Array<VarDictionary> {
        self.read(|song| {
            let described = song.readings().map(|(kind, timing, likelihood)| {
                vdict! {
                    "kind" => kind,
                    "bpm" => song.analysis.bpm_by(timing),
                    "first_beat" => timing.timing().first_beat,
                    "likelihood" => likelihood,
                }
            });
            described.collect()
        })
    }

    /// Overrules the detected beat: later charts use the reading at `index` of
    /// [method get_readings]. Each song starts at 0.
    #[func]
    fn choose_reading(&mut self, index: i64) {
        let chosen = self.song.as_mut().map(|song| song.choose_reading(index));
        self.with_song("choose_reading", |_| chosen.unwrap_or(Ok(())));
    }

    /// The song times at which sounds begin, as measured and not put on any grid.
    #[func]
    fn get_onsets(&self) -> PackedFloat64Array {
        self.read(|song| {
            song.analysis
                .onsets
                .iter()
                .map(|onset| onset.time)
                .collect()
        })
    }

    /// The outline of the song between two song times, in up to 65,536 `columns`. Each has its
    /// lowest sample in `x` and its highest in `y`, from -1 to 1, and is zero outside the song. The
    /// finest detail is about 3 ms.
    #[func]
    fn get_waveform(&self, from: f64, to: f64, columns: i64) -> PackedVector2Array {
        let outline = self.with_song("get_waveform", |song| {
            Invalid::unless_within("columns", columns, 0..=MAX_COLUMNS)?;
            let outline = song.analysis.waveform.outline(from..to, columns as usize);
            Ok(outline.map(Vector2::from_array).collect())
        });
        outline.unwrap_or_default()
    }

    /// A chart with the song's tempo map, names and audio, and no notes. It is `null` with an error
    /// if there is no beat.
    #[func]
    fn create_chart(&self, lane_count: i64) -> Option<Gd<RhythmChart>> {
        self.with_song("create_chart", |song| {
            Ok(self.with_audio(song.empty_chart(check_lanes(lane_count)?)?))
        })
    }

    /// A chart of the whole song, ready to play, by [member style], [member use_holds] and
    /// [member chart_seed]. `difficulty` is `"easy"`, `"basic"`, `"advanced"`, `"expert"` or
    /// `"master"`. It takes a few milliseconds, and is `null` with an error if there is no beat.
    ///
    /// If Godot cannot load the song's file, as with FLAC or AAC, saving the chart as an `.rchart`
    /// writes the song beside it as a WAV file. A long song is copied as it is.
    #[func]
    fn generate(&self, difficulty: GString, lane_count: i64) -> Option<Gd<RhythmChart>> {
        self.with_song("generate", |song| {
            let recipe = self.recipe(&difficulty, check_lanes(lane_count)?)?;
            Ok(self.with_audio(song.generate(song.timing()?, &recipe)?))
        })
    }

    /// As [method generate], but on the tempo map and lanes of `chart`, and with only the notes
    /// from `from_beat` to just before `to_beat`. It returns a new chart, and leaves `chart` alone.
    #[func]
    fn generate_for(
        &self,
        chart: Option<Gd<RhythmChart>>,
        difficulty: GString,
        #[opt(default = f64::NEG_INFINITY)] from_beat: f64,
        #[opt(default = f64::INFINITY)] to_beat: f64,
    ) -> Option<Gd<RhythmChart>> {
        self.with_song("generate_for", |song| {
            let chart = chart.ok_or_else(|| Invalid("chart is null".into()))?;
            let model = chart.bind().core();
            let recipe = Recipe {
                beats: from_beat..to_beat,
                ..self.recipe(&difficulty, model.lanes())?
            };
            Ok(self.with_audio(song.generate(&model.tempo, &recipe)?))
        })
    }
}

impl RhythmAnalyzer {
    /// A fact about the song, or an empty one with no song.
    fn read<T: Default>(&self, fact: impl FnOnce(&Song) -> T) -> T {
        self.song.as_ref().map(fact).unwrap_or_default()
    }

    fn with_audio(&self, chart: Chart) -> Gd<RhythmChart> {
        match &self.kept.audio {
            Some(audio) => {
                RhythmChart::with_stream(chart, audio.stream.clone(), audio.packed.clone())
            }
            None => RhythmChart::from_core(chart),
        }
    }

    fn recipe(&self, difficulty: &GString, lanes: usize) -> Result<Recipe, Invalid> {
        Ok(Recipe {
            style: self.style.to_string().parse()?,
            holds: self.use_holds,
            seed: self.chart_seed as u64,
            ..Recipe::new(difficulty.to_string().parse()?, lanes)
        })
    }
}
