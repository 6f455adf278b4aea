//! On a quiet machine, a figure is what a caller would see.

use std::cell::Cell;
use std::collections::BTreeSet;

use countout_results::{NoTime, Run};
use countout_study::{BLOCK, Random, Variety};

use super::fake::{
    Call, Conditions, QUIET, Toy, fault, inputs_by_turn, seconds_passed, sleep, work,
};
use super::{LINEAR, Options, assert_within, run, run_on, run_with, time};
use crate::benchmark::Needs;

fn no_times(run: &Run) -> Vec<Option<NoTime>> {
    run.points.iter().map(|point| point.no_time).collect()
}

#[test]
fn known_costs_come_out_exactly_without_the_clock_or_the_making() {
    let sizes = [3, 3000, 9_000_000, 300_000_000];
    let run = run(&Toy::new(&sizes, &[LINEAR]));
    for size in sizes {
        assert_within(1e-9, time(&run, "0", size).value, size as f64);
        assert_within(1e-9, time(&run, "0", size).hi, size as f64 * 1.025);
    }
    assert_eq!((run.settings.rounds, run.doubts().pop()), (16, None));
}

#[test]
fn a_contenders_own_slow_calls_count() {
    let flushes = |call: Call| _ = work(if call.earlier % 6554 == 6553 { 1_000_000 } else { 7 });
    let is_unlucky =
        |call: Call| _ = work(1 + u64::from(Random::new(0, 0, call.index).below(200_000)));
    let run = run(&Toy::new(&[10], &[flushes, is_unlucky]));
    // A turn holds a whole number of flushes, and only some tens of them.
    assert_within(0.05, time(&run, "0", 10).value, 7.0 + 1e6 / 6554.0);
    assert_within(0.03, time(&run, "1", 10).value, 100_000.0);
}

#[test]
fn calls_that_get_slower_have_no_time_at_any_size() {
    let grows = |call: Call| _ = work(call.size * (1 + call.earlier));
    let run = run(&Toy::new(&[10, 20_000_000], &[grows, LINEAR]));
    assert_eq!(no_times(&run), [Some(NoTime::Slowing), None, Some(NoTime::Slowing), None]);
}

#[test]
fn no_input_comes_twice_and_only_the_contenders_of_a_round_share_theirs() {
    run(&Toy::new(&[1_000_000], &[LINEAR, |call| _ = work(8 * call.size)]));
    let mut firsts = BTreeSet::new();
    for (round, _, mut inputs) in inputs_by_turn() {
        // The others are checked or warm up.
        inputs.retain(|index| index / BLOCK % 2 == 1);
        let first = inputs[0];
        assert!(inputs.len() > 3 && inputs.iter().copied().eq(first..first + inputs.len() as u64));
        firsts.insert((first, round));
    }
    assert_eq!(firsts.len(), 16);
    assert_eq!(BTreeSet::from_iter(firsts.iter().map(|(first, _)| first)).len(), 16);
}

#[test]
fn an_input_that_cannot_be_new_is_forgotten_unless_the_call_is_too_short() {
    let learns = |call: Call| _ = work(call.size * if call.is_forgotten { 10 } else { 1 });
    let fixed = Toy { variety: Variety::One, ..Toy::new(&[50, 500, 5000], &[learns]) };
    let ignores_the_seed = Toy { digest: |_, _| 7, ..Toy::new(&[50, 500, 5000], &[learns]) };
    let slow_to_make =
        Toy { make: |_| _ = work(50_000_000), ..Toy::new(&[50, 500, 5000], &[learns]) };
    for toy in [fixed, ignores_the_seed, slow_to_make] {
        let run = run(&toy);
        assert_within(0.01, time(&run, "0", 5000).value, 50_000.0);
        assert_within(0.01, time(&run, "0", 500).value, 5000.0);
        assert!(run.points.iter().map(|point| point.is_repeated).eq([true, false, false]));
    }
}

#[test]
fn warming_up_teaches_the_cpu_nothing() {
    thread_local!(static LESSONS: Cell<u64> = const { Cell::new(0) });
    let learns_for_good = |call: Call| {
        let before = if call.earlier == 0 { 0 } else { LESSONS.get() };
        LESSONS.set(before + u64::from(!call.is_forgotten));
        work(if LESSONS.get() > 10 { 5000 } else { 50_000 });
    };
    let run = run(&Toy { variety: Variety::One, ..Toy::new(&[10], &[learns_for_good]) });
    assert_within(0.01, time(&run, "0", 10).value, 50_000.0);
}

