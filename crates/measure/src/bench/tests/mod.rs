//! Whole runs on a fake clock, with work of known cost.

mod fake;

use countout_results::{Build, Estimate, NoTime, Run, Summary, Unfit};
use countout_study::{Benchmark, Study};

use super::{Options, Plan, Progress};
use fake::{Answering, Conditions, Fake, Plain, QUIET, TOY, Toy, seconds_passed};

fn only(filter: &str) -> Options {
    Options { filter: Some(filter.into()), ..Options::default() }
}

fn run_of(
    study: &'static dyn Benchmark,
    options: Options,
    conditions: Conditions,
    progress: &mut dyn FnMut(Progress),
) -> Run {
    let build = Build {
        package: None,
        version: String::new(),
        commit: String::new(),
        modified: false,
        rustc: String::new(),
        profile: String::new(),
        optimized: true,
        flags: "-Cllvm-args=-align-all-functions=6".into(),
    };
    let provenance = crate::provenance(build, "portable", 1, String::new());
    let mut plan = Plan::of(&[study], options).unwrap();
    plan.time_in(&["first".into(), "second".into()]);
    plan.measure_on(&Fake::new(study, conditions), &provenance, progress, &mut |_| {})
        .unwrap()
        .remove(0)
}

fn run(options: Options, conditions: Conditions) -> Run {
    run_of(TOY, options, conditions, &mut |_| {})
}

fn time(run: &Run, contender: &str, size: u64) -> Estimate {
    Summary::new(run).get("fixed", contender, size).unwrap().time
}

fn rounds(run: &Run) -> Vec<u32> {
    run.points[0].rounds.iter().map(|round| round.round).collect()
}

#[test]
fn known_costs_come_out_exactly_with_the_narrowest_band() {
    let run = run(only("fixed/(quadratic|linear)/(100|3000)$"), QUIET);
    // The first two go through criterion's order of calls, and the last is timed directly.
    for (contender, size, ns) in
        [("linear", 100, 1e2), ("quadratic", 100, 1e4), ("quadratic", 3000, 9e6)]
    {
        assert_eq!(
            time(&run, contender, size),
            Estimate { value: ns, lo: ns / 1.028, hi: ns * 1.028 }
        );
    }
    let first = &run.points[0].rounds[0];
    assert_eq!((first.passes, &first.elapsed_ns), (10, &vec![100_000; 10]), "warm-up is left out");
    assert_eq!(first.cpu_ns, first.elapsed_ns);
    assert_eq!(Summary::new(&run).unfit(), None);
}

#[test]
fn a_pools_time_and_k_are_the_means_over_its_inputs() {
    let run = run(only("drawn/by-k"), QUIET);
    assert_eq!(run.points.iter().map(|point| point.pool).collect::<Vec<_>>(), [400, 7, 4, 4]);
    for measured in Summary::new(&run).all() {
        let inputs =
            Toy.generate(1, measured.size() as u32, 1, &Vec::from_iter(0..measured.point.pool));
        let total: u64 = (0..inputs.count()).map(|input| inputs.shape(input).k.unwrap()).sum();
        let mean = total as f64 / inputs.count() as f64;
        assert!((measured.time.value - mean).abs() < 1e-6);
        assert_eq!(measured.point.shape.k, Some(mean.round() as u64));
    }
}

#[test]
fn a_quick_run_has_the_full_runs_pools() {
    let pools = |quick| {
        let points = run(Options { quick, ..only("drawn/linear") }, QUIET).points;
        points.into_iter().map(|point| point.pool).collect::<Vec<u64>>()
    };
    assert_eq!(pools(true), pools(false));
}

