//! Runs the real command, and looks at what it wrote.

#![allow(dead_code, reason = "each test file uses its own share")]

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use countout_results::{Run, RunFile};
use countout_system::command_for;

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) const EXECUTABLE: &str = env!("CARGO_BIN_EXE_countout");

/// The words that start an executable, with any runner before it.
pub(crate) fn words_for(executable: impl AsRef<Path>) -> Vec<OsString> {
    let command = command_for(executable.as_ref());
    [command.get_program()].into_iter().chain(command.get_args()).map(OsString::from).collect()
}

/// `countout` with these words, split at spaces.
pub(crate) fn countout(words: &str) -> Command {
    let mut command = command_for(EXECUTABLE.as_ref());
    command.args(words.split_whitespace()).env_remove("COUNTOUT_PORTABLE");
    command.env_remove("COUNTOUT_VECTOR_PATH");
    command
}

pub(crate) fn reply(command: &mut Command, input: &[u8]) -> Reply {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may refuse before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Reply { status: output.status.code(), out, err }
}

pub(crate) fn run_in(folder: &Path, words: &str) -> Reply {
    reply(countout(words).current_dir(folder), b"")
}

impl Reply {
    #[track_caller]
    pub(crate) fn fine(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub(crate) fn has_verdict(&self, verdict: &str, details: &[&str]) {
        let status = Some(i32::from(verdict != "accepted"));
        assert_eq!((self.out.lines().next(), self.status), (Some(verdict), status), "{self:?}");
        details.iter().for_each(|detail| assert!(self.out.contains(detail), "{detail}: {self:?}"));
    }

    #[track_caller]
    pub(crate) fn refused(&self, status: i32, cause: &str) {
        assert!(
            self.status == Some(status) && self.out.is_empty() && self.err.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

/// It makes a test's executable the user's bench of this name.
pub(crate) const OWN_STUDY: &str = "COUNTOUT_TEST_OWN_STUDY";

/// As `cargo test` runs a bench of the crate in `folder`.
pub(crate) fn cargo_test(folder: &Path, study: &str, words: &str) -> Command {
    let mut command = command_for(&std::env::current_exe().unwrap());
    command.args(words.split_whitespace()).current_dir(folder).env(OWN_STUDY, study);
    command.env("CARGO_MANIFEST_DIR", folder).env("CARGO_PKG_NAME", "my-crate");
    command.env("CARGO_PKG_VERSION", "1.2.3").env("CRITERION_HOME", folder).env_remove("PWD");
    command
}

pub(crate) fn cargo_bench(folder: &Path, study: &str, words: &str) -> Reply {
    reply(cargo_test(folder, study, words).arg("--bench"), b"")
}

pub(crate) fn load(path: &Path) -> Run {
    match RunFile::load(&path.join("run.json")).unwrap() {
        RunFile::Bench(run) => *run,
        RunFile::Judged(_) => panic!("the wrong kind"),
    }
}

/// Every file below a folder, by its path from there.
pub(crate) fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            found.insert(path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).unwrap());
        }
    }
    found
}

#[cfg(unix)]
pub(crate) fn signal(name: &str, process: &str) -> bool {
    reply(Command::new("sh").args(["-c", r#"kill -s "$0" -- "$1""#, name, process]), b"").status
        == Some(0)
}

#[cfg(unix)]
pub(crate) fn write_script(path: &Path, text: &str) {
    fs::write(path, format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

/// Waits until a file has this many lines. The deadline only turns a hang into a failure.
#[track_caller]
pub(crate) fn lines_once_there(file: &Path, count: usize) -> Vec<String> {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let text = fs::read_to_string(file).unwrap_or_default();
        if text.matches('\n').count() >= count {
            return text.lines().map(String::from).collect();
        }
        assert!(Instant::now() < deadline, "{} never got {count} lines: {text:?}", file.display());
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Saves a source file in a new folder, and runs `countout judge` there with these words.
pub(crate) fn judge_source(
    file: &str,
    text: impl AsRef<[u8]>,
    words: &str,
) -> (Reply, tempfile::TempDir) {
    let here = tempfile::tempdir().unwrap();
    fs::write(here.path().join(file), text).unwrap();
    (run_in(here.path(), &format!("judge {words}")), here)
}

/// The tests of an executable that has a `main` of its own.
#[allow(unused_macros)]
macro_rules! trials {
    ($($(#[$only:meta])* $test:ident),* $(,)?) => {
        vec![$($(#[$only])* libtest_mimic::Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),*]
    };
}
#[allow(unused_imports)]
pub(crate) use trials;

/// The runs of a report's studies, in the order of their folders.
pub(crate) fn load_all(report: &Path) -> Vec<Run> {
    let mut folders =
        Vec::from_iter(fs::read_dir(report).unwrap().map(|entry| entry.unwrap().path()));
    folders.retain(|folder| folder.join("run.json").exists());
    folders.sort();
    folders.iter().map(|folder| load(folder)).collect()
}
