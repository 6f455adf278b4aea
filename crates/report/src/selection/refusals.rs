//! What cannot share a chart or a table.

use anyhow::{Result, bail, ensure};

use super::{FASTEST_BASELINE, SelectedSeries, Selection};
use crate::lists::{ToList, distinct, list_of};
use crate::rows::{Scope, Series};
use crate::text::listed;

pub(super) const ONE_SCOPE: &str = "in-process and whole-process figures cannot share an axis, because a \
    whole process also starts up, reads and prints";

pub(super) fn expect_known<'n>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'n str>,
) -> Result<()> {
    let known = list_of(known);
    ensure!(
        known.contains(&name),
        "there is no {what} {name:?}; choose from {}",
        distinct(known).join(", ")
    );
    Ok(())
}

/// The scope in which every name is known.
pub(super) fn scope(
    pool: &[&Series<'_>],
    selection: &Selection,
    is_over_a_report: bool,
) -> Result<Scope> {
    let over = selection.over.iter().filter(|&over| over != FASTEST_BASELINE && !is_over_a_report);
    let names: Vec<&String> = selection.only.iter().chain(over).to_list();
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

pub(super) fn expect_one_axis(chosen: &[&Series<'_>]) -> Result<()> {
    let sizes = chosen.iter().map(|series| {
        if series.workload.is_fixed() {
            "fixed inputs".into()
        } else {
            format!("a sweep of {}", series.size_name())
        }
    });
    let figures = chosen.iter().map(|series| format!("figures per {}", series.element()));
    for kinds in [distinct(sizes), distinct(figures)] {
        ensure!(
            kinds.len() <= 1,
            "{} cannot share an axis; chart them apart, or use a table",
            listed(&kinds)
        );
    }
    Ok(())
}

pub(super) fn expect_comparable_speedups(entries: &[SelectedSeries<'_>]) -> Result<()> {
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