#[test]
fn drawn_inputs_have_the_right_mean_in_every_turn() {
    let by_k = |call: Call| {
        let k = Random::new(5, call.size, call.index).stratified(call.size as u32) + 1;
        work(100 * u64::from(k));
    };
    let run =
        run(&Toy { variety: Variety::Stratified, ..Toy::new(&[10, 1000, 1_000_000], &[by_k]) });
    for point in &run.points {
        for turn in &point.turns {
            assert_within(1e-9, turn.call_ns(), 50.0 * (point.name.size + 1) as f64);
        }
    }
}

#[test]
fn a_quick_change_to_a_large_input_gets_a_bound_and_no_growth() {
    let push = |bytes| {
        let needs = Needs { may_reuse: false, input_bytes: bytes, ..Needs::default() };
        run(&Toy {
            needs,
            digest: |_, _| 0,
            make: |_| _ = work(20_000),
            ..Toy::new(&[1], &[LINEAR])
        })
    };
    assert_within(1e-9, time(&push(80), "0", 1).value, 1.0);
    let large = push(800_000);
    assert_eq!(large.upper_bound_ns(&large.points[0]), Some(21.0));
}

#[test]
fn a_coarse_clocks_rounding_averages_out() {
    for tick_ns in [42, 100, 1000] {
        let run = run_on(&Toy::new(&[7, 3001], &[LINEAR]), Conditions { tick_ns, ..QUIET });
        assert_within(0.02, time(&run, "0", 7).value, 7.0);
        assert_within(0.02, time(&run, "0", 3001).value, 3001.0);
    }
}

#[test]
fn a_first_call_is_reported_apart_and_decides_nothing() {
    let lazy = |call: Call| _ = work(call.size + if call.earlier == 0 { 1_500_000_000 } else { 0 });
    for quick in [false, true] {
        let options = Options { quick, ..Options::default() };
        let run = run_with(&Toy::new(&[100, 3_000_000], &[lazy]), options, QUIET, &mut |_| {});
        for point in &run.points {
            assert_within(1e-9, time(&run, "0", point.name.size).value, point.name.size as f64);
            assert!(point.first_call_ns > Some(1_500_000_000));
        }
    }
    assert_eq!(run(&Toy::new(&[100], &[LINEAR])).points[0].first_call_ns, None);
}

#[test]
fn work_that_waits_gets_its_wall_time() {
    let run = run(&Toy::new(&[1_000_000], &[|call| sleep(call.size)]));
    assert_eq!((time(&run, "0", 1_000_000).value, run.doubts().pop()), (1e6, None));
}

#[test]
fn only_the_calls_own_page_faults_are_counted() {
    let faults = |call: Call| {
        fault(call.size / 1000);
        work(call.size);
    };
    let make = |_| {
        fault(50);
        work(500);
    };
    let run = run(&Toy { make, ..Toy::new(&[500, 30_000], &[faults]) });
    let figures =
        Vec::from_iter(run.timings().into_iter().flatten().map(|measured| measured.page_faults));
    assert_eq!(figures, [Some(0.0), Some(30.0)]);
}

#[test]
fn steps_are_a_mean_over_the_checked_inputs() {
    let point = run(&Toy::new(&[10_000], &[LINEAR])).points.remove(0);
    assert_eq!((point.pool, point.counts.unwrap().steps), (64, Some(31.5)));
}

#[test]
fn a_quadratic_contender_stops_early_and_a_linear_one_goes_on() {
    let quadratic = |call: Call| _ = work(call.size * call.size);
    let toy = Toy::new(&[100, 3000, 100_000], &[quadratic, LINEAR]);
    let run = run_with(&toy, Options { quick: true, ..Options::default() }, QUIET, &mut |_| {});
    assert_eq!(no_times(&run), [None, None, None, None, Some(NoTime::SlowCall), None]);
    assert!(seconds_passed() < 5.0, "the call of ten seconds was tried");
}

#[test]
fn an_empty_call_gets_no_time_unless_its_answers_show_work() {
    let no_times = |digest| {
        let toy = Toy { digest, ..Toy::new(&[100, 3000], &[|_| _ = work(1), |_| _ = work(2)]) };
        no_times(&run(&toy))
    };
    let away = Some(NoTime::OptimizedAway);
    assert_eq!([no_times(|_, _| 0), no_times(|_, _| 7)], [[away, None, away, None]; 2]);
    assert_eq!(no_times(|size, _| size), [None; 4]);
}

#[test]
fn a_time_that_does_not_grow_with_the_bytes_gives_an_answer_and_no_throughput() {
    let toy = Toy { counts_bytes: true, ..Toy::new(&[100, 3000], &[|_| _ = work(30), LINEAR]) };
    let answers = Vec::from_iter(run(&toy).points.into_iter().map(|point| point.early_answer));
    assert_eq!(answers, [Some("Err".into()), None, Some("Err".into()), None]);
}
