//! The kinds of side: the working tree, a variant of it, and a revision.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::checkout::Checkout;
use super::git::Revision;
use super::order::{BuiltSide, Order};
use super::project::Project;
use super::variant::VariantRequest;
use crate::cli::console;

impl Project {
    /// The running code once more. Beside a revision it is built in the same way as that, which
    /// shows that this way gives what the user's own command gave.
    pub(crate) fn build_working_tree(&self, beside: Option<&Revision>) -> Result<BuiltSide> {
        let built_at = format!("{:?}", self.executable.metadata()?.modified()?);
        let side = &self.side_folder("working-tree", &built_at, &[])?;
        let placing = match beside {
            Some(Revision { top, .. }) => self.command.in_tree(top, top)?,
            None => self.command.as_typed()?,
        };
        let workspace = &self.workspace_folder;
        let variant = &VariantRequest::default();
        let built = self.build(&Order {
            name: "the working tree",
            side,
            placing,
            workspace,
            variant,
            is_quiet: true,
        })?;
        // The name holds Cargo's hash of the features, the profile, the flags and the compiler.
        ensure!(
            built.launcher.executable().file_name() == self.executable.file_name(),
            "Cargo's command, given again, builds with other features, flags or settings"
        );
        Ok(built)
    }

    pub(crate) fn build_variant(&self, variant: &VariantRequest) -> Result<BuiltSide> {
        let name = &format!("the variant {}", variant.name);
        console::note(&format!("Building {name}"));
        let side =
            &self.side_folder(&format!("variant-{}", variant.name), &variant.as_typed, &[])?;
        let placing = self.command.as_typed()?;
        let workspace = &self.workspace_folder;
        self.build(&Order { name, side, placing, workspace, variant, is_quiet: false })
    }

    /// `inputs` are the files that the working tree's studies read.
    pub(crate) fn build_revision(
        &self,
        revision: &Revision,
        inputs: &[PathBuf],
    ) -> Result<BuiltSide> {
        let Revision { name, commit, top } = revision;
        console::note(&format!("Building {name}"));
        // Cargo would take the working tree's units of these packages for the revision's.
        let side = &self.side_folder("revision", commit, &self.members)?;
        let mut checkout = Checkout::new(revision, side)?;
        let package = checkout.counterpart(&self.package_folder);
        checkout.prepare_manifests(&package.context("the crate is outside its repository")?)?;
        checkout.bring_inputs(inputs, &self.package_folder)?;
        for file in self.command.setting_files(top) {
            checkout.bring_if_ignored(&file)?;
        }
        let placing = self
            .command
            .in_tree(top, &checkout.root)
            .with_context(|| format!("{name} cannot be built"))?;
        let workspace = &checkout.counterpart(&self.workspace_folder).unwrap_or_default();
        let variant = &VariantRequest::default();
        let mut built =
            self.build(&Order { name, side, placing, workspace, variant, is_quiet: false })?;
        // A study may have a manifest among its inputs.
        checkout.restore()?;

        // The checkout is no repository, so the side cannot tell its commit.
        let build = &mut built.provenance.build;
        (build.commit, build.modified) = (commit.clone(), false);
        Ok(built)
    }
}
