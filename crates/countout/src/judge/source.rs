//! Compiles a source file once, in a folder of its own, with BOJ's usual flags.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use countout_results::SourceFile;
use countout_study::{InputError, Limit};
use countout_system::write_whole;

use super::entry::{Entry, PreparedSource};
use super::runner::{Launch, run_tool};
use super::tools::{BuildSteps, Interpreter, expect_tool};
use super::{Runtime, excerpt, java};

const MOST_BYTES: u64 = 1 << 20;
const CPP_COPY: &str = "Main.cpp";

/// The compiler's message about a program that does not compile.
#[derive(Debug)]
pub(crate) struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileType {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    JavaScript,
}

impl FileType {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "C" => Some(Self::Cpp),
            extension => match &*extension.to_ascii_lowercase() {
                "c" => Some(Self::C),
                "cpp" | "cc" | "cxx" => Some(Self::Cpp),
                "rs" => Some(Self::Rust),
                "java" => Some(Self::Java),
                "py" => Some(Self::Python),
                "js" => Some(Self::JavaScript),
                _ => None,
            },
        }
    }

    /// The usual one first.
    fn runtimes(self) -> &'static [Runtime] {
        match self {
            Self::C | Self::Cpp | Self::Rust => &[Runtime::Native],
            Self::Java => &[Runtime::Java],
            Self::Python => &[Runtime::Python, Runtime::PyPy],
            Self::JavaScript => &[Runtime::Node],
        }
    }
}

impl Entry {
    /// Fails with a [`CompileError`], or with an `InputError` if no compiler could be tried.
    pub(crate) fn of_file(
        path: &Path,
        runtime: Option<Runtime>,
        limit: &Limit,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let Some(kind) = FileType::of(path) else {
            bail!(InputError::new(format!(
                "{path:?} is no .java, .py, .c, .cpp, .rs or .js file; to judge another kind of \
                 program, give its command after --"
            )));
        };
        let runtime = runtime.unwrap_or(kind.runtimes()[0]);
        let asked = runtime.name();
        let usual = kind.runtimes()[0].name();
        ensure!(
            kind.runtimes().contains(&runtime),
            InputError::new(format!(
                "{path:?} is judged as {usual}, not {asked}; leave out --language"
            ))
        );
        let text = read(path)?;
        let recipe = match kind {
            FileType::C => for_gcc("gcc", "Main.c", &["-std=gnu11"], stop),
            FileType::Cpp => for_gcc("g++", CPP_COPY, &["-std=gnu++17", "-idirafter", "."], stop),
            FileType::Rust => native("rustc", "Main.rs", &["--edition", "2021", "-O"], stop),
            FileType::Java => java::recipe(&text, "java".as_ref(), &[], stop),
            FileType::Python => for_python(runtime, stop),
            FileType::JavaScript => for_node(limit, stop),
        };
        recipe?.build(path, text, runtime, stop)
    }
}

impl BuildSteps {
    pub(crate) fn build(
        self,
        path: &Path,
        text: String,
        runtime: Runtime,
        stop: &AtomicBool,
    ) -> Result<Entry> {
        let Self { copy, compile, run, interpreter, version, has_usual_flags } = self;
        // Messages name the copy by its real path, which must be found in them.
        let folder = std::env::temp_dir().canonicalize().and_then(tempfile::tempdir_in);
        let folder = folder.context("cannot make a temporary folder")?;
        if copy == CPP_COPY {
            write_whole(&folder.path().join("bits/stdc++.h"), include_bytes!("stdc++.h"))?;
        }
        fs::write(folder.path().join(&copy), &text).context("cannot write a temporary file")?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let commands = vec![compile.shown(), run.shown()];
        let source = SourceFile { name, text, commands };
        let built = PreparedSource { source, folder, copy, has_usual_flags };

        let ran = run_tool(&compile.within(built.folder.path()), stop)?;
        if ran.usage().is_none() {
            let message = built.in_users_terms(&excerpt::both_ends(&(ran.output + &ran.errors)));
            ensure!(
                !version.contains("clang"),
                InputError::new(format!(
                    "there is no verdict: the compiler here is {version}, which refuses some code \
                     that BOJ's GCC took. If this is such code, judge it with GCC.\n{message}"
                ))
            );
            let silent = "the compiler failed or was stopped, and gave no message";
            bail!(CompileError(if message.is_empty() { silent.into() } else { message }));
        }
        let launch = run.within(built.folder.path());
        Ok(Entry { launch, runtime, interpreter, version: Some(version), built: Some(built) })
    }
}

