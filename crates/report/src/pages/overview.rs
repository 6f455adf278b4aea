//! The first page: the conclusions, then the evidence, then the data.

use super::{citation, claims, figures, gaps, headline, lessons};
use crate::document::{Block, Table, folded, heading, key, paragraph, prose, words};
use crate::export;
use crate::findings::{self, Finding, Topic};
use crate::line::{Line, code, file_link, spans, strong};
use crate::model::{Dataset, Sources, StudyView, sources};
use crate::text::{distinct, listed};

const TERMS: &str = "Each solution is called a contender, and each kind of input a workload. ";

/// Where a judged program's page leads back to. The page's script goes on to where the reader was.
pub(super) const BACK: &str = "all_back";

/// Study anchors have no underscore, so these cannot meet one.
fn anchor(name: &str) -> String {
    format!("all_{name}")
}

/// Its charts belong to the studies' pages.
pub(crate) fn page(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Vec<Block> {
    let section = |title: &str, name: &str| heading(2, anchor(name), title);
    let mut blocks = vec![heading(1, anchor("top"), "countout report")];
    let warnings = distinct(studies.iter().filter_map(StudyView::warning).map(|line| line.0));
    blocks.extend(warnings.into_iter().map(Line).map(Block::Warning));
    blocks.extend(sources(studies).mixing().map(|sentence| Block::Warning(sentence.into())));
    blocks.extend(introduction(studies).map(paragraph));

    blocks.push(section("What was learned", "findings"));
    let mut with_lessons = Vec::new();
    for view in studies {
        let title = view.link(&view.title(), &[]);
        let learned = lessons::learned(view);
        if let Some(story) = view.story().filter(|_| !learned.is_empty()) {
            blocks.push(paragraph(spans![
                title,
                format!(". {}", story.gist),
                claims::article(view).map(|a| format!(" {a}"))
            ]));
            blocks.extend(learned);
            with_lessons.push(view);
        } else {
            blocks.extend([paragraph(title)].into_iter().chain(key_findings(view)));
            blocks.extend(gaps::remarks(view).into_iter().map(Block::Paragraph));
        }
    }
    blocks.extend(lessons::basis(&with_lessons).map(paragraph));

    let methods = distinct(studies.iter().map(lessons::method)).join(" ");
    blocks.extend([section("Charts", "charts"), paragraph(spans![TERMS, methods])]);
    blocks.extend(studies.iter().find_map(|view| prose(&view.wording().limit_lines[1])));
    blocks.push(paragraph(spans![
        "Under each chart is the command that draws it, to copy and change. Install countout with ",
        code("cargo install --path crates/countout"),
        " in its repository, and run the command in the folder that holds reports/."
    ]));
    for view in studies {
        let chart = figures::programs_memory(view)
            .or_else(|| figures::with_other_studies(view))
            .or_else(|| figures::lead(view));
        blocks.extend(chart.map(|chart| chart.block()));
        blocks.push(paragraph(view.link(&format!("The {} study", view.outline().name), &[])));
    }
    let tables = headline::tables(studies);
    blocks.extend((!tables.is_empty()).then(|| section("Headline figures", "headline")));
    blocks.extend(tables);
    if let Some((title, claims)) = claims_table(studies) {
        blocks.extend([section(title, "claims"), claims]);
    }

    blocks.push(section("Appendix", "appendix"));
    blocks.extend(
        (!with_lessons.is_empty()).then(|| folded(anchor("key"), "The main findings, to cite")),
    );
    blocks.extend(with_lessons.into_iter().flat_map(key_findings));
    if let Some(programs) = judged_table(dataset) {
        blocks.extend([
            folded(anchor("judged"), "Judged programs"),
            Block::Anchors(vec![BACK.into()]),
            programs,
        ]);
    }
    blocks.push(folded(anchor("citing"), "Citing, and the data"));
    blocks.extend(citing(dataset, studies));
    blocks
}

fn introduction(studies: &[StudyView<'_>]) -> Option<String> {
    let with_story = Vec::from_iter(studies.iter().filter(|view| view.story().is_some()));
    let [alone, shared] = &with_story.first()?.wording().introductions;
    Some(match with_story.len() {
        1 => alone.clone(),
        2 => shared.replace("{count}", "Two"),
        3 => shared.replace("{count}", "Three"),
        count => shared.replace("{count}", &count.to_string()),
    })
}

/// Which findings lead depends on the run, so links to the others land beside them.
fn key_findings(view: &StudyView<'_>) -> Vec<Block> {
    let topics = Topic::ALL.into_iter().filter(|&topic| topic != Topic::Crossovers);
    let others = topics.map(|topic| topic.find(view)).flat_map(|(made, absent)| {
        made.into_iter().filter(|found| !found.is_key).map(|found| found.anchor).chain(absent)
    });
    let (others, key) = (Vec::from_iter(others), findings::key(view));
    let anchors = (!others.is_empty()).then_some(Block::Anchors(others));
    let key =
        (!key.is_empty()).then(|| Block::Findings(key.iter().map(Finding::citable).collect()));
    anchors.into_iter().chain(key).collect()
}

fn citing(dataset: &Dataset<'_>, studies: &[StudyView<'_>]) -> Vec<Block> {
    let noise = |view: &StudyView<'_>| {
        paragraph(spans![
            view.link(&view.outline().name, &["run"]),
            ". ",
            citation::noise(&view.summary)
        ])
    };
    let mut blocks: Vec<Block> = studies.iter().map(noise).collect();
    for provenance in distinct(studies.iter().map(|view| view.source.provenance)) {
        let run = || studies.iter().map(|view| &view.source).filter(|s| s.provenance == provenance);
        let names: Vec<String> = run().map(|source| source.subject.into()).collect();
        let worst = run().max_by_key(|source| source.doubts.len());
        blocks.extend(worst.map(|source| citation::bibtex(source, &listed(&names))));
    }
    let files = export::names(dataset).iter();
    let files = files.map(|name| file_link(name).into());
    blocks.push(Block::Paragraph(spans!["The figures as data: ", Line::join(files, ", "), "."]));
    blocks
}

/// With its title.
fn claims_table<'a>(studies: &[StudyView<'a>]) -> Option<(&'a str, Block)> {
    let wording = studies.iter().find(|view| !view.outline().claims.is_empty())?.wording();
    let (mut rows, mut sources) = (Vec::new(), Vec::new());
    for view in studies {
        for claim in &view.outline().claims {
            let study = view.link(&view.outline().name, &["claim", &claim.id]);
            let mut row = vec![words("Study", study), key(words("Claim", &*claim.statement))];
            for (language, verdict) in view.verdicts(claim) {
                row.push(words(&format!("In {language}"), strong(verdict.words())));
            }
            row.push(words(
                &format!("{} evidence", wording.language),
                claims::evidence(view, claim),
            ));
            rows.push(row);
            sources.extend(claims::sources(view, claim));
        }
    }
    let table = Table::new(
        [&wording.claims_titles[1..], &wording.claims_caveat].concat(),
        &Sources::from_iter(sources),
        rows,
    );
    Some((&wording.claims_titles[1], table.without_empty_columns().block()?))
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
    Table::new(caption.map(String::from).to_vec(), &sources, rows.collect()).block()
}
