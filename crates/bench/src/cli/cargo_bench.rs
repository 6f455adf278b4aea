//! Turns the ways in which Cargo and nextest call a bench target into command lines.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::exit::usage;
use super::harness::HarnessArguments;
use super::shell::shell_folder;
use super::{Invocation, command, console, exit};
use crate::benchmark::Benchmark;
use crate::builds::code::Code;
use crate::builds::introduction::{introduce_if_asked, serve_if_planner};
use crate::measure::{NoMatch, Options, Plan};
use crate::saving::publish::serve_if_publisher;
use crate::worker::serve_if_worker;

/// Reports go to `root`'s `reports/`, and `cargo test` checks the answers at the smallest size. A target
/// that `is_plain` runs criterion's groups even without one of criterion's flags. The caller has tried
/// [`serve_if_helper`].
pub fn main(
    studies: &[&dyn Benchmark],
    code: fn() -> Code,
    root: &Path,
    is_plain: bool,
) -> ExitCode {
    if let Some(introduced) = introduce_if_asked(code) {
        return exit::status(introduced);
    }
    let reports = root.join("reports");
    let typed_in = shell_folder(root);
    let invocation = Invocation { studies, code, reports: &reports, cargo_run_in: Some(&typed_in) };
    let arguments =
        HarnessArguments::sort(env::args_os().skip(1).map(|word| word.to_string_lossy().into()));
    exit::status(match arguments.criterions_flag() {
        _ if arguments.has("--ignored") => Ok(ExitCode::SUCCESS),
        _ if !arguments.has("--bench") => test(&invocation, &arguments),
        None if !is_plain => command::bench(&invocation, env::args_os().skip(1).collect()),
        flag => criterion(studies, &arguments, flag),
    })
}

/// If another countout started this process, does its job. docs/extending.md lists the jobs.
pub fn serve_if_helper(studies: &[&dyn Benchmark]) -> Option<ExitCode> {
    serve_if_worker(studies).or_else(|| serve_if_planner(studies)).or_else(serve_if_publisher)
}

/// `cargo test --all-targets` or nextest: unoptimized, so one size, and without writing.
fn test(invocation: &Invocation<'_>, arguments: &HarnessArguments) -> Result<ExitCode> {
    let options = Options { filter: arguments.filter(), ..Options::default() };
    let selected = match Plan::new(invocation.studies, options) {
        Ok(plan) => plan.smallest(),
        // A filter that matches nothing here is meant for another test.
        Err(error) if error.is::<NoMatch>() => None,
        Err(error) => return Err(usage(error)),
    };
    match selected {
        Some(plan) if arguments.has("--list") => return list(&plan),
        Some(plan) => command::check(&plan.with_all_contenders(invocation.studies))?,
        None => {}
    }
    Ok(ExitCode::SUCCESS)
}

fn list(plan: &Plan) -> Result<ExitCode> {
    console::output_lines(plan.ids().map(|id| format!("{id}: benchmark")))
        .map(|()| ExitCode::SUCCESS)
}

fn criterion(
    studies: &[&dyn Benchmark],
    arguments: &HarnessArguments,
    flag: Option<&str>,
) -> Result<ExitCode> {
    if let Some(ours) = arguments.countouts_flag() {
        let cause = flag.unwrap_or("this target");
        return Err(usage(format!(
            "{cause} runs plain criterion, which has no {ours}; leave one of them out"
        )));
    }
    let options = Options { filter: arguments.filter(), ..Options::default() };
    let plan = Plan::new(studies, options).map_err(usage)?;
    if arguments.has("--list") {
        return list(&plan);
    }
    #[cfg(feature = "criterion")]
    return super::criterion::run(&plan, studies, arguments, flag);
    #[cfg(not(feature = "criterion"))]
    Err(usage(format!(
        "{} is criterion's flag; to use it, add features = [\"criterion\"] to countout's line in \
         Cargo.toml",
        flag.unwrap_or_default()
    )))
}
