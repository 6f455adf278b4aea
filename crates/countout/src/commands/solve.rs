use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countout_bench::cli::console;
use countout_bench::cli::exit::usage;
use countout_study::MAX_ELEMENTS;

use crate::studies;
use crate::studies::position;

const PATIENCE_MINUTES: f64 = 5.0;

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 7 3 | countout solve josephus
  countout solve balloons input.txt --with full-rotation")]
pub(crate) struct SolveFlags {
    /// Such as cards; see `countout list`
    study: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// The contender to use [default: the fastest]
    #[arg(long, value_name = "CONTENDER")]
    with: Option<String>,
}

pub(crate) fn run(flags: &SolveFlags) -> Result<()> {
    let study = studies::find(&flags.study)?;
    let outline = study.outline();
    let name = flags.with.as_ref().unwrap_or(&outline.default_contender);
    let contender = position("contender", name, outline.solvers().map(|solver| &*solver.name))?;

    let input = match flags.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let mut file = File::open(path)
                .map_err(|error| usage(format!("cannot open {}: {error}", path.display())))?;
            study.read(&mut file).map_err(|error| usage(format!("{}: {error}", path.display())))?
        }
        None => {
            if io::stdin().is_terminal() {
                let end = countout_system::os::END_OF_INPUT;
                console::note(&format!("Type the input, then press {end} on an empty line."));
            }
            study.read(&mut io::stdin().lock()).map_err(usage)?
        }
    };

    let minutes = input.rough_ns(contender) / 60e9;
    if minutes > PATIENCE_MINUTES {
        let cause = if minutes.is_finite() {
            format!("would need more than {PATIENCE_MINUTES} minutes for this input")
        } else {
            format!("holds every element, and so stops at N = {MAX_ELEMENTS}")
        };
        return Err(usage(format!("{name} {cause}; use --with {}", outline.default_contender)));
    }
    console::output(|out| input.solve(contender, out))
}
