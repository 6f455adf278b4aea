//! The Cargo command that started this process.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::os;

/// A `runner` may put a few processes between Cargo and this one.
const MOST_ANCESTORS: usize = 4;

/// A command such as `cargo bench --features fast`, without the arguments after its `--`.
#[derive(Debug)]
pub struct Cargo {
    /// Cargo's executable.
    pub program: PathBuf,
    /// The words after that.
    pub arguments: Vec<String>,
    variables: Vec<(OsString, OsString)>,
    /// Where it was typed.
    pub folder: PathBuf,
}

impl Cargo {
    /// `None` unless Cargo is the parent, or `cargo bench` started this through a runner.
    pub fn of_parent() -> Option<Self> {
        let mut ancestors = os::ancestors().take(MOST_ANCESTORS).enumerate();
        let (steps, cargo) = ancestors.find(|(_, process)| process.is_cargo())?;
        let is_bench = cargo.arguments.iter().any(|word| word == "bench");
        if steps == 0 || is_bench { Some(cargo) } else { None }
    }

    /// From a process' whole command line, and its `NAME=VALUE`s.
    pub(crate) fn new<'a>(
        program: PathBuf,
        words: impl Iterator<Item = &'a OsStr>,
        variables: impl Iterator<Item = &'a OsStr>,
        folder: PathBuf,
    ) -> Self {
        let arguments = words.skip(1).take_while(|&word| word != "--");
        let arguments = arguments.map(|word| word.to_string_lossy().into()).collect();
        Self {
            program,
            arguments,
            variables: variables.filter_map(name_and_value).collect(),
            folder,
        }
    }

    /// Cargo in a folder, for where the real command is not known.
    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        let program = env::var_os("CARGO").unwrap_or("cargo".into()).into();
        Self { program, arguments: Vec::new(), variables: env::vars_os().collect(), folder }
    }

    /// Behind a wrapper, as on Nix, Cargo has another name, and says which.
    fn is_cargo(&self) -> bool {
        let own_path =
            env::var_os("CARGO").and_then(|path| PathBuf::from(path).canonicalize().ok());
        self.program.file_stem() == Some("cargo".as_ref())
            || own_path.as_ref() == Some(&self.program)
    }

    /// Takes out a flag, and returns its value.
    pub(crate) fn remove(&mut self, flag: &str) -> Option<String> {
        let at = self.arguments.iter().position(|word| word.split('=').next() == Some(flag))?;
        match self.arguments.remove(at).split_once('=') {
            Some((_, value)) => Some(value.into()),
            None if at < self.arguments.len() => Some(self.arguments.remove(at)),
            None => None,
        }
    }

    /// One of the variables that it was started with.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        self.variables.iter().find(|(known, _)| known == name).map(|(_, value)| &**value)
    }

    /// Those of its variables that are text.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variables.iter().filter_map(|(name, value)| name.to_str().zip(value.to_str()))
    }

    /// Any program, in the same place and environment.
    pub fn beside(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().cloned());
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// Cargo in the same place and environment, without arguments.
    pub fn command(&self) -> Command {
        self.beside(&self.program)
    }
}

fn name_and_value(pair: &OsStr) -> Option<(OsString, OsString)> {
    let sign = pair.as_encoded_bytes().iter().position(|&byte| byte == b'=')?;
    // Windows keeps each drive's folder under a name that starts with the sign.
    if sign == 0 { None } else { Some(os::split_around(pair, sign)) }
}
