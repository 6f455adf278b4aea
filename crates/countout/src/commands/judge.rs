use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use countout_measure::{DEFAULT_SEED, Judgement, Language, Submission, judge, without_paths};
use countout_report::{Folder, JUDGED};

use super::Context;
use crate::exit::usage;
use crate::progress::Meter;
use crate::publish::{announce, publish};
use crate::{console, provenance};

const LANGUAGES: [Language; 3] = [Language::Java, Language::Python, Language::Native];
const LONGEST_NAME_BYTES: usize = 120;

#[derive(Args)]
#[command(after_help = "\
The command is run as given, with no shell, and reads standard input. It is stopped at its limits,
but this is no sandbox: judge only programs that you trust.

Examples:
  countout judge josephus -- ./a.out
  countout judge cards --name my-deque -- python3 cards.py
  countout judge balloons -- java -Xms1024m -Xmx1920m -Xss512m -XX:+UseSerialGC Main")]
pub(crate) struct Arguments {
    /// Such as cards; see `countout list`
    study: String,
    /// What the page and its folder are called [default: from the study and the command]
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Whose allowances apply [default: guessed from the command, else native]
    #[arg(long, value_parser = language())]
    language: Option<Language>,
    /// Write the page here, and not to reports/judged/NAME
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn language() -> impl TypedValueParser<Value = Language> {
    let named = |name: String| {
        LANGUAGES.into_iter().find(|language| language.name() == name).ok_or("unknown language")
    };
    PossibleValuesParser::new(LANGUAGES.map(Language::name)).try_map(named)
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

pub(crate) fn run(context: &Context<'_>, arguments: Arguments) -> Result<ExitCode> {
    let Arguments { study, name, language, out, command } = arguments;
    let study = context.study(&study)?;
    expect_program(&command[0])?;
    let submission = Submission {
        name: name.unwrap_or_else(|| default_name(study.name(), &command)),
        language: language.unwrap_or_else(|| Language::guess(&command)),
        command,
    };
    let folder =
        Folder::open(&out.unwrap_or_else(|| context.reports.join(JUDGED).join(&submission.name)))?;
    folder.expect_judged()?;

    let name = format!("--name={}", submission.name);
    let mut words =
        ["countout", "judge", study.name(), &name, "--language", submission.language.name(), "--"]
            .map(String::from)
            .to_vec();
    words.extend(submission.command.iter().map(|word| without_paths(&word.to_string_lossy())));
    let (provenance, stop) = (provenance::now(DEFAULT_SEED, &words), console::catch_interrupts());
    let mut meter = Meter::new();
    let mut progress = |stage: &str, done, total| meter.count(stage, done, total);
    let judgement = judge(context.studies, study, &submission, provenance, stop, &mut progress)?;
    drop(meter);

    // The verdict comes first, so that a failed write does not hide it.
    console::output_lines(verdict(&judgement))?;
    folder.stage_judged(&judgement.judged)?;
    publish(&folder)?;
    announce(Vec::new(), &folder.page())?;
    Ok(if judgement.judged.failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Before any folder is made for it.
fn expect_program(program: &OsStr) -> Result<()> {
    let path = Path::new(program);
    let on_path = || {
        std::env::var_os("PATH")
            .is_none_or(|all| std::env::split_paths(&all).any(|folder| folder.join(path).is_file()))
    };
    let is_bare = path.components().count() == 1;
    if !cfg!(unix) || if is_bare { on_path() } else { path.is_file() } {
        return Ok(());
    }
    let hint = match path.is_file() {
        true => format!("; for the one in this folder, write ./{}", path.display()),
        false if program.to_string_lossy().contains(' ') => {
            "; there is no shell, so give each word by itself".into()
        }
        false => String::new(),
    };
    Err(usage(format!("there is no program {program:?}{hint}")))
}

/// From the last word that is no flag: `Main`, or `solve` for `solve.py`.
fn default_name(study: &str, command: &[OsString]) -> String {
    let word = command.iter().rfind(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let stem =
        word.and_then(|word| Path::new(word).file_stem()).unwrap_or_default().to_string_lossy();
    let stem: String =
        stem.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).take(24).collect();
    format!("{study}-{}", if stem.is_empty() { "program" } else { &stem })
}

fn verdict(Judgement { judged, said }: &Judgement) -> Vec<String> {
    let mut lines = vec![judged.verdict().words().to_owned()];
    if let Some(failure) = &judged.failure {
        let made_by = failure.made_by.clone().unwrap_or_default();
        let facts = [
            ("cause", &failure.detail),
            ("input", &failure.input),
            ("made by", &made_by),
            ("expected", &failure.expected),
            ("actual", &failure.actual),
            ("it said", said),
        ];
        let given = facts.into_iter().filter(|(label, text)| {
            !text.is_empty() || (*label == "actual" && !failure.expected.is_empty())
        });
        lines.extend(given.map(|(label, text)| {
            format!("  {:<10}{}", format!("{label}:"), text.replace('\n', "\n            "))
        }));
    }
    lines.push(format!(
        "Judged as {}; verdicts on time and memory are estimates for this machine.",
        judged.language
    ));
    lines
}
