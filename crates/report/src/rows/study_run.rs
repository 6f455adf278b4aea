//! The rows of a study that `countout bench` measured. Rankings hold only within one such run.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use countout_results::{Run, Style, sort_by_number};
use countout_study::{Handled, Outline};

use super::{Quantity, Row, Series, Source, Value};
use crate::lists::{ToList, ascending, list_of};

/// A floor further above a solver than this, or with a wider band, is no floor. Both happen when
/// other programs compete for the cache.
const FLOOR_TOLERANCE: f64 = 0.05;
const WIDEST_FLOOR_BAND: f64 = 0.25;

pub(crate) struct StudyRun<'a> {
    pub(crate) folder: &'a str,
    pub(crate) file: &'a Run,
    pub(crate) source: Rc<Source<'a>>,
    /// By workload, then by contender. Each has a row.
    pub(crate) series: Vec<Series<'a>>,
    /// Where each workload's series lie among those.
    by_workload: HashMap<&'a str, Range<usize>>,
}

impl<'a> StudyRun<'a> {
    pub(super) fn new(file: &'a Run, folder: &'a str, report: &'a str) -> Self {
        let outline = &file.study;
        let source = Rc::new(Source::of_study(file, report));
        let mut points: HashMap<_, Vec<_>> = HashMap::new();
        for (point, timing) in file.points.iter().zip(file.timings()) {
            let name = (&*point.name.workload, &*point.name.contender);
            points.entry(name).or_default().push((point, timing));
        }
        let has_throughput = matches!(outline.handled, Some(Handled::Bytes | Handled::Items))
            && file.points.iter().all(|point| point.early_answer.is_none());

        let mut series = Vec::new();
        let mut by_workload = HashMap::new();
        for workload in &outline.workloads {
            let first = series.len();
            for contender in &outline.contenders {
                let Some(points) = points.remove(&(&*workload.name, &*contender.name)) else {
                    continue;
                };
                let rows = points
                    .into_iter()
                    .map(|(point, timing)| Row::of_call(file, workload, contender, point, timing));
                series.push(Series {
                    study: &outline.name,
                    workload,
                    name: contender.name.clone(),
                    source: source.clone(),
                    outline: Some(outline),
                    contender: Some(contender),
                    judged: None,
                    limits: &outline.limits,
                    style: file.styles.get(&contender.name).copied().unwrap_or(Style::FLOOR),
                    usual_quantity: if has_throughput && !workload.is_build() {
                        Quantity::Throughput
                    } else {
                        Quantity::Time
                    },
                    rows: Row::by_size(rows.to_list()),
                });
            }
            mark_unreliable_floors(&mut series[first..]);
            by_workload.insert(&*workload.name, first..series.len());
        }
        Self { folder, file, source, series, by_workload }
    }

    pub(crate) fn outline(&self) -> &'a Outline {
        &self.file.study
    }

    /// A workload's series.
    pub(crate) fn on(&self, workload: &str) -> &[Series<'a>] {
        self.by_workload.get(workload).map_or(&[], |range| &self.series[range.clone()])
    }

    pub(crate) fn find(&self, workload: &str, contender: &str) -> Option<&Series<'a>> {
        self.on(workload).iter().find(|series| series.name == contender)
    }

    pub(crate) fn time(&'a self, workload: &str, contender: &str, size: u64) -> Option<Value<'a>> {
        Value::time_at(self.find(workload, contender)?, size)
    }

    /// A contender's times on a workload, smallest size first.
    pub(crate) fn times(&'a self, workload: &str, contender: &str) -> Vec<Value<'a>> {
        self.find(workload, contender).map_or(Vec::new(), Value::times)
    }

    /// The sizes at which anything has a time, smallest first.
    pub(crate) fn sizes(&self, workload: &str) -> Vec<u64> {
        let rows = self.on(workload).iter().flat_map(|series| &series.rows);
        ascending(rows.filter(|row| row.timing.is_some()).map(|row| row.size))
    }

    /// The solvers at one size, fastest first. A floor is never ranked.
    pub(crate) fn ranking(&'a self, workload: &str, size: u64) -> Vec<Value<'a>> {
        let solvers = self.on(workload).iter().filter(|series| !series.is_floor());
        let mut ranking = list_of(solvers.filter_map(|series| Value::time_at(series, size)));
        sort_by_number(&mut ranking, |time| time.estimate.value);
        ranking
    }

    /// The judge's limit if it was measured, else the largest size that was. Without a limit, the
    /// largest at which the most contenders were.
    pub(crate) fn focus_size(&'a self, workload: &str) -> Option<u64> {
        let sizes = self.sizes(workload).into_iter();
        match self.outline().limits.first() {
            Some(limit) => sizes.max_by_key(|&size| size == limit.max_n),
            None => sizes.max_by_key(|&size| self.ranking(workload, size).len()),
        }
    }
}

/// The series are those of one workload.
fn mark_unreliable_floors(all: &mut [Series<'_>]) {
    let (floors, solvers): (Vec<_>, Vec<_>) = all.iter_mut().partition(|series| series.is_floor());
    for row in floors.into_iter().flat_map(|floor| &mut floor.rows) {
        let Some(time) = row.time() else { continue };
        let mut times = solvers.iter().filter_map(|solver| solver.at(row.size)?.time());
        let is_undercut = times.any(|solver| time.value > solver.value * (1.0 + FLOOR_TOLERANCE));
        row.is_unreliable_floor = is_undercut || time.half_width() > WIDEST_FLOOR_BAND;
    }
}
