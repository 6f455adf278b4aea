//! What a report has of the revisions that its runs took turns with.

use anyhow::Result;
use countout_results::{Against, RUN_FILE, Run, sort_with};

use super::{Drawing, Page, file_name};
use crate::Comparison;
use crate::document::{heading, paragraph};
use crate::export::CHANGES;
use crate::line::{file_link, spans};
use crate::lists::{AddAll, distinct, list_of};
use crate::rows::{Contents, Dataset, Quantity};
use crate::selection::Selection;

/// The page has room for more than a pull request.
const MOST_ROWS: usize = 40;

/// Where a revision's files lie in a report.
pub(crate) fn folder_of(commit: &str) -> String {
    format!("against-{}", String::from_iter(commit.chars().take(10)))
}

/// The comparisons that open the report, the latest first, and their text files by path.
pub(crate) fn comparisons(contents: &Contents<'_>) -> Result<(Page, Vec<(String, String)>)> {
    let runs = contents.studies.iter().filter_map(|(_, run)| Some((run, run.against.as_ref()?)));
    let mut runs = list_of(runs);
    sort_with(&mut runs, |a, b| b.0.provenance.date.cmp(&a.0.provenance.date));
    let (mut page, mut texts) = (Page::default(), Vec::new());
    for commit in distinct(runs.iter().map(|(_, against)| &against.commit)) {
        let (theirs, against): (Vec<&Run>, Vec<&Against>) =
            runs.iter().filter(|(_, a)| a.commit == *commit).map(|&(run, a)| (&**run, a)).unzip();
        add(&Comparison::within(theirs), against[0], &mut page, &mut texts)?;
    }
    Ok((page, texts))
}

fn add(
    comparison: &Comparison<'_>,
    against: &Against,
    page: &mut Page,
    texts: &mut Vec<(String, String)>,
) -> Result<()> {
    let home = folder_of(&against.commit);
    let title = format!("The working tree against {}", against.revision);
    page.blocks.push(heading(2, format!("all_{home}"), &title));
    page.blocks.add_all(comparison.summary(&against.gate, MOST_ROWS));
    if let Ok(csv) = comparison.csv() {
        let path = format!("{home}/{CHANGES}");
        page.blocks.push(paragraph(spans!["Every change is in ", file_link(&path), "."]));
        texts.push((path, csv));
    }

    let [old, new] = &comparison.sides;
    let dataset = Dataset::of_reports(&[(&home, old), (".", new)]);
    for (folder, run) in &old.studies {
        let file = run.to_json()?;
        texts.push((format!("{home}/{folder}/{RUN_FILE}"), String::from_utf8(file)?));
        for workload in &run.study.workloads {
            // Two different inputs have no ratio.
            let mut later =
                new.studies.iter().filter(|(_, later)| later.study.name == run.study.name);
            if !later.any(|(_, later)| {
                later
                    .study
                    .workloads
                    .iter()
                    .any(|w| (&w.name, &w.fixed) == (&workload.name, &workload.fixed))
            }) {
                continue;
            }
            let selection = Selection {
                workloads: vec![workload.name.clone()],
                all: true,
                metric: Quantity::Speedup,
                over: Some(home.clone()),
                labels: vec![(home.clone(), against.revision.clone())],
                ..Selection::of(&run.study.name)
            };
            let path =
                format!("{home}/{folder}/{}", file_name(&run.study, &workload.name, "change"));
            page.show(Drawing::new(&dataset, path, &selection));
        }
    }
    Ok(())
}
