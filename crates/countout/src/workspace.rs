//! The targets of `cargo bench` in countout's own workspace.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use countout_bench::cli::{cargo_bench, exit};

use crate::solvers;
use crate::studies::with_benchmarks;

/// The `main` of a bench target that was built from the package in `package`.
pub fn cargo_bench(package: &Path) -> ExitCode {
    target(package, false)
}

/// As [`cargo_bench`], for the target that runs plain criterion groups.
pub fn cargo_bench_plain(package: &Path) -> ExitCode {
    target(package, true)
}

fn target(package: &Path, is_plain: bool) -> ExitCode {
    let root = package.parent().unwrap_or(package);
    let main = |()| {
        with_benchmarks(|studies| {
            let run = || cargo_bench::main(studies, solvers::code, root, is_plain);
            cargo_bench::serve_if_helper(studies).unwrap_or_else(run)
        })
    };
    exit::status(solvers::choose_vector_path().and(expect_fresh_build(package)).map(main))
}

/// From outside the workspace, Cargo does not read `.cargo/config.toml`, and may then run what
/// another clone built in a shared target folder.
fn expect_fresh_build(built_from: &Path) -> Result<()> {
    let is_ours = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "countout-benches");
    let (true, Some(asked_for)) = (is_ours, env::var_os("CARGO_MANIFEST_DIR")) else {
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
