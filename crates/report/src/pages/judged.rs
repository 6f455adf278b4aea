//! A judged program's page.

use countout_results::{Failure, Judged, RUN_FILE, SourceFile};
use countout_study::WorkloadInfo;

use super::{Page, citation, figures};
use crate::document::{Block, Finding, Line, Span, Target, code, heading, spans};
use crate::model::{Dataset, Metric, ProgramRun, Selection};
use crate::text::slug;
use crate::units::{Unit, grouped, mebibytes};
use crate::verdict::notes;
use crate::{export, table};

pub(crate) const VERDICT_ANCHOR: &str = "verdict";

pub(crate) fn outcome_anchor(workload: &str) -> String {
    format!("{}--outcome", slug(workload))
}

/// `dataset` holds this one run.
pub(crate) fn page(dataset: &Dataset<'_>, run: &ProgramRun<'_>, is_in_a_report: bool) -> Page {
    let (judged, mut page) = (run.judged, Page::default());
    let mut findings = vec![(VERDICT_ANCHOR.to_owned(), verdict(judged))];
    findings.extend(
        judged.workloads.iter().filter_map(|w| Some((outcome_anchor(&w.name), outcome(run, w)?))),
    );
    let findings = findings.into_iter().map(|(anchor, sentence)| Finding {
        anchor,
        sentence,
        source: run.source.citation(),
        source_in_brief: run.source.short_citation(),
        is_key: true,
        races: Vec::new(),
    });
    let title = format!("{} on {}", judged.program.name, judged.study);
    page.blocks.push(heading(1, "top".into(), &title));
    let back = Span::Link("Back to the report".into(), Target::Page("../..".into()));
    page.blocks.extend(is_in_a_report.then(|| Block::Paragraph(back.into())));
    page.blocks.push(Block::Findings(findings.collect()));
    page.blocks.push(Block::Paragraph(allowances(judged).into()));

    page.blocks.extend(notes(judged).into_iter().map(|note| Block::Paragraph(note.into())));
    page.blocks.extend(judged.failure.iter().flat_map(failure));
    page.blocks.extend(judged.source.iter().flat_map(source));
    let only_chart = run.is_studys_own().then(|| closest_to_a_limit(run));
    for workload in &judged.workloads {
        if judged.program.points.iter().all(|point| point.workload != workload.name) {
            continue;
        }
        let title = format!("Workload {}: {}", workload.name, workload.summary);
        page.blocks.push(heading(2, format!("workload--{}", slug(&workload.name)), &title));
        for metric in [Metric::Time, Metric::Memory] {
            let selection = Selection { metric, ..figures::sweep(&judged.study, workload) };
            let shown = dataset.select(&selection).ok();
            if only_chart.is_none_or(|only| only == Some((&workload.name, metric))) {
                page.show(figures::of_program(dataset, run, selection));
            }
            page.blocks.extend(shown.and_then(|shown| table::of(&shown, None).block()));
        }
    }
    page.blocks.extend([
        heading(2, "run".into(), "This run"),
        Block::Paragraph(spans![
            judged
                .runtime
                .as_ref()
                .map(|runtime| format!("It ran on {runtime}. "))
                .unwrap_or_default(),
            "Every sample is in ",
            Span::Link(RUN_FILE.into(), Target::File(RUN_FILE.into())),
            ", and the figures are in ",
            Span::Link(export::JUDGED.into(), Target::File(export::JUDGED.into())),
            "."
        ]),
        citation::provenance_table(&run.source),
        citation::bibtex(&run.source, &title),
    ]);
    page
}

/// A study's own program is evidence for a claim, and needs only the chart that decides it.
fn closest_to_a_limit<'a>(run: &ProgramRun<'a>) -> Option<(&'a String, Metric)> {
    let allowed = run.judged.allowed;
    let shares = run.judged.workloads.iter().filter_map(|workload| {
        let sample = run.deciding_sample(&workload.name)?;
        // A program that was stopped has no time.
        let time = sample.time.map_or(f64::INFINITY, |time| time.value / allowed.time_ns as f64);
        let memory = sample.memory.unwrap_or(0) as f64 / allowed.extra_bytes.max(1) as f64;
        Some([(time, &workload.name, Metric::Time), (memory, &workload.name, Metric::Memory)])
    });
    let (_, workload, metric) = shares.flatten().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((workload, metric))
}

fn failure(failure: &Failure) -> Vec<Block> {
    let shown = |text: &String| Block::Code { label: None, language: "text", text: text.clone() };
    let is_cut = failure.input.ends_with('…');
    let mut about = spans![
        "Of the inputs tried, this is the smallest that gets this verdict. A smaller one may get it too.",
        if is_cut { " Only its start was recorded." } else { "" }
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
        blocks.extend([Block::Paragraph("Expected:".into()), shown(&failure.expected)]);
        blocks.extend([Block::Paragraph("Actual:".into()), shown(&failure.actual)]);
    }
    blocks
}

fn source(source: &SourceFile) -> [Block; 4] {
    let language = match source.name.rsplit('.').next().unwrap_or_default() {
        "c" => "c",
        "cpp" | "cc" | "cxx" => "cpp",
        "java" => "java",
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
        Block::Code { label: None, language, text: source.text.clone() },
        Block::Paragraph(spans!["A copy of it was compiled with ", commands, "."]),
    ]
}

fn verdict(judged: &Judged) -> Line {
    let reason = match &judged.failure {
        Some(failure) => format!(": {}.", failure.detail),
        None => format!(" after {} inputs.", grouped(judged.inputs_tried)),
    };
    let rules =
        format!(" under {}'s limits for {} code is ", judged.limit.problem, judged.language);
    spans![
        "The verdict on ",
        code(&judged.program.name),
        rules,
        Span::Strong(judged.verdict().words().into()),
        reason
    ]
}

fn outcome(run: &ProgramRun<'_>, workload: &WorkloadInfo) -> Option<Line> {
    let (judged, sample) = (run.judged, run.deciding_sample(&workload.name)?);
    let used = sample.time.zip(sample.memory.map(mebibytes)).map(|(time, extra)| {
        format!(
            " takes {} (rerun band {}) and {extra} more than idle, and",
            Unit::Time.value(time),
            Unit::Time.band(time)
        )
    });
    let place = spans![
        format!("On {} ({}), workload ", judged.study, judged.limit.problem),
        code(&workload.name),
        format!(
            " ({}), at {} = {}, ",
            workload.summary,
            workload.axis.letter(),
            grouped(sample.size)
        )
    ];
    Some(spans![
        place,
        code(&judged.program.name),
        used.unwrap_or_default(),
        format!(" gets the verdict {}.", sample.status.outcome().words())
    ])
}

fn allowances(judged: &Judged) -> String {
    let idle = Some(judged.program.idle_bytes).filter(|&bytes| bytes > 0);
    let whose = match judged.empty_bytes {
        Some(empty) if empty <= judged.program.idle_bytes => "an empty program's peak",
        _ => "its own peak on the smallest input",
    };
    format!(
        "It may take {} as a whole process, and {} of peak resident memory above idle. Idle is {whose}{}. \
         Verdicts on time and memory are estimates for this machine, not the judge's own. These times include \
         start-up, reading and printing, so they cannot be compared with the in-process times of countout bench.",
        Unit::Time.exact(judged.allowed.time_ns as f64),
        Unit::Bytes.exact(judged.allowed.extra_bytes as f64),
        idle.map(|bytes| format!(" ({})", Unit::Bytes.exact(bytes as f64))).unwrap_or_default(),
    )
}
