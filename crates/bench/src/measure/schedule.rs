//! What a point does in its turn, and in which rounds it takes one.
//!
//! A point's planned rounds are spread over the whole run, so that no slow phase holds them all.
//! The run then goes on with the points that lack calm turns.

use std::time::Duration;

use countout_results::{FEWEST_CITABLE_ROUNDS, Turn};

use super::Options;
use super::planned::Planned;
use crate::timing::recipe::Recipe;
use crate::timing::timer::SHORTEST_WARM_UP;
use crate::worker::sampler::SAMPLES;
use crate::worker::{Checked, Sampling, TurnTask};

/// The time that one point gets, over its planned rounds. A run of few points shares the longer
/// time among them instead.
const POINT_SECONDS: f64 = 1.0;
const NARROW_RUN_SECONDS: f64 = 30.0;
const QUICK_POINT_SECONDS: f64 = 0.05;
const FEWEST_TURNS: u32 = 3;
/// The points share this much of a round for their samples, within these lengths for each. A longer
/// turn meets more of a contender's rare slow calls, but is less often calm throughout.
const SAMPLING_SECONDS: f64 = 1.0;
const TURN_SECONDS: (f64, f64) = (0.0015, 0.05);
/// Turns that are too few to cite are this share as long.
const HASTE: f64 = 0.3;
/// A point goes on until this share of its planned number of turns were calm, and takes at most this
/// many times that number.
const CALM_SHARE: f64 = 0.75;
pub(crate) const LONGEST_RUN: u32 = 3;
/// The witness runs only before and after a call, so it cannot vouch for a longer turn. Nor would
/// anyone wait for more of those.
const LONGEST_RETAKEN_SECONDS: f64 = 1.0;

/// A longer stretch is not worth the sampler's eleven, unless the turn has room for them.
const LONGEST_SHORT_STRETCH_NS: f64 = 400e3;
/// glibc maps a large block for the first call, grows its heap for the second, and from then on does
/// as it will in a long loop. In a call longer than this, that makes little difference.
const WARM_UP_CALLS: u64 = 2;
const LONGEST_WARMED_CALL_NS: f64 = 100e6;
/// A structure is first queried as many times as its size, or for this long. The caches then hold
/// what they would in a long run of queries, and not what was built last.
const LONGEST_QUERY_WARM_UP_NS: f64 = 30e6;
/// An answer is compared before and after timing only if its call is this quick. It must also be
/// small, since it stays on the heap meanwhile.
const LONGEST_RECHECKED_CALL_NS: f64 = 1e6;
const LARGEST_RECHECKED_BYTES: u64 = 16 << 10;
/// About what a branch takes that makes the CPU forget, and what the sampler's warm-up adds.
const BRANCH_NS: f64 = 1.6;
const SAMPLERS_WARM_UP: f64 = 1.3;

/// How much a run spends on each point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    pub(super) rounds: u32,
    /// Whether the run goes on after those, while points lack calm turns.
    pub(super) goes_on: bool,
    fewest_turns: u32,
    point_seconds: f64,
    turn_seconds: f64,
    /// What it takes to start a worker.
    start_seconds: f64,
    /// The branches that make the CPU forget.
    forgetting: u32,
}

impl Effort {
    pub(super) fn new(options: &Options, points: usize, start: Duration, forgetting: u32) -> Self {
        let rounds = options.rounds();
        let points = points.max(1) as f64;
        let are_chosen = options.rounds.is_some();
        let point_seconds = if options.quick && !are_chosen {
            QUICK_POINT_SECONDS
        } else {
            let more_rounds = (f64::from(rounds) / f64::from(Options::default().rounds())).max(1.0);
            POINT_SECONDS.max(NARROW_RUN_SECONDS / points) * more_rounds
        };
        let haste = if options.is_long_enough_to_cite() { 1.0 } else { HASTE };
        Self {
            rounds,
            goes_on: !options.quick && !are_chosen,
            fewest_turns: if are_chosen { FEWEST_CITABLE_ROUNDS } else { FEWEST_TURNS },
            point_seconds,
            turn_seconds: (SAMPLING_SECONDS / points).clamp(TURN_SECONDS.0, TURN_SECONDS.1) * haste,
            start_seconds: start.as_secs_f64(),
            forgetting,
        }
    }

