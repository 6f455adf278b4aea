//! Studies of the user's own functions. This executable is both the tests and, when `STUDY` names
//! one, the user's bench under test.

mod common;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

use common::{Reply, files, reply, run_in};
use countout::{Bench, CountingAllocator};
use countout_results::{Point, Run, RunFile};
use libtest_mimic::Arguments;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const STUDY: &str = "COUNTOUT_TEST_OWN_STUDY";

/// Neither `Clone` nor `Debug` nor `Send`.
struct Numbers(Vec<u64>, std::rc::Rc<()>);

fn sorting() -> ExitCode {
    let make =
        |n, seed: u64| Numbers((0..n).map(|i| (seed ^ i) % 97).collect(), Default::default());
    let mut calls = 0;
    let sorted = |numbers: &[u64]| {
        let mut copy = numbers.to_vec();
        copy.sort_unstable();
        copy
    };
    Bench::new("sort")
        .about("Sorts numbers.")
        .axis("items")
        .sizes([200, 30])
        .workload("limit", make)
        .consuming("taken", |mut numbers| {
            numbers.0.sort();
            numbers.0
        })
        .changing("emptied", |numbers| {
            assert!(!numbers.0.is_empty(), "the input is not fresh");
            sorted(&std::mem::take(&mut numbers.0))
        })
        .contender("copied", |numbers| {
            calls += std::rc::Rc::strong_count(&numbers.1);
            sorted(&numbers.0)
        })
        .contender("threaded", |Numbers(numbers, _)| {
            std::thread::scope(|scope| scope.spawn(|| sorted(numbers)).join().unwrap())
        })
        .baseline("copied")
        .run()
}

fn bench(study: &str) -> ExitCode {
    let named = |name| Bench::new(name).input(|n, seed| (n, seed));
    let right = |&(n, _): &(u64, u64)| n;
    let start = || named("toy").sizes([5, 50]).contender("right", right);
    let never = |&(n, _): &(u64, u64)| {
        while black_box(n) > 5 {}
        n
    };
    match study {
        "sort" => return sorting(),
        "huge" => (named("toy").sizes([5, (1 << 32) + 5, 10u64.pow(18)]))
            .longest_call(Duration::from_millis(500))
            .contender("right", right)
            .contender("hangs", never)
            .contender("hoards", |&(n, _)| {
                black_box(vec![1u64; (n * n.min(1 << 20)) as usize])[0] * n
            }),
        "disagree" => start().contender("wrong", |&(n, seed)| if n > 5 { seed } else { n }),
        "reference" => start().contender("same", right).reference(|&(n, _)| n + 1),
        "tolerant" => {
            start().contender("near", |&(n, _)| n + 1).agree_if(|a, b| a.abs_diff(*b) < 2)
        }
        "panic" => start().contender("panics", |&(n, _)| [5; 6][n as usize]),
        "bad-input" => start().workload("broken", |_, _| panic!("no such input")),
        "twice" => start().contender("right", right),
        "slash" => start().contender("a/b", right),
        "hangul" => start().axis("사람"),
        "reserved" => named("scratch").sizes([1]).contender("right", right),
        "no-sizes" => named("toy").contender("right", right),
        "endless" => start().sizes(1..),
        "zero" => start().sizes([0]),
        "no-baseline" => start().baseline("left"),
        _ => start(),
    }
    .run()
}

/// As `cargo test` runs a bench of the crate in `folder`.
fn cargo_test(folder: &Path, study: &str, words: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(words.split_whitespace()).current_dir(folder).env(STUDY, study);
    command.env("CARGO_MANIFEST_DIR", folder).env("CARGO_PKG_NAME", "my-crate");
    command.env("CARGO_PKG_VERSION", "1.2.3").env("CRITERION_HOME", folder).env_remove("PWD");
    command
}

fn cargo_bench(folder: &Path, study: &str, words: &str) -> Reply {
    reply(cargo_test(folder, study, words).arg("--bench"), b"")
}

fn load(path: &Path) -> Run {
    match RunFile::load(&path.join("run.json")).unwrap() {
        RunFile::Bench(run) => *run,
        RunFile::Judged(_) => panic!("the wrong kind"),
    }
}

fn point<'a>(run: &'a Run, contender: &str, size: u64) -> &'a Point {
    run.points.iter().find(|p| (&*p.name.contender, p.name.size) == (contender, size)).unwrap()
}

fn git(folder: &Path, words: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
    reply(command.args(words.split(' ')).current_dir(folder), b"").fine()
}

fn the_report_is_about_the_users_code() {
    let here = tempfile::tempdir().unwrap();
    let here = here.path();
    fs::write(here.join("Cargo.toml"), "").unwrap();
    for words in ["init --quiet", "add .", "commit --quiet -m first"] {
        git(here, words);
    }
    cargo_bench(here, "sort", "--rounds 2 --out reports").fine();
    let run = load(&here.join("reports/sort"));
    let build = &run.provenance.build;
    assert_eq!((&*build.commit, build.modified), (git(here, "rev-parse HEAD").trim(), false));

    let allocations = |name| point(&run, name, 200).counts.map(|counts| counts.allocations);
    assert_eq!(["copied", "emptied", "threaded"].map(allocations), [Some(1), Some(1), None]);
    assert!(run.points.iter().all(|point| point.rounds.len() == 2 && !point.unchecked));
    let written = files(&here.join("reports"));
    for (path, bytes) in written.iter().filter(|(path, _)| path.extension() != Some("png".as_ref()))
    {
        let text = format!("{} {}", path.display(), String::from_utf8_lossy(bytes)).to_lowercase();
        for word in ["article", "judge", "boj", "naive"] {
            assert!(!text.contains(word), "{word} in {path:?}");
        }
    }
    for chart in ["limit-time.svg", "workload_limit-time.svg"] {
        assert!(written.contains_key(&Path::new("sort").join(chart)), "{chart}");
    }

    let table = run_in(here, "table sort --metric speedup --at 200").fine();
    for fact in ["over copied", "items = 200", "my-crate 1.2.3, commit ", "with countout 0."] {
        assert!(table.contains(fact), "{table}");
    }
    run_in(here, "chart sort -o chart.png").fine();
    assert!(run_in(here, "diff reports reports").fine().contains("0 changed, 0 reversed"));
    run_in(here, "report").fine();
    assert!(files(&here.join("reports")) == written);

    fs::write(here.join("new.rs"), "").unwrap();
    cargo_bench(here, "sort", "copied/30 --rounds 1").fine();
    assert!(load(&here.join("reports/scratch/sort")).provenance.build.modified);
}

