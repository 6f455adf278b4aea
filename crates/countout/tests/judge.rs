//! `judge`, end to end, on small shell programs.

#![cfg(unix)]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::{
    EXECUTABLE, Reply, countout, files, lines_once_there, reply, run_in, signal, words_for,
};
use countout_results::RunFile;
use tempfile::TempDir;

/// Judges a shell script, in which `"$@"` is countout.
fn judge(study: &str, script: &str) -> (Reply, TempDir) {
    let here = tempfile::tempdir().unwrap();
    let mut command = countout(&format!("judge {study} --out page -- sh -c"));
    (reply(command.args([script, "sh"]).args(words_for(EXECUTABLE)).current_dir(&here), b""), here)
}

#[track_caller]
fn assert_verdict(reply: &Reply, verdict: &str, details: &[&str]) {
    reply.has_verdict(verdict, details);
    assert!(reply.out.ends_with("Open page/index.html\n"));
}

#[test]
fn a_right_program_is_accepted_and_charted_beside_ours() {
    let (reply, here) = judge("josephus", r#""$@" solve josephus | tr ' ' '\n'"#);
    assert_verdict(
        &reply,
        "accepted",
        &["BOJ 11866 (josephus)", "2 s, and 512 MiB", "k-n       accepted at N = 1,000: "],
    );
    let page = here.path().join("page");
    let RunFile::Judged(judged) = RunFile::load(&page.join("run.json")).unwrap() else {
        panic!("the wrong kind")
    };
    assert_eq!(
        judged.beside.iter().map(|program| &*program.name).collect::<Vec<_>>(),
        ["alive-scan", "tuned"]
    );
    let sizes = judged.workloads.iter().flat_map(|workload| &workload.sizes);
    let points = sizes.filter(|&&size| size <= 1000).count();
    assert!(judged.programs().all(|own| own.points.len() == points && own.idle_bytes > 0));
    assert!(!judged.provenance.command.contains(EXECUTABLE));

    let before = files(&page);
    fs::remove_file(page.join("k-n-memory.png")).unwrap();
    run_in(here.path(), "report page").fine();
    assert!(files(&page) == before);
}

#[test]
fn countouts_own_solver_fits_the_smallest_memory_limit() {
    let mut command = countout("judge balloons --check --");
    reply(command.args(words_for(EXECUTABLE)).args(["solve", "balloons"]), b"")
        .has_verdict("accepted", &[]);
}

#[test]
fn a_wrong_answer_comes_with_the_smallest_input() {
    assert_verdict(
        &judge("cards", "echo 1").0,
        "wrong answer",
        &["input:    2\n", "expected: 2\n", "actual:   1\n"],
    );
    let from_137 = r#"read n; if [ $n -lt 137 ]; then echo $n | "$@" solve cards; else echo 0; fi"#;
    assert_verdict(
        &judge("cards", from_137).0,
        "wrong answer",
        &["input:    137\n", "expected: 18\n"],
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
fn a_slow_first_start_is_not_the_programs_time() {
    let here = tempfile::tempdir().unwrap();
    let mut command = countout("judge 1168 --check -- sh -c");
    command.arg("[ -e checked ] || { sleep 0.5; : >checked; }").current_dir(&here);
    reply(&mut command, b"").has_verdict("wrong answer", &["printed nothing"]);
}

#[test]
fn a_missing_space_is_named() {
    let (reply, _) = judge("josephus", r#""$@" solve josephus | tr -d ' '"#);
    assert_verdict(
        &reply,
        "wrong answer",
        &[r#"a space is missing after "<1,""#, "input:    2 1\n"],
    );
}

#[test]
fn a_crash_after_printing_shows_the_output_and_the_last_error_line() {
    let (reply, _) = judge("cards", "echo 41; seq 500 >&2; echo the cause >&2; exit 1");
    assert_verdict(&reply, "runtime error", &["actual:   41\n", "500\n", "the cause\n"]);
}

#[test]
fn a_second_program_of_one_name_archives_the_first() {
    let here = tempfile::tempdir().unwrap();
    let first = run_in(here.path(), "judge cards --name main -- echo 7");
    let page = here.path().join("reports/judged/main");
    let run = fs::read(page.join("run.json")).unwrap();
    let second = run_in(here.path(), "judge cards --name main -- echo 8");
    assert!(!first.err.contains("archive"), "{first:?}");
    let (_, kept) = second.err.trim_end().rsplit_once(" is now ").unwrap();
    assert!(fs::read(here.path().join(kept)).unwrap() == run);
    assert!(fs::read(page.join("run.json")).unwrap() != run);
}

#[test]
fn an_interrupt_while_our_contenders_run_keeps_the_verdict() {
    let here = tempfile::tempdir().unwrap();
    let mut command = countout("judge cards --out page --");
    command.args(words_for(EXECUTABLE)).args(["solve", "cards"]).current_dir(&here);
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stages = BufReader::new(judge.stderr.take().unwrap()).lines();
    assert!(stages.any(|stage| stage.unwrap().starts_with("Timing our ")));
    assert!(signal("INT", &judge.id().to_string()));
    let output = judge.wait_with_output().unwrap();
    assert!(output.stdout.starts_with(b"accepted\n") && output.status.code() == Some(130));
    assert!(!here.path().join("page/run.json").exists());
}

#[test]
fn a_problems_number_stands_for_its_study() {
    let here = tempfile::tempdir().unwrap();
    let printed = |words: &str| run_in(here.path(), words).fine();
    assert_eq!(printed("gen 1168 k-3 7"), "7 3\n");
    assert_eq!(reply(&mut countout("solve 2164"), b"6").fine(), "4\n");
    assert_eq!(printed("bench --list 2346/random"), printed("bench --list balloons/random"));
    run_in(here.path(), "judge 1000 -- true").refused(2, "no study");
    let verdict = run_in(here.path(), "judge 1168 --check -- true").out;
    for fact in ["BOJ 1168 (josephus), N up to 100,000", "0.15 s, and 128 MiB", "not known"] {
        assert!(verdict.contains(fact), "{verdict}");
    }
    assert!(files(here.path()).is_empty());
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
    run_in(here.path(), "judge cards -- sh typo.sh").refused(2, "no file \"typo.sh\"");
    for name in ["..", "../x", "a/b", "/abs", "a\\b"] {
        run_in(here.path(), &format!("judge cards --name {name} -- true"))
            .refused(2, "one folder's name");
    }
    for (name, cause) in
        [("queue", "my-queue"), ("rust-closed-form", "uses the name"), ("a,b", "no comma")]
    {
        run_in(here.path(), &format!("judge cards --name {name} -- true")).refused(2, cause);
    }
    assert!(files(here.path()).is_empty());

    let name = "<b>내-풀이&$(x)";
    let reply = run_in(here.path(), &format!("judge cards --name {name} -- echo $HOME;"));
    assert!(reply.out.contains("actual:   $HOME;\n"), "{reply:?}");
    let page = fs::read_to_string(here.path().join("reports/judged").join(name).join("index.html"))
        .unwrap();
    assert!(page.contains("&lt;b&gt;내-풀이&amp;$(x)") && !page.contains("<b>"));
}