    /// A point's turn in the first round, and about how many seconds it takes.
    pub(super) fn turn(
        &self,
        planned: &Planned,
        checked: &Checked,
        recipe: Recipe,
        has_queries: bool,
    ) -> (TurnTask, f64) {
        let pace = checked.pace;
        let making_ns = if recipe.reuses { 0.0 } else { pace.making_ns * recipe.batch as f64 };
        let working_ns = (making_ns + pace.call_ns * recipe.calls() as f64).max(1.0);
        let forgettings =
            recipe.forgets_after.map_or(0.0, |calls| recipe.batch as f64 / calls as f64);
        let stretch_ns = working_ns + forgettings * f64::from(self.forgetting) * BRANCH_NS;

        let mut warm_ups = WARM_UP_CALLS.div_ceil(recipe.calls());
        if pace.call_ns > LONGEST_WARMED_CALL_NS && checked.first_call_ns.is_none() {
            warm_ups = 0;
        } else if has_queries {
            let in_time = (LONGEST_QUERY_WARM_UP_NS / working_ns) as u64;
            warm_ups = warm_ups.max(in_time.min(planned.case.size / recipe.calls()));
        }

        let turn_ns = self.turn_seconds * 1e9;
        let samples = SAMPLES as f64;
        let room_ns = turn_ns.max(samples * LONGEST_SHORT_STRETCH_NS);
        let (sampling, sampling_ns) = if samples * working_ns <= room_ns {
            let time = Duration::from_secs_f64(self.turn_seconds);
            (Sampling::Short(time), turn_ns.max(samples * stretch_ns) * SAMPLERS_WARM_UP)
        } else {
            let count = (room_ns / stretch_ns).max(1.0) as u32;
            (Sampling::Long(count), f64::from(count) * stretch_ns)
        };

        let one_call_ns = pace.making_ns + pace.call_ns;
        let rechecks = one_call_ns < LONGEST_RECHECKED_CALL_NS
            && pace.needs.answer_bytes < LARGEST_RECHECKED_BYTES;
        let set_up_ns = checked.set_up_ns + checked.first_call_ns.unwrap_or(0.0) + pace.making_ns;
        let rechecking_ns = if rechecks { 2.0 * one_call_ns } else { 0.0 };
        let warming_ns = (warm_ups as f64 * stretch_ns).max(SHORTEST_WARM_UP.as_nanos() as f64);
        let all_ns = set_up_ns + rechecking_ns + warming_ns + sampling_ns;
        let task = TurnTask {
            case: planned.case,
            contender: planned.contender,
            round: 0,
            recipe,
            forgetting: self.forgetting,
            rechecks,
            warm_ups,
            sampling,
        };
        (task, self.start_seconds + all_ns / 1e9)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Schedule {
    planned: Vec<u32>,
    effort: Effort,
    turn_seconds: f64,
}

impl Schedule {
    /// Cases of different `number`s get different rounds, which evens out the rounds' lengths.
    pub(super) fn new(effort: Effort, turn_seconds: f64, number: usize) -> Self {
        let rounds = effort.rounds;
        let fitting = (effort.point_seconds / turn_seconds) as u32;
        let count = fitting.max(effort.fewest_turns).min(rounds);
        let offset = number as u32 % rounds;
        // Every point is in the first round, so that an interrupted run has them all.
        let later = (1..count).map(|turn| (turn * rounds + offset) / count);
        Self { planned: [0].into_iter().chain(later).collect(), effort, turn_seconds }
    }

    /// How many turns are left from this round on, if they are calm as often as those so far.
    pub(super) fn turns_to_come(&self, round: u32, taken: &[Turn], calm_ns: u64) -> usize {
        let planned = self.planned.iter().filter(|&&planned| planned >= round).count();
        if !self.effort.goes_on || self.turn_seconds > LONGEST_RETAKEN_SECONDS {
            return planned;
        }
        let wanted = (CALM_SHARE * self.planned.len() as f64).ceil() as usize;
        let calm = taken.iter().filter(|turn| turn.is_calm(calm_ns)).count();
        let allowed = (LONGEST_RUN as usize * self.planned.len()).saturating_sub(taken.len());
        let needed = wanted.saturating_sub(calm) * (taken.len() + 1) / (calm + 1);
        planned.max(needed.min(allowed))
    }

    pub(super) fn is_due(&self, round: u32, taken: &[Turn], calm_ns: u64) -> bool {
        if round < self.effort.rounds {
            return self.planned.contains(&round);
        }
        self.turns_to_come(round, taken, calm_ns) > 0
    }
}
