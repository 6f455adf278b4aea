//! A study's claims, each with its verdict in plain sentences.

use std::rc::Rc;

use countout_study::{Claim, Outcome, Story};

use super::{background, charts, lessons, sentences};
use crate::analysis::Verdict;
use crate::document::{Block, heading, paragraph};
use crate::line::{Line, Span, Target, code, spans, strong};
use crate::lists::{AddAll, ToList, distinct};
use crate::rows::{ProgramRun, Source, Sources, StudyView};

/// The runs that the verdicts rest on.
pub(super) fn sources<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<&'a Rc<Source<'a>>> {
    [&view.run.source]
        .into_iter()
        .chain(programs(view, claim).iter().map(|run| &run.source))
        .to_list()
}

/// Links to the judged programs that decide it.
pub(super) fn evidence(view: &StudyView<'_>, claim: &Claim) -> Line {
    Line::join(programs(view, claim).into_iter().map(|run| link(run).into()), ", ")
}

pub(super) fn link(run: &ProgramRun<'_>) -> Span {
    Span::Link(run.judged.program.name.clone(), Target::Page(run.folder.into()))
}

fn programs<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<&'a ProgramRun<'a>> {
    let names = distinct(claim.judged.iter().map(|check| &check.program));
    names.into_iter().filter_map(|name| view.program(name)).to_list()
}

pub(super) fn article(view: &StudyView<'_>) -> Option<String> {
    let Story { title, translated_title, .. } = view.story()?;
    if title.is_empty() {
        return None;
    }
    let translation =
        if translated_title.is_empty() { String::new() } else { format!(" ({translated_title})") };
    Some(format!("The article's title is “{title}”{translation}."))
}

/// What each judged program got, whatever the claim needs it to.
fn outcomes(view: &StudyView<'_>, claim: &Claim) -> Option<Line> {
    let each = claim.judged.iter().filter_map(|check| {
        let run = view.program(&check.program)?;
        let outcome = run.deciding(&check.workload)?.1.status.outcome();
        let verb = match outcome {
            Outcome::Accepted => " is accepted".into(),
            Outcome::TimeLimit | Outcome::MemoryLimit => {
                format!(" exceeds the {}", outcome.words())
            }
            _ => format!(" gets “{}”", outcome.words()),
        };
        Some(spans![link(run), verb, " on ", code(&check.workload)])
    });
    let all = Line::join(each, ", and ");
    if all.is_empty() { None } else { Some(spans!["Java evidence: ", all, ". "]) }
}

pub(super) fn section(view: &StudyView<'_>, blocks: &mut Vec<Block>) {
    let claims = &view.outline().claims;
    if claims.is_empty() {
        return;
    }
    blocks.push(heading(2, view.anchor(&["claims"]), "The article's claims"));
    blocks.add_all(
        view.story().map(|story| {
            paragraph(spans![article(view).map(|title| title + " "), &*story.article])
        }),
    );
    for claim in claims {
        let written = view.story().into_iter().flat_map(|story| &story.verdicts);
        let written = written.filter(|(id, _)| *id == claim.id).map(|(_, sentence)| sentence);
        let why = sentences::borne_out(view, written).unwrap_or_else(|| claim.note.clone().into());
        let mixing = Sources::from_iter(sources(view, claim)).mixing();
        blocks.add_all([
            heading(3, view.anchor(&["claim", &claim.id]), &format!("Claim: {}", claim.statement)),
            Block::Findings(vec![lessons::citable(
                view,
                view.anchor(&["verdict", &claim.id]),
                format!("On {}, the claim is: “{}” ", view.title(), claim.statement),
                spans![strong(&verdict(view, claim)), " ", why],
            )]),
            paragraph(spans![
                outcomes(view, claim),
                view.link("The tests and their thresholds", &["thresholds"]),
                " are in the appendix.",
                mixing.map(|sentence| format!(" {sentence}"))
            ]),
        ]);
    }
    if let Some(chart) = charts::programs_memory(view) {
        blocks.push(chart);
        blocks.push(paragraph(background::JAVA_MEMORY));
    }
    blocks.add_all(charts::allocations(view));
}

fn verdict(view: &StudyView<'_>, claim: &Claim) -> String {
    let says = |verdict: Verdict| match verdict {
        Verdict::TooClose | Verdict::NotMeasured => format!("is {}", verdict.words()),
        _ => verdict.words().into(),
    };
    let [(first, in_first), (second, in_second)] = view.verdicts(claim);
    if in_first == in_second {
        format!("This {}, both in {first} and in {second}.", says(in_first))
    } else {
        format!("In {first} this {}; in {second} it {}.", says(in_first), says(in_second))
    }
}
