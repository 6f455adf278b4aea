//! What macOS and Windows tell through `sysinfo`, and Linux through files.

use std::path::Path;
use std::process::Command;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Cargo;

pub const CAN_SHUFFLE: bool = false;

pub fn die_with_parent() {}

pub(crate) fn running_code(path: &Path) -> Command {
    Command::new(path)
}

pub(crate) fn parent() -> Option<Cargo> {
    let mut system = System::new();
    let mut load = |id| {
        let (only, all) = (ProcessesToUpdate::Some(&[id]), ProcessRefreshKind::everything());
        system.refresh_processes_specifics(only, false, all);
        system.process(id)?.parent()
    };
    let id = load(sysinfo::get_current_pid().ok()?)?;
    load(id);
    let parent = system.process(id)?;
    let [words, variables] =
        [parent.cmd(), parent.environ()].map(|list| list.iter().filter_map(|word| word.to_str()));
    Some(Cargo::new(parent.exe()?.into(), words, variables, parent.cwd()?.into()))
}

pub(super) fn cpu_name() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().trim().into()).unwrap_or_default()
}
