//! How a process was started, so that others can be started alike.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::runner::{RUNNER, through};

/// An executable, with the runner, the folder and the variables that Cargo gave it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launcher {
    executable: OsString,
    runner: Vec<String>,
    folder: OsString,
    variables: Vec<(OsString, OsString)>,
}

impl Launcher {
    /// That of this process, but for some variables.
    pub fn of_this_process(without: &[&str]) -> Result<Self> {
        Ok(Self {
            executable: env::current_exe()?.into(),
            runner: RUNNER.clone(),
            folder: env::current_dir()?.into(),
            variables: env::vars_os()
                .filter(|(name, _)| !without.iter().any(|left_out| name == left_out))
                .collect(),
        })
    }

    /// The executable that was started.
    pub fn executable(&self) -> &Path {
        self.executable.as_ref()
    }

    /// Starts an executable in the same way, under a tool's words if there are any.
    pub fn command(&self, tool: &[String], executable: &Path) -> Command {
        let mut command = through(&[&self.runner, tool].concat(), executable);
        command.current_dir(&self.folder).env_clear().envs(self.variables.iter().cloned());
        command
    }
}
