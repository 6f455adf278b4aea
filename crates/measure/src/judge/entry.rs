//! A program that is ready to run, and what is known of its language.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use countout_results::SourceFile;
use countout_study::Study;
use tempfile::TempDir;

use super::runner::{Launch, NotStarted, run_tool};
use super::{Runtime, java};

const EMPTY_RUNS: usize = 3;

/// A program that is ready to run.
#[derive(Debug)]
pub struct Entry {
    pub(super) launch: Launch,
    /// Whose allowances it gets.
    pub(super) runtime: Runtime,
    /// What runs it, unless it is native.
    pub(super) interpreter: Option<Interpreter>,
    pub(super) version: Option<String>,
    pub(super) built: Option<Built>,
}

#[derive(Debug)]
pub(super) struct Interpreter {
    pub(super) runtime: Runtime,
    pub(super) program: OsString,
    /// Those that bear on its memory.
    pub(super) flags: Vec<OsString>,
}

/// What is kept of a program that came as a source file.
#[derive(Debug)]
pub(super) struct Built {
    pub(super) source: SourceFile,
    pub(super) folder: TempDir,
    /// The name of the source's copy in the folder.
    pub(super) copy: String,
    pub(super) has_usual_flags: bool,
}

impl Entry {
    /// Whose allowances it gets.
    pub fn runtime(&self) -> Runtime {
        self.runtime
    }

    /// The study's name for it, if it is one of the study's own programs.
    pub fn name_in(&self, study: &dyn Study) -> Option<&'static str> {
        let built = self.built.as_ref().filter(|built| built.has_usual_flags)?;
        let is_it = |(_, text): &&(&str, &str)| text.lines().eq(built.source.text.lines());
        study.programs().iter().find(is_it).map(|&(name, _)| name)
    }

    /// The median peak memory of an empty program in its language, if one can be run.
    pub(super) fn empty_bytes(&self, stop: &AtomicBool) -> Result<Option<u64>> {
        let folder = tempfile::tempdir()?;
        let measure = || {
            let launch = match &self.interpreter {
                Some(interpreter) => interpreter.empty_program(folder.path(), stop)?,
                None => Launch::new(["true"]),
            };
            let mut peaks = Vec::new();
            for _ in 0..EMPTY_RUNS {
                peaks.extend(run_tool(&launch, stop)?.usage().map(|usage| usage.peak_bytes));
            }
            peaks.sort_unstable();
            anyhow::Ok(peaks.get(EMPTY_RUNS / 2).copied())
        };
        measure().or_else(|error| error.downcast::<NotStarted>().map(|_| None))
    }

    pub(super) fn in_users_terms(&self, said: &str) -> String {
        self.built.as_ref().map_or(said.into(), |built| built.in_users_terms(said))
    }
}

impl Built {
    /// A message about the copy, as one about the user's file.
    pub(super) fn in_users_terms(&self, said: &str) -> String {
        let folder = format!("{}/", self.folder.path().display());
        said.replace(&folder, "").replace(&self.copy, &self.source.name)
    }
}

impl Interpreter {
    pub(super) fn launch(&self, arguments: &[&str]) -> Launch {
        let words = [&self.program].into_iter().chain(&self.flags).map(OsString::as_os_str);
        Launch::new(words.chain(arguments.iter().map(OsStr::new)))
    }

    fn empty_program(&self, folder: &Path, stop: &AtomicBool) -> Result<Launch> {
        Ok(match self.runtime {
            Runtime::Java => java::empty_program(self, folder, stop)?,
            Runtime::Node => self.launch(&["-e", "0"]),
            _ => self.launch(&["-c", "pass"]),
        })
    }
}

/// Such as `gcc 12.2.0`. `None` if the tool is not there, or does not work.
pub(super) fn version_of(tool: &OsStr, stop: &AtomicBool) -> Result<Option<String>> {
    let ran = match run_tool(&Launch::new([tool, "--version".as_ref()]), stop) {
        Ok(ran) => ran,
        Err(error) => return error.downcast::<NotStarted>().map(|_| None),
    };
    Ok(ran.usage().map(|_| short_version(&(ran.output + &ran.errors))))
}

/// Without the dates and builders' names that tools put in brackets.
fn short_version(said: &str) -> String {
    if let Some((_, rest)) = said.split_once("[PyPy ") {
        return format!("PyPy {}", rest.split_whitespace().next().unwrap_or_default());
    }
    let line = said.lines().next().unwrap_or_default();
    let outside = line.split('(').map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    let words: Vec<&str> = outside.flat_map(str::split_whitespace).collect();
    match words[..] {
        [only] if only.starts_with('v') => format!("Node.js {}", &only[1..]),
        _ => words.join(" "),
    }
}

#[test]
fn versions_are_short() {
    let cases = [
        ("g++ (Debian 12.2.0-14) 12.2.0\nCopyright", "g++ 12.2.0"),
        ("Python 3.9.16 (7.3.11+dfsg, Feb 05)\n[PyPy 7.3.11 with GCC 12.2.0]", "PyPy 7.3.11"),
        ("v20.1.0\n", "Node.js 20.1.0"),
        ("openjdk 17.0.9 2023-10-17\nOpenJDK Runtime", "openjdk 17.0.9 2023-10-17"),
    ];
    cases.into_iter().for_each(|(said, short)| assert_eq!(short_version(said), short));
}
