//! The articles' claims, each with its verdict in plain sentences.

use std::rc::Rc;

use countout_results::{Judged, Verdict};
use countout_study::Claim;

use super::{Page, StudyView, figures, sentences};
use crate::document::{Line, Span, Target, heading, paragraph, spans, strong};
use crate::model::{ProgramRun, Source, Sources};
use crate::text::distinct;

pub(super) const CAVEAT: &str = "The verdict in Rust rests on the Rust contenders, and says nothing of what the judge \
    would make of Java. The verdict in Java rests on the study's own Java programs, run under countout judge, and is an \
    estimate for the machine that ran them.";

const MEMORY_LINE: &str = "The bars show each Java program's peak memory above idle, which is what \
    the JVM needs with next to nothing to do. The dashed line is what the judge allows above that: \
    Java got twice the stated limit, plus 16 MB that stand for the JVM itself.";

/// By language.
pub(crate) fn verdicts(view: &StudyView<'_>, claim: &Claim) -> [(&'static str, Verdict); 2] {
    let programs: Vec<&Judged> = view.programs().map(|run| run.judged).collect();
    [("Rust", view.summary.verdict(claim)), ("Java", Verdict::of_judged(claim, &programs))]
}

/// The runs that the verdicts rest on.
pub(super) fn sources<'a>(view: &StudyView<'a>, claim: &Claim) -> Vec<&'a Rc<Source<'a>>> {
    [view.source].into_iter().chain(programs(view, claim).iter().map(|run| &run.source)).collect()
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
    page.blocks.push(heading(2, view.anchor(&["claims"]), "The article's claims"));
    page.blocks.extend(view.story().map(|story| paragraph(&*story.article)));
    for claim in claims {
        let said = view.story().into_iter().flat_map(|story| &story.verdicts);
        let said =
            sentences::say(view, said.filter(|(id, _)| *id == claim.id).map(|(_, said)| said));
        let why = if said.is_empty() { claim.note.clone() } else { said.join(" ") };
        let evidence = Some(evidence(view, claim)).filter(|links| !links.0.is_empty());
        let mixing = Sources::from_iter(sources(view, claim)).mixing();
        page.blocks.extend([
            heading(3, view.anchor(&["claim", &claim.id]), &format!("Claim: {}", claim.statement)),
            paragraph(spans![strong(&verdict(view, claim)), " ", why]),
            paragraph(spans![
                evidence.map(|links| spans!["Java evidence: ", links, ". "]).unwrap_or_default(),
                view.link("The tests and their thresholds", &["thresholds"]),
                " are in the appendix.",
                mixing.map(|sentence| format!(" {sentence}")).unwrap_or_default()
            ]),
        ]);
    }
    if let Some(chart) = figures::java_memory(view) {
        page.show([chart]);
        page.blocks.push(paragraph(MEMORY_LINE));
    }
    page.show(figures::allocations(view));
}

fn verdict(view: &StudyView<'_>, claim: &Claim) -> String {
    let says = |verdict: Verdict| match verdict {
        Verdict::TooClose | Verdict::NotMeasured => format!("is {}", verdict.words()),
        _ => verdict.words().into(),
    };
    match verdicts(view, claim).map(|(_, verdict)| says(verdict)) {
        [rust, java] if rust == java => format!("This {rust}, both in Rust and in Java."),
        [rust, java] => format!("In Rust this {rust}; in Java it {java}."),
    }
}
