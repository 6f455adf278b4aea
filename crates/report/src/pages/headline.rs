//! The table that the project's README repeats.

use crate::document::Block;
use crate::findings::{Rival, fastest, leaders};
use crate::line::{Amount, Line, code, spans};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::{Quantity, Relation, StudyView, Value, sources};
use crate::table::{Cell, Table, datum, figure, key, words};
use crate::text::OF_THOSE_MEASURED;
use crate::units::Unit;

/// One table for all studies that compare the same things at the same place.
pub(crate) fn tables(studies: &[StudyView<'_>]) -> Vec<Block> {
    let headings = |view: &StudyView<'_>| {
        let place = match view.outline().limits.first() {
            Some(_) => "the judge's limit",
            None => "the largest size that the most contenders reach",
        };
        (place, Rival::of(view))
    };
    let each = distinct(studies.iter().map(headings)).into_iter().filter_map(|shared| {
        let alike = list_of(studies.iter().copied().filter(|view| headings(view) == shared));
        table(&alike, shared.0)
    });
    each.to_list()
}

fn table(studies: &[StudyView<'_>], place: &str) -> Option<Block> {
    let has_throughput = studies.iter().any(|view| view.outline().handled.is_some());
    let mut rows = Vec::new();
    for view in studies {
        for workload in view.distinct_workloads() {
            let sizes = view.key_sizes(workload).into_iter();
            rows.add_all(sizes.filter_map(|size| {
                row(view, &leaders(view, &workload.name, size), has_throughput)
            }));
        }
    }
    let caption = vec![
        format!(
            "The fastest contender at {place}, and at the largest size of all"
        ),
        "Brackets hold the rerun bands. A speedup is left out where the other side was not measured.".into(),
    ];
    Table::new(caption, &sources(studies), rows).block()
}

fn row(view: &StudyView<'_>, leaders: &[Value<'_>], has_throughput: bool) -> Option<Vec<Cell>> {
    let &best = leaders.first()?;
    let rivals = Rival::of(view);
    let titles = match rivals[0] {
        Rival::Naive => {
            ["Speedup over the naive code", "Best baseline", "Speedup over the best baseline"]
        }
        _ => ["Speedup over the baseline", "Next fastest", "Speedup over the next fastest"],
    };
    let [base, mut strongest] = [0, 1].map(|index| rivals[index].time(view, best));
    if rivals[1] == Rival::RunnerUp {
        strongest = fastest(view, best, &|other| {
            rivals[1].may_be(other) && leaders.iter().all(|time| time.name() != other.name)
        });
    }
    let speedup = |time| {
        if best.over(time).is_over_itself() { "itself".into() } else { best.over(time).cell(true) }
    };
    let are_ties = leaders[1..].iter().all(|&other| best.over(other).relation() == Relation::Tie);
    let standing = match leaders.len() {
        1 => "",
        _ if are_ties => " (a tie)",
        _ => " (cannot tell which)",
    };
    let names = spans![
        Line::join(leaders.iter().map(|time| code(time.name()).into()), ", "),
        standing,
        if view.run.faced_all(best, &|_| true) { "" } else { OF_THOSE_MEASURED }
    ];
    let rival = strongest.map(|time| {
        let among = if rivals[1].is_unproven(view, time) { OF_THOSE_MEASURED } else { "" };
        spans![code(time.name()), among]
    });
    let per_query = if best.series.has_queries() { " per query" } else { "" };
    let mut cells = vec![
        datum("study", best.series.study),
        datum("workload", best.workload()),
        words("Workload", best.series.case()),
        key(figure(
            "Size",
            Amount::exact(best.size() as f64, Unit::Count).in_words(best.series.size(best.size())),
        )),
        key(words("Fastest", names)),
        figure("Time", spans![best.cell(false), per_query]),
    ];
    if has_throughput {
        let rate = best.series.handled().and(best.other(Quantity::Throughput));
        cells.push(figure("Throughput", rate.map(|rate| rate.cell(true))));
    }
    cells.add_all([
        figure(titles[0], base.map(speedup)),
        words(titles[1], rival),
        figure(titles[2], strongest.map(speedup)),
    ]);
    Some(cells)
}
