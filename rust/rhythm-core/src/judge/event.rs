//! What a game announces.

/// The result of a note, or of a hold's tail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The note's index in the chart.
    pub note: usize,
    /// An index into the rules' tiers, or none for a miss.
    pub tier: Option<usize>,
    /// Input less target, in real seconds, if an input caused it.
    pub error: Option<f64>,
    /// Whether it is a hold's second result.
    pub is_tail: bool,
    /// What it added to the score.
    pub points: i64,
}

/// Something for the game to announce.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A note has a result.
    Judged(Hit),
    /// A lane was pressed near no note.
    Stray {
        /// From 0.
        lane: usize,
        /// Whether it came in the warm-up, and so costs nothing.
        is_free: bool,
    },
    /// The event before this one emptied the gauge.
    LifeDepleted,
    /// Every note has a result.
    Finished,
}
