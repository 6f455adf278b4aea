//! What can be told to be wrong with a study before any of its code has run.

use std::fmt::Debug;

use anyhow::{Context, Result, bail, ensure};
use countout_report::{RESERVED_FOLDERS, can_draw};
use countout_study::{Outline, WorkloadInfo};

use super::stated::{Bench, MOST_SIZES, Origin, Stated};
use crate::benchmark::Benchmark;

const LONGEST_NAME: usize = 40;
const LONGEST_ABOUT_A_WORKLOAD: usize = 120;

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Stated for Bench<'_, I, A, Q> {
    fn name(&self) -> &str {
        self.setup.name
    }

    fn expect_no_mistake(&self) -> Result<()> {
        let setup = &self.setup;
        let mut of_inputs = setup.workloads.iter().filter_map(|workload| match &workload.origin {
            Origin::Fixed(input) => input.mistake(&workload.name),
            _ => None,
        });
        if let Some(mistake) = setup.mistakes.first().cloned().or_else(|| of_inputs.next()) {
            bail!(mistake);
        }
        check_parts(&self.description().outline, setup.axis.name(), setup.baseline.as_deref())
    }
}

pub(super) fn check(studies: &[&dyn Stated]) -> Result<()> {
    expect_names("study", studies.iter().map(|study| study.name()), &RESERVED_FOLDERS)?;
    for study in studies {
        study.expect_no_mistake().with_context(|| format!("in the study {}", study.name()))?;
    }
    Ok(())
}

fn check_parts(outline: &Outline, axis: &str, baseline: Option<&str>) -> Result<()> {
    let Outline { workloads, contenders, .. } = outline;
    ensure!(!workloads.is_empty(), "there is no input; add .input(|size, seed| …)");
    for sizes in workloads.iter().map(|workload| &workload.sizes) {
        ensure!(!sizes.is_empty(), "there are no sizes; give some, as in .sizes([10, 100, 1000])");
        ensure!(sizes.len() <= MOST_SIZES, "there are over {MOST_SIZES} sizes; a few dozen do");
        if let Some(size) =
            sizes.iter().find(|size| !(1..=crate::cli::size::LARGEST).contains(size))
        {
            bail!("a size is from 1 to 10^18, and {size} is not");
        }
    }
    ensure!(!contenders.is_empty(), "there is no contender; add .contender(\"name\", |input| …)");
    let names: Vec<&str> = contenders.iter().map(|contender| &*contender.name).collect();
    expect_names("contender", names.iter().copied(), &["fastest-baseline"])?;
    // countout names the workloads that build.
    let stated = workloads.iter().filter(|workload| !workload.is_build());
    let mut groups = Vec::from_iter(stated.clone().map(WorkloadInfo::group));
    groups.dedup();
    expect_names("workload", stated.map(|workload| &*workload.name), &[])?;
    expect_names("workload", groups, &[])?;
    expect_drawable("the axis", axis, LONGEST_NAME)?;
    for steps in contenders.iter().filter_map(|contender| contender.steps.as_ref()) {
        expect_drawable("the name of some steps", steps, LONGEST_NAME)?;
    }
    for workload in workloads.iter().filter(|workload| !workload.summary.is_empty()) {
        expect_drawable("a workload's description", &workload.summary, LONGEST_ABOUT_A_WORKLOAD)?;
    }
    if let Some(baseline) = baseline.filter(|name| !names.contains(name)) {
        bail!("the baseline {baseline:?} is no contender; choose from {}", names.join(", "));
    }
    Ok(())
}

fn expect_names<'n>(
    what: &str,
    names: impl IntoIterator<Item = &'n str>,
    reserved: &[&str],
) -> Result<()> {
    let mut seen = Vec::new();
    for name in names {
        expect_drawable(&format!("a {what}'s name"), name, LONGEST_NAME)?;
        ensure!(
            !name.contains(['/', ',', '=']) && name == name.trim() && !name.starts_with('-'),
            "the {what} {name:?} could not be named in a command; a name has no slash, comma or \
             =, no space at either end, and no hyphen at its start"
        );
        ensure!(!reserved.contains(&name), "countout uses the name {name:?}; rename the {what}");
        ensure!(!seen.contains(&name), "the {what} name {name:?} is used twice");
        seen.push(name);
    }
    Ok(())
}

fn expect_drawable(what: &str, text: &str, longest: usize) -> Result<()> {
    let length = text.trim().chars().count();
    ensure!((1..=longest).contains(&length), "{what} has 1 to {longest} characters: {text:?}");
    let is_drawn = |c: &char| !c.is_control() && can_draw(&c.to_string());
    match text.chars().find(|c| !is_drawn(c)) {
        Some(missing) => bail!("{what} is {text:?}, but the charts' font has no {missing:?}"),
        None => Ok(()),
    }
}
