//! How far notes have travelled by a song time, in seconds at the usual speed.

use crate::chart::ChartView;

#[derive(Debug, Clone, Copy)]
struct Stretch {
    time: f64,
    distance: f64,
    speed: f64,
}

impl Stretch {
    fn distance_at(&self, time: f64) -> f64 {
        self.distance + (time - self.time) * self.speed
    }
}

/// Until the first change of speed, distance equals time.
#[derive(Debug, Clone, Default)]
pub struct Travel(Vec<Stretch>);

impl Travel {
    pub fn of(chart: ChartView) -> Self {
        let mut stretches: Vec<Stretch> = Vec::with_capacity(chart.scroll_speeds().len());
        for change in chart.scroll_speeds() {
            let time = chart.tempo.beat_to_time(change.beat);
            stretches.push(Stretch {
                time,
                distance: stretches.last().map_or(time, |last| last.distance_at(time)),
                speed: change.speed,
            });
        }
        Self(stretches)
    }

    pub fn distance_at(&self, time: f64) -> f64 {
        let begun = self.0.partition_point(|stretch| stretch.time <= time);
        self.0[..begun]
            .last()
            .map_or(time, |stretch| stretch.distance_at(time))
    }

    /// The earliest time by which `distance` is covered.
    pub fn time_at(&self, distance: f64) -> f64 {
        let begun = self.0.partition_point(|it| it.distance < distance);
        self.0[..begun].last().map_or(distance, |stretch| {
            stretch.time + (distance - stretch.distance) / stretch.speed
        })
    }
}
