//! A comparison as a verdict, for CI.

use anyhow::{Result, ensure};

use super::Comparison;
use crate::text::one_line;
use crate::units::Unit;

impl Comparison {
    /// Whether no time is slower by more than a share, even at the low end of its band, and a
    /// sentence that says so.
    pub fn gate(&self, allowed: f64) -> Result<(bool, String)> {
        self.expect_times()?;
        let (mut slower, mut unsure) = (Vec::from_iter(&self.lost), 0);
        for time in self.all_times() {
            if time.ratio.lo > 1.0 + allowed {
                slower.push(&time.label);
            } else if time.ratio.value > 1.0 + allowed {
                unsure += 1;
            }
        }
        let by = format!("slower by more than {}%", Unit::Count.exact(allowed * 100.0));
        let verdict = match &slower[..] {
            [] if unsure == 0 => format!("Passed: no time is {by}."),
            [] => format!("Passed: no time is surely {by}. Too close to call: {unsure}."),
            [only] => format!("Failed: {only} is {by}."),
            [first, rest @ ..] => format!("Failed: {first} and {} more are {by}.", rest.len()),
        };
        Ok((slower.is_empty(), one_line(&verdict)))
    }

    pub(super) fn expect_times(&self) -> Result<()> {
        ensure!(
            self.all_times().next().is_some() || !self.lost.is_empty(),
            "no time can be compared: the runs have none in common, are of different machines, or one has best-sample times"
        );
        Ok(())
    }
}
