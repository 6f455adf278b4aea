//! The statistics, on made-up samples with known results.

mod made_up;

use countout_results::{Agreement, Diff, Estimate, Growth, Run, Summary, Verdict, assign_styles};
use countout_study::{Check, PointName, Study, Threshold};

fn cards(time: impl Fn(&str, f64) -> Option<f64>) -> Run {
    made_up::run(countout_cards::STUDY.outline(), |name| time(&name.contender, name.size as f64))
}

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N]) {
    let is_near =
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-4 * b.abs().max(1.0));
    assert!(is_near, "{actual:?} is not {expected:?}");
}

#[test]
fn a_time_is_the_mean_of_a_call() {
    let run = cards(|_, _| Some(250.0));
    let time = Summary::new(&run).get("deck", "queue", 10).unwrap().time;
    assert_near([time.value, time.lo, time.hi], [250.0, 250.0 / 1.04, 260.0]);
}

#[test]
fn fewer_best_times_give_a_wider_band() {
    let upper_end = |rounds| Estimate::from_bests(&vec![100.0; rounds]).unwrap().hi;
    let ends = [30, 9, 4, 1].map(upper_end);
    assert!(ends.is_sorted_by(|more, fewer| more < fewer), "{ends:?}");
    assert_near([ends[0], ends[3]], [102.0, 150.0]);
    assert_eq!(Estimate::from_bests(&[]), None);
}

#[test]
fn a_band_reaches_a_later_round_where_the_rounds_differ() {
    let upper_end = |rounds: u32| {
        let bests: Vec<f64> = (0..rounds).rev().map(|round| f64::from(100 + 10 * round)).collect();
        Estimate::from_bests(&bests).unwrap().hi
    };
    // The fourth best of 13, the fifth of 9, and the last of 4.
    assert_near([13, 9, 4].map(upper_end), [130.0, 140.0, 130.0]);
}

#[test]
fn a_speedups_band_joins_its_sides_in_quadrature() {
    let within =
        |value: f64, log: f64| Estimate { value, lo: value / log.exp(), hi: value * log.exp() };
    let speedup = within(10.0, 0.03).speedup_over(within(50.0, 0.04));
    assert_near(
        [speedup.value, speedup.lo, speedup.hi],
        [5.0, 5.0 / 0.05f64.exp(), 5.0 * 0.05f64.exp()],
    );
}

#[test]
fn a_crossover_is_bracketed_by_clear_wins() {
    // They are equal at 100, and 4% apart is still a tie.
    let run = cards(|contender, n| match contender {
        "stack-insert" => Some(n * n),
        "halving" => Some(104.0 * n),
        _ => None,
    });
    let summary = Summary::new(&run);
    let [crossover] = summary.crossovers("deck", "stack-insert", "halving")[..] else {
        panic!("not one")
    };
    assert_eq!((crossover.before.of.name(), crossover.before.of.size()), ("stack-insert", 50));
    assert_eq!((crossover.after.of.name(), crossover.after.of.size()), ("halving", 200));
    let lost_at: Vec<u64> =
        summary.losses("deck", "halving").iter().map(|loss| loss.of.size()).collect();
    assert_eq!(lost_at, [10, 20, 50]);
}

#[test]
fn growth_is_held_against_the_declared_complexity() {
    let run = cards(|contender, n| match contender {
        "stack-insert" | "halving" => Some(n * n / 100.0),
        "queue" => (n <= 200.0).then_some(n),
        _ => Some(2.0),
    });
    let summary = Summary::new(&run);
    let [stack, halving, formula] =
        ["stack-insert", "halving", "closed-form"].map(|c| summary.growth("deck", c).unwrap());
    assert_eq!((stack.from, stack.to), (100_000, 1_000_000));
    assert_near(
        [stack.slope, stack.declared, halving.declared, formula.slope],
        [2.0, 2.0, 1.0, 0.0],
    );
    // ln 1.04 over the root of the sizes' squared log distances from their mean.
    assert_near([stack.uncertainty], [0.02238]);
    assert_eq!([stack, halving, formula].map(|growth| growth.disagrees()), [false, true, false]);
    assert!(summary.growth("deck", "queue").is_none());
}

#[test]
fn other_figures_change_a_verdict() {
    let verdict = |seconds: Option<f64>| {
        let run = cards(|_, _| Some(seconds? * 1e9));
        Summary::new(&run).verdict(&run.study.claims[0])
    };
    let verdicts = [Some(10.0), Some(1.0), Some(2.02), None].map(verdict);
    assert_eq!(verdicts, [Verdict::Holds, Verdict::Fails, Verdict::TooClose, Verdict::NotMeasured]);
}

#[test]
fn a_failed_test_is_not_hidden_by_one_that_is_too_close_to_call() {
    let run = cards(|_, _| Some(2.02e9));
    let mut claim = run.study.claims[0].clone();
    let threshold = Some(Threshold::Below(1.0));
    claim.checks.push(Check { threshold, ..claim.checks[0].clone() });
    assert_eq!(Summary::new(&run).verdict(&claim), Verdict::Partly);
}

#[test]
fn a_band_of_noisy_rounds_is_lopsided_and_so_is_a_speedups() {
    let noisy = Estimate::from_bests(&[60.0, 120.0, 150.0]).unwrap();
    assert_near([noisy.lo, noisy.hi], [50.0, 150.0]);
    let speedup = noisy.speedup_over(Estimate::exact(600.0));
    assert_near([speedup.lo, speedup.value, speedup.hi], [4.0, 10.0, 12.0]);
}

