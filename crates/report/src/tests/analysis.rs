//! Crossovers, growth and verdicts, on made-up samples with known results.

use countout_results::{Judged, Run};
use countout_study::{Check, Claim, Metric, Outcome, PointName, Study, Threshold};

use super::{java, made_up, owning};
use crate::analysis::{Growth, Verdict};
use crate::rows::{Contents, Dataset, StudyView};

fn cards(time: impl Fn(&str, f64) -> Option<f64>) -> Run {
    made_up::run(countout_cards::STUDY.outline(), |name| time(&name.contender, name.size as f64))
}

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N]) {
    let is_near =
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-4 * b.abs().max(1.0));
    assert!(is_near, "{actual:?} is not {expected:?}");
}

fn verdicts(run: &Run, judged: Option<Judged>, claim: &Claim) -> [Verdict; 2] {
    let mut contents = Contents::of_runs([run]);
    contents.judged.extend(judged.map(|judged| ("java".into(), judged)));
    StudyView::all(&Dataset::of(&contents))[0].verdicts(claim).map(|(_, verdict)| verdict)
}

fn verdict_in_rust(run: &Run, claim: &Claim) -> Verdict {
    verdicts(run, None, claim)[0]
}

#[test]
fn a_crossover_is_bracketed_by_clear_wins() {
    // They are equal at 100, and 4% apart is still a tie.
    let run = cards(|contender, n| match contender {
        "stack-insert" => Some(n * n),
        "halving" => Some(104.0 * n),
        _ => None,
    });
    let contents = owning([run]);
    let dataset = Dataset::of(&contents);
    let study = &dataset.studies[0];
    let [crossover] = study.crossovers("deck", "stack-insert", "halving")[..] else {
        panic!("not one")
    };
    assert_eq!((crossover[0].name(), crossover[0].size()), ("stack-insert", 50));
    assert_eq!((crossover[1].name(), crossover[1].size()), ("halving", 200));
    let lost_at: Vec<u64> =
        study.losses("deck", "halving").iter().map(|loss| loss.size()).collect();
    assert_eq!(lost_at, [10, 20, 50]);
}

#[test]
fn growth_is_held_against_the_declared_complexity() {
    let run = cards(|contender, n| match contender {
        "stack-insert" | "halving" => Some(n * n / 100.0),
        "queue" => (n <= 100.0).then_some(n),
        _ => Some(2.0),
    });
    let contents = owning([run]);
    let dataset = Dataset::of(&contents);
    let study = &dataset.studies[0];
    let [stack, halving, formula] = ["stack-insert", "halving", "closed-form"]
        .map(|c| Growth::of(study.find("deck", c).unwrap()).unwrap());
    assert_eq!((stack.from, stack.to), (100_000, 1_000_000));
    assert_near(
        [stack.slope, stack.declared, halving.declared, formula.slope],
        [2.0, 2.0, 1.0, 0.0],
    );
    // ln 1.04 over the root of the sizes' squared log distances from their mean.
    assert_near([stack.uncertainty], [0.02238]);
    assert_eq!([stack, halving, formula].map(|growth| growth.disagrees()), [false, true, false]);
    assert!(Growth::of(study.find("deck", "queue").unwrap()).is_none());
}

#[test]
fn other_figures_change_a_verdict() {
    let verdict = |seconds: Option<f64>| {
        let run = cards(|_, _| Some(seconds? * 1e9));
        verdict_in_rust(&run, &run.study.claims[0])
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
    assert_eq!(verdict_in_rust(&run, &claim), Verdict::Partly);
}

#[test]
fn a_claim_can_hold_in_part() {
    let run = cards(|contender, _| Some(if contender == "halving" { 1.0 } else { 10.0 }));
    let mut claim = run.study.claims[1].clone();
    claim.checks.clear();
    assert_eq!(verdict_in_rust(&run, &claim), Verdict::DoesNotApply);
    let time = |contender| Metric::Time.of(contender, "deck", 1000);
    let claim = claim.check("Quick", time("halving"), Threshold::Below(5.0));
    assert_eq!(verdict_in_rust(&run, &claim), Verdict::Holds);
    let claim = claim.check("Quick too", time("queue"), Threshold::Below(5.0));
    assert_eq!(verdict_in_rust(&run, &claim), Verdict::Partly);
}

#[test]
fn a_floor_is_never_ranked() {
    let time = |name: &PointName| Some(if name.contender == "floor" { 1.0 } else { 9.0 });
    let run = made_up::run(countout_balloons::STUDY.outline(), time);
    let contents = Contents::of_runs([&run]);
    let dataset = Dataset::of(&contents);
    let study = &dataset.studies[0];
    assert_eq!(study.ranking("random", 10).len(), run.study.solvers().count());
    assert!(study.speedups().iter().all(|speedup| speedup.has_no_winner()));
    assert!(study.losses("random", "wide-tree").is_empty());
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
    let contents = Contents::of_runs([&run]);
    let dataset = Dataset::of(&contents);
    let study = &dataset.studies[0];
    assert!(study.losses("deck", "halving").is_empty());
    assert!(study.crossovers("deck", "stack-insert", "halving").is_empty());
    assert_eq!(verdict_in_rust(&run, &run.study.claims[0]), Verdict::NotMeasured);
}

#[test]
fn a_judged_run_decides_a_claim_in_java() {
    let run = cards(|_, _| Some(1.0));
    let verdict = |judged| verdicts(&run, judged, &run.study.claims[0])[1];
    let mut mended = java();
    let last = mended.program.points.last_mut().unwrap();
    (last.size, last.outcome) = (mended.limit.max_n, Outcome::Accepted);
    assert_eq!(
        [Some(java()), None, Some(mended)].map(verdict),
        [Verdict::Holds, Verdict::NotMeasured, Verdict::Fails]
    );
}
