//! What a run tells the user while it goes on.

use std::time::Duration;

use anyhow::Error;
use countout_results::{NoTime, Provenance, Run};

use super::console;
use super::meter::{Meter, about};
use crate::measure::{Entrant, Forecast, Plan, Progress};

const WORTH_A_FORECAST: Duration = Duration::from_secs(10);
/// About what drawing the report takes for each point.
const DRAWING: Duration = Duration::from_millis(8);

/// Before so many builds are timed.
pub(super) fn announce_run(ours: &Entrant<'_>, builds: u32) {
    warn_of_doubts(&ours.provenance);
    forecast(&ours.plan, builds);
}

pub(super) fn one_layout(cause: &Error) {
    console::note(&format!(
        "Only one layout is measured, because {cause:#}. The bands allow for that."
    ));
}

fn warn_of_doubts(provenance: &Provenance) {
    for doubt in provenance.build.doubts() {
        console::note(&format!("Warning: this is {}. {}", doubt.cause(), doubt.remedy()));
    }
    for condition in &provenance.machine.conditions {
        console::note(&format!("Warning: {}", condition.warning()));
    }
}

pub(super) fn warn_of_memory(run: &Run) {
    let mut told = Vec::new();
    for point in run.points.iter().filter(|point| point.no_time == Some(NoTime::OutOfMemory)) {
        let study = &run.study.name;
        let name = &point.name;
        if !told.contains(&(&name.workload, &name.contender)) {
            told.push((&name.workload, &name.contender));
            console::note(&format!(
                "Warning: memory runs out at {study}/{name}, so it is left out from that size up."
            ));
        }
    }
}

/// The whole wait, if so many builds are timed. With none, the answers are only checked.
pub(super) fn forecast(plan: &Plan, builds: u32) {
    let Some(Forecast { checking, timing, longest_timing }) = plan.forecast() else { return };
    let points = plan.ids().count() as u32;
    let with = |timing: Duration| match builds {
        0 => checking,
        _ => {
            checking.saturating_add(timing).saturating_mul(builds).saturating_add(DRAWING * points)
        }
    };
    let [usual, longest] = [timing, longest_timing].map(|timing| about(with(timing).as_secs_f64()));
    if with(timing) >= WORTH_A_FORECAST {
        let busy = if longest == usual {
            String::new()
        } else {
            format!(", or up to {longest} on a busy machine")
        };
        console::note(&format!("Estimated time: {usual}{busy} (points: {points})"));
    }
}

pub(super) fn show_progress(rounds: u32) -> impl FnMut(Progress) {
    let mut meter = Meter::default();
    move |progress| match progress {
        Progress::Checking { done, total } => meter.count("Checking points", done, total),
        Progress::Counting { done, total } => meter.count("Counting instructions", done, total),
        Progress::Sampling { done, total } => meter.count("Finding the hot loops", done, total),
        Progress::Timing { round, done, total } => {
            let detail = if round < rounds {
                format!("round {} of {rounds}", round + 1)
            } else {
                format!("round {}, for the points that lack calm turns", round + 1)
            };
            meter.timed("Timing", &detail, done, total)
        }
        Progress::Deciding { points, left } => {
            let status = format!("points: {points}; at most {} more", about(left.as_secs_f64()));
            meter.show("Timing what is not yet decided", &status, &|_| status.clone());
        }
    }
}
