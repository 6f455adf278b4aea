//! Finds what a selection names, or says why there is nothing to show.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use countout_results::sort_by_number;
use countout_study::Kind;

use super::refusals::{
    ONE_SCOPE, expect_comparable_speedups, expect_known, expect_one_axis, scope,
};
use super::{FASTEST_BASELINE, SelectedFigures, SelectedSeries, Selection, labels, lead};
use crate::lists::{AddAll, ToList, ascending, distinct, list_of};
use crate::rows::{Dataset, Quantity, Row, Scope, Series, Status, Value};
use crate::text::{OF_THOSE_MEASURED, listed};
use crate::units::grouped;

impl<'a> Dataset<'a> {
    pub(crate) fn select(&'a self, selection: &Selection) -> Result<SelectedFigures<'a>> {
        for study in &selection.studies {
            expect_known("study", study, self.series().map(|series| series.study))?;
        }
        let mut pool: Vec<&Series<'_>> = self
            .series()
            .filter(|series| selection.studies.iter().any(|study| study == series.study))
            .to_list();
        let is_report =
            |name: &str| self.reports.iter().any(|report| Path::new(report) == Path::new(name));
        for (name, _) in selection.labels.iter().filter(|(name, _)| !is_report(name)) {
            expect_known("contender", name, pool.iter().map(|series| &*series.name))?;
        }
        let is_contender = |name: &str| pool.iter().any(|series| series.name == name);
        let over_report =
            selection.over.as_deref().filter(|&over| !is_contender(over)).and_then(|over| {
                self.reports.iter().copied().find(|report| Path::new(report) == Path::new(over))
            });
        let scope = scope(&pool, selection, over_report.is_some())?;
        let out_of_scope: Vec<_> = pool.extract_if(.., |series| series.scope() != scope).to_list();
        let groups = distinct(pool.iter().map(|series| series.group()));
        for name in &selection.workloads {
            let each = pool.iter().map(|series| &*series.workload.name);
            expect_known("workload", name, groups.iter().copied().chain(each))?;
        }

        let search = Search { dataset: self, selection, pool, scope, over_report };
        let selected = match &selection.workloads[..] {
            [] if selection.studies.len() > 1 => search.show(&search.first_of_each_study()),
            [] => search.show_first_of(&groups),
            named => search.show(&distinct(named.iter().map(String::as_str))),
        }?;
        for study in &selection.studies {
            let is_shown = selected.entries.iter().any(|entry| entry.series.study == study);
            ensure!(
                is_shown,
                "{study} has none of the selected figures; select others, or leave it out"
            );
        }
        for name in &selection.workloads {
            let is_shown = selected
                .workloads()
                .iter()
                .any(|shown| shown.name == *name || shown.group() == name);
            // The report's own selections name every workload, whether or not it has the figure.
            ensure!(
                is_shown || self.reports == [""],
                "the workload {name} has none of the selected figures; select others, or leave it out"
            );
        }
        // A comparison of reports must not quietly lose one of its sides.
        for report in &self.reports {
            let is_from = |series: &Series<'_>| series.source.report == *report;
            let baselines = selected.values().map(|value| value.rival().series);
            if !selected.entries.iter().map(|entry| entry.series).chain(baselines).any(is_from) {
                let has_scope = search.pool.iter().any(|series| is_from(series));
                let is_mixed = !has_scope && out_of_scope.iter().any(|series| is_from(series));
                ensure!(!is_mixed, "{report} has only figures of the other kind: {ONE_SCOPE}");
                bail!("{report} has none of the selected figures; select others, or leave it out");
            }
        }
        Ok(selected)
    }
}

struct Search<'a, 's> {
    dataset: &'a Dataset<'a>,
    selection: &'s Selection,
    /// The study's series of one scope.
    pool: Vec<&'a Series<'a>>,
    scope: Scope,
    /// If each speedup is over the same contender in this report.
    over_report: Option<&'a str>,
}

impl<'a> Search<'a, '_> {
    fn show(&self, workloads: &[&str]) -> Result<SelectedFigures<'a>> {
        let selection = self.selection;
        let mut chosen = self.chosen(workloads);
        if !selection.is_for_a_table {
            expect_one_axis(&chosen)?;
        }
        let mut over = None;
        if selection.metric == Quantity::Speedup {
            let name = self.over(&chosen)?;
            chosen.retain(|series| series.name != name && !series.is_floor());
            chosen.retain(|series| Some(series.source.report) != self.over_report);
            ensure!(!chosen.is_empty(), "a speedup over {name} needs another contender or report");
            over = Some(name);
        }
        let over = over.as_deref();

