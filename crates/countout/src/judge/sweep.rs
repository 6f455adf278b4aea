//! Times one program on every workload, in rounds, and decides whether it keeps to its limits.

use anyhow::Result;
use countout_results::{JudgedPoint, Program, Style};
use countout_study::{Outcome, WorkloadInfo};

use super::inputs::{Family, Test};
use super::runner::{Fault, Launch, Passed, Runner};

/// Runs per input. Its time is their best, its memory their median.
const ROUNDS: usize = 13;
/// Runs of each workload's largest input before there is a verdict.
const DECIDING_ROUNDS: usize = 3;
/// Once an input's runs have taken this long together, it gets no more.
const ENOUGH_PER_INPUT_NS: u64 = 2_000_000_000;
/// Once all runs have taken this long together, no round begins after the fifth.
const ENOUGH_NS: u64 = 30_000_000_000;
const FEWEST_ROUNDS: usize = 5;

/// In place of a workload's name: the smallest input, and those that only the check has.
const IDLE: &str = "";
const OTHER: &str = "other inputs";

pub(crate) struct Sweep<'a> {
    runner: Runner<'a>,
    launch: &'a Launch,
    /// The smallest input of all, then the workloads' by size, then any others.
    points: Vec<(&'a Test, JudgedPoint)>,
    fault: Option<Box<Fault>>,
}

/// Gets the runs done and their total.
type OnProgress<'a> = &'a mut dyn FnMut(usize, usize);

impl<'a> Sweep<'a> {
    pub(crate) fn new(
        runner: Runner<'a>,
        launch: &'a Launch,
        workloads: &[WorkloadInfo],
        smallest: &'a Test,
        timed: &'a [Test],
    ) -> Self {
        let mut points = vec![(smallest, point(IDLE, smallest.n))];
        for test in timed {
            if let Some((Family::Workload(workload), size)) = test.origin {
                points.push((test, point(&workloads[workload].name, size)));
            }
        }
        Self { runner, launch, points, fault: None }
    }

    /// Just enough runs for a verdict.
    pub(crate) fn decide(&mut self, progress: OnProgress<'_>) -> Result<()> {
        let is_largest = |&index: &usize| {
            let workload = &self.points[index].1.workload;
            self.points[index + 1..].iter().all(|(_, later)| later.workload != *workload)
        };
        let largest: Vec<usize> = (0..self.points.len()).filter(is_largest).collect();
        let order =
            [(0..self.points.len()).collect(), largest.repeat(DECIDING_ROUNDS - 1)].concat();
        for (done, &index) in order.iter().enumerate() {
            progress(done, order.len());
            self.add_run(index)?;
        }
        Ok(())
    }

    /// Holds one more input to the limits, or records the limit that it has exceeded already.
    pub(crate) fn add_other(&mut self, test: &'a Test, outcome: Outcome) -> Result<()> {
        let is_told = |(known, point): &(&Test, JudgedPoint)| {
            known.input == test.input && point.outcome >= outcome
        };
        if self.points.iter().any(is_told) {
            return Ok(());
        }
        self.points.push((test, JudgedPoint { outcome, ..point(OTHER, test.n) }));
        (0..DECIDING_ROUNDS).try_for_each(|_| self.add_run(self.points.len() - 1))
    }

    /// Of its memory on the smallest input, no more than `empty_bytes` goes uncounted.
    pub(crate) fn idle_bytes(&self, empty_bytes: Option<u64>) -> u64 {
        self.points[0].1.median_peak().unwrap_or_default().min(empty_bytes.unwrap_or(u64::MAX))
    }

    /// Enough runs for a chart.
    pub(crate) fn refine(&mut self, progress: OnProgress<'_>) -> Result<()> {
        let count = self.points.len();
        for round in 0..ROUNDS {
            let spent: u64 = self.points.iter().flat_map(|(_, point)| &point.elapsed_ns).sum();
            if round >= FEWEST_ROUNDS && spent > ENOUGH_NS {
                break;
            }
            for index in 0..count {
                progress(round * count + index, ROUNDS * count);
                if self.points[index].1.elapsed_ns.len() <= round {
                    self.add_run(index)?;
                }
            }
        }
        Ok(())
    }

    /// A bug ends the sweep, and an exceeded limit ends its workload.
    fn add_run(&mut self, index: usize) -> Result<()> {
        let (test, point) = &self.points[index];
        let has_ended = |(_, other): &(&Test, JudgedPoint)| {
            other.workload == point.workload && other.outcome != Outcome::Accepted
        };
        if self.fault.as_ref().is_some_and(|fault| fault.is_a_bug())
            || self.points[..=index].iter().any(has_ended)
            || point.elapsed_ns.iter().sum::<u64>() > ENOUGH_PER_INPUT_NS
        {
            return Ok(());
        }
        let attempt = self.runner.attempt(self.launch, test)?;
        let point = &mut self.points[index].1;
        match attempt {
            Ok(Passed { usage, .. }) => {
                point.elapsed_ns.push(usage.elapsed_ns.max(1));
                point.peak_bytes.push(usage.peak_bytes.max(1));
            }
            // An input's time is its best run's, and an earlier one was in time.
            Err(fault) if fault.failure.outcome == Outcome::TimeLimit && point.time().is_some() => {
            }
            Err(fault) => {
                point.outcome = fault.failure.outcome;
                keep_gravest(&mut self.fault, fault);
            }
        }
        Ok(())
    }

    /// Also returns the other inputs' points.
    pub(crate) fn finish(
        mut self,
        name: &str,
        style: Style,
        empty_bytes: Option<u64>,
    ) -> (Program, Vec<JudgedPoint>, Option<Box<Fault>>) {
        let idle_bytes = self.idle_bytes(empty_bytes);
        self.points.sort_by_key(|(_, point)| point.size);
        let allowed = self.runner.allowed.extra_bytes;
        for (test, point) in &mut self.points {
            let extra = point.extra_bytes(idle_bytes).filter(|&extra| extra > allowed);
            if let Some(extra) = extra
                && point.outcome == Outcome::Accepted
            {
                point.outcome = Outcome::MemoryLimit;
                let [extra, allowed] = [extra, allowed].map(|bytes| bytes as f64 / 1_048_576.0);
                let detail = format!(
                    "it took {extra:.1} MiB above idle at N = {}, and {allowed} MiB are allowed",
                    test.n
                );
                keep_gravest(&mut self.fault, Fault::new(test, Outcome::MemoryLimit, detail));
            }
        }
        let points =
            self.points.into_iter().map(|(_, point)| point).filter(|point| point.workload != IDLE);
        let tried = points.filter(|p| p.outcome != Outcome::Accepted || p.time().is_some());
        let (others, points) = tried.partition(|point| point.workload == OTHER);
        (Program { name: name.into(), style, idle_bytes, points }, others, self.fault)
    }
}

fn point(workload: &str, size: u64) -> JudgedPoint {
    let workload = workload.into();
    let outcome = Outcome::Accepted;
    JudgedPoint { workload, size, outcome, elapsed_ns: Vec::new(), peak_bytes: Vec::new() }
}

/// Inputs come smallest first, so only a graver fault replaces an earlier one.
pub(crate) fn keep_gravest(known: &mut Option<Box<Fault>>, fault: Box<Fault>) {
    if known.as_ref().is_none_or(|known| fault.failure.outcome > known.failure.outcome) {
        *known = Some(fault);
    }
}
