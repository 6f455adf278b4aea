//! A study's claims, each with its verdict in plain sentences.

use std::rc::Rc;

use countout_study::Claim;

use super::{Page, background, charts, lessons, sentences};
use crate::analysis::Verdict;
use crate::document::{Block, heading, paragraph};
use crate::line::{Line, Span, Target, spans, strong};
use crate::lists::distinct;
use crate::rows::{ProgramRun, Source, Sources, StudyView};

/// The runs that the verdicts rest on.
pub(super) fn sources<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<&'a Rc<Source<'a>>> {
    [&view.run.source]
        .into_iter()
        .chain(programs(view, claim).iter().map(|run| &run.source))
        .collect()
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
    names.into_iter().filter_map(|name| view.program(name)).collect()
}

pub(super) fn article(view: &StudyView<'_>) -> Option<String> {
    let title = &view.story()?.title;
    (!title.is_empty()).then(|| format!("The article's title is “{title}”."))
}

/// Where a claim holds in part: what is true in each language, and what is not.
fn parts(view: &StudyView<'_>, claim: &Claim) -> String {
    let in_rust = claim.checks.iter().filter_map(|check| {
        let mut letters = check.requires.chars();
        Some((view.check(check)?, letters.next()?.to_lowercase().chain(letters).collect()))
    });
    let judged = claim.judged.iter().map(|check| {
        let words =
            format!("{} gets “{}” on {}", check.program, check.requires.words(), check.workload);
        (view.check_judged(check), words)
    });
    let tests: [Vec<(Verdict, String)>; 2] = [in_rust.collect(), judged.collect()];
    let partial = view
        .verdicts(claim)
        .into_iter()
        .zip(tests)
        .filter(|((_, verdict), _)| *verdict == Verdict::Partly);
    let sentences = partial.flat_map(|((language, _), tests)| {
        [(Verdict::Holds, "True"), (Verdict::Fails, "Not true")].map(|(wanted, start)| {
            let those =
                Vec::from_iter(tests.iter().filter(|test| test.0 == wanted).map(|test| &*test.1));
            (!those.is_empty()).then(|| format!("{start} in {language}: {}. ", those.join("; ")))
        })
    });
    sentences.flatten().collect()
}

pub(super) fn section(view: &StudyView<'_>, page: &mut Page) {
    let claims = &view.outline().claims;
    if claims.is_empty() {
        return;
    }
    page.blocks.push(heading(2, view.anchor(&["claims"]), "The article's claims"));
    page.blocks.extend(
        view.story().map(|story| {
            paragraph(spans![article(view).map(|title| title + " "), &*story.article])
        }),
    );
    for claim in claims {
        let written = view.story().into_iter().flat_map(|story| &story.verdicts);
        let written = written.filter(|(id, _)| *id == claim.id).map(|(_, sentence)| sentence);
        let why = sentences::borne_out(view, written).unwrap_or_else(|| claim.note.clone());
        let evidence = Some(evidence(view, claim)).filter(|links| !links.is_empty());
        let mixing = Sources::from_iter(sources(view, claim)).mixing();
        page.blocks.extend([
            heading(3, view.anchor(&["claim", &claim.id]), &format!("Claim: {}", claim.statement)),
            Block::Findings(vec![lessons::citable(
                view,
                view.anchor(&["verdict", &claim.id]),
                format!("On {}, the claim is: “{}” ", view.title(), claim.statement),
                spans![strong(&verdict(view, claim)), " ", why],
            )]),
            paragraph(spans![
                parts(view, claim),
                evidence.map(|links| spans!["Java evidence: ", links, ". "]),
                view.link("The tests and their thresholds", &["thresholds"]),
                " are in the appendix.",
                mixing.map(|sentence| format!(" {sentence}"))
            ]),
        ]);
    }
    if let Some(chart) = charts::programs_memory(view) {
        page.show([chart]);
        page.blocks.push(paragraph(background::JAVA_MEMORY));
    }
    page.show(charts::allocations(view));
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
