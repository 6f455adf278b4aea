//! The CSV files. Their columns are public: add new ones at the end, and change none.

use anyhow::Result;
use countout_results::{Estimate, Point, Summary};
use countout_study::Kind;

use crate::format::csv;

/// Every header starts so, which is how countout knows its own CSV files.
pub(crate) const HEADER_START: &str = "study,workload,";
pub(crate) const NAMES: [&str; 3] = ["results.csv", "speedups.csv", "floors.csv"];

/// In the order of `NAMES`.
pub(crate) fn files(studies: &[&Summary<'_>]) -> Result<[String; 3]> {
    let header =
        |rest: &str| vec![cells(&format!("{HEADER_START}{rest}").split(',').collect::<Vec<_>>())];
    let mut results =
        header("contender,n,k,status,time_ns,lo_ns,hi_ns,rounds,peak_bytes,allocations,steps");
    let mut speedups = header("n,k,contender,baseline,speedup,lo,hi,caveat");
    let mut floors = header("n,k,time_ns,lo_ns,hi_ns,caveat");
    for summary in studies {
        let study = &summary.run.study;
        for point in &summary.run.points {
            let place = cells(&[&study.name, &point.name.workload]);
            let time = summary.point(&point.name).map(|measured| measured.time);
            if study
                .contenders
                .iter()
                .any(|c| c.name == point.name.contender && c.kind == Kind::Floor)
            {
                let floor = summary.point(&point.name);
                let is_unreliable = floor.is_some_and(|floor| summary.is_unreliable_floor(floor));
                let caveat = cells(&[if is_unreliable { "unreliable" } else { "" }]);
                floors.push([place, shape(point), band(time), caveat].concat());
                continue;
            }
            let counts = [
                time.map(|_| point.rounds.len() as u64),
                point.counts.map(|counts| counts.peak_bytes),
                point.counts.map(|counts| counts.allocations),
                point.counts.and_then(|counts| counts.steps),
            ];
            let contender = cells(&[&point.name.contender]);
            let status = cells(&[if time.is_some() { "measured" } else { "skipped" }]);
            results.push(
                [place, contender, shape(point), status, band(time), counts.map(optional).to_vec()]
                    .concat(),
            );
        }
        for speedup in summary.speedups() {
            let place = cells(&[&study.name, &speedup.of.point.name.workload]);
            let pair = cells(&[speedup.of.name(), speedup.over.name()]);
            let caveat =
                cells(&[if speedup.is_order_of_magnitude() { "order-of-magnitude" } else { "" }]);
            speedups.push(
                [place, shape(speedup.of.point), pair, band(Some(speedup.ratio())), caveat]
                    .concat(),
            );
        }
    }
    Ok([csv::write(results)?, csv::write(speedups)?, csv::write(floors)?])
}

fn cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

fn optional(count: Option<u64>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}

fn shape(point: &Point) -> Vec<String> {
    vec![point.shape.n.to_string(), optional(point.shape.k)]
}

/// At least six digits: these are for computing with, not for reading.
fn band(estimate: Option<Estimate>) -> Vec<String> {
    let number =
        |value: f64| format!("{value:.*}", (5.0 - value.log10().floor()).clamp(0.0, 30.0) as usize);
    estimate.map_or(vec![String::new(); 3], |e| [e.value, e.lo, e.hi].map(number).to_vec())
}
