//! The statistics, on made-up samples with known results.

mod made_up;

use countout_results::{Cache, Estimate, Run, Timing, assign_styles};
use countout_study::{PointName, Study};

fn cards(time: impl Fn(&str, f64) -> Option<f64>) -> Run {
    made_up::run(countout_cards::STUDY.outline(), |name| time(&name.contender, name.size as f64))
}

fn first_timing(run: &Run) -> Timing {
    run.timings().remove(0).unwrap()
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
    let time = first_timing(&run).time;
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
fn a_band_of_noisy_rounds_is_lopsided_and_so_is_a_speedups() {
    let noisy = Estimate::from_bests(&[60.0, 120.0, 150.0]).unwrap();
    assert_near([noisy.lo, noisy.hi], [50.0, 150.0]);
    let speedup = noisy.speedup_over(Estimate::exact(600.0));
    assert_near([speedup.lo, speedup.value, speedup.hi], [4.0, 10.0, 12.0]);
}

#[test]
fn turns_that_are_not_calm_count_only_for_want_of_others() {
    let time = |busy: usize| {
        let mut run = cards(|_, _| Some(100.0));
        for turn in &mut run.points[0].turns[..busy] {
            (turn.witness_ns, turn.elapsed_ns) = (2000, vec![20_000_030; 3]);
        }
        assert_eq!(run.doubts(), []);
        first_timing(&run).time
    };
    assert_near([time(14).value, time(17).value], [100.0, 200.0]);
    assert!(time(17).lo <= 100.0);
}

#[test]
fn a_busy_run_widens_the_bands_of_its_calm_points() {
    let mut run = cards(|_, _| Some(100.0));
    let half = run.points.len() / 2;
    let later_turns = run.points[half..].iter_mut().flat_map(|point| &mut point.turns);
    later_turns.for_each(|turn| turn.witness_ns = 2000);
    let timings = Vec::from_iter(run.timings().into_iter().flatten());
    let speedup = timings[0].speedup_over(&timings[1]);
    let upper_end = |when_calm: f64| 1.0 + when_calm.hypot(0.05);
    assert_near([timings[0].time.hi / 100.0, speedup.hi], [0.04, 0.04847].map(upper_end));
}

#[test]
fn a_busy_run_widens_the_band_of_large_data_more() {
    let mut run = cards(|_, _| Some(100.0));
    run.provenance.machine.caches = vec![Cache { level: 2, bytes: 512 << 10 }];
    let calm = run.clone();
    for point in &mut run.points {
        point.turns[1..].iter_mut().step_by(2).for_each(|turn| turn.witness_ns = 2000);
    }
    let half_width = |run: &Run, contender, size| {
        let name = PointName::new("deck", contender, size);
        let position = run.points.iter().position(|point| point.name == name).unwrap();
        run.timings().remove(position).unwrap().time.half_width()
    };
    let busy_share = 1.0 - run.calm_share().unwrap();
    let small = half_width(&run, "queue", 1000);
    let extra = (half_width(&run, "queue", 1_000_000).powi(2) - small.powi(2)).sqrt();
    assert!(busy_share > 0.3);
    assert_near([extra], [busy_share * (0.3f64.powi(2) - 0.1f64.powi(2)).sqrt()]);
    assert_near([half_width(&run, "closed-form", 1_000_000)], [small]);
    assert_near([half_width(&calm, "queue", 1_000_000)], [half_width(&calm, "queue", 1000)]);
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
fn builds_that_took_turns_are_compared_round_by_round() {
    let (old, mut new) = (cards(|_, _| Some(100.0)), cards(|_, _| Some(104.0)));
    let change = |new: &Run| first_timing(&old).speedup_over(&first_timing(new));
    assert_near([change(&new).value, change(&new).lo], [1.04, 1.04 / 1.02]);
    new.provenance.date = "another day".into();
    assert!(change(&new).lo < 1.0);
}
