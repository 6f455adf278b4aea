//! A comparison's figures as CSV or JSON.

use std::collections::HashMap;

use anyhow::Result;
use countout_results::{CountKind, Estimate};

use super::Comparison;
use super::fates::Loss;
use crate::format::csv;
use crate::lists::{AddAll, ToList};

/// Public: add new ones at the end, and change none. An old and a new one for each count follow.
const COLUMNS: &str =
    "point,change,old_ns,old_lo_ns,old_hi_ns,new_ns,new_lo_ns,new_hi_ns,ratio,lo,hi";

struct Record<'a> {
    /// The point, and its change.
    words: [&'a str; 2],
    /// The old time, the new one, and their ratio.
    times: [Option<Estimate>; 3],
    counts: Vec<Option<f64>>,
}

fn columns() -> Vec<String> {
    let counts =
        CountKind::ALL.map(|kind| ["old", "new"].map(|age| format!("{age}_{}", kind.name())));
    COLUMNS.split(',').map(String::from).chain(counts.into_iter().flatten()).to_list()
}

impl Comparison<'_> {
    /// One row per point.
    pub fn csv(&self) -> Result<String> {
        let mut rows = vec![columns()];
        for Record { words, times, counts } in self.records()? {
            let mut row = Vec::from(words.map(String::from));
            row.add_all(times.into_iter().flat_map(csv::estimate));
            row.add_all(counts.into_iter().map(csv::mean));
            rows.push(row);
        }
        csv::write(rows)
    }

    /// A list with one object per row of the CSV.
    #[cfg(feature = "commands")]
    pub fn json(&self) -> Result<String> {
        use serde_json::{Map, Value};

        let mut objects = Vec::new();
        for Record { words, times, counts } in self.records()? {
            let mut cells = Vec::from(words.map(Value::from));
            for figure in times {
                let numbers = figure.map(|e| [e.value, e.lo, e.hi].map(|x| csv::rounded(x).into()));
                cells.add_all(numbers.unwrap_or_default());
            }
            cells.add_all(counts.into_iter().map(Value::from));
            objects.push(Map::from_iter(columns().into_iter().zip(cells)));
        }
        Ok(format!("{:#}\n", Value::from(objects)))
    }

    fn records(&self) -> Result<Vec<Record<'_>>> {
        if self.fates.lost.is_empty() {
            self.expect_times()?;
        }
        let counted =
            self.fates.counts.iter().map(|count| ((&*count.label, count.kind.name()), count));
        let counted = HashMap::<_, _>::from_iter(counted);
        let counts = |label| {
            let each = CountKind::ALL.map(|kind| counted.get(&(label, kind.name())));
            each.into_iter()
                .flat_map(|count| [count.map(|c| c.old), count.map(|c| c.new)])
                .to_list()
        };
        let mut records = Vec::new();
        for time in self.all_times() {
            let change = match time.has_grown() {
                Some(true) => "slower",
                Some(false) => "faster",
                None => "unchanged",
            };
            let times = [time.old, time.new, time.shift.ratio].map(Some);
            records.push(Record {
                words: [&time.label, change],
                times,
                counts: counts(&*time.label),
            });
        }
        for lost in &self.fates.lost {
            let change = match lost.cause {
                Loss::Gone => "removed",
                Loss::OtherInput | Loss::OtherAnswers => "not comparable",
                Loss::NoTime(_) => "skipped",
                Loss::NoCount(_) => continue,
            };
            records.push(Record {
                words: [&lost.label, change],
                times: [None; 3],
                counts: counts(&*lost.label),
            });
        }
        Ok(records)
    }
}
