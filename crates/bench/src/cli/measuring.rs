//! A run that writes a report: it builds the sides, measures them, and saves what it has.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use countout_results::{Provenance, Run, Settings};

use super::exit::{INTERRUPTED, usage};
use super::flags::{self, BenchFlags};
use super::{console, notices, printing};
use crate::benchmark::Benchmark;
use crate::builds::code::{Code, package_folder};
use crate::builds::command::BenchCommand;
use crate::builds::project::Project;
use crate::builds::{BuiltSide, Revision};
use crate::explain::Tooling;
use crate::measure::{
    self, DEFAULT_ROUNDS, Entrant, Observer, Plan, ThisExecutable, Unfinished, Workers,
};
use crate::saving::destination::{Destination, expect_no_files_of_the_users};
use countout_system::Launcher;

/// A gate may go on for hundreds of rounds, and more of one layout would tell it nothing new.
const LAYOUTS_OF_A_GATE: u32 = 64;

/// What is measured, and where.
pub struct Invocation<'a> {
    pub studies: &'a [&'a dyn Benchmark],
    pub code: fn() -> Code,
    /// Where reports go by default.
    pub reports: &'a Path,
    /// Under `cargo bench`, the folder that the user typed it in.
    pub cargo_run_in: Option<&'a Path>,
}

/// Takes the observer of a run, and returns its run files.
type Measuring<'a> = Box<dyn FnOnce(Observer<'_>) -> Result<Vec<Run>> + 'a>;

/// All that could refuse the run comes before anything is measured.
pub(super) fn report(
    invocation: &Invocation<'_>,
    flags: &BenchFlags,
    plan: Plan,
) -> Result<ExitCode> {
    let is_cargo_bench = invocation.cargo_run_in.is_some();
    if is_cargo_bench && flags.out.is_none() {
        expect_no_files_of_the_users(invocation.reports)?;
    }
    let revision = flags.against.as_deref().map(|name| Revision::find(name, &package_folder()));
    let revision = revision.transpose()?;
    let code = (invocation.code)();
    let is_usual_code = code.setting.is_none() && revision.is_none() && flags.variants.is_empty();
    let provenance = provenance(code, flags, is_cargo_bench);

    let typed_in = invocation.cargo_run_in.unwrap_or(Path::new(""));
    let out = flags.out.as_ref().map(|out| typed_in.join(out));
    let mut destination = Destination::open(invocation.reports, out.as_deref())?;
    let is_standard = plan.is_standard() && is_usual_code;
    destination.settle(&plan, is_standard && provenance.build.optimized)?;
    let saving = Saving { destination, flags, typed_in, is_standard };

    if let Some(revision) = revision {
        saving.destination.expect_comparison(&revision.commit)?;
        let inputs = Vec::from_iter(invocation.studies.iter().flat_map(|study| study.files()));
        saving.against(&revision, &inputs, &plan, &provenance)
    } else if !flags.variants.is_empty() {
        saving.with_variants(&plan, &provenance)
    } else if is_cargo_bench && wants_layouts(&plan) {
        saving.in_layouts(plan, provenance)
    } else {
        saving.measure_alone(plan, provenance)
    }
}

fn provenance(mut code: Code, flags: &BenchFlags, is_cargo_bench: bool) -> Provenance {
    let mut start = vec![if is_cargo_bench { "cargo" } else { "countout" }.into(), "bench".into()];
    if is_cargo_bench && let Ok(command) = BenchCommand::of_parent() {
        (start, code.build.cargo_flags) = (command.repeating(), command.telling_flags(&[]));
    }
    code.provenance(flags.options.seed(), &flags::repeating(flags, start, is_cargo_bench))
}

/// A run that is too short to cite has no use for them, unless a tool needs their symbols.
fn wants_layouts(plan: &Plan) -> bool {
    plan.options.is_long_enough_to_cite() || plan.options.needs_tools()
}

/// Where a run goes, and how it is told of.
struct Saving<'a> {
    destination: Destination,
    flags: &'a BenchFlags,
    typed_in: &'a Path,
    /// Whether the run replaces the report's own, if its build is optimized.
    is_standard: bool,
}

