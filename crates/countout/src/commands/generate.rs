use anyhow::Result;
use clap::Args;
use countout_bench::cli::exit::usage;
use countout_bench::cli::{DEFAULT_SEED, console, size};

use crate::studies;
use crate::studies::position;

#[derive(Args)]
#[command(after_help = "\
Examples:
  countout gen balloons random 1000 --index 3
  countout gen josephus k-n 5000 | countout solve josephus")]
pub(crate) struct GenFlags {
    /// Such as balloons; see `countout list`
    study: String,
    /// Such as random
    workload: String,
    /// N, or K where the workload sweeps K
    #[arg(value_parser = size::of_input)]
    size: u64,
    /// The run's seed
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Which input, from 0; a fixed workload gives the same for all
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
}

pub(crate) fn run(flags: &GenFlags) -> Result<()> {
    let study = studies::find(&flags.study)?;
    let workloads = study.outline().workloads;
    let workload =
        position("workload", &flags.workload, workloads.iter().map(|workload| &*workload.name))?;
    let min_size = workloads[workload].min_size;
    if flags.size < min_size {
        return Err(usage(format!("{} starts at size {min_size}", flags.workload)));
    }
    let input = study.generate(workload, flags.size as u32, flags.seed, &[flags.index]);
    console::output(|out| input.write_input(0, out))
}
