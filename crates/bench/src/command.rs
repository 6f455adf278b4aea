//! `countout bench`, which is also what `cargo bench` runs.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, value_parser};
use countout_measure::{Forecast, Options, Plan, Progress, Unfinished};
use countout_report::key_findings;
use countout_results::{NoTime, Run, Settings};
use countout_study::{Answers, Benchmark};
use countout_system::{Cargo, os};

use crate::against::Against;
use crate::checkout::Checkout;
use crate::code::Code;
use crate::destination::{Destination, expect_no_files_of_the_users};
use crate::exit::{INTERRUPTED, usage};
use crate::progress::{Meter, about};
use crate::publish::announce;
use crate::{console, gate, layouts, size};

const WORTH_A_FORECAST: Duration = Duration::from_secs(10);
/// About what drawing the report takes for each point.
const DRAWING: Duration = Duration::from_millis(8);

/// What is measured, and where.
pub struct Context<'a> {
    pub studies: &'a [&'a dyn Benchmark],
    pub code: fn() -> Code,
    /// Where reports go by default.
    pub reports: &'a Path,
    /// Under `cargo bench`, the folder that the user typed it in.
    pub cargo_run_in: Option<&'a Path>,
}

/// Check answers, measure, and write a report
#[derive(Parser)]
#[command(after_help = "\
A run of whole studies with default settings replaces them in reports/. Any other goes to
reports/scratch/. With cargo, put the arguments after `cargo bench --`.

Examples:
  countout bench --quick
  countout bench cards josephus
  countout bench 'balloons/random/(fenwick|wide-tree)' --sizes 1000,1000000 --out trees")]
pub struct Arguments {
    /// A regex over study/workload/contender/size; with several, any may match
    filter: Vec<String>,
    /// A few rounds and no slow calls; not for citing
    #[arg(long)]
    quick: bool,
    /// Sizes in place of each workload's own, such as 10,1000,1e6
    #[arg(long, value_delimiter = ',', value_parser = size::in_list)]
    sizes: Option<Vec<u64>>,
    /// Time every point in this many fresh processes, or a slow one in at least 13 of them
    /// [default: 16, and more until enough of them were calm]
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    /// The seed of the random inputs [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the report here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With cargo bench: measure a git revision in the same rounds, and say what changed
    #[arg(long, value_name = "REV", conflicts_with = "test")]
    against: Option<String>,
    /// Exit with 1 if a time is surely slower than REV's by more than this, such as 5%
    #[arg(long, value_name = "PERCENT", requires = "against", value_parser = gate::percentage)]
    fail_if_slower: Option<f64>,
    /// Only call each point for this long, for a profiler to watch
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "against")]
    profile_time: Option<Duration>,
    /// Print the selected points and stop
    #[arg(long)]
    list: bool,
    /// Check the answers and stop, without timing or writing
    #[arg(long)]
    test: bool,
    /// Take each filter for a point's whole name, as a test harness does
    #[arg(long)]
    exact: bool,
    /// Test harnesses pass it, and it changes nothing
    #[arg(long, hide = true)]
    nocapture: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds, such as 10")
}

