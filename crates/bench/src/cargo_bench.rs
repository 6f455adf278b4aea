//! Turns the ways in which Cargo and nextest call a bench target into command lines.

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use countout_measure::{NoMatch, Options, Plan};
use countout_study::Benchmark;
use countout_system::Cargo;

use crate::arguments::{Arguments, COUNTOUT_ONLY};
use crate::code::Code;
use crate::command::{self, Context};
use crate::exit::{self, usage};
use crate::{console, publish};

/// Reports go to `root`'s `reports/`, and `cargo test` checks the answers at the smallest size. A target
/// that `is_plain` runs criterion's groups even without one of criterion's flags. The caller has tried
/// [`serve_if_helper`].
pub fn main(
    studies: &[&dyn Benchmark],
    code: fn() -> Code,
    root: &Path,
    is_plain: bool,
) -> ExitCode {
    let (reports, typed_in) = (root.join("reports"), shell_folder(root));
    let context = Context { studies, code, reports: &reports, cargo_run_in: Some(&typed_in) };
    let arguments =
        Arguments::sort(env::args_os().skip(1).map(|word| word.to_string_lossy().into()));
    exit::status(match arguments.criterions_flag() {
        _ if arguments.has("--ignored") => Ok(ExitCode::SUCCESS),
        _ if !arguments.has("--bench") => test(&context, &arguments),
        None if !is_plain => bench(&context),
        flag => criterion(studies, &arguments, flag),
    })
}

/// If another countout started this process, does its job. docs/extending.md lists the jobs.
pub fn serve_if_helper(studies: &[&dyn Benchmark]) -> Option<ExitCode> {
    countout_measure::serve_if_worker(studies).or_else(publish::serve_if_publisher)
}

fn bench(context: &Context<'_>) -> Result<ExitCode> {
    let words = env::args_os().skip(1).filter(|word| word != "--bench");
    let words = ["cargo bench --".into()].into_iter().chain(words);
    command::run(context, command::Arguments::try_parse_from(words)?)
}

/// `cargo test --all-targets` or nextest: unoptimized, so one size, and without writing.
fn test(context: &Context<'_>, arguments: &Arguments) -> Result<ExitCode> {
    let plan = |filter| match Plan::new(context.studies, Options { filter, ..Options::default() }) {
        Ok(plan) => Ok(plan.smallest()),
        // A filter that matches nothing here is meant for another test.
        Err(error) if error.is::<NoMatch>() => Ok(None),
        Err(error) => Err(usage(error)),
    };
    let Some(selected) = plan(arguments.filter())? else { return Ok(ExitCode::SUCCESS) };
    if arguments.has("--list") {
        return list(&selected);
    }
    // An answer is checked against those of the workload's other contenders.
    let workloads = selected
        .ids()
        .filter_map(|id| Some(format!("^{}/", regex_lite::escape(id.rsplitn(3, '/').last()?))));
    let workloads = Vec::from_iter(workloads).join("|");
    command::check(context, &plan(Some(workloads))?.unwrap_or(selected)).map(|()| ExitCode::SUCCESS)
}

fn list(plan: &Plan) -> Result<ExitCode> {
    console::output_lines(plan.ids().map(|id| format!("{id}: benchmark")))
        .map(|()| ExitCode::SUCCESS)
}

fn criterion(
    studies: &[&dyn Benchmark],
    arguments: &Arguments,
    flag: Option<&str>,
) -> Result<ExitCode> {
    if let Some(ours) = arguments.find(COUNTOUT_ONLY) {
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
    return crate::criterion::run(&plan, studies, arguments, flag);
    #[cfg(not(feature = "criterion"))]
    Err(usage(format!(
        "{} is criterion's flag; to use it, add features = [\"criterion\"] to countout's line in \
         Cargo.toml",
        flag.unwrap_or_default()
    )))
}

/// Cargo starts a bench in its package, but a relative `--out` means where the user typed it.
fn shell_folder(root: &Path) -> PathBuf {
    if let Some(cargo) = Cargo::of_parent() {
        return cargo.folder;
    }
    let shell = env::var_os("PWD").map(PathBuf::from);
    shell.filter(|folder| is_near(folder, root) == Some(true)).unwrap_or(root.to_owned())
}

/// Only shells keep `PWD` up to date, so it is believed only within the package or its workspace.
fn is_near(folder: &Path, root: &Path) -> Option<bool> {
    let (folder, root) = (folder.canonicalize().ok()?, root.canonicalize().ok()?);
    Some(folder.ancestors().any(|up| root.starts_with(up) && up.join("Cargo.toml").exists()))
}

#[test]
fn the_shells_folder_is_believed_anywhere_in_the_workspace() {
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path);
    for package in ["top", "top/member", "top/sibling", "other"] {
        std::fs::create_dir(at(package)).unwrap();
        std::fs::write(at(package).join("Cargo.toml"), "").unwrap();
    }
    let near = ["top", "top/member", "top/sibling", "other", ""]
        .map(|f| is_near(&at(f), &at("top/member")));
    assert_eq!(near, [true, true, true, false, false].map(Some));
}
