//! What can be told to be wrong with a study before any of its code has run.

use anyhow::{Context, Result, bail, ensure};
use countout_report::{RESERVED_FOLDERS, can_draw};

use super::{Bench, MOST_SIZES};

const LONGEST_NAME: usize = 40;
const LONGEST_ABOUT_A_WORKLOAD: usize = 120;

pub(super) fn check<I, A>(bench: &Bench<'_, I, A>) -> Result<()> {
    expect_names("study", [bench.name], &RESERVED_FOLDERS)?;
    let study = || format!("in the study {}", bench.name);
    check_parts(bench).with_context(study)
}

fn check_parts<I, A>(bench: &Bench<'_, I, A>) -> Result<()> {
    let Bench { sizes, workloads, contenders, .. } = bench;
    ensure!(!sizes.is_empty(), "there are no sizes; give some, as in .sizes([10, 100, 1000])");
    ensure!(sizes.len() <= MOST_SIZES, "there are over {MOST_SIZES} sizes; a few dozen do");
    if let Some(size) = sizes.iter().find(|size| !(1..=crate::size::LARGEST).contains(size)) {
        bail!("a size is from 1 to 10^18, and {size} is not");
    }
    ensure!(!workloads.is_empty(), "there is no input; add .input(|size, seed| …)");
    ensure!(!contenders.is_empty(), "there is no contender; add .contender(\"name\", |input| …)");
    let names: Vec<&str> = contenders.iter().map(|named| &*named.name).collect();
    expect_names("contender", names.iter().copied(), &["fastest-baseline"])?;
    expect_names("workload", workloads.iter().map(|named| &*named.name), &[])?;
    expect_drawable("the axis", &bench.axis, LONGEST_NAME)?;
    for workload in workloads.iter().filter(|workload| !workload.about.is_empty()) {
        expect_drawable("a workload's description", &workload.about, LONGEST_ABOUT_A_WORKLOAD)?;
    }
    if let Some(baseline) = bench.baseline.as_deref().filter(|name| !names.contains(name)) {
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
