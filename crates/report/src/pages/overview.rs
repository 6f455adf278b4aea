//! The first page: the conclusions, then the evidence, then the data.

use super::{StudyView, citation, claims, findings, headline, lessons, own, sources};
use crate::document::{Block, Line, Span, Table, Target};
use crate::document::{folded, heading, paragraph, spans, strong, words};
use crate::export;
use crate::model::{Dataset, Sources};
use crate::text::{distinct, listed};

const TERMS: &str = "Each solution is called a contender, and each kind of input a workload. ";

const LIMIT_LINES: &str = "Dashed lines mark the judge's limits: the largest N that a problem \
    allows, its time limit, or the memory that it leaves a Java program.";

/// Study anchors have no underscore, so these cannot meet one.
fn anchor(name: &str) -> String {
    format!("all_{name}")
}

/// Its charts belong to the studies' pages.
pub(crate) fn page(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Vec<Block> {
    let section = |title: &str, name: &str| heading(2, anchor(name), title);
    let mut blocks = vec![heading(1, anchor("top"), "countout report")];
    blocks.extend(studies.iter().filter_map(StudyView::warning).map(Block::Warning));
    blocks.extend(sources(studies).mixing().map(|sentence| Block::Warning(sentence.into())));
    blocks.extend(introduction(studies).map(paragraph));

    blocks.push(section("What was learned", "findings"));
    let mut told = Vec::new();
    for view in studies {
        let title = view.link(&view.title(), &[]);
        if let Some(lessons) = lessons::of(view) {
            blocks.push(paragraph(spans![title, ". ", lessons]));
            told.push(view);
        } else {
            blocks.extend([paragraph(title)].into_iter().chain(key_findings(view)));
            blocks.extend(own::remarks(view).into_iter().map(Block::Paragraph));
        }
    }
    blocks.extend(lessons::basis(&told).map(paragraph));

    blocks.extend([section("Charts", "charts"), paragraph(spans![TERMS, lessons::RERUN_BAND])]);
    let has_limits = studies.iter().any(|view| !view.is_own());
    blocks.extend(has_limits.then(|| paragraph(LIMIT_LINES)));
    for view in studies {
        let chart = super::figures::java_memory(view).or_else(|| super::figures::lead(view));
        blocks.extend(chart.map(|chart| chart.block()));
        blocks.push(paragraph(view.link(&format!("The {} study", view.outline().name), &[])));
    }
    if let Some(table) = headline::table(studies) {
        blocks.extend([section("Headline figures", "headline"), table]);
    }
    if let Some(claims) = claims_table(studies) {
        blocks.extend([section("The articles' claims", "claims"), claims]);
    }

    blocks.push(section("Appendix", "appendix"));
    blocks.extend((!told.is_empty()).then(|| folded(anchor("key"), "The main findings, to cite")));
    blocks.extend(told.into_iter().flat_map(key_findings));
    if let Some(programs) = judged_table(dataset) {
        blocks.extend([folded(anchor("judged"), "Judged programs"), programs]);
    }
    blocks.push(folded(anchor("citing"), "Citing, and the data"));
    blocks.extend(citing(dataset, studies));
    blocks
}

fn introduction(studies: &[StudyView<'_>]) -> Option<String> {
    let told = studies.iter().filter(|view| view.story().is_some());
    let problems = match told.count() {
        0 => return None,
        1 => "A blog article solves a counting-out problem".into(),
        2 => "Two blog articles each solve a counting-out problem".into(),
        3 => "Three blog articles each solve a counting-out problem".into(),
        count => format!("{count} blog articles each solve a counting-out problem"),
    };
    Some(format!(
        "{problems} from the Baekjoon Online Judge (BOJ) in Java. Here each is solved in Rust in \
         several ways, and timed: as in the article, as a competent programmer would (the \
         baselines), and with optimized code."
    ))
}

/// Which findings lead depends on the run, so links to the others land beside them.
fn key_findings(view: &StudyView<'_>) -> Vec<Block> {
    let others = findings::by_topic(view).into_iter().flat_map(|topic| {
        let made = topic.findings.into_iter().filter(|finding| !finding.is_key);
        made.map(|finding| finding.anchor).chain(topic.absent)
    });
    let others: Vec<String> = others.filter(|anchor| !anchor.contains("--crossover--")).collect();
    let key = findings::key(view);
    let anchors = (!others.is_empty()).then_some(Block::Anchors(others));
    anchors.into_iter().chain((!key.is_empty()).then_some(Block::Findings(key))).collect()
}

fn citing(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Vec<Block> {
    let noise = |view: &StudyView<'_>| {
        paragraph(spans![
            view.link(&view.outline().name, &["run"]),
            ". ",
            citation::noise(view.summary)
        ])
    };
    let mut blocks: Vec<Block> = studies.iter().map(noise).collect();
    for provenance in distinct(studies.iter().map(|view| view.source.provenance)) {
        let run = || studies.iter().map(|view| view.source).filter(|s| s.provenance == provenance);
        let names: Vec<String> = run().map(|source| source.subject.into()).collect();
        let worst = run().max_by_key(|source| source.doubts.len());
        blocks.extend(worst.map(|source| citation::bibtex(source, &listed(&names))));
    }
    let files = export::names(dataset).iter();
    let files = files.map(|&name| Span::Link(name.into(), Target::File(name.into())).into());
    blocks.push(Block::Paragraph(spans!["The figures as data: ", Line::join(files, ", "), "."]));
    blocks
}

fn claims_table(studies: &[StudyView<'_>]) -> Option<Block> {
    let (mut rows, mut sources) = (Vec::new(), Vec::new());
    for view in studies {
        for claim in &view.outline().claims {
            let study = view.link(&view.outline().name, &["claim", &claim.id]);
            let mut row = vec![study.into(), spans![&*claim.statement]];
            row.extend(claims::verdicts(view, claim).map(|(_, said)| strong(said.words()).into()));
            row.push(claims::evidence(view, claim));
            rows.push(row);
            sources.extend(claims::sources(view, claim));
        }
    }
    let columns = ["Study", "Claim", "In Rust", "In Java", "Java evidence"].map(words).to_vec();
    let sources = Sources::from_iter(sources);
    Table::new(claims::CAVEAT.into(), &sources, columns, rows).without(&[]).block()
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
