//! Hands a stated study to the command line.

use std::fmt::Debug;
use std::process::ExitCode;
use std::sync::OnceLock;

use super::mistakes;
use super::stated::{Bench, Stated};
use crate::benchmark::Benchmark;
use crate::builds::code::{Code, package_folder};
use crate::cli::{cargo_bench, console, exit};

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Bench<'_, I, A, Q> {
    /// Does what the command line of `cargo bench` asks. Call it once, and return its status from `main`.
    pub fn run(self) -> ExitCode {
        static FIRST: OnceLock<&str> = OnceLock::new();
        let name = self.setup.name;
        if FIRST.set(name).is_err() {
            // The first check meets this in its worker, before anything is timed.
            let first = FIRST.get().unwrap_or(&name);
            console::note(&format!(
                "error: .run() is called for {first} and again for {name}; join them with .and(…), and call it once"
            ));
            std::process::exit(exit::USAGE.into());
        }
        let others = self.setup.others.iter().map(|other| &**other);
        let stated = Vec::from_iter([&self as &dyn Stated].into_iter().chain(others));
        let studies = Vec::from_iter(stated.iter().map(|&study| study as &dyn Benchmark));
        // A worker starts for every turn, and has no use for a check of the whole study.
        if let Some(status) = cargo_bench::serve_if_helper(&studies) {
            return status;
        }
        if let Err(mistake) = mistakes::check(&stated) {
            return exit::status(Err(exit::usage(mistake)));
        }
        cargo_bench::main(&studies, Code::of_the_package, &package_folder(), false)
    }
}
