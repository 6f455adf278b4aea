//! Builds that take turns: a revision under a gate, and variants.

use countout_report::Comparison;
use countout_results::{CountKind, Gate, Ruling, Run};
use countout_study::Random;

use super::fake::{Call, Conditions, Fake, QUIET, Toy, seconds_passed, work};
use super::{LINEAR, entrant, timing};
use crate::measure::{Entrant, Observer, Options, measure_against, measure_variants};

const TWO_PERCENT: Gate = Gate { slower: Some(0.02), more: Vec::new(), allows_missing: false };

fn against(old: &Toy, new: &Toy, conditions: Conditions, gate: &Gate) -> (Run, Ruling, String) {
    let fakes = [old, new].map(|toy| Fake::new(toy, conditions));
    let [revision, ours] = [(&fakes[0], old), (&fakes[1], new)]
        .map(|(fake, toy)| entrant(fake, toy, Options::default()));
    let observer = Observer { progress: &mut |_| {}, keep: &mut |_| {} };
    let mut runs = measure_against(ours, &revision, gate, observer).unwrap();
    let decision = Comparison::within(&runs).decide(gate).unwrap();
    (runs.remove(0), decision.ruling, decision.sentence)
}

fn ruling(old: fn(Call), new: fn(Call), conditions: Conditions) -> (Run, Ruling, String) {
    against(&Toy::new(&[100_000], &[old]), &Toy::new(&[100_000], &[new]), conditions, &TWO_PERCENT)
}

/// Each process of a side is up to `SPREAD` percent slower than `WORK` percent, by its own luck.
fn lucky<const WORK: u64, const SPREAD: u32>(call: Call) {
    let luck = Random::new(WORK, SPREAD.into(), call.index >> 32).below(SPREAD + 1);
    work(call.size * (WORK + u64::from(luck)) / 100);
}

#[test]
fn a_small_change_is_decided_by_its_own_pairs() {
    let busy =
        Conditions { slowdown: |second| if second % 0.7 < 0.5 { 1.6 } else { 1.0 }, ..QUIET };
    for conditions in [QUIET, busy] {
        assert_eq!(ruling(LINEAR, lucky::<101, 0>, conditions).1, Ruling::Passed);
        let (_, failed, sentence) = ruling(LINEAR, lucky::<103, 0>, conditions);
        assert_eq!(
            (failed, &*sentence),
            (Ruling::Failed, "Failed: toy/inputs/0/100000 is slower by more than 2%.")
        );
    }
}

#[test]
fn a_gate_goes_on_until_it_can_tell_or_gives_no_verdict() {
    let (run, failed, _) = ruling(lucky::<100, 20>, lucky::<106, 20>, QUIET);
    assert!(failed == Ruling::Failed && run.settings.rounds > 16, "{}", run.settings.rounds);

    // This one is as much slower as is allowed, give or take less than the run can tell.
    let wild = |call: Call| _ = work(call.size * [40, 166][(call.index >> 33) as usize % 2] / 100);
    let (_, undecided, sentence) = ruling(LINEAR, wild, QUIET);
    assert!(undecided == Ruling::Undecided && !sentence.contains("Passed"), "{sentence}");
    assert!(seconds_passed() < 200.0);
}

#[test]
fn a_rare_slow_call_counts() {
    let flushing = |call: Call| _ = work(call.size * if call.earlier % 100 == 50 { 20 } else { 1 });
    assert_eq!(ruling(LINEAR, flushing, QUIET).1, Ruling::Failed);
}

#[test]
fn a_point_that_loses_its_figure_fails_by_name() {
    let (_, failed, sentence) =
        ruling(|_| _ = work(300_000_000), |_| _ = work(30_000_000_000), QUIET);
    assert!(
        failed == Ruling::Failed && sentence.contains("0/100000 is now too slow"),
        "{sentence}"
    );
    // Near the limit of a second, neither side is skipped by chance.
    let near = ruling(|_| _ = work(995_000_000), |_| _ = work(1_005_000_000), QUIET);
    assert_eq!(near.1, Ruling::Passed, "{}", near.2);

    let (old, new) = (Toy::new(&[100_000], &[LINEAR, LINEAR]), Toy::new(&[100_000], &[LINEAR]));
    assert!(against(&old, &new, QUIET, &TWO_PERCENT).2.contains("toy/inputs/1/100000 is gone"));
    let lenient = Gate { allows_missing: true, ..TWO_PERCENT };
    assert_eq!(against(&old, &new, QUIET, &lenient).1, Ruling::Passed);
    let other = Toy { digest: |_, index| index + 2, ..new };
    assert!(against(&old, &other, QUIET, &lenient).2.contains("0/100000 gives other answers"));
}

#[test]
fn a_variant_is_one_more_contender_whose_answers_must_agree() {
    let measure = |variant: &Toy| {
        let usual = Toy::new(&[100_000], &[LINEAR]);
        let fakes = [&usual, variant].map(|toy| Fake::new(toy, QUIET));
        let named = Entrant {
            name: Some("fast".into()),
            ..entrant(&fakes[1], variant, Options::default())
        };
        let observer = Observer { progress: &mut |_| {}, keep: &mut |_| {} };
        measure_variants(&entrant(&fakes[0], &usual, Options::default()), &[named], observer)
    };
    let run = measure(&Toy::new(&[100_000], &[lucky::<25, 0>])).unwrap().remove(0);
    let speedup = timing(&run, "0@fast", 100_000).speedup_over(&timing(&run, "0", 100_000));
    assert!(
        speedup.holds(4.0)
            && speedup.half_width() < 0.03
            && run.styles["0"] != run.styles["0@fast"]
    );
    let refusal = |toy| measure(&toy).unwrap_err().to_string();
    assert!(
        refusal(Toy { digest: |_, _| 7, ..Toy::new(&[100_000], &[LINEAR]) })
            .contains("fast gives other answers")
    );
    assert!(refusal(Toy::new(&[5], &[LINEAR])).contains("other studies, workloads or sizes"));
}

#[test]
fn counts_are_compared_over_the_same_inputs() {
    // The slower side has time to check fewer inputs, and an input's steps are its index.
    let (old, new) =
        (Toy::new(&[10_000_000], &[LINEAR]), Toy::new(&[10_000_000], &[lucky::<10, 0>]));
    let gate = Gate { more: vec![(CountKind::Steps, 0.0)], ..Gate::default() };
    let (run, ruling, _) = against(&old, &new, QUIET, &gate);
    assert_ne!(run.points[0].counts, run.against.unwrap().runs[0].points[0].counts);
    assert_eq!(ruling, Ruling::Passed);
}
