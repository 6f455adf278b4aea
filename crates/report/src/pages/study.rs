//! A study's page.

use countout_results::{Point, RUN_FILE};
use countout_study::WorkloadInfo;

use super::{
    background, charts, citation, claims, gaps, growth, hot_code, lessons, lookup, steps, tables,
    thresholds,
};
use crate::document::{Block, folded, heading, paragraph, prose};
use crate::findings::{self, Finding, Topic};
use crate::line::{Span, Target, spans, strong};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{Series, StudyView};
use crate::text::{listed, titled};
use crate::units::{Unit, grouped};

/// A part is there because the study has what it shows.
pub(crate) fn page(view: &StudyView<'_>) -> Vec<Block> {
    let mut blocks = Vec::new();
    blocks.push(heading(1, view.anchor(&[]), &view.title()));
    blocks.add_all(view.warning().map(Block::Warning));
    if view.file.points.iter().all(Point::is_skipped) {
        blocks
            .push(paragraph("Nothing was measured: every selected call was over the time budget."));
    } else if view.workloads().is_empty() {
        blocks.push(paragraph("No point has a time."));
    }
    let opens_with_answer = view.outline().default_solver().is_none();
    if opens_with_answer {
        blocks.add_all(lessons::answer(view));
        blocks.add_all(charts::lead(view));
    } else {
        blocks.add_all(lessons::learned(view));
    }
    blocks.add_all(introduction(view));
    // The table of contenders goes beside their code, if the run has that.
    let has_code = view.outline().solvers().any(|solver| !solver.source.is_empty());
    if !has_code {
        blocks.add_all(tables::contenders(view));
    }
    blocks.add_all(gaps::remarks(view).into_iter().map(Block::Paragraph));
    claims::section(view, &mut blocks);
    if view.outline().naive().is_some() {
        steps::section(view, &mut blocks);
    }
    blocks.push(section(view, "Charts", "charts"));
    if !opens_with_answer {
        blocks.add_all(charts::lead(view));
    }
    add_other_charts(view, &mut blocks);
    blocks.add_all(hot_code::section(view));
    if let Some(choices) = lookup::block(view) {
        blocks.add_all([
            section(view, "Look up a figure", "lookup"),
            lookup::introduction(),
            choices,
        ]);
    }
    blocks.add_all(findings_and_appendix(view));
    blocks.add_all(thresholds::section(view));
    if has_code {
        blocks.push(folded(view.anchor(&["source"]), "The contenders, and the rest of the code"));
        blocks.add_all(tables::contenders(view));
        blocks.add_all(steps::remaining_code(view));
    }
    for workload in &view.outline().workloads {
        add_workload(view, workload, &mut blocks);
    }
    let growth = growth::tables(view);
    if !growth.is_empty() {
        blocks.push(folded(view.anchor(&["growth"]), "How the times grow"));
        blocks.add_all(growth);
    }
    let samples = Span::Link(RUN_FILE.into(), Target::File(format!("{}/{RUN_FILE}", view.folder)));
    blocks.add_all([
        folded(view.anchor(&["run"]), "This run"),
        paragraph(spans![citation::noise(view), " Every sample is in ", samples, "."]),
        citation::provenance_table(&view.source),
    ]);
    blocks
}

fn add_other_charts(view: &StudyView<'_>, blocks: &mut Vec<Block>) {
    blocks.add_all(charts::over_baselines(view));
    blocks.add_all(charts::at_the_limit(view));
    if let Some(chart) = charts::per_element(view) {
        blocks.push(chart);
        blocks.push(paragraph(background::CACHES));
    }
    blocks.add_all(charts::with_other_studies(view));
    for group in view.groups() {
        blocks.add_all(charts::of_group(view, group));
    }
    blocks.push(paragraph(lessons::method(view)));
}

