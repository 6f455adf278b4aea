//! `judge`, end to end, on small shell programs.

#![cfg(unix)]

mod common;

use std::fs;
use std::process::Stdio;

use common::{EXECUTABLE, Reply, countout, files, lines_once_there, reply, run_in, signal};
use countout_results::RunFile;
use tempfile::TempDir;

/// Judges a shell script, in which `"$0"` is countout.
fn judge(study: &str, script: &str) -> (Reply, TempDir) {
    let here = tempfile::tempdir().unwrap();
    let mut command = countout(&format!("judge {study} --out page -- sh -c"));
    (reply(command.args([script, EXECUTABLE]).current_dir(&here), b""), here)
}

#[track_caller]
fn assert_verdict(reply: &Reply, verdict: &str, details: &[&str]) {
    assert_eq!(
        (reply.out.lines().next(), reply.status),
        (Some(verdict), Some(i32::from(verdict != "accepted"))),
        "{reply:?}"
    );
    details.iter().for_each(|detail| assert!(reply.out.contains(detail), "{detail}: {reply:?}"));
    assert!(reply.out.ends_with("Open page/index.html\n"));
}

#[test]
fn a_right_program_is_accepted_and_charted_beside_ours() {
    let (reply, here) = judge("josephus", r#""$0" solve josephus | tr -d ' '"#);
    assert_verdict(&reply, "accepted", &["estimates"]);
    let page = here.path().join("page");
    let RunFile::Judged(judged) = RunFile::load(&page.join("run.json")).unwrap() else {
        panic!("the wrong kind")
    };
    assert_eq!(
        judged.beside.iter().map(|program| &*program.name).collect::<Vec<_>>(),
        ["alive-scan", "tuned"]
    );
    assert!(judged.programs().all(|program| program.points.len() == 31 && program.idle_bytes > 0));
    assert!(!judged.provenance.command.contains(EXECUTABLE));

    let before = files(&page);
    fs::remove_file(page.join("k-n-memory.png")).unwrap();
    run_in(here.path(), "report page").fine();
    assert!(files(&page) == before);
}

#[test]
fn a_wrong_answer_comes_with_the_smallest_input() {
    assert_verdict(
        &judge("cards", "echo 1").0,
        "wrong answer",
        &["input:    2\n", "expected: 2\n", "actual:   1\n"],
    );
    let from_137 = r#"read n; if [ $n -lt 137 ]; then echo $n | "$0" solve cards; else echo 0; fi"#;
    assert_verdict(
        &judge("cards", from_137).0,
        "wrong answer",
        &["input:    137\n", "countout gen cards deck 137"],
    );
}

#[test]
fn a_crash_is_a_runtime_error() {
    assert_verdict(
        &judge("cards", "echo oh no >&2; exit 3").0,
        "runtime error",
        &["exit status: 3", "oh no"],
    );
    assert_verdict(&judge("cards", "kill -s SEGV $$").0, "runtime error", &["SIGSEGV"]);
}

#[test]
fn a_flood_is_stopped() {
    assert_verdict(&judge("cards", "yes").0, "wrong answer", &["printing more than"]);
}

#[test]
fn a_hang_is_stopped_with_its_children() {
    let (reply, here) = judge("cards", "sleep 600 & echo $! >> children; wait");
    assert_verdict(&reply, "time limit", &["stopped after 2 s"]);
    assert!(
        lines_once_there(&here.path().join("children"), 1).iter().all(|child| !signal("0", child))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_left_the_group_is_stopped_too() {
    let (reply, here) = judge(
        "cards",
        "setsid sh -c 'echo $$ >> children; exec sleep 600' & until [ -s children ]; do :; done",
    );
    assert_verdict(&reply, "wrong answer", &["printed nothing"]);
    assert!(
        lines_once_there(&here.path().join("children"), 1).iter().all(|child| !signal("0", child))
    );
}

#[test]
fn memory_counts_above_the_programs_own_idle_size() {
    // `dd` fills a block of the given size. At 8 MiB it is always past balloons' 4, but only
    // growth counts.
    let hungry = r#"read n; mib=8; [ $n = 1000 ] && mib=16
        dd if=/dev/zero of=/dev/null bs=$((mib * 1048576)) count=1 2>/dev/null
        (echo $n; cat) | "$0" solve balloons"#;
    assert_verdict(
        &judge("balloons", hungry).0,
        "memory limit",
        &["input:    1000\n", "4 MiB are allowed"],
    );
}

#[test]
fn an_interrupt_stops_the_program() {
    let here = tempfile::tempdir().unwrap();
    let mut command = countout("judge josephus --language python -- sh -c");
    let mut judge = command
        .arg("echo $$ >> running; exec sleep 600")
        .current_dir(&here)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let running = lines_once_there(&here.path().join("running"), 1);
    assert!(signal("INT", &judge.id().to_string()));
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert!(!signal("0", &running[0]));
}

#[test]
fn names_and_commands_are_taken_as_given() {
    let here = tempfile::tempdir().unwrap();
    run_in(here.path(), "judge cards -- ./missing").refused(2, "no program");
    run_in(here.path(), "judge cards -- no-such-program").refused(2, "no program");
    for name in ["..", "../x", "a/b", "/abs", "a\\b"] {
        run_in(here.path(), &format!("judge cards --name {name} -- true"))
            .refused(2, "one folder's name");
    }
    assert!(files(here.path()).is_empty());

    let name = "<b>내-풀이&$(x)";
    let reply = run_in(here.path(), &format!("judge cards --name {name} -- echo $HOME;"));
    assert!(reply.out.contains("actual:   $HOME;\n"), "{reply:?}");
    let page = fs::read_to_string(here.path().join("reports/judged").join(name).join("index.html"))
        .unwrap();
    assert!(page.contains("&lt;b&gt;내-풀이&amp;$(x)") && !page.contains("<b>"));
}
