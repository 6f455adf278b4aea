//! Turns the ways in which Cargo and nextest call a bench target into command lines.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::commands::Context;
use crate::{STUDIES, criterion_flags, execute, exit, serve_if_helper};

/// The `main` of the bench target that was built from the package in `package`.
pub fn cargo_bench(package: &Path) -> ExitCode {
    if let Some(status) = serve_if_helper(STUDIES) {
        return status;
    }
    let mut arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--list") && has("--format") {
        // nextest asks for tests, and there are none.
        return ExitCode::SUCCESS;
    } else if let Err(error) = expect_own_build(package) {
        return exit::status(Err(error));
    } else if has("--bench") {
        if let Some(flag) = criterion_flags::find(&arguments) {
            return exit::status(criterion_flags::run(flag, &arguments));
        }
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

/// From outside the workspace, Cargo does not read `.cargo/config.toml`, and may then run what
/// another clone built in a shared target folder.
fn expect_own_build(built_from: &Path) -> Result<()> {
    let is_ours = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "countout-benches");
    let Some(asked_for) = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_ours) else {
        return Ok(());
    };
    let asked_for = Path::new(&asked_for);
    ensure!(
        asked_for.canonicalize().ok() == built_from.canonicalize().ok(),
        "this was built from {}, not from {}; run cargo bench inside the workspace, which builds it again",
        built_from.display(),
        asked_for.display()
    );
    Ok(())
}
