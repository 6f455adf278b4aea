//! Runs with made-up samples, whose statistics are known.

use countout_results::{
    Build, Counts, Machine, Method, Point, Provenance, Run, Settings, Turn, assign_styles,
};
use countout_study::{Outline, PointName, Shape};

const ROUNDS: u32 = 17;
/// A turn lies this share above or below its point's mean, which makes every band ×/÷ 1.04.
const DEVIATION: f64 = 0.042_943;

/// A default run in which `time` gives each point's nanoseconds, or skips it. No two of up to fifteen
/// contenders move together from round to round, so a speedup's band is ×/÷ 1.0485.
pub(crate) fn run(study: Outline, time: impl Fn(&PointName) -> Option<f64>) -> Run {
    let mut points = Vec::new();
    for workload in &study.workloads {
        let contenders = || study.contenders.iter().zip(1u32..);
        for (&size, (contender, number)) in
            workload.sizes.iter().flat_map(|s| contenders().map(move |c| (s, c)))
        {
            let name = PointName::new(&workload.name, &contender.name, size);
            let turn = |round: u32| {
                let share = match (round & number).count_ones() % 2 {
                    _ if round == ROUNDS - 1 => 0.0,
                    0 => DEVIATION,
                    _ => -DEVIATION,
                };
                let ns = (time(&name)? * 1e5 * (1.0 + share)).round() as u64;
                Some(Turn {
                    round,
                    calls: 100_000,
                    elapsed_ns: vec![ns + 30; 3],
                    clock_ns: 90,
                    witness_ns: 1000,
                    preempted: 0.0,
                    page_faults: 0,
                })
            };
            let turns: Vec<Turn> = (0..ROUNDS).filter_map(turn).collect();
            let counts = Counts {
                peak_bytes: Some(8 * size),
                answer_bytes: Some(4 * size),
                allocations: Some(2.0),
                steps: Some(size as f64),
                executed: None,
            };
            let counts = (!turns.is_empty()).then_some(counts);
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
                first_counts: None,
                digest: None,
                no_count: None,
                hot_spots: Vec::new(),
                turns,
                rounds: Vec::new(),
                is_repeated: false,
                early_answer: None,
            });
        }
    }
    let settings = Settings {
        rounds: ROUNDS,
        layouts: Some(16),
        calm_witness_ns: Some(1000),
        ..Settings::default()
    };
    let styles = assign_styles(std::slice::from_ref(&study));
    Run {
        provenance: provenance(),
        settings,
        study,
        styles,
        points,
        twins: Vec::new(),
        against: None,
        variants: Vec::new(),
        method: Method::Mean,
    }
}

fn provenance() -> Provenance {
    let text = String::from;
    Provenance {
        date: text("2000-01-01T00:00:00Z"),
        command: text("countout bench"),
        seed: 1,
        build: Build {
            version: text("0.0.0"),
            commit: text("unknown"),
            rustc: text("rustc"),
            profile: text("release"),
            opt_level: text("3"),
            optimized: true,
            flags: text("-Cllvm-args=-align-all-functions=6"),
            ..Build::default()
        },
        machine: Machine {
            cpu: text("A made-up CPU"),
            cores: 2,
            family_and_model: None,
            caches: Vec::new(),
            os: text("none"),
            conditions: Vec::new(),
        },
        vector_path: text("portable"),
        allocator: text("none"),
    }
}
