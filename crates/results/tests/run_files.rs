//! Every released format still opens, whole. Never edit a fixture; add one per new format.

use countout_results::{RunFile, Summary, Verdict};
use countout_study::{JudgedCheck, Outcome};
use serde_json::{Value, json};

const BENCH: &[u8] = include_bytes!("fixtures/format-1-bench.json");
const JUDGED: &[u8] = include_bytes!("fixtures/format-1-judged.json");
const OWN: &[u8] = include_bytes!("fixtures/format-2-bench.json");

fn error_after(change: impl Fn(&mut Value)) -> String {
    let mut value: Value = serde_json::from_slice(BENCH).unwrap();
    change(&mut value);
    format!("{:#}", RunFile::parse(value.to_string().as_bytes()).unwrap_err())
}

#[test]
fn no_format_loses_anything() {
    for bytes in [BENCH, JUDGED, OWN] {
        let rewritten = RunFile::parse(bytes).unwrap().to_json().unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&rewritten).unwrap(),
            serde_json::from_slice::<Value>(bytes).unwrap()
        );
    }
    let RunFile::Bench(run) = RunFile::parse(BENCH).unwrap() else { panic!("the wrong kind") };
    let counts =
        Summary::new(&run).get("far-left", "full-rotation", 10).unwrap().point.counts.unwrap();
    assert_eq!((counts.steps, counts.allocations), (Some(90), 101));
}

#[test]
fn a_judged_run_decides_a_check() {
    let RunFile::Judged(mut judged) = RunFile::parse(JUDGED).unwrap() else {
        panic!("the wrong kind")
    };
    let check = JudgedCheck {
        program: "java-stack-insert".into(),
        workload: "deck".into(),
        requires: Outcome::TimeLimit,
    };
    assert_eq!(Verdict::of_judged_check(&check, &[&judged]), Verdict::Holds);
    assert_eq!(Verdict::of_judged_check(&check, &[]), Verdict::NotMeasured);
    let last = judged.program.points.last_mut().unwrap();
    (last.size, last.outcome) = (judged.limit.max_n, Outcome::Accepted);
    assert_eq!(Verdict::of_judged_check(&check, &[&judged]), Verdict::Fails);
}

#[test]
fn newer_and_damaged_files_are_told_apart() {
    assert!(
        error_after(|file| *file = json!({"format": 3, "kind": 7}))
            .contains("use a newer countout")
    );
    for bytes in [&BENCH[..BENCH.len() / 2], b"", b"{}", b"\xff"] {
        assert!(RunFile::parse(bytes).unwrap_err().to_string().contains("damaged"));
    }
    let faults = [
        ("/points/0/rounds/0/passes", json!(0), "empty sample"),
        ("/points/0/rounds/0/elapsed_ns", json!([]), "empty sample"),
        ("/points/0/pool", json!(0), "no input"),
        ("/points/0/name/contender", json!("nobody"), "not part of the study"),
        ("/points/1/name/contender", json!("full-rotation"), "listed twice"),
        ("/study/limits", json!([]), "no limit"),
    ];
    for (place, value, cause) in faults {
        let error = error_after(|file| *file.pointer_mut(place).unwrap() = value.clone());
        assert!(error.contains("damaged") && error.contains(cause), "{error}");
    }
}
