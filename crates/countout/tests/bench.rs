//! `bench`, `report` and `diff`, end to end, on a few small points.

mod common;

use std::fs;
use std::path::Path;

use common::{countout, files, load, reply, run_in};

#[test]
fn a_narrow_run_goes_to_scratch_with_its_samples_and_counts() {
    let here = tempfile::tempdir().unwrap();
    let mut command =
        countout("bench far-left/(full-rotation|wide-tree|floor) --sizes 10,100 --rounds 2");
    let out = reply(command.current_dir(&here).env("COUNTOUT_PORTABLE", "1"), b"").fine();
    let scratch = Path::new("reports").join("scratch");
    assert_eq!(
        out.lines().last().unwrap(),
        format!("Open {}", scratch.join("index.html").display())
    );
    assert!(
        files(here.path())
            .keys()
            .all(|path| path.starts_with(&scratch) || path.ends_with(".countout-lock"))
    );

    let scratch = here.path().join(scratch);
    let run = load(&scratch.join("balloons"));
    assert_eq!((run.points.len(), &*run.provenance.vector_path), (6, "portable"));
    assert!(run.points.iter().all(|point| point.turns.iter().map(|turn| turn.round).eq([0, 1])));
    assert_eq!(
        run.points[1].counts.unwrap().allocations,
        Some(1.0),
        "a small wide tree is on the stack"
    );
    let samples = run.points[1].turns[0].elapsed_ns.len();
    assert!((1..=9).contains(&samples), "{samples} are not criterion's, less its warm-up");
    let rotation = run.points[3].counts.unwrap();
    // 100 nodes of 24 bytes and the answer; a node per balloon and per rotation, and the answer.
    let node = 8 + 2 * size_of::<usize>() as u64;
    assert_eq!((rotation.peak_bytes, rotation.answer_bytes), (Some(100 * node + 400), Some(400)));
    assert_eq!((rotation.steps, rotation.allocations), (Some(9900.0), Some(100.0 + 9900.0 + 1.0)));
    let text = fs::read_to_string(scratch.join("balloons/run.json")).unwrap();
    assert!(
        !text.contains(here.path().to_str().unwrap()) && !text.contains(env!("CARGO_MANIFEST_DIR"))
    );
    for chart in ["lead", "far-left-time", "limit-time", "allocations"] {
        assert!(
            ["svg", "png"]
                .iter()
                .all(|form| scratch.join(format!("balloons/{chart}.{form}")).is_file()),
            "{chart}"
        );
    }

    fs::create_dir_all(here.path().join("copy/balloons")).unwrap();
    fs::write(here.path().join("copy/balloons/run.json"), text).unwrap();
    run_in(here.path(), "report copy").fine();
    assert!(files(&here.path().join("copy")) == files(&scratch), "drawing again gave other bytes");
    assert!(
        run_in(here.path(), "diff copy reports/scratch/balloons/run.json")
            .fine()
            .contains("0 slower, 0 faster, 6 unchanged")
    );
}

#[test]
fn working_memory_stays_within_its_targets() {
    let here = tempfile::tempdir().unwrap();
    run_in(
        here.path(),
        "bench (k-3|k-n)/(wide-tree|tuned) --sizes 1000000,3000000 --rounds 1 --out .",
    )
    .fine();
    let points = load(&here.path().join("josephus")).points;
    assert_eq!(points.len(), 8);
    for point in points {
        let most =
            if point.name.contender == "tuned" { 5 * point.name.size } else { point.name.size / 2 };
        assert!(
            (1..=most).contains(&point.counts.unwrap().working_bytes().unwrap()),
            "{}",
            point.name
        );
    }
}

#[test]
fn each_vector_path_can_be_chosen_by_name() {
    let here = tempfile::tempdir().unwrap();
    let on_path = |name: &str| {
        let mut command = countout("bench k-n/tuned --sizes 3000 --rounds 1 --out .");
        reply(command.current_dir(&here).env("COUNTOUT_VECTOR_PATH", name), b"")
    };
    let paths = countout_circle::Path::available();
    for (index, path) in paths.iter().enumerate() {
        on_path(path.name()).fine();
        let provenance = load(&here.path().join("josephus")).provenance;
        assert_eq!(provenance.vector_path, path.name());
        assert_eq!(provenance.command.starts_with("COUNTOUT_"), index + 1 < paths.len());
    }
    on_path("mmx").refused(2, "this CPU's paths are portable");
}

#[test]
fn listing_testing_and_bad_usage_write_nothing() {
    let here = tempfile::tempdir().unwrap();
    let run = |words| run_in(here.path(), words);
    assert_eq!(run("bench --list k-3/tuned --sizes 5,2").fine(), "josephus/k-3/tuned/5\n");
    assert!(run("bench --list stack-insert").fine().contains("cards/deck/stack-insert/500000\n"));
    assert_eq!(
        run("bench --test cards/deck/queue --sizes 1,2").fine(),
        "Right answers at all 2 points.\n"
    );
    run("bench --test floor --sizes 10").refused(2, "nothing was checked");
    assert_eq!(
        run("bench --test k-3/(floor|tuned) --sizes 10").fine(),
        "Right answers at all 1 points.\n"
    );
    for words in ["bench stack-insert/1000000", "bench --test stack-insert/1000000"] {
        run(words).refused(2, "every selected point is skipped");
    }
    run("bench --quick stack-insert/500000").refused(2, "leave out --quick");
    assert_eq!(
        run("bench --list closed-form k-3/tuned --sizes 1e6,1_000_000,10k").fine().lines().count(),
        4
    );
    run("bench k-3 --sizes 1,2").refused(2, "josephus/k-3 starts at size 3");
    let many: Vec<String> = (1..2000).map(|size| size.to_string()).collect();
    reply(countout("bench cards --sizes").arg(many.join(",")).current_dir(&here), b"")
        .refused(2, "5000");
    run("bench chess").refused(2, "cards, balloons, josephus");
    run("bench (").refused(2, "regex");
    run("bench --sizes 1,000").refused(2, "thousands separators");
    run("bench --rounds 0").refused(2, "--rounds");
    run("report").refused(2, "no folder");
    assert!(files(here.path()).is_empty());
}
