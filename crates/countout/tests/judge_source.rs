//! `judge` on source files. The ignored tests need more than a C compiler, and CI runs them.

#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{
    EXECUTABLE, Reply, countout, files, judge_source, reply, run_in, words_for, write_script,
};
use countout_results::{Judged, RunFile};

const CARDS_IN_C: &str = r#"#include <stdio.h>
int main(void) { /* <카드> */
    int n, power = 1;
    scanf("%d", &n);
    while (power * 2 < n) power *= 2;
    printf("%d\n", n == 1 ? 1 : 2 * (n - power));
}"#;

const BALLOONS_IN_C: &str = r#"#include <stdio.h>
#include <string.h>
int number[1000], move[1001];
char table[32 << 20];
int main(void) {
    int n, at = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &move[number[i] = i + 1]);
    /* more */
    for (int left = n - 1; printf("%d ", number[at]), left > 0; left--) {
        int by = move[number[at]];
        memmove(number + at, number + at + 1, (left - at) * sizeof(int));
        at = ((at + by - (by > 0)) % left + left) % left;
    }
}"#;

const JOSEPHUS_IN_C: &str = r#"#include <stdio.h>
int next[1001];
int main(void) {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 1; i <= n && i < sizeof next / sizeof *next; i++) next[i] = i % n + 1;
    for (int left = n, before = n; left > 0; left--) {
        for (int i = 1; i < k; i++) before = next[before];
        printf("%s%d", left == n ? "<" : ", ", next[before]);
        next[before] = next[next[before]];
    }
    puts(">");
}"#;

const CARDS_IN_PYTHON: &str =
    "n = int(input())\nprint(max(1, 2 * n - 2 ** (n - 1).bit_length()))\n";

fn check_c(text: &str, problem: &str) -> Reply {
    judge_source("main.c", text, &format!("{problem} main.c --check")).0
}

/// Runs `countout judge` after a line of shell, in a folder whose `bin/` has these scripts.
fn judge_after(line: &str, scripts: &[(&str, &str)], (file, text): (&str, &str)) -> Reply {
    let here = tempfile::tempdir().unwrap();
    fs::create_dir(here.path().join("bin")).unwrap();
    scripts.iter().for_each(|(name, text)| write_script(&here.path().join("bin").join(name), text));
    fs::write(here.path().join(file), text).unwrap();
    let script = format!(
        r#"export REAL="$PATH" PATH="$PWD/bin:$PATH"; {line}; exec "$@" judge cards {file} --check"#
    );
    reply(
        Command::new("sh")
            .args(["-c", &script, "sh"])
            .args(words_for(EXECUTABLE))
            .current_dir(&here),
        b"",
    )
}

fn judged(folder: &Path) -> Judged {
    match RunFile::load(&folder.join("run.json")).unwrap() {
        RunFile::Judged(judged) => *judged,
        RunFile::Bench(_) => panic!("the wrong kind"),
    }
}

#[test]
fn a_file_is_compiled_elsewhere_and_shown_on_its_page() {
    let wrong = CARDS_IN_C.replace("n == 1", "n <= 2");
    let as_powershell_saves = format!("\u{feff}{}", wrong.replace('\n', "\r\n"));
    let bytes: Vec<u8> = as_powershell_saves.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (reply, here) = judge_source("풀이.c", bytes, "2164 풀이.c");
    reply.has_verdict("wrong answer", &["BOJ 2164", "input:    2\n"]);

    let page = here.path().join("reports/judged/cards-풀이");
    let source = judged(&page).source.unwrap();
    assert_eq!((&*source.name, &source.text), ("풀이.c", &wrong));
    assert!(source.commands[0].starts_with("gcc Main.c -o Main -O2 "));
    assert!(fs::read_to_string(page.join("index.html")).unwrap().contains("/* &lt;카드&gt; */"));
    assert_eq!(fs::read_dir(&here).unwrap().count(), 2);
}

