//! A study's conclusions, in a few sentences.

use countout_results::{Method, Run};
use countout_study::Kind;

use super::{gaps, headline, sentences};
use crate::document::{Block, Citable, paragraph};
use crate::findings::{self, Finding, Rival, compared};
use crate::format::markdown;
use crate::line::{Line, code, spans};
use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Contents, Dataset, Sources, StudyView, sources};
use crate::text::OF_THOSE_MEASURED;

/// What a time and its band are.
pub(super) fn method(view: &StudyView<'_>) -> String {
    let time = match view.file.method {
        Method::Mean => {
            "A time is the mean of many calls, each on a new input or one that the CPU was made to \
            forget, while nothing else disturbed the machine."
        }
        Method::BestSample => {
            "A time in this run is the best sample of a few repeated inputs, which may be far \
            from what a caller sees."
        }
    };
    format!(
        "{time} Its rerun band is where a rerun on the same machine is expected to land. If the band of \
         two times' ratio includes 1, they tie; if it is also wide, the run cannot tell."
    )
}

/// A run's main findings, as plain text.
pub fn key_findings(run: &Run) -> Vec<String> {
    let contents = Contents::of_runs([run]);
    let dataset = Dataset::of(&contents);
    key_lines(&StudyView::all(&dataset)[0]).iter().map(Line::in_full).to_list()
}

/// Those of some runs, with their source.
pub fn key_findings_in_markdown(runs: &[Run]) -> String {
    let contents = Contents::of_runs(runs);
    let dataset = Dataset::of(&contents);
    let views = StudyView::all(&dataset);
    let mut blocks = headline::tables(&views);
    blocks.add_all(views.iter().flat_map(key_lines).map(|line| paragraph(line.in_full())));
    blocks.push(paragraph(format!("Source: {}.", sources(&views).in_brief())));
    markdown::quoted(&blocks)
}

fn key_lines(view: &StudyView<'_>) -> Vec<Line> {
    let findings = findings::key(view)
        .into_iter()
        .map(|finding| spans![finding.context(), finding.sentence()]);
    findings.chain(gaps::remarks(view)).chain(view.warning()).to_list()
}

/// What a study without conclusions opens with.
pub(super) fn answer(view: &StudyView<'_>) -> Option<Block> {
    let found = if view.outline().default_solver().is_some() {
        findings::key(view)
    } else {
        findings::opening(view)
    };
    found.first()?;
    Some(Block::Findings(found.iter().map(Finding::citable).to_list()))
}

/// `None` without a story, or if the run bears out none of it.
pub(super) fn learned(view: &StudyView<'_>) -> Option<Block> {
    let stated = view.story()?.lessons.iter();
    let mut all = list_of(stated.map(|sentence| sentences::borne_out(view, [sentence])));
    if all.iter().all(Option::is_none) {
        return None;
    }
    all.push(against_the_best_baseline(view));
    // A conclusion keeps its number, whichever others a run bears out.
    let numbered = all.into_iter().zip(1..).filter_map(|(text, number)| {
        let anchor = view.anchor(&["conclusion", &number.to_string()]);
        Some(citable(view, anchor, format!("On {}: ", view.title()), text?))
    });
    Some(Block::Findings(numbered.to_list()))
}

/// A statement that may rest on the study's judged programs too.
pub(super) fn citable(
    view: &StudyView<'_>,
    anchor: String,
    context: String,
    sentence: Line,
) -> Citable {
    let programs = view.programs().map(|run| &run.source);
    let source = Sources::from_iter([&view.source].into_iter().chain(programs)).in_brief();
    Citable { anchor, context, sentence, source, source_in_brief: view.source.footer() }
}

fn against_the_best_baseline(view: &StudyView<'_>) -> Option<Line> {
    let workload = *view.distinct_workloads().first()?;
    let size = view.key_sizes(workload).pop()?;
    let best = view.run.time(&workload.name, &view.outline().default_contender, size)?;
    let baseline = Rival::FastestBaseline.time(view, best)?;
    let among =
        if Rival::FastestBaseline.is_unproven(view, baseline) { OF_THOSE_MEASURED } else { "" };
    let is_repeated = best.over(baseline).is_repeated();
    if best.row.is_mostly_overhead || is_repeated || !best.series.is(Kind::Optimized) {
        return None;
    }
    let start =
        format!("In Rust, at {} ({}), the optimized ", best.series.place(size), workload.summary);
    let role = format!("the fastest baseline{among}, ");
    Some(spans![start, code(best.name()), compared(best.over(baseline), &role), "."])
}

/// Names the runs that these studies' lessons rest on.
pub(super) fn basis(studies: &[&StudyView<'_>]) -> Option<String> {
    studies.first()?;
    let programs = studies.iter().flat_map(|view| view.programs()).map(|run| &run.source);
    let sources: Sources<'_> = studies.iter().map(|view| &view.source).chain(programs).collect();
    let runs = sources.mixing().map(|sentence| format!(" {sentence}")).unwrap_or_default();
    Some(format!(
        "A time in Rust is that of one call, without start-up, reading and printing.{runs}"
    ))
}
