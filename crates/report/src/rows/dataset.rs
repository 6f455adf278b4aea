//! The rows of one or more reports.

use std::collections::HashMap;

use countout_results::Style;

use super::{Contents, ProgramRun, Scope, Series, StudyRun};
use crate::lists::ToList;

/// Every figure of one or more reports.
#[derive(Default)]
pub(crate) struct Dataset<'a> {
    /// The reports, as the user named them.
    pub(crate) reports: Vec<&'a str>,
    pub(crate) studies: Vec<StudyRun<'a>>,
    pub(crate) programs: Vec<ProgramRun<'a>>,
}

impl<'a> Dataset<'a> {
    pub(crate) fn of(contents: &'a Contents<'_>) -> Self {
        Self::of_reports(&[("", contents)])
    }

    pub(crate) fn of_reports(reports: &[(&'a str, &'a Contents<'_>)]) -> Self {
        let mut dataset = Self::default();
        for &(report, contents) in reports {
            dataset.reports.push(report);
            for (folder, run) in &contents.studies {
                dataset.studies.push(StudyRun::new(run, folder, report));
            }
            for (folder, judged) in &contents.judged {
                dataset.programs.push(ProgramRun::new(judged, folder, report));
            }
        }
        dataset.settle_styles();
        dataset
    }

    pub(crate) fn series(&self) -> impl Iterator<Item = &Series<'a>> {
        let of_studies = self.studies.iter().flat_map(|run| &run.series);
        of_studies.chain(self.programs.iter().flat_map(|run| &run.series))
    }

    /// Run files choose their styles alone, so two may give one name different styles, or two
    /// names the same. The first to be loaded keeps its own, and countout's before the user's.
    fn settle_styles(&mut self) {
        let mut settled: HashMap<(&str, Scope), HashMap<String, Style>> = HashMap::new();
        let of_studies = self.studies.iter_mut().flat_map(|run| &mut run.series);
        let all = of_studies.chain(self.programs.iter_mut().flat_map(|run| &mut run.series));
        let (ours, judged): (Vec<_>, Vec<_>) = all.partition(|series| series.judged.is_none());
        for series in ours.into_iter().chain(judged).filter(|series| !series.is_floor()) {
            let styles = settled.entry((series.study, series.scope())).or_default();
            let taken: Vec<Style> = styles.values().copied().to_list();
            // A study's own program and countout's solver may be one contender, in two languages.
            let is_contender = series
                .judged
                .is_some_and(|judged| judged.is_studys_own && series.style != Style::JUDGED);
            let free = if is_contender { series.style } else { series.style.or_free(&taken) };
            series.style = *styles.entry(series.name.clone()).or_insert(free);
        }
    }
}
