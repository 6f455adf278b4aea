//! A figure that could mislead comes with the words that prevent it.

use countout_results::{Run, RunFile};
use countout_study::{PointName, Study};

use super::{balloons, cards, made_up, narrowed, owning, site, users};
use crate::rows::Contents;
use crate::{Comparison, chart, key_findings};

fn page(run: Run) -> String {
    site(run).texts.remove("study/README.md").unwrap()
}

#[track_caller]
fn finding(page: &str, anchor: &str) -> String {
    let start = format!("- <a id=\"study--{anchor}\">");
    page.lines().find(|line| line.starts_with(&start)).expect(anchor).into()
}

#[test]
fn a_superlative_names_those_measured_if_a_rival_is_missing() {
    let over_baseline = |run| finding(&page(run), "random--1000--over-baseline");
    assert!(over_baseline(balloons()).contains("the fastest baseline, `"));

    let filtered = || narrowed(balloons(), |name| name.contender != "blocked-tree");
    assert!(over_baseline(filtered()).contains("the fastest baseline of those measured, `"));
    assert!(
        finding(&page(filtered()), "random--1000--fastest").contains("fastest of those measured")
    );
    assert!(site(filtered()).texts["headline.md"].contains("` of those measured |"));

    // Skipped while it was in the lead, and skipped when it had already lost.
    for (ns_per_balloon, is_qualified) in [(50.0, true), (200.0, false)] {
        let run = made_up::run(countout_balloons::STUDY.outline(), |name| match &*name.contender {
            "wide-tree" => Some(name.size as f64),
            "fenwick" => (name.size < 1000).then_some(ns_per_balloon * name.size as f64),
            _ => Some(90.0 * name.size as f64),
        });
        assert_eq!(over_baseline(run).contains("of those measured"), is_qualified);
    }
}

#[test]
fn pages_csv_and_diff_agree_on_a_tie() {
    // Each band is ×/÷ 1.04, so the two meet up to 1.082, and a ratio's band is ×/÷ 1.0485.
    // Two builds that took turns and moved alike would be surer still.
    for (ratio, is_tie) in [(1.045, true), (1.07, false)] {
        let run = |ratio: f64| {
            let run = made_up::run(countout_balloons::STUDY.outline(), |name| {
                Some(if name.contender == "fenwick" { 1000.0 * ratio } else { 1000.0 })
            });
            narrowed(run, |name| name.size == 1000 && name.workload == "random")
        };
        let texts = site(run(ratio)).texts;
        let change = finding(&texts["study/README.md"], "random--change--fenwick--wide-tree");
        assert_eq!(change.contains("ties with"), is_tie);
        let row = texts["speedups.csv"].lines().find(|row| row.contains("wide-tree,fenwick"));
        let lo: f64 = row.unwrap().split(',').nth(7).unwrap().parse().unwrap();
        assert_eq!(lo <= 1.0, is_tie);
        let mut earlier = run(1.0);
        earlier.provenance.date = "1999-01-01T00:00:00Z".into();
        let diff =
            Comparison::of([owning([earlier]), owning([run(ratio)])]).describe(true).unwrap();
        assert_eq!(diff.contains("times: 0 slower, 0 faster, 11 unchanged"), is_tie, "{diff}");
    }
}

#[test]
fn a_finding_on_one_repeated_input_says_so() {
    let mut run = balloons();
    for point in run.points.iter_mut().filter(|point| point.name.workload == "far-left") {
        point.is_repeated = true;
    }
    let site = site(run);
    let page = &site.texts["study/README.md"];
    let chart = site.figures.iter().find(|figure| figure.path == "study/far-left-time").unwrap();
    assert!(chart::svg(&chart.chart.scene()).unwrap().contains("same input repeated"));
    for csv in ["results.csv", "speedups.csv", "floors.csv"] {
        let mut rows = site.texts[csv].lines();
        assert!(rows.all(|row| row.contains("same-input-repeated") == row.contains("far-left")));
    }
    assert!(!page.contains("far-left--losses--wide-tree\"></a>On"));
    assert!(
        page.lines()
            .any(|line| line.starts_with("<sub>")
                && line.contains("Rests on the same input repeated"))
    );
    let findings = page.lines().filter(|line| line.starts_with("- <a id="));
    for line in findings {
        assert_eq!(line.contains(r" \*"), line.contains("`far-left`"), "{line}");
    }
}

#[test]
fn a_winner_is_named_only_for_the_sizes_whose_inputs_were_new() {
    let mut run = users(&["w"], |name| Some(if name.contender == "c1" { 1e3 } else { 1e4 }));
    for point in &mut run.points {
        point.is_repeated = point.name.size == 10 && point.name.contender == "c1";
    }
    let answer = &crate::key_findings(&run)[0];
    assert!(answer.contains("c1 is the fastest from N = 1,000 to 1,000,000,"), "{answer}");
    assert!(!answer.contains("repeated"), "{answer}");
}

#[test]
fn where_all_inputs_were_repeated_only_a_lead_that_learning_cannot_explain_wins() {
    let time =
        |name: &PointName| if name.contender == "c1" { 20.0 } else { 6.0 * name.size as f64 };
    let mut run = users(&["w"], |name| Some(time(name)));
    run.points.iter_mut().for_each(|point| point.is_repeated = point.name.contender == "c1");
    let answer = &crate::key_findings(&run)[0];
    assert!(answer.contains("c1 is the fastest from N = 1,000 to 1,000,000, by more"), "{answer}");
    assert!(!answer.contains('×'), "{answer}");

    let found = crate::key_findings(&narrowed(run, |name| name.size == 10)).join("\n");
    assert!(found.contains("c1 takes 20") && !found.contains("fastest"), "{found}");
}

