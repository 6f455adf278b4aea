//! Which turns count on a busy machine, and how long a run goes on.

use countout_results::{Doubt, Run};

use super::fake::{Call, Conditions, QUIET, Toy, seconds_passed, work};
use super::{LINEAR, Options, Plan, Progress, assert_within, run, run_on, run_with, time};

fn rounds(run: &Run, point: usize) -> Vec<u32> {
    run.points[point].turns.iter().map(|turn| turn.round).collect()
}

#[test]
fn a_busy_machine_gives_the_quiet_time_by_going_on() {
    let phases = |second: f64| if second as u64 % 5 < 3 { 0.5 } else { 0.0 };
    let slowed =
        Conditions { slowdown: |second| if second as u64 % 5 < 3 { 1.6 } else { 1.0 }, ..QUIET };
    for conditions in [slowed, Conditions { preempted: phases, ..QUIET }] {
        let run = run_on(&Toy::new(&[3000], &[LINEAR]), conditions);
        assert_within(0.005, time(&run, "0", 3000).value, 3000.0);
        assert_eq!(
            (run.timings().into_iter().flatten().next().unwrap().rounds, run.doubts().pop()),
            (12, None)
        );
        assert!(time(&run, "0", 3000).half_width() > 0.05, "a busy host may run a lower clock");
        assert!((25..35).contains(&run.settings.rounds), "{}", run.settings.rounds);
    }
}

#[test]
fn a_run_that_finds_no_calm_stops_and_loses_its_mark_but_not_its_band() {
    // Only the waits between the turns see the calm.
    let slowdown = |second: f64| if (0.5..0.6).contains(&second.fract()) { 1.0 } else { 1.6 };
    let run = run_on(&Toy::new(&[3000], &[LINEAR]), Conditions { slowdown, ..QUIET });
    assert_eq!((run.settings.rounds, run.doubts().pop()), (48, Some(Doubt::Noisy)));
    assert!(time(&run, "0", 3000).lo <= 3000.0);
}

#[test]
fn one_point_with_a_wide_band_leaves_the_mark_to_the_rest() {
    let erratic = |call: Call| _ = work(call.size * (1 + (call.index >> 33) % 5));
    let run = run(&Toy::new(&[3000], &[LINEAR, erratic]));
    assert!(time(&run, "1", 3000).half_width() > 0.2 && time(&run, "0", 3000).half_width() < 0.03);
    assert_eq!(run.doubts().pop(), None);
}

#[test]
fn what_moves_both_sides_of_a_round_leaves_a_speedup_sure() {
    fn by_round(call: Call) -> u64 {
        call.size * (1 + (call.index >> 33) % 5)
    }
    let run = run(&Toy::new(
        &[3000],
        &[|call| _ = work(by_round(call)), |call| _ = work(by_round(call) * 11 / 10)],
    ));
    let [less, more] = ["0", "1"].map(|name| super::timing(&run, name, 3000));
    assert!(less.time.ties_with(more.time));
    assert_within(1e-6, less.speedup_over(&more).lo, 1.1 / 1.02);
}

#[test]
fn a_slow_point_gets_a_few_rounds_from_all_over_the_run() {
    let sizes = Vec::from_iter((1..=40).map(|size| size * 1000).chain([900_000_000]));
    let run = run(&Toy::new(&sizes, &[LINEAR]));
    assert_eq!((rounds(&run, 0).len(), rounds(&run, 40)), (16, vec![0, 8, 13]));
}

#[test]
fn chosen_rounds_are_taken_and_are_short_only_if_too_few_to_cite() {
    let run = |rounds, size| {
        let options = Options { rounds: Some(rounds), ..Options::default() };
        let slowdown = |second: f64| if (3.0..6.0).contains(&second) { 1.6 } else { 1.0 };
        run_with(
            &Toy::new(&[size], &[LINEAR]),
            options,
            Conditions { slowdown, ..QUIET },
            &mut |_| {},
        )
    };
    for (count, seconds, unfit) in [(13, 13, None), (12, 0, Some(Doubt::FewRounds))] {
        let run = run(count, 3000);
        assert_eq!((rounds(&run, 0).len(), seconds_passed() as u64), (count as usize, seconds));
        assert_eq!(run.doubts().pop(), unfit);
    }
    let options = Options { rounds: Some(16), ..Options::default() };
    assert!(!Plan::new(&[&Toy::new(&[1], &[LINEAR])], options).unwrap().is_standard());
}

#[test]
fn one_layout_gets_a_wider_band() {
    let mut run = run(&Toy::new(&[3000], &[LINEAR]));
    assert_eq!(run.settings.layouts, Some(16));
    run.settings.layouts = Some(1);
    assert_within(0.002, time(&run, "0", 3000).hi, 3180.0);
}

#[test]
fn the_predicted_length_is_near_the_real_one() {
    let (toy, mut first_total) =
        (Toy::new(&[100, 100_000, 30_000_000, 900_000_000], &[LINEAR; 3]), None);
    run_with(&toy, Options::default(), QUIET, &mut |progress| {
        if let Progress::Timing { total, .. } = progress {
            first_total.get_or_insert((seconds_passed(), total));
        }
    });
    let (began, total) = first_total.unwrap();
    assert_within(0.2, total, seconds_passed() - began);
}
