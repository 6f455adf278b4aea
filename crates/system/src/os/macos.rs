//! macOS.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::facts::{Counters, Hardware, Process};
pub use super::queried::*;
pub use super::unix::*;
use crate::output_of;

/// Bytes per unit of `ru_maxrss`.
pub(super) const PEAK_UNIT: u64 = 1;

/// Joins, locks and sleeps are not counted as waits here, so they would pass for preemption.
pub fn counters() -> Counters {
    Counters { cpu: None, page_faults: usage().ru_minflt as u64 }
}

pub fn adopt_orphans() {}

pub fn processes() -> Vec<Process> {
    let mut system = System::new();
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, memory);
    let all = system.processes().values().filter_map(|process| {
        let id = process.pid().as_u32();
        let parent = process.parent()?.as_u32();
        Some(Process { id, parent, resident_bytes: process.memory() })
    });
    all.collect()
}

pub fn hardware() -> Hardware {
    let read = |name: &str| output_of("sysctl", &["-n", name]);
    let caches = (1..).zip(["l1d", "l2", "l3"]).filter_map(|(level, name)| {
        // On Apple Silicon, the plain names describe the slow cores.
        let of = |group| read(&format!("{group}.{name}cachesize"));
        Some((level, of("hw.perflevel0").or_else(|| of("hw"))?.parse().ok()?))
    });
    let power = |words: &[&str]| output_of("pmset", words).unwrap_or_default();
    let saves = |line: &str| {
        matches!(Vec::from_iter(line.split_whitespace())[..], ["lowpowermode" | "powermode", "1"])
    };
    Hardware {
        cpu: cpu_name(),
        family_and_model: None,
        caches: caches.collect(),
        system: format!("macOS {}", System::os_version().unwrap_or_default()),
        is_on_battery: power(&["-g", "batt"]).contains("Battery Power"),
        is_saving_power: power(&["-g"]).lines().any(saves),
        has_mixed_cores: read("hw.nperflevels").is_some_and(|levels| levels != "1"),
    }
}