/// As UTF-8 with plain line ends, which every compiler takes.
pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| InputError::new(format!("cannot read {path:?}: {error}")))?;
    ensure!(length as u64 <= MOST_BYTES, InputError::new(format!("{path:?} is larger than 1 MiB")));
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

fn native(compiler: &str, copy: &str, flags: &[&str], stop: &AtomicBool) -> Result<BuildSteps> {
    Ok(BuildSteps {
        copy: copy.into(),
        compile: Launch::new([compiler, copy, "-o", "Main"].iter().chain(flags)),
        run: Launch::new(["./Main"]),
        interpreter: None,
        version: expect_tool(compiler.as_ref(), stop)?,
        has_usual_flags: true,
    })
}

fn for_gcc(compiler: &str, copy: &str, flags: &[&str], stop: &AtomicBool) -> Result<BuildSteps> {
    let flags = [&["-O2", "-lm"], flags, &["-DONLINE_JUDGE", "-DBOJ"]].concat();
    let mut recipe = native(compiler, copy, &flags, stop)?;
    // macOS has no static C library, and on some Linux systems it is a package of its own.
    if path_printed_by(&[compiler, "-print-file-name=libc.a"], stop)?.is_some() {
        recipe.compile.words.push("-static".into());
    }
    Ok(recipe)
}

fn for_python(runtime: Runtime, stop: &AtomicBool) -> Result<BuildSteps> {
    let check = ["-m", "py_compile"];
    let locate = ["-c", "import sys; print(sys.executable)"];
    interpreted(runtime, "Main.py", &check, &["-W", "ignore"], locate, stop)
}

fn for_node(limit: &Limit, stop: &AtomicBool) -> Result<BuildSteps> {
    let stack = format!("--stack-size={}", Runtime::Node.allowance(limit).extra_bytes >> 10);
    // Where nothing is allowed, no stack could be that small.
    let flags = if stack.ends_with("=0") { &[][..] } else { &[&*stack] };
    interpreted(Runtime::Node, "Main.js", &["--check"], flags, ["-p", "process.execPath"], stop)
}

/// `locate` makes the interpreter print its own path. Version managers put a slow script before it.
fn interpreted(
    runtime: Runtime,
    copy: &str,
    check: &[&str],
    flags: &[&str],
    locate: [&str; 2],
    stop: &AtomicBool,
) -> Result<BuildSteps> {
    let name = runtime.interpreter().unwrap_or_default();
    let version = expect_tool(name.as_ref(), stop)?;
    let program = path_printed_by(&[name, locate[0], locate[1]], stop)?.unwrap_or(name.into());
    let flags = flags.iter().map(OsString::from).collect();
    let interpreter = Interpreter { runtime, program, flags };
    Ok(BuildSteps {
        copy: copy.into(),
        compile: interpreter.launch(&[check, &[copy]].concat()),
        run: interpreter.launch(&[copy]),
        interpreter: Some(interpreter),
        version,
        has_usual_flags: true,
    })
}

fn path_printed_by(words: &[&str], stop: &AtomicBool) -> Result<Option<OsString>> {
    let output = run_tool(&Launch::new(words), stop)?.output;
    let path = Path::new(output.trim());
    Ok(if path.is_absolute() && path.is_file() { Some(path.into()) } else { None })
}
