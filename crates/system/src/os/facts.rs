//! What a system tells of a thread, a process and the machine.

use std::time::Duration;

#[derive(Debug, Clone, Copy, Default)]
pub struct Counters {
    /// The thread's CPU time, and how often the process gave up the CPU by itself. Absent where
    /// waiting cannot be told from preemption.
    pub cpu: Option<(Duration, u64)>,
    pub page_faults: u64,
}

/// What the system does not tell is empty or false.
#[derive(Debug, Default)]
pub struct Hardware {
    pub cpu: String,
    /// A virtual machine often gives only a brand, and then these tell generations apart.
    pub family_and_model: Option<(u32, u32)>,
    /// Each data cache's level and bytes. Where cores differ, those of a fast one.
    pub caches: Vec<(u32, u64)>,
    /// Such as `macOS 15.1`.
    pub system: String,
    pub is_on_battery: bool,
    pub is_saving_power: bool,
    pub has_mixed_cores: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Process {
    pub id: u32,
    pub parent: u32,
    pub resident_bytes: u64,
}
