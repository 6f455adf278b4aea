//! Turns the ways in which Cargo and nextest call a bench target into command lines.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use countout_study::Study;

use crate::commands::Context;
use crate::start::{execute, serve_if_helper};
use crate::{criterion_flags, exit};

/// The `main` of the workspace's bench target, which was built from the package in `package`.
pub fn cargo_bench(package: &Path) -> ExitCode {
    match expect_own_build(package) {
        Ok(()) => run(crate::STUDIES, package.parent().unwrap_or(package), 10),
        Err(error) => exit::status(Err(error)),
    }
}

/// Reports go to `root`'s `reports/`. `cargo test` checks the answers at `test_size`.
pub(crate) fn run(studies: &[&dyn Study], root: &Path, test_size: u64) -> ExitCode {
    if let Some(status) = serve_if_helper(studies) {
        return status;
    }
    let mut arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--list") && has("--format") {
        // nextest asks for tests, and there are none.
        return ExitCode::SUCCESS;
    } else if has("--bench") {
        if let Some(flag) = criterion_flags::find(&arguments) {
            return exit::status(criterion_flags::run(studies, flag, &arguments));
        }
        arguments.retain(|argument| argument != "--bench");
    } else {
        // `cargo test --all-targets`: unoptimized, so one size, and without writing.
        arguments = ["--test", "--sizes", &test_size.to_string()].map(OsString::from).to_vec();
    }
    let (reports, typed_in) = (root.join("reports"), shell_folder(root));
    let context = Context { studies, reports: &reports, cargo_run_in: Some(&typed_in) };
    execute(&context, ["countout".into(), "bench".into()].into_iter().chain(arguments).collect())
}

/// Cargo starts a bench in its package, but a relative `--out` means where the user typed it.
fn shell_folder(root: &Path) -> PathBuf {
    #[cfg(target_os = "linux")]
    {
        let parent = Path::new("/proc").join(std::os::unix::process::parent_id().to_string());
        let is_cargo = parent.join("exe").read_link().is_ok_and(|path| path.ends_with("cargo"));
        if let (true, Ok(folder)) = (is_cargo, parent.join("cwd").read_link()) {
            return folder;
        }
    }
    // Only shells keep this up to date, so a folder far from the code is not believed.
    let shell = env::var_os("PWD").and_then(|folder| PathBuf::from(folder).canonicalize().ok());
    shell.filter(|folder| folder.starts_with(root)).unwrap_or(root.to_owned())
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
