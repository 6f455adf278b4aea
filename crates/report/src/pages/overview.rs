use countout_study::{ContenderInfo, Kind};

use super::findings::is_baseline;
use super::tables::{speedup_cell, time_cell};
use super::{Page, StudyView, citation, claims, findings, own, sources, study};
use crate::document::{Block, Line, Span, Table, Target, code, figures, heading, spans, words};
use crate::export;
use crate::model::{Dataset, OF_THOSE_MEASURED, Sources};
use crate::text::{distinct, listed};
use crate::units::grouped;

pub(crate) fn page(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Page {
    // Study anchors have no underscore, so these cannot meet one.
    let section = |title: &str, anchor: &str| heading(2, format!("all_{anchor}"), title);
    let mut blocks = vec![heading(1, "all_top".into(), "countout report")];
    blocks.extend(studies.iter().filter_map(StudyView::warning).map(Block::Warning));
    blocks.extend(sources(studies).mixing().map(|sentence| Block::Warning(sentence.into())));

    blocks.push(section("Findings", "findings"));
    for view in studies {
        let title = view.link(&view.title(), &[]);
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
        blocks.extend(own::remarks(view).into_iter().map(Block::Paragraph));
    }
    blocks.push(Block::Paragraph(
        "A time is the best of many short samples, taken in shuffled rounds of fresh processes. Its rerun band is \
         where a rerun of the same build on the same machine is expected to land; it is no confidence interval. Two \
         contenders tie if the band of their ratio includes 1."
            .into(),
    ));
    blocks.extend(headline(studies));

    blocks.push(section("Charts", "charts"));
    let mut leads = Vec::new();
    for view in studies {
        if let Some(lead) = super::figures::lead(view) {
            blocks.push(lead.block());
            leads.push(lead);
        }
        blocks.push(Block::Paragraph(
            view.link(&format!("All charts and tables of {}", view.outline().name), &[]).into(),
        ));
    }
    if let Some(claims) = claims_table(studies) {
        blocks.extend([section("The articles' claims", "claims"), claims]);
    }
    if let Some(programs) = judged_table(dataset) {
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
    for provenance in distinct(studies.iter().map(|view| view.source.provenance)) {
        let run = || studies.iter().map(|view| view.source).filter(|s| s.provenance == provenance);
        let names: Vec<String> = run().map(|source| source.subject.into()).collect();
        let worst = run().max_by_key(|source| source.doubts.len());
        blocks.extend(worst.map(|source| citation::bibtex(source, &listed(&names))));
    }
    let files = export::names(dataset).iter();
    let files = files.map(|&name| Span::Link(name.into(), Target::File(name.into())).into());
    blocks.push(Block::Paragraph(spans!["The figures as data: ", Line::join(files, ", "), "."]));
    Page { blocks, figures: leads }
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
                let mut others = view.summary.ranking(&workload.name, size).into_iter();
                let (naive, baseline) = match view.is_own() {
                    true => (baseline, others.find(|other| other.name() != best.name())),
                    false => (naive, baseline),
                };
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
                        .map(|b| {
                            spans![
                                code(b.name()),
                                if view.is_own() { "" } else { among(b, is_baseline) }
                            ]
                        })
                        .unwrap_or_default(),
                    baseline.map(|baseline| speedup_cell(best.over(baseline))).unwrap_or_default(),
                ]);
            }
        }
    }
    let [place, first, rival] = match studies.iter().all(StudyView::is_own) {
        true => ["the largest size that the most contenders reach", "the baseline", "Next fastest"],
        false => ["the judge's limit", "the naive code", "Best baseline"],
    };
    let caption = format!(
        "The fastest contender at {place} and at the largest size, with rerun bands. A speedup is \
         left out where the other side was not measured."
    );
    let repeated: Vec<String> = (studies.iter().flat_map(|view| view.distinct_workloads()))
        .filter(|workload| !workload.random)
        .map(|workload| workload.name.clone())
        .collect();
    let caption = match &repeated[..] {
        [] => caption,
        names => format!("{caption} The rows of {} rest on one repeated input.", listed(names)),
    };
    let columns = vec![
        words("Workload"),
        figures("Size"),
        words("Fastest"),
        figures("Time"),
        figures(&format!("Speedup over {first}")),
        words(rival),
        figures("Speedup over it"),
    ];
    Table::new(caption, &sources(studies), columns, rows).block()
}

fn claims_table(studies: &[StudyView<'_>]) -> Option<Block> {
    let (mut rows, mut sources) = (Vec::new(), Vec::new());
    for view in studies {
        for claim in &view.outline().claims {
            let mut row = vec![
                view.link(&view.outline().name, &["claim", &claim.id]).into(),
                spans![&*claim.statement],
            ];
            row.extend(
                claims::verdicts(view, claim).map(|(_, verdict)| claims::strong(verdict).into()),
            );
            rows.push(row);
            sources.extend(claims::sources(view, claim));
        }
    }
    let columns = ["Study", "Claim", "In Rust", "In Java"].map(words).to_vec();
    Table::new(claims::CAVEAT.into(), &Sources::from_iter(sources), columns, rows).block()
}

fn judged_table(dataset: &Dataset<'_>) -> Option<Block> {
    let rows = dataset.programs.iter().map(|run| {
        let judged = run.judged;
        let name = Span::Link(judged.program.name.clone(), Target::Page(run.folder.into()));
        let verdict = Span::Strong(judged.verdict().words().into());
        vec![name.into(), spans![&*judged.study], spans![&*judged.language], verdict.into()]
    });
    let caption =
        "Whole programs, as countout judge ran them. Verdicts on time and memory are estimates.";
    let sources: Sources<'_> = dataset.programs.iter().map(|run| &run.source).collect();
    let columns = ["Program", "Study", "Language", "Verdict"].map(words).to_vec();
    Table::new(caption.into(), &sources, columns, rows.collect()).block()
}
