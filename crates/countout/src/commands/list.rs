use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countout_bench::cli::console;
use countout_report::{Reports, SCRATCH};
use countout_study::Outline;

use super::REPORTS;
use crate::studies::STUDIES;

#[derive(Args)]
pub(crate) struct ListFlags {
    /// A report's folder or a run file [default: countout's own studies, or yours if the report here has any]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

pub(crate) fn run(flags: ListFlags) -> Result<()> {
    let built_in = Vec::from_iter(STUDIES.iter().map(|study| study.outline()));
    let measured =
        |path: PathBuf| anyhow::Ok(Vec::from_iter(Reports::load(&[path])?.outlines().cloned()));
    let outlines = match flags.from {
        Some(path) => measured(path)?,
        None => {
            let here = [REPORTS.into(), PathBuf::from(REPORTS).join(SCRATCH), ".".into()];
            let is_the_users =
                |study: &Outline| built_in.iter().all(|known| known.name != study.name);
            let mut reports = here.into_iter().filter_map(|path| measured(path).ok());
            reports.find(|studies| studies.iter().any(is_the_users)).unwrap_or(built_in)
        }
    };
    let studies = Vec::from_iter(outlines.iter().map(|outline| describe(outline).join("\n")));
    console::output_lines([studies.join("\n\n")])
}

fn describe(outline: &Outline) -> Vec<String> {
    let limits = Vec::from_iter(
        outline.limits.iter().map(|limit| format!("{}, N ≤ {}", limit.problem, limit.max_n)),
    );
    let limits =
        if limits.is_empty() { String::new() } else { format!(" ({})", limits.join("; ")) };
    let mut lines = vec![format!("{}{limits}", outline.name), "  workloads".into()];
    lines.extend(
        outline
            .workloads
            .iter()
            .map(|workload| format!("    {:<17} {}", workload.name, workload.summary)),
    );
    lines.push("  contenders".into());
    lines.extend(outline.solvers().map(|solver| {
        let default = if solver.name == outline.default_contender { ", the default" } else { "" };
        format!(
            "    {:<17} {:<15} {}{default}",
            solver.name,
            solver.kind.words(),
            solver.declared().map(|complexity| complexity.to_string()).unwrap_or_default()
        )
    }));
    // A run file may come from anyone.
    lines.iter().map(|line| line.trim_end().replace(char::is_control, " ")).collect()
}
