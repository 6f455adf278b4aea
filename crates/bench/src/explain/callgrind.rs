//! Counts what a point's calls execute, with valgrind's tool callgrind.

use std::fs;

use anyhow::{Context, Result, ensure};
use countout_results::{Executed, NoCount};
use countout_system::Crashed;

use super::tools::{Scratch, Tooling};
use crate::worker::{Case, FIRST_INPUTS, Job, MARKERS};

/// The first calls show how many more fit in about this many instructions, with their inputs. No time
/// has a say in that, so every run counts the same calls.
const INSTRUCTIONS: f64 = 8e6;
const MOST_CALLS: u64 = 16_384;
/// Another thread that executes less than this share has no part in the calls.
const IDLE_THREAD: f64 = 0.01;

/// Of all the calls, and of the first ones alone.
pub(crate) type ValgrindCounts = Result<[Executed; 2], NoCount>;

/// Instructions, conditional branches, those mispredicted, indirect branches, and those mispredicted.
type Costs = [f64; 5];

pub(crate) fn count(tooling: &Tooling<'_>, case: Case, contender: usize) -> Result<ValgrindCounts> {
    let (first, making) = match count_calls(tooling, case, contender, FIRST_INPUTS)? {
        Ok(counted) => counted,
        Err(cause) => return Ok(Err(cause)),
    };
    let affordable = (INSTRUCTIONS / (first.instructions + making).max(1.0)) as u64;
    let calls = 1 << affordable.clamp(FIRST_INPUTS, MOST_CALLS).ilog2();
    if calls == FIRST_INPUTS {
        return Ok(Ok([first; 2]));
    }
    Ok(count_calls(tooling, case, contender, calls)?.map(|(all, _)| [all, first]))
}

/// Also returns the instructions that make an input.
fn count_calls(
    tooling: &Tooling<'_>,
    case: Case,
    contender: usize,
    calls: u64,
) -> Result<Result<(Executed, f64), NoCount>> {
    let scratch = Scratch::new()?;
    let words = "valgrind --tool=callgrind --quiet --branch-sim=yes --separate-threads=yes --demangle=no \
        --read-inline-info=no --compress-strings=no --compress-pos=no --dump-line=no --dump-instr=yes";
    let mut words = Vec::from_iter(words.split(' ').map(String::from));
    words.push(format!("--callgrind-out-file={}", scratch.file("out").replace('%', "%%")));
    match tooling.run(&words, &Job::Execute(case, contender, calls)) {
        // The check has run the same code without valgrind.
        Err(error)
            if matches!(error.downcast_ref(), Some(Crashed::Fault(_) | Crashed::OutOfMemory)) =>
        {
            return Ok(Err(NoCount::CannotRun));
        }
        ended => ended?,
    };

    let mut sums = None;
    let mut of_other_threads = 0.0;
    for file in fs::read_dir(&scratch.0)? {
        let text = String::from_utf8_lossy(&fs::read(file?.path())?).into_owned();
        match MARKERS.map(|marker| sum_under(marker, &text)) {
            [Some(call), Some(empty), Some(making)] => sums = Some([call, empty, making]),
            _ => of_other_threads += total(&text),
        }
    }
    let [call, empty, making] = sums
        .context("valgrind finds no symbols in the executable; leave strip out of its profile")?;
    ensure!(call[0] > 0.0, "valgrind counted nothing");
    if of_other_threads > IDLE_THREAD * call[0] {
        return Ok(Err(NoCount::Threads));
    }
    let mean = |events: &[usize]| {
        let own: f64 = events.iter().map(|&event| call[event] - empty[event]).sum();
        (own.max(0.0) / calls as f64 * 1e3).round() / 1e3
    };
    let executed = Executed {
        calls,
        instructions: mean(&[0]),
        branches: mean(&[1, 3]),
        // Valgrind mispredicts two indirect calls for ever if their addresses share some bits.
        mispredictions: mean(&[2]),
    };
    Ok(Ok((executed, making[0] / calls as f64)))
}

/// What the calls of a function cost, with all that it calls. In callgrind's file, a line that names
/// the called function is followed by one with the count, and one with a position and the costs.
fn sum_under(function: &str, text: &str) -> Option<Costs> {
    let mut lines = text.lines();
    let mut sum = None;
    while let Some(line) = lines.next() {
        if line.starts_with("cfn=") && line.contains(function) {
            let costs =
                lines.nth(1)?.split(' ').skip(1).filter_map(|cost| cost.parse::<f64>().ok());
            for (total, cost) in sum.get_or_insert([0.0; 5]).iter_mut().zip(costs) {
                *total += cost;
            }
        }
    }
    sum
}

fn total(text: &str) -> f64 {
    let totals = text.lines().find_map(|line| line.strip_prefix("totals:"));
    totals.and_then(|totals| totals.split_whitespace().next()?.parse().ok()).unwrap_or(0.0)
}
