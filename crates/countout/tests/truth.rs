//! Counts, names and limits of a user's study are those of the user's code alone. This executable is
//! both the tests and, when `STUDY` names one, the user's bench under test.

mod common;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use common::{OWN_STUDY, cargo_bench, cargo_test, load, reply};
use countout_bench::{Bench, CountingAllocator};
use countout_results::{Counts, NoTime, Run};
use countout_study::Random;
use libtest_mimic::Arguments;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn list(n: u64, seed: u64) -> Vec<u64> {
    (0..n).map(|i| seed ^ i).collect()
}

fn counted() -> ExitCode {
    let changes = (Bench::new("changes").sizes([100_000]).input(list))
        .changing("shrinks", |list| {
            list.pop();
            list.shrink_to_fit();
        })
        .changing("grows", |list| list.reserve_exact(1))
        .consuming("copies", |list| {
            drop(list);
            black_box([(); 3].map(|()| vec![1u64; 100_000]));
        });
    let builds = (Bench::new("builds").sizes([100]).input(list).queries(|_, seed| seed % 100))
        .prepared("nothing", |_| (), |(), _| 0)
        .prepared("clone", Vec::clone, |_, _| 0)
        .prepared("zeroed", |_| vec![0u8; 128 << 20], |table, &at| table[at as usize]);
    let draws = (Bench::new("draws").sizes([10]).input(|_, seed| seed % 2))
        .contender("sometimes", |&coin| black_box(vec![1u8; 1000 * coin as usize]).len())
        .steps("coins", |&coin, steps| {
            steps.add(coin);
            1000 * coin as usize
        });
    changes.and(builds).and(draws).run()
}

fn named() -> ExitCode {
    let mut asked = Bench::new("a+b").sizes([20]);
    for name in ["non-default", "my", "my default", "my build", &"long".repeat(10)] {
        asked = asked.workload(name, list);
    }
    let asked = (asked.queries(|_, seed| if seed % 2 == 0 { f64::NAN } else { seed as f64 }))
        .prepared("set", Vec::clone, |_, query| query.is_nan());
    let others =
        (Bench::new("a*b").sizes([20]).parameter("p", [0.1f32], |n, _, seed| list(n, seed)))
            .files("files", ["a/mod.rs", "b/mod.rs"], |bytes| list(bytes.len() as u64, 0))
            .contender("first", |list| list[0]);
    asked.and(others).run()
}

fn bench(study: &str) -> ExitCode {
    let sum = |list: &Vec<u64>| list.iter().fold(0, |sum, &number| black_box(sum ^ number));
    let start = Bench::new("toy").sizes([4]);
    match study {
        "counted" => counted(),
        "named" => named(),
        "seeds" => (start.workload("new", list).workload("same", |n, _| list(n, 0)))
            .contender("constant", |list| (0..20).fold(list.len() as u64, |n, _| black_box(n)))
            .run(),
        "replaced" => (start.files("files", ["input"], |bytes| list(bytes.len() as u64, 0)))
            .contender("replaces", |_| u64::from(fs::write("input", "other bytes").is_ok()))
            .run(),
        "slow-queries" => (start.input(list))
            .queries(|_, seed| (std::thread::sleep(Duration::from_millis(1)), seed).1)
            .contender("first", |list, query| list[0] ^ query)
            .run(),
        "unlucky" => {
            let make =
                |n, seed: u64| if seed.is_multiple_of(5000) { panic!("unlucky") } else { n ^ seed };
            Bench::new("toy").sizes([4]).input(make).contender("same", |&number| number).run()
        }
        // Its calls are too slow for any but the checked inputs to be made before the rounds.
        "unlucky-early" => {
            let make = |n, seed| {
                if seed == Random::new(1, n, 5).any() { panic!("of {seed}") } else { seed }
            };
            let slow = |_: &u64| std::thread::sleep(Duration::from_millis(2));
            Bench::new("toy").sizes([4]).input(make).contender("slow", slow).run()
        }
        "unlucky-query" => (Bench::new("toy")
            .sizes([4])
            .input(|_, seed| seed)
            .queries(|_, seed| seed))
        .contender("picky", |input, query| assert!(query % 50 != 0, "of {input} and {query}"))
        .run(),
        "too-large" => (start.sizes([10u64.pow(12)]).input(list).contender("sum", sum)).run(),
        "too-many" => {
            let mut bench = Bench::new("toy").sizes(1..=200).input(list);
            for number in 0..26 {
                bench = bench.contender(&number.to_string(), move |_| number);
            }
            bench.run()
        }
        _ => unreachable!("there is no study {study}"),
    }
}

fn measured(folder: &Path, study: &str) -> String {
    cargo_bench(folder, study, "--rounds 1 --out out").fine()
}

fn counts(run: &Run, workload: &str, contender: &str) -> Counts {
    let mut points = run.points.iter();
    let point = points.find(|p| p.name.workload == workload && p.name.contender == contender);
    point.unwrap().counts.unwrap()
}

