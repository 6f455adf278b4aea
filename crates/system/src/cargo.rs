//! The Cargo command that started this process.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::os;

/// A command such as `cargo bench --features fast`, without the arguments after its `--`.
#[derive(Debug)]
pub struct Cargo {
    program: PathBuf,
    arguments: Vec<String>,
    variables: Vec<(OsString, OsString)>,
    /// Where it was typed.
    pub folder: PathBuf,
}

impl Cargo {
    /// `None` unless Cargo is the parent.
    pub fn of_parent() -> Option<Self> {
        os::parent().filter(|parent| parent.program.file_stem() == Some("cargo".as_ref()))
    }

    /// From a process' whole command line, and its `NAME=VALUE`s.
    pub(crate) fn new<'a>(
        program: PathBuf,
        words: impl Iterator<Item = &'a str>,
        variables: impl Iterator<Item = &'a str>,
        folder: PathBuf,
    ) -> Self {
        let arguments = words.skip(1).take_while(|&word| word != "--").map(String::from).collect();
        let variables = variables.filter_map(|pair| pair.split_once('='));
        let variables = variables.filter(|(name, _)| !name.is_empty());
        let variables = variables.map(|(name, value)| (name.into(), value.into())).collect();
        Self { program, arguments, variables, folder }
    }

    /// A plain `cargo bench` in a folder, for where the real command is not known.
    pub fn in_folder(folder: PathBuf) -> Self {
        let program = env::var_os("CARGO").unwrap_or("cargo".into()).into();
        Self {
            program,
            arguments: vec!["bench".into()],
            variables: env::vars_os().collect(),
            folder,
        }
    }

    /// Takes out a flag, and returns its value.
    pub fn remove(&mut self, flag: &str) -> Option<String> {
        let at = self.arguments.iter().position(|word| word.split('=').next() == Some(flag))?;
        match self.arguments.remove(at).split_once('=') {
            Some((_, value)) => Some(value.into()),
            None => (at < self.arguments.len()).then(|| self.arguments.remove(at)),
        }
    }

    /// The same command, which now only builds.
    pub fn build_again(&self) -> Command {
        let mut command = self.command();
        command.args(&self.arguments).arg("--no-run");
        command
    }

    /// Cargo in the same place and environment, without arguments.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(self.variables.iter().cloned());
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }
}
