//! What becomes of a run's findings in another.

use countout_results::Ruling::{self, Failed, Passed, Undecided};
use countout_results::{Against, Age, CountKind, Gate, Judged, NoTime, Run};
use countout_study::{Outcome, PointName, Study};

use super::{java, made_up, narrowed, owning};
use crate::rows::Contents;
use crate::{Comparison, Tracker};

/// `wide-tree` leads the baselines by 3×, but for what `factor` does to a point's time.
fn run(factor: impl Fn(&PointName) -> f64) -> Run {
    made_up::run(countout_balloons::STUDY.outline(), |name| {
        let each = match &*name.contender {
            "floor" => 1.0,
            "wide-tree" => 10.0,
            "fenwick" => 30.0,
            _ => 90.0,
        };
        Some(each * name.size as f64 * factor(name))
    })
}

fn diff(mut new: Run, all: bool) -> String {
    // Runs of one date would have taken turns.
    new.provenance.date = "another day".into();
    Comparison::of([owning([run(|_| 1.0)]), owning([new])]).describe(all).unwrap()
}

/// The title of the section that lists a finding.
fn standing<'a>(diff: &'a str, anchor: &str) -> &'a str {
    let lists_it = |section: &&str| section.lines().any(|line| line.trim() == anchor);
    diff.split("\n\n").find(lists_it).expect(anchor).split(':').next().unwrap()
}

fn scaled(contender: &'static str, by: f64) -> Run {
    run(|name| if name.contender == contender && name.size == 1000 { by } else { 1.0 })
}

#[test]
fn a_finding_holds_changes_or_is_reversed() {
    let anchors =
        ["1000--over-baseline", "losses--wide-tree", "1000--fastest", "1000000--over-baseline"];
    let cases = [
        (scaled("wide-tree", 1.03), ["Holding", "Holding", "Holding", "Holding"]),
        (scaled("wide-tree", 2.0), ["Changed", "Holding", "Changed", "Holding"]),
        (scaled("wide-tree", 4.0), ["Reversed", "Reversed", "Reversed", "Holding"]),
        // The finding was about whichever baseline is the fastest.
        (scaled("packed-tree", 0.2), ["Changed", "Holding", "Holding", "Holding"]),
    ];
    for (new, expected) in cases {
        let text = diff(new, true);
        assert_eq!(
            anchors.map(|end| standing(&text, &format!("balloons--random--{end}"))),
            expected
        );
    }
    assert!(
        diff(scaled("wide-tree", 4.0), false)
            .contains("wide-tree over fenwick at 1,000: 3.0× → 0.75×")
    );
}

#[test]
fn a_finding_without_its_rival_is_not_said_to_hold() {
    let text = diff(narrowed(run(|_| 1.0), |name| name.contender != "fenwick"), true);
    assert_eq!(
        standing(&text, "balloons--random--1000--over-baseline"),
        "Not measured in the new run"
    );
}

#[test]
fn times_are_not_compared_across_machines() {
    let mut slower = run(|_| 2.0);
    assert_eq!(standing(&diff(slower.clone(), true), "balloons--random--1000--fastest"), "Changed");
    slower.provenance.machine.cpu = "Another CPU".into();
    let text = diff(slower, false);
    assert!(
        text.contains("hold, 0 changed, 0 reversed") && text.contains("machines differ"),
        "{text}"
    );
}

#[test]
fn a_diff_fits_two_screens_and_all_gives_the_rest() {
    let shaken = || run(|name| 1.0 + ((name.size as usize / 10 + name.contender.len()) % 7) as f64);
    let rows = |text: String| {
        text.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum::<usize>()
    };
    assert!(diff(shaken(), false).starts_with("The old run's findings: "));
    assert!(rows(diff(shaken(), false)) <= 48 && rows(diff(shaken(), true)) > 500);
}

