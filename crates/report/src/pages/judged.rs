use countout_results::{Judged, JudgedPoint, RUN_FILE};
use countout_study::WorkloadInfo;

use super::tables::table;
use super::{Page, citation, size_of};
use crate::chart::judged::{of_workload, points};
use crate::document::{Block, Finding, Line, Span, Target, code, figures, heading, spans, words};
use crate::text::slug;
use crate::units::{Unit, grouped};

pub(crate) fn page(judged: &Judged) -> Page {
    let mut page = Page::default();
    let runtime = judged.runtime.as_ref().map(|runtime| format!(", {runtime}")).unwrap_or_default();
    let source = citation::source(&judged.provenance) + &runtime;
    let mut findings = vec![("verdict".to_owned(), verdict(judged))];
    findings.extend(
        judged
            .workloads
            .iter()
            .filter_map(|w| Some((format!("{}--outcome", slug(&w.name)), outcome(judged, w)?))),
    );
    let findings = findings.into_iter().map(|(anchor, sentence)| Finding {
        anchor,
        sentence,
        source: source.clone(),
        is_key: true,
    });
    page.blocks.extend([
        heading(1, "top".into(), &format!("{} on {}", judged.program.name, judged.study)),
        Block::Findings(findings.collect()),
        Block::Paragraph(allowances(judged).into()),
    ]);

    if let Some(failure) = &judged.failure {
        let shown =
            |language, text: &String| Block::Code { label: None, language, text: text.clone() };
        page.blocks.extend([
            heading(2, "failure".into(), "The smallest failing input found"),
            shown("text", &failure.input),
        ]);
        page.blocks.extend(
            failure
                .made_by
                .as_ref()
                .map(|command| Block::Paragraph(spans![code(command), " prints all of it."])),
        );
        if !failure.expected.is_empty() {
            page.blocks
                .extend([Block::Paragraph("Expected:".into()), shown("text", &failure.expected)]);
            page.blocks
                .extend([Block::Paragraph("Actual:".into()), shown("text", &failure.actual)]);
        }
    }
    for workload in &judged.workloads {
        let Some(table) = measurements(judged, workload, &source) else { continue };
        let title = format!("Workload {}: {}", workload.name, workload.summary);
        page.blocks.push(heading(2, format!("workload--{}", slug(&workload.name)), &title));
        page.show(of_workload(judged, workload));
        page.blocks.push(table);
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
            "."
        ]),
        citation::provenance_table(&judged.provenance),
        citation::bibtex(
            &judged.provenance,
            &format!("{} on {}", judged.program.name, judged.study),
            &source,
        ),
    ]);
    page
}

/// `memory limit: 61 ms, +13.2 MiB`.
pub(super) fn in_brief(judged: &Judged, point: &JudgedPoint) -> String {
    match point.time().zip(extra_memory(judged, point)) {
        Some((time, extra)) => {
            format!("{}: {}, +{extra}", point.outcome.words(), Unit::Time.value(time))
        }
        None => point.outcome.words().into(),
    }
}

fn extra_memory(judged: &Judged, point: &JudgedPoint) -> Option<String> {
    let idle = Some(judged.program.idle_bytes).filter(|&bytes| bytes > 0)?;
    Some(format!("{:.1} MiB", point.extra_bytes(idle)? as f64 / f64::from(1 << 20)))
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

fn outcome(judged: &Judged, workload: &WorkloadInfo) -> Option<Line> {
    let point = judged.deciding_point(&workload.name)?;
    let used = point.time().zip(extra_memory(judged, point)).map(|(time, extra)| {
        format!(
            " takes {} (rerun band {}) and {extra} more than idle, and",
            Unit::Time.value(time),
            Unit::Time.band(time)
        )
    });
    let place = spans![
        format!("On {} ", judged.study),
        code(&workload.name),
        format!(" at {}, ", size_of(workload, point.size))
    ];
    Some(spans![
        place,
        code(&judged.program.name),
        used.unwrap_or_default(),
        format!(" gets the verdict {}.", point.outcome.words())
    ])
}

fn allowances(judged: &Judged) -> String {
    let idle = Some(judged.program.idle_bytes).filter(|&bytes| bytes > 0);
    format!(
        "It may take {} as a whole process, and {} of peak resident memory above its own on the smallest input{}. \
         Verdicts on time and memory are estimates for this machine, not the judge's own. These times include \
         start-up, reading and printing, so they cannot be compared with the in-process times of countout bench.",
        Unit::Time.exact(judged.allowed.time_ns as f64),
        Unit::Bytes.exact(judged.allowed.extra_bytes as f64),
        idle.map(|bytes| format!(" ({})", Unit::Bytes.exact(bytes as f64))).unwrap_or_default(),
    )
}

fn measurements(judged: &Judged, workload: &WorkloadInfo, source: &str) -> Option<Block> {
    let row = |point: &JudgedPoint| {
        let own = [
            Some(grouped(point.size)),
            Some(point.outcome.words().into()),
            point.time().map(|time| Unit::Time.banded(time)),
            point.median_peak().map(|bytes| Unit::Bytes.exact(bytes as f64)),
            extra_memory(judged, point),
        ];
        let beside = judged.beside.iter().map(|program| {
            let theirs = points(program, workload).find(|other| other.size == point.size)?;
            Some(theirs.time().map_or(theirs.outcome.words().into(), |time| Unit::Time.value(time)))
        });
        own.into_iter().chain(beside).map(|cell| cell.unwrap_or_default().into()).collect()
    };
    let mut columns = vec![figures(workload.axis.letter()), words("Verdict")];
    columns.extend(["Time", "Peak memory", "Above idle"].map(figures));
    columns.extend(
        judged.beside.iter().map(|program| figures(&format!("Time of {}, in Rust", program.name))),
    );
    let caption = format!(
        "{} on {} {}, as a whole process, with rerun bands.",
        judged.program.name, judged.study, workload.name
    );
    table(caption, source.into(), columns, points(&judged.program, workload).map(row).collect())
}
