//! `cargo bench -- --against REV`: the working tree and a git revision, in the same rounds.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use countout_report::Comparison;
use countout_results::{Build, Provenance};
use countout_system::write_whole;

use super::{console, gate};
use crate::builds::checkout::Checkout;
use crate::builds::layouts;
use crate::measure::{Compared, Plan, Progress, Revision};
use crate::saving::destination::Destination;
use crate::saving::publish::announce;

pub(crate) struct Against<'a> {
    pub(crate) checkout: Checkout,
    pub(crate) allowed_slowdown: Option<f64>,
    /// Whether the working tree is measured in several layouts, as the revision then must be.
    pub(crate) has_layouts: bool,
    pub(crate) typed_in: &'a Path,
}

impl Against<'_> {
    pub(crate) fn run(
        self,
        plan: &Plan,
        provenance: &Provenance,
        mut destination: Destination,
        mut progress: impl FnMut(Progress),
    ) -> Result<ExitCode> {
        let Checkout { revision, commit, executable, build } = self.checkout;
        let layouts = self.has_layouts.then(|| layouts::of(&executable, build)).flatten();
        let other = Revision {
            name: revision.clone(),
            executables: layouts.unwrap_or(vec![executable]),
            provenance: Provenance {
                build: Build { commit, modified: false, ..provenance.build.clone() },
                ..provenance.clone()
            },
        };
        let compared =
            plan.measure_against(&other, provenance, console::catch_interrupts(), &mut progress);
        drop(progress);
        let Compared { old, new, unsure_answers } = compared?;

        console::note("Drawing the report");
        let page = destination.save(&new)?;
        let folder = page.with_file_name(format!("against-{}", other.provenance.revision()));
        let comparison = Comparison::of_runs(&old, &new);
        for (path, bytes) in comparison.files(&revision)? {
            let path = folder.join(path);
            write_whole(&path, &bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let mut lines =
            vec![format!("The working tree against {revision}:\n\n{}", comparison.text())];
        lines.extend(unsure_answers.map(|place| {
            format!(
                "The two builds' answers print differently {place}, so they could not be compared."
            )
        }));
        announce(lines, folder.strip_prefix(self.typed_in).unwrap_or(&folder))?;
        gate::status(&comparison, self.allowed_slowdown)
    }
}
