//! Labels each series by what tells it from the others.

use super::{Selection, Source, Track};
use crate::text::distinct;

type Trait = fn(&Source<'_>) -> String;

/// Named whenever they differ.
const ALWAYS: [Trait; 2] = [
    |source| source.machine_in_brief().into(),
    |source| format!("commit {}", source.provenance.revision()),
];

/// Named, in this order, while two series of one contender would look alike.
const IF_NEEDED: [Trait; 7] = [
    |source| source.vector_path.map(|path| format!("{path} path")).unwrap_or_default(),
    |source| source.toolchain_in_brief().into(),
    |source| format!("{} cores", source.provenance.machine.cores),
    |source| format!("seed {}", source.provenance.seed),
    |source| source.provenance.day().into(),
    |source| source.provenance.date.clone(),
    |source| source.report.into(),
];

pub(super) fn apply(tracks: &mut [Track<'_>], selection: &Selection) {
    let describe = |traits: &[Trait], track: &Track<'_>| {
        let parts = traits.iter().map(|of| of(&track.series.source));
        parts.filter(|part| !part.is_empty()).collect::<Vec<String>>().join(", ")
    };
    let told_apart = |traits: &[Trait]| {
        let keys = tracks.iter().map(|t| (t.name(), &t.series.workload.name, describe(traits, t)));
        distinct(keys).len()
    };
    let differs = |of: &Trait| distinct(tracks.iter().map(|t| of(&t.series.source))).len() > 1;
    let mut traits: Vec<Trait> = ALWAYS.into_iter().filter(differs).collect();
    for of in IF_NEEDED {
        if told_apart(&[&traits[..], &[of]].concat()) > told_apart(&traits) {
            traits.push(of);
        }
    }
    for track in tracks {
        track.label = selection.label(track.name()).unwrap_or(track.name()).into();
        let own = selection.label(track.series.source.report).map(String::from);
        track.origin = own.unwrap_or_else(|| describe(&traits, track));
    }
}
