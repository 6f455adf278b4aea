//! What a run prints once it is saved.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use countout_report::{Comparison, hot_code, key_findings, key_findings_in_markdown};
use countout_results::Run;

use super::flags::{BenchFlags, OutputFormat};
use super::{console, gate};
use crate::saving::publish::announce;

/// Returns the status of a run that was finished.
pub(super) fn print(runs: &[Run], flags: &BenchFlags, page: &Path) -> Result<ExitCode> {
    let comparison =
        runs[0].against.as_ref().map(|against| (Comparison::within(runs), &against.revision));
    let text = match (flags.format, &comparison) {
        (OutputFormat::Text, None) => {
            announce(
                runs.iter().flat_map(hot_code).chain(runs.iter().flat_map(key_findings)).collect(),
                page,
            )?;
            None
        }
        (OutputFormat::Text, Some((comparison, revision))) => {
            let changes = format!("The working tree against {revision}:\n\n{}", comparison.text());
            announce(runs.iter().flat_map(hot_code).chain([changes]).collect(), page)?;
            None
        }
        (OutputFormat::Markdown, None) => Some(key_findings_in_markdown(runs)),
        (OutputFormat::Markdown, Some((comparison, _))) => Some(comparison.markdown(&flags.gate)),
        (OutputFormat::For(tracker), _) => Some(tracker.json(runs)),
    };
    if let Some(text) = text {
        console::output(|out| out.write_all(text.as_bytes()))?;
        console::note(&format!("Open {}", page.display()));
    }
    match comparison {
        _ if runs[0].settings.interrupted => Ok(ExitCode::SUCCESS),
        Some((comparison, _)) if flags.gate.is_set() => gate::status(&comparison, &flags.gate),
        Some((comparison, _)) if comparison.has_other_answers() => Ok(ExitCode::FAILURE),
        _ => Ok(ExitCode::SUCCESS),
    }
}