pub fn run(context: &Context<'_>, arguments: Arguments) -> Result<ExitCode> {
    let Arguments {
        filter,
        quick,
        sizes,
        rounds,
        seed,
        out,
        against,
        fail_if_slower,
        profile_time,
        list,
        test,
        exact,
        nocapture: _,
    } = arguments;
    if against.is_some() && context.cargo_run_in.is_none() {
        return Err(usage(
            "--against builds a revision, so it needs Cargo: cargo bench -- --against REV",
        ));
    }
    let pattern =
        |word: String| if exact { format!("^{}$", regex_lite::escape(&word)) } else { word };
    let filter = filter.into_iter().map(pattern).reduce(|first, next| format!("{first}|{next}"));
    let options = Options { filter, quick, sizes, rounds, seed };
    let mut plan = Plan::new(context.studies, options.clone()).map_err(usage)?;
    if list {
        return console::output_lines(plan.ids()).map(|()| ExitCode::SUCCESS);
    }
    expect_some_point(&plan, quick)?;
    if test {
        forecast(&plan, 0);
        return check(context, &plan).map(|()| ExitCode::SUCCESS);
    }

    if let Some(time) = profile_time {
        console::note("Profiling, so no report is written.");
        plan.profile(context.studies, time, &mut |id, share| {
            console::note(&match share {
                Some(share) => {
                    format!("{id}: {:.0}% of the time was spent in the contender", share * 100.0)
                }
                None => format!("{id}: skipped, since it takes too long or too much memory"),
            });
        })?;
        return Ok(ExitCode::SUCCESS);
    }

    let code = (context.code)();
    if code.build.package.is_some() && out.is_none() {
        expect_no_files_of_the_users(context.reports)?;
    }
    let typed_in = context.cargo_run_in.unwrap_or(Path::new(""));
    let is_usual_code = code.build.optimized && code.setting.is_none() && against.is_none();
    let out = out.map(|out| typed_in.join(out));
    let mut destination = Destination::open(context.reports, out.as_deref(), &plan, is_usual_code)?;

    let provenance =
        code.provenance(options.seed(), &words(&options, context.cargo_run_in.is_some()));
    for doubt in provenance.build.doubts() {
        console::note(&format!("Warning: this is {}. {}", doubt.cause, doubt.advice));
    }
    for condition in &provenance.machine.conditions {
        console::note(&format!("Warning: {}", condition.warning()));
    }
    let checkout = against.as_deref().map(Checkout::build).transpose()?;
    let stop = console::catch_interrupts();
    let wants_layouts = options.is_long_enough_to_cite() && context.cargo_run_in.is_some();
    let cargo = Cargo::of_parent().filter(|_| wants_layouts && os::CAN_SHUFFLE);
    let layouts =
        cargo.and_then(|cargo| layouts::of(&env::current_exe().ok()?, cargo.build_again()));
    plan.time_in(layouts.as_deref().unwrap_or_default());
    forecast(&plan, if checkout.is_some() { 2 } else { 1 });
    if let Some(checkout) = checkout {
        let against = Against {
            checkout,
            allowed_slowdown: fail_if_slower,
            has_layouts: layouts.is_some(),
            typed_in,
        };
        return against.run(&plan, &provenance, destination, show_progress(options.rounds()));
    }
    let keep = &mut |runs: Vec<Run>| match runs[0].settings.rounds {
        0 => runs.iter().for_each(warn_of_memory),
        _ => destination.keep_unfinished(runs),
    };
    let measured = plan.measure(&provenance, stop, &mut show_progress(options.rounds()), keep);
    let (runs, failure) = match measured {
        Ok(runs) => (runs, None),
        Err(error) => {
            let Unfinished { runs, cause } = error.downcast()?;
            console::note(&format!("error: {cause:#}"));
            (runs, Some(ExitCode::FAILURE))
        }
    };
    let interrupted = runs.iter().map(|run| &run.settings).find(|settings| settings.interrupted);
    if let Some(Settings { rounds, .. }) = interrupted {
        console::note(&format!("Interrupted; saving the rounds that were finished: {rounds}."));
    }
    console::note("Drawing the report");
    let page = destination.save(&runs)?;
    let page = page.strip_prefix(typed_in).unwrap_or(&page);
    announce(runs.iter().flat_map(key_findings).collect(), page)?;
    Ok(failure.or(interrupted.map(|_| INTERRUPTED.into())).unwrap_or(ExitCode::SUCCESS))
}

pub(crate) fn expect_some_point(plan: &Plan, is_quick: bool) -> Result<()> {
    let remedy = if is_quick { "leave out --quick, or choose" } else { "choose" };
    match plan.skips_everything() {
        false => Ok(()),
        true => Err(usage(format!(
            "every selected point is skipped, because its calls would take too long; {remedy} smaller sizes or another contender"
        ))),
    }
}

pub(crate) fn check(context: &Context<'_>, plan: &Plan) -> Result<()> {
    let checked = plan.check_only(console::catch_interrupts(), &mut show_progress(0))?;
    let are_known =
        context.studies.iter().all(|study| study.description().answers == Answers::Known);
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

fn warn_of_memory(run: &Run) {
    let mut told = BTreeSet::new();
    for point in run.points.iter().filter(|point| point.no_time == Some(NoTime::OutOfMemory)) {
        let (study, name) = (&run.study.name, &point.name);
        if told.insert((&name.workload, &name.contender)) {
            console::note(&format!(
                "Warning: memory runs out at {study}/{name}, so it is left out from that size up."
            ));
        }
    }
}

/// The whole wait, if so many builds are timed. With none, the answers are only checked.
fn forecast(plan: &Plan, builds: u32) {
    let Some(Forecast { checking, timing, longest_timing }) = plan.forecast() else { return };
    let points = plan.ids().count() as u32;
    let with = |timing: Duration| match builds {
        0 => checking,
        _ => {
            checking.saturating_add(timing).saturating_mul(builds).saturating_add(DRAWING * points)
        }
    };
    let [usual, longest] = [timing, longest_timing].map(|timing| about(with(timing).as_secs_f64()));
    if with(timing) >= WORTH_A_FORECAST {
        let busy = if longest == usual {
            String::new()
        } else {
            format!(", or up to {longest} on a busy machine")
        };
        console::note(&format!("Estimated time: {usual}{busy} (points: {points})"));
    }
}

fn show_progress(rounds: u32) -> impl FnMut(Progress) {
    let mut meter = Meter::default();
    move |progress| match progress {
        Progress::Checking { done, total } => meter.count("Checking points", done, total),
        Progress::Timing { round, done, total } => {
            let detail = if round < rounds {
                format!("round {} of {rounds}", round + 1)
            } else {
                format!("round {}, for the points that lack calm turns", round + 1)
            };
            meter.timed("Timing", &detail, done, total)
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
