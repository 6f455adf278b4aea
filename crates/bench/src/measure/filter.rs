//! A filter: a regex over `study/workload/contender/size`.

use std::fmt;

use anyhow::{Context, Result, bail};
use countout_study::Outline;
use regex_lite::{Captures, Regex};

use super::Options;

/// The filter matches no point.
#[derive(Debug)]
pub(crate) struct NoMatch(pub(super) String);

impl fmt::Display for NoMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoMatch {}

/// A problem's number in the pattern also matches its study's name.
pub(super) fn compile(pattern: &str, outlines: &[&Outline]) -> Result<Regex> {
    let as_typed = Regex::new(pattern).context("the filter is no valid regex")?;
    let widened = Regex::new(r"\d+")?.replace_all(pattern, |digits: &Captures<'_>| {
        let number = &digits[0];
        let has_it = |study: &&&Outline| study.limits.iter().any(|l| l.number() == Some(number));
        let study = outlines.iter().find(has_it);
        study.map_or(number.into(), |study| format!("(?:{number}|{})", study.name))
    });
    // The digits may have been a count of repeats.
    Ok(Regex::new(&widened).unwrap_or(as_typed))
}

/// Names a workload that the filter selects, but that has no input as small as those asked for.
pub(super) fn expect_sizes_reach(
    outlines: &[&Outline],
    options: &Options,
    filter: &Regex,
) -> Result<()> {
    for outline in outlines {
        for workload in &outline.workloads {
            let sweep = format!("{}/{}", outline.name, workload.name);
            let is_selected = |size: &u64| {
                outline
                    .contenders
                    .iter()
                    .any(|c| filter.is_match(&format!("{sweep}/{}/{size}", c.name)))
            };
            if options
                .sizes
                .iter()
                .flatten()
                .any(|size| *size < workload.min_size && is_selected(size))
            {
                bail!("{sweep} starts at size {}; choose larger sizes", workload.min_size);
            }
        }
    }
    Ok(())
}
