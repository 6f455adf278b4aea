//! The one model between run files and everything that is drawn from them.
//!
//! ```text
//! run files → Dataset → Selection → Shown: series, each with its Source → charts, tables
//! ```

mod cpu;
mod labels;
mod lead;
mod notes;
mod race;
mod select;
mod selection;
mod series;
mod shown;
mod source;

use std::collections::BTreeMap;
use std::rc::Rc;

use countout_results::{Judged, Run, Style, Summary};

pub(crate) use lead::MOST_IN_A_LEAD_CHART;
pub(crate) use race::{Cites, Race, Rivals};
pub(crate) use selection::FASTEST_BASELINE;
pub use selection::{Metric, Selection};
pub(crate) use series::{Sample, Scope, Series, Status};
pub(crate) use shown::{Shown, Track, Value};
pub(crate) use source::{Source, Sources};

use crate::text::slug;

pub(crate) const OF_THOSE_MEASURED: &str = " of those measured";

/// The run files of one report, each with its folder.
#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub(crate) studies: Vec<(String, Run)>,
    pub(crate) judged: Vec<(String, Judged)>,
}

/// Every figure of one or more reports.
#[derive(Default)]
pub(crate) struct Dataset<'a> {
    /// The reports, as the user named them.
    reports: Vec<&'a str>,
    pub(crate) studies: Vec<StudyRun<'a>>,
    pub(crate) programs: Vec<ProgramRun<'a>>,
    pub(crate) series: Vec<Series<'a>>,
}

/// A study as `countout bench` measured it. Rankings hold only within one of these.
pub(crate) struct StudyRun<'a> {
    pub(crate) folder: &'a str,
    pub(crate) summary: Summary<'a>,
    pub(crate) source: Rc<Source<'a>>,
}

/// A program as `countout judge` ran it.
pub(crate) struct ProgramRun<'a> {
    pub(crate) folder: &'a str,
    pub(crate) judged: &'a Judged,
    pub(crate) source: Rc<Source<'a>>,
}

impl Contents {
    pub(crate) fn of_runs(runs: &[Run]) -> Self {
        let studies = runs.iter().map(|run| (slug(&run.study.name), run.clone()));
        Self { studies: studies.collect(), judged: Vec::new() }
    }
}

impl<'a> Dataset<'a> {
    pub(crate) fn of(contents: &'a Contents) -> Self {
        Self::of_reports([("", contents)])
    }

    pub(crate) fn of_reports(reports: impl IntoIterator<Item = (&'a str, &'a Contents)>) -> Self {
        let mut dataset = Self::default();
        for (report, contents) in reports {
            dataset.reports.push(report);
            for (folder, run) in &contents.studies {
                let summary = Summary::new(run);
                let source = Rc::new(Source::of_study(&summary, report));
                dataset.series.extend(Series::of_study(&summary, &source));
                dataset.studies.push(StudyRun { folder, summary, source });
            }
            for (folder, judged) in &contents.judged {
                let source = Rc::new(Source::of_program(judged, report));
                dataset.series.extend(Series::of_program(judged, &source));
                dataset.programs.push(ProgramRun { folder, judged, source });
            }
        }
        dataset.settle_styles();
        dataset
    }

    /// Run files choose their styles alone, so two may give one name different styles, or two
    /// names the same. The first to be loaded keeps its own, and countout's before the user's.
    fn settle_styles(&mut self) {
        let mut settled: BTreeMap<(&str, Scope), BTreeMap<String, Style>> = BTreeMap::new();
        let mut in_order: Vec<&mut Series<'_>> = self.series.iter_mut().collect();
        in_order.sort_by_key(|series| series.allowed.is_some());
        for series in in_order.into_iter().filter(|series| !series.is_floor()) {
            let styles = settled.entry((series.study, series.scope)).or_default();
            let taken: Vec<Style> = styles.values().copied().collect();
            let free = series.style.or_free(&taken);
            series.style = *styles.entry(series.name.clone()).or_insert(free);
        }
    }
}

impl ProgramRun<'_> {
    /// The largest input with the workload's gravest outcome, if judging got that far.
    pub(crate) fn deciding_sample(&self, workload: &str) -> Option<Sample> {
        let axis = self.judged.workloads.iter().find(|known| known.name == workload)?.axis;
        let point = self.judged.deciding_point(workload)?;
        Some(Sample::of_process(point, axis, self.judged.program.idle_bytes))
    }

    /// Whether this is one of the study's own Java programs, and not just named like one.
    pub(crate) fn is_studys_own(&self) -> bool {
        const SCRIPT: &str =
            " -- java -Xms1024m -Xmx1920m -Xss512m -XX:+UseSerialGC -cp target/java ";
        let Judged { provenance, program, language, .. } = self.judged;
        let class = provenance.command.split_once(SCRIPT).map(|(_, class)| class.to_lowercase());
        let name = program.name.strip_prefix("java-").map(|name| name.replace('-', ""));
        // Older run files do not say, but have the command with which the script ran them.
        let by_command = language == "java" && class.is_some() && class == name;
        self.judged.is_studys_own.unwrap_or(by_command)
    }
}
