use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use countout_bench::cli::exit::{INTERRUPTED, usage};
use countout_bench::cli::{DEFAULT_SEED, Meter, announce, console, publish};
use countout_report::{Folder, JUDGED, describe_verdict};
use countout_study::{Limit, Study};
use countout_system::without_paths;

use super::REPORTS;
use crate::judge::{CompileError, Entry, Runtime, Session};
use crate::{solvers, studies};

const LONGEST_NAME_BYTES: usize = 120;

#[derive(Args)]
#[command(after_help = "\
The program reads standard input. A file is compiled once, with BOJ's usual flags; a command is run
as given, with no shell. Either is stopped at its limits, but this is no sandbox: judge only
programs that you trust.

Examples:
  countout judge balloons Main.java
  countout judge 1158 main.cpp --check
  countout judge cards cards.py --language pypy --name my-deque
  countout judge josephus -- ./a.out")]
pub(crate) struct JudgeFlags {
    /// A study such as cards, or a problem's number such as 1158; see `countout list`
    study: String,
    /// A .java, .py, .c, .cpp, .rs or .js file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Give the verdict alone, and write nothing
    #[arg(long, conflicts_with = "out")]
    check: bool,
    /// What the page and its folder are called [default: from the study and the program]
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Whose allowances apply [default: from the file or the command, else native]
    #[arg(long, value_parser = language())]
    language: Option<Runtime>,
    /// Write the page here, and not to reports/judged/NAME
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// In place of a file: a program and its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn language() -> impl TypedValueParser<Value = Runtime> {
    let named = |name: String| {
        Runtime::ALL.into_iter().find(|runtime| runtime.name() == name).ok_or("unknown language")
    };
    PossibleValuesParser::new(Runtime::ALL.map(Runtime::name)).try_map(named)
}

fn name(text: &str) -> Result<String, String> {
    let leaves_its_folder = text.starts_with('.') || text.contains(['/', '\\']);
    if leaves_its_folder
        || text.trim().is_empty()
        || text.len() > LONGEST_NAME_BYTES
        || text.contains(char::is_control)
    {
        return Err(format!(
            "a name is one folder's name: 1 to {LONGEST_NAME_BYTES} bytes, with no slash, control character or leading dot"
        ));
    }
    Ok(text.into())
}

pub(crate) fn run(flags: JudgeFlags) -> Result<ExitCode> {
    let study = studies::find(&flags.study)?;
    let (limit, subject) = problem(study, &flags.study)?;
    flags.name.iter().try_for_each(|name| expect_selectable(name, study))?;
    let stop = console::catch_interrupts();
    let entry = match &flags.file {
        Some(file) => Entry::of_file(file, flags.language, &limit, stop),
        None => Entry::of_command(flags.command.clone(), flags.language, &limit, stop),
    };
    let entry = match entry {
        Ok(entry) => entry,
        Err(error) => {
            let message = error.downcast::<CompileError>()?;
            console::output_lines(["compile error".into(), message.to_string()])?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let name_in_study = if subject == study.name() { entry.name_in(study) } else { None };
    let name = flags.name.clone().or(name_in_study.map(String::from));
    let name = name.unwrap_or_else(|| flags.default_name(&subject));
    let folder = if flags.check { None } else { Some(flags.open_folder(&name)?) };

    let provenance =
        solvers::code().provenance(DEFAULT_SEED, &flags.again(&subject, &name, &entry));
    let session = Session { study, limit: &limit, verdict_only: flags.check, stop };
    let mut meter = Meter::default();
    let mut progress = |stage: &str, done, total| meter.count(stage, done, total);
    let judgement = session.judge(&name, &entry, provenance, &mut progress)?;
    drop(meter);

    // The verdict comes first, so that a failed write does not hide it.
    console::output_lines(describe_verdict(&judgement.judged, &judgement.said))?;
    if stop.load(Ordering::Relaxed) {
        console::note("Interrupted after the verdict; nothing was written.");
        return Ok(ExitCode::from(INTERRUPTED));
    }
    if let Some(folder) = folder {
        publish(&folder, &folder.stage_judged(&judgement.judged)?)?;
        announce(Vec::new(), &folder.page())?;
    }
    Ok(if judgement.judged.failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// `countout chart --only NAME` must be able to pick the program.
fn expect_selectable(name: &str, study: &dyn Study) -> Result<()> {
    let is_taken = name == "fastest-baseline"
        || study.outline().contender_index(name.strip_prefix("rust-").unwrap_or(name)).is_some();
    if is_taken {
        return Err(usage(format!(
            "countout uses the name {name} itself; choose another, such as my-{name}"
        )));
    }
    if name.contains([',', '=']) || name != name.trim() {
        return Err(usage(
            "a name has no comma or =, and no space at either end, or --only and --label could not pick it",
        ));
    }
    Ok(())
}

/// The limit that a study's name or a problem's number stands for, and the plainest word for it.
fn problem(study: &dyn Study, word: &str) -> Result<(Limit, String)> {
    let mut limits = study.outline().limits;
    match limits.iter().position(|limit| limit.number() == Some(word)) {
        Some(larger @ 1..) => Ok((limits.swap_remove(larger), word.into())),
        _ if limits.is_empty() => Err(usage(format!("{word} has no limits to judge by"))),
        _ => Ok((limits.swap_remove(0), study.name().into())),
    }
}

impl JudgeFlags {
    fn open_folder(&self, name: &str) -> Result<Folder> {
        let usual = Path::new(REPORTS).join(JUDGED).join(name);
        let folder = Folder::open(self.out.as_ref().unwrap_or(&usual))?;
        folder.expect_judged()?;
        if self.out.is_none() {
            folder.expect_own_name().map_err(usage)?;
        }
        Ok(folder)
    }

    /// From the file, or the last word that is no flag: `Main`, or `solve` for `solve.py`.
    fn default_name(&self, subject: &str) -> String {
        let word = self.command.iter().rfind(|word| !word.as_encoded_bytes().starts_with(b"-"));
        let path = self.file.as_deref().or(word.map(Path::new));
        let stem = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let stem: String =
            stem.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).take(24).collect();
        format!("{subject}-{}", if stem.is_empty() { "program" } else { &stem })
    }

    /// The command that repeats this run.
    fn again(&self, subject: &str, name: &str, entry: &Entry) -> Vec<String> {
        let name = format!("--name={name}");
        let start = ["countout", "judge", subject, &name, "--language", entry.runtime().name()];
        let program = match &self.file {
            Some(file) => vec![file.into()],
            None => [&["--".into()], &self.command[..]].concat(),
        };
        let program = program.iter().map(|word| without_paths(&word.to_string_lossy()));
        start.into_iter().map(String::from).chain(program).collect()
    }
}
