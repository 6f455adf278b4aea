//! The table that the project's README repeats.

use countout_results::Estimate;

use crate::document::{Block, Cell, Table, datum, figure, key, words};
use crate::findings::{Rival, leaders};
use crate::line::{Line, code, spans};
use crate::model::{Quantity, StudyView, Value, sources};
use crate::text::{OF_THOSE_MEASURED, distinct};
use crate::units::Unit;

/// One table for all studies that compare the same things at the same place.
pub(crate) fn tables(studies: &[StudyView<'_>]) -> Vec<Block> {
    let headings = |view: &StudyView<'_>| {
        let place = match view.outline().limits.first() {
            Some(_) => &view.wording().limit,
            None => "the largest size that the most contenders reach",
        };
        (place.to_owned(), Rival::of(view))
    };
    let each = distinct(studies.iter().map(headings)).into_iter().filter_map(|shared| {
        let alike = Vec::from_iter(studies.iter().copied().filter(|view| headings(view) == shared));
        table(&alike, &shared.0)
    });
    each.collect()
}

fn table(studies: &[StudyView<'_>], place: &str) -> Option<Block> {
    let mut rows = Vec::new();
    for view in studies {
        for workload in view.distinct_workloads() {
            let sizes = view.key_sizes(workload).into_iter();
            rows.extend(sizes.filter_map(|size| row(view, &leaders(view, &workload.name, size))));
        }
    }
    let caption = vec![
        format!(
            "The fastest contender at {place}, and at the largest size of all"
        ),
        "Brackets hold the rerun bands. A speedup is left out where the other side was not measured.".into(),
    ];
    if studies.iter().all(|view| view.facets().handled.is_none()) {
        rows.iter_mut().for_each(|row| row.retain(|(column, _)| column.title != "Throughput"));
    }
    Table::new(caption, &sources(studies), rows).block()
}

fn row(view: &StudyView<'_>, leaders: &[Value<'_>]) -> Option<Vec<Cell>> {
    let (&best, rivals) = (leaders.first()?, Rival::of(view));
    let titles = match rivals[0] {
        Rival::Naive => ["Speedup over the naive code", "Best baseline"],
        _ => ["Speedup over the baseline", "Next fastest"],
    };
    let [base, strongest] = [0, 1].map(|index| rivals[index].time(view, best));
    let fastest = spans![
        Line::join(leaders.iter().map(|time| code(time.name()).into()), ", "),
        (leaders.len() > 1).then_some(" (a tie)"),
        (!view.faced_all(best, &|_| true)).then_some(OF_THOSE_MEASURED)
    ];
    let rival = strongest.map(|time| {
        spans![code(time.name()), rivals[1].is_unproven(view, time).then_some(OF_THOSE_MEASURED)]
    });
    Some(vec![
        datum("study", best.series.study),
        datum("workload", best.workload()),
        words("Workload", best.series.case()),
        key(figure(
            "Size",
            Unit::Count
                .figure(Estimate::exact(best.size() as f64), false)
                .in_words(best.series.size(best.size())),
        )),
        words("Fastest", fastest),
        figure("Time", spans![best.cell(false), best.series.has_queries().then_some(" per query")]),
        figure(
            "Throughput",
            best.series.handled().and(best.other(Quantity::Throughput)).map(|rate| rate.cell(true)),
        ),
        figure(titles[0], base.map(|time| best.over(time).cell(true))),
        words(titles[1], rival),
        figure("Speedup over it", strongest.map(|time| best.over(time).cell(true))),
    ])
}
