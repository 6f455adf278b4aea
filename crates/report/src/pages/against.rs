//! What a report has of the revisions that its runs took turns with.

use anyhow::Result;
use countout_results::{Against, RUN_FILE, Run, sort_with};

use super::charts::drawing;
use super::file_name;
use crate::Comparison;
use crate::document::{Block, heading, paragraph};
use crate::export::CHANGES;
use crate::line::{file_link, spans};
use crate::lists::{AddAll, distinct, list_of};
use crate::rows::{Contents, Dataset, Quantity};
use crate::selection::Selection;

/// The page has room for more than a pull request.
const MOST_ROWS: usize = 40;

/// Files, each with its path.
type Texts = Vec<(String, String)>;

/// Where a revision's files lie in a report.
pub(crate) fn folder_of(commit: &str) -> String {
    format!("against-{}", String::from_iter(commit.chars().take(10)))
}

/// The comparisons that open the report, the latest first, and their text files.
pub(crate) fn comparisons(contents: &Contents<'_>) -> Result<(Vec<Block>, Texts)> {
    let runs = contents.studies.iter().filter_map(|(_, run)| Some((run, run.against.as_ref()?)));
    let mut runs = list_of(runs);
    sort_with(&mut runs, |a, b| b.0.provenance.date.cmp(&a.0.provenance.date));
    let mut blocks = Vec::new();
    let mut texts = Vec::new();
    for commit in distinct(runs.iter().map(|(_, against)| &against.commit)) {
        let (theirs, against): (Vec<&Run>, Vec<&Against>) =
            runs.iter().filter(|(_, a)| a.commit == *commit).map(|&(run, a)| (&**run, a)).unzip();
        add(&Comparison::within(theirs), against[0], &mut blocks, &mut texts)?;
    }
    Ok((blocks, texts))
}

fn add(
    comparison: &Comparison<'_>,
    against: &Against,
    blocks: &mut Vec<Block>,
    texts: &mut Texts,
) -> Result<()> {
    let home = folder_of(&against.commit);
    let title = format!("The working tree against {}", against.revision);
    blocks.push(heading(2, format!("all_{home}"), &title));
    blocks.add_all(comparison.summary(&against.gate, MOST_ROWS));
    if let Ok(csv) = comparison.csv() {
        let path = format!("{home}/{CHANGES}");
        blocks.push(paragraph(spans!["Every change is in ", file_link(&path), "."]));
        texts.push((path, csv));
    }

    let [old, new] = &comparison.sides;
    let dataset = Dataset::of_reports(&[(&home, old), (".", new)]);
    for (folder, run) in &old.studies {
        let file = run.to_json()?;
        texts.push((format!("{home}/{folder}/{RUN_FILE}"), String::from_utf8(file)?));
        for workload in &run.study.workloads {
            // Two different inputs have no ratio.
            let later = new.studies.iter().filter(|(_, later)| later.study.name == run.study.name);
            let mut workloads = later.flat_map(|(_, later)| &later.study.workloads);
            if !workloads.any(|other| other.name == workload.name && other.fixed == workload.fixed)
            {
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
            blocks.add_all(drawing(&dataset, path, &selection));
        }
    }
    Ok(())
}
