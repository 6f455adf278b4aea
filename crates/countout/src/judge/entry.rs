//! A program that is ready to run, and what is known of its language.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use countout_results::SourceFile;
use countout_study::{InputError, Study};
use tempfile::TempDir;

use super::runner::{Launch, run_tool};
use super::tools::Interpreter;
use super::{Runtime, java};

const EMPTY_RUNS: usize = 3;

/// A program that is ready to run.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) launch: Launch,
    /// Whose allowances it gets.
    pub(crate) runtime: Runtime,
    /// What runs it, unless it is native.
    pub(crate) interpreter: Option<Interpreter>,
    pub(crate) version: Option<String>,
    pub(crate) built: Option<PreparedSource>,
}

/// What is kept of a program that came as a source file.
#[derive(Debug)]
pub(crate) struct PreparedSource {
    pub(crate) source: SourceFile,
    pub(crate) folder: TempDir,
    /// The name of the source's copy in the folder.
    pub(crate) copy: String,
    pub(crate) has_usual_flags: bool,
}

impl Entry {
    /// Whose allowances it gets.
    pub(crate) fn runtime(&self) -> Runtime {
        self.runtime
    }

    /// The study's name for it, if it is one of the study's own programs.
    pub(crate) fn name_in(&self, study: &dyn Study) -> Option<&'static str> {
        let built = self.built.as_ref().filter(|built| built.has_usual_flags)?;
        let is_it = |(_, text): &&(&str, &str)| text.lines().eq(built.source.text.lines());
        study.programs().iter().find(is_it).map(|&(name, _)| name)
    }

    /// The median peak memory of an empty program in its language, if one can be run.
    pub(crate) fn empty_bytes(&self, stop: &AtomicBool) -> Result<Option<u64>> {
        // It is a whole toolbox, of which `solve` is the program. So it is its own idle program.
        if self.launch.words.iter().any(|word| Path::new(word).ends_with("countout"))
            && self.launch.words.contains(&"solve".into())
        {
            return Ok(None);
        }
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
        measure().or_else(|error| error.downcast::<InputError>().map(|_| None))
    }

    pub(crate) fn in_users_terms(&self, message: &str) -> String {
        self.built.as_ref().map_or(message.into(), |built| built.in_users_terms(message))
    }
}

impl PreparedSource {
    /// A message about the copy, as one about the user's file.
    pub(crate) fn in_users_terms(&self, message: &str) -> String {
        let folder = format!("{}/", self.folder.path().display());
        message.replace(&folder, "").replace(&self.copy, &self.source.name)
    }
}

impl Interpreter {
    fn empty_program(&self, folder: &Path, stop: &AtomicBool) -> Result<Launch> {
        Ok(match self.runtime {
            Runtime::Java => java::empty_program(self, folder, stop)?,
            Runtime::Node => self.launch(&["-e", "0"]),
            _ => self.launch(&["-c", "pass"]),
        })
    }
}
