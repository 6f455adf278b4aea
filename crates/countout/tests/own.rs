//! Studies of the user's own functions. This executable is both the tests and, when `STUDY` names
//! one, the user's bench under test.

mod common;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use common::{OWN_STUDY as STUDY, cargo_bench, cargo_test, files, load, reply, run_in};
use countout_bench::{Bench, CountingAllocator};
use countout_results::{Point, Run};
use libtest_mimic::{Arguments, Trial};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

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

/// The check calls every contender in one process, but a turn has its process to itself.
static IS_CHECKING: AtomicBool = AtomicBool::new(false);

/// Right while it is checked, but only for the first calls of a turn.
fn tiring(then: fn() -> u64) -> impl FnMut(&(u64, u64)) -> u64 {
    let mut calls = 0;
    move |&(n, _)| {
        calls += 1;
        if calls > 10 && !IS_CHECKING.load(Relaxed) { then() } else { n }
    }
}

fn oddities() -> ExitCode {
    let count = |&n: &u64| (0..n).map(|_| black_box(1)).sum::<u64>();
    let table = std::sync::OnceLock::new();
    let build = || (std::thread::sleep(Duration::from_millis(100)), vec![1u8; 10 << 20]);
    (Bench::new("odd").sizes([1000]).input(|n, _| n))
        .contender("counts", count)
        .contender("lazy", |n| count(n) * u64::from(table.get_or_init(build).1[0]))
        .contender("reads", |n| count(n) + std::io::stdin().lines().count() as u64)
        .contender("prints", |n| (print!("."), count(n)).1)
        .contender("warns", |n| (eprintln!("."), count(n)).1)
        .run()
}

/// Inputs that take far longer to make than to use.
fn lopsided() -> ExitCode {
    let slowly = |n, seed| (std::thread::sleep(Duration::from_millis(n)), seed).1;
    (Bench::new("lopsided").sizes([2, 200]).input(slowly))
        .longest_call(Duration::from_millis(100))
        .changing("quick", |seed| *seed)
        .untimed_drop()
        .run()
}

/// Sums of a prefix, by adding up each time and from a table.
fn prefixes(study: &str) -> ExitCode {
    let calls = std::sync::atomic::AtomicU64::new(0);
    let table = |list: &Vec<u64>| {
        black_box(vec![0u8; if study == "greedy" && list.len() > 100 { 1 << 50 } else { 0 }]);
        Vec::from_iter((0..list.len()).map(|end| end as u64))
    };
    let named = |name| {
        (Bench::new(name).sizes([100, 2000]).bytes_per_size(8))
            .parameter("reach", [0.5, 1.0], |n, reach, _| vec![1u64; (n as f64 * reach) as usize])
            .queries(|list, seed| match study {
                "unsteady" => {
                    calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) as usize % 50
                }
                "constant" => 7,
                _ => seed as usize % list.len(),
            })
            .contender("adds", |list, &end| list[..end].iter().map(black_box).sum::<u64>())
            .steps("additions", |list, &end, steps| {
                list[..end].iter().inspect(|_| steps.add(1)).sum()
            })
            .prepared("table", table, |table, &end| {
                table[end] + u64::from(study == "off" && end == 31)
            })
    };
    if study == "twice-run" {
        let _ = named("first").run();
        return named("second").run();
    }
    named("first").and(named("second")).run()
}

fn texts(study: &str) -> ExitCode {
    let count = |text: &Vec<u8>| text.iter().filter(|&&byte| black_box(byte) == b'a').count();
    let mut bench = (Bench::new("texts").axis("bytes").sizes([1 << 10, 1 << 16]))
        .workload("made", |n, seed| Vec::from_iter((0..n).map(|i| (seed ^ i) as u8)))
        .workload("short", |n, _| vec![b'a'; n as usize])
        .own_sizes([300])
        .files("files", ["a.txt", "b.txt"], <[u8]>::to_vec)
        .bytes(|text| if study == "no-bytes" { 0 } else { text.len() });
    for (name, repeats) in ["once", "c2", "c3", "c4", "c5", "c6", "c7"].into_iter().zip(1..) {
        bench =
            bench.contender(name, move |text| (0..repeats * repeats).fold(0, |_, _| count(text)));
    }
    bench.run()
}

