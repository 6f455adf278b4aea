//! Labels each series by what tells it from the others.

use std::collections::HashSet;

use super::{SelectedSeries, Selection};
use crate::lists::{ToList, distinct};
use crate::rows::Source;

type Trait = fn(&Source<'_>) -> String;

/// Named whenever they differ.
const ALWAYS: [Trait; 3] = [
    |source| source.machine_in_brief(),
    |source| format!("commit {}", source.provenance.revision()),
    |source| if source.flags().is_empty() { "default flags".into() } else { source.flags() },
];

/// Named, in this order, while two series of one contender would look alike.
const IF_NEEDED: [Trait; 9] = [
    |source| source.subject.into(),
    |source| source.vector_path().map(|path| format!("{path} path")).unwrap_or_default(),
    |source| source.toolchain_in_brief().into(),
    |source| source.crates(),
    |source| format!("{} cores", source.provenance.machine.cores),
    |source| format!("seed {}", source.provenance.seed),
    |source| source.provenance.day().into(),
    |source| source.provenance.date.clone(),
    |source| source.report.into(),
];

pub(super) fn apply(entries: &mut [SelectedSeries<'_>], selection: &Selection) {
    let describe = |traits: &[Trait], entry: &SelectedSeries<'_>| {
        let parts = traits.iter().map(|of| of(&entry.series.source));
        parts.filter(|part| !part.is_empty()).to_list().join(", ")
    };
    let distinguished = |traits: &[Trait]| {
        let keys = entries.iter().map(|t| (t.name(), &t.series.workload.name, describe(traits, t)));
        HashSet::<_>::from_iter(keys).len()
    };
    let differs = |of: &Trait| distinct(entries.iter().map(|t| of(&t.series.source))).len() > 1;
    let mut traits: Vec<Trait> = ALWAYS.into_iter().filter(differs).to_list();
    let cited = traits.len();
    if distinct(entries.iter().map(|entry| entry.series.study)).len() > 1 {
        traits.push(IF_NEEDED[0]);
    }
    for of in IF_NEEDED {
        if distinguished(&[&traits[..], &[of]].concat()) > distinguished(&traits) {
            traits.push(of);
        }
    }
    for entry in entries {
        entry.label = selection.label(entry.name()).unwrap_or(entry.name()).into();
        let given = selection.label(entry.series.source.report).map(String::from);
        entry.is_origin_cited = given.is_none() && cited > 0 && cited == traits.len();
        entry.origin = given.unwrap_or_else(|| describe(&traits, entry));
    }
}
