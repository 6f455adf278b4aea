//! The table that the project's README repeats.

use countout_study::{ContenderInfo, Kind};

use super::findings::{self, is_baseline};
use super::tables::{speedup_cell, time_cell};
use super::{StudyView, sources};
use crate::document::{Block, Line, Table, code, figures, spans, words};
use crate::model::OF_THOSE_MEASURED;
use crate::text::listed;
use crate::units::grouped;

pub(crate) fn table(studies: &[StudyView<'_>]) -> Option<Block> {
    let mut rows = Vec::new();
    for view in studies {
        for workload in view.distinct_workloads() {
            for size in view.key_sizes(workload) {
                let leaders = findings::leaders(view, &workload.name, size);
                let Some(&best) = leaders.first() else { continue };
                let [naive, baseline] = [Kind::Naive, Kind::Baseline]
                    .map(|kind| view.summary.fastest(kind, &workload.name, size));
                let mut others = view.summary.ranking(&workload.name, size).into_iter();
                let (naive, baseline) = match view.is_own() {
                    true => (baseline, others.find(|other| other.name() != best.name())),
                    false => (naive, baseline),
                };
                let among = |leader, is_rival: fn(&ContenderInfo) -> bool| {
                    if view.summary.faced_all(leader, is_rival) { "" } else { OF_THOSE_MEASURED }
                };
                rows.push(vec![
                    view.case(workload),
                    grouped(size).into(),
                    spans![
                        Line::join(leaders.iter().map(|m| code(m.name()).into()), ", "),
                        if leaders.len() > 1 { " (a tie)" } else { "" },
                        among(best, |_| true)
                    ],
                    time_cell(best, false),
                    naive.map(|naive| speedup_cell(best.over(naive))).unwrap_or_default(),
                    baseline
                        .map(|b| {
                            spans![
                                code(b.name()),
                                if view.is_own() { "" } else { among(b, is_baseline) }
                            ]
                        })
                        .unwrap_or_default(),
                    baseline.map(|baseline| speedup_cell(best.over(baseline))).unwrap_or_default(),
                ]);
            }
        }
    }
    let [place, first, rival] = match studies.iter().all(StudyView::is_own) {
        true => ["the largest size that the most contenders reach", "the baseline", "Next fastest"],
        false => ["the judge's limit", "the naive code", "Best baseline"],
    };
    let caption = format!(
        "The fastest contender at {place}, and at the largest size of all, with rerun bands. A speedup is \
         left out where the other side was not measured."
    );
    let repeated: Vec<String> = (studies.iter().flat_map(|view| view.distinct_workloads()))
        .filter(|workload| !workload.random)
        .map(|workload| workload.name.clone())
        .collect();
    let caption = match &repeated[..] {
        [] => caption,
        names => format!("{caption} The rows of {} rest on one repeated input.", listed(names)),
    };
    let columns = vec![
        words("Workload"),
        figures("Size"),
        words("Fastest"),
        figures("Time"),
        figures(&format!("Speedup over {first}")),
        words(rival),
        figures("Speedup over it"),
    ];
    Table::new(caption, &sources(studies), columns, rows).block()
}
