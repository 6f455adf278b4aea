//! A study's conclusions, in a few sentences.

use countout_results::{Run, Speedup};
use countout_study::Kind;

use super::findings::{self, is_baseline};
use super::{StudyView, own, sentences};
use crate::model::{Contents, Dataset, OF_THOSE_MEASURED, Sources};
use crate::units::Unit;

pub(super) const RERUN_BAND: &str = "A time is the best of many short samples, taken in shuffled \
    rounds of fresh processes. Its rerun band is where a rerun of the same build on the same \
    machine is expected to land; it is no confidence interval. Two times tie if the band of \
    their ratio includes 1.";

/// A run's main findings, as plain text.
pub fn key_findings(run: &Run) -> Vec<String> {
    let contents = Contents::of_runs(std::slice::from_ref(run));
    let dataset = Dataset::of(&contents);
    let view = &StudyView::all(&dataset)[0];
    let findings = findings::key(view).into_iter().map(|finding| finding.sentence);
    findings.chain(own::remarks(view)).chain(view.warning()).map(|line| line.plain()).collect()
}

/// The problem, and what was learned of it.
pub(super) fn of(view: &StudyView<'_>) -> Option<String> {
    Some(format!("{} {}", view.story()?.gist, learned(view)?))
}

/// `None` without a story, or if the run bears out none of it.
pub(super) fn learned(view: &StudyView<'_>) -> Option<String> {
    let mut said = sentences::say(view, &view.story()?.lessons);
    said.first()?;
    said.extend(against_the_best_baseline(view));
    Some(said.join(" "))
}

fn against_the_best_baseline(view: &StudyView<'_>) -> Option<String> {
    let workload = *view.distinct_workloads().first()?;
    let size = view.key_sizes(workload).pop()?;
    let best = view.summary.get(&workload.name, &view.outline().default_contender, size)?;
    let baseline = view.summary.fastest(Kind::Baseline, &workload.name, size)?;
    if best.is_mostly_overhead() || best.contender.kind != Kind::Optimized {
        return None;
    }
    let factor = |speedup: Speedup<'_>| Unit::Ratio.value(speedup.ratio());
    let outcome = match best.over(baseline) {
        speedup if speedup.is_tie() => "ties with".into(),
        speedup if speedup.ratio().value > 1.0 => format!("is {} as fast as", factor(speedup)),
        _ => format!("takes {} as long as", factor(baseline.over(best))),
    };
    let among = if view.summary.faced_all(baseline, is_baseline) { "" } else { OF_THOSE_MEASURED };
    Some(format!(
        "At {} ({}), the optimized solver {outcome} the best baseline{among}.",
        view.size_of(workload, size),
        workload.summary
    ))
}

/// Names the runs that these studies' lessons rest on.
pub(super) fn basis(studies: &[&StudyView<'_>]) -> Option<String> {
    studies.first()?;
    let programs = studies.iter().flat_map(|view| view.programs()).map(|run| &run.source);
    let sources: Sources<'_> = studies.iter().map(|view| view.source).chain(programs).collect();
    let runs = sources
        .mixing()
        .unwrap_or_else(|| format!("CPU and code: {}.", studies[0].source.in_brief()));
    Some(format!(
        "Those times are of the Rust code, without start-up, reading and printing. {runs}"
    ))
}
