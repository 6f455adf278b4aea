//! In which rounds a point is timed, and when it has had enough.
//!
//! A point's fixed rounds are spread over the whole run, so that no slow phase holds them all. It
//! takes the rounds between them only while its results disagree and its time lasts.

use countout_results::{FEWEST_CITABLE_ROUNDS, Round};

use crate::worker::seconds_for;

const FEWEST_ROUNDS: u32 = 3;
/// A point has settled once this many rounds lie this close to its best.
const AGREEING_ROUNDS: usize = 5;
const AGREEMENT: f64 = 0.015;

#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    pub(super) rounds: u32,
    /// The time that one point gets.
    pub(super) point_seconds: f64,
    /// Whether a point may sit rounds out once it has settled.
    pub(super) settles: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Schedule {
    fixed: Vec<u32>,
    most: usize,
    rounds: u32,
}

impl Schedule {
    /// Points of different `number`s get different rounds, which evens out the rounds' lengths.
    pub(super) fn new(effort: Effort, pass_ns: f64, number: usize) -> Self {
        let rounds = effort.rounds;
        let fitting = (effort.point_seconds / seconds_for(pass_ns)) as u32;
        let most = fitting.max(if effort.settles { FEWEST_ROUNDS } else { FEWEST_CITABLE_ROUNDS });
        let fixed = if effort.settles { most.min(FEWEST_CITABLE_ROUNDS) } else { most };
        let (fixed, offset) = (fixed.min(rounds), (number % rounds as usize) as u32);
        // Every point is in the first round, so that an interrupted run has them all.
        let later = (1..fixed).map(|turn| (turn * rounds + offset) / fixed);
        Self { fixed: [0].into_iter().chain(later).collect(), most: most as usize, rounds }
    }

    pub(super) fn is_due(&self, round: u32, done: &[Round]) -> bool {
        self.fixed.contains(&round) || self.rounds_to_come(round, done) > self.fixed_from(round)
    }

    /// How many rounds it takes from this one on, if it stays as settled or unsettled as it is.
    pub(super) fn rounds_to_come(&self, round: u32, done: &[Round]) -> usize {
        if has_settled(done) {
            return self.fixed_from(round);
        }
        self.most.saturating_sub(done.len()).min((self.rounds - round) as usize)
    }

    fn fixed_from(&self, round: u32) -> usize {
        self.fixed.iter().filter(|&&fixed| fixed >= round).count()
    }
}

fn has_settled(done: &[Round]) -> bool {
    let bests = || done.iter().filter_map(Round::best_pass_ns);
    let best = bests().fold(f64::INFINITY, f64::min);
    bests().filter(|&ns| ns <= best * (1.0 + AGREEMENT)).count() >= AGREEING_ROUNDS
}