        let mut entries = list_of(chosen.iter().filter_map(|series| self.entry(series, over)));
        if entries.iter().all(|entry| entry.values.is_empty()) {
            bail!("the selection is empty: {}", self.why_empty(&chosen, over));
        }
        expect_comparable_speedups(&entries)?;
        let solvers = entries.iter().filter(|entry| !entry.series.is_floor());
        let available = distinct(solvers.map(SelectedSeries::name)).len();

        let is_chosen = !selection.only.is_empty() || selection.all;
        if !is_chosen {
            entries.retain(|entry| !entry.series.is_floor());
            // An element shift is no rotation, so they do not share an axis unless the user asks.
            let step = entries.first().and_then(|entry| entry.series.step());
            entries
                .retain(|entry| selection.metric != Quantity::Steps || entry.series.step() == step);
        }
        ensure!(
            entries.iter().any(|entry| !entry.values.is_empty()),
            "the selection is empty: only the floor was measured"
        );
        labels::apply(&mut entries, selection);

        let is_shown = |name: &str| over == Some(name) || entries.iter().any(|e| e.name() == name);
        let absent = selection.only.iter().filter(|name| !is_shown(name));
        Ok(SelectedFigures {
            quantity: selection.metric,
            scope: self.scope,
            by_interest: lead::by_interest(&entries),
            is_chosen,
            over: over.map(|name| self.baseline_label(name, &entries)),
            is_over_the_fastest: over == Some(FASTEST_BASELINE),
            absent: distinct(absent.map(|name| self.label(name))),
            without_time: self.without_time(&chosen),
            available,
            entries,
        })
    }

    /// The first that has something to show. If none has, the error is that of the first.
    fn show_first_of(&self, groups: &[&str]) -> Result<SelectedFigures<'a>> {
        let mut first_error = None;
        for &group in groups {
            match self.show(&[group]) {
                Ok(selected) => return Ok(selected),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or(anyhow!("the study has no workload")))
    }

    /// For each study, its first workload, parameter or set that has something to show.
    fn first_of_each_study(&self) -> Vec<&'a str> {
        let has_figures = |series: &&&'a Series<'a>| {
            let is_wanted =
                self.selection.only.is_empty() || self.selection.only.contains(&series.name);
            is_wanted && self.entry(series, None).is_some()
        };
        let first = |study: &String| {
            Some(self.pool.iter().filter(has_figures).find(|series| series.study == study)?.group())
        };
        distinct(self.selection.studies.iter().filter_map(first))
    }

    /// A series within the selected sizes, if it has anything to show there.
    fn entry(&self, series: &'a Series<'a>, over: Option<&str>) -> Option<SelectedSeries<'a>> {
        let selection = self.selection;
        let rows = list_of(series.rows.iter().filter(|row| selection.holds(row.size)));
        let value = |row: &&'a Row| {
            let value = Value::of(selection.metric, series, row)?;
            match over {
                Some(over) => Some(value.over(self.baseline(over, value)?)),
                None => Some(value),
            }
        };
        let values = list_of(rows.iter().filter_map(value));
        let is_one_size = selection.min_size.is_some() && selection.min_size == selection.max_size;
        let shows_status = selection.metric.is_timed()
            && (selection.all || is_one_size)
            && rows.iter().any(|row| row.status != Status::Measured);
        if values.is_empty() && !shows_status {
            return None;
        }
        let (label, origin) = Default::default();
        Some(SelectedSeries { series, label, origin, is_origin_cited: false, rows, values })
    }

    fn label(&self, name: &str) -> String {
        self.selection.label(name).unwrap_or(name).into()
    }

    fn baseline_label(&self, over: &str, entries: &[SelectedSeries<'a>]) -> String {
        match over {
            FASTEST_BASELINE if self.faced_all_baselines(entries) => "the fastest baseline".into(),
            FASTEST_BASELINE => format!("the fastest baseline{OF_THOSE_MEASURED}"),
            name => self.label(name),
        }
    }

    fn without_time(&self, chosen: &[&Series<'_>]) -> Vec<(String, Status)> {
        let mut found = Vec::new();
        for series in chosen {
            let rows = series
                .rows
                .iter()
                .filter(|row| self.selection.holds(row.size) && row.timing.is_none());
            found.add_all(rows.map(|row| (self.label(&series.name), row.status)));
        }
        found
    }

    /// In the order in which they were named.
    fn chosen(&self, workloads: &[&str]) -> Vec<&'a Series<'a>> {
        let only = &self.selection.only;
        let mut chosen = self.pool.clone();
        chosen.retain(|series| {
            (workloads.contains(&&*series.workload.name) || workloads.contains(&series.group()))
                && (only.is_empty() || only.contains(&series.name))
        });
        // Every judged run times countout's solvers again; one of those runs per report is enough.
        let programs: Vec<_> =
            chosen.iter().filter(|s| !s.is_countouts_solver()).copied().to_list();
        let mut solvers: Vec<_> =
            chosen.extract_if(.., |series| series.is_countouts_solver()).to_list();
        sort_by_number(&mut solvers, |ours| {
            (!programs.iter().any(|program| program.shares_run_with(ours))).into()
        });
        let is_one_program = distinct(programs.iter().map(|program| &program.name)).len() == 1;
        if !only.is_empty() || self.selection.all || is_one_program {
            chosen.extend(solvers.iter().filter(|ours| {
                let first = solvers.iter().find(|other| other.source.report == ours.source.report);
                first.is_some_and(|first| first.shares_run_with(ours))
            }));
        }
        let names = distinct(only.iter().chain(chosen.iter().map(|series| &series.name)));
        // By name, and then by workload. A floor comes last.
        sort_by_number(&mut chosen, |series| {
            let is_meant = |&name: &&str| name == series.workload.name || name == series.group();
            workloads.iter().position(is_meant).unwrap_or(0) as f64
        });
        sort_by_number(&mut chosen, |series| {
            match names.iter().position(|&name| *name == series.name) {
                Some(place) if !series.is_floor() => place as f64,
                _ => f64::MAX,
            }
        });
        chosen
    }

    fn over(&self, chosen: &[&Series<'_>]) -> Result<String> {
        let usual = self.pool.iter().find(|series| series.is_speedup_base());
        let implied = usual.or(chosen.first()).map(|series| series.name.clone());
        self.selection.over.clone().or(implied).ok_or(anyhow!("a speedup needs --over NAME"))
    }

    /// From the same run. A judged program's may be of another, of the same report if possible.
    fn baseline(&self, over: &str, Value { series, row, .. }: Value<'a>) -> Option<Value<'a>> {
        let candidates = self.pool.iter().filter(|other| {
            let is_named =
                other.name == over || over == FASTEST_BASELINE && other.is(Kind::Baseline);
            let is_meant = match self.over_report {
                Some(report) => other.source.report == report && other.name == series.name,
                None => is_named && (other.shares_run_with(series) || other.judged.is_some()),
            };
            is_meant && other.workload.name == series.workload.name
        });
        let timed = candidates.filter_map(|other| Value::time_at(other, row.size));
        timed.min_by(|a, b| {
            let is_apart = |other: &Value<'a>| other.series.source.report != series.source.report;
            is_apart(a).cmp(&is_apart(b)).then(a.estimate.value.total_cmp(&b.estimate.value))
        })
    }

    fn faced_all_baselines(&self, entries: &[SelectedSeries<'a>]) -> bool {
        entries.iter().flat_map(|entry| &entry.values).map(|value| value.rival()).all(|leader| {
            let mut runs = self.dataset.studies.iter();
            let run = runs.find(|run| std::rc::Rc::ptr_eq(&run.source, &leader.series.source));
            run.is_some_and(|run| run.faced_all(leader, &|c| c.kind == Kind::Baseline))
        })
    }

    fn why_empty(&self, chosen: &[&Series<'_>], over: Option<&str>) -> String {
        let timed = chosen.iter().flat_map(|series| &series.rows).filter(|s| s.time().is_some());
        let sizes = ascending(timed.map(|row| row.size));
        let names = listed(&distinct(chosen.iter().map(|series| series.name.clone())));
        if sizes.is_empty() {
            return "nothing that it names was measured on this workload".into();
        } else if !sizes.iter().any(|&size| self.selection.holds(size)) {
            let sizes: Vec<String> = sizes.into_iter().map(grouped).to_list();
            return format!("the measured sizes are {}", sizes.join("; "));
        }
        match over {
            Some(over) => format!("{over} was not measured at these sizes"),
            None => format!("there is no figure of {} for {names}", self.selection.metric.noun()),
        }
    }
}
