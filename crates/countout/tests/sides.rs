//! `--against` and `--variant` in a small crate, with the real Cargo and git. The first of these builds countout as a
//! user would, which takes over a minute, so only `.ci/run` runs them.

#![cfg(target_os = "linux")]

mod common;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use common::{Reply, lines_once_there, load, reply, run_in, signal, write_script};

const GATE: &str = "--quick --against HEAD --fail-if-slower 50%";
const LIBRARY: &str = "
const TIMES: u64 = 1;
pub fn work(n: u64) -> u64 {
    let steps = n * TIMES * if cfg!(feature = \"heavy\") { 10 } else { 1 };
    (0..steps).fold(1, |hash: u64, step| std::hint::black_box(hash.wrapping_mul(31) ^ step));
    n
}";
const BENCH: &str = r#"
#[global_allocator]
static ALLOCATOR: countout::CountingAllocator = countout::CountingAllocator;
fn main() -> std::process::ExitCode {
    countout::Bench::new("toy").sizes([3000]).input(|n, seed| (n, seed))
        .contender("work", |&(n, seed)| tiny::work(n) ^ seed)
        .run()
}"#;

/// A library in a sub-folder of its repository. All share one target folder, and so take turns.
struct Tiny {
    home: tempfile::TempDir,
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().into()
}

impl Tiny {
    fn new(files: &[(&str, &str)]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let home = tempfile::tempdir().unwrap();
        let tiny = Self { folder: home.path().join("repository/tiny"), home, _turn: turn };
        let manifest = format!(
            "[package]\nname = 'tiny'\nversion = '1.0.0'\nedition = '2024'\n[features]\nheavy = []\n\
             [[bench]]\nname = 'toy'\nharness = false\n[lib]\nbench = false\n[dev-dependencies]\n\
             countout = {{ package = 'countout-bench', path = {:?} }}\n",
            workspace().join("crates/bench")
        );
        let usual = [
            ("Cargo.toml", &*manifest),
            ("src/lib.rs", LIBRARY),
            ("benches/toy.rs", BENCH),
            (".gitignore", "Cargo.lock\nreports\ndata\n"),
        ];
        usual.iter().chain(files).for_each(|(path, text)| tiny.write(path, text));
        fs::copy(workspace().join("Cargo.lock"), tiny.folder.join("Cargo.lock")).unwrap();
        for words in ["init --quiet --initial-branch=main ..", "add ..", "commit --quiet -m first"]
        {
            tiny.git(words);
        }
        tiny
    }

    fn write(&self, path: &str, text: &str) {
        let file = self.folder.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    fn change(&self, path: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.folder.join(path)).unwrap();
        assert!(text.contains(from));
        self.write(path, &text.replace(from, to));
    }

    fn slow_down(&self) {
        self.change("src/lib.rs", "TIMES: u64 = 1", "TIMES: u64 = 12");
    }

    fn git(&self, words: &str) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
        reply(git.args(words.split(' ')).current_dir(&self.folder), b"").fine()
    }

    /// With the workspace's settings, the dependencies that `.ci/run` has built serve here too.
    fn cargo(&self, program: &Path, words: &str) -> Command {
        let mut cargo = Command::new(program);
        for (name, _) in std::env::vars_os() {
            let is_of_this_test = ["CARGO", "COUNTOUT_", "LD_LIBRARY_PATH", "OUT_DIR"]
                .iter()
                .any(|start| name.as_bytes().starts_with(start.as_bytes()));
            if is_of_this_test && name != "CARGO_HOME" {
                cargo.env_remove(name);
            }
        }
        cargo.arg("--config").arg(workspace().join(".cargo/config.toml")).args(words.split(' '));
        cargo.env("CARGO_TARGET_DIR", target_folder()).current_dir(&self.folder);
        cargo
    }

    fn command(&self, flags: &str) -> Command {
        self.cargo(env!("CARGO").as_ref(), &format!("bench -- {flags}"))
    }

    fn bench(&self, flags: &str) -> Reply {
        reply(&mut self.command(flags), b"")
    }

    fn run(&self) -> countout_results::Run {
        load(&self.folder.join("reports/scratch/toy"))
    }
}

#[track_caller]
fn assert_says(reply: &Reply, status: i32, words: &str) {
    let has_words = reply.out.contains(words) || reply.err.contains(words);
    assert!(reply.status == Some(status) && has_words, "{words}: {reply:#?}");
}

#[track_caller]
fn assert_slower(reply: &Reply) {
    assert_says(reply, 1, "Failed: toy/default/work/3000 is slower by more than 50%.");
}

