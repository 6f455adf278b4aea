//! `countout bench`, which is also what `cargo bench` runs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use countout_report::key_findings;
use countout_results::{Provenance, Run, Settings};
use countout_system::{Cargo, os};

use super::against::Against;
use super::exit::{INTERRUPTED, usage};
use super::flags::BenchFlags;
use super::{console, flags, notices};
use crate::benchmark::{Answers, Benchmark};
use crate::builds::checkout::Checkout;
use crate::builds::code::Code;
use crate::builds::layouts;
use crate::measure::{Plan, Unfinished};
use crate::saving::destination::{Destination, expect_no_files_of_the_users};
use crate::saving::publish::announce;

/// What is measured, and where.
pub struct Invocation<'a> {
    pub studies: &'a [&'a dyn Benchmark],
    pub code: fn() -> Code,
    /// Where reports go by default.
    pub reports: &'a Path,
    /// Under `cargo bench`, the folder that the user typed it in.
    pub cargo_run_in: Option<&'a Path>,
}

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
    } else {
        return report(invocation, flags, plan);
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

/// All that could refuse the run comes before anything is measured.
fn report(invocation: &Invocation<'_>, flags: &BenchFlags, mut plan: Plan) -> Result<ExitCode> {
    let is_cargo_bench = invocation.cargo_run_in.is_some();
    if is_cargo_bench && flags.out.is_none() {
        expect_no_files_of_the_users(invocation.reports)?;
    }
    let code = (invocation.code)();
    let typed_in = invocation.cargo_run_in.unwrap_or(Path::new(""));
    let is_usual_code = code.build.optimized && code.setting.is_none() && flags.against.is_none();
    let out = flags.out.as_ref().map(|out| typed_in.join(out));
    let destination = Destination::open(invocation.reports, out.as_deref(), &plan, is_usual_code)?;

    let provenance =
        code.provenance(plan.options.seed(), &flags::repeating(&plan.options, is_cargo_bench));
    notices::warn_of_doubts(&provenance);
    let checkout = flags.against.as_deref().map(Checkout::build).transpose()?;
    // Linking the layouts must not be cut off half way.
    console::catch_interrupts();
    let layouts =
        if is_cargo_bench && plan.options.is_long_enough_to_cite() { own_layouts() } else { None };
    plan.time_in(layouts.as_deref().unwrap_or_default());

    notices::forecast(&plan, if checkout.is_some() { 2 } else { 1 });
    let Some(checkout) = checkout else {
        return measure(&plan, &provenance, destination, typed_in);
    };
    let has_layouts = layouts.is_some();
    let against =
        Against { checkout, allowed_slowdown: flags.fail_if_slower, has_layouts, typed_in };
    against.run(&plan, &provenance, destination, notices::show_progress(plan.options.rounds()))
}

fn own_layouts() -> Option<Vec<PathBuf>> {
    if !os::CAN_SHUFFLE {
        return None;
    }
    layouts::of(&env::current_exe().ok()?, Cargo::of_parent()?.build_again())
}

/// Whatever stops the run, its finished rounds are saved.
fn measure(
    plan: &Plan,
    provenance: &Provenance,
    mut destination: Destination,
    typed_in: &Path,
) -> Result<ExitCode> {
    let keep = &mut |runs: Vec<Run>| match runs[0].settings.rounds {
        0 => runs.iter().for_each(notices::warn_of_memory),
        _ => destination.keep_unfinished(runs),
    };
    let (stop, rounds) = (console::catch_interrupts(), plan.options.rounds());
    let measured = plan.measure(provenance, stop, &mut notices::show_progress(rounds), keep);
    let (runs, status) = match measured {
        Ok(runs) if runs[0].settings.interrupted => (runs, INTERRUPTED.into()),
        Ok(runs) => (runs, ExitCode::SUCCESS),
        Err(error) => {
            let Unfinished { runs, cause } = error.downcast()?;
            console::note(&format!("error: {cause:#}"));
            (runs, ExitCode::FAILURE)
        }
    };
    if let Settings { interrupted: true, rounds, .. } = runs[0].settings {
        console::note(&format!("Interrupted; saving the rounds that were finished: {rounds}."));
    }
    console::note("Drawing the report");
    let page = destination.save(&runs)?;
    let findings = runs.iter().flat_map(key_findings).collect();
    announce(findings, page.strip_prefix(typed_in).unwrap_or(&page))?;
    Ok(status)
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
