//! Faulty contenders and signals. With `AS_COUNTOUT` set, this executable is a `countout bench` whose one
//! study is `toy`; without it, it runs the tests against that.

mod common;

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use common::{Reply, files, reply, run_in};
use countout_bench::cli;
use countout_study::{
    About, Axis, Complexity, Contender, InputError, Kind, Limit, Numbers, Problem, Shape, Workload,
};
use libtest_mimic::Arguments;

const AS_COUNTOUT: &str = "COUNTOUT_TEST_AS_COUNTOUT";
#[global_allocator]
static ALLOCATOR: countout::CountingAllocator = countout::CountingAllocator;

/// Each process of the countout under test adds its id to this file.
const PROCESSES: &str = "processes";
/// Names what `spring_trap` does.
const TRAP: &str = "COUNTOUT_TEST_TRAP";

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
            variety: countout_study::Variety::Endless,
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
    let mut command = countout_system::command_for(&std::env::current_exe().unwrap());
    command.args(words.split_whitespace()).env(AS_COUNTOUT, "1").current_dir(folder);
    command
}

/// The toy's own command for `bench`, and the real one for any other.
fn run_toy(folder: &Path, words: &str) -> Reply {
    if words.starts_with("bench") {
        reply(&mut toy(folder, words), b"")
    } else {
        run_in(folder, words)
    }
}

fn a_fault_names_the_contender_and_its_input() {
    for (contender, cause) in [
        ("wrong", "wrong disagrees with the reference"),
        ("panicky", "unlucky"),
        ("crashy", "crashy crashed"),
    ] {
        let here = tempfile::tempdir().unwrap();
        let fault = run_toy(here.path(), &format!("bench right|{contender} --out out"));
        fault.refused(1, cause);
        assert!(fault.err.contains(&format!("toy/any/{contender}/100")), "{fault:?}");
        let (_, index) =
            fault.err.split_once("countout gen toy any 100 --seed 1 --index ").unwrap();
        let random = &mut countout_study::Random::new(1, 100, index.trim().parse().unwrap());
        assert_eq!((Toy::workloads()[0].make)(100, random) % 10, 7);
        assert!(files(&here.path().join("out")).keys().eq([Path::new(".countout-lock")]));
    }
}

/// Writes a report, starts a long run over it, and stops that once a round is finished.
fn stop_a_run(stop: fn(&mut std::process::Child)) -> (tempfile::TempDir, Option<i32>, Vec<String>) {
    let here = tempfile::tempdir().unwrap();
    let (out, processes) = (here.path().join("out"), here.path().join(PROCESSES));
    run_toy(here.path(), "bench right --rounds 1 --out out").fine();
    let mut report = files(&out);

    std::fs::remove_file(&processes).unwrap();
    let mut command = toy(here.path(), "bench right --rounds 1000 --out out");
    let mut run = command
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    common::lines_once_there(&out.join(".countout-unfinished-1"), 1);
    for second in ["bench right --out out", "report out"] {
        run_toy(here.path(), second).refused(1, "another countout is using out");
    }
    stop(&mut run);
    let status = run.wait().unwrap().code();

    let mut after = files(&out);
    after
        .retain(|path, _| !path.starts_with("scratch") && !path.to_string_lossy().starts_with('.'));
    report.remove(Path::new(".countout-lock"));
    assert!(after == report, "the last report has changed");
    // The run, its checker, and a round.
    let processes = common::lines_once_there(&processes, 3);
    (here, status, processes)
}

#[cfg(unix)]
fn an_interrupt_saves_the_finished_rounds() {
    let (here, status, processes) =
        stop_a_run(|run| assert!(common::signal("INT", &run.id().to_string())));
    assert_eq!(status, Some(130));
    assert!(processes.iter().all(|process| !common::signal("0", process)));
    let runs = common::load_all(&here.path().join("out/scratch"));
    assert!(runs[0].settings.interrupted && runs[0].settings.rounds >= 1);
    assert_eq!(runs[0].points[0].turns.len(), runs[0].settings.rounds as usize);
}

/// As Ctrl-C under Cargo does on Windows.
fn a_kill_loses_neither_the_last_report_nor_a_finished_round() {
    for next in ["report out", "bench right --rounds 1 --out out"] {
        let (here, ..) = stop_a_run(|run| run.kill().unwrap());
        let said = run_toy(here.path(), next);
        assert!(said.status == Some(0) && said.err.contains("cut off after round"), "{said:?}");
        let runs = common::load_all(&here.path().join("out/scratch"));
        assert!(runs[0].settings.interrupted && !runs[0].points[0].turns.is_empty());
        assert!(!run_toy(here.path(), "report out").err.contains("cut off"));
    }
}

#[cfg(unix)]
fn a_run_under_nohup_outlives_a_hangup() {
    let here = tempfile::tempdir().unwrap();
    let mut command = Command::new("nohup");
    command
        .args(common::words_for(std::env::current_exe().unwrap()))
        .args("bench right --rounds 3 --out out".split(' '));
    command.env(AS_COUNTOUT, "1").env(TRAP, "hangup").current_dir(&here);
    reply(&mut command, b"").fine();
    let runs = common::load_all(&here.path().join("out"));
    assert_eq!(runs[0].settings.rounds, 3);
}

