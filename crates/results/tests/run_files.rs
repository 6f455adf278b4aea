//! Every released format still opens, whole. Never edit a fixture; add one per new format.

use countout_results::{Method, RunFile, Summary, Verdict};
use countout_study::{JudgedCheck, Outcome};
use serde_json::{Value, json};

const BENCH: &[u8] = include_bytes!("fixtures/format-1-bench.json");
const JUDGED: &[u8] = include_bytes!("fixtures/format-1-judged.json");
const OWN: &[u8] = include_bytes!("fixtures/format-2-bench.json");
const LATER: [&[u8]; 3] = [
    include_bytes!("fixtures/format-3-bench.json"),
    include_bytes!("fixtures/format-3-judged.json"),
    include_bytes!("fixtures/format-4-bench.json"),
];

fn error_after(change: impl Fn(&mut Value)) -> String {
    let mut value: Value = serde_json::from_slice(BENCH).unwrap();
    change(&mut value);
    format!("{:#}", RunFile::parse(value.to_string().as_bytes()).unwrap_err())
}

/// Whether the new form says all that the old one does. It may write 3 as 3.0, and leave out an empty list.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| is_within(old, &new[key])),
        (Value::Array(old), Value::Null) => old.is_empty(),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new || (old.is_u64() && old.as_f64() == new.as_f64()),
    }
}

#[test]
fn only_files_before_format_4_have_best_sample_times() {
    let methods = [BENCH, OWN, LATER[0], LATER[2]].map(|bytes| {
        let RunFile::Bench(run) = RunFile::parse(bytes).unwrap() else { panic!("the wrong kind") };
        assert!(Summary::new(&run).all().count() > 0);
        run.method
    });
    assert_eq!(methods, [Method::BestSample, Method::BestSample, Method::BestSample, Method::Mean]);
}

#[test]
fn no_format_loses_anything() {
    for bytes in [BENCH, JUDGED, OWN].into_iter().chain(LATER) {
        let file = RunFile::parse(bytes).unwrap();
        let rewritten = file.to_json().unwrap();
        assert_eq!(RunFile::parse(&rewritten).unwrap(), file);
        let [mut old, new]: [Value; 2] =
            [bytes, &rewritten].map(|bytes| serde_json::from_slice(bytes).unwrap());
        if old["format"] == 2 {
            old["study"]["default_contender"] = json!("");
        }
        old["format"] = json!(4);
        assert!(is_within(&old, &new), "{old}\n{new}");
    }
    let RunFile::Bench(run) = RunFile::parse(BENCH).unwrap() else { panic!("the wrong kind") };
    let counts =
        Summary::new(&run).get("far-left", "full-rotation", 10).unwrap().point.counts.unwrap();
    assert_eq!((counts.steps, counts.allocations), (Some(90.0), Some(101.0)));
}

#[test]
fn older_files_get_the_words_that_the_report_once_had() {
    let [article, judged, users] = [BENCH, JUDGED, OWN].map(|bytes| {
        serde_json::from_slice::<Value>(&RunFile::parse(bytes).unwrap().to_json().unwrap()).unwrap()
    });
    assert_eq!(article["wording"]["limit"], "the judge's limit");
    assert_eq!(users["wording"]["limit"], "");
    assert_eq!(
        [&judged["wording"]["language"], &judged["is_studys_own"]],
        [&json!("Java"), &json!(true)]
    );
    let namesake = String::from_utf8_lossy(JUDGED).replace("-cp target/java", "-cp mine");
    let RunFile::Judged(namesake) = RunFile::parse(namesake.as_bytes()).unwrap() else {
        panic!("the wrong kind")
    };
    assert_eq!(namesake.is_studys_own, Some(false));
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
        error_after(|file| *file = json!({"format": 5, "kind": 7}))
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
    ];
    for (place, value, cause) in faults {
        let error = error_after(|file| *file.pointer_mut(place).unwrap() = value.clone());
        assert!(error.contains("damaged") && error.contains(cause), "{error}");
    }
}