#[test]
#[ignore = "builds countout as a user would"]
fn a_slowdown_fails_and_the_users_build_is_only_read() {
    let tiny = Tiny::new(&[]);
    tiny.slow_down();
    tiny.change("Cargo.toml", "1.0.0", "1.1.0");
    let bench =
        |flags| reply(tiny.command(flags).env("CARGO_BUILD_BUILD_DIR", target_folder()), b"");
    let users_files = || {
        let files = fs::read_dir(target_folder().join("release/deps")).unwrap().flatten();
        let ours = files.filter(|file| {
            ["toy-", "libtiny-"]
                .iter()
                .any(|s| file.file_name().as_bytes().starts_with(s.as_bytes()))
        });
        Vec::from_iter(ours.map(|file| {
            (file.path(), file.metadata().map(|m| (m.ino(), m.modified().unwrap())).unwrap())
        }))
    };
    bench("--list").fine();
    let before = users_files();
    let first = bench(GATE);
    assert_slower(&first);
    assert!(
        !first.err.split_once("Building HEAD").unwrap().1.contains("Compiling countout"),
        "{first:#?}"
    );
    assert_slower(&bench(GATE));
    assert!(
        !before.is_empty() && users_files() == before && !bench("--list").err.contains("Compiling")
    );

    let (run, commit) = (tiny.run(), tiny.git("rev-parse HEAD"));
    let old = load(&tiny.folder.join(format!("reports/scratch/against-{}/toy", &commit[..10])));
    let versions = [&old, &run].map(|run| run.provenance.build.package.clone().unwrap().version);
    assert_eq!(
        (versions, &*old.provenance.build.commit),
        (["1.0.0", "1.1.0"].map(String::from), commit.trim())
    );
    assert!(
        first.out.ends_with("Open reports/scratch/index.html\n") && old.settings.layouts > Some(1)
    );
    let page = fs::read_to_string(tiny.folder.join("reports/scratch/README.md")).unwrap();
    assert!(page.split("\n\n").nth(3).unwrap().starts_with("**Failed: "), "{page}");
    let words = format!(
        "diff reports/scratch/against-{} reports/scratch --fail-if-slower 50%",
        &commit[..10]
    );
    assert_slower(&run_in(&tiny.folder, &words));
}