#[cfg(unix)]
fn a_killed_worker_is_named_and_the_finished_rounds_are_saved() {
    let here = tempfile::tempdir().unwrap();
    let ended = reply(toy(here.path(), "bench right --rounds 3 --out out").env(TRAP, "kill"), b"");
    assert!(ended.status == Some(1) && ended.err.contains("was killed"), "{ended:?}");
    assert!(!ended.err.contains("right crashed"), "{ended:?}");
    let runs = common::load_all(&here.path().join("out/scratch"));
    assert_eq!((runs[0].settings.rounds, runs[0].settings.interrupted), (1, true));
}

fn measurements_are_rescued_from_a_folder_that_went_bad() {
    let here = tempfile::tempdir().unwrap();
    let mut command = toy(here.path(), "bench right --rounds 1 --out out");
    let ended = reply(command.env(TRAP, "block").env("TMPDIR", here.path()), b"");
    ended.refused(1, "The measurements are safe");
    let rescued = Path::new(ended.err.rsplit_once("countout report ").unwrap().1.trim());
    reply(common::countout("report").arg(rescued), b"").fine();
    assert!(rescued.join("toy/lead.svg").exists());
}

#[cfg(unix)]
fn a_kill_while_files_are_moved_leaves_the_new_report_whole() {
    use std::os::unix::process::CommandExt;

    let here = tempfile::tempdir().unwrap();
    let [out, held] = ["out", "held"].map(|name| here.path().join(name));
    run_toy(here.path(), "bench right --rounds 1 --out out").fine();
    let mut command = toy(here.path(), "bench right --rounds 2 --out out");
    command.env(TRAP, "hold").process_group(0).stderr(std::process::Stdio::null());
    let mut run = command.spawn().unwrap();
    common::lines_once_there(&held, 1);
    assert!(common::signal("KILL", &format!("-{}", run.id())));
    run.wait().unwrap();
    run_toy(here.path(), "report out").refused(1, "another countout is using out");

    add_line("held", here.path());
    common::lines_once_there(&here.path().join("published"), 2);
    assert_eq!(common::load_all(&out)[0].settings.rounds, 2);
    assert!(std::fs::read_to_string(out.join("toy/README.md")).unwrap().contains("Rounds: 2."));
    assert!(!out.join(".countout-staging").exists());
}

fn add_line(file: &str, folder: &Path) {
    let mut log =
        std::fs::File::options().append(true).create(true).open(folder.join(file)).unwrap();
    log.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
}

/// Makes something go wrong at a fixed place in the countout under test.
fn spring_trap(is_publisher: bool) {
    let processes = common::lines_once_there(Path::new(PROCESSES), 1);
    // They are the run, its checker, and then one per round.
    match (&*std::env::var(TRAP).unwrap_or_default(), processes.len()) {
        ("block", 3) => std::fs::write("out/README.md", "the user's").unwrap(),
        #[cfg(unix)]
        ("hangup", 4) => assert!(common::signal("HUP", &processes[0])),
        #[cfg(unix)]
        ("kill", 4) => assert!(common::signal("KILL", &processes[3])),
        ("hold", _) if is_publisher => {
            add_line("held", Path::new(""));
            common::lines_once_there(Path::new("held"), 2);
        }
        _ => {}
    }
}

fn bench_the_toy() -> ExitCode {
    let studies = &[&*cli::bench_of(&Toy)];
    cli::cargo_bench::serve_if_helper(studies).unwrap_or_else(|| {
        let code = || cli::Code {
            build: cli::build("unknown".into(), false),
            vector_path: "",
            setting: None,
        };
        let invocation =
            cli::Invocation { studies, code, reports: "reports".as_ref(), cargo_run_in: None };
        cli::exit::status(cli::bench(&invocation, std::env::args_os().skip(2).collect()))
    })
}

fn main() -> ExitCode {
    if std::env::var_os(AS_COUNTOUT).is_some() {
        let is_publisher = std::env::var_os("COUNTOUT_PUBLISH").is_some();
        add_line(PROCESSES, Path::new(""));
        spring_trap(is_publisher);
        let status = bench_the_toy();
        if is_publisher {
            add_line("published", Path::new(""));
        }
        return status;
    }
    let trials = common::trials![
        a_fault_names_the_contender_and_its_input,
        #[cfg(unix)]
        an_interrupt_saves_the_finished_rounds,
        a_kill_loses_neither_the_last_report_nor_a_finished_round,
        #[cfg(unix)]
        a_run_under_nohup_outlives_a_hangup,
        #[cfg(unix)]
        a_killed_worker_is_named_and_the_finished_rounds_are_saved,
        measurements_are_rescued_from_a_folder_that_went_bad,
        #[cfg(unix)]
        a_kill_while_files_are_moved_leaves_the_new_report_whole,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
