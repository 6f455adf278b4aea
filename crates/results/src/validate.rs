//! What the statistics take for granted, checked once when a file is read.

use std::collections::HashSet;
use std::hash::Hash;

use anyhow::{Result, ensure};

use crate::{CountKind, Judged, Point, Run};

pub(crate) fn run(run: Box<Run>) -> Result<Box<Run>> {
    expect_sound(&run)?;
    if let Some(against) = &run.against {
        ensure!(against.commit.chars().all(|c| c.is_ascii_hexdigit()), "a commit is no hash");
        against.runs.iter().try_for_each(expect_sound)?;
    }
    Ok(run)
}

fn expect_sound(run: &Run) -> Result<()> {
    let study = &run.study;
    ensure!(distinct(study.contenders.iter().map(|c| &c.name)), "a contender is listed twice");
    ensure!(distinct(study.workloads.iter().map(|w| &w.name)), "a workload is listed twice");
    ensure!(distinct(study.claims.iter().map(|claim| &claim.id)), "a claim is listed twice");
    ensure!(distinct(run.points.iter().map(|point| &point.name)), "a point is listed twice");
    ensure!(study.bytes_per_size != Some(0), "a size occupies nothing");
    ensure!(run.settings.calm_witness_ns != Some(0), "the witness takes no time");
    for Point { name, shape, pool, turns, rounds, handled, counts, .. } in
        run.points.iter().chain(&run.twins)
    {
        let known =
            study.contender_index(&name.contender).and(study.workload_index(&name.workload));
        ensure!(known.is_some(), "point {name} is not part of the study");
        ensure!(name.size > 0 && shape.n > 0 && *pool > 0, "point {name} has no input");
        ensure!(handled.is_none_or(|count| count > 0.0), "point {name} handles nothing");
        let mut counted =
            counts.iter().flat_map(|c| CountKind::ALL.map(|kind| c.get(kind))).flatten();
        ensure!(counted.all(|count| count >= 0.0), "point {name} has a count below 0");
        ensure!(turns.is_sorted_by(|a, b| a.round < b.round), "point {name} repeats a round");
        for turn in turns {
            let timed = !turn.elapsed_ns.is_empty() && turn.calls > 0 && turn.witness_ns > 0;
            ensure!(timed, "point {name} has an empty sample");
            ensure!((0.0..1.0).contains(&turn.preempted), "point {name} never had the CPU");
        }
        for round in rounds {
            let timed = !round.elapsed_ns.is_empty()
                && !round.elapsed_ns.contains(&0)
                && !round.turns_ps.contains(&0);
            ensure!(timed && round.passes > 0, "point {name} has an empty sample");
            let paired = round.cpu_ns.is_empty() || round.cpu_ns.len() == round.elapsed_ns.len();
            ensure!(paired, "point {name} does not have one CPU time per sample");
        }
    }
    Ok(())
}

pub(crate) fn judged(judged: Box<Judged>) -> Result<Box<Judged>> {
    ensure!(distinct(judged.workloads.iter().map(|w| &w.name)), "a workload is listed twice");
    for point in judged.programs().flat_map(|program| &program.points) {
        let sound =
            point.size > 0 && !point.elapsed_ns.contains(&0) && !point.peak_bytes.contains(&0);
        ensure!(sound, "point {}/{} has an empty sample", point.workload, point.size);
    }
    Ok(judged)
}

fn distinct<T: Hash + Eq>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}
