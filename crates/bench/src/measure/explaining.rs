//! Adds to a side's points what `--instructions` and `--asm` ask for.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, anyhow};
use countout_results::NoCount;
use countout_study::Kind;

use super::progress::Progress;
use super::side::Side;
use super::tally::Tally;
use crate::explain::{self, Explorer, Tooling, ValgrindCounts};

/// valgrind makes a call some fifty times as long.
const LONGEST_COUNTED_NS: f64 = 100e6;
const LONGEST_SAMPLED_NS: f64 = 300e6;
/// Each holds an input and an answer.
const MOST_AT_ONCE: usize = 4;

impl Side<'_> {
    pub(super) fn explain(&mut self, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        let entrant = self.entrant;
        let (options, Some(tooling)) = (&entrant.plan.options, &entrant.tooling) else {
            return Ok(());
        };
        if options.instructions {
            self.count_instructions(tooling, progress).map_err(|error| entrant.own(error))?;
        }
        if options.asm {
            self.find_hot_spots(tooling, progress).map_err(|error| entrant.own(error))?;
        }
        Ok(())
    }

    /// No count depends on how busy the machine is, so several points are counted at once.
    fn count_instructions(
        &mut self,
        tooling: &Tooling<'_>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let mut jobs = Vec::new();
        for position in self.measured_solvers() {
            let tally = &mut self.tallies[position];
            if call_ns(tally) > LONGEST_COUNTED_NS {
                tally.no_count = Some(NoCount::SlowCall);
            } else {
                jobs.push((position, tally.planned));
            }
        }
        let next = AtomicUsize::new(0);
        let total = jobs.len();
        let work = |progress: &mut dyn FnMut(Progress)| {
            let mut results = Vec::new();
            loop {
                let done = next.fetch_add(1, Ordering::Relaxed);
                let Some(&(position, planned)) = jobs.get(done) else { return anyhow::Ok(results) };
                progress(Progress::Counting { done, total });
                let counted = explain::count(tooling, planned.case, planned.contender)
                    .inspect_err(|_| next.store(total, Ordering::Relaxed))
                    .with_context(|| format!("cannot count {}", planned.name))?;
                results.push((position, counted));
            }
        };
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        thread::scope(|scope| {
            let helpers = Vec::from_iter((1..threads).map(|_| scope.spawn(|| work(&mut |_| ()))));
            let mut results = work(progress)?;
            for helper in helpers {
                results.extend(helper.join().map_err(|_| anyhow!("counting failed"))??);
            }
            for (position, counted) in results {
                enter(&mut self.tallies[position], counted);
            }
            progress(Progress::Counting { done: total, total });
            Ok(())
        })
    }

    /// Of each contender at one point: the largest size of the first workload that it has.
    fn find_hot_spots(
        &mut self,
        tooling: &Tooling<'_>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let mut chosen: Vec<usize> = Vec::new();
        for position in self.measured_solvers() {
            let tally = &self.tallies[position];
            let is_same_contender = |other: &&mut usize| {
                let other = self.tallies[**other].planned;
                (other.case.study, other.contender)
                    == (tally.planned.case.study, tally.planned.contender)
            };
            let Some(earlier) = chosen.iter_mut().find(is_same_contender) else {
                chosen.push(position);
                continue;
            };
            let is_same_sweep =
                self.tallies[*earlier].planned.case.sweep() == tally.planned.case.sweep();
            if is_same_sweep && call_ns(tally) <= LONGEST_SAMPLED_NS {
                *earlier = position;
            }
        }
        let explorer = Explorer::new(tooling)?;
        for (done, &position) in chosen.iter().enumerate() {
            progress(Progress::Sampling { done, total: chosen.len() });
            let (tally, Some((task, _))) = (&mut self.tallies[position], self.turns[position])
            else {
                continue;
            };
            tally.hot_spots = explorer
                .hot_spots(task)
                .with_context(|| format!("cannot sample {}", tally.planned.name))?;
        }
        Ok(())
    }

    fn measured_solvers(&self) -> Vec<usize> {
        let is_one = |tally: &Tally<'_>| {
            let outline = &self.entrant.plan.studies[tally.planned.case.study].outline;
            tally.checked.is_some()
                && outline.contenders[tally.planned.contender].kind != Kind::Floor
        };
        (0..self.tallies.len()).filter(|&position| is_one(&self.tallies[position])).collect()
    }
}

/// A study's own estimate is the same on every machine.
fn call_ns(tally: &Tally<'_>) -> f64 {
    tally.planned.estimate_ns.or(tally.checked.map(|checked| checked.pace.call_ns)).unwrap_or(0.0)
}

fn enter(tally: &mut Tally<'_>, counted: ValgrindCounts) {
    match (counted, &mut tally.checked) {
        (Ok([all, first]), Some(checked)) => {
            (checked.counts.executed, checked.first_counts.executed) = (Some(all), Some(first));
        }
        (counted, _) => tally.no_count = counted.err(),
    }
}
