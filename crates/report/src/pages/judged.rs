//! A judged program's page.

use countout_results::{Failure, Judged, RUN_FILE, SourceFile};

use super::{charts, citation, overview};
use crate::document::{Block, heading, paragraph};
use crate::findings::{self, Finding};
use crate::line::{Line, Span, Target, code, file_link, spans};
use crate::lists::{AddAll, ToList};
use crate::names::slug;
use crate::rows::{Dataset, ProgramRun, Quantity};
use crate::selection::Selection;
use crate::text::IDLE;
use crate::units::{Unit, mebibytes};
use crate::verdict::notes;
use crate::{export, table};

/// `dataset` holds this one run.
pub(crate) fn page(
    dataset: &Dataset<'_>,
    run: &ProgramRun<'_>,
    is_in_a_report: bool,
) -> Vec<Block> {
    let judged = run.judged;
    let mut blocks = Vec::new();
    let title = format!("{} on {}", judged.program.name, judged.study);
    blocks.push(heading(1, "top".into(), &title));
    let back = Span::Link("The report's judged programs".into(), Target::Overview(overview::BACK));
    if is_in_a_report {
        blocks.push(paragraph(back));
    }
    blocks.push(Block::Findings(findings::of_program(run).iter().map(Finding::citable).to_list()));
    blocks.push(paragraph(allowances(judged)));

    blocks.add_all(notes(judged).into_iter().map(paragraph));
    blocks.add_all(judged.failure.iter().flat_map(failure));
    blocks.add_all(judged.source.iter().flat_map(source));
    let closest = closest_to_a_limit(run);
    for workload in &judged.workloads {
        if judged.program.points.iter().all(|point| point.workload != workload.name) {
            continue;
        }
        let title = format!("Workload {}: {}", workload.name, workload.summary);
        blocks.push(heading(2, format!("workload--{}", slug(&workload.name)), &title));
        for metric in [Quantity::Time, Quantity::Memory] {
            let selection = Selection { metric, ..charts::sweep(&judged.study, workload) };
            let selected = dataset.select(&selection).ok();
            if !judged.is_studys_own || closest == Some(&workload.name) {
                blocks.add_all(charts::of_program(dataset, run, selection));
            }
            blocks.add_all(selected.and_then(|selected| table::of(&[selected], None).block()));
        }
    }
    blocks.add_all([
        heading(2, "run".into(), "This run"),
        Block::Paragraph(spans![
            judged.runtime.as_ref().map(|runtime| format!("It ran on {runtime}. ")),
            "Every sample is in ",
            file_link(RUN_FILE),
            ", and the figures are in ",
            file_link(export::JUDGED),
            ". Run a chart's command in this page's folder."
        ]),
        citation::provenance_table(&run.source),
        citation::bibtex(&run.source, &title),
    ]);
    blocks
}

/// A program that is evidence for a claim needs only the charts of the workload that decides it.
fn closest_to_a_limit<'a>(run: &ProgramRun<'a>) -> Option<&'a String> {
    let allowed = run.judged.allowed;
    let shares = run.judged.workloads.iter().filter_map(|workload| {
        let (_, row) = run.deciding(&workload.name)?;
        // A program that was stopped has no time.
        let time = row.time().map_or(f64::INFINITY, |time| time.value / allowed.time_ns as f64);
        let memory = row.memory.unwrap_or(0) as f64 / allowed.extra_bytes.max(1) as f64;
        Some((time.max(memory), &workload.name))
    });
    Some(shares.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

fn failure(failure: &Failure) -> Vec<Block> {
    let shown =
        |text: &String| Block::Code { label: None, language: "text".into(), text: text.clone() };
    let mut about = spans![
        "Of the inputs tried, this is the smallest that gets this verdict. A smaller one may get it too.",
        if failure.is_input_cut { " Only its start was recorded." } else { "" }
    ];
    if let Some(command) = &failure.made_by {
        about = spans![about, " ", code(command), " prints all of it."];
    }
    let mut blocks = vec![
        heading(2, "failure".into(), "An input that it fails on"),
        Block::Paragraph(about),
        shown(&failure.input),
    ];
    if !failure.expected.is_empty() {
        blocks.add_all([paragraph("Expected:"), shown(&failure.expected)]);
        blocks.add_all([paragraph("Actual:"), shown(&failure.actual)]);
    }
    blocks
}

fn source(source: &SourceFile) -> [Block; 4] {
    let language = match source.name.rsplit('.').next().unwrap_or_default() {
        same @ ("c" | "cpp" | "java") => same,
        "cc" | "cxx" => "cpp",
        "js" => "javascript",
        "py" => "python",
        "rs" => "rust",
        _ => "text",
    };
    let commands =
        Line::join(source.commands.iter().map(|line| code(line).into()), " and run with ");
    [
        heading(2, "source".into(), "The program"),
        Block::Paragraph(code(&source.name).into()),
        Block::Code { label: None, language: language.into(), text: source.text.clone() },
        Block::Paragraph(spans!["A copy of it was compiled with ", commands, "."]),
    ]
}

fn allowances(judged: &Judged) -> String {
    let idle = Some(judged.program.idle_bytes).filter(|&bytes| bytes > 0);
    format!(
        "It is allowed {} as a whole process, and {} of peak resident memory above idle{}. {IDLE} \
         Verdicts on time and memory are estimates for this machine, not the judge's own. These times include \
         start-up, reading and printing, so they cannot be compared with the in-process times of countout bench.",
        Unit::Time.exact(judged.allowed.time_ns as f64),
        Unit::Bytes.exact(judged.allowed.extra_bytes as f64),
        idle.map(|bytes| format!(", which is {}", mebibytes(bytes))).unwrap_or_default(),
    )
}
