//! Which contenders to show when the user names none.

use countout_study::Kind;

use super::{Metric, Track};
use crate::text::distinct;

/// More lines than this cannot be told apart at a glance.
pub(crate) const MOST_IN_A_LEAD_CHART: usize = 5;

/// Keeps the default solver, its strongest rivals and the article's code.
pub(super) fn trim(tracks: &mut Vec<Track<'_>>, metric: Metric) {
    tracks.retain(|track| !track.series.is_floor());
    if metric == Metric::Steps {
        // An element shift is no rotation, so they do not share an axis unless the user asks.
        let kind = tracks.first().and_then(|track| track.series.step());
        tracks.retain(|track| track.series.step() == kind);
    }
    let sizes = distinct(tracks.iter().flat_map(Track::figures).map(|(value, _)| value.size()));
    if sizes.len() == 1 {
        return;
    }
    let copies = |name| tracks.iter().filter(|track| track.name() == name).count();
    let most_copies = tracks.iter().map(|track| copies(track.name())).max().unwrap_or(1);
    let everywhere: Vec<&Track<'_>> =
        tracks.iter().filter(|track| copies(track.name()) == most_copies).collect();

    let of_kind = |kind| everywhere.iter().filter(move |track| track.series.is(kind));
    let fastest_baseline = |size: Option<u64>| {
        let timed = of_kind(Kind::Baseline).filter_map(|t| Some((t, t.series.at(size?)?.time?)));
        timed.min_by(|a, b| a.1.value.total_cmp(&b.1.value)).map(|(track, _)| track)
    };
    let by_interest = (everywhere.iter().filter(|track| track.series.is_default))
        .chain(fastest_baseline(sizes.iter().copied().max()))
        .chain(of_kind(Kind::Naive))
        .chain(fastest_baseline(tracks.first().and_then(|track| track.series.max_n())))
        .chain(of_kind(Kind::Fix))
        .chain(&everywhere);
    let mut kept = distinct(by_interest.map(|track| track.name()));
    if tracks.len() > MOST_IN_A_LEAD_CHART {
        kept.truncate((MOST_IN_A_LEAD_CHART / most_copies).max(1));
        tracks.retain(|track| kept.contains(&track.name()));
    }
}
