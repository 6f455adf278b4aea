//! The rows of a program that `countout judge` ran.

use std::rc::Rc;

use countout_results::{Judged, Program};
use countout_study::WorkloadInfo;

use super::{Quantity, Row, Series, Source};
use crate::lists::ToList;

pub(crate) struct ProgramRun<'a> {
    pub(crate) folder: &'a str,
    pub(crate) judged: &'a Judged,
    pub(crate) source: Rc<Source<'a>>,
    /// On each workload: the judged program's, then those of countout's solvers beside it.
    pub(crate) series: Vec<Series<'a>>,
}

impl<'a> ProgramRun<'a> {
    pub(super) fn new(judged: &'a Judged, folder: &'a str, report: &'a str) -> Self {
        let source = Rc::new(Source::of_program(judged, report));
        let of_solvers = Rc::new(Source::of_solvers(judged, report));
        let series_of = |program: &Program, workload: &'a WorkloadInfo| {
            let points = program.points.iter().filter(|point| point.workload == workload.name);
            let rows =
                points.map(|point| Row::of_process(point, &workload.axis, program.idle_bytes));
            Series {
                study: &judged.study,
                workload,
                name: program.name.clone(),
                source: source.clone(),
                outline: None,
                contender: None,
                judged: Some(judged),
                limits: std::slice::from_ref(&judged.limit),
                style: program.style,
                usual_quantity: Quantity::Time,
                rows: Row::by_size(rows.to_list()),
            }
        };
        let mut series = Vec::new();
        for workload in &judged.workloads {
            series.push(series_of(&judged.program, workload));
            for solver in &judged.beside {
                series.push(Series {
                    // The bare name means the in-process figures.
                    name: format!("rust-{}", solver.name),
                    source: of_solvers.clone(),
                    judged: None,
                    ..series_of(solver, workload)
                });
            }
        }
        Self { folder, judged, source, series }
    }

    /// The judged program's own series on a workload.
    pub(crate) fn on(&self, workload: &str) -> Option<&Series<'a>> {
        self.series.iter().find(|series| series.workload.name == workload)
    }

    /// The largest input with the workload's gravest outcome, if judging got that far.
    pub(crate) fn deciding(&self, workload: &str) -> Option<(&Series<'a>, &Row)> {
        let series = self.on(workload)?;
        Some((series, series.at(self.judged.deciding_point(workload)?.size)?))
    }
}
