use std::fmt::Debug;
use std::process::ExitCode;

use super::{Bench, mistakes, package};

impl<'a, I: 'a, A: Debug + PartialEq + 'a> Bench<'a, I, A> {
    /// Does what the command line of `cargo bench` asks. Return the status from `main`.
    pub fn run(self) -> ExitCode {
        if let Err(mistake) = mistakes::check(&self) {
            return crate::exit::status(Err(crate::exit::usage(mistake)));
        }
        let smallest = self.sizes.iter().copied().min().unwrap_or(1);
        crate::cargo_bench::run(&[&self], &package::folder(), smallest)
    }
}
