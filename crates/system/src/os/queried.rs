//! What macOS and Windows tell through `sysinfo`, and Linux through files.

use std::path::Path;
use std::process::Command;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Cargo;

pub const CAN_SHUFFLE: bool = false;

pub fn monotonic_ns() -> Option<u64> {
    None
}

pub fn load_bias() -> Option<u64> {
    None
}

pub fn die_with_parent() {}

pub(crate) fn running_code(path: &Path) -> Command {
    Command::new(path)
}

pub(crate) fn ancestors() -> impl Iterator<Item = Cargo> {
    let mut system = System::new();
    let mut next = sysinfo::get_current_pid().ok();
    let from_this_one = std::iter::from_fn(move || {
        let id = next?;
        let only = ProcessesToUpdate::Some(&[id]);
        let all = ProcessRefreshKind::everything();
        system.refresh_processes_specifics(only, false, all);
        let process = system.process(id)?;
        next = process.parent();
        let [words, variables] =
            [process.cmd(), process.environ()].map(|list| list.iter().map(|word| &**word));
        Some(Cargo::new(process.exe()?.into(), words, variables, process.cwd()?.into()))
    });
    from_this_one.skip(1)
}

pub(super) fn cpu_name() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().trim().into()).unwrap_or_default()
}
