//! A comparison's times as CSV or JSON.

use anyhow::Result;
use countout_results::Estimate;

use super::Comparison;
use crate::format::csv;

/// Public: add new ones at the end, and change none.
const COLUMNS: [&str; 11] = [
    "point",
    "change",
    "old_ns",
    "old_lo_ns",
    "old_hi_ns",
    "new_ns",
    "new_lo_ns",
    "new_hi_ns",
    "ratio",
    "lo",
    "hi",
];

/// The point and its change, then the old time, the new one and their ratio.
type Record<'a> = ([&'a str; 2], [Option<Estimate>; 3]);

impl Comparison {
    /// One row per point.
    pub fn csv(&self) -> Result<String> {
        let mut rows = vec![COLUMNS.map(String::from).to_vec()];
        for (words, figures) in self.records()? {
            rows.push(
                [&words.map(String::from)[..], &figures.map(csv::estimate).concat()].concat(),
            );
        }
        csv::write(rows)
    }

    /// A list with one object per row of the CSV.
    #[cfg(feature = "commands")]
    pub fn json(&self) -> Result<String> {
        use serde_json::{Map, Value};

        let mut objects = Vec::new();
        for (words, figures) in self.records()? {
            let mut cells = Vec::from(words.map(Value::from));
            for figure in figures {
                let numbers = figure.map(|e| [e.value, e.lo, e.hi].map(|x| csv::rounded(x).into()));
                cells.extend(numbers.unwrap_or_default());
            }
            objects.push(Map::from_iter(COLUMNS.map(String::from).into_iter().zip(cells)));
        }
        Ok(format!("{:#}\n", Value::from(objects)))
    }

    fn records(&self) -> Result<Vec<Record<'_>>> {
        self.expect_times()?;
        let mut records = Vec::new();
        for time in self.all_times() {
            let change = match time.has_grown() {
                Some(true) => "slower",
                Some(false) => "faster",
                None => "unchanged",
            };
            records.push(([&*time.label, change], [time.old, time.new, time.ratio].map(Some)));
        }
        records.extend(self.lost.iter().map(|point| ([&**point, "skipped"], [None; 3])));
        Ok(records)
    }
}
