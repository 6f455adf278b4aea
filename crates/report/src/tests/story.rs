//! The run chooses a story's sentences, and gives them their figures.

use countout_results::{Judged, Run};
use countout_study::{Outcome, Study};

use super::{balloons, cards, java, narrowed, owning};
use crate::site::Site;

/// With the modulo's share of the rotations on random moves.
fn rotating(kept: f64) -> Run {
    let mut run = balloons();
    for point in &mut run.points {
        let Some(counts) = &mut point.counts else { continue };
        let is_shortened =
            point.name.contender == "modulo-rotation" && point.name.workload == "random";
        let whole = if point.name.workload == "far-left" { 999_000 } else { 500_000 };
        let rotations = if is_shortened { (500_000.0 * kept) as u64 } else { whole };
        counts.steps = Some(rotations as f64);
        if point.name.contender.ends_with("-rotation") {
            counts.allocations = Some(rotations as f64);
        }
    }
    run
}

/// A Java program that takes this many MiB on `random`, `far-left` and `modulo-worst`.
fn program(name: &str, mebibytes: [u64; 3]) -> (String, Judged) {
    let (mut judged, outline) = (java(), countout_balloons::STUDY.outline());
    let (point, idle) = (judged.program.points[0].clone(), judged.program.idle_bytes);
    let points = outline.workloads.iter().zip(mebibytes).map(|(workload, used)| {
        let outcome = if used > 8 { Outcome::MemoryLimit } else { Outcome::Accepted };
        let (workload, peak_bytes) = (workload.name.clone(), vec![idle + (used << 20)]);
        countout_results::JudgedPoint { workload, size: 1000, outcome, peak_bytes, ..point.clone() }
    });
    (judged.program.points, judged.program.name) = (points.collect(), name.into());
    (judged.study, judged.limit) = (outline.name, outline.limits[0].clone());
    (judged.workloads, judged.beside, judged.failure) = (outline.workloads, Vec::new(), None);
    (judged.allowed.extra_bytes, judged.is_studys_own) = (8 << 20, true);
    (format!("judged/{name}"), judged)
}

fn report(run: Run, array_deque: Option<u64>) -> Site {
    let mut contents = owning([run]);
    contents.judged.extend(array_deque.into_iter().flat_map(|used| {
        [
            program("java-full-rotation", [13, 25, 13]),
            program("java-modulo-rotation", [6, 5, 12]),
            program("java-ring-buffer", [1, used, 1]),
        ]
    }));
    Site::of_studies(&contents).unwrap()
}

#[test]
fn the_figures_choose_the_verdicts_sentence() {
    let overview = |run, java| report(run, java).texts.remove("README.md").unwrap();
    let nothing = "on an input whose moves hold no whole lap, it makes them all";
    let page = overview(rotating(0.45), None);
    assert!(
        page.contains("makes 225,000 rotations on 1,000 random moves, in place of 500,000.")
            && page.contains(nothing),
        "{page}"
    );
    let mut saving = rotating(0.45);
    for point in saving.points.iter_mut().filter(|point| point.name.contender == "modulo-rotation")
    {
        point.counts.as_mut().unwrap().steps = Some(1000.0);
    }
    assert!(!overview(saving, None).contains(nothing));
    assert!(
        overview(rotating(0.45), Some(1))
            .contains("it still takes 12.0 MiB more than the idle JVM, where 8 MiB are")
    );
}

#[test]
fn array_deque_is_called_the_fix_only_if_it_passed_everywhere() {
    for (used, is_the_fix) in [(Some(1), true), (Some(9), false), (None, false)] {
        let texts = report(rotating(0.45), used).texts;
        assert_eq!(texts["README.md"].contains("the real fix is ArrayDeque"), is_the_fix);
        assert_eq!(
            texts["README.md"].contains("exceeds the memory limit: it takes"),
            used.is_some()
        );
        assert_eq!(texts["balloons/README.md"].contains("that is the fix"), is_the_fix);
    }
}

#[test]
fn java_figures_are_filled_in_charted_and_linked() {
    let site = report(rotating(0.45), Some(1));
    let page = &site.texts["balloons/README.md"];
    for part in [
        "pile up: 13.0 MiB more than the idle JVM, where 8 MiB are allowed.",
        "passes on random moves, but takes 12.0 MiB",
        "[java-modulo-rotation](../judged/java-modulo-rotation/README.md) is accepted on `random`",
        "README.md) exceeds the memory limit on `modulo-worst`",
        "new ArrayDeque<>",
        "풍선 터뜨리기",
        "Popping Balloons",
    ] {
        assert!(page.contains(part), "{part}");
    }
    let chart = site.figures.iter().find(|figure| figure.path == "balloons/java-memory").unwrap();
    assert!(chart.chart.title.ends_with("exceed the memory limit; ArrayDeque does not"));
}

#[test]
fn nothing_is_said_of_what_was_not_measured() {
    let overview = |run| report(run, None).texts.remove("README.md").unwrap();
    let whole = overview(cards(1.0));
    let stack = "In Rust, on 500,000 cards, the article's stack (stack-insert) takes 10.0 s (rerun band 9.6–10.4 s)";
    assert!(whole.contains(stack), "{whole}");
    let small = overview(narrowed(cards(1.0), |name| name.size <= 1000));
    assert!(!small.contains("500,000 cards") && !small.contains("{0}"));
    assert!(small.contains("cards--deck--1000--fastest"), "the findings stand in");
}

#[test]
fn a_run_without_a_story_still_gets_its_steps_and_verdicts() {
    let mut run = cards(1.0);
    run.study.story = None;
    let texts = report(run, None).texts;
    for part in ["2. Halving the deck in passes", "In Rust this holds; in Java it is not measured."]
    {
        assert!(texts["cards/README.md"].contains(part), "{part}");
    }
}
