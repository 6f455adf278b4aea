//! What measuring and judging ask of the operating system. It is for countout's own use.
//!
//! ```
//! assert_eq!(countout_system::without_paths("/usr/bin/java"), "…/java");
//! ```

mod cargo;
mod child;
mod crashed;
mod events;
mod json;
mod launcher;
#[allow(unsafe_code)]
pub mod os;
mod paths;
mod runner;

pub use cargo::Cargo;
pub use child::Role;
pub use crashed::{Crashed, Interrupted};
pub use json::from_json;
pub use launcher::Launcher;
pub use paths::{new_temporary_folder, without_paths, write_whole};
pub use runner::{command_for, this_executable};

/// What a program prints, if it succeeds.
pub fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    printed_by(std::process::Command::new(program).args(arguments))
}

/// What a command prints, if it succeeds.
pub fn printed_by(command: &mut std::process::Command) -> Option<String> {
    let output = command.output().ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

// A move of the workspace rebuilds this crate and all above it; see `.cargo/config.toml`.
const _: Option<&str> = option_env!("COUNTOUT_WORKSPACE");
