//! Splits what would be too many lines for one plot. No contender is left out.

use crate::lists::{ToList, distinct};
use crate::selection::{MOST_IN_A_LEAD_CHART, SelectedFigures};
use crate::text::titled;

/// As many as there are colours.
const MOST_CHOSEN_LINES: usize = 10;

/// Each with its title.
pub(super) fn split<'a>(selected: &SelectedFigures<'a>) -> Vec<(String, SelectedFigures<'a>)> {
    let workloads = selected.workloads();
    let is_crowded =
        selected.entries.len() > MOST_IN_A_LEAD_CHART || selected.first().parameter().is_some();
    if workloads.len() == 1 || !is_crowded || selected.parameter().is_some() {
        return by_contender("", selected);
    }
    let each = workloads.into_iter().flat_map(|workload| {
        let part = selected.part(|entry| entry.series.workload.name == workload.name);
        by_contender(&titled(&workload.name, &workload.summary), &part)
    });
    each.to_list()
}

/// Those that matter most come first. Each later panel repeats the very first, to compare with.
fn by_contender<'a>(
    title: &str,
    selected: &SelectedFigures<'a>,
) -> Vec<(String, SelectedFigures<'a>)> {
    let names = &selected.by_interest;
    let is_across = selected.parameter().is_some();
    let solvers = selected.entries.iter().filter(|entry| !entry.series.is_floor());
    let lines = distinct(
        solvers.map(|e| (e.name(), &e.origin, (!is_across).then_some(&e.series.workload.name))),
    );
    let most = if selected.is_chosen { MOST_CHOSEN_LINES } else { MOST_IN_A_LEAD_CHART };
    let room = (most / lines.len().div_ceil(names.len()).max(1)).max(2);
    if lines.len() <= most || names.len() <= room {
        return vec![(title.into(), selected.clone())];
    }
    let first = (title.into(), selected.part(|entry| names[..room].contains(&entry.name())));
    let rest = names[room..].chunks(room - 1).map(|others| {
        let part =
            selected.part(|entry| entry.name() == names[0] || others.contains(&entry.name()));
        (
            if title.is_empty() {
                "More contenders".into()
            } else {
                format!("{title}; more contenders")
            },
            part,
        )
    });
    [first].into_iter().chain(rest).to_list()
}
