//! A judged program's charts. They hold whole-process figures only.

use countout_results::{Estimate, Judged, JudgedPoint, Program};
use countout_study::{Axis, Outcome, WorkloadInfo};

use super::font::Type;
use super::{Body, Chart, Dot, Level, Lines, Series, footer};
use crate::text::slug;
use crate::units::{Unit, grouped};

/// Time, then memory.
pub(crate) fn of_workload(judged: &Judged, workload: &WorkloadInfo) -> Vec<Chart> {
    let name = &judged.program.name;
    let label = if Type::BODY.can_draw(name) { name } else { "the judged program" };
    let chart = |file: &str,
                 quantity: &str,
                 unit,
                 figure: fn(&JudgedPoint) -> Option<Estimate>,
                 level| {
        let series = judged.programs().enumerate().map(|(index, program)| {
            let dot = |point: &JudgedPoint| {
                Some(Dot {
                    size: point.size,
                    figure: figure(point)?,
                    ringed: point.outcome != Outcome::Accepted,
                })
            };
            let (label, remark) = match index {
                0 => (label, format!("judged as {}", judged.language)),
                _ => (program.name.as_str(), "countout, in Rust".into()),
            };
            let dots = points(program, workload).filter_map(dot).collect();
            Series { label: label.into(), remark, style: program.style, is_floor: false, dots }
        });
        let limit = (judged.limit.max_n, format!("{} limit", judged.limit.problem));
        let limits = (workload.axis == Axis::N).then_some(limit).into_iter().collect();
        let lines = Lines {
            letter: workload.axis.letter(),
            series: series.collect(),
            limits,
            level: Some(level),
        };
        let body = lines.into_body()?;

        let mark = if matches!(body, Body::Bars(_)) { "†" } else { "ringed" };
        let failures = judged.programs().enumerate().filter_map(|(index, program)| {
            let point =
                points(program, workload).find(|point| point.outcome != Outcome::Accepted)?;
            let who = if index == 0 { label } else { &program.name };
            let shown = if figure(point).is_some() { mark } else { "not drawn" };
            Some(format!(
                "{who}: {} at {} = {} ({shown}).",
                point.outcome.words(),
                workload.axis.letter(),
                grouped(point.size)
            ))
        });
        Some(Chart {
            path: format!("{}-{file}", slug(&workload.name)),
            title: format!("Whole-process {file} of {label} on {} {}", judged.study, workload.name),
            subtitle: format!(
                "{}, {}. Start-up, reading and printing are included.",
                judged.limit.problem, workload.summary
            ),
            warning: None,
            notes: failures
                .chain(["Verdicts on time and memory are estimates for this machine.".into()])
                .collect(),
            footer: (judged.runtime.iter()).fold(footer(&judged.provenance), |footer, runtime| {
                format!("{footer} · {runtime}")
            }),
            quantity: quantity.into(),
            unit,
            body,
        })
    };
    let (time_ns, extra) = (judged.allowed.time_ns as f64, judged.allowed.extra_bytes as f64);
    let time_level = Level::flat(time_ns, format!("{} allowed", Unit::Time.exact(time_ns)));
    let memory_level = Level::flat(
        judged.program.idle_bytes as f64 + extra,
        format!("{} allowed above the idle program", Unit::Bytes.exact(extra)),
    );
    let peak = |point: &JudgedPoint| Some(Estimate::exact(point.median_peak()? as f64));
    let charts = [
        chart("time", "Wall-clock time, best run", Unit::Time, JudgedPoint::time, time_level),
        chart("memory", "Peak resident memory, median run", Unit::Bytes, peak, memory_level),
    ];
    charts.into_iter().flatten().collect()
}

pub(crate) fn points<'a>(
    program: &'a Program,
    workload: &'a WorkloadInfo,
) -> impl Iterator<Item = &'a JudgedPoint> {
    program.points.iter().filter(|point| point.workload == workload.name)
}
