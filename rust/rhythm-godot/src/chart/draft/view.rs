//! What the plugin draws, in arrays that it can hand to the canvas whole.

use godot::prelude::*;
use rhythm_core::chart::Extra;
use rhythm_core::check::problems;
use rhythm_core::edit::{DIVISIONS, Difficulty, ShownNote, Snap, Weight, grid};
use rhythm_core::tempo::TempoMap;

use super::RhythmChartDraft;

/// With more notes than this in view, none has room for its own shape.
const MOST_SHAPES: usize = 300;

#[godot_api(secondary)]
impl RhythmChartDraft {
    /// The values that [member snap] is offered, from the coarsest.
    #[func]
    fn get_divisions() -> PackedInt32Array {
        DIVISIONS.iter().map(|parts| *parts as i32).collect()
    }

    /// The song time of a beat.
    #[func]
    fn beat_to_time(&self, beat: f64) -> f64 {
        self.tempo().beat_to_time(beat)
    }

    /// The beat at a song time.
    #[func]
    fn time_to_beat(&self, time: f64) -> f64 {
        self.tempo().time_to_beat(time)
    }

    /// The tempo that holds at `beat`.
    #[func]
    fn get_bpm(&self, beat: f64) -> f64 {
        self.tempo().bpm_at(beat)
    }

    /// The bar that `beat` is in, from 0.
    #[func]
    fn get_bar(&self, beat: f64) -> i64 {
        self.tempo().bar_at(beat)
    }

    /// The beat on which a bar begins.
    #[func]
    fn bar_to_beat(&self, bar: i32) -> f64 {
        self.tempo().bar_to_beat(bar.into())
    }

    /// The line of the grid that is nearest to `beat`.
    #[func]
    fn snap_beat(&self, beat: f64) -> f64 {
        Snap(self.snap).nearest(beat)
    }

    /// The line of the grid that is `steps` from `beat`.
    #[func]
    fn step_beat(&self, beat: f64, steps: i32) -> f64 {
        Snap(self.snap).step(beat, steps)
    }

    /// The beat on which the last note ends, or 0.
    #[func]
    fn get_last_beat(&self) -> f64 {
        self.editor.last_beat().unwrap_or(0.0)
    }

    /// The song times of the notes from one song time up to another, once for a chord.
    #[func]
    fn get_note_times(&self, from: f64, to: f64) -> PackedFloat64Array {
        self.editor.note_times(from..to).into()
    }

    /// The lines between two song times, at least about `gap` seconds apart. `parts`, `beats` and
    /// `bars` are pairs of points, in seconds after `from` and from 0 to 1; `numbers` are the bars'.
    #[func]
    fn get_grid(&self, from: f64, to: f64, gap: f64) -> VarDictionary {
        let [mut parts, mut beats, mut bars] = [const { Vec::new() }; 3];
        let mut numbers = PackedInt64Array::new();
        for line in grid(self.tempo(), from..to, Snap(self.snap), gap) {
            let ends = [0.0, 1.0].map(|y| Vector2::new((line.time - from) as f32, y));
            match line.weight {
                Weight::Part => parts.extend(ends),
                Weight::Beat => beats.extend(ends),
                Weight::Bar(number) => {
                    bars.extend(ends);
                    numbers.push(number);
                }
            }
        }
        vdict! {
            "parts" => &PackedVector2Array::from(parts),
            "beats" => &PackedVector2Array::from(beats),
            "bars" => &PackedVector2Array::from(bars),
            "numbers" => &numbers,
        }
    }

    /// The notes between two song times, but for taps within `gap` seconds of the last in a lane.
    /// `heads`, `selected` and `holds` are pairs of points, in seconds after `from` and in lanes,
    /// with heads `height` tall. `head_colors` and `hold_colors` are from `palette`, which has a
    /// color for each division and one for none. `shaped` are the notes that are left for the
    /// caller to draw, as they have a kind, data or a path, and `shaped_colors` are theirs.
    #[func]
    fn get_notes(
        &self,
        from: f64,
        to: f64,
        gap: f64,
        height: f32,
        palette: PackedColorArray,
    ) -> VarDictionary {
        let [mut heads, mut selected, mut holds] = [const { Vec::new() }; 3];
        let [mut head_colors, mut hold_colors] = [const { Vec::new() }; 2];
        let (mut shaped, mut shaped_colors) = (PackedInt32Array::new(), PackedColorArray::new());
        let has_shape = |shown: &ShownNote| {
            let extra = shown.note.extra.as_deref();
            let is_plain = |it: &Extra| it.kind.is_empty() && it.data.is_empty();
            let is_wide_hold = shown.note.is_hold() && shown.note.width() > 1;
            !extra.is_none_or(is_plain) || !shown.note.path().is_empty() || is_wide_hold
        };
        let notes: Vec<ShownNote> = self.editor.shown_notes(from..to, gap).collect();
        let has_room = notes.iter().filter(|it| has_shape(it)).count() <= MOST_SHAPES;
        for shown in notes {
            let point = |time: f64, down: f32| {
                Vector2::new((time - from) as f32, shown.note.lane as f32 + 0.5 + down)
            };
            let division = shown.division.unwrap_or(DIVISIONS.len());
            let color = palette
                .as_slice()
                .get(division)
                .copied()
                .unwrap_or_default();
            if has_room && has_shape(&shown) {
                shaped.push(shown.index as i32);
                shaped_colors.push(color);
                continue;
            }
            let further = (shown.note.width() - 1) as f32;
            let head = [-height / 2.0, further + height / 2.0].map(|down| point(shown.time, down));
            heads.extend(head);
            head_colors.push(color);
            if shown.is_selected {
                selected.extend(head);
            }
            if let Some(ends) = shown.hold {
                holds.extend(ends.map(|time| point(time, 0.0)));
                hold_colors.push(color.with_alpha(0.6));
            }
        }
        vdict! {
            "heads" => &PackedVector2Array::from(heads),
            "selected" => &PackedVector2Array::from(selected),
            "holds" => &PackedVector2Array::from(holds),
            "head_colors" => &PackedColorArray::from(head_colors),
            "hold_colors" => &PackedColorArray::from(hold_colors),
            "shaped" => &shaped,
            "shaped_colors" => &shaped_colors,
        }
    }

    /// The chart's difficulty in notes a second: its `figure`, and its `curve` over at most
    /// `columns` equal parts of the time between two song times. It reads every note.
    #[func]
    fn get_difficulty(&self, from: f64, to: f64, columns: u16) -> VarDictionary {
        let difficulty = Difficulty::of(self.editor.chart());
        vdict! {
            "figure" => difficulty.figure(),
            "curve" => &PackedFloat64Array::from(difficulty.curve(from..to, columns.into())),
        }
    }

    /// The first `most` problems, each with `note`, `beat`, `lane` and `text`. `audio_seconds` is 0
    /// if there is no audio. A cue has -1 for its note and its lane.
    #[func]
    fn get_problems(&self, audio_seconds: f64, most: u32) -> Array<VarDictionary> {
        let length = Some(audio_seconds).filter(|seconds| *seconds > 0.0);
        let found = problems(self.editor.chart(), length, None);
        let described = found.iter().take(most as usize).map(|problem| {
            vdict! {
                "note" => problem.note.map_or(-1, |index| index as i64),
                "beat" => problem.beat,
                "lane" => problem.lane.map_or(-1, |lane| lane as i64),
                "text" => problem.fault.to_string(),
            }
        });
        described.collect()
    }
}

impl RhythmChartDraft {
    fn tempo(&self) -> &TempoMap {
        &self.editor.chart().tempo
    }
}
