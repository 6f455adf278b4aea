//! From the naive code to the fastest, one change at a time.

use countout_study::{Change, ContenderInfo, Listing, WorkloadInfo};

use crate::document::{Block, heading, paragraph};
use crate::findings::{compared, takes};
use crate::line::{Footnote, Line, code, spans, strong};
use crate::lists::{AddAll, ToList, list_of};
use crate::names::readable;
use crate::rows::{StudyView, Value};
use crate::units::Unit;

const BANDS: &str = "A rerun band is where a rerun on the same machine is expected to land.";

/// A contender, and the change that leads to it.
type Stage<'a> = (&'a ContenderInfo, Option<&'a Change>);

pub(super) fn section(view: &StudyView<'_>, blocks: &mut Vec<Block>) {
    let workload = view.distinct_workloads().first().copied();
    let inputs = workload.map(|workload| {
        spans![
            " The figures in this section are for workload ",
            code(&workload.name),
            format!(" ({}).", workload.summary)
        ]
    });
    blocks.add_all([
        heading(2, view.anchor(&["steps"]), "From the naive code to the fastest"),
        paragraph(spans![BANDS, inputs]),
    ]);
    let mut results = Vec::new();
    for (index, (contender, change)) in steps(view).into_iter().enumerate() {
        let what = change.map_or("The naive code", |change| &change.what);
        let anchor = view.anchor(&["step", &contender.name]);
        let mut reasons = view.story().into_iter().flat_map(|story| &story.reasons);
        let why = reasons.find(|(name, _)| *name == contender.name).map(|(_, why)| why);
        blocks.add_all([
            heading(3, anchor, &format!("{}. {what}", index + 1)),
            paragraph(spans![
                code(&contender.name),
                format!(" ({}). ", contender.kind.words()),
                why.unwrap_or(&contender.summary).clone()
            ]),
        ]);
        let result = workload.and_then(|workload| result(view, workload, (contender, change)));
        results.add_all(result.clone());
        blocks.add_all(result.map(paragraph));
        blocks.add_all(
            workload.and_then(|workload| executed(view, workload, contender)).map(paragraph),
        );
        blocks.add_all(listings(view, contender));
    }
    blocks
        .add_all(Footnote::used_in(results.iter()).map(|footnote| paragraph(footnote.explained())));
}

/// That of the contenders which no step shows.
pub(super) fn remaining_code(view: &StudyView<'_>) -> Vec<Block> {
    let steps = steps(view);
    let solvers = view.outline().solvers();
    let others = solvers.filter(|other| steps.iter().all(|(shown, _)| shown.name != other.name));
    others.flat_map(|contender| listings(view, contender)).to_list()
}

/// The naive contender, then the first change that leads to each other one.
fn steps<'a>(view: &StudyView<'a>) -> Vec<Stage<'a>> {
    let outline = view.outline();
    let mut steps = list_of(outline.naive().map(|naive| (naive, None)));
    for change in &outline.changes {
        let is_new = steps.iter().all(|(known, _)| known.name != change.to);
        let contender = outline.solvers().find(|solver| is_new && solver.name == change.to);
        steps.add_all(contender.map(|contender| (contender, Some(change))));
    }
    steps
}

/// At the size in focus, and at the largest that both sides reach.
fn result(
    view: &StudyView<'_>,
    workload: &WorkloadInfo,
    (contender, change): Stage<'_>,
) -> Option<Line> {
    let get = |name: &str, size| view.run.time(&workload.name, name, size);
    let focus = view.run.focus_size(&workload.name)?;
    let at = |figure: Value<'_>, clause| {
        spans![format!("At {}, it", figure.series.place(figure.size())), clause, "."]
    };
    let Some(change) = change else {
        let time = get(&contender.name, focus)?;
        return Some(spans![strong("Result:"), " ", at(time, takes(time))]);
    };
    let speedup = |size| Some(get(&change.to, size)?.over(get(&change.from, size)?));
    let mut larger = view.run.sizes(&workload.name).into_iter().rev().filter(|&size| size > focus);
    let speedups = speedup(focus).into_iter().chain(larger.find_map(speedup));
    let results = Line::join(speedups.map(|each| at(each, compared(each, ""))), " ");
    if results.is_empty() { None } else { Some(spans![strong("Result:"), " ", results]) }
}

/// What it executes per element, at the size in focus and at the largest that has a count.
fn executed(
    view: &StudyView<'_>,
    workload: &WorkloadInfo,
    contender: &ContenderInfo,
) -> Option<Line> {
    let series = view.run.find(&workload.name, &contender.name)?;
    let focus = view.run.focus_size(&workload.name)?;
    let counted = list_of(series.rows.iter().filter(|row| row.executed.is_some()));
    let mut rows = list_of(counted.iter().rfind(|row| row.size <= focus));
    rows.add_all(counted.last().filter(|row| row.size > focus));
    let mut clauses = Vec::new();
    for row in rows {
        let executed = row.executed?;
        let elements = row.n? as f64;
        let each = |count: f64| match count / elements {
            ..0.01 => "under 0.01".into(),
            each => Unit::Number.roughly(each, f64::round),
        };
        let [instructions, wrong] = [executed.instructions, executed.mispredictions].map(each);
        let plural = if wrong == "1" { "" } else { "s" };
        clauses.push(format!(
            "{instructions} instructions and {wrong} simulated misprediction{plural} at {}",
            series.place(row.size)
        ));
    }
    clauses.first()?;
    Some(spans![strong("Per element:"), format!(" {}.", clauses.join("; "))])
}

fn listings(view: &StudyView<'_>, contender: &ContenderInfo) -> Vec<Block> {
    let listing = |language: &str, title: &str, text: &String| {
        let label = Some(format!("{language}: {title}"));
        Block::Code { label, language: readable(language), text: text.clone() }
    };
    let others = view.story().into_iter().flat_map(|story| &story.listings);
    let others = others.filter(|listing| listing.contender == contender.name);
    let others = others.map(|Listing { title, program, text, .. }| {
        listing(if program.is_some() { "Java" } else { "Rust" }, title, text)
    });
    [listing("Rust", &contender.name, &contender.source)].into_iter().chain(others).to_list()
}
