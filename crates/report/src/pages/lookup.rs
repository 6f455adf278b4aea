//! Every time and every ratio of a study, for the reader to choose from on the page.

use countout_study::WorkloadInfo;
use serde_json::json;

use crate::document::{Block, paragraph};
use crate::export;
use crate::findings::takes;
use crate::line::{file_link, spans};
use crate::model::{StudyView, Value};
use crate::text::one_line;
use crate::units::Unit;

pub(super) fn introduction() -> Block {
    paragraph(spans![
        "In index.html, with scripts on, you can choose a workload, a size and any two contenders here. \
         Every time is also in the appendix, and the speedups are in ",
        file_link(export::NAMES[1]),
        "."
    ])
}

/// The figures are put into words here, so that the script needs to know nothing of rounding or ties.
pub(super) fn block(view: &StudyView<'_>) -> Option<Block> {
    let names = Vec::from_iter(view.outline().solvers().map(|solver| &solver.name));
    let of_workload = |workload: &WorkloadInfo| {
        let series = view.series.iter().find(|series| series.workload.name == workload.name)?;
        let sizes = view.summary.sizes(&workload.name).into_iter().filter_map(|size| {
            let ranking = view.run.ranking(&workload.name, size);
            let row = |(place, &time): (usize, &Value<'_>)| {
                let ratios = Vec::from_iter(
                    ranking[place + 1..].iter().map(|&slower| ratio(time.over(slower))),
                );
                json!([
                    names.iter().position(|&name| name == time.name()),
                    takes(time).plain(),
                    ratios
                ])
            };
            let rows = Vec::from_iter(ranking.iter().enumerate().map(row));
            (rows.len() > 1).then(|| json!([size.to_string(), one_line(&series.place(size)), rows]))
        });
        let (sizes, focus) =
            (Vec::from_iter(sizes), view.summary.focus_size(&workload.name)?.to_string());
        let source = view.source.citation()
            + &series.input().map(|input| format!("; {input}")).unwrap_or_default();
        (!sizes.is_empty()).then(|| {
            json!({"name": workload.name, "case": series.case_in_full().plain(), "source": one_line(&source), "focus": focus, "sizes": sizes})
        })
    };
    let workloads = Vec::from_iter(view.workloads().into_iter().filter_map(of_workload));
    (!workloads.is_empty()).then(|| {
        Block::Lookup(
            json!({"study": view.outline().name, "names": names, "workloads": workloads})
                .to_string(),
        )
    })
}

/// A tie starts with `=`.
fn ratio(speedup: Value<'_>) -> String {
    match speedup.is_tie() {
        true => {
            format!("={}", spans![Unit::Ratio.banded(speedup.estimate), speedup.marks()].plain())
        }
        false => speedup.cell(true).plain(),
    }
}
