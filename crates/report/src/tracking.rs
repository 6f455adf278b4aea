//! A run's times, for services that track them from commit to commit.

use countout_results::{Estimate, Run};
use serde_json::{Map, Value as Json, json};

use crate::format::csv::rounded;
use crate::rows::{Contents, Dataset, Value};

/// A service with a format of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tracker {
    /// Bencher's metric format.
    Bencher,
    /// That of github-action-benchmark, for its tool `customSmallerIsBetter`.
    GithubAction,
}

impl Tracker {
    /// Every point that has a time, in nanoseconds.
    pub fn json<'a>(self, runs: impl IntoIterator<Item = &'a Run>) -> String {
        let contents = Contents::of_runs(runs);
        let dataset = Dataset::of(&contents);
        let mut by_name = Map::new();
        let mut list = Vec::new();
        for time in dataset.series().flat_map(Value::times) {
            let name = time.series.id(time.size());
            let Estimate { value, lo, hi } = time.estimate;
            let [value, lo, hi] = [value, lo, hi].map(rounded);
            match self {
                Self::Bencher => {
                    let latency = json!({"value": value, "lower_value": lo, "upper_value": hi});
                    by_name.insert(name, json!({"latency": latency}));
                }
                Self::GithubAction => {
                    let extra = format!("{}\n{}", time.series.source.footer(), time.caveat());
                    let range = format!("{lo} to {hi}");
                    let extra = extra.trim_end();
                    list.push(json!({"name": name, "unit": "ns", "value": value, "range": range, "extra": extra}));
                }
            }
        }
        format!("{:#}\n", if self == Self::Bencher { Json::from(by_name) } else { list.into() })
    }
}
