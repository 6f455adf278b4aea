use countout_results::RUN_FILE;

use super::findings::Topic;
use super::{Page, StudyView, citation, claims, figures, findings, own, tables};
use crate::document::{Block, Line, Span, Target, heading, spans};
use crate::text::titled;
use crate::units::{Unit, grouped, percent};

pub(crate) fn page(view: &StudyView<'_>) -> Page {
    let (outline, mut page) = (view.outline(), Page::default());
    let section = |title: &str, anchor: &str| heading(2, view.anchor(&[anchor]), title);
    page.blocks.push(heading(1, view.anchor(&[]), &outline.name));
    page.blocks.extend(view.warning().map(Block::Warning));

    page.blocks.push(section("Findings", "findings"));
    for Topic { title, findings, absent } in findings::by_topic(view) {
        page.blocks.extend((!absent.is_empty()).then_some(Block::Anchors(absent)));
        if !findings.is_empty() {
            page.blocks.extend([
                Block::Paragraph(Span::Strong(title.into()).into()),
                Block::Findings(findings),
            ]);
        }
    }
    if view.workloads().is_empty() {
        page.blocks.push(Block::Paragraph(
            "Nothing was measured: every selected call was over the time budget.".into(),
        ));
    }

    page.blocks
        .push(section(if view.is_own() { "What was compared" } else { "The problem" }, "problem"));
    let problem = [spans![&*outline.statement, " ", limits(view)]].into_iter();
    let said = problem.chain(own::remarks(view)).filter(|line| !line.plain().trim().is_empty());
    page.blocks.extend(said.map(Block::Paragraph));
    page.blocks.extend(tables::contenders(view));
    page.show(figures::at_the_limit(view));
    page.blocks.extend(claims::section(view));

    for workload in &outline.workloads {
        let Some(times) = tables::times(view, workload) else { continue };
        let title = format!("Workload {}", titled(&workload.name, &workload.summary));
        page.blocks.push(heading(2, view.anchor(&["workload", &workload.name]), &title));
        page.show(figures::of_workload(view, workload));
        page.blocks.extend(
            view.key_sizes(workload)
                .into_iter()
                .filter_map(|size| tables::at_size(view, workload, size)),
        );
        page.blocks.push(times);
    }
    if let Some(growth) = tables::growth(view) {
        page.blocks.extend([section("Growth", "growth"), growth]);
    }

    page.blocks.extend((!view.is_own()).then(|| section("Source", "source")));
    page.blocks.extend(outline.solvers().filter(|_| !view.is_own()).map(|contender| Block::Code {
        label: Some(contender.name.clone()),
        language: "rust",
        text: contender.source.clone(),
    }));
    let samples = Span::Link(RUN_FILE.into(), Target::File(format!("{}/{RUN_FILE}", view.folder)));
    page.blocks.extend([
        section("This run", "run"),
        Block::Paragraph(spans![noise(view), " Every sample is in ", samples, "."]),
        citation::provenance_table(view.source),
    ]);
    page
}

fn limits(view: &StudyView<'_>) -> Line {
    let sentences = view.outline().limits.iter().map(|limit| {
        let (n, time) = (grouped(limit.max_n), Unit::Time.exact(limit.seconds * 1e9));
        let extra = if limit.extra_time { "" } else { " (no extra time for any language)" };
        format!("{} allows N up to {n}, {time}{extra} and {} MB.", limit.problem, limit.megabytes)
            .into()
    });
    Line::join(sentences, " ")
}

pub(super) fn noise(view: &StudyView<'_>) -> String {
    let rounds = format!("Rounds: {}.", view.summary.run.settings.rounds);
    let bands = view
        .summary
        .median_half_width()
        .map(|width| format!(" The median band is ±{}.", percent(width)));
    let floor = view.summary.noise().map(|noise| {
        format!(
            " Noise floor: {}, measured under two names at {} {}, differs from itself by {} at the median, \
             and by at most {} nine times in ten.",
            noise.contender,
            noise.pairs,
            if noise.pairs == 1 { "size" } else { "sizes" },
            percent(noise.median),
            percent(noise.nine_in_ten),
        )
    });
    rounds + &bands.unwrap_or_default() + &floor.unwrap_or_default()
}