#[test]
fn only_slow_calls_past_the_limit_are_skipped() {
    let skipped = |quick| {
        let mut points = run(Options { quick, ..only("fixed") }, QUIET).points;
        points.retain(|point| point.rounds.is_empty());
        points.iter().map(|point| point.name.to_string()).collect::<Vec<String>>()
    };
    assert_eq!(skipped(false), ["fixed/quadratic/1000000"]);
    assert_eq!(skipped(true), ["fixed/quadratic/100000", "fixed/quadratic/1000000"]);
    let skips_everything =
        |filter| Plan::new(&[&Toy], only(filter)).unwrap().skips_everything(&[&Toy]);
    assert!(skips_everything("quadratic/1000000") && !skips_everything("/1000000"));
}

#[test]
fn a_point_that_has_settled_keeps_only_rounds_spread_over_the_run() {
    let run = run(only("fixed/linear/100$"), QUIET);
    assert_eq!(rounds(&run), [0, 1, 2, 3, 4, 6, 9, 11, 13, 16, 18, 20, 23, 25, 27]);
    assert_eq!(seconds_passed() as u64, 30, "a narrow run is spread over half a minute");
}

#[test]
fn a_point_that_disagrees_takes_every_round_and_gets_a_wider_band() {
    let slowdown = |_, round| 1.0 + 0.01 * f64::from(round % 15 * 2 + round / 15);
    let run = run(only("fixed/linear/100$"), Conditions { slowdown, ..QUIET });
    assert_eq!(rounds(&run), Vec::from_iter(0..30));
    // The lower quartile of 100, 101, … 129.
    assert_eq!((time(&run, "linear", 100).value, time(&run, "linear", 100).hi), (100.0, 107.25));
}

#[test]
fn a_slow_point_stops_when_its_time_is_spent() {
    // Ten seconds a call, among enough other points to leave it two.
    let sizes = Some((1..=40).chain([100_000]).collect());
    let run = run(Options { sizes, ..only("fixed/quadratic") }, QUIET);
    let slow: Vec<u32> = run.points[40].rounds.iter().map(|round| round.round).collect();
    assert_eq!(slow, [0, 13, 23]);
    assert_eq!(
        time(&run, "quadratic", 100_000),
        Estimate { value: 1e10, lo: 1e10 / 1.1, hi: 1e10 * 1.1 }
    );
}

#[test]
fn chosen_rounds_are_taken_and_are_short_only_if_too_few_to_cite() {
    let run = |rounds, filter| run(Options { rounds: Some(rounds), ..only(filter) }, QUIET);
    for (count, seconds, unfit) in [(13, 13, None), (12, 6, Some(Unfit::FewRounds))] {
        let run = run(count, "fixed/linear/100$");
        assert_eq!((rounds(&run).len(), seconds_passed() as u64), (count as usize, seconds));
        assert_eq!(Summary::new(&run).unfit(), unfit);
    }
    assert_eq!(rounds(&run(7, "fixed/quadratic/100000$")).len(), 7);
    // A pass of 10 s gets 13 rounds, or more if they fit in 60 s for every 30 that were asked for.
    for (asked, taken) in [(30, 13), (102, 20)] {
        assert_eq!(rounds(&run(asked, "fixed/quadratic/100000$")).len(), taken);
    }
    assert_eq!(rounds(&run(100, "fixed/linear/100$")).len(), 100);
    assert!(!Plan::new(&[&Toy], Options { rounds: Some(30), ..only("") }).unwrap().is_standard());
}

#[test]
fn a_coarse_clock_gets_longer_samples_or_else_only_a_bound() {
    let with_tick = |tick_ns| run(only("fixed/by-k/100$"), Conditions { tick_ns, ..QUIET });
    for tick_ns in [42, 100, 1000] {
        let run = with_tick(tick_ns);
        let mut samples = run.points[0].rounds.iter().flat_map(|round| &round.elapsed_ns);
        assert!(samples.all(|&ns| ns >= 1000 * tick_ns) && run.settings.tick_ns == Some(tick_ns));
        assert!((time(&run, "by-k", 100).value - 1.0).abs() <= 0.001);
    }
    let run = with_tick(1_000_000);
    let bound = run.upper_bound_ns(&run.points[0]).unwrap();
    assert!((1.0..3.0).contains(&bound) && Summary::new(&run).all().count() == 0, "{bound}");
}

