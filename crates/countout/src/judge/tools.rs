//! Compilers and interpreters.

use std::ffi::{OsStr, OsString};
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use countout_study::InputError;

use super::Runtime;
use super::runner::{Launch, run_tool};

#[derive(Debug)]
pub(crate) struct Interpreter {
    pub(crate) runtime: Runtime,
    pub(crate) program: OsString,
    /// Those that bear on its memory.
    pub(crate) flags: Vec<OsString>,
}

/// How a source file becomes a running program.
pub(crate) struct BuildSteps {
    /// The name of the source's copy.
    pub(crate) copy: String,
    pub(crate) compile: Launch,
    pub(crate) run: Launch,
    pub(crate) interpreter: Option<Interpreter>,
    pub(crate) version: String,
    pub(crate) has_usual_flags: bool,
}

impl Interpreter {
    pub(crate) fn launch(&self, arguments: &[&str]) -> Launch {
        let words = [&self.program].into_iter().chain(&self.flags).map(OsString::as_os_str);
        Launch::new(words.chain(arguments.iter().map(OsStr::new)))
    }
}

/// The tool's version, or an error that names the tool.
pub(crate) fn expect_tool(tool: &OsStr, stop: &AtomicBool) -> Result<String> {
    let needed = format!("this file needs {}, which is missing or does not work", tool.display());
    Ok(version_of(tool, stop)?.ok_or(InputError::new(needed))?)
}

/// Such as `gcc 12.2.0`. `None` if the tool is not there, or does not work.
pub(crate) fn version_of(tool: &OsStr, stop: &AtomicBool) -> Result<Option<String>> {
    // JDK 8 knows only the second.
    for flag in ["--version", "-version"] {
        let ran = match run_tool(&Launch::new([tool, flag.as_ref()]), stop) {
            Ok(ran) => ran,
            Err(error) => return error.downcast::<InputError>().map(|_| None),
        };
        if ran.usage().is_some() {
            return Ok(Some(short_version(&(ran.output + &ran.errors))));
        }
    }
    Ok(None)
}

/// Without the dates and builders' names that tools put in brackets.
fn short_version(printed: &str) -> String {
    if let Some((_, rest)) = printed.split_once("[PyPy ") {
        return format!("PyPy {}", rest.split_whitespace().next().unwrap_or_default());
    }
    let line = printed.lines().next().unwrap_or_default();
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
    cases.into_iter().for_each(|(printed, short)| assert_eq!(short_version(printed), short));
}
