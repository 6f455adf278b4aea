//! `solve`, `gen` and `list`, end to end.

mod common;

use std::io::{Read, Write};
use std::process::Stdio;

use common::{Reply, countout, reply};

fn run(words: &str, input: &str) -> Reply {
    reply(&mut countout(words), input.as_bytes())
}

#[test]
fn the_samples_get_the_judges_answers() {
    assert_eq!(run("solve cards", "6\n").fine(), "4\n");
    assert_eq!(
        run("solve balloons --with full-rotation", "5\n3 2 1 -3 -1\n").fine(),
        "1 4 5 3 2\n"
    );
    assert_eq!(run("solve josephus -", "7 3").fine(), "<3, 6, 2, 7, 5, 1, 4>\n");
    assert_eq!(run("solve josephus", "3 18446744073709551615").fine(), "<3, 1, 2>\n");
    assert_eq!(run("solve cards", "18446744073709551615").fine(), "18446744073709551614\n");
}

#[test]
fn a_file_is_read_as_powershell_saves_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "\u{feff}7 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    )
    .unwrap();
    assert_eq!(
        reply(countout("solve josephus").arg(file.path()), b"").fine(),
        "<3, 6, 2, 7, 5, 1, 4>\n"
    );
}

#[test]
fn commas_may_separate_the_moves() {
    let input = run("gen balloons random 1000", "").fine();
    let answer = |input: &str| run("solve balloons", input).fine();
    assert_eq!(answer(&input.replace(' ', ",")), answer(&input));
}

#[test]
fn bad_input_gets_its_cause_and_no_output() {
    let cases = [
        ("solve cards", " \n", "the input is empty"),
        ("solve cards", "0", "line 1, number 1: N is 0"),
        ("solve cards", "6\n7", "line 2, number 2: too many numbers"),
        ("solve cards", "18446744073709551616", "too large"),
        ("solve cards --with stack-insert", "10000000", "use --with closed-form"),
        ("solve cards --with queue", "100000001", "use --with closed-form"),
        ("solve josephus", "7", "K is missing"),
        ("solve josephus", "7 -1", "K is -1"),
        ("solve josephus", "1,500", "thousands separator"),
        ("solve josephus", "100000001 3", "no contender goes past 100000000"),
        ("solve josephus --with queue", "5 1000000000000", "use --with tuned"),
        ("solve balloons", "3\n1 0 1", "line 2, number 3: move 2 is 0"),
        ("solve balloons", "2\n1 -3", "move 2 is -3"),
        ("solve balloons", "99999999\n1 2 3", "move 4 is missing"),
        ("solve balloons --with floor", "1 1", "choose from full-rotation"),
        ("solve chess", "", "choose from cards, balloons, josephus"),
        ("solve cards no-such-file", "", "cannot open no-such-file"),
        ("gen josephus k-3 2", "", "starts at size 3"),
        ("gen josephus k-4 5", "", "choose from k-random, k-n"),
        ("gen cards deck 100000001", "", "100000000"),
    ];
    for (words, input, cause) in cases {
        run(words, input).refused(2, cause);
    }
}

#[test]
fn a_seed_means_the_same_input_in_every_release() {
    assert_eq!(run("gen balloons random 8", "").fine(), "8\n-8 -8 -2 1 -7 8 -2 -3\n");
    assert_eq!(
        run("gen balloons random 8 --seed 2 --index 5", "").fine(),
        "8\n-3 -8 -6 -6 -1 4 -7 -7\n"
    );
    assert_eq!(run("gen balloons modulo-worst 6", "").fine(), "6\n5 1 1 2 3 4\n");
    assert_eq!(run("gen josephus vary-k 7", "").fine(), "1000 7\n");
}

#[test]
fn both_vector_paths_give_the_baselines_answer() {
    for (study, workload) in [("balloons", "random"), ("josephus", "k-n")] {
        let input = run(&format!("gen {study} {workload} 70000"), "").fine();
        let expected = run(&format!("solve {study} --with fenwick"), &input).fine();
        for portable in ["0", "1"] {
            let mut command = countout(&format!("solve {study}"));
            assert!(
                reply(command.env("COUNTOUT_PORTABLE", portable), input.as_bytes()).fine()
                    == expected
            );
        }
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = countout("solve josephus");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"1000000 3").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn list_names_everything() {
    let list = run("list", "").fine();
    for outline in countout::STUDIES.iter().map(|study| study.outline()) {
        let names =
            outline.solvers().map(|c| &c.name).chain(outline.workloads.iter().map(|w| &w.name));
        names.chain([&outline.name]).for_each(|name| assert!(list.contains(name), "{name}"));
    }
}
