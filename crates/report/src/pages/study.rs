//! A study's page.

use countout_results::RUN_FILE;

use super::findings::Topic;
use super::{Page, StudyView, citation, claims, figures, findings, lessons, own, steps};
use super::{tables, thresholds};
use crate::document::{
    Block, Finding, Span, Target, code, folded, heading, paragraph, spans, strong,
};
use crate::text::{listed, slug, titled};
use crate::units::{Unit, grouped};

pub(crate) fn page(view: &StudyView<'_>) -> Page {
    let mut page = Page::default();
    page.blocks.push(heading(1, view.anchor(&[]), &view.title()));
    page.blocks.extend(view.warning().map(Block::Warning));
    if view.workloads().is_empty() {
        let nothing = "Nothing was measured: every selected call was over the time budget.";
        page.blocks.push(paragraph(nothing));
    }
    match view.is_own() {
        true => of_own_functions(view, &mut page),
        false => of_a_problem(view, &mut page),
    }
    for workload in &view.outline().workloads {
        let Some(times) = tables::times(view, workload) else { continue };
        let title = format!("Workload {}", titled(&workload.name, &workload.summary));
        page.blocks.push(folded(view.anchor(&["workload", &workload.name]), &title));
        match figures::every_time(view, workload) {
            Some(chart) => page.show([chart]),
            None => {
                let command =
                    figures::command(&figures::sweep(&view.outline().name, workload).arguments());
                page.blocks.push(paragraph(spans!["To chart it: ", code(&command)]));
            }
        }
        let sizes = view.key_sizes(workload).into_iter();
        page.blocks.extend(sizes.filter_map(|size| tables::at_size(view, workload, size)));
        page.blocks.push(times);
    }
    if let Some(growth) = tables::growth(view) {
        page.blocks.extend([folded(view.anchor(&["growth"]), "How the times grow"), growth]);
    }
    let samples = Span::Link(RUN_FILE.into(), Target::File(format!("{}/{RUN_FILE}", view.folder)));
    page.blocks.extend([
        folded(view.anchor(&["run"]), "This run"),
        paragraph(spans![citation::noise(view.summary), " Every sample is in ", samples, "."]),
        citation::provenance_table(view.source),
    ]);
    page
}

fn section(view: &StudyView<'_>, title: &str, anchor: &str) -> Block {
    heading(2, view.anchor(&[anchor]), title)
}

fn of_own_functions(view: &StudyView<'_>, page: &mut Page) {
    page.blocks.push(section(view, "What was compared", "problem"));
    let statement = Some(&*view.outline().statement).filter(|text| !text.trim().is_empty());
    page.blocks.extend(statement.map(paragraph));
    page.blocks.extend(tables::contenders(view));
    page.blocks.extend(own::remarks(view).into_iter().map(Block::Paragraph));
    page.blocks.extend([section(view, "Charts", "charts"), paragraph(lessons::RERUN_BAND)]);
    page.show(figures::lead(view).into_iter().chain(figures::at_the_limit(view)));
    page.show(view.workloads().into_iter().flat_map(|workload| figures::of_own(view, workload)));
    page.blocks.push(section(view, "Findings", "findings"));
    page.blocks.extend(findings::by_topic(view).into_iter().flat_map(topic));
    page.blocks.push(section(view, "Appendix", "appendix"));
}

fn of_a_problem(view: &StudyView<'_>, page: &mut Page) {
    let outline = view.outline();
    page.blocks.extend(lessons::learned(view).map(paragraph));
    page.blocks.extend([section(view, "The problem", "problem"), paragraph(&*outline.statement)]);
    page.blocks.extend(view.story().map(|story| paragraph(&*story.example)));
    page.blocks.push(paragraph(limits(view)));
    page.blocks.push(paragraph(TERMS));

    let mut topics = findings::by_topic(view);
    let suffix = format!("--losses--{}", slug(&outline.default_contender));
    let losses: Vec<Finding> = (topics.iter_mut())
        .flat_map(|topic| topic.findings.extract_if(.., |found| found.anchor.ends_with(&suffix)))
        .collect();
    claims::section(view, page);
    steps::section(view, page);

    page.blocks.extend([section(view, "All of them compared", "charts"), paragraph(LIMIT_LINES)]);
    page.show(figures::lead(view).into_iter().chain(figures::over_baselines(view)));
    page.show(figures::at_the_limit(view));
    page.blocks.push(section(view, "Where the fastest code loses", "losses"));
    page.blocks.push(match losses.is_empty() {
        true => paragraph("This run did not measure it beside any other contender."),
        false => Block::Findings(losses),
    });

    page.blocks.push(section(view, "Appendix", "appendix"));
    page.blocks.push(folded(view.anchor(&["findings"]), "Every other finding"));
    page.blocks.extend(topics.into_iter().flat_map(topic));
    page.blocks.extend(thresholds::section(view));
    page.blocks.push(folded(view.anchor(&["source"]), "The contenders, and the rest of the code"));
    page.blocks.extend(tables::contenders(view));
    page.blocks.extend(steps::remaining_code(view));
}

const TERMS: &str = "BOJ is the Baekjoon Online Judge. Each solution here is a contender: the \
    article's own code, a baseline (what a competent programmer would write or install), or an \
    optimized solver. A workload is a kind of input.";

const LIMIT_LINES: &str = "An upright dashed line marks the largest N that a BOJ problem allows. \
    A level one marks its time limit, over the sizes for which that holds, and is drawn only if a \
    contender comes near it. A line of times ends where one call would take too long to measure. \
    The floor, where one is shown, is no solver: it is work that no solver can avoid.";

fn topic(Topic { title, findings, absent }: Topic) -> Vec<Block> {
    let mut blocks = Vec::from_iter((!absent.is_empty()).then_some(Block::Anchors(absent)));
    if !findings.is_empty() {
        blocks.extend([paragraph(strong(title)), Block::Findings(findings)]);
    }
    blocks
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
