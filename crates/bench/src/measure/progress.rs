/// How far a run has come.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Progress {
    /// Answers are being checked.
    Checking {
        /// The points checked so far.
        done: usize,
        /// All points.
        total: usize,
    },
    /// Instructions are being counted, with so many points done.
    Counting { done: usize, total: usize },
    /// Hot loops are being found, with so many contenders done.
    Sampling { done: usize, total: usize },
    /// Points are being timed.
    Timing {
        /// Counted from 0.
        round: u32,
        /// The predicted seconds of the work done so far.
        done: f64,
        /// The predicted seconds of all rounds.
        total: f64,
    },
    /// A gate goes on with the points that it cannot yet decide.
    Deciding {
        /// How many those are.
        points: usize,
        /// For how much longer at most.
        left: std::time::Duration,
    },
}
