//! Runs with made-up samples, whose statistics are known.

use countout_results::{
    Build, Counts, Machine, Point, Provenance, Round, Run, Settings, assign_styles,
};
use countout_study::{Outline, PointName, Shape, Wording};

/// A default run in which `time` gives each point's best nanoseconds, or skips it. The rounds rise
/// in steps of 1%, so that every band is ×/÷ 1.04.
pub(crate) fn run(study: Outline, time: impl Fn(&PointName) -> Option<f64>) -> Run {
    let mut points = Vec::new();
    for workload in &study.workloads {
        for (&size, contender) in
            workload.sizes.iter().flat_map(|s| study.contenders.iter().map(move |c| (s, c)))
        {
            let name = PointName::new(&workload.name, &contender.name, size);
            let round = |round: u32| {
                let best = (time(&name)? * 100.0 * f64::from(100 + round)).round() as u64;
                let elapsed_ns = vec![best * 2, best, best + 7];
                let cpu_ns = elapsed_ns.clone();
                Some(Round {
                    round,
                    passes: 1000,
                    elapsed_ns,
                    cpu_ns,
                    waited: false,
                    page_faults: None,
                    turns_ps: Vec::new(),
                })
            };
            let rounds: Vec<Round> = (0..17).filter_map(round).collect();
            let counts = Counts {
                peak_bytes: 8 * size,
                answer_bytes: 4 * size,
                allocations: 2,
                steps: Some(size),
            };
            let counts = (!rounds.is_empty()).then_some(counts);
            points.push(Point {
                unchecked: false,
                no_time: None,
                first_call_ns: None,
                prints: false,
                has_one_answer: false,
                name,
                shape: Shape { n: size, k: None },
                pool: 10,
                handled: None,
                counts,
                rounds,
            });
        }
    }
    let settings = Settings {
        rounds: 17,
        quick: false,
        interrupted: false,
        filter: None,
        sizes: None,
        tick_ns: None,
        longest_call_ns: None,
        layouts: None,
    };
    let (styles, twins) = (assign_styles(std::slice::from_ref(&study)), points[..1].to_vec());
    Run {
        provenance: provenance(),
        settings,
        study,
        styles,
        points,
        twins,
        size_name: None,
        story: None,
        wording: Wording::of_an_article(),
        facets: Default::default(),
        hashes_names: false,
    }
}

fn provenance() -> Provenance {
    let text = String::from;
    Provenance {
        date: text("2000-01-01T00:00:00Z"),
        command: text("countout bench"),
        seed: 1,
        build: Build {
            package: None,
            version: text("0.0.0"),
            commit: text("unknown"),
            modified: false,
            rustc: text("rustc"),
            profile: text("release"),
            optimized: true,
            flags: text("-Cllvm-args=-align-all-functions=6"),
        },
        machine: Machine {
            cpu: text("A made-up CPU"),
            cores: 2,
            caches: text("none"),
            os: text("none"),
            conditions: Vec::new(),
        },
        vector_path: text("portable"),
        allocator: text("none"),
    }
}
