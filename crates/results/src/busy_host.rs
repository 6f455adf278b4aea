//! What a band allows for where the host was busy for much of a run.

use countout_study::Complexity;

use crate::{Point, Run};

/// Even in the moments that look calm, a busy host lowers its clock, and slows some code more than
/// other. So a time and a speedup allow for this share in a run that is never calm, and for less of it
/// the calmer the run is.
const IN_OWN_CACHES: f64 = 0.1;
/// The neighbours also take the shared cache, which the witness does not see. Between four runs that
/// were 30% to 62% calm, this share kept 95% of the times of large data in band, where a tenth kept 86%.
const IN_THE_SHARED_CACHE: f64 = 0.3;
/// Data is large once it would fill the second cache this many times.
const LARGE: u64 = 2;

/// `calm_share` is that of the whole run's turns.
pub(crate) fn allowance(run: &Run, point: &Point, calm_share: f64) -> f64 {
    let second_cache = run.provenance.machine.caches.iter().find(|cache| cache.level == 2);
    let is_large = second_cache.is_some_and(|cache| data_bytes(run, point) / LARGE > cache.bytes);
    let share = if is_large { IN_THE_SHARED_CACHE } else { IN_OWN_CACHES };
    share * (1.0 - calm_share)
}

/// What a call works on, as far as the run knows: its peak, or what the study says of its size.
fn data_bytes(run: &Run, point: &Point) -> u64 {
    let study = &run.study;
    let name = &point.name;
    let contender = study.contender_index(&name.contender).map(|index| &study.contenders[index]);
    // A formula has no data, whatever the size.
    if contender.is_some_and(|contender| contender.complexity == Complexity::CONSTANT) {
        return 0;
    }
    let workload = study.workload_index(&name.workload).map(|index| &study.workloads[index]);
    let per_size = workload.and_then(|workload| study.bytes_per_size_on(workload));
    let peak = point.counts.and_then(|counts| counts.peak_bytes);
    name.size.saturating_mul(per_size.unwrap_or(0)).max(peak.unwrap_or(0))
}