#[test]
#[ignore = "builds countout as a user would"]
fn each_side_has_its_own_libraries_and_settings() {
    let script = r#"fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        let words = ["-shared", "-O1", "work.c", "-o", &format!("{out}/libwork.so")];
        assert!(std::process::Command::new("cc").args(words).status().unwrap().success());
        println!("cargo::rerun-if-changed=never-there");
        println!("cargo::rustc-link-search=native={out}\ncargo::rustc-link-lib=work");
    }"#;
    let library = "unsafe extern \"C\" { safe fn spin(n: u64); }
        pub fn work(n: u64) -> u64 { spin(n * option_env!(\"TIMES\").map_or(1, str::len) as u64); n }";
    let c = "void spin(long n) { for (volatile long i = 0; i < 1 * n; i++); }";
    let tiny = Tiny::new(&[("build.rs", script), ("src/lib.rs", library), ("work.c", c)]);
    tiny.change("work.c", "1 * n", "8 * n");
    assert_slower(&tiny.bench(GATE));
    assert!(tiny.run().settings.layouts > Some(1), "though the script always runs again");

    // The checkout lies below this file, as in a crate with a target folder of its own.
    tiny.change("work.c", "8 * n", "1 * n");
    tiny.write(
        "../.cargo/config.toml",
        "env.TIMES = '12345678'\nprofile.bench.package.tiny.opt-level = 1",
    );
    assert_slower(&tiny.bench(GATE));
    let run = tiny.run();
    let old = &run.against.as_ref().unwrap().runs[0];
    assert_eq!([old, &run].map(|run| &*run.provenance.build.opt_level), ["3", "1"]);
}

#[test]
#[ignore = "builds countout as a user would"]
fn the_users_flags_are_found_behind_an_alias_a_wrapper_and_a_runner() {
    let config = format!(
        "alias.gate = 'bench --features heavy -- {GATE}'\ntarget.'cfg(unix)'.runner = './runner'"
    );
    let tiny = Tiny::new(&[(".cargo/config.toml", &config)]);
    write_script(&tiny.folder.join("runner"), r#""$@"; exit"#);
    tiny.git("add runner");
    tiny.git("commit --quiet -m second");
    tiny.slow_down();
    let wrapped = tiny.home.path().join(".cargo-wrapped");
    fs::copy(env!("CARGO"), &wrapped).unwrap();
    let with = |words: &str| {
        reply(tiny.cargo(&wrapped, words).env("ODD", OsStr::from_bytes(b"\xff")), b"")
    };
    // Behind the runner, only a command that says `bench` is taken for Cargo's.
    assert_says(&with("gate"), 2, "its flags are not known");
    assert_slower(&with(&format!("bench --features heavy -- {GATE}")));
    tiny.change("runner", r#""$@"; exit"#, r#"exec "$@""#);
    assert_slower(&with("gate"));
}

#[test]
#[ignore = "builds countout as a user would"]
fn gnu_ld_behind_a_runner_gives_one_layout() {
    let script = r#"fn main() { println!("cargo::rustc-link-arg=-fuse-ld=bfd"); }"#;
    let config = "target.'cfg(unix)'.runner = 'env'";
    let tiny = Tiny::new(&[("build.rs", script), (".cargo/config.toml", config)]);
    assert_says(&tiny.bench("--rounds 13"), 0, "Only one layout");
    assert_eq!(load(&tiny.folder.join("reports/scratch/toy")).settings.layouts, Some(1));
    tiny.slow_down();
    assert_slower(&tiny.bench(GATE));
}

#[test]
#[ignore = "builds countout as a user would"]
fn a_compiler_wrapper_serves_both_sides_and_the_users_build_stays() {
    let library =
        format!("#[cfg(not(feature = \"heavy\"))] compile_error!(\"no wrapper\");{LIBRARY}");
    let tiny = Tiny::new(&[("src/lib.rs", &library)]);
    let wrapper = tiny.home.path().join("wrapper");
    let adds_a_flag =
        r#"[ "$CARGO_PKG_NAME" = tiny ] && set -- "$@" --cfg 'feature="heavy"'; exec "$@""#;
    write_script(&wrapper, adds_a_flag);
    let bench = |flags| reply(tiny.command(flags).env("RUSTC_WRAPPER", &wrapper), b"");
    let executable = || {
        let said = bench("--list").err;
        let path = said.rsplit_once('(').unwrap().1.split_once(')').unwrap().0;
        fs::read(tiny.folder.join(path)).unwrap()
    };
    tiny.slow_down();
    let before = executable();
    assert_slower(&bench(GATE));
    assert!(executable() == before);
}

#[test]
#[ignore = "builds countout as a user would"]
fn what_cannot_be_compared_fails_by_name_and_counts_are_gated() {
    let files = r#".files("files", ["a.txt", "data/b.txt", "Cargo.toml"], |bytes| (bytes.len() as u64, 0))
        .contender("old", |&(n, seed)| tiny::work(n) ^ seed).contender("work""#;
    let (bench, text) = (BENCH.replace(r#".contender("work""#, files), "x".repeat(2000));
    let tiny = Tiny::new(&[("benches/toy.rs", &bench), ("a.txt", &text), ("data/b.txt", &text)]);
    let gate = |flags: &str| tiny.bench(&format!("--quick --against HEAD {flags}"));
    tiny.change("benches/toy.rs", r#""old""#, r#""renamed""#);
    assert_says(
        &gate("--fail-if-more memory=5%"),
        1,
        "Failed: toy/default/old/3000 (and 3 more) is gone.",
    );
    assert_says(
        &gate("--fail-if-more memory=5% --allow-missing"),
        0,
        "Passed: no point has over 5% more memory.",
    );

    tiny.write("a.txt", "shorter");
    tiny.change("src/lib.rs", "let steps", "std::hint::black_box(Box::new(n)); let steps");
    let failed = gate("--fail-if-more allocations --allow-missing --format markdown");
    assert_says(&failed, 1, "toy/a.txt/old/2000 (and 1 more) has another input");
    assert!(
        failed.out.starts_with("**Failed: toy/default/work/3000 (and 2 more) has more allocations"),
        "{failed:#?}"
    );
    assert_says(&failed, 1, "| `toy/default/work/3000` | allocations | 0 | 1 |");
    assert_says(&gate("--fail-if-more steps default/work"), 2, "no point has a count of steps");
}

#[test]
#[ignore = "builds countout as a user would"]
fn odd_checkouts_work_or_say_what_mends_them() {
    let mut tiny = Tiny::new(&[("../other/file", "")]);
    tiny.git("checkout --quiet -b change");
    tiny.slow_down();
    tiny.git("commit --quiet --all -m slower");
    let home = tiny.home.path().display().to_string();
    tiny.git(&format!("clone --quiet --depth=1 --sparse file://{home}/repository {home}/clone"));
    let lock = tiny.folder.join("Cargo.lock");
    tiny.folder = tiny.home.path().join("clone");
    tiny.git(&format!("worktree add --quiet --detach {home}/linked"));
    tiny.folder = tiny.home.path().join("linked");
    tiny.git("sparse-checkout set tiny");
    tiny.folder.push("tiny");
    fs::copy(lock, tiny.folder.join("Cargo.lock")).unwrap();

    let git_folder = tiny.git("rev-parse --absolute-git-dir");
    let in_a_hook = |tiny: &Tiny| {
        reply(tiny.command(&GATE.replace("HEAD", "main")).env("GIT_DIR", git_folder.trim()), b"")
    };
    let refusal = in_a_hook(&tiny);
    assert_says(
        &refusal,
        2,
        "git knows no revision \"main\"; to get it: git fetch --depth=1 origin ",
    );
    tiny.git(refusal.err.lines().find_map(|line| line.split_once("to get it: git ")).unwrap().1);
    assert_slower(&in_a_hook(&tiny));
    assert_eq!(tiny.git("status --porcelain"), "");
}

#[test]
#[ignore = "builds countout as a user would"]
fn a_gate_keeps_off_others_files_and_keeps_its_own_rounds() {
    let tiny = Tiny::new(&[]);
    let folder = format!("out/against-{}", &tiny.git("rev-parse HEAD")[..10]);
    tiny.write(&format!("{folder}/changes.csv"), "mine");
    assert_says(
        &tiny.bench(&format!("{GATE} --out out")),
        2,
        "changes.csv was not written by countout",
    );
    fs::remove_dir_all(tiny.folder.join(&folder)).unwrap();
    symlink(".", tiny.folder.join(&folder)).unwrap();
    assert_says(&tiny.bench(&format!("{GATE} --out out")), 2, "is a link");

    tiny.slow_down();
    let mut long = tiny.command("--against HEAD --rounds 1000 --out long");
    let mut long =
        long.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    lines_once_there(&tiny.folder.join("long/.countout-unfinished-1"), 1);
    let log = tiny.folder.join("log");
    let mut second = tiny.command(GATE);
    let mut second =
        second.stdout(Stdio::null()).stderr(fs::File::create(&log).unwrap()).spawn().unwrap();
    while !fs::read_to_string(&log).unwrap().contains("Waiting for another run") {
        assert!(second.try_wait().unwrap().is_none(), "it did not wait");
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(signal("KILL", &format!("-{}", long.id())) && !long.wait().unwrap().success());
    assert_eq!(second.wait().unwrap().code(), Some(1));
    assert!(run_in(&tiny.folder, "report long").err.contains("was cut off after round"));
    let kept = load(&tiny.folder.join("long/scratch/toy"));
    assert!(!kept.against.unwrap().runs[0].points[0].turns.is_empty());
}

#[test]
#[ignore = "builds countout as a user would, and needs valgrind and perf"]
fn a_variant_is_measured_counted_and_shown_beside_the_usual_build() {
    let tiny = Tiny::new(&[]);
    let mut command = tiny.command("--quick --instructions --asm --variant");
    let printed = reply(command.arg("heavy=--features heavy"), b"").fine();
    for part in
        ["work@heavy on toy/default at size 3,000\n", "% in this loop, in ", " as long as work ("]
    {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let run = tiny.run();
    let [usual, heavy] = [0, 1].map(|point| run.points[point].counts.unwrap().executed.unwrap());
    assert!(
        (9.9..10.0).contains(&(heavy.instructions / usual.instructions)),
        "{usual:?} {heavy:?}"
    );
    assert!(run.points.iter().all(|point| point.hot_spots[0].share > 0.5));
    assert!(
        run.provenance
            .command
            .ends_with("--variant 'heavy=--features heavy' --instructions --asm --quick")
    );
    let csv = fs::read_to_string(tiny.folder.join("reports/scratch/results.csv")).unwrap();
    assert_eq!(
        Vec::from_iter(csv.lines().map(|row| row.contains("--features heavy"))),
        [false, false, true]
    );
    assert!(
        run_in(&tiny.folder, "table toy --from reports/scratch")
            .fine()
            .contains("heavy: --features heavy")
    );

    let gate = || tiny.bench("--quick --against HEAD --fail-if-more instructions=1%");
    tiny.change(
        "benches/toy.rs",
        "fn main",
        "#[used] static UNRELATED: fn(&mut [i16]) = |list| list.sort();\nfn main",
    );
    assert_says(&gate(), 0, "Passed: no point has over 1% more instructions.");
    tiny.change("src/lib.rs", "n * TIMES", "(n + n / 50) * TIMES");
    assert_says(&gate(), 1, "Failed: toy/default/work/3000 has over 1% more instructions.");
}
