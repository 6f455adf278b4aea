//! A study's claims, each with its verdict in plain sentences.

use std::rc::Rc;

use countout_results::Verdict;
use countout_study::Claim;

use super::{Page, figures, sentences};
use crate::document::{heading, paragraph, prose};
use crate::line::{Line, Span, Target, spans, strong};
use crate::model::{ProgramRun, Source, Sources, StudyView};
use crate::text::distinct;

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

pub(super) fn section(view: &StudyView<'_>, page: &mut Page) {
    let claims = &view.outline().claims;
    if claims.is_empty() {
        return;
    }
    page.blocks.push(heading(2, view.anchor(&["claims"]), &view.wording().claims_titles[0]));
    page.blocks.extend(view.story().map(|story| paragraph(&*story.article)));
    for claim in claims {
        let written = view.story().into_iter().flat_map(|story| &story.verdicts);
        let written = written.filter(|(id, _)| *id == claim.id).map(|(_, sentence)| sentence);
        let why = sentences::borne_out(view, written).unwrap_or_else(|| claim.note.clone());
        let evidence = Some(evidence(view, claim)).filter(|links| !links.is_empty());
        let mixing = Sources::from_iter(sources(view, claim)).mixing();
        page.blocks.extend([
            heading(3, view.anchor(&["claim", &claim.id]), &format!("Claim: {}", claim.statement)),
            paragraph(spans![strong(&verdict(view, claim)), " ", why]),
            paragraph(spans![
                evidence.map(|links| spans![&*view.wording().language, " evidence: ", links, ". "]),
                view.link("The tests and their thresholds", &["thresholds"]),
                " are in the appendix.",
                mixing.map(|sentence| format!(" {sentence}"))
            ]),
        ]);
    }
    if let Some(chart) = figures::programs_memory(view) {
        page.show([chart]);
        page.blocks.extend(prose(&view.wording().memory_chart));
    }
    page.show(figures::allocations(view));
}

fn verdict(view: &StudyView<'_>, claim: &Claim) -> String {
    let says = |verdict: Verdict| match verdict {
        Verdict::TooClose | Verdict::NotMeasured => format!("is {}", verdict.words()),
        _ => verdict.words().into(),
    };
    let [(first, in_first), (second, in_second)] = view.verdicts(claim);
    match in_first == in_second {
        true => format!("This {}, both in {first} and in {second}.", says(in_first)),
        false => format!("In {first} this {}; in {second} it {}.", says(in_first), says(in_second)),
    }
}