#[test]
fn a_claim_can_hold_in_part() {
    let mut run = made_up::run(countout_balloons::STUDY.outline(), |_| Some(1.0));
    let verdict = |run: &Run| Summary::new(run).verdict(&run.study.claims[1]);
    // Equal steps, so the modulo saves nothing; few allocations, so its nodes fit.
    assert_eq!(verdict(&run), Verdict::Partly);
    for point in run.points.iter_mut().filter(|point| point.name.contender == "modulo-rotation") {
        point.counts.as_mut().unwrap().steps = Some(1.0);
    }
    assert_eq!(verdict(&run), Verdict::Holds);
}

#[test]
fn turns_that_are_not_calm_count_only_for_want_of_others() {
    let time = |busy: usize| {
        let mut run = cards(|_, _| Some(100.0));
        for turn in &mut run.points[0].turns[..busy] {
            (turn.witness_ns, turn.elapsed_ns) = (2000, vec![20_000_030; 3]);
        }
        let summary = Summary::new(&run);
        assert_eq!(summary.unfit(), None);
        summary.point(&run.points[0].name).unwrap().time
    };
    assert_near([time(14).value, time(17).value], [100.0, 200.0]);
    assert!(time(17).lo <= 100.0);
}

#[test]
fn a_diff_flags_what_left_its_band() {
    let old = cards(|_, n| Some(n));
    let mut new = cards(|contender, n| {
        Some(n * if (contender, n) == ("halving", 50.0) { 1.2 } else { 1.03 })
    });
    let diff = Diff::new(&Summary::new(&old), &Summary::new(&new));
    let times = diff.times.unwrap();
    let moved: Vec<&str> =
        times.iter().filter(|pair| pair.moved()).map(|pair| &*pair.label).collect();
    assert_eq!(moved, ["cards/deck/halving/50"]);
    let agreement = Agreement::of(&times).unwrap();
    assert_near(
        [agreement.new_in_old, agreement.nine_in_ten, agreement.half_widths[0]],
        [1.0 - 1.0 / times.len() as f64, 0.03, 0.04],
    );

    new = cards(|_, n| Some(3.0 * n));
    new.provenance.machine.cpu = "Another".into();
    let diff = Diff::new(&Summary::new(&old), &Summary::new(&new));
    assert!(diff.times.is_none());
    assert_eq!(Agreement::of(&diff.speedups).unwrap().moved, 0);
    assert_eq!(diff.provenance, [("CPU", "A made-up CPU".into(), "Another".into())]);
}

#[test]
fn a_floor_is_never_ranked() {
    let time = |name: &PointName| Some(if name.contender == "floor" { 1.0 } else { 9.0 });
    let run = made_up::run(countout_balloons::STUDY.outline(), time);
    let summary = Summary::new(&run);
    assert_eq!(summary.ranking("random", 10).len(), run.study.solvers().count());
    assert!(summary.speedups().iter().all(|speedup| speedup.is_tie()));
    assert!(summary.losses("random", "wide-tree").is_empty());
}

#[test]
fn styles_differ_within_a_study_even_past_the_palette() {
    let mut study = countout_cards::STUDY.outline();
    let template = study.contenders[2].clone();
    study.contenders.extend(
        (0..20).map(|i| countout_study::ContenderInfo { name: i.to_string(), ..template.clone() }),
    );
    let styles: Vec<_> = assign_styles(&[study]).into_values().collect();
    assert!(styles.iter().enumerate().all(|(index, style)| !styles[..index].contains(style)));
}

#[test]
fn a_slope_is_named_after_the_complexities_that_fit_it() {
    let fits = |slope, uncertainty| {
        let growth = Growth { from: 1000, to: 1_000_000, slope, uncertainty, declared: 0.0 };
        growth.fits().iter().map(ToString::to_string).collect::<Vec<String>>().join(" ")
    };
    let named = [0.0, 0.09, 0.5, 1.0, 1.1, 1.52, 2.0].map(|slope| fits(slope, 0.01));
    assert_eq!(named, ["O(1)", "O(log N)", "O(√N)", "O(N)", "O(N·log N)", "O(N·√N)", "O(N²)"]);
    assert_eq!([fits(1.05, 0.1), fits(2.5, 0.1)], ["O(N) O(N·log N)", ""]);
}

#[test]
fn builds_that_took_turns_are_compared_round_by_round() {
    let (old, mut new) = (cards(|_, _| Some(100.0)), cards(|_, _| Some(104.0)));
    let change = |new: &Run| {
        let [old, new] = [&old, new].map(|run| Summary::new(run).get("deck", "queue", 10).unwrap());
        old.over(new).ratio()
    };
    assert_near([change(&new).value, change(&new).lo], [1.04, 1.04 / 1.02]);
    new.provenance.date = "another day".into();
    assert!(change(&new).lo < 1.0);
}

#[test]
fn no_loss_crossover_or_claim_rests_on_a_repeated_input() {
    let mut run = cards(|contender, n| match contender {
        "stack-insert" => Some(n * n),
        "halving" => Some(100.0 * n),
        _ => None,
    });
    for point in run.points.iter_mut().filter(|point| point.name.contender == "stack-insert") {
        point.is_repeated = point.name.size < 100 || point.name.size == 500_000;
    }
    let summary = Summary::new(&run);
    assert!(summary.losses("deck", "halving").is_empty());
    assert!(summary.crossovers("deck", "stack-insert", "halving").is_empty());
    assert_eq!(summary.verdict(&run.study.claims[0]), Verdict::NotMeasured);
}
