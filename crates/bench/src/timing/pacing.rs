//! Finds a point's pace, which its recipe and its share of a run go by.

use std::time::Duration;

use countout_results::quantile;
use countout_study::{BLOCK, Variety};

use super::clock::Clock;
use super::recipe::{Pace, Recipe, SHORTEST_TO_FORGET_NS};
use super::timer::{Sample, Timer};
use crate::benchmark::Calls;

/// A single call that is shorter than this is mostly cold caches, so it is only a guess at the pace.
const SHORTEST_TELLING_NS: f64 = 1e6;
/// A step takes the median of this many stretches, or of those that fit in this time.
const STRETCHES: usize = 9;
const LONGEST_STEP: Duration = Duration::from_millis(10);
/// A shorter call would have to take sixty times as long once it is forgotten.
const SHORTEST_TRIED_FORGOTTEN_NS: f64 = 35.0;
/// On a busy machine, a call may seem this many times as long as it is.
const BUSY: f64 = 2.0;
/// Where the inputs of each step begin, and those of the warm-up, well past those that are checked.
pub(crate) const STEP_INPUTS: [u64; 4] = [BLOCK / 8, BLOCK / 4, BLOCK / 2, 3 * BLOCK / 4];

pub(crate) fn find(guess: Pace, calls: &mut dyn Calls, clock: &dyn Clock, forgetting: u32) -> Pace {
    let mut take = |step: usize, recipe| {
        let mut timer = Timer::new(calls, clock, recipe, forgetting, STEP_INPUTS[step]);
        if step == 1 {
            timer.warm_up(1, STEP_INPUTS[3]);
        }
        let began = clock.wall();
        let mut samples = vec![timer.sample(1)];
        while samples.len() < STRETCHES && clock.wall() - began < LONGEST_STEP {
            samples.push(timer.sample(1));
        }
        samples
    };
    let unforgetting =
        |pace| Recipe { forgets_after: None, ..Recipe::new(pace, Variety::Endless, 1) };

    // The first stretches rest on the guess, and the second ones on theirs, after a warm-up.
    let mut pace = guess;
    for step in [0, 1] {
        if pace.call_ns >= SHORTEST_TELLING_NS {
            return pace;
        }
        let recipe = unforgetting(pace);
        let samples = take(step, recipe);
        pace.call_ns = median(&samples, Sample::call_ns);
        pace.clock_ns = median(&samples, |sample| sample.clock_ns as f64);
        if !recipe.reuses {
            let outside_ns = median(&samples, |s| s.whole.cost_ns() - s.elapsed_ns as f64);
            pace.making_ns = outside_ns.max(0.0) / recipe.batch as f64;
        }
    }
    if (SHORTEST_TRIED_FORGOTTEN_NS..BUSY * SHORTEST_TO_FORGET_NS).contains(&pace.call_ns) {
        let one_by_one =
            Recipe { batch: 1, passes: 1, forgets_after: Some(1), ..unforgetting(pace) };
        // What the steps above have taught the CPU takes a few forgettings to undo.
        let samples = take(2, one_by_one);
        let later = &samples[samples.len() / 2..];
        // A busy machine can triple a single cold call, and so have a call forgotten that is too short for it.
        pace.forgotten_ns = later.iter().map(Sample::call_ns).fold(f64::MAX, f64::min);
    }
    pace
}

fn median(samples: &[Sample], of: fn(&Sample) -> f64) -> f64 {
    quantile(&Vec::from_iter(samples.iter().map(of)), 0.5).unwrap_or(0.0)
}
