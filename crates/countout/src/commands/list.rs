use anyhow::Result;
use countout_bench::cli::console;
use countout_study::Outline;

use crate::studies::STUDIES;

pub(crate) fn run() -> Result<()> {
    let studies: Vec<String> =
        STUDIES.iter().map(|study| describe(&study.outline()).join("\n")).collect();
    console::output_lines([studies.join("\n\n")])
}

fn describe(outline: &Outline) -> Vec<String> {
    let limits: Vec<String> = outline
        .limits
        .iter()
        .map(|limit| format!("{}, N ≤ {}", limit.problem, limit.max_n))
        .collect();
    let mut lines = vec![format!("{} ({})", outline.name, limits.join("; ")), "  workloads".into()];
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
            solver.complexity
        )
    }));
    lines
}