fn counts_are_means_above_the_input_and_without_countouts_own() {
    let here = tempfile::tempdir().unwrap();
    measured(here.path(), "counted");
    let [changes, builds, draws] =
        ["changes", "builds", "draws"].map(|study| load(&here.path().join("out").join(study)));
    let peaks = ["shrinks", "grows", "copies"].map(|c| counts(&changes, "default", c).peak_bytes);
    assert_eq!(peaks, [0, 8, 1_600_000].map(Some));
    for (contender, bytes, allocations) in
        [("nothing", 0, 0.0), ("clone", 800, 1.0), ("zeroed", 128 << 20, 1.0)]
    {
        let counts = counts(&builds, "build", contender);
        assert_eq!((counts.peak_bytes, counts.allocations), (Some(bytes), Some(allocations)));
    }
    assert!(builds.points.iter().all(|point| !point.is_skipped()));
    let Counts { allocations, steps, .. } = counts(&draws, "default", "sometimes");
    assert!(allocations == steps && (0.4..0.6).contains(&steps.unwrap()), "{steps:?}");
}

fn names_are_kept_apart() {
    let here = tempfile::tempdir().unwrap();
    for folder in ["a", "b"].map(|name| here.path().join(name)) {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("mod.rs"), "fn main() {}").unwrap();
    }
    measured(here.path(), "named");
    let runs = common::load_all(&here.path().join("out"));
    let workloads = |study: &str| {
        let run = runs.iter().find(|run| run.study.name == study).unwrap();
        Vec::from_iter(run.study.workloads.iter().map(|workload| workload.name.clone()))
    };
    assert_eq!(workloads("a*b"), ["p 0.1", "a:mod.rs", "b:mod.rs"]);
    assert_eq!(workloads("a+b")[5..8], ["non-default build", "my build step", "my default build"]);
}

fn only_an_input_that_ignores_its_seed_is_called_repeated() {
    let here = tempfile::tempdir().unwrap();
    measured(here.path(), "seeds");
    let run = load(&here.path().join("out/toy"));
    // On a slow machine, the second may be long enough to forget.
    let is_treated = run.points[1].is_repeated || run.settings.forgetting.is_some();
    assert!(!run.points[0].is_repeated && is_treated);
}

fn a_file_that_changes_during_the_run_stops_it_by_name() {
    let here = tempfile::tempdir().unwrap();
    fs::write(here.path().join("input"), "first bytes").unwrap();
    let stopped = cargo_bench(here.path(), "replaced", "--rounds 1");
    stopped.refused(1, "found other bytes than the run began with");
    stopped.refused(1, "toy/input");
}

fn slow_queries_are_few() {
    let here = tempfile::tempdir().unwrap();
    measured(here.path(), "slow-queries");
    let point = load(&here.path().join("out/toy")).points.remove(0);
    assert!(point.pool <= 64 && point.turns[0].calls < 10, "{point:?}");
    assert_ne!(point.no_time, Some(NoTime::SlowInput));
}

fn a_crash_on_an_input_that_was_not_checked_is_traced_to_it() {
    let here = tempfile::tempdir().unwrap();
    let stopped = cargo_bench(here.path(), "unlucky", "--rounds 12");
    stopped.refused(1, "making the input panicked");
    let (_, seed) = stopped.err.trim_end().split_once("with the seed ").unwrap();
    assert!(seed.parse::<u64>().unwrap().is_multiple_of(5000));
}

fn a_crash_comes_with_the_seeds_that_the_closures_got() {
    let here = tempfile::tempdir().unwrap();
    let said = |study| {
        let stopped = cargo_bench(here.path(), study, "--test");
        stopped.refused(1, "panicked");
        let (_, after) = stopped.err.trim_end().split_once(": of ").unwrap();
        let (got, place) =
            after.split_once("\n  on toy/default at N = 4, with the seed ").expect(after);
        (got.to_owned(), place.to_owned())
    };
    let (got, named) = said("unlucky-early");
    assert_eq!(named, got);
    let (got, named) = said("unlucky-query");
    assert_eq!(named, got.replace(" and", " for the input and") + " for the query");
}

fn a_profile_skips_what_a_run_does() {
    let here = tempfile::tempdir().unwrap();
    let profiled = cargo_bench(here.path(), "too-large", "--profile-time 0.01");
    assert_eq!(profiled.status, Some(0), "{profiled:?}");
    assert!(
        profiled.err.contains("sum/4: ") && profiled.err.contains("000: skipped"),
        "{profiled:?}"
    );
}

fn a_test_run_of_too_many_points_is_refused() {
    let here = tempfile::tempdir().unwrap();
    reply(&mut cargo_test(here.path(), "too-many", ""), b"").refused(2, "at most 5000 points");
}

fn a_test_harness_flags_are_accepted() {
    let here = tempfile::tempdir().unwrap();
    let words = "--exact toy/same/constant/4 --nocapture --list";
    assert_eq!(cargo_bench(here.path(), "seeds", words).fine(), "toy/same/constant/4\n");
    cargo_bench(here.path(), "seeds", "--exact toy/same").refused(2, "no point matches");
}

fn main() -> ExitCode {
    if let Ok(study) = std::env::var(OWN_STUDY) {
        return bench(&study);
    }
    let trials = common::trials![
        counts_are_means_above_the_input_and_without_countouts_own,
        names_are_kept_apart,
        only_an_input_that_ignores_its_seed_is_called_repeated,
        a_file_that_changes_during_the_run_stops_it_by_name,
        slow_queries_are_few,
        a_crash_on_an_input_that_was_not_checked_is_traced_to_it,
        a_crash_comes_with_the_seeds_that_the_closures_got,
        a_profile_skips_what_a_run_does,
        a_test_run_of_too_many_points_is_refused,
        a_test_harness_flags_are_accepted,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
