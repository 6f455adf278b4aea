//! What becomes of a run's findings in another.

use countout_results::{Judged, NoTime, Run};
use countout_study::{Outcome, PointName, Study};

use super::{java, made_up, narrowed};
use crate::Comparison;
use crate::rows::Contents;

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

fn diff(new: Run, all: bool) -> String {
    Comparison::of_runs(&[run(|_| 1.0)], &[new]).describe(all).unwrap()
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

#[test]
fn the_gate_fails_only_on_what_is_surely_slower() {
    let gate = |new: Run| Comparison::of_runs(&[run(|_| 1.0)], &[new]).gate(0.05);
    // The two runs took turns and moved alike, so each ratio's band is ±2%.
    assert!(gate(scaled("fenwick", 0.5)).unwrap().0);
    let (has_passed, verdict) = gate(scaled("fenwick", 1.06)).unwrap();
    assert!(has_passed && verdict.contains("Too close to call"), "{verdict}");
    assert!(!gate(scaled("fenwick", 1.08)).unwrap().0);

    let mut hung = run(|_| 1.0);
    (hung.points[0].turns, hung.points[0].no_time) = (Vec::new(), Some(NoTime::SlowCall));
    hung.settings.longest_call_ns = Some(1_000_000);
    assert!(!gate(hung.clone()).unwrap().0);
    hung.provenance.machine.cpu = "Another CPU".into();
    assert!(gate(hung).unwrap_err().to_string().contains("different machines"));
}

#[test]
fn the_times_of_a_sure_change_have_the_digits_to_show_it() {
    // Every other round is three times as slow, so each time has a wide band.
    let side = |work: u64| {
        let mut run = made_up::run(countout_cards::STUDY.outline(), |_| Some(100.0));
        for turn in &mut run.points[0].turns {
            turn.elapsed_ns = vec![work * (5000 + 10_625 * u64::from(turn.round % 2)) + 30; 3];
        }
        [run]
    };
    let text = Comparison::of_runs(&side(76), &side(84)).text();
    assert!(text.contains(": 7.6 ns → 8.4 ns, +11%"), "{text}");
}

#[test]
fn changes_are_data_and_charts() {
    let few = |run| [narrowed(run, |name| name.workload == "random" && name.size <= 1000)];
    let changes = Comparison::of_runs(&few(run(|_| 1.0)), &few(scaled("fenwick", 2.0)));
    let point = "balloons/random/fenwick/1000";
    assert!(changes.text().starts_with(&format!("Slower:\n  {point}: 30.0 µs → 60 µs, +100% (")));
    assert!(changes.csv().unwrap().contains(&format!("\n{point},slower,30000.0,")));
    let rows: Vec<serde_json::Value> = serde_json::from_str(&changes.json().unwrap()).unwrap();
    let slower = Vec::from_iter(rows.iter().filter(|row| row["change"] != "unchanged"));
    assert!(slower.len() == 1 && slower[0]["point"] == point && slower[0]["ratio"] == 2.0);
    let files = changes.files("main").unwrap();
    assert!(
        String::from_utf8_lossy(&files["balloons/random-change.svg"]).contains("Speedup over main")
    );
}