#[test]
fn the_summary_says_how_well_two_runs_agree() {
    let mut new =
        run(|name| if name.contender == "fenwick" && name.size == 50 { 1.2 } else { 1.03 });
    new.provenance.date = "another day".into();
    let text = diff(new, true);
    for part in ["times: 3 slower, 0 faster", "half-width: 4.0% old, 4.0% new", "by at most 3.0%"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn judged_runs_are_compared_too() {
    let contents =
        |judged: Judged| Contents { studies: Vec::new(), judged: vec![(String::new(), judged)] };
    let mut mended = java();
    (mended.failure, mended.program.name) = (None, "mended".into());
    for point in &mut mended.program.points {
        point.outcome = Outcome::Accepted;
        point.elapsed_ns.iter_mut().for_each(|ns| *ns /= 3);
    }
    mended.runtime = Some("a newer runtime".into());
    let text = Comparison::of([java(), mended].map(contents)).describe(true).unwrap();
    assert_eq!(text.matches("a newer runtime").count(), 1, "{text}");
    assert_eq!(standing(&text, "java-stack-insert#verdict"), "Reversed");
    assert!(
        text.contains("time limit → accepted")
            && text.contains("judged times: 0 slower")
            && !text.contains("Nine in ten"),
        "{text}"
    );
}

/// The two runs, as if they had taken turns.
fn paired(mut old: Run, mut new: Run, gate: &Gate) -> Run {
    (old.settings.age, new.settings.age) = (Some(Age::Old), Some(Age::New));
    let (revision, commit) = ("main".into(), "0123456789abcdef".into());
    new.against = Some(Against { revision, commit, gate: gate.clone(), runs: vec![old] });
    new
}

fn five_percent() -> Gate {
    Gate { slower: Some(0.05), ..Gate::default() }
}

fn decide(old: Run, mut new: Run, gate: &Gate) -> anyhow::Result<(Ruling, String)> {
    new.provenance.date = "another day".into();
    Comparison::of([owning([old]), owning([new])])
        .decide(gate)
        .map(|decision| (decision.ruling, decision.sentence))
}

#[test]
fn separate_runs_pass_fail_or_cannot_tell() {
    let ruling = |new| decide(run(|_| 1.0), new, &five_percent()).unwrap().0;
    // Each ratio's band is ±5.7%.
    let rulings = [0.5, 1.0, 1.03, 1.08, 1.12].map(|by| ruling(scaled("fenwick", by)));
    assert_eq!(rulings, [Passed, Passed, Undecided, Undecided, Failed]);
    for (by, expected) in [(1.0, Undecided), (1.55, Undecided), (3.0, Failed)] {
        let mut quick = scaled("fenwick", by);
        quick.settings.quick = true;
        assert_eq!(ruling(quick), expected);
    }
    let mut elsewhere = run(|_| 1.0);
    elsewhere.provenance.machine.cpu = "Another CPU".into();
    assert!(
        decide(run(|_| 1.0), elsewhere, &five_percent())
            .unwrap_err()
            .to_string()
            .contains("different machines")
    );
}

#[test]
fn a_machine_that_was_slower_for_a_whole_run_neither_makes_nor_hides_a_change() {
    let on_a_slow_day = |factor: f64| {
        let mut run = run(|_| 1.5 * factor);
        run.settings.calm_witness_ns = Some(1500);
        for point in &mut run.points {
            point.turns.iter_mut().for_each(|turn| turn.witness_ns = 1500);
        }
        run
    };
    let gate = Gate { slower: Some(0.2), ..Gate::default() };
    let ruling = |old, new| decide(old, new, &gate).unwrap().0;
    assert_eq!(ruling(run(|_| 1.0), on_a_slow_day(1.0)), Undecided);
    assert_eq!(ruling(run(|_| 1.0), on_a_slow_day(2.0)), Failed);
    assert_eq!(ruling(on_a_slow_day(1.0), run(|_| 1.0)), Passed);
    assert_eq!(ruling(on_a_slow_day(1.0), run(|_| 1.4)), Undecided);
    let text = diff(on_a_slow_day(1.0), true);
    assert!(
        text.contains("0 slower, 0 faster") && text.contains(" 0 changed, 0 reversed"),
        "{text}"
    );
}

#[test]
fn an_input_that_only_one_run_repeated_does_not_pass_for_a_change() {
    let is_affected = |name: &PointName| name.contender == "fenwick" && name.size == 100;
    // Forgotten, it takes 3 µs.
    let repeated = |ns: f64| {
        let mut run = run(|name| if is_affected(name) { ns / 3000.0 } else { 1.0 });
        run.points.iter_mut().for_each(|point| point.is_repeated = is_affected(&point.name));
        run
    };
    let gate = Gate { slower: Some(0.2), ..Gate::default() };
    let ruling = |old, new| decide(old, new, &gate).unwrap().0;
    assert_eq!(ruling(repeated(1800.0), run(|_| 1.0)), Undecided);
    assert_eq!(ruling(run(|_| 1.0), repeated(2900.0)), Undecided);
    assert_eq!(ruling(repeated(200.0), run(|_| 1.0)), Undecided);
    let doubled = run(|name| if is_affected(name) { 2.0 } else { 1.0 });
    assert_eq!(ruling(repeated(200.0), doubled), Failed);
    assert_eq!(ruling(repeated(1800.0), repeated(2900.0)), Failed);

    let together = paired(repeated(1800.0), run(|_| 1.0), &gate);
    assert_eq!(Comparison::within([&together]).decide(&gate).unwrap().ruling, Undecided);
    let text = diff(repeated(1800.0), true);
    for part in ["0 changed, 0 reversed", "0 slower, 0 faster", "0 larger, 0 smaller"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_figure_that_is_lost_or_was_only_a_bound_does_not_pass() {
    let with = |no_time, ns: f64| {
        let mut run =
            narrowed(run(|_| ns / 900.0), |name| name.to_string() == "random/full-rotation/10");
        run.points[0].no_time = no_time;
        run
    };
    let sentence = |old, new| decide(old, new, &five_percent()).unwrap().1;
    for (cause, words) in [
        (NoTime::SlowCall, "is now too slow to measure"),
        (NoTime::SlowInput, "has an input that is now too slow to make"),
        (NoTime::OptimizedAway, "is now probably optimized away"),
        (NoTime::Slowing, "now gets slower from call to call"),
    ] {
        assert_eq!(
            sentence(with(None, 40.0), with(Some(cause), 40.0)),
            format!("Failed: balloons/random/full-rotation/10 {words}.")
        );
    }
    for cause in [NoTime::ShortSamples, NoTime::OptimizedAway] {
        assert!(sentence(with(Some(cause), 40.0), with(None, 810e3)).starts_with("Failed"));
    }
    let mut renamed = run(|_| 1.0);
    renamed.study.name = "other".into();
    assert!(sentence(run(|_| 1.0), renamed).contains("more) is gone. If it was removed"));
    let [mut old, mut new] = [with(None, 40.0), with(None, 40.0)];
    (old.points[0].digest, new.points[0].digest) = (Some(1), Some(2));
    assert!(sentence(old, new).ends_with("gives other answers."));
}

#[test]
fn a_count_that_changed_is_always_shown() {
    let mut new = run(|_| 1.0);
    let counts = new.points[0].counts.as_mut().unwrap();
    (counts.allocations, counts.peak_bytes) = (Some(3.0), Some(84));
    let text = diff(new.clone(), false);
    assert!(
        text.contains("/10: allocations 2 → 3") && text.contains("/10: memory 80 B → 84 B"),
        "{text}"
    );
    let ruling = |limit| {
        decide(run(|_| 1.0), new.clone(), &Gate { more: vec![limit], ..Gate::default() }).unwrap().0
    };
    let limits = [
        (CountKind::Allocations, 0.0),
        (CountKind::Memory, 0.05),
        (CountKind::Memory, 0.04),
        (CountKind::Steps, 0.0),
    ];
    assert_eq!(limits.map(ruling), [Failed, Passed, Failed, Passed]);
}

#[test]
fn the_figures_of_a_sure_change_agree_with_it() {
    // Every other round is three times as slow, so each time has a wide band.
    let side = |work: u64| {
        let mut run = made_up::run(countout_cards::STUDY.outline(), |_| Some(100.0));
        for turn in &mut run.points[0].turns {
            turn.elapsed_ns = vec![work * (5000 + 10_625 * u64::from(turn.round % 2)) + 30; 3];
        }
        run
    };
    let run = paired(side(710), side(731), &Gate::default());
    let comparison = Comparison::within([&run]);
    assert!(comparison.text().contains(": 71 ns → 73.1 ns, +3.0% ("), "{}", comparison.text());
    assert_eq!(
        comparison.decide(&Gate { slower: Some(0.01), ..Gate::default() }).unwrap().ruling,
        Failed
    );
}

#[test]
fn changes_are_data_a_post_and_the_top_of_the_page() {
    let few = |run| narrowed(run, |name| name.workload == "random" && name.size <= 1000);
    let run = paired(few(run(|_| 1.0)), few(scaled("fenwick", 2.0)), &five_percent());
    let changes = Comparison::within([&run]);
    let point = "balloons/random/fenwick/1000";
    assert!(changes.text().starts_with(&format!("Slower:\n  {point}: 30 µs → 60 µs, +100% (")));
    assert!(changes.csv().unwrap().contains(&format!("\n{point},slower,30000.0,")));
    let rows: Vec<serde_json::Value> = serde_json::from_str(&changes.json().unwrap()).unwrap();
    let slower = Vec::from_iter(rows.iter().filter(|row| row["change"] != "unchanged"));
    assert!(slower.len() == 1 && slower[0]["point"] == point && slower[0]["ratio"] == 2.0);

    let post = changes.markdown(&five_percent());
    assert!(
        post.starts_with(&format!("**Failed: {point} is slower")) && post.lines().count() < 15,
        "{post}"
    );
    assert!(
        post.contains("| 30 µs | 60 µs | +100%") && post.contains("Source: A made-up CPU"),
        "{post}"
    );
    let site = super::site(run);
    assert!(
        site.texts["README.md"].find(&post[..60])
            < site.texts["README.md"].find("What was learned")
    );
    assert_eq!(site.figures[0].path, "against-0123456789/balloons/random-change");
    assert!(
        crate::chart::svg(&site.figures[0].chart.scene()).unwrap().contains("Speedup over main")
    );
}

#[test]
fn a_runs_times_come_in_the_trackers_formats() {
    let runs = [narrowed(run(|_| 1.0), |name| name.to_string() == "random/fenwick/1000")];
    let parsed =
        |tracker: Tracker| serde_json::from_str::<serde_json::Value>(&tracker.json(&runs)).unwrap();
    let (name, latency) = (
        "balloons/random/fenwick/1000",
        &parsed(Tracker::Bencher)["balloons/random/fenwick/1000"]["latency"],
    );
    let [lo, value, hi] =
        ["lower_value", "value", "upper_value"].map(|key| latency[key].as_f64().unwrap().round());
    assert_eq!([lo, value, hi], [28_846.0, 30_000.0, 31_200.0]);
    let entry = &parsed(Tracker::GithubAction)[0];
    assert!(
        entry["name"] == name
            && entry["unit"] == "ns"
            && entry["value"] == 30_000.0
            && entry["range"].is_string()
    );
}
