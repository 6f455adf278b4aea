use countout_results::Provenance;
use countout_study::{ContenderInfo, Kind};

use super::findings::{OF_THOSE_MEASURED, is_baseline};
use super::tables::{speedup_cell, table, time_cell};
use super::{StudyView, citation, claims, findings, study};
use crate::document::{Block, Line, Span, Target, code, figures, heading, spans, words};
use crate::text::listed;
use crate::units::grouped;
use crate::{chart, export};

pub(crate) fn page(studies: &[StudyView<'_>]) -> Vec<Block> {
    // Study anchors have no underscore, so these cannot meet one.
    let section = |title: &str, anchor: &str| heading(2, format!("all_{anchor}"), title);
    let mut blocks = vec![heading(1, "all_top".into(), "countout report")];
    blocks.extend(studies.iter().filter_map(StudyView::warning).map(Block::Warning));

    blocks.push(section("Findings", "findings"));
    for view in studies {
        let title = view.link(&format!("{} ({})", view.outline().name, view.problem()), &[]);
        let key = findings::key(view);
        // Which findings lead depends on the run, and links to the others land by the study's link.
        let others = findings::by_topic(view).into_iter().flat_map(|topic| {
            let made = topic.findings.into_iter().filter(|finding| !finding.is_key);
            made.map(|finding| finding.anchor).chain(topic.absent)
        });
        let others: Vec<String> =
            others.filter(|anchor| !anchor.contains("--crossover--")).collect();
        blocks.extend((!others.is_empty()).then_some(Block::Anchors(others)));
        blocks.push(Block::Paragraph(title.into()));
        blocks.extend((!key.is_empty()).then_some(Block::Findings(key)));
    }
    blocks.push(Block::Paragraph(
        "A time is the best of many short samples, taken in shuffled rounds of fresh processes. Its rerun band is \
         where a rerun of the same build on the same machine is expected to land; it is no confidence interval. Two \
         contenders tie if the band of their ratio includes 1."
            .into(),
    ));
    blocks.extend(headline(studies));

    blocks.push(section("Charts", "charts"));
    for view in studies {
        let first =
            view.workloads().first().map(|workload| chart::study::of_workload(view, workload));
        blocks.extend(first.iter().flatten().next().map(chart::Chart::block));
        blocks.push(Block::Paragraph(
            view.link(&format!("All charts and tables of {}", view.outline().name), &[]).into(),
        ));
    }
    if let Some(claims) = claims_table(studies) {
        blocks.extend([section("The articles' claims", "claims"), claims]);
    }
    if let Some(programs) = judged_table(studies) {
        blocks.extend([section("Judged programs", "judged"), programs]);
    }

    blocks.push(section("Citing", "citing"));
    blocks.extend(studies.iter().map(|view| {
        Block::Paragraph(spans![
            view.link(&view.outline().name, &["run"]),
            ". ",
            study::noise(view)
        ])
    }));
    for run in by_run(studies) {
        let names: Vec<String> = run.iter().map(|view| view.outline().name.clone()).collect();
        let worst = run.iter().find(|view| view.summary.unfit().is_some()).unwrap_or(&run[0]);
        blocks.push(citation::bibtex(provenance(worst), &listed(&names), &worst.source()));
    }
    let files = export::NAMES.map(|name| Span::Link(name.into(), Target::File(name.into())).into());
    blocks.push(Block::Paragraph(spans!["The figures as data: ", Line::join(files, ", "), "."]));
    blocks
}

/// The table that the project's README repeats.
pub(crate) fn headline(studies: &[StudyView<'_>]) -> Option<Block> {
    let mut rows = Vec::new();
    for view in studies {
        for workload in view.distinct_workloads() {
            for size in view.key_sizes(workload) {
                let leaders = findings::leaders(view, &workload.name, size);
                let Some(&best) = leaders.first() else { continue };
                let [naive, baseline] = [Kind::Naive, Kind::Baseline]
                    .map(|kind| view.summary.fastest(kind, &workload.name, size));
                let among = |leader, is_rival: fn(&ContenderInfo) -> bool| {
                    if view.summary.faced_all(leader, is_rival) { "" } else { OF_THOSE_MEASURED }
                };
                rows.push(vec![
                    view.case(workload),
                    grouped(size).into(),
                    spans![
                        Line::join(leaders.iter().map(|m| code(m.name()).into()), ", "),
                        if leaders.len() > 1 { " (a tie)" } else { "" },
                        among(best, |_| true)
                    ],
                    time_cell(best, false),
                    naive.map(|naive| speedup_cell(best.over(naive))).unwrap_or_default(),
                    baseline
                        .map(|b| spans![code(b.name()), among(b, is_baseline)])
                        .unwrap_or_default(),
                    baseline.map(|baseline| speedup_cell(best.over(baseline))).unwrap_or_default(),
                ]);
            }
        }
    }
    let caption = "The fastest contender at the judge's limit and at the largest size, with rerun bands. \
        A speedup is left out where the other side was not measured.";
    let repeated: Vec<String> = (studies.iter().flat_map(|view| view.distinct_workloads()))
        .filter(|workload| !workload.random)
        .map(|workload| workload.name.clone())
        .collect();
    let caption = match &repeated[..] {
        [] => caption.into(),
        names => format!("{caption} The rows of {} rest on one repeated input.", listed(names)),
    };
    let columns = vec![
        words("Workload"),
        figures("Size"),
        words("Fastest"),
        figures("Time"),
        figures("Speedup over the naive code"),
        words("Best baseline"),
        figures("Speedup over it"),
    ];
    table(caption, sources(studies), columns, rows)
}

fn claims_table(studies: &[StudyView<'_>]) -> Option<Block> {
    let rows = studies.iter().flat_map(|view| {
        view.outline().claims.iter().map(move |claim| {
            let [rust, java] = claims::verdicts(view, claim);
            vec![
                view.link(&view.outline().name, &["claim", &claim.id]).into(),
                spans![&*claim.statement],
                rust.into(),
                java.into(),
            ]
        })
    });
    table(
        claims::CAVEAT.into(),
        sources(studies),
        ["Study", "Claim", "In Rust", "In Java"].map(words).to_vec(),
        rows.collect(),
    )
}

fn judged_table(studies: &[StudyView<'_>]) -> Option<Block> {
    let programs: Vec<_> = studies.iter().flat_map(|view| &view.judged).collect();
    let rows = programs.iter().map(|(folder, judged)| {
        let name = Span::Link(judged.program.name.clone(), Target::Page((*folder).into()));
        let verdict = Span::Strong(judged.verdict().words().into());
        vec![name.into(), spans![&*judged.study], spans![&*judged.language], verdict.into()]
    });
    let source = citation::source(&programs.first()?.1.provenance);
    let caption =
        "Whole programs, as countout judge ran them. Verdicts on time and memory are estimates.";
    table(
        caption.into(),
        source,
        ["Program", "Study", "Language", "Verdict"].map(words).to_vec(),
        rows.collect(),
    )
}

fn provenance<'a>(view: &StudyView<'a>) -> &'a Provenance {
    &view.summary.run.provenance
}

/// Studies may come from different runs.
fn by_run<'a, 'b>(studies: &'b [StudyView<'a>]) -> Vec<Vec<&'b StudyView<'a>>> {
    let mut runs: Vec<Vec<&StudyView<'_>>> = Vec::new();
    for view in studies {
        match runs.iter_mut().find(|run| provenance(run[0]) == provenance(view)) {
            Some(run) => run.push(view),
            None => runs.push(vec![view]),
        }
    }
    runs
}

pub(crate) fn sources(studies: &[StudyView<'_>]) -> String {
    let mut sources: Vec<String> = studies.iter().map(StudyView::source).collect();
    sources.sort();
    sources.dedup();
    sources.join("; and ")
}
