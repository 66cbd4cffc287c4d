//! `RhythmAnalyzer`: a song's analysis, and charts generated from it.

mod cache;
mod request;
mod results;
mod stream;

use godot::classes::{AudioStream, Engine};
use godot::prelude::*;
use rhythm_analysis::{Song, Style, Worker};
use rhythm_core::Invalid;

use crate::report::{self, OrReport};
use cache::Cache;
use request::{Kept, Playable, Request};

/// So many analyses in a row, each started as the one before is cancelled, would never end.
const MAX_REPLACED: usize = 100;

type Analysed = Result<(Song, Option<Playable>), Invalid>;

/// Finds a song's tempo and beats, and generates charts from it.
///
/// Analyse a song once, then call [method generate] as often as you like:
///
/// ```gdscript
/// var analyzer := RhythmAnalyzer.new()
///
/// func play_song(path: String) -> void:
///     analyzer.analyze_file(path)
///     if await analyzer.finished == RhythmAnalyzer.OUTCOME_SUCCEEDED:
///         $ChartPlayer.chart = analyzer.generate("expert", 4)
///         $ChartPlayer.play()
///     else:
///         $Label.text = analyzer.get_problem()
/// ```
///
/// The work is done on another thread, and signals arrive on the main one. Keep a reference while
/// it works: dropping the last one, or quitting, stops the work without a signal.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct RhythmAnalyzer {
    /// If set, such as to `"user://analyses"`, each analysis is saved in this folder, and a song
    /// that is found there is not analysed again. Its files may be deleted at any time.
    #[var]
    cache_folder: GString,
    /// What generated charts follow. `"ring"` is the pulse of the whole mix, for two hands in turn.
    /// `"keys"` is the leading voice with its runs, rests and long notes, for lane games.
    #[var]
    #[init(val = Style::default().name().into())]
    style: GString,
    /// Whether generated charts have holds, on sustained sounds.
    #[var]
    #[init(val = true)]
    use_holds: bool,
    /// Each seed gives another chart of the same song, and always the same one.
    #[var]
    chart_seed: i64,

    worker: Option<Worker<Analysed>>,
    kept: Kept,
    announced_progress: f32,
    song: Option<Song>,
    problem: GString,
    base: Base<RefCounted>,
}

#[godot_api]
impl RhythmAnalyzer {
    /// The song has a beat, and charts can be generated.
    #[constant]
    const OUTCOME_SUCCEEDED: i64 = 0;
    /// The song was read, but has no tempo. Its stream and waveform are there, and so is
    /// [method generate_for], on a tempo that you supply.
    #[constant]
    const OUTCOME_NO_STEADY_BEAT: i64 = 1;
    /// The song could not be read. [method get_problem] says why.
    #[constant]
    const OUTCOME_FAILED: i64 = 2;
    /// [method cancel] was called, or another analysis was started.
    #[constant]
    const OUTCOME_CANCELLED: i64 = 3;

    /// More of the work is done: `share` rises towards 1, at most once a frame.
    #[signal]
    fn progressed(share: f64);

    /// An analysis has ended, with [constant OUTCOME_SUCCEEDED], [constant OUTCOME_NO_STEADY_BEAT],
    /// [constant OUTCOME_FAILED] or [constant OUTCOME_CANCELLED]. It is emitted once for each, and
    /// never before the call that started it returns.
    #[signal]
    fn finished(outcome: i64);

    /// Starts on an MP3, Ogg Vorbis, FLAC, WAV or AAC file of up to 2 hours, at any path that
    /// [FileAccess] opens, or on a sound imported into the project. The last song is forgotten.
    #[func(gd_self)]
    fn analyze_file(this: Gd<Self>, path: GString) {
        Self::start(this, Request::for_file(&path));
    }

    /// Starts on a stream, which is played through once in silence. The last song is forgotten.
    ///
    /// One that is not Ogg Vorbis, MP3 or WAV is played on the main thread, for 5 ms of each frame.
    #[func(gd_self)]
    fn analyze_stream(this: Gd<Self>, stream: Option<Gd<AudioStream>>) {
        let stream = stream.ok_or_else(|| Invalid("there is no stream to analyse".into()));
        Self::start(this, stream.and_then(Request::for_stream));
    }

    /// Stops the analysis that is under way, if any, and emits [signal finished] at once.
    #[func(gd_self)]
    fn cancel(mut this: Gd<Self>) {
        let worker = this.bind_mut().worker.take();
        if worker.map(drop).is_some() {
            this.bind_mut().kept = Kept::default();
            this.signals().finished().emit(Self::OUTCOME_CANCELLED);
        }
    }

