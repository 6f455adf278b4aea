//! A study's page.

use countout_results::RUN_FILE;

use super::{Page, citation, claims, figures, gaps, lessons, lookup, steps, tables, thresholds};
use crate::document::{Block, folded, heading, paragraph, prose};
use crate::findings::{Finding, Topic};
use crate::line::{Span, Target, spans, strong};
use crate::model::{Series, StudyView};
use crate::text::{distinct, listed, titled};
use crate::units::{Unit, grouped};

/// A part is there because the study has what it shows.
pub(crate) fn page(view: &StudyView<'_>) -> Page {
    let mut page = Page::default();
    page.blocks.push(heading(1, view.anchor(&[]), &view.title()));
    page.blocks.extend(view.warning().map(Block::Warning));
    if view.workloads().is_empty() {
        page.blocks.push(paragraph(match view.summary.run.points.iter().all(|p| p.is_skipped()) {
            true => "Nothing was measured: every selected call was over the time budget.",
            false => "No point has a time.",
        }));
    }
    page.blocks.extend(lessons::learned(view));
    let has_code = view.outline().solvers().any(|solver| !solver.source.is_empty());
    page.blocks.extend(introduction(view));
    page.blocks.extend(tables::contenders(view).filter(|_| !has_code));
    page.blocks.extend(gaps::remarks(view).into_iter().map(Block::Paragraph));
    claims::section(view, &mut page);
    let (title_of_charts, reading) = match view.outline().naive() {
        Some(_) => {
            steps::section(view, &mut page);
            ("All of them compared", view.wording().limit_lines[0].clone())
        }
        None => ("Charts", lessons::method(view)),
    };
    page.blocks.extend([section(view, title_of_charts, "charts"), paragraph(reading)]);
    page.show(
        [figures::lead, figures::over_baselines, figures::at_the_limit]
            .into_iter()
            .filter_map(|chart| chart(view)),
    );
    if let Some(chart) = figures::per_element(view) {
        page.show([chart]);
        page.blocks.extend(prose(&view.wording().caches));
    }
    page.show(figures::with_other_studies(view));
    page.show(view.groups().into_iter().flat_map(|group| figures::of_group(view, group)));
    if let Some(choices) = lookup::block(view) {
        page.blocks.extend([
            section(view, "Look up a figure", "lookup"),
            lookup::introduction(),
            choices,
        ]);
    }
    page.blocks.extend(findings_and_appendix(view));
    page.blocks.extend(thresholds::section(view));
    if has_code {
        page.blocks
            .push(folded(view.anchor(&["source"]), "The contenders, and the rest of the code"));
        page.blocks.extend(tables::contenders(view).into_iter().chain(steps::remaining_code(view)));
    }
    for workload in &view.outline().workloads {
        let Some(times) = tables::times(view, workload) else { continue };
        let title = format!("Workload {}", titled(&workload.name, &workload.summary));
        page.blocks.push(folded(view.anchor(&["workload", &workload.name]), &title));
        let chart = figures::every_time(view, workload);
        if figures::repeats_the_lead(view, workload) {
            page.blocks.push(paragraph(spans![
                "Its chart is the first under ",
                view.link(title_of_charts, &["charts"]),
                "."
            ]));
            // The docs promise the file to a study of one's own.
            page.figures.extend(chart.filter(|_| view.outline().default_solver().is_none()));
        } else {
            page.show(chart);
        }
        page.show(figures::of_a_build(view, workload));
        let sizes = view.key_sizes(workload).into_iter();
        page.blocks.extend(sizes.filter_map(|size| tables::at_size(view, workload, size)));
        page.blocks.push(times);
    }
    let growth = tables::growth(view);
    if !growth.is_empty() {
        page.blocks.push(folded(view.anchor(&["growth"]), "How the times grow"));
        page.blocks.extend(growth);
    }
    let samples = Span::Link(RUN_FILE.into(), Target::File(format!("{}/{RUN_FILE}", view.folder)));
    page.blocks.extend([
        folded(view.anchor(&["run"]), "This run"),
        paragraph(spans![citation::noise(&view.summary), " Every sample is in ", samples, "."]),
        citation::provenance_table(&view.source),
    ]);
    page
}

fn section(view: &StudyView<'_>, title: &str, anchor: &str) -> Block {
    heading(2, view.anchor(&[anchor]), title)
}

fn introduction(view: &StudyView<'_>) -> Vec<Block> {
    let outline = view.outline();
    let title = if outline.limits.is_empty() { "What was compared" } else { "The problem" };
    let example = view.story().map_or("", |story| &story.example);
    let inputs = distinct(view.series.iter().filter_map(Series::input));
    let inputs = if inputs.is_empty() {
        String::new()
    } else {
        format!("The fixed inputs are {}.", listed(&inputs))
    };
    let texts = [&outline.statement, example, &limits(view), &inputs, &view.wording().terms];
    [section(view, title, "problem")]
        .into_iter()
        .chain(texts.into_iter().filter_map(prose))
        .collect()
}

/// Where there is a default solver, its losses come first, and all else goes into the appendix.
fn findings_and_appendix(view: &StudyView<'_>) -> Vec<Block> {
    let has_default = view.outline().default_solver().is_some();
    let list =
        |findings: &[Finding<'_>]| Block::Findings(findings.iter().map(Finding::citable).collect());
    let (mut others, mut losses) = (Vec::new(), Vec::new());
    for topic in Topic::ALL {
        let (mut findings, absent) = topic.find(view);
        let title = match topic {
            Topic::Fastest => "The fastest",
            Topic::Changes => "One change at a time",
            Topic::Fixes => &view.wording().fix_title,
            Topic::Sets => "Across the inputs of a set",
            Topic::Structures => "When building a structure pays off",
            Topic::Crossovers => "Crossovers",
            Topic::Losses if has_default => {
                losses
                    .extend(findings.extract_if(.., |found| found.subjects[0].series.is_default()));
                "Where the optimized contenders lose"
            }
            Topic::Losses => "Where contenders lose",
        };
        others.extend((!absent.is_empty()).then_some(Block::Anchors(absent)));
        if !findings.is_empty() {
            others.extend([paragraph(strong(title)), list(&findings)]);
        }
    }
    let appendix = section(view, "Appendix", "appendix");
    if !has_default {
        return [vec![section(view, "Findings", "findings")], others, vec![appendix]].concat();
    }
    let losses = match losses.is_empty() {
        true => paragraph(
            "This run cannot tell: it has no other contender, or only times of a repeated input.",
        ),
        false => list(&losses),
    };
    let rest = folded(view.anchor(&["findings"]), "Every other finding");
    [vec![section(view, "Where the fastest code loses", "losses"), losses, appendix, rest], others]
        .concat()
}

fn limits(view: &StudyView<'_>) -> String {
    let limits = &view.outline().limits;
    let mut sentences: Vec<String> = (limits.iter())
        .map(|limit| {
            let (n, time) = (grouped(limit.max_n), Unit::Time.exact(limit.seconds * 1e9));
            let extra = if limit.extra_time { "" } else { " (no extra time for any language)" };
            format!(
                "{} allows N up to {n}, {time}{extra} and {} MB.",
                limit.problem, limit.megabytes
            )
        })
        .collect();
    let others: Vec<String> = limits.iter().skip(1).map(|limit| limit.problem.clone()).collect();
    if !others.is_empty() {
        sentences
            .insert(1, format!("The same task is set with other limits as {}.", listed(&others)));
    }
    sentences.join(" ")
}
