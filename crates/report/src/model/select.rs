//! Finds what a selection names, or says why there is nothing to show.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use countout_study::Kind;

use super::{Dataset, FASTEST_BASELINE, Quantity, Scope, SelectedFigures, SelectedSeries};
use super::{Selection, Series, Status, Value, labels, lead};
use crate::text::{OF_THOSE_MEASURED, ascending, distinct, listed};
use crate::units::grouped;

impl<'a> Dataset<'a> {
    pub(crate) fn select(&'a self, selection: &Selection) -> Result<SelectedFigures<'a>> {
        // An older study's name may hold a comma.
        let is_one = self.series().any(|series| series.study == selection.study);
        let studies = Vec::from_iter(selection.study.split(|c| c == ',' && !is_one));
        for study in &studies {
            expect_known("study", study, self.series().map(|series| series.study))?;
        }
        let mut pool: Vec<&Series<'_>> =
            self.series().filter(|series| studies.contains(&series.study)).collect();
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
        let out_of_scope: Vec<_> = pool.extract_if(.., |series| series.scope() != scope).collect();
        let groups = distinct(pool.iter().map(|series| series.group()));
        for name in &selection.workloads {
            let each = pool.iter().map(|series| &*series.workload.name);
            expect_known("workload", name, groups.iter().copied().chain(each))?;
        }

        let search = Search { dataset: self, selection, pool, scope, over_report };
        let selected = match &selection.workloads[..] {
            [] => {
                let each = groups.iter().map(|&group| search.show(&[group]));
                each.reduce(|first, next| first.or_else(|error| next.map_err(|_| error)))
                    .unwrap_or_else(|| Err(anyhow!("the study has no workload")))
            }
            named => search.show(&distinct(named.iter().map(String::as_str))),
        }?;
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

const ONE_SCOPE: &str = "in-process and whole-process figures cannot share an axis, because a \
    whole process also starts up, reads and prints";

fn expect_known<'n>(what: &str, name: &str, known: impl Iterator<Item = &'n str>) -> Result<()> {
    let known = Vec::from_iter(known);
    ensure!(
        known.contains(&name),
        "there is no {what} {name:?}; choose from {}",
        distinct(known).join(", ")
    );
    Ok(())
}

/// The scope in which every name is known.
fn scope(pool: &[&Series<'_>], selection: &Selection, is_over_a_report: bool) -> Result<Scope> {
    let over = selection.over.iter().filter(|&over| over != FASTEST_BASELINE && !is_over_a_report);
    let names: Vec<&String> = selection.only.iter().chain(over).collect();
    for name in &names {
        expect_known("contender", name, pool.iter().map(|series| &*series.name))?;
    }
    let lacking = |scope| {
        let is_known = |name| pool.iter().any(|s| s.scope() == scope && s.name == name);
        names.iter().find(|name| !is_known(name.as_str()))
    };
    match (lacking(Scope::InProcess), lacking(Scope::WholeProcess)) {
        (None, _) if pool.iter().any(|s| s.scope() == Scope::InProcess) => Ok(Scope::InProcess),
        (Some(program), Some(contender)) => {
            let ours = pool.iter().filter(|series| series.is_countouts_solver());
            let hint = match &distinct(ours.map(|series| series.name.clone()))[..] {
                [] => String::new(),
                ours => format!(". As whole processes there are also {}", listed(ours)),
            };
            bail!("{program} is a judged program, and {contender} is not: {ONE_SCOPE}{hint}")
        }
        _ => Ok(Scope::WholeProcess),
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
        let (selection, metric) = (self.selection, self.selection.metric);
        let mut chosen = self.chosen(workloads);
        let kinds = [
            |series: &Series<'_>| match series.is_fixed() {
                true => "fixed inputs".into(),
                false => format!("a sweep of {}", series.size_name()),
            },
            |series: &Series<'_>| format!("figures per {}", series.element()[0]),
        ];
        for kind in kinds {
            let found = distinct(chosen.iter().map(|series| kind(series)));
            ensure!(found.len() <= 1, "{} cannot share an axis; show them apart", listed(&found));
        }
        let over = (metric == Quantity::Speedup).then(|| self.over(&chosen)).transpose()?;
        if let Some(over) = &over {
            chosen.retain(|series| series.name != *over && !series.is_floor());
            chosen.retain(|series| Some(series.source.report) != self.over_report);
            ensure!(!chosen.is_empty(), "a speedup over {over} needs another contender or report");
        }

        let mut entries = Vec::new();
        for &series in &chosen {
            let samples = Vec::from_iter(series.samples.iter().filter(|s| selection.holds(s.size)));
            let values = samples.iter().filter_map(|sample| {
                let value = Value::of(metric, series, sample)?;
                over.as_ref()
                    .map_or(Some(value), |over| Some(value.over(self.baseline(over, value)?)))
            });
            let (values, label, origin) = (values.collect(), String::new(), String::new());
            entries.push(SelectedSeries {
                series,
                label,
                origin,
                is_origin_cited: false,
                samples,
                values,
            });
        }
        let is_one_size = selection.min_size.is_some() && selection.min_size == selection.max_size;
        let shows_skipped = metric.is_timed() && (selection.all || is_one_size);
        entries.retain(|entry| {
            let has_status = entry.samples.iter().any(|sample| sample.status != Status::Measured);
            !entry.values.is_empty() || shows_skipped && has_status
        });
        if entries.iter().all(|entry| entry.values.is_empty()) {
            bail!("the selection is empty: {}", self.why_empty(&chosen, over.as_deref()));
        }
        expect_comparable_speedups(&entries)?;

        let available =
            distinct(entries.iter().filter(|t| !t.series.is_floor()).map(SelectedSeries::name));
        let is_chosen = !selection.only.is_empty() || selection.all;
        entries.retain(|entry| is_chosen || !entry.series.is_floor());
        // An element shift is no rotation, so they do not share an axis unless the user asks.
        let step = entries.first().and_then(|entry| entry.series.step());
        entries
            .retain(|entry| is_chosen || metric != Quantity::Steps || entry.series.step() == step);
        ensure!(
            entries.iter().any(|entry| !entry.values.is_empty()),
            "the selection is empty: only the floor was measured"
        );
        labels::apply(&mut entries, selection);
        let label = |name: &str| selection.label(name).unwrap_or(name).to_owned();
        let absent = selection.only.iter().filter(|&name| {
            over.as_ref() != Some(name) && entries.iter().all(|entry| entry.name() != name)
        });
        let absent = distinct(absent.map(|name| label(name)));
        let without_time = chosen.iter().flat_map(|series| {
            let samples =
                series.samples.iter().filter(|s| selection.holds(s.size) && s.time.is_none());
            samples.map(|sample| (label(&series.name), sample.status))
        });
        let without_time = without_time.collect();
        let is_over_the_fastest = over.as_deref() == Some(FASTEST_BASELINE);
        let over = over.map(|over| match &*over {
            FASTEST_BASELINE if self.faced_all_baselines(&entries) => "the fastest baseline".into(),
            FASTEST_BASELINE => format!("the fastest baseline{OF_THOSE_MEASURED}"),
            name => label(name),
        });
        let (scope, available) = (self.scope, available.len());
        Ok(SelectedFigures {
            quantity: metric,
            scope,
            by_interest: lead::by_interest(&entries),
            is_chosen,
            entries,
            over,
            is_over_the_fastest,
            absent,
            without_time,
            available,
        })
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
            chosen.iter().filter(|s| !s.is_countouts_solver()).copied().collect();
        let mut solvers: Vec<_> =
            chosen.extract_if(.., |series| series.is_countouts_solver()).collect();
        solvers.sort_by_key(|ours| !programs.iter().any(|program| program.shares_run_with(ours)));
        let is_one_program = distinct(programs.iter().map(|program| &program.name)).len() == 1;
        if !only.is_empty() || self.selection.all || is_one_program {
            chosen.extend(solvers.iter().filter(|ours| {
                let first = solvers.iter().find(|other| other.source.report == ours.source.report);
                first.is_some_and(|first| first.shares_run_with(ours))
            }));
        }
        let names = distinct(only.iter().chain(chosen.iter().map(|series| &series.name)));
        chosen.sort_by_key(|series| {
            let workload = workloads
                .iter()
                .position(|&name| name == series.workload.name || name == series.group());
            (series.is_floor(), names.iter().position(|&name| *name == series.name), workload)
        });
        chosen
    }

    fn over(&self, chosen: &[&Series<'_>]) -> Result<String> {
        let usual = self.pool.iter().find(|series| series.is_speedup_base());
        let implied = usual.or(chosen.first()).map(|series| series.name.clone());
        self.selection.over.clone().or(implied).ok_or(anyhow!("a speedup needs --over NAME"))
    }

    /// From the same run. A judged program's may be of another, of the same report if possible.
    fn baseline(&self, over: &str, Value { series, sample, .. }: Value<'a>) -> Option<Value<'a>> {
        let candidates = self.pool.iter().filter(|other| {
            let is_named =
                other.name == over || over == FASTEST_BASELINE && other.is(Kind::Baseline);
            let is_meant = match self.over_report {
                Some(report) => other.source.report == report && other.name == series.name,
                None => is_named && (other.shares_run_with(series) || other.judged.is_some()),
            };
            is_meant && other.workload.name == series.workload.name
        });
        let timed =
            candidates.filter_map(|other| Value::of(Quantity::Time, other, other.at(sample.size)?));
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
        let timed = chosen.iter().flat_map(|series| &series.samples).filter(|s| s.time.is_some());
        let sizes = ascending(timed.map(|sample| sample.size));
        let names = listed(&distinct(chosen.iter().map(|series| series.name.clone())));
        if sizes.is_empty() {
            return "nothing that it names was measured on this workload".into();
        } else if !sizes.iter().any(|&size| self.selection.holds(size)) {
            let sizes: Vec<String> = sizes.into_iter().map(grouped).collect();
            return format!("the measured sizes are {}", sizes.join("; "));
        }
        match over {
            Some(over) => format!("{over} was not measured at these sizes"),
            None => format!("there is no figure of {} for {names}", self.selection.metric.noun()),
        }
    }
}

fn expect_comparable_speedups(entries: &[SelectedSeries<'_>]) -> Result<()> {
    for entry in entries {
        for over in entry.values.iter().map(|value| value.rival().series) {
            ensure!(
                over.source.shares_machine_with(&entry.series.source),
                "{} and {} were run on different machines, so there is no speedup between them",
                entry.name(),
                over.name
            );
            ensure!(
                over.source.method == entry.series.source.method,
                "one run of {} has best-sample times and the other has means, so there is no \
                 speedup between them; measure the older one again",
                entry.name()
            );
        }
    }
    Ok(())
}
