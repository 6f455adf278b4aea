//! The Cargo command that started this process.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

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
    /// `None` unless Cargo is the parent, and the system tells as much as Linux does.
    pub fn of_parent() -> Option<Self> {
        #[cfg(unix)]
        let parent = Path::new("/proc").join(std::os::unix::process::parent_id().to_string());
        #[cfg(not(unix))]
        let parent = Path::new("/proc/none");
        let program = parent.join("exe").read_link().ok().filter(|path| path.ends_with("cargo"))?;
        let read = |file| fs::read_to_string(parent.join(file)).ok();
        let (line, environment) = (read("cmdline")?, read("environ")?);
        let arguments = line.split_terminator('\0').skip(1).take_while(|&word| word != "--");
        let variables = environment.split('\0').filter_map(|pair| pair.split_once('='));
        Some(Self {
            program,
            arguments: arguments.map(String::from).collect(),
            variables: variables.map(|(name, value)| (name.into(), value.into())).collect(),
            folder: parent.join("cwd").read_link().ok()?,
        })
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

    /// Takes out a flag that has a value. Returns whether it was there.
    pub fn remove(&mut self, flag: &str) -> bool {
        let place = self.arguments.iter().position(|word| word.split('=').next() == Some(flag));
        if let Some(at) = place {
            self.arguments.drain(at..=at + usize::from(self.arguments[at] == flag));
        }
        place.is_some()
    }

    /// The same command, which now only builds.
    pub fn build_again(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg("--no-run").current_dir(&self.folder);
        command.env_clear().envs(self.variables.iter().cloned()).stdin(Stdio::null());
        command
    }
}
