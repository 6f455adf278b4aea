//! Describes this machine and moment, without naming either its owner or itself.

use std::alloc::System;
use std::env::consts::ARCH;
use std::time::SystemTime;

use countout_results::{Build, Cache, Condition, Machine, Provenance};
use countout_system::os::{self, Hardware};

use crate::CountingAllocator;

/// The provenance of a run that starts now.
pub(crate) fn provenance(
    build: Build,
    vector_path: &str,
    seed: u64,
    command: String,
) -> Provenance {
    Provenance {
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        command,
        seed,
        build,
        machine: machine(os::hardware()),
        vector_path: vector_path.into(),
        allocator: match CountingAllocator::counted() {
            Some(name) if name == std::any::type_name::<System>() => "the system's".into(),
            Some(name) => name.into(),
            None => "not counted; the system's, unless the program chose its own".into(),
        },
    }
}

fn machine(hardware: Hardware) -> Machine {
    let conditions = [
        hardware.is_on_battery.then_some(Condition::Battery),
        hardware.is_saving_power.then_some(Condition::LowPower),
        hardware.has_mixed_cores.then_some(Condition::MixedCores),
    ];
    let Hardware { cpu, family_and_model, caches, system, .. } = hardware;
    Machine {
        cpu: if cpu.is_empty() { format!("unknown {ARCH} CPU") } else { cpu },
        family_and_model,
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        caches: caches.into_iter().map(|(level, bytes)| Cache { level, bytes }).collect(),
        os: format!("{system} {ARCH}"),
        conditions: conditions.into_iter().flatten().collect(),
    }
}

#[test]
fn a_mac_on_battery_is_named_as_its_owner_would() {
    let found = machine(Hardware {
        cpu: "Apple M2".into(),
        caches: vec![(1, 128 << 10), (2, 16 << 20)],
        system: "macOS 15.1".into(),
        is_on_battery: true,
        has_mixed_cores: true,
        ..Hardware::default()
    });
    assert_eq!((&*found.cpu, found.caches[1]), ("Apple M2", Cache { level: 2, bytes: 16 << 20 }));
    assert_eq!(found.conditions, [Condition::Battery, Condition::MixedCores]);
    assert!(machine(Hardware::default()).cpu.starts_with("unknown"));
}
