//! `countout bench`, which is also what `cargo bench` runs.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use super::exit::usage;
use super::flags::BenchFlags;
use super::measuring::{self, Invocation};
use super::{console, flags, gate, notices};
use crate::benchmark::Answers;
use crate::explain;
use crate::measure::Plan;

/// Does what the words after `countout bench` or `cargo bench --` ask.
pub fn bench(invocation: &Invocation<'_>, words: Vec<OsString>) -> Result<ExitCode> {
    let flags = &BenchFlags::parse(words)?;
    if flags.help {
        console::output(|out| out.write_all(flags::BENCH_HELP.as_bytes()))?;
        return Ok(ExitCode::SUCCESS);
    }
    if flags.against.is_some() && invocation.cargo_run_in.is_none() {
        return Err(usage(
            "--against builds a revision, so it needs Cargo: cargo bench -- --against REV",
        ));
    }
    if !flags.variants.is_empty() && invocation.cargo_run_in.is_none() {
        return Err(usage(
            "--variant builds the study again, so it needs Cargo: cargo bench -- --variant NAME=FLAGS",
        ));
    }
    if flags.options.instructions {
        explain::expect_valgrind().map_err(usage)?;
    }
    if flags.options.asm {
        explain::expect_perf().map_err(|error| usage(format!("{error:#}")))?;
    }
    let plan = Plan::new(invocation.studies, flags.options.clone()).map_err(usage)?;
    if flags.list {
        console::output_lines(plan.ids())?;
        return Ok(ExitCode::SUCCESS);
    }
    expect_some_point(&plan)?;
    if flags.test {
        notices::forecast(&plan, 0);
        check(&plan)?;
    } else if let Some(time) = flags.profile_time {
        profile(invocation, &plan, time)?;
    } else if flags.against.is_some() {
        return measuring::report(invocation, flags, plan).map_err(gate::not_run);
    } else {
        return measuring::report(invocation, flags, plan);
    }
    Ok(ExitCode::SUCCESS)
}

fn profile(invocation: &Invocation<'_>, plan: &Plan, time: Duration) -> Result<()> {
    console::note("Profiling, so no report is written.");
    plan.profile(invocation.studies, time, &mut |id, share| {
        console::note(&match share {
            Some(share) => {
                format!("{id}: {:.0}% of the time was spent in the contender", share * 100.0)
            }
            None => format!("{id}: skipped, since it takes too long or too much memory"),
        });
    })
}

pub(super) fn expect_some_point(plan: &Plan) -> Result<()> {
    if plan.skips_everything() {
        let remedy = if plan.options.quick { "leave out --quick, or choose" } else { "choose" };
        return Err(usage(format!(
            "every selected point is skipped, because its calls would take too long; {remedy} smaller sizes or another contender"
        )));
    }
    Ok(())
}

pub(super) fn check(plan: &Plan) -> Result<()> {
    let checked = plan.check_only(console::catch_interrupts(), &mut notices::show_progress(0))?;
    let are_known = plan.studies.iter().all(|study| study.answers == Answers::Known);
    let result = match (checked, are_known) {
        (0, true) => {
            return Err(usage("nothing was checked: a floor has no answer; select a solver"));
        }
        (0, false) => "Nothing panicked, but there were no two answers to compare.".into(),
        (_, true) => format!("Right answers at all {checked} points."),
        (_, false) => format!("The answers agree at all {checked} points that can be compared."),
    };
    console::output_lines([result])
}
