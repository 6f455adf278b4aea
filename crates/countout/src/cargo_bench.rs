//! Turns the ways in which Cargo and nextest call a bench target into command lines.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::commands::Context;
use crate::{STUDIES, execute, serve_if_helper};

/// The `main` of the bench target whose package lies in `package`.
pub fn cargo_bench(package: &Path) -> ExitCode {
    if let Some(status) = serve_if_helper(STUDIES) {
        return status;
    }
    let mut arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--list") && has("--format") {
        // nextest asks for tests, and there are none.
        return ExitCode::SUCCESS;
    } else if has("--bench") {
        arguments.retain(|argument| argument != "--bench");
    } else {
        // `cargo test --all-targets`: unoptimized, so quick, and without writing.
        arguments = ["--test", "--quick", "--sizes", "10"].map(OsString::from).to_vec();
    }

    // Cargo starts a bench in its package, but a relative `--out` means the shell's folder.
    let workspace = package.parent().unwrap_or(package);
    let shell = env::var_os("PWD").and_then(|folder| PathBuf::from(folder).canonicalize().ok());
    let here = shell.filter(|folder| folder.starts_with(workspace)).unwrap_or(workspace.to_owned());
    let reports = workspace.join("reports");
    let reports = match env::set_current_dir(&here) {
        Ok(()) => reports.strip_prefix(&here).ok().filter(|path| *path != "").unwrap_or(&reports),
        Err(_) => &reports,
    };
    let context = Context { studies: STUDIES, reports, is_cargo_bench: true };
    execute(&context, ["countout".into(), "bench".into()].into_iter().chain(arguments).collect())
}