fn sizes_are_whole_and_a_wrong_guess_is_only_a_skip() {
    let here = tempfile::tempdir().unwrap();
    let printed = cargo_bench(here.path(), "huge", "--rounds 1 --out .").fine();
    let run = load(&here.path().join("toy"));
    for size in [(1 << 32) + 5, 10u64.pow(18)] {
        let alone = point(&run, "right", size);
        assert!(alone.shape.n == size && alone.rounds.len() == 1 && alone.unchecked);
        assert!(["hangs", "hoards"].iter().all(|name| point(&run, name, size).rounds.is_empty()));
    }
    assert!(!point(&run, "hangs", 5).rounds.is_empty() && !point(&run, "right", 5).unchecked);
    assert!(printed.contains("hangs from N = 4,294,967,301"), "{printed}");
    assert!(printed.contains("no answer was checked from N = 4,294,967,301 up"), "{printed}");
}

fn mistakes_are_named_before_measuring() {
    let here = tempfile::tempdir().unwrap();
    let mistakes = [
        (
            "reference",
            1,
            "right disagrees with the reference\n  right gave: 5\n  the reference gave: 6",
        ),
        ("panic", 1, "index out of bounds"),
        ("bad-input", 1, "making the input panicked"),
        ("twice", 2, "\"right\" is used twice"),
        ("slash", 2, "no slash"),
        ("hangul", 2, "font has no '사'"),
        ("reserved", 2, "rename the study"),
        ("no-sizes", 2, "no sizes"),
        ("endless", 2, "over 200 sizes"),
        ("zero", 2, "and 0 is not"),
        ("no-baseline", 2, "choose from right"),
    ];
    for (study, status, cause) in mistakes {
        let refusal = cargo_bench(here.path(), study, "");
        refusal.refused(status, cause);
        assert!(!refusal.err.contains("Timing"), "{refusal:?}");
    }
    let refusal = cargo_bench(here.path(), "disagree", "");
    let (_, seed) = refusal.err.trim_end().split_once("at N = 50, with the seed ").unwrap();
    refusal.refused(1, &format!("wrong gave: {seed}\n  right gave: 50"));
    assert!(
        cargo_bench(here.path(), "tolerant", "--test").fine().contains("agree at all 4 points")
    );

    fs::write(here.path().join("reports/sales.txt"), "mine").unwrap();
    cargo_bench(here.path(), "fine", "--quick").refused(1, "sales.txt was not written by countout");
}

fn test_runners_can_list_and_run_each_point() {
    let here = tempfile::tempdir().unwrap();
    let test = |study, words| reply(&mut cargo_test(here.path(), study, words), b"");
    let listed = "toy/default/right/5: benchmark\n";
    assert_eq!(test("fine", "--list").fine(), listed);
    assert_eq!(test("fine", "--list --format terse --ignored").fine(), "");
    assert!(cargo_bench(here.path(), "fine", "--list --format terse").fine().starts_with(listed));
    test("reference", "--exact toy/default/same/5 --nocapture").refused(1, "disagrees");
    assert_eq!(test("reference", "another_test --test-threads 1").fine(), "");
}

fn criterions_mode_takes_the_same_filters() {
    let here = tempfile::tempdir().unwrap();
    let criterion =
        |words| cargo_bench(here.path(), "tolerant", &format!("--test --noplot {words}"));
    let printed = criterion("right/5$ near/50").fine();
    let tested = Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("Testing ")));
    assert_eq!(tested, ["toy/default/right/5", "toy/default/near/50"]);
    criterion("nothing").refused(2, "no point matches");
    criterion("--plotting-backend plotters").refused(2, "leave out --plotting-backend");
}

#[cfg(unix)]
fn no_round_starts_gnuplot() {
    let here = tempfile::tempdir().unwrap();
    let gnuplot = here.path().join("gnuplot");
    fs::write(&gnuplot, "#!/bin/sh\n: >\"$0.ran\"\n").unwrap();
    fs::set_permissions(&gnuplot, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let has_run = |words| {
        reply(cargo_test(here.path(), "fine", words).env("PATH", here.path()), b"");
        gnuplot.with_extension("ran").exists()
    };
    assert!(!has_run("--bench --rounds 1 --out out") && here.path().join("out/toy").exists());
    assert!(has_run("--bench --test --verbose"), "criterion itself does look for it");
}

fn main() -> ExitCode {
    if let Ok(study) = std::env::var(STUDY) {
        return bench(&study);
    }
    let trials = common::trials![
        the_report_is_about_the_users_code,
        sizes_are_whole_and_a_wrong_guess_is_only_a_skip,
        mistakes_are_named_before_measuring,
        test_runners_can_list_and_run_each_point,
        criterions_mode_takes_the_same_filters,
        #[cfg(unix)]
        no_round_starts_gnuplot,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