    /// Whether an analysis is under way.
    #[func]
    fn is_busy(&self) -> bool {
        self.worker.is_some()
    }

    /// After [constant OUTCOME_FAILED] or [constant OUTCOME_NO_STEADY_BEAT], the file's name and the
    /// cause, as plain text for a player. Otherwise it is empty. These are not logged.
    #[func]
    fn get_problem(&self) -> GString {
        self.problem.clone()
    }

    #[func(gd_self, rename = _poll)]
    fn poll(mut this: Gd<Self>) {
        // A stream's script runs here, and may call this analyser.
        let feed = this.bind_mut().kept.feed.take();
        if let Some(feed) = feed.and_then(stream::Feed::advance) {
            this.bind_mut().kept.feed.get_or_insert(feed);
        }
        let outcome = this.bind_mut().collect();
        let progress = this.bind_mut().new_progress();
        follow_frames(&this);
        if let Some(outcome) = outcome {
            this.signals().finished().emit(outcome);
        } else if let Some(share) = progress {
            this.signals().progressed().emit(f64::from(share));
        }
    }
}

impl RhythmAnalyzer {
    fn start(mut this: Gd<Self>, request: Result<(Request, Kept), Invalid>) {
        // A handler of the cancelled analysis may start another, which is owed its signal too.
        for _ in 0..MAX_REPLACED {
            if this.bind().is_busy() {
                Self::cancel(this.clone());
            }
        }
        if this.bind().is_busy() {
            let cause = "nothing was started, because a handler of finished starts an analysis whenever one is cancelled";
            return report::error(&Invalid(cause.into()).at("RhythmAnalyzer"));
        }
        {
            let mut analyzer = this.bind_mut();
            let cache = Cache {
                folder: analyzer.cache_folder.to_string(),
                needs_lead: analyzer.style.to_string().parse() == Ok(Style::Keys),
            };
            analyzer.kept = Kept::default();
            let request = request.map(|(request, kept)| {
                analyzer.kept = kept;
                request
            });
            analyzer.worker = Some(Worker::start(move |progress| {
                request?.carry_out(&cache, progress)
            }));
            analyzer.announced_progress = 0.0;
            analyzer.song = None;
            analyzer.problem = GString::new();
        }
        // A script may start before there is a scene tree.
        this.call_deferred("_poll", &[]);
    }

    /// The outcome, if the worker has just ended.
    fn collect(&mut self) -> Option<i64> {
        let result = self.worker.as_ref()?.result()?.and_then(|song| song);
        self.worker = None;
        Some(match result {
            Ok((song, audio)) => {
                self.kept.audio = audio.or(self.kept.audio.take());
                let beat = song.timing().map(drop);
                self.song = Some(song);
                beat.map_or_else(
                    |problem| self.fail(&problem, Self::OUTCOME_NO_STEADY_BEAT),
                    |()| Self::OUTCOME_SUCCEEDED,
                )
            }
            Err(problem) => self.fail(&problem, Self::OUTCOME_FAILED),
        })
    }

    fn fail(&mut self, problem: &Invalid, outcome: i64) -> i64 {
        self.problem = (&problem.0).into();
        outcome
    }

    fn new_progress(&mut self) -> Option<f32> {
        let share = self.worker.as_ref()?.progress();
        (share > self.announced_progress).then(|| {
            self.announced_progress = share;
            share
        })
    }

    /// What `work` makes of the song, or nothing once its refusal has been logged.
    fn with_song<T>(
        &self,
        method: &str,
        work: impl FnOnce(&Song) -> Result<T, Invalid>,
    ) -> Option<T> {
        let missing = || Invalid("no song has been analysed: wait for the signal finished".into());
        let song = self.song.as_ref().ok_or_else(missing);
        song.and_then(work)
            .or_report(&format!("RhythmAnalyzer.{method}"))
    }
}

/// Polls on each frame while there is work, so that the worker never calls into an object.
fn follow_frames(analyzer: &Gd<RhythmAnalyzer>) {
    let main_loop = Engine::singleton().get_main_loop();
    let Some(mut tree) = main_loop.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok())
    else {
        return;
    };
    let poll = analyzer.callable("_poll");
    match (
        analyzer.bind().is_busy(),
        tree.is_connected("process_frame", &poll),
    ) {
        (true, false) => drop(tree.connect("process_frame", &poll)),
        (false, true) => tree.disconnect("process_frame", &poll),
        _ => {}
    }
}