impl Saving<'_> {
    fn measure_alone(self, plan: Plan, provenance: Provenance) -> Result<ExitCode> {
        let runner = &Workers { executables: &ThisExecutable, stop: console::catch_interrupts() };
        let launcher = &Launcher::of_this_process(&[])?;
        let tooling =
            Some(Tooling { launcher, executable: launcher.executable().into(), stop: runner.stop });
        let ours = Entrant { name: None, plan, provenance, runner, tooling };
        notices::announce_run(&ours, 1);
        self.save(Box::new(|observer| measure::measure(&ours, observer)))
    }

    fn in_layouts(mut self, plan: Plan, provenance: Provenance) -> Result<ExitCode> {
        let opened =
            Project::open().and_then(|project| Ok((project.build_working_tree(None)?, project)));
        let (mut built, _project) = match opened {
            Ok(both) => both,
            Err(cause) => {
                notices::one_layout(&cause);
                return self.measure_alone(plan, provenance);
            }
        };
        add_layouts([&mut built], DEFAULT_ROUNDS);
        let runner = &Workers { executables: &built, stop: console::catch_interrupts() };
        let ours = entrant(None, &built, runner, &plan, &provenance)?;
        self.destination.settle(&ours.plan, self.is_standard && ours.provenance.build.optimized)?;
        notices::announce_run(&ours, 1);
        self.save(Box::new(|observer| measure::measure(&ours, observer)))
    }

    fn with_variants(self, plan: &Plan, provenance: &Provenance) -> Result<ExitCode> {
        let requests = &self.flags.variants;
        let build = || {
            let project = Project::open().context("a variant cannot be built")?;
            let mut all =
                vec![project.build_working_tree(None).context("a variant cannot be built")?];
            for request in requests {
                all.push(project.build_variant(request)?);
            }
            anyhow::Ok((all, project))
        };
        let (mut all, _project) = build().map_err(|error| usage(format!("{error:#}")))?;
        if wants_layouts(plan) {
            add_layouts(&mut all, DEFAULT_ROUNDS);
        }

        let stop = console::catch_interrupts();
        let runners = Vec::from_iter(all.iter().map(|executables| Workers { executables, stop }));
        let ours = entrant(None, &all[0], &runners[0], plan, provenance)?;
        let mut variants = Vec::new();
        for (request, (built, runner)) in requests.iter().zip(all.iter().zip(&runners).skip(1)) {
            variants.push(entrant(Some(&request.name), built, runner, plan, provenance)?);
        }
        notices::announce_run(&ours, all.len() as u32);
        self.save(Box::new(|observer| measure::measure_variants(&ours, &variants, observer)))
    }

    fn against(
        self,
        revision: &Revision,
        inputs: &[std::path::PathBuf],
        plan: &Plan,
        provenance: &Provenance,
    ) -> Result<ExitCode> {
        let refusal = || format!("{} cannot be built as the working tree was", revision.name);
        let project = Project::open().with_context(refusal)?;
        let mut new = project.build_working_tree(Some(revision)).with_context(refusal)?;
        let mut old = project.build_revision(revision, inputs)?;
        add_layouts([&mut new, &mut old], LAYOUTS_OF_A_GATE);

        let stop = console::catch_interrupts();
        let runners = [&new, &old].map(|executables| Workers { executables, stop });
        let ours = entrant(None, &new, &runners[0], plan, provenance)?;
        let theirs = entrant(Some(&revision.name), &old, &runners[1], plan, provenance)?;
        notices::announce_run(&ours, 2);
        let gate = &self.flags.gate;
        self.save(Box::new(|observer| measure::measure_against(ours, &theirs, gate, observer)))
    }

    /// Whatever stops the run, its finished rounds are saved.
    fn save(mut self, measuring: Measuring<'_>) -> Result<ExitCode> {
        let keep = &mut |runs: Vec<Run>| match runs[0].settings.rounds {
            0 => runs.iter().for_each(notices::warn_of_memory),
            _ => self.destination.keep_unfinished(&runs),
        };
        let rounds = self.flags.options.rounds();
        let measured = measuring(Observer { progress: &mut notices::show_progress(rounds), keep });
        let (runs, failure) = match measured {
            Ok(runs) => (runs, None),
            Err(error) => {
                let Unfinished { runs, cause } = error.downcast()?;
                (runs, Some(cause))
            }
        };
        let Settings { interrupted, rounds, .. } = runs[0].settings;
        if interrupted {
            console::note(&format!("Interrupted; saving the rounds that were finished: {rounds}."));
        }
        console::note("Drawing the report");
        let page = self.destination.save(&runs)?;
        let status =
            printing::print(&runs, self.flags, page.strip_prefix(self.typed_in).unwrap_or(&page));
        match failure {
            Some(cause) => Err(cause),
            None if interrupted => Ok(INTERRUPTED.into()),
            None => status,
        }
    }
}

fn add_layouts<'a>(sides: impl IntoIterator<Item = &'a mut BuiltSide>, count: u32) {
    if let Err(cause) = sides.into_iter().try_for_each(|side| side.add_layouts(count)) {
        notices::one_layout(&cause);
    }
}

/// A side as it describes itself, under the options of `like`.
fn entrant<'a>(
    name: Option<&str>,
    built: &'a BuiltSide,
    runner: &'a Workers<'a>,
    like: &Plan,
    of_the_run: &Provenance,
) -> Result<Entrant<'a>> {
    let whose = name.unwrap_or("the working tree");
    let Some(plan) = built.plan(&like.options).with_context(|| format!("in {whose}"))? else {
        bail!("{whose} has none of the selected points of {}", like.studies().join(", "));
    };
    Ok(Entrant {
        name: name.map(String::from),
        plan,
        provenance: built.provenance(of_the_run),
        tooling: Some(built.tooling(runner.stop)?),
        runner,
    })
}
