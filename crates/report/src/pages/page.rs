//! A page with its charts.

use crate::chart::{Chart, Look};
use crate::document::Block;
use crate::lists::AddAll;
use crate::rows::Dataset;
use crate::selection::Selection;

/// A page's content, and the charts that are its own.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
    pub(crate) figures: Vec<Drawing>,
}

impl Page {
    pub(super) fn show(&mut self, figures: impl IntoIterator<Item = Drawing>) {
        for figure in figures {
            self.blocks.push(figure.block());
            self.figures.push(figure);
        }
    }
}

/// A chart, and where it lies in a report.
pub(crate) struct Drawing {
    /// Without the extension.
    pub(crate) path: String,
    pub(crate) chart: Chart,
    arguments: Vec<String>,
}

impl Drawing {
    /// `None` if the run has nothing that the selection asks for.
    pub(super) fn new(dataset: &Dataset<'_>, path: String, selection: &Selection) -> Option<Self> {
        let chart = Chart::of(&dataset.select(selection).ok()?, &Look::default(), None);
        let mut arguments = selection.arguments();
        // A report's folder may have any name, so its commands are run inside it.
        arguments.add_all(dataset.reports.iter().flat_map(|&report| {
            ["--from".into(), if report.is_empty() { "." } else { report }.into()]
        }));
        Some(Self { path, chart, arguments })
    }

    pub(super) fn block(&self) -> Block {
        let (chart, command) = (Box::new(self.chart.clone()), command(&self.arguments));
        Block::Chart { path: self.path.clone(), chart, command }
    }
}

/// The command line that draws a chart.
fn command(arguments: &[String]) -> String {
    let arguments = shlex::try_join(arguments.iter().map(String::as_str));
    format!("countout chart {} -o chart.svg", arguments.unwrap_or_default())
}
