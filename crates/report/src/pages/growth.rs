//! The tables of how times grow.

use countout_study::{ContenderInfo, WorkloadInfo};

use crate::analysis::{Growth, SLOPE_TOLERANCE};
use crate::document::Block;
use crate::line::{Line, Span, code, spans, strong};
use crate::lists::{ToList, distinct};
use crate::rows::{Quantity, Series, StudyView, Value};
use crate::table::{Table, datum, figure, key, words};
use crate::units::grouped;

/// Tests each declared complexity. Times alone name none.
pub(super) fn tables(view: &StudyView<'_>) -> Vec<Block> {
    // More rows would not fit a printed page, so each workload then gets a table.
    const MOST_ROWS: usize = 18;
    let whole = view.series.iter().filter(|series| !series.is_floor()).count() <= MOST_ROWS;
    let workloads = view.outline().workloads.iter().map(Some);
    let each = if whole { vec![None] } else { workloads.to_list() };
    each.into_iter().filter_map(|workload| growth_on(view, workload)).to_list()
}

fn growth_on(view: &StudyView<'_>, only: Option<&WorkloadInfo>) -> Option<Block> {
    let row = |series: &Series<'_>| {
        let growth = Growth::of(series)?;
        let uncertainty = (growth.uncertainty * 100.0).ceil() / 100.0;
        let digits = if uncertainty < 0.1 { 2 } else { 1 };
        let slope =
            |value: f64| format!("{value:.digits$}").replace("-0.00", "0.00").replace('-', "−");
        let fitted =
            series.rows.iter().filter(|row| (Some(growth.from)..=Some(growth.to)).contains(&row.n));
        let marks = fitted.filter_map(|row| Value::of(Quantity::Time, series, row));
        let mark = Line(distinct(marks.flat_map(Value::footnotes).map(Span::Mark)));
        let declared = series.contender?.declared();
        let flag = if growth.slope > growth.declared { "steeper" } else { "flatter" };
        Some(vec![
            datum("study", series.study),
            match only {
                Some(workload) => datum("workload", &*workload.name),
                None => words("Workload", code(&series.workload.name)),
            },
            key(words("Contender", code(&series.name))),
            datum("n_from", growth.from),
            datum("n", growth.to),
            datum("slope", format!("{:.3}", growth.slope)),
            datum("slope_uncertainty", format!("{:.3}", growth.uncertainty)),
            figure("N", format!("{} to {}", grouped(growth.from), grouped(growth.to))),
            words("Data in", growth.level.map(|level| level.name())),
            figure(
                "Slope",
                spans![format!("{} ± {}", slope(growth.slope), slope(uncertainty)), mark],
            ),
            words("Declared", declared.map(|complexity| complexity.to_string())),
            figure("Declared slope", declared.map(|_| format!("{:.2}", growth.declared))),
            words(
                "Flag",
                if declared.is_some() && growth.disagrees() { Some(strong(flag)) } else { None },
            ),
        ])
    };
    let swept = view.outline().workloads.iter().find(|workload| !workload.is_fixed())?;
    let name = match swept.axis.name() {
        "N" => String::new(),
        name => format!(", where N is {name}"),
    };
    let sizes = if view.series.iter().any(|series| series.level(1).is_some()) {
        "over sizes whose data lies in one cache level"
    } else {
        "over the largest sizes, which may span several cache levels"
    };
    let start = format!("Slope of log time against log N {sizes}{name}");
    let caption = match view.outline().solvers().find_map(ContenderInfo::declared) {
        Some(_) => [
            format!("{start}, beside the slope of its declared complexity on the same inputs."),
            format!(
                "A flag means that they differ by more than the uncertainty plus {SLOPE_TOLERANCE}: \
                 caches can make a slope steeper, and fixed costs or an easy workload flatter."
            ),
        ],
        None => [
            format!("{start}."),
            "At a slope of 1, twice the size takes twice the time. A slope is no complexity: caches can make it steeper, and fixed costs flatter.".into(),
        ],
    };
    let is_shown = |series: &&Series<'_>| {
        !series.is_floor() && only.is_none_or(|workload| series.workload == workload)
    };
    let rows = view.series.iter().filter(is_shown).filter_map(row);
    let on = only.map(|workload| format!(" on {}", workload.name)).unwrap_or_default();
    let caption =
        [format!("How the times of {} grow{on}", view.outline().name)].into_iter().chain(caption);
    Table::new(caption.to_list(), &view.sources(), rows.to_list()).without_empty_columns().block()
}