/// Work whose instructions are known.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn counted() -> ExitCode {
    // SAFETY: it only counts a register down.
    let spin = |turns: u64| unsafe {
        std::arch::asm!("2:", "nop", "dec {0}", "jnz 2b", inout(reg) turns => _);
    };
    let unrunnable = |&(n, seed): &(u64, u64)| {
        if std::env::var("LD_PRELOAD").is_ok_and(|libraries| libraries.contains("vgpreload")) {
            // SAFETY: it ends the process, as an instruction that valgrind does not know does.
            unsafe { std::arch::asm!("ud2") }
        }
        (spin(n), seed).1
    };
    (Bench::new("counted")
        .sizes([1000])
        .input(|n, seed| (n, (0..10_000).fold(seed, |seed, _| black_box(seed)))))
    .contender("spins", |&(n, seed)| (spin(n), seed).1)
    .contender("threaded", |&(n, seed)| {
        (std::thread::spawn(move || spin(100 * n)).join().unwrap(), seed).1
    })
    .contender("unrunnable", unrunnable)
    .run()
}

fn bench(study: &str) -> ExitCode {
    let named = |name| Bench::new(name).input(|n, seed| (n, seed));
    let right = |&(n, _): &(u64, u64)| {
        IS_CHECKING.store(true, Relaxed);
        n
    };
    let start = || named("toy").sizes([5, 50]).contender("right", right);
    let never = |&(n, _): &(u64, u64)| {
        while black_box(n) > 5 {}
        n
    };
    match study {
        "sort" => return sorting(),
        "huge" => (named("toy").sizes([5, (1 << 32) + 5, 10u64.pow(18)]))
            .longest_call(Duration::from_millis(500))
            .contender("right", |&(n, _)| (0..50).fold(n, |n, _| black_box(n)))
            .contender("hangs", never)
            .contender("hoards", |&(n, _)| {
                black_box(vec![1u64; (n * n.min(1 << 20)) as usize])[0] * n
            }),
        "disagree" => start().contender("wrong", |&(n, seed)| if n > 5 { seed } else { n }),
        "reference" => start().contender("same", right).reference(|&(n, _)| n + 1),
        "tolerant" => {
            start().contender("near", |&(n, _)| n + 1).agree_if(|a, b| a.abs_diff(*b) < 2)
        }
        "tires" => start().contender("tires", tiring(|| 0)),
        "hangs" => start().contender(
            "hangs",
            tiring(|| {
                loop {
                    std::thread::park()
                }
            }),
        ),
        "quits" => start().contender("quits", tiring(|| std::process::exit(0))),
        "exits" => {
            start().contender("exits", |&(n, _)| if n > 5 { std::process::exit(0) } else { n })
        }
        #[cfg(target_arch = "x86_64")]
        "counted" => return counted(),
        "prefixes" | "greedy" | "unsteady" | "constant" | "off" | "twice-run" => {
            return prefixes(study);
        }
        "texts" | "no-bytes" => return texts(study),
        "odd" => return oddities(),
        "lopsided" => return lopsided(),
        "nan" => {
            return Bench::new("nan").sizes([1]).input(|n, _| n).contender("a", |_| f64::NAN).run();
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

    let allocations = |name| point(&run, name, 200).counts.unwrap().allocations;
    assert_eq!(["copied", "emptied", "threaded"].map(allocations), [Some(1.0), Some(1.0), None]);
    assert!(run.points.iter().all(|point| point.turns.len() == 2 && !point.unchecked));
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
        assert!(alone.shape.n == size && alone.turns.len() == 1 && alone.unchecked);
        assert!(["hangs", "hoards"].iter().all(|name| point(&run, name, size).is_skipped()));
    }
    assert!(!point(&run, "hangs", 5).is_skipped() && !point(&run, "right", 5).unchecked);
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
        ("exits", 1, "exits ended the process, as `exit(0)` does\n  on toy/default at N = 50"),
        ("nan", 1, "its own first call gave: NaN\n  They print alike"),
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

fn a_contender_that_fails_while_it_is_timed_is_named() {
    let here = tempfile::tempdir().unwrap();
    for (name, cause) in [
        ("tires", "was right before it was timed, but then disagrees"),
        ("hangs", "did not return"),
        ("quits", "ended the process"),
    ] {
        let refusal = cargo_bench(here.path(), name, "--rounds 1");
        refusal.refused(1, &format!("error: {name} {cause}"));
        refusal.refused(1, "on toy/default at N = 5");
    }
}

fn odd_contenders_are_measured_and_remarked_on() {
    let here = tempfile::tempdir().unwrap();
    let printed = cargo_bench(here.path(), "odd", "--quick --out .").fine();
    let run = load(&here.path().join("odd"));
    assert!(run.points.iter().all(|point| point.no_time.is_none()), "{printed}");
    let printing = run.points.iter().filter(|point| point.prints).map(|p| &*p.name.contender);
    assert_eq!(Vec::from_iter(printing), ["prints", "warns"]);
    let lazy = point(&run, "lazy", 1000);
    assert!(lazy.first_call_ns >= Some(100_000_000) && lazy.counts.unwrap().peak_bytes == Some(0));
    for remark in ["on its first call", "prints at N = 1,000 prints"] {
        assert!(printed.contains(remark), "{printed}");
    }
}

fn slow_inputs_give_a_bound_and_take_the_blame() {
    let here = tempfile::tempdir().unwrap();
    let printed = cargo_bench(here.path(), "lopsided", "--rounds 3 --out .").fine();
    assert!(
        printed.contains("quick at N = 2 takes under ") && !printed.contains("rerun band"),
        "{printed}"
    );
    assert!(printed.contains("making the input takes too long: quick from N = 200"), "{printed}");
    let csv = fs::read_to_string(here.path().join("results.csv")).unwrap();
    assert!(csv.contains("quick,2,,upper bound,,,") && csv.contains("quick,200,,skipped"), "{csv}");
}

fn chart_text(folder: &Path, words: &str) -> String {
    run_in(folder, &format!("chart {words} -o chart.svg")).fine();
    let svg = fs::read_to_string(folder.join("chart.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    Vec::from_iter(
        document
            .descendants()
            .filter(|node| node.is_text())
            .flat_map(|node| node.text().unwrap().split_whitespace()),
    )
    .join(" ")
}

fn queries_are_timed_apart_from_their_structures() {
    let here = tempfile::tempdir().unwrap();
    let printed = cargo_bench(here.path(), "prefixes", "--rounds 3 --out reports").fine();
    for part in
        ["per query", "to build its structure, which holds 7.8", "that pays off after about"]
    {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let run = load(&here.path().join("reports/second"));
    let builders = run.points.iter().filter(|point| point.name.workload.ends_with(" build"));
    assert_eq!(Vec::from_iter(builders.map(|point| &*point.name.contender)), ["table"; 4]);
    assert!(run.points.iter().all(|point| !point.unchecked && !point.has_one_answer));
    assert!(point(&run, "adds", 2000).counts.unwrap().steps.is_some_and(|steps| steps < 1000.0));
    for (words, parts) in [
        ("first", ["Time per query", "reach 0.5", "reach 1"]),
        ("first --at 2000", ["reach adds", "at N = 2,000", "0.6"]),
        ("first,second", ["first and second", "table second", "reach 1"]),
    ] {
        let text = chart_text(here.path(), words);
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
    for (study, cause) in [
        ("unsteady", "would not get the same queries"),
        ("constant", "the same query for every seed"),
        ("off", "table gave: 32\n  adds gave: 31\n  for Query(31)"),
        ("twice-run", "error: .run() is called for first and again for second"),
    ] {
        let refusal = cargo_bench(here.path(), study, "");
        assert!(
            refusal.status == Some(2 - i32::from(study != "twice-run"))
                && refusal.err.contains(cause)
                && !refusal.err.contains("Timing"),
            "{refusal:?}"
        );
    }
    let greedy = cargo_bench(here.path(), "greedy", "first/reach.1/ --rounds 1").err;
    let (before_timing, _) = greedy.split_once("Timing").unwrap();
    assert!(before_timing.contains("memory runs out at first/reach 1/table/2000"), "{greedy}");
    let profiled =
        cargo_bench(here.path(), "prefixes", "first/reach.1/adds/2000 --profile-time 0.01");
    assert!(profiled.err.contains("first/reach 1/adds/2000: "), "{profiled:?}");
}

fn files_keep_their_own_sizes_and_get_a_throughput() {
    let here = tempfile::tempdir().unwrap();
    let (here, bench) = (here.path(), |study, words| cargo_bench(here.path(), study, words));
    fs::write(here.join("a.txt"), "123456789").unwrap();
    bench("texts", "").refused(2, "cannot read b.txt");
    fs::write(here.join("b.txt"), "").unwrap();
    bench("texts", "").refused(2, "the input b.txt is empty");
    fs::write(here.join("b.txt"), [b'a'; 5000]).unwrap();
    bench("no-bytes", "").refused(1, "counts as 0");
    let listed = |words| bench("texts", words).fine().replace("texts/", "").replace("/once", "");
    assert_eq!(listed("--list once"), "made/1024\nmade/65536\nshort/300\na.txt/9\nb.txt/5000\n");
    assert_eq!(listed("--list once --sizes 2KiB"), "made/2048\nshort/2048\na.txt/9\nb.txt/5000\n");

    let printed = bench("texts", "--rounds 3 --out reports").fine();
    for part in [
        "At 64 KiB on made, the baseline once takes",
        "B/s (",
        "too short for the CPU to forget their input",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let csv = fs::read_to_string(here.join("reports/results.csv")).unwrap();
    let row = csv.lines().find(|row| row.starts_with("texts,b.txt,once,5000")).unwrap();
    let number = |cell: Option<&str>| cell.unwrap().parse::<f64>().unwrap();
    let after_throughput =
        csv.lines().next().unwrap().rsplit(',').position(|name| name == "per_second");
    let per_second = number(row.rsplit(',').nth(after_throughput.unwrap()));
    let ns = number(row.split(',').nth(6));
    assert!((ns * per_second / 5000e9 - 1.0).abs() < 1e-4, "{row}");
    // The check value of CRC-32.
    let files = chart_text(here, "texts/files --metric throughput");
    assert!(files.contains("a.txt (9 bytes, CRC-32 cbf43926)"), "{files}");
    let sweep = chart_text(here, "texts");
    assert!(
        (2..=7).all(|n| sweep.contains(&format!("c{n}")))
            && sweep.contains("More contenders")
            && sweep.contains("16 KiB"),
        "{sweep}"
    );
    run_in(here, "chart texts/made,files -o chart.svg").refused(2, "cannot share an axis");
    let table = run_in(here, "table texts/made,files").fine();
    assert!(table.contains("| `made` |") && table.contains("| `a.txt` |"), "{table}");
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
    common::write_script(&gnuplot, r#": >"$0.ran""#);
    let has_run = |words| {
        reply(cargo_test(here.path(), "fine", words).env("PATH", here.path()), b"");
        gnuplot.with_extension("ran").exists()
    };
    assert!(!has_run("--bench --rounds 1 --out out") && here.path().join("out/toy").exists());
    assert!(has_run("--bench --test --verbose"), "criterion itself does look for it");
}

#[cfg(unix)]
fn workers_start_through_cargos_runner() {
    let here = tempfile::tempdir().unwrap();
    let (runner, log) = (here.path().join("my runner"), here.path().join("log"));
    common::write_script(&runner, &format!(r#"echo "$1 $COUNTOUT_WORKER" >>{log:?}; shift; "$@""#));
    fs::create_dir(here.path().join(".cargo")).unwrap();
    let config =
        "target.'cfg(windows)'.runner = 'wine'\ntarget.'cfg(unix)'.runner = ['./my runner', '-x']";
    fs::write(here.path().join(".cargo/config.toml"), config).unwrap();
    let mut command = cargo_test(here.path(), "fine", "--bench --rounds 2");
    reply(command.env("CARGO", env!("CARGO")), b"").fine();
    // Two sizes are checked, and each is timed in two rounds.
    assert_eq!(fs::read_to_string(log).unwrap().matches("-x 1\n").count(), 6);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn instructions_and_hot_loops_are_the_contenders_own() {
    let here = tempfile::tempdir().unwrap();
    let printed =
        cargo_bench(here.path(), "counted", "--rounds 1 --instructions --asm --out .").fine();
    let run = load(&here.path().join("counted"));
    let executed = |name| point(&run, name, 1000).counts.unwrap().executed;
    let spins = executed("spins").unwrap();
    assert!(
        (spins.instructions - 3000.0).abs() < 25.0 && (spins.branches - 1000.0).abs() < 5.0,
        "{spins:?}"
    );
    assert_eq!(["threaded", "unrunnable"].map(executed), [None, None]);
    for part in ["cannot run the code, as with AVX-512: unrunnable", "part of the work: threaded"] {
        assert!(printed.contains(part), "{printed}");
    }
    // Making an input takes longer than the call, and is not in it.
    let hottest = &point(&run, "spins", 1000).hot_spots[0];
    assert!(
        hottest.share > 0.7 && hottest.loop_length == Some(3) && hottest.lines[0].text == "nop",
        "{printed}"
    );
}

#[cfg(target_os = "linux")]
fn a_missing_tool_is_named_with_its_package() {
    let here = tempfile::tempdir().unwrap();
    for (flag, remedy) in
        [("--instructions", "apt install valgrind"), ("--asm", "apt install linux-perf")]
    {
        let mut command = cargo_test(here.path(), "fine", &format!("--bench {flag}"));
        reply(command.env("PATH", here.path()), b"").refused(2, remedy);
    }
}

fn main() -> ExitCode {
    if let Ok(study) = std::env::var(STUDY) {
        return bench(&study);
    }
    let mut trials = common::trials![
        the_report_is_about_the_users_code,
        sizes_are_whole_and_a_wrong_guess_is_only_a_skip,
        mistakes_are_named_before_measuring,
        a_contender_that_fails_while_it_is_timed_is_named,
        odd_contenders_are_measured_and_remarked_on,
        slow_inputs_give_a_bound_and_take_the_blame,
        queries_are_timed_apart_from_their_structures,
        files_keep_their_own_sizes_and_get_a_throughput,
        test_runners_can_list_and_run_each_point,
        criterions_mode_takes_the_same_filters,
        #[cfg(target_os = "linux")]
        a_missing_tool_is_named_with_its_package,
        #[cfg(unix)]
        no_round_starts_gnuplot,
        #[cfg(unix)]
        workers_start_through_cargos_runner,
    ];
    // They need valgrind and perf.
    let with_tools: Vec<Trial> = common::trials![
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        instructions_and_hot_loops_are_the_contenders_own,
    ];
    trials.extend(with_tools.into_iter().map(|trial| trial.with_ignored_flag(true)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
