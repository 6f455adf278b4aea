//! The first page: the conclusions, then the evidence, then the data.

use super::{background, charts, citation, claims, gaps, headline, lessons};
use crate::document::{Block, folded, heading, paragraph};
use crate::export;
use crate::findings::{self, Finding};
use crate::line::{Line, code, file_link, spans, strong};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{Dataset, Sources, StudyView, sources};
use crate::table::{Table, key, words};
use crate::text::listed;

const CLAIMS: &str = "The articles' claims";
const TERMS: &str = "Each solution is called a contender, and each kind of input a workload. ";

/// Where a judged program's page leads to.
pub(super) const BACK: &str = "all_back";

/// Study anchors have no underscore, so these cannot meet one.
fn anchor(name: &str) -> String {
    format!("all_{name}")
}

/// Its charts belong to the studies' pages.
pub(crate) fn page(
    dataset: &Dataset<'_>,
    studies: &[StudyView<'_>],
    opening: Vec<Block>,
) -> Vec<Block> {
    let section = |title: &str, name: &str| heading(2, anchor(name), title);
    let stories = studies.iter().filter_map(StudyView::story).count();
    let names = list_of(studies.iter().map(StudyView::title));
    let title = if stories > 0 { "countout report".into() } else { listed(&names) };
    let mut blocks = vec![heading(1, anchor("top"), &title)];
    blocks.add_all(opening);
    let warnings = distinct(studies.iter().filter_map(StudyView::warning).map(|line| line.0));
    blocks.add_all(warnings.into_iter().map(Line).map(Block::Warning));
    blocks.add_all(sources(studies).mixing().map(|sentence| Block::Warning(sentence.into())));
    blocks.add_all(background::introduction(stories).map(paragraph));

    blocks.push(section("What was learned", "findings"));
    let mut with_lessons = Vec::new();
    let mut leading_charts = Vec::new();
    for view in studies {
        let title = view.link(&view.title(), &[]);
        let chart = charts::programs_memory(view).or_else(|| charts::lead(view));
        if let Some((story, learned)) = view.story().zip(lessons::learned(view)) {
            let article = claims::article(view).map(|sentence| format!(" {sentence}"));
            blocks
                .add_all([paragraph(spans![title, format!(". {}", story.gist), article]), learned]);
            with_lessons.push(view);
            leading_charts.add_all(chart);
            leading_charts
                .push(paragraph(view.link(&format!("The {} study", view.outline().name), &[])));
        } else {
            blocks.push(paragraph(spans![
                title,
                format!(". {}", view.outline().statement).trim_end()
            ]));
            blocks.add_all(lessons::answer(view).into_iter().chain(chart));
            blocks.add_all(gaps::remarks(view).into_iter().map(Block::Paragraph));
        }
    }
    blocks.add_all(lessons::basis(&with_lessons).map(paragraph));

    leading_charts.add_all(studies.iter().filter_map(charts::with_other_studies));
    blocks.push(section(
        if leading_charts.is_empty() { "Reading the charts" } else { "Charts" },
        "charts",
    ));
    blocks.add_all(leading_charts);
    let methods = distinct(studies.iter().map(lessons::method)).join(" ");
    blocks.push(paragraph(spans![TERMS, methods]));
    blocks.push(paragraph(spans![
        "Under each chart is the command that draws it, to copy and change. Run it in this report's folder. ",
        "To install countout, run ",
        code("cargo install --path crates/countout"),
        " in its repository."
    ]));
    let tables = headline::tables(studies);
    if !tables.is_empty() {
        blocks.push(section("Headline figures", "headline"));
        blocks.add_all(tables);
    }
    if let Some(claims) = claims_table(studies) {
        blocks.add_all([section(CLAIMS, "claims"), claims]);
    }

    blocks.push(section("Appendix", "appendix"));
    if !with_lessons.is_empty() {
        blocks.push(folded(anchor("key"), "The main findings, to cite"));
        blocks.add_all(with_lessons.into_iter().filter_map(key_findings));
    }
    if let Some(programs) = judged_table(dataset) {
        blocks.add_all([
            folded(anchor("judged"), "Judged programs"),
            Block::Anchor(BACK),
            programs,
        ]);
    }
    blocks.push(folded(anchor("citing"), "Citing, and the data"));
    blocks.add_all(citing(dataset, studies));
    blocks
}

fn key_findings(view: &StudyView<'_>) -> Option<Block> {
    let key = list_of(findings::key(view).iter().map(Finding::citable));
    if key.is_empty() { None } else { Some(Block::Findings(key)) }
}

fn citing(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Vec<Block> {
    let noise = |view: &StudyView<'_>| {
        paragraph(spans![view.link(&view.outline().name, &["run"]), ". ", citation::noise(view)])
    };
    let mut blocks: Vec<Block> = studies.iter().map(noise).to_list();
    for provenance in distinct(studies.iter().map(|view| view.source.provenance)) {
        let run = || studies.iter().map(|view| &view.source).filter(|s| s.provenance == provenance);
        let names: Vec<String> = run().map(|source| source.subject.into()).to_list();
        let worst = run().max_by_key(|source| source.doubts.len());
        blocks.add_all(worst.map(|source| citation::bibtex(source, &listed(&names))));
    }
    let files = export::names(dataset).iter().map(|name| file_link(name).into());
    blocks.push(Block::Paragraph(spans!["The figures as data: ", Line::join(files, ", "), "."]));
    blocks
}

fn claims_table(studies: &[StudyView<'_>]) -> Option<Block> {
    let mut rows = Vec::new();
    let mut sources = Vec::new();
    for view in studies {
        for claim in &view.outline().claims {
            let study = view.link(&view.outline().name, &["claim", &claim.id]);
            let mut row = vec![words("Study", study), key(words("Claim", &*claim.statement))];
            for (language, verdict) in view.verdicts(claim) {
                row.push(words(&format!("In {language}"), strong(verdict.words())));
            }
            row.push(words("Java evidence", claims::evidence(view, claim)));
            rows.push(row);
            sources.add_all(claims::sources(view, claim));
        }
    }
    let table = Table::new(
        vec![CLAIMS.into(), background::VERDICTS.into()],
        &Sources::from_iter(sources),
        rows,
    );
    table.without_empty_columns().block()
}

fn judged_table(dataset: &Dataset<'_>) -> Option<Block> {
    let rows = dataset.programs.iter().map(|run| {
        vec![
            words("Program", claims::link(run)),
            words("Study", &*run.judged.study),
            words("Language", &*run.judged.language),
            words("Verdict", strong(run.judged.verdict().words())),
        ]
    });
    let caption = [
        "Whole programs, as countout judge ran them",
        "Verdicts on time and memory are estimates.",
    ];
    let sources: Sources<'_> = dataset.programs.iter().map(|run| &run.source).collect();
    Table::new(caption.map(String::from).to_vec(), &sources, rows.to_list()).block()
}
