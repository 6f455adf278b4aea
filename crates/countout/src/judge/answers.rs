//! The check of a program's answers, and the search for a small input that it fails on.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::inputs::{Maker, Test};
use super::runner::{Fault, Launch, Passed, Runner};

/// Each may hold a whole memory allowance.
const MOST_AT_ONCE: usize = 4;

pub(crate) struct CheckedAnswers {
    pub(crate) inputs_tried: u64,
    /// What each of the first tests took. Any failure is on the next.
    pub(crate) passed: Vec<Passed>,
    pub(crate) fault: Option<Box<Fault>>,
    /// Whether there is any point in timing it.
    pub(crate) is_worth_timing: bool,
}

/// Stops at the first of `tests` that fails. `progress` gets the number done.
pub(crate) fn check(
    runner: Runner<'_>,
    launch: &Launch,
    maker: &Maker<'_>,
    tests: &[Test],
    progress: &mut dyn FnMut(usize),
) -> Result<CheckedAnswers> {
    // Runs side by side may slow each other down or share a file, so a failure counts only alone.
    let mut passed = passed_side_by_side(runner, launch, tests, progress);
    for (index, test) in tests.iter().enumerate().skip(passed.len()) {
        progress(index);
        match runner.attempt(launch, test)? {
            Ok(run) => passed.push(run),
            Err(fault) => {
                let is_worth_timing = !fault.is_a_bug() && test.origin.is_some();
                let mut inputs_tried = index as u64 + 1;
                let fault = shrink(runner, launch, maker, test, fault, &mut inputs_tried)?;
                return Ok(CheckedAnswers {
                    inputs_tried,
                    passed,
                    fault: Some(fault),
                    is_worth_timing,
                });
            }
        }
    }
    Ok(CheckedAnswers {
        inputs_tried: tests.len() as u64,
        passed,
        fault: None,
        is_worth_timing: true,
    })
}

impl CheckedAnswers {
    /// The tests that came nearest to the limits, and the first that took more memory than this.
    /// They ran side by side and only once, so their figures are no verdict yet.
    pub(crate) fn extremes(&self, most_bytes: u64) -> BTreeSet<usize> {
        let all = || self.passed.iter().map(|run| run.usage).enumerate();
        let found = [
            all().max_by_key(|(_, usage)| usage.elapsed_ns),
            all().max_by_key(|(_, usage)| usage.peak_bytes),
            all().find(|(_, usage)| usage.peak_bytes > most_bytes),
        ];
        found.into_iter().flatten().map(|(index, _)| index).collect()
    }
}

/// The first tests, as far as they pass.
fn passed_side_by_side(
    runner: Runner<'_>,
    launch: &Launch,
    tests: &[Test],
    progress: &mut dyn FnMut(usize),
) -> Vec<Passed> {
    let runner = Runner { retries: false, ..runner };
    let next = &AtomicUsize::new(0);
    let end = &AtomicUsize::new(tests.len());
    let (sender, passes) = mpsc::channel();
    let mut runs = vec![None; tests.len()];
    thread::scope(|scope| {
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        for passed in vec![sender; threads] {
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indices.take_while(|&index| index < end.load(Ordering::Relaxed)) {
                    if let Ok(Ok(run)) = runner.attempt(launch, &tests[index]) {
                        let _ = passed.send((index, run));
                    } else {
                        end.fetch_min(index, Ordering::Relaxed);
                    }
                }
            });
        }
        for ((index, run), done) in passes.iter().zip(1..) {
            runs[index] = Some(run);
            progress(done);
        }
    });
    runs.into_iter().map_while(|run| run).collect()
}

/// Bisects the sizes of a bug's family of inputs. Each step tries two sizes in a row, because a
/// bug may show only for odd sizes or only for even ones.
fn shrink(
    runner: Runner<'_>,
    launch: &Launch,
    maker: &Maker<'_>,
    test: &Test,
    mut fault: Box<Fault>,
    inputs_tried: &mut u64,
) -> Result<Box<Fault>> {
    let (true, Some((family, mut failed))) = (fault.is_a_bug(), test.origin) else {
        return Ok(fault);
    };
    let mut passed = 0;
    while passed + 1 < failed {
        let middle = passed.midpoint(failed);
        let sizes = (middle - 1).max(passed + 1)..=middle;
        for size in sizes {
            let Some(smaller) = maker.make(family, size)? else { continue };
            *inputs_tried += 1;
            if let Some(bug) = runner.attempt(launch, &smaller)?.err().filter(|f| f.is_a_bug()) {
                (failed, fault) = (size, bug);
                break;
            }
        }
        if failed > middle {
            passed = middle;
        }
    }
    Ok(fault)
}
