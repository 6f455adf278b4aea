//! A program given as a command: what it is written in, and whether it can run at all.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use countout_study::{InputError, Limit};

use super::entry::Entry;
use super::runner::{Launch, run_tool};
use super::source::{self, FileType};
use super::tools::{Interpreter, version_of};
use super::{Runtime, excerpt, java};

const OTHER_INTERPRETERS: [&str; 4] = ["sh", "bash", "perl", "ruby"];

impl Entry {
    /// A command that just names a source file is taken as [`of_file`](Self::of_file) takes it.
    pub(crate) fn of_command(
        words: Vec<OsString>,
        runtime: Option<Runtime>,
        limit: &Limit,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let (program, arguments) = words.split_first().context("there is no command")?;
        let path = Path::new(program);
        let found = which::which(program).ok();
        let shebang = found.as_deref().map(shebang).unwrap_or_default();
        if arguments.is_empty()
            && shebang.is_empty()
            && path.is_file()
            && FileType::of(path).is_some()
        {
            return Self::of_file(path, runtime, limit, stop);
        }
        ensure!(found.is_some(), not_a_program(program));
        let java_at = words.iter().position(|w| Runtime::of_interpreter(w) == Some(Runtime::Java));
        let is_source = |word: &OsString| FileType::of(word.as_ref()) == Some(FileType::Java);
        if java_at.is_some_and(|at| words[at..].iter().any(is_source)) {
            return java_source(&words, runtime.unwrap_or(Runtime::Java), stop);
        }
        expect_script(program, arguments)?;
        if java_at == Some(0) {
            expect_main_class(program, arguments, stop)?;
        }

        // A version manager's wrapper is a shell script, and names no interpreter of ours.
        let all = [&shebang[..], &words].concat();
        let runtime = runtime.unwrap_or_else(|| Runtime::guess(&all));
        let interpreter = named_interpreter(&all);
        let version = match &interpreter {
            Some(interpreter) => version_of(&interpreter.program, stop)?,
            None => None,
        };
        let interpreter = interpreter.or_else(|| usual_interpreter(runtime));
        Ok(Self { launch: Launch::new(words), runtime, interpreter, version, built: None })
    }
}

/// The words after a script's `#!`. None where the system could not run the script by them.
fn shebang(path: &Path) -> Vec<OsString> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let line = start.split('\n').next().and_then(|line| line.strip_prefix("#!"));
    let line = line.filter(|line| !line.ends_with('\r')).unwrap_or_default();
    line.split_whitespace().map(OsString::from).collect()
}

fn not_a_program(program: &OsStr) -> InputError {
    let path = Path::new(program);
    let hint = if !path.is_file() && program.to_string_lossy().contains(' ') {
        "; there is no shell, so give each word by itself".into()
    } else if !path.is_file() {
        String::new()
    } else if which::which(Path::new(".").join(path)).is_ok() {
        format!("; for the one in this folder, write ./{}", path.display())
    } else {
        "; that file is not executable, so name its interpreter before it".into()
    };
    InputError::new(format!("there is no program {program:?}{hint}"))
}

/// `java Main.java` would compile on every run, and its times would be the compiler's.
fn java_source(words: &[OsString], runtime: Runtime, stop: &AtomicBool) -> Result<Entry> {
    if let [java, flags @ .., file] = words
        && flags.iter().all(|flag| java::is_jvm_flag(flag))
    {
        let text = source::read(file.as_ref())?;
        return java::recipe(&text, java, flags, stop)?.build(file.as_ref(), text, runtime, stop);
    }
    bail!(InputError::new(
        "this command would compile on every run, and countout cannot tell how to compile it \
         once; give just the .java file, or run javac first and name the class"
    ))
}

fn expect_script(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let runtime = Runtime::of_interpreter(program);
    let is_other = OTHER_INTERPRETERS.iter().any(|name| Path::new(program).ends_with(name));
    let is_no_flag = |word: &OsString| !word.as_encoded_bytes().starts_with(b"-");
    let Some(place) = arguments.iter().position(is_no_flag) else { return Ok(()) };
    let script = Path::new(&arguments[place]);
    // After a flag, a word may be that flag's value.
    let is_script = place == 0
        || Runtime::of_script(script.as_ref()).is_some() && !script.to_string_lossy().contains(' ');
    let exists = script.exists()
        || runtime == Some(Runtime::Node)
            && Path::new(&format!("{}.js", script.display())).exists()
        || is_other && which::which(script).is_ok();
    let runs_scripts = is_other || runtime.is_some_and(|runtime| runtime != Runtime::Java);
    ensure!(
        exists || !is_script || !runs_scripts,
        InputError::new(format!("there is no file {script:?} for {} to run", program.display()))
    );
    Ok(())
}

fn expect_main_class(java: &OsStr, arguments: &[OsString], stop: &AtomicBool) -> Result<()> {
    const ONLY_LOAD: &str = "--dry-run";
    let words = [java, ONLY_LOAD.as_ref()].into_iter().chain(arguments.iter().map(|word| &**word));
    let ran = run_tool(&Launch::new(words), stop)?;
    // Java 8 does not know the flag.
    if ran.usage().is_none() && !ran.errors.contains(ONLY_LOAD) {
        let message = excerpt::both_ends(&(ran.errors + &ran.output));
        bail!(InputError::new(format!("java cannot start the program:\n{message}")));
    }
    Ok(())
}

fn named_interpreter(words: &[OsString]) -> Option<Interpreter> {
    words.iter().enumerate().find_map(|(place, word)| {
        let runtime = Runtime::of_interpreter(word)?;
        // An empty program runs in a folder of its own.
        let program = std::path::absolute(which::which(word).ok()?).ok()?.into();
        let is_kept = |word: &&OsString| runtime == Runtime::Java && java::is_jvm_flag(word);
        let flags = words[place..].iter().filter(is_kept).cloned().collect();
        Some(Interpreter { runtime, program, flags })
    })
}

fn usual_interpreter(runtime: Runtime) -> Option<Interpreter> {
    let flags = if runtime == Runtime::Java { &java::BOJ_FLAGS[..] } else { &[] }.iter();
    let flags = flags.map(OsString::from).collect();
    Some(Interpreter { runtime, program: runtime.interpreter()?.into(), flags })
}
