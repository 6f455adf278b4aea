//! Faulty contenders and signals. With `AS_COUNTOUT` set, this executable is a countout whose one
//! study is `toy`; without it, it runs the tests against that.

mod common;

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use common::{Reply, files, reply};
use countout_study::{
    About, Axis, Complexity, Contender, InputError, Kind, Limit, Numbers, Problem, Shape, Workload,
};
use libtest_mimic::Arguments;

const AS_COUNTOUT: &str = "COUNTOUT_TEST_AS_COUNTOUT";
#[global_allocator]
static ALLOCATOR: countout::CountingAllocator = countout::CountingAllocator;

/// Each process of the countout under test adds its id to this file.
const PROCESSES: &str = "processes";

/// The answer is the input. The faulty contenders fail on inputs that end in 7.
struct Toy;

const fn contender(name: &'static str, solve: fn(&u64) -> u64) -> Contender<Toy> {
    let about = About {
        name,
        kind: Kind::Naive,
        summary: "",
        complexity: Complexity::CONSTANT,
        steps: None,
        rough_ns: |_| 1.0,
    };
    Contender { about, source: "", solve, count: |&n, _| n }
}

impl Problem for Toy {
    type Input = u64;
    type Answer = u64;

    const NAME: &str = "toy";
    const STATEMENT: &str = "Print the input.";
    const CONTENDERS: &[Contender<Self>] = &[
        contender("right", |&n| n),
        contender("wrong", |&n| n + u64::from(n % 10 == 7)),
        contender("panicky", |&n| if n % 10 == 7 { panic!("unlucky") } else { n }),
        contender("crashy", |&n| if n % 10 == 7 { std::process::exit(9) } else { n }),
    ];
    const DEFAULT: &str = "right";
    const SAMPLES: &[&str] = &[];

    fn limits() -> Vec<Limit> {
        vec![Limit {
            problem: "Toy 1".into(),
            max_n: 100,
            seconds: 1.0,
            extra_time: true,
            megabytes: 1,
        }]
    }

    fn workloads() -> Vec<Workload<u64>> {
        let make = |n, random: &mut countout_study::Random| u64::from(random.below(n)) + 1;
        vec![Workload {
            name: "any",
            summary: "any number",
            axis: Axis::N,
            random: true,
            min_size: 1,
            sizes: vec![100],
            make,
        }]
    }

    fn tiny_inputs() -> Vec<u64> {
        vec![1]
    }

    fn read(numbers: &mut Numbers<'_>) -> Result<u64, InputError> {
        numbers.count("N", 100)
    }

    fn shape(&n: &u64) -> Shape {
        Shape { n, k: None }
    }

    fn reference(&n: &u64) -> u64 {
        n
    }

    fn write_input(n: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{n}")
    }

    fn write_answer(n: &u64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{n}")
    }
}

fn toy(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(words.split_whitespace()).env(AS_COUNTOUT, "1").current_dir(folder);
    command
}

fn run_toy(folder: &Path, words: &str) -> Reply {
    reply(&mut toy(folder, words), b"")
}

fn a_fault_names_the_contender_and_its_input() {
    for (contender, cause) in [
        ("wrong", "wrong gave a wrong answer"),
        ("panicky", "unlucky"),
        ("crashy", "crashy crashed"),
    ] {
        let here = tempfile::tempdir().unwrap();
        let fault = run_toy(here.path(), &format!("bench right|{contender} --out out"));
        fault.refused(1, cause);
        assert!(fault.err.contains(&format!("toy/any/{contender}/100")), "{fault:?}");
        let gen_line = fault.err.split_once("countout gen").unwrap().1;
        assert!(run_toy(here.path(), &format!("gen {gen_line}")).fine().ends_with("7\n"));
        assert!(files(&here.path().join("out")).keys().eq([Path::new(".countout-lock")]));
    }
}

/// Writes a report, starts a long run over it, and sends a signal once a round is finished.
#[cfg(unix)]
fn signal_a_run(name: &str) -> (tempfile::TempDir, Option<i32>, Vec<String>) {
    let here = tempfile::tempdir().unwrap();
    let (out, processes) = (here.path().join("out"), here.path().join(PROCESSES));
    run_toy(here.path(), "bench right --rounds 1 --out out").fine();
    let report = files(&out);

    std::fs::remove_file(&processes).unwrap();
    let mut command = toy(here.path(), "bench right --rounds 1000 --out out");
    let mut run = command
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    // The run, its checker, and the first two rounds.
    common::lines_once_there(&processes, 4);
    for second in ["bench right --out out", "report out"] {
        run_toy(here.path(), second).refused(1, "another countout is using out");
    }
    assert!(common::signal(name, &run.id().to_string()));
    let status = run.wait().unwrap().code();

    let mut after = files(&out);
    after.retain(|path, _| !path.starts_with("scratch"));
    assert!(after == report, "the last report has changed");
    let processes = common::lines_once_there(&processes, 4);
    (here, status, processes)
}

#[cfg(unix)]
fn an_interrupt_saves_the_finished_rounds() {
    let (here, status, processes) = signal_a_run("INT");
    assert_eq!(status, Some(130));
    assert!(processes.iter().all(|process| !common::signal("0", process)));
    let runs = countout_report::load_runs(&here.path().join("out/scratch")).unwrap();
    assert!(runs[0].settings.interrupted && runs[0].settings.rounds >= 1);
    assert_eq!(runs[0].points[0].rounds.len(), runs[0].settings.rounds as usize);
}

#[cfg(unix)]
fn a_kill_leaves_the_last_report_whole() {
    let (here, status, _) = signal_a_run("KILL");
    assert_eq!(status, None);
    run_toy(here.path(), "report out").fine();
}

fn main() -> ExitCode {
    if std::env::var_os(AS_COUNTOUT).is_some() {
        let mut log = std::fs::File::options().append(true).create(true).open(PROCESSES).unwrap();
        log.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
        return countout::run_with(&[&Toy], std::env::args_os().collect());
    }
    let trials = common::trials![
        a_fault_names_the_contender_and_its_input,
        #[cfg(unix)]
        an_interrupt_saves_the_finished_rounds,
        #[cfg(unix)]
        a_kill_leaves_the_last_report_whole,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
