//! Every released format still opens, whole. Never edit a fixture; add one per new format.

use countout_results::{Cache, Method, Run, RunFile};
use countout_study::{Axis, FixedInput, Handled, Kind};
use serde_json::{Value, json};

const BENCH: &[u8] = include_bytes!("fixtures/format-1-bench.json");
const JUDGED: &[u8] = include_bytes!("fixtures/format-1-judged.json");
const OWN: &[u8] = include_bytes!("fixtures/format-2-bench.json");
const LATER: [&[u8]; 3] = [
    include_bytes!("fixtures/format-3-bench.json"),
    include_bytes!("fixtures/format-3-judged.json"),
    include_bytes!("fixtures/format-4-bench.json"),
];

fn bench(bytes: &[u8]) -> Run {
    let RunFile::Bench(run) = RunFile::parse(bytes).unwrap() else { panic!("the wrong kind") };
    *run
}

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
        let run = bench(bytes);
        assert!(run.timings().iter().any(Option::is_some));
        run.method
    });
    assert_eq!(methods, [Method::BestSample, Method::BestSample, Method::BestSample, Method::Mean]);
}

/// What format 4 holds in another place or form. The tests below follow each of these.
const MOVED: [&str; 9] = [
    "/format",
    "/story",
    "/facets",
    "/wording",
    "/size_name",
    "/provenance/build/profile",
    "/provenance/machine/cpu",
    "/provenance/machine/caches",
    "/study/default_contender",
];

#[test]
fn no_format_loses_anything() {
    for bytes in [BENCH, JUDGED, OWN].into_iter().chain(LATER) {
        let file = RunFile::parse(bytes).unwrap();
        let rewritten = match &file {
            RunFile::Bench(run) => run.to_json().unwrap(),
            RunFile::Judged(judged) => judged.to_json().unwrap(),
        };
        assert_eq!(RunFile::parse(&rewritten).unwrap(), file);
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if text.contains("\"size_name\"") {
            text = text
                .replace(r#""kind":"optimized""#, r#""kind":"challenger""#)
                .replace(r#""axis":"n","#, "");
        }
        let mut old: Value = serde_json::from_str(&text).unwrap();
        let new: Value = serde_json::from_slice(&rewritten).unwrap();
        assert!(old["story"].is_null() || is_within(&old["story"], &new["study"]["story"]));
        for place in MOVED {
            if let Some(value) = old.pointer_mut(place) {
                *value = new.pointer(place).cloned().unwrap_or_default();
            }
        }
        assert!(is_within(&old, &new), "{old}\n{new}");
    }
}

#[test]
fn an_older_machine_and_build_are_read_into_their_parts() {
    let Run { provenance, points, study, .. } = bench(BENCH);
    let (machine, build) = (provenance.machine, provenance.build);
    assert_eq!((&*machine.cpu, machine.family_and_model), ("AMD EPYC", Some((25, 1))));
    let caches = [(1, 32 << 10), (2, 512 << 10), (3, 32 << 20)];
    assert_eq!(machine.caches, caches.map(|(level, bytes)| Cache { level, bytes }));
    assert_eq!(
        [build.profile, build.opt_level, study.default_contender],
        ["release", "3", "wide-tree"]
    );
    assert!(points.iter().any(|point| point.counts.is_some_and(|c| c.steps == Some(90.0))));
    for (bytes, lacks_alignment) in [(BENCH, true), (OWN, false)] {
        let unaligned = String::from_utf8_lossy(bytes).replace("align-all-functions", "other");
        assert_eq!(bench(unaligned.as_bytes()).provenance.build.lacks_alignment, lacks_alignment);
    }
}

#[test]
fn an_older_study_gets_what_stood_beside_it() {
    let named = bench(OWN).study;
    assert_eq!(
        (&named.workloads[0].axis, &*named.default_contender),
        (&Axis::Named("people".into()), "")
    );
    assert_eq!(named.contenders[1].kind, Kind::Challenger);

    let mut file: Value = serde_json::from_slice(LATER[0]).unwrap();
    let (first, unprepared) =
        (file["study"]["workloads"][0].clone(), file["study"]["contenders"][0]["name"].clone());
    for name in ["a.txt", "a.txt build", "rate 0.5"] {
        let mut workload = first.clone();
        workload["name"] = json!(name);
        file["study"]["workloads"].as_array_mut().unwrap().insert(0, workload);
    }
    file["wording"]["untimed"] = json!("Dropping the answers is not timed.");
    file["facets"] = json!({
        "roles": {
            "a.txt": {"fixed": {"set": "files", "crc32": 7}},
            "a.txt build": {"build": {"of": "a.txt"}},
            "rate 0.5": {"value": {"parameter": "rate", "value": 0.5}},
        },
        "handled": "queries",
        "bytes_per_size": 4,
        "unprepared": [unprepared],
    });
    let study = bench(file.to_string().as_bytes()).study;
    let [rate, build, fixed, ..] = &study.workloads[..] else { panic!("too few") };
    assert_eq!(rate.parameter, Some(("rate".into(), 0.5)));
    assert_eq!(
        [rate, build, fixed].map(|workload| workload.group()),
        ["rate", "a.txt build", "files"]
    );
    assert_eq!((&build.axis, build.builds_for.as_deref()), (&Axis::Bytes, Some("a.txt")));
    assert_eq!(fixed.fixed, Some(FixedInput { set: "files".into(), crc32: 7 }));
    assert_eq!((study.handled, study.bytes_per_size), (Some(Handled::Queries), Some(4)));
    assert!(
        study.keeps_answers
            && study.contenders[0].is_unprepared
            && !study.contenders[1].is_unprepared
    );
}

#[test]
fn an_older_program_is_the_studys_own_only_by_its_command() {
    let is_own = |text: &str| matches!(RunFile::parse(text.as_bytes()).unwrap(), RunFile::Judged(judged) if judged.is_studys_own);
    let text = String::from_utf8_lossy(JUDGED);
    assert!(is_own(&text) && !is_own(&text.replace("-cp target/java", "-cp mine")));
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
        ("/study/workloads/0", json!(7), "invalid type"),
        ("/provenance/build", json!([]), "invalid length"),
        ("/points/0/pool", json!(0), "no input"),
        ("/points/0/name/contender", json!("nobody"), "not part of the study"),
        ("/points/1/name/contender", json!("full-rotation"), "listed twice"),
    ];
    for (place, value, cause) in faults {
        let error = error_after(|file| *file.pointer_mut(place).unwrap() = value.clone());
        assert!(error.contains("damaged") && error.contains(cause), "{error}");
    }
}