#[test]
fn memory_that_is_not_on_the_heap_is_not_called_zero() {
    let mut run = balloons();
    for point in run.points.iter_mut().filter(|point| point.name.contender == "wide-tree") {
        point.counts.as_mut().unwrap().peak_bytes = Some(4 * point.name.size);
    }
    let page = page(run);
    assert!(page.contains("| none on the heap |") && !page.contains("| 0.00 |"));
    assert!(page.contains("the working memory of wide-tree is on the stack"));
}

#[test]
fn a_floor_above_a_solver_is_marked_everywhere() {
    assert!(site(balloons()).texts.values().all(|text| !text.contains("unreliable")));
    let site = site(made_up::run(countout_balloons::STUDY.outline(), |name| {
        let is_contended = name.contender == "floor" && name.size == 1_000_000;
        Some(name.size as f64 * if is_contended { 116.0 } else { 45.0 })
    }));
    assert!(
        finding(&site.texts["study/README.md"], "random--1000000--over-floor")
            .contains("unreliable")
    );
    assert_eq!(site.texts["floors.csv"].matches(",unreliable").count(), 1);
    let time = site.figures.iter().find(|figure| figure.path == "study/random-time").unwrap();
    assert!(chart::svg(&time.chart.scene()).unwrap().contains("unreliable"));
}

#[test]
fn a_bare_call_gets_an_order_of_magnitude_and_does_not_lead() {
    let texts = site(cards(1.0)).texts;
    assert!(finding(&texts["study/README.md"], "deck--500000--over-naive").contains("over 10⁹×"));
    assert!(texts["headline.md"].contains("over 10⁹×"));
    assert!(texts.values().all(|text| !text.contains("billion")));
    let key = key_findings(&cards(1.0));
    assert!(!key[0].contains("closed-form") && key.iter().all(|line| !line.contains("10⁹")));
}

#[test]
fn an_articles_fix_that_beats_every_baseline_is_a_key_finding() {
    let says_so = |run| {
        key_findings(&run).iter().any(|line| line.contains("beats every baseline at N = 200, 500,"))
    };
    assert!(says_so(cards(1.0)) && !says_so(cards(3.0)));
}

#[test]
fn every_doubt_comes_with_its_cause_and_remedy() {
    let mut run = balloons();
    run.provenance.build.lacks_alignment = true;
    run.points.iter_mut().flat_map(|point| &mut point.turns).for_each(|turn| turn.preempted = 0.5);
    let terminal = key_findings(&run).pop().unwrap();
    for text in [terminal, site(run).texts.remove("index.html").unwrap()] {
        let parts = [
            "a build without function alignment and a noisy run, and is not for citing",
            "in RUSTFLAGS",
            "Close other programs",
        ];
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn page_faults_are_marked_at_their_point_in_every_form() {
    let mut run = balloons();
    let name = countout_study::PointName::new("random", "wide-tree", 1_000_000);
    let point = run.points.iter_mut().find(|point| point.name == name).unwrap();
    point.turns.iter_mut().for_each(|turn| turn.page_faults = 977 * 300_000);
    let site = site(run);
    let page = &site.texts["study/README.md"];
    assert!(finding(page, "random--1000000--over-baseline").contains('§'));
    assert!(!finding(page, "random--1000--over-baseline").contains('§'));
    assert!(site.texts["headline.md"].contains("§ Includes page faults"));
    assert_eq!(site.texts["results.csv"].matches("page-faults").count(), 1);
    assert!(site.texts["results.csv"].contains(",977,") && page.contains("| 977 |"));
}

#[test]
fn a_laptop_on_battery_is_cited_and_warned_of() {
    let mut run = balloons();
    run.provenance.machine.os = "macOS 15.1 aarch64".into();
    run.provenance.machine.conditions = vec![countout_results::Condition::Battery];
    run.provenance.build.opt_level = "2".into();
    assert!(key_findings(&run).pop().unwrap().starts_with("Warning: The machine ran on battery."));
    let page = site(run).texts.remove("README.md").unwrap();
    assert!(page.contains("macOS 15.1 aarch64, on battery, portable path, rustc, opt-level 2"));
}

#[test]
fn best_sample_times_are_labelled_and_never_compared_with_means() {
    let file = include_bytes!("../../../results/tests/fixtures/format-1-bench.json");
    let RunFile::Bench(old) = RunFile::parse(file).unwrap() else { panic!("the wrong kind") };
    let site = site((*old).clone());
    let charts = site.figures.iter().map(|figure| chart::svg(&figure.chart.scene()).unwrap());
    let texts = site.texts.iter().filter(|(path, _)| *path != "judged.csv");
    for text in texts.map(|(_, text)| text.clone()).chain(charts) {
        assert!(text.contains("best-sample"), "{text}");
    }
    let new = Run { provenance: old.provenance.clone(), ..balloons() };
    let (old, new) = ([*old], [new]);
    let changes = Comparison::of([&old, &new].map(Contents::of_runs));
    assert!(
        changes
            .decide(&countout_results::Gate { slower: Some(0.05), ..Default::default() })
            .unwrap_err()
            .to_string()
            .contains("best-sample")
    );
    let said = Comparison::of([&old, &new].map(Contents::of_runs)).describe(true).unwrap();
    assert!(
        said.contains("no time, speedup or finding is compared") && !said.contains("slower"),
        "{said}"
    );
}
