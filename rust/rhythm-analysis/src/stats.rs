//! Small sums over slices of measurements.

/// The greater of two numbers. Unlike `f32::max` it takes no care over NaN, and so is one instruction.
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The counterpart of [`greater`].
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The mean, or 0 of nothing.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let add = |(sum, count), value| (sum + value, count + 1usize);
    let (sum, count) = values.into_iter().fold((0.0, 0), add);
    sum / count.max(1) as f32
}

/// The value that `share` of the values are below, or 0 of nothing.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else {
        return 0.0;
    };
    let rank = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// The mean of the values within `reach` places of each.
pub fn moving_mean(values: &[f32], reach: usize) -> Vec<f32> {
    let mut totals = vec![0.0; values.len() + 1];
    for (index, value) in values.iter().enumerate() {
        totals[index + 1] = totals[index] + f64::from(*value);
    }
    (0..values.len())
        .map(|index| {
            let (first, end) = (
                index.saturating_sub(reach),
                values.len().min(index + reach + 1),
            );
            (totals[end] - totals[first]) as f32 / (end - first) as f32
        })
        .collect()
}

/// The value between two places, by linear interpolation. It is 0 past the end.
pub fn between(values: &[f32], place: f64) -> f32 {
    let index = place as usize;
    match values.get(index..index + 2) {
        Some(&[before, after]) => before + (after - before) * (place - index as f64) as f32,
        _ => 0.0,
    }
}

/// The first item with the highest score.
pub fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, item)| item)
}

/// The sum of the squares of a multiple of eight values, added up eight at a time.
pub fn energy(values: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for group in values.as_chunks::<8>().0 {
        sums = std::array::from_fn(|lane| sums[lane] + group[lane] * group[lane]);
    }
    sums.iter().sum()
}

/// A weighted least-squares line.
#[derive(Default)]
pub struct Line {
    weight: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
}

impl Line {
    pub fn add(&mut self, x: f64, y: f64, weight: f64) {
        self.weight += weight;
        self.x += weight * x;
        self.y += weight * y;
        self.xx += weight * x * x;
        self.xy += weight * x * y;
    }

    /// The value at 0 and the slope. With too few points to tell, they tend to 0.
    pub fn solve(&self) -> (f64, f64) {
        let (weight, xx) = (self.weight + 0.01, self.xx + 0.1);
        let slope = (weight * self.xy - self.x * self.y) / (weight * xx - self.x * self.x);
        ((self.y - slope * self.x) / weight, slope)
    }
}
