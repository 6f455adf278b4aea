//! One build, as it enters a run.

use anyhow::{Error, Result, anyhow};
use countout_results::Provenance;
use countout_system::Interrupted;

use super::checking::CheckedPlan;
use super::plan::Plan;
use super::progress::Progress;
use super::runner::JobRunner;
use crate::explain::Tooling;

pub(crate) struct Entrant<'a> {
    /// What the user called it. The working tree has no name.
    pub(crate) name: Option<String>,
    pub(crate) plan: Plan,
    pub(crate) provenance: Provenance,
    pub(crate) runner: &'a dyn JobRunner,
    /// How tools can watch it, unless its processes are only pretended.
    pub(crate) tooling: Option<Tooling<'a>>,
}

impl Entrant<'_> {
    pub(super) fn check(&self, progress: &mut dyn FnMut(Progress)) -> Result<CheckedPlan<'_>> {
        self.plan.check(self.runner, progress).map_err(|error| self.own(error))
    }

    /// Says in which build an error came, so that it is not taken for a fault of the working tree.
    pub(super) fn own(&self, error: Error) -> Error {
        match &self.name {
            Some(name) if !error.is::<Interrupted>() => anyhow!("in {name}: {error:#}"),
            _ => error,
        }
    }
}
