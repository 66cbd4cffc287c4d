//! Chart generation, judged as a charter would judge it.

mod keys;
mod limits;
mod music;
mod song;
mod stored;

use rhythm_analysis::{Analysis, Difficulty, Recipe, Style, generate};
use rhythm_core::chart::{Chart, Note};

fn chart_by(analysis: &Analysis, recipe: &Recipe) -> Chart {
    let tempo = analysis.timing.as_ref().expect("the song has a beat");
    generate(analysis, tempo, recipe).unwrap()
}

fn chart(analysis: &Analysis, difficulty: Difficulty, lanes: usize) -> Chart {
    chart_by(analysis, &Recipe::new(difficulty, lanes))
}

fn keys(difficulty: Difficulty, lanes: usize) -> Recipe {
    Recipe {
        style: Style::Keys,
        ..Recipe::new(difficulty, lanes)
    }
}

/// The notes at each time.
fn rows(chart: &Chart) -> Vec<&[Note]> {
    chart.notes().chunk_by(|a, b| a.beat == b.beat).collect()
}

fn share<T>(items: impl IntoIterator<Item = T>, is_counted: impl Fn(T) -> bool) -> f64 {
    let marks: Vec<bool> = items.into_iter().map(is_counted).collect();
    marks.iter().filter(|mark| **mark).count() as f64 / marks.len() as f64
}