fn add_workload(view: &StudyView<'_>, workload: &WorkloadInfo, blocks: &mut Vec<Block>) {
    let Some(times) = tables::times(view, workload) else { return };
    let title = format!("Workload {}", titled(&workload.name, &workload.summary));
    blocks.push(folded(view.anchor(&["workload", &workload.name]), &title));
    blocks.add_all(charts::every_time(view, workload));
    blocks.add_all(charts::of_a_build(view, workload));
    for size in view.key_sizes(workload) {
        blocks.add_all(tables::at_size(view, workload, size));
    }
    blocks.push(times);
}

fn section(view: &StudyView<'_>, title: &str, anchor: &str) -> Block {
    heading(2, view.anchor(&[anchor]), title)
}

fn introduction(view: &StudyView<'_>) -> Vec<Block> {
    let outline = view.outline();
    let (example, terms) =
        view.story().map_or(("", ""), |story| (&story.example, background::TERMS));
    let inputs = distinct(view.series.iter().filter_map(Series::input));
    let inputs = if inputs.is_empty() {
        String::new()
    } else {
        format!("The fixed inputs are {}.", listed(&inputs))
    };
    let texts = [&outline.statement, example, &limits(view), &inputs, terms];
    [section(view, "What was compared", "problem")]
        .into_iter()
        .chain(texts.into_iter().filter_map(prose))
        .to_list()
}

/// Where there is a default solver, its losses come first, and all else goes into the appendix.
fn findings_and_appendix(view: &StudyView<'_>) -> Vec<Block> {
    let has_default = view.outline().default_solver().is_some();
    let list =
        |findings: &[Finding<'_>]| Block::Findings(findings.iter().map(Finding::citable).to_list());
    let opening = if has_default { Vec::new() } else { findings::opening(view) };
    let said = list_of(opening.into_iter().map(|finding| finding.anchor));
    let mut others = Vec::new();
    let mut losses = Vec::new();
    for topic in Topic::ALL {
        let mut findings = topic.find(view);
        findings.retain(|finding| !said.contains(&finding.anchor));
        let title = match topic {
            Topic::Answer => "Over all sizes",
            Topic::Fastest => "The fastest",
            Topic::Changes => "One change at a time",
            Topic::Variants => "What another build changes",
            Topic::Fixes => "Where an article's fix wins",
            Topic::Sets => "Across the inputs of a set",
            Topic::Structures => "When building a structure pays off",
            Topic::Crossovers => "Crossovers",
            Topic::Losses if has_default => {
                losses.add_all(
                    findings.extract_if(.., |found| found.subjects[0].series.is_default()),
                );
                "Where the optimized contenders lose"
            }
            Topic::Losses => "Where contenders lose",
        };
        if !findings.is_empty() {
            others.add_all([paragraph(strong(title)), list(&findings)]);
        }
    }
    let appendix = section(view, "Appendix", "appendix");
    if !has_default {
        others.insert(0, section(view, "Findings", "findings"));
        others.push(appendix);
        return others;
    }
    let losses = if losses.is_empty() {
        paragraph(
            "This run cannot tell: it has no other contender, or only times of a repeated input.",
        )
    } else {
        list(&losses)
    };
    let rest = folded(view.anchor(&["findings"]), "Every other finding");
    let mut blocks =
        vec![section(view, "Where the fastest code loses", "losses"), losses, appendix, rest];
    blocks.append(&mut others);
    blocks
}

fn limits(view: &StudyView<'_>) -> String {
    let limits = &view.outline().limits;
    let mut sentences: Vec<String> = (limits.iter())
        .map(|limit| {
            let n = grouped(limit.max_n);
            let time = Unit::Time.exact(limit.seconds * 1e9);
            let extra = if limit.extra_time { "" } else { " (no extra time for any language)" };
            format!(
                "{} allows N up to {n}, {time}{extra} and {} MB.",
                limit.problem, limit.megabytes
            )
        })
        .to_list();
    let others: Vec<String> = limits.iter().skip(1).map(|limit| limit.problem.clone()).to_list();
    if !others.is_empty() {
        sentences
            .insert(1, format!("The same task is set with other limits as {}.", listed(&others)));
    }
    sentences.join(" ")
}
