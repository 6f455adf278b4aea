//! Every time and every ratio of a study, for the reader to choose from on the page.

use serde_json::json;

use crate::document::{Block, paragraph};
use crate::export;
use crate::findings::takes;
use crate::line::{file_link, spans};
use crate::lists::list_of;
use crate::rows::{Relation, StudyView, Value};
use crate::text::one_line;
use crate::units::Unit;

pub(super) fn introduction() -> Block {
    paragraph(spans![
        "In index.html, with scripts on, you can choose a workload, a size and any two contenders here. \
         Every time is also in the appendix, and the main speedups are in ",
        file_link(export::SPEEDUPS),
        "."
    ])
}

/// The figures are put into words here, so that the script needs to know nothing of rounding or ties.
pub(super) fn block(view: &StudyView<'_>) -> Option<Block> {
    let names = list_of(view.outline().solvers().map(|solver| &*solver.name));
    let workloads = view.workloads().into_iter();
    let workloads =
        list_of(workloads.filter_map(|workload| of_workload(view, &workload.name, &names)));
    if workloads.is_empty() || names.len() < 2 {
        return None;
    }
    let data = json!({"study": view.outline().name, "anchor": view.anchor(&["lookup"]), "names": names, "workloads": workloads});
    Some(Block::Lookup(data.to_string()))
}

fn of_workload(view: &StudyView<'_>, workload: &str, names: &[&str]) -> Option<serde_json::Value> {
    let series = view.run.on(workload).first()?;
    let mut sizes = Vec::new();
    for size in view.run.sizes(workload) {
        let ranking = view.run.ranking(workload, size);
        let mut rows = Vec::new();
        for (place, &time) in ranking.iter().enumerate() {
            let ratios =
                list_of(ranking[place + 1..].iter().map(|&slower| ratio(time.over(slower))));
            let number = names.iter().position(|&name| name == time.name());
            rows.push(json!([number, takes(time).plain(), ratios]));
        }
        sizes.push(json!([size.to_string(), one_line(&series.place(size)), rows]));
    }
    if sizes.is_empty() {
        return None;
    }
    let input = series.input().map(|input| format!("; {input}"));
    Some(json!({
        "name": workload,
        "case": series.case_in_full().plain(),
        "source": one_line(&(view.source.citation() + &input.unwrap_or_default())),
        "focus": view.run.focus_size(workload)?.to_string(),
        "sizes": sizes,
    }))
}

fn ratio(speedup: Value<'_>) -> serde_json::Value {
    if speedup.has_no_winner() {
        let start = if speedup.relation() == Relation::Tie {
            "They tie"
        } else {
            "This run cannot tell which is faster"
        };
        json!({"draw": spans![start, ": the ratio is ", Unit::Ratio.banded(speedup.estimate), speedup.marks()].plain()})
    } else {
        speedup.cell(true).plain().into()
    }
}