#[test]
fn a_compile_error_is_a_verdict_and_writes_nothing() {
    let broken = CARDS_IN_C.replace("int n,", "int");
    let with_compiler = |version: &str| {
        let gcc =
            format!(r#"[ "$1" = --version ] && echo {version} || PATH="$REAL" exec gcc "$@""#);
        judge_after(":", &[("gcc", &gcc)], ("my.c", &broken))
    };
    with_compiler("gcc 12").has_verdict("compile error", &["my.c:4:", "error"]);
    with_compiler("Apple clang version 16")
        .refused(2, "no verdict: the compiler here is Apple clang");
    let (_, here) = judge_source("my.c", &broken, "cards my.c");
    assert_eq!(files(here.path()).len(), 1);
}

#[test]
fn what_cannot_be_compiled_is_a_usage_error() {
    let (unknown, here) = judge_source("a.go", "", "cards a.go");
    unknown.refused(2, "give its command after --");
    run_in(here.path(), "judge cards a.c").refused(2, "cannot read \"a.c\"");
    fs::write(here.path().join("big.c"), " ".repeat((1 << 20) + 1)).unwrap();
    run_in(here.path(), "judge cards big.c").refused(2, "larger than 1 MiB");
    run_in(here.path(), "judge cards big.c --language java").refused(2, "as native, not java");
    let tools = ["c gcc", "cpp g++", "rs rustc", "java javac", "py python3", "js node"];
    for (extension, tool) in tools.map(|pair| pair.split_once(' ').unwrap()) {
        fs::write(here.path().join(format!("a.{extension}")), "").unwrap();
        let mut command = countout(&format!("judge cards a.{extension}"));
        let refusal = reply(command.env("PATH", here.path()).current_dir(&here), b"");
        refusal.refused(2, &format!("needs {tool},"));
    }
    assert!(!here.path().join("reports").exists());
}

#[test]
fn memory_that_is_used_at_every_size_counts() {
    let with = |more| check_c(&BALLOONS_IN_C.replace("/* more */", more), "balloons");
    with("").has_verdict("accepted", &[]);
    with("memset(table, n, sizeof table);")
        .has_verdict("memory limit", &["input:    1\n", "4 MiB are allowed"]);
}

#[test]
fn failing_a_constructed_input_alone_is_said_and_the_input_is_whole() {
    let on_far_left = "if (n == 1000 && move[1] == -n && move[n] == -n) memset(table, 1, 8 << 20);";
    let text = BALLOONS_IN_C.replace("/* more */", on_far_left);
    let whole = format!("1000\n            {}\n", ["-1000"; 1000].join(" "));
    let printed =
        ["fails only on a constructed worst case: far-left (", "random        accepted", &whole];
    check_c(&text, "balloons").has_verdict("memory limit", &printed);
}

#[test]
fn every_limit_holds_for_every_input_that_is_run() {
    let with = |more: &str| {
        let text = format!(
            "#include <string.h>\n#include <unistd.h>\nchar table[300 << 20];\n{CARDS_IN_C}"
        );
        check_c(&text.replace("while", &format!("{more} while")), "cards")
    };
    let hungry = with("if (n % 2 && n > 400000) memset(table, n, sizeof table);");
    hungry.has_verdict(
        "memory limit",
        &[
            "at worst, on an input outside the workloads at N = 499,999",
            "other inputs  memory limit at N = 499,999",
        ],
    );
    let sleepy = with("if (n == 262144) sleep(3);");
    sleepy.has_verdict(
        "time limit",
        &[
            "over the limit at worst, on an input outside the workloads at N = 262,144",
            "none of the timed workloads has",
        ],
    );
}

#[test]
fn output_that_passes_by_its_words_alone_gets_a_note() {
    let has_note =
        |text: &str| check_c(text, "balloons").fine().contains("white space is forgiven");
    assert!(!has_note(BALLOONS_IN_C) && has_note(&BALLOONS_IN_C.replace("%d \"", "%d\\n\"")));
}

#[test]
fn each_problem_has_its_own_sizes_and_limits() {
    check_c(JOSEPHUS_IN_C, "josephus").has_verdict("accepted", &["BOJ 11866"]);
    check_c(JOSEPHUS_IN_C, "1158").has_verdict("wrong answer", &["BOJ 1158", "input:    1001 "]);
    let quadratic = JOSEPHUS_IN_C.replace("1001", "100001");
    check_c(&quadratic, "1168").has_verdict("time limit", &["BOJ 1168", "after 0.15 s"]);
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let deep = "int dive(int n) { volatile char frame[1024]; frame[0] = 0; \
                return n ? dive(n - 1) + frame[0] : 0; }\nint main";
    let with_frames = |count: &str, line| {
        let call = format!("n += dive(n == 500000 ? {count} : 0); while");
        judge_after(
            line,
            &[],
            ("a.c", &CARDS_IN_C.replace("int main", deep).replace("while", &call)),
        )
    };
    let as_on_a_mac = "ulimit -Ss 8192; ulimit -Hs 65520";
    with_frames("20000", as_on_a_mac).has_verdict("accepted", &[]);
    with_frames("90000", as_on_a_mac)
        .refused(2, "a stack of only 64 MiB where the problem allows 128");
    if reply(Command::new("sh").args(["-c", "ulimit -Hs"]), b"").out.trim() == "unlimited" {
        with_frames("90000", ":").has_verdict("accepted", &[]);
        with_frames("150000", ":").has_verdict("memory limit", &[]);
    }
}

#[test]
fn a_jdk_8_is_found_and_a_temporary_folder_behind_a_link_is_left_out_of_messages() {
    let old = |then| {
        format!(r#"case $1 in --version) exit 2;; -version) echo 1.8 >&2;; *) {then};; esac"#)
    };
    let tools =
        [("javac", &*old(r#"echo "$(pwd -P)/Main.java:1: no"; exit 1"#)), ("java", &old(":"))];
    let reply =
        judge_after(r#"ln -s / link; export TMPDIR="$PWD/link$PWD""#, &tools, ("A.java", ""));
    reply.has_verdict("compile error", &["\nA.java:1: no"]);
}

#[test]
fn standard_error_is_not_judged() {
    let debug =
        r#"if (n == 7) for (int i = 0; i < 20; i++) fprintf(stderr, "%1048576d\n", i); while"#;
    check_c(&CARDS_IN_C.replace("while", debug), "cards").has_verdict("accepted", &[]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_and_rust_are_compiled() {
    // Without GCC's own header, countout's stands in.
    let gxx = r#"[ -e Main.cpp ] && cp bits/stdc++.h ours.h; PATH="$REAL" exec g++ "$@""#;
    let ours = format!("#include <ours.h>\nstd::deque<int> unused;\n{CARDS_IN_C}");
    judge_after(":", &[("g++", gxx)], ("a.cpp", &ours)).has_verdict("accepted", &[]);
    let cpp = format!("#include <bits/stdc++.h>\nstd::vector<int> unused;\n{BALLOONS_IN_C}");
    judge_source("a.cpp", cpp, "2346 a.cpp --check").0.has_verdict("accepted", &[]);
    let rust = r#"fn main() {
        let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!("{}", 2 * n - n.next_power_of_two());
    }"#;
    judge_source("a.rs", rust, "cards a.rs --check").0.has_verdict("accepted", &[]);
}

#[test]
#[ignore = "needs python3"]
fn python_runs_however_it_is_named() {
    let wrong = format!("#!/usr/bin/env python3\n{}", CARDS_IN_PYTHON.replace("max(1", "max(3"));
    let (reply, here) = judge_source("cards.py", wrong, "cards --check -- cards.py");
    let others = ["cards.py", "-- ./cards.py", "-- python3 cards.py"]
        .map(|program| run_in(here.path(), &format!("judge cards --check {program}")));
    for reply in others.iter().chain([&reply]) {
        reply.has_verdict("wrong answer", &["actual:   3\n", "Judged as python"]);
    }
    run_in(here.path(), "judge cards -- python3 -u typo.py").refused(2, "no file \"typo.py\"");
    assert_eq!(files(here.path()).len(), 1);

    let frames = "def a(): b()\ndef b(): c()\ndef c(): d()\ndef d(): 1 // 0\na()";
    let (crash, _) = judge_source("t.py", frames, "cards t.py --check");
    crash.has_verdict("runtime error", &["File \"t.py\", line 4", "ZeroDivisionError"]);
    judge_source("t.py", "print(", "cards t.py").0.has_verdict("compile error", &["SyntaxError"]);
}

#[test]
#[ignore = "needs pypy3"]
fn pypy_has_its_own_allowance() {
    let program = "n = int(input())
circle, at = list(enumerate(map(int, input().split()), 1)), 0
held = b'x' * (14 << 20 if n == 1000 else 1)
while circle:
    at %= len(circle)
    number, by = circle.pop(at)
    print(number)
    at += by - (by > 0)";
    let (reply, _) = judge_source("b.py", program, "balloons b.py --check --language pypy");
    reply.has_verdict("accepted", &["8 s, and 27 MiB above idle, for pypy"]);
}

#[test]
#[ignore = "needs node"]
fn node_has_its_own_allowance() {
    let program = "const [n, k] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);
        const circle = Array.from({length: n}, (_, i) => i + 1), order = [];
        const dive = (depth) => depth ? dive(depth - 1) + 1 : 0;
        dive(n == 1000 ? 200000 : 0);
        for (let at = 0; circle.length; ) order.push(...circle.splice(at = (at + k - 1) % circle.length, 1));
        console.log(`<${order.join(', ')}>`);";
    let (reply, here) = judge_source("j.js", program, "josephus j.js --check");
    reply.has_verdict("accepted", &["8 s, and 1016 MiB above idle, for node"]);
    run_in(here.path(), "judge cards --check -- node j.js")
        .has_verdict("wrong answer", &["for node"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_compiled_once_and_only_the_studys_own_decides_a_claim() {
    let program = "package boj; public class Main { public static void main(String[] a) { System.out.println(1); } }";
    let (reply, here) = judge_source("A.java", program, "cards --name java-halving -- java A.java");
    reply.has_verdict("wrong answer", &["input:    2\n"]);
    let judged = judged(&here.path().join("reports/judged/java-halving"));
    assert!(!judged.is_studys_own);
    assert!(judged.source.unwrap().commands[1].ends_with("-DBOJ=1 -cp . boj.Main"));
    run_in(here.path(), "judge cards -- java -cp lib A.java").refused(2, "compile on every run");
    run_in(here.path(), "judge cards -- java Missing").refused(2, "main class Missing");
}
