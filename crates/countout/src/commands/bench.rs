use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::{Args, value_parser};
use countout_measure::{Options, Plan, Progress};
use countout_report::{Folder, key_findings};
use countout_results::{RUN_FILE, Run, RunFile};

use super::Context;
use crate::exit::{INTERRUPTED, usage};
use crate::progress::Meter;
use crate::publish::{announce, publish};
use crate::{console, own, provenance, size};

const SCRATCH: &str = "scratch";

#[derive(Args)]
#[command(after_help = "\
A run of whole studies with default settings replaces them in reports/. Any other goes to
reports/scratch/. With cargo, put the arguments after `cargo bench --`.

Examples:
  countout bench --quick
  countout bench josephus
  countout bench 'balloons/random/(fenwick|wide-tree)' --sizes 1000,1000000 --out trees")]
pub(crate) struct Arguments {
    /// A regex over study/workload/contender/size
    filter: Option<String>,
    /// A few rounds and no slow calls; not for citing
    #[arg(long)]
    quick: bool,
    /// Sizes in place of each workload's own, such as 10,1000,1e6
    #[arg(long, value_delimiter = ',', value_parser = size::in_list)]
    sizes: Option<Vec<u64>>,
    /// Time every point in this many fresh processes [default: up to 30, until it settles]
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    /// The seed of the random inputs [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the report here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the selected points and stop
    #[arg(long)]
    list: bool,
    /// Check the answers and stop, without timing or writing
    #[arg(long)]
    test: bool,
}

pub(crate) fn run(context: &Context<'_>, arguments: Arguments) -> Result<ExitCode> {
    let Arguments { filter, quick, sizes, rounds, seed, out, list, test } = arguments;
    let options = Options { filter, quick, sizes, rounds, seed };
    let plan = Plan::new(context.studies, options.clone()).map_err(usage)?;
    let is_own = context.studies.iter().any(|study| study.own().is_some());
    if list {
        return console::output_lines(plan.ids()).map(|()| ExitCode::SUCCESS);
    }
    if plan.skips_everything(context.studies) {
        let remedy = if quick { "leave out --quick, or choose" } else { "choose" };
        return Err(usage(format!(
            "every selected point is skipped, because its calls would take too long; {remedy} smaller sizes or another contender"
        )));
    }
    let stop = console::catch_interrupts();
    if test {
        let checked = plan.check_only(stop, &mut show_progress(options.rounds()))?;
        let result = match (checked, is_own) {
            (0, false) => {
                return Err(usage("nothing was checked: a floor has no answer; select a solver"));
            }
            (0, true) => "Nothing panicked, but there were no two answers to compare.".into(),
            (_, false) => format!("Right answers at all {checked} points."),
            (_, true) => format!("The answers agree at all {checked} points that can be compared."),
        };
        return console::output_lines([result]).map(|()| ExitCode::SUCCESS);
    }

    if is_own && out.is_none() {
        own::expect_no_files_of_the_users(context.reports)?;
    }
    let typed_in = context.cargo_run_in.unwrap_or(Path::new(""));
    let out = out.map(|out| typed_in.join(out));
    // A scratch run locks the main folder too, which keeps two runs from sharing the machine.
    let main = Folder::open(out.as_deref().unwrap_or(context.reports))?;
    let open_scratch = || Folder::open(&main.path().join(SCRATCH));
    let is_usual_code = is_own || !provenance::vector_path_is_off();
    let is_standard = plan.is_standard() && provenance::build().optimized && is_usual_code;
    let mut scratch = (out.is_none() && !is_standard).then(open_scratch).transpose()?;
    scratch.as_ref().unwrap_or(&main).expect_studies(&plan.studies())?;

    let words = words(&options, context.cargo_run_in.is_some());
    let describe = if is_own { provenance::of_users_crate } else { provenance::now };
    let provenance = describe(options.seed(), &words);
    for doubt in provenance.build.doubts() {
        console::note(&format!("Warning: this is {}. {}", doubt.cause, doubt.advice));
    }
    let runs = plan.measure(&provenance, stop, &mut show_progress(options.rounds()))?;
    let interrupted = runs.iter().map(|run| &run.settings).find(|settings| settings.interrupted);
    if let Some(settings) = interrupted {
        console::note(&format!(
            "Interrupted; saving {} of {} rounds.",
            settings.rounds,
            options.rounds()
        ));
        scratch =
            Some(scratch.map_or_else(open_scratch, Ok).map_err(|error| rescue(&runs, error))?);
    }
    console::note("Drawing the report");
    let folder = scratch.as_ref().unwrap_or(&main);
    folder
        .stage_runs(&runs, scratch.is_none())
        .and_then(|()| publish(folder))
        .map_err(|error| rescue(&runs, error))?;
    let page = folder.page();
    let page = page.strip_prefix(typed_in).unwrap_or(&page);
    announce(runs.iter().flat_map(key_findings).collect(), page)?;
    Ok(if interrupted.is_some() { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
}

fn show_progress(rounds: u32) -> impl FnMut(Progress) {
    let mut meter = Meter::new();
    move |progress| match progress {
        Progress::Checking { done, total } => meter.count("Checking points", done, total),
        Progress::Timing { round, done, total } => {
            meter.timed("Timing", &format!("round {} of {rounds}", round + 1), done, total)
        }
    }
}

/// The words that repeat a run. Where it was written is not part of them.
fn words(options: &Options, is_cargo_bench: bool) -> Vec<String> {
    let sizes = options
        .sizes
        .as_ref()
        .map(|sizes| sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(","));
    let valued = [
        ("--sizes", sizes),
        ("--rounds", options.rounds.map(|r| r.to_string())),
        ("--seed", options.seed.map(|s| s.to_string())),
    ];
    let mut words = Vec::new();
    words.extend(options.quick.then(|| "--quick".into()));
    words.extend(
        valued.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten(),
    );
    words.extend(
        options.filter.iter().filter(|filter| filter.starts_with('-')).map(|_| "--".into()),
    );
    words.extend(options.filter.clone());
    let start = match (is_cargo_bench, words.is_empty()) {
        (false, _) => "countout bench",
        (true, true) => "cargo bench",
        (true, false) => "cargo bench --",
    };
    start.split(' ').map(String::from).chain(words).collect()
}

/// Minutes of measuring are not lost to a folder that went bad meanwhile.
fn rescue(runs: &[Run], error: Error) -> Error {
    let save = || {
        let folder = tempfile::Builder::new().prefix("countout-").tempdir()?.keep();
        for run in runs {
            let study = folder.join(&run.study.name);
            std::fs::create_dir(&study)?;
            std::fs::write(study.join(RUN_FILE), RunFile::Bench(Box::new(run.clone())).to_json()?)?;
        }
        anyhow::Ok(folder)
    };
    match save() {
        Ok(folder) => anyhow::anyhow!(
            "{error:#}\nThe measurements are safe; to draw them: countout report {}",
            folder.display()
        ),
        Err(_) => error,
    }
}
