//! The untimed check of a program's answers, and the search for a small input that it fails on.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use crate::inputs::{Maker, Test};
use crate::runner::{Fault, Launch, Runner};

/// Each may hold a whole memory allowance.
const MOST_AT_ONCE: usize = 4;

pub(crate) struct Answers {
    pub(crate) inputs_tried: u64,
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
) -> Result<Answers> {
    // Runs side by side may slow each other down or share a file, so a failure counts only alone.
    let passed = passed_side_by_side(runner, launch, tests, progress);
    for (index, test) in tests.iter().enumerate().skip(passed) {
        progress(index);
        if let Err(fault) = runner.attempt(launch, test)? {
            let is_worth_timing = !fault.is_a_bug() && test.origin.is_some();
            let mut inputs_tried = index as u64 + 1;
            let fault = shrink(runner, launch, maker, test, fault, &mut inputs_tried)?;
            return Ok(Answers { inputs_tried, fault: Some(fault), is_worth_timing });
        }
    }
    Ok(Answers { inputs_tried: tests.len() as u64, fault: None, is_worth_timing: true })
}

/// How many of the first tests pass.
fn passed_side_by_side(
    runner: Runner<'_>,
    launch: &Launch,
    tests: &[Test],
    progress: &mut dyn FnMut(usize),
) -> usize {
    let runner = Runner { retries: false, ..runner };
    let (next, end) = (&AtomicUsize::new(0), &AtomicUsize::new(tests.len()));
    let (sender, passes) = mpsc::channel();
    thread::scope(|scope| {
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        for passed in vec![sender; threads] {
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indices.take_while(|&index| index < end.load(Ordering::Relaxed)) {
                    if matches!(runner.attempt(launch, &tests[index]), Ok(Ok(_))) {
                        let _ = passed.send(());
                    } else {
                        end.fetch_min(index, Ordering::Relaxed);
                    }
                }
            });
        }
        passes.iter().zip(1..).for_each(|((), done)| progress(done));
    });
    end.load(Ordering::Relaxed)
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
    let Some((family, mut failed)) = test.origin.filter(|_| fault.is_a_bug()) else {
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
