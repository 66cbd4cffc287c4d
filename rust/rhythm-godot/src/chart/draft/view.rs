//! What the plugin draws, in arrays that it can hand to the canvas whole.

use godot::prelude::*;
use rhythm_core::check::problems;
use rhythm_core::edit::{DIVISIONS, Snap, Weight, grid};
use rhythm_core::tempo::TempoMap;

use super::RhythmChartDraft;

const MAX_COLUMNS: u32 = 16_384;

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
    /// color for each division and one for none. `marked` are the notes with a kind or data.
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
        let mut marked = PackedInt32Array::new();
        for shown in self.editor.shown_notes(from..to, gap) {
            let point = |time: f64, down: f32| {
                Vector2::new((time - from) as f32, shown.note.lane as f32 + 0.5 + down)
            };
            let division = shown.division.unwrap_or(DIVISIONS.len());
            let color = palette
                .as_slice()
                .get(division)
                .copied()
                .unwrap_or_default();
            let head = [-height / 2.0, height / 2.0].map(|down| point(shown.time, down));
            heads.extend(head);
            head_colors.push(color);
            if shown.is_selected {
                selected.extend(head);
            }
            if let Some(ends) = shown.hold {
                holds.extend(ends.map(|time| point(time, 0.0)));
                hold_colors.push(color.with_alpha(0.6));
            }
            if shown.note.extra.is_some() {
                marked.push(shown.index as i32);
            }
        }
        vdict! {
            "heads" => &PackedVector2Array::from(heads),
            "selected" => &PackedVector2Array::from(selected),
            "holds" => &PackedVector2Array::from(holds),
            "head_colors" => &PackedColorArray::from(head_colors),
            "hold_colors" => &PackedColorArray::from(hold_colors),
            "marked" => &marked,
        }
    }

    /// A pair of points for each of `columns` parts of the time between two song times: its number,
    /// with 0 and with its share of the most notes that any has.
    #[func]
    fn get_density(&self, from: f64, to: f64, columns: u32) -> PackedVector2Array {
        let counts = (self.editor).density(from..to, columns.min(MAX_COLUMNS) as usize);
        let most = counts.iter().copied().max().unwrap_or(0).max(1) as f32;
        let bar = |(column, count): (usize, usize)| {
            [0.0, count as f32 / most].map(|y| Vector2::new(column as f32 + 0.5, y))
        };
        let bars: Vec<Vector2> = counts.into_iter().enumerate().flat_map(bar).collect();
        bars.into()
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