#[test]
fn a_first_call_is_reported_apart_and_decides_nothing() {
    for quick in [false, true] {
        let options = Options { quick, ..only("fixed/linear") };
        let run = run_of(
            &Plain,
            options,
            Conditions { first_call_ns: 1_500_000_000, ..QUIET },
            &mut |_| {},
        );
        for point in &run.points {
            assert_eq!(time(&run, "linear", point.name.size).value, point.name.size as f64);
            assert_eq!(point.first_call_ns, Some(1_500_000_000 + point.name.size));
        }
    }
    assert_eq!(run(only("fixed/linear/100$"), QUIET).points[0].first_call_ns, None);
}

#[test]
fn a_short_slow_phase_is_harmless_and_a_long_one_needs_more_rounds() {
    let phase = |rounds, slowdown| {
        let run =
            run(Options { rounds, ..only("fixed/linear/100$") }, Conditions { slowdown, ..QUIET });
        (time(&run, "linear", 100), Summary::new(&run).unfit())
    };
    let exact = Estimate { value: 100.0, lo: 100.0 / 1.028, hi: 100.0 * 1.028 };
    assert_eq!(phase(None, |second, _| if second < 10.0 { 1.6 } else { 1.0 }), (exact, None));
    let long = |second, _| if second < 26.0 { 1.6 } else { 1.0 };
    let (time, unfit) = phase(None, long);
    assert_eq!((time.value, time.lo, unfit), (100.0, 100.0 / 1.2, Some(Unfit::Noisy)));
    assert!(time.hi >= 160.0);
    assert_eq!(phase(Some(60), long), (exact, None));
}

#[test]
fn a_narrow_round_finds_the_quiet_moment_in_its_second() {
    let slowdown = |second: f64, _| if (0.4..0.5).contains(&second.fract()) { 1.0 } else { 1.6 };
    let run = run(only("fixed/linear/100$"), Conditions { slowdown, job_ns: 100_000_000, ..QUIET });
    assert_eq!((time(&run, "linear", 100).hi, Summary::new(&run).unfit()), (100.0 * 1.028, None));
}

#[test]
fn on_a_drifting_machine_the_next_run_is_in_the_band_or_the_mark_is_lost() {
    let timed = |slowdown| {
        let run = run(only("fixed/linear/3000$"), Conditions { slowdown, ..QUIET });
        (time(&run, "linear", 3000), Summary::new(&run).unfit())
    };
    let first = timed(|second, _| 1.0 + 0.0009 * second);
    let next = timed(|second, _| 1.0 + 0.0009 * (second + 30.0));
    assert!(
        first.1.is_none() && next.0.value > 1.025 * first.0.value && next.0.value <= first.0.hi
    );
    assert_eq!(timed(|second, _| 1.0 + 0.005 * second).1, Some(Unfit::Noisy));

    // A slow half leaves the best time sure, and the band covers a rerun that is slow throughout.
    let (time, unfit) = timed(|_, round| if round < 15 { 1.0 } else { 1.04 });
    assert!(unfit.is_none() && time.value == 3000.0 && time.hi > 1.04 * time.value);
    // One lucky round does not.
    assert_eq!(timed(|_, round| if round == 0 { 1.0 } else { 1.04 }).1, Some(Unfit::Noisy));
}

#[test]
fn one_layout_gets_a_wider_allowance() {
    let mut run = run(only("fixed/linear/100$"), QUIET);
    assert_eq!(run.settings.layouts, Some(2));
    run.settings.layouts = Some(1);
    assert_eq!(time(&run, "linear", 100).hi, 106.0);
}

