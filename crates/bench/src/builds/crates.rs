//! The dependencies that a bench names, with the versions that it was built with.

use std::fs;
use std::path::Path;

use countout_results::{Package, sort_with};
use regex_lite::Regex;
use serde_json::Value;

use super::project::Project;

impl Project {
    /// `messages` are Cargo's, from building `executable` in the workspace at `root`.
    pub(super) fn named_crates(
        &self,
        messages: &[Value],
        executable: &Path,
        root: &Path,
    ) -> Vec<Package> {
        // rustc lists a crate's source files beside it, in the form of a makefile's rule.
        let rules = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
        let files = rules
            .lines()
            .filter_map(|line| line.strip_suffix(".rs:"))
            .map(|file| file.replace("\\ ", " ") + ".rs");
        let source: String =
            files.filter_map(|file| fs::read_to_string(root.join(file)).ok()).collect();

        let mut found = Vec::new();
        for dependency in self.dependencies.iter().filter(|d| !d.name.starts_with("countout")) {
            let in_code = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
            let is_named = Regex::new(&format!(r"\b{in_code}::|\buse {in_code}\b"))
                .is_ok_and(|name| name.is_match(&source));
            let built = messages
                .iter()
                .filter_map(|message| name_and_version(message["package_id"].as_str()?));
            if is_named {
                found.extend(built.filter(|&(name, version)| {
                    name == dependency.name && may_meet(&dependency.req, version)
                }));
            }
        }
        sort_with(&mut found, Ord::cmp);
        found.dedup();
        found
            .into_iter()
            .map(|(name, version)| Package { name: name.into(), version: version.into() })
            .collect()
    }
}

/// From `SOURCE#NAME@VERSION`, or `SOURCE/NAME#VERSION`.
fn name_and_version(id: &str) -> Option<(&str, &str)> {
    let (source, end) = id.rsplit_once('#')?;
    end.split_once('@').or(Some((source.split('?').next()?.rsplit('/').next()?, end)))
}

/// A build holds one version for each first number that is not 0, so that tells them apart.
fn may_meet(requirement: &str, version: &str) -> bool {
    let Some(wanted) = requirement.strip_prefix(['^', '~', '=']) else { return true };
    let telling = wanted.split('.').take_while(|&number| number == "0").count() + 1;
    wanted.split('.').zip(version.split('.')).take(telling).all(|(wanted, built)| wanted == built)
}

#[test]
fn a_dependency_is_told_from_another_version_of_it() {
    assert_eq!(
        name_and_version("registry+file:///index#hashbrown@0.15.2"),
        Some(("hashbrown", "0.15.2"))
    );
    assert_eq!(name_and_version("path+file:///a/mine#1.0.0"), Some(("mine", "1.0.0")));
    let cases = [("^0.15", "0.15.2"), ("^0.15", "0.14.5"), ("^1.2", "1.9.0"), ("*", "3.0.0")];
    assert_eq!(
        cases.map(|(requirement, version)| may_meet(requirement, version)),
        [true, false, true, true]
    );
}
