//! Throughput, sets of inputs, structures and caches, with known times.

use countout_results::{Cache, Run};
use countout_study::{Axis, FixedInput, Handled, PointName};

use super::{narrowed, site, users};
use crate::{chart, key_findings};

fn of_two(workloads: &[&str], time: impl Fn(&PointName) -> f64) -> Run {
    narrowed(users(workloads, |name| Some(time(name))), |name| {
        ["c0", "c1"].contains(&&*name.contender)
    })
}

/// The second contender is 8 times as fast on `a`, and half as fast on any other.
fn on_files(names: &[&str]) -> Run {
    let run = of_two(names, |name| match (&*name.contender, &*name.workload) {
        ("c0", _) => 800.0,
        (_, "a") => 100.0,
        _ => 1600.0,
    });
    let mut run = narrowed(run, |name| name.size == 1000);
    run.points.iter_mut().for_each(|point| point.handled = Some(1000.0));
    run.study.handled = Some(Handled::Bytes);
    for workload in &mut run.study.workloads {
        workload.sizes = vec![1000];
        (workload.axis, workload.fixed) =
            (Axis::Bytes, Some(FixedInput { set: "files".into(), crc32: 7 }));
    }
    run
}

#[test]
fn a_geometric_mean_leaves_out_the_inputs_that_were_repeated() {
    let repeating = |names: &[&str]| {
        let mut run = on_files(names);
        run.points.iter_mut().for_each(|point| point.is_repeated = point.name.workload == "small");
        key_findings(&run).join("\n")
    };
    let found = repeating(&["small", "a", "b"]);
    assert!(found.contains("over 2 of the 3 inputs of files, c1 is the fastest"), "{found}");
    assert!(found.contains("2.00× as fast as c0") && !found.contains("On small"), "{found}");
    for found in [repeating(&["small", "a"]), repeating(&["small"])] {
        assert!(!found.contains("fastest") && found.contains("too short for the CPU"), "{found}");
    }
}

#[test]
fn a_set_is_summed_up_by_a_geometric_mean_with_the_winners_losses() {
    let run = on_files(&["a", "b"]);
    let [summary] = &key_findings(&run)[..] else { panic!("{:?}", key_findings(&run)) };
    assert!(
        summary.contains("c1 is the fastest of those measured, and 2.00× as fast as c0"),
        "{summary}"
    );
    assert!(summary.contains("On b it takes 2.00× as long as c0"), "{summary}");
    let page = site(run).texts.remove("study/README.md").unwrap();
    assert!(
        page.contains("which is 10.0 GB/s (9.6–10.4 GB/s)") && !page.contains("How the times grow")
    );
}

#[test]
fn a_structure_pays_off_once_its_queries_have_saved_its_building() {
    let run = of_two(&["default", "build"], |name| match (&*name.workload, &*name.contender) {
        ("build", _) => 6e6,
        (_, "c0") => 50.0,
        _ => 20.0,
    });
    let mut run = narrowed(run, |name| name.workload != "build" || name.contender == "c1");
    run.study.workloads[1].builds_for = Some("default".into());
    (run.study.handled, run.study.contenders[0].is_unprepared) = (Some(Handled::Queries), true);
    let found = key_findings(&run).join("\n");
    assert!(
        found.contains(
            "which holds 3.81 MiB. Against c0, that pays off after about 200,000 queries"
        ),
        "{found}"
    );
}

#[test]
fn the_caches_that_a_sweep_crosses_are_marked() {
    let mut run = of_two(&["default"], |name| name.size as f64);
    run.provenance.machine.caches = [(1, 32 << 10), (2, 1 << 20), (3, 32 << 20)]
        .map(|(level, bytes)| Cache { level, bytes })
        .into();
    run.study.bytes_per_size = Some(4);
    let svg = chart::svg(&site(run).figures[0].chart.scene()).unwrap();
    assert_eq!(
        ["L1, 32 KiB", "L2, 1 MiB", "L3"].map(|mark| svg.contains(mark)),
        [true, true, false]
    );
}