#[test]
fn preemption_marks_the_run_only_if_it_reaches_a_figure() {
    let busy = Conditions { time_slice_ns: Some(3_000_000), ..QUIET };
    let short = run(only("fixed/(quadratic|linear)/100$"), busy);
    assert_eq!((time(&short, "quadratic", 100).value, Summary::new(&short).unfit()), (1e4, None));

    let long = run(only("fixed/(quadratic|linear)/3000$"), busy);
    let first = &long.points[0].rounds[0];
    assert_eq!((first.elapsed_ns[0], first.cpu_ns[0]), (27_000_000, 9_000_000));
    let [doubt] = &Summary::new(&long).doubts()[..] else { panic!("not one doubt") };
    assert_eq!(doubt.cause, "a busy machine");
    assert!(doubt.advice.contains("fixed/quadratic/3000") && doubt.advice.contains("67%"));
}

#[test]
fn work_that_waits_gets_its_wall_time_and_is_not_taken_for_preempted() {
    let run = run(only("fixed/sleeper/1000000"), QUIET);
    assert_eq!((time(&run, "sleeper", 1_000_000).value, Summary::new(&run).unfit()), (1e6, None));
}

#[test]
fn without_a_count_of_waits_nothing_is_taken_for_preempted() {
    let run = run(only("fixed/sleeper/1000000"), Conditions { counts_waits: false, ..QUIET });
    assert_eq!((time(&run, "sleeper", 1_000_000).value, Summary::new(&run).unfit()), (1e6, None));
    assert!(run.points[0].rounds.iter().all(|round| round.cpu_ns.is_empty()));
}

#[test]
fn page_faults_are_marked_where_they_are_a_notable_part_of_the_time() {
    let page_faults = |ns| match ns {
        100_000 => 1,
        1_000_000 => 500,
        _ => 0,
    };
    let run = run(only("fixed/linear"), Conditions { page_faults, ..QUIET });
    let marked = run.points.iter().map(|point| point.includes_page_faults());
    assert_eq!(Vec::from_iter(marked), [false, false, false, true]);
}

#[test]
fn the_predicted_length_is_near_the_real_one() {
    let mut first_total = None;
    run_of(TOY, only("fixed"), QUIET, &mut |progress| {
        if let Progress::Timing { total, .. } = progress {
            first_total.get_or_insert((seconds_passed(), total));
        }
    });
    let (began, total) = first_total.unwrap();
    let real = seconds_passed() - began;
    assert!((0.5..2.0).contains(&(total / real)), "{total} s predicted, {real} s taken");
}

#[test]
fn without_estimates_a_quadratic_contender_stops_early_and_a_linear_one_goes_on() {
    let plan = Plan::of(&[&Plain], only("drawn/(quadratic|linear)")).unwrap();
    let tallies = plan.check(&Fake::new(&Plain, QUIET), &mut |_| {}).unwrap();
    let skipped = tallies.iter().filter(|tally| tally.checked.is_none());
    let skipped: Vec<String> = skipped.map(|tally| tally.planned.name.to_string()).collect();
    assert_eq!(skipped, ["drawn/quadratic/100000", "drawn/quadratic/1000000"]);
    assert!(seconds_passed() < 1.0, "the call of ten seconds was tried");
    let pools: Vec<u64> = tallies.iter().map(|tally| tally.case.pool).step_by(2).collect();
    assert_eq!(pools, [400, 4, 4, 4], "a pass takes at most 50 ms");
}

#[test]
fn an_empty_call_gets_no_time_unless_its_answers_show_work() {
    // `by-k` takes 1 ns on this workload, and `linear` takes N.
    let no_times = |digests: fn(u64) -> u64| {
        let study = Box::leak(Box::new(Answering(digests)));
        let run = run_of(study, only("fixed/(by-k|linear)/(100|3000)$"), QUIET, &mut |_| {});
        Vec::from_iter(run.points.iter().map(|point| point.no_time))
    };
    let away = Some(NoTime::OptimizedAway);
    assert_eq!([no_times(|_| 0), no_times(|_| 7)], [[away, None, away, None]; 2]);
    assert_eq!(no_times(|size| size), [None; 4]);
}
