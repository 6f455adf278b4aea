//! Windows.

use std::collections::BTreeMap;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::{DBG_TERMINATE_PROCESS, STATUS_CONTROL_C_EXIT};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{
    CacheInstruction, GetLogicalProcessorInformation, GetSystemCpuSetInformation, RelationCache,
    SYSTEM_CPU_SET_INFORMATION, SYSTEM_LOGICAL_PROCESSOR_INFORMATION,
};
use windows_sys::Win32::System::Threading::{DETACHED_PROCESS, GetCurrentProcess};

use super::facts::{Counters, Hardware};
pub use super::queried::*;

pub const END_OF_INPUT: &str = "Ctrl-Z";

/// No clock of a thread's CPU time is fine enough for a sample.
pub fn counters() -> Counters {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the pointer is to a local of that size.
    unsafe { K32GetProcessMemoryInfo(GetCurrentProcess(), &mut memory, size) };
    Counters { cpu: None, page_faults: memory.PageFaultCount.into() }
}

pub fn catch_interrupts(stop: &'static AtomicBool) {
    static STOP: OnceLock<&AtomicBool> = OnceLock::new();
    extern "system" fn handle(event: u32) -> i32 {
        STOP.get().inspect(|stop| stop.store(true, Ordering::Relaxed));
        // When the terminal closes, the process lives only until this returns, or for five seconds.
        if event >= CTRL_CLOSE_EVENT {
            std::thread::sleep(std::time::Duration::from_secs(60));
        }
        1
    }
    STOP.get_or_init(|| stop);
    // SAFETY: the handler is a plain function, which runs on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

pub fn detach(command: &mut Command) {
    command.creation_flags(DETACHED_PROCESS);
}

pub fn kill_detached(child: &mut Child) {
    let _ = child.kill();
}

pub(crate) fn was_killed(status: ExitStatus) -> bool {
    matches!(status.code(), Some(STATUS_CONTROL_C_EXIT | DBG_TERMINATE_PROCESS))
}

pub fn hardware() -> Hardware {
    // Such as `Intel64 Family 6 Model 154 Stepping 3`.
    let identifier = std::env::var("PROCESSOR_IDENTIFIER").unwrap_or_default();
    let family_and_model = match Vec::from_iter(identifier.split(' '))[..] {
        ["Intel64" | "AMD64", _, family, _, model, ..] => {
            family.parse().ok().zip(model.parse().ok())
        }
        _ => None,
    };
    let mut power = SYSTEM_POWER_STATUS::default();
    // SAFETY: the pointer is to a local.
    let knows_power = unsafe { GetSystemPowerStatus(&mut power) } != 0;
    // SAFETY: `list` gives a buffer of that size, and every record of it has the type that is read.
    let classes = unsafe {
        list(|sets: *mut SYSTEM_CPU_SET_INFORMATION, size| {
            GetSystemCpuSetInformation(sets, *size, size, GetCurrentProcess(), 0)
        })
        .into_iter()
        .map(|set| set.Anonymous.CpuSet.EfficiencyClass)
    };
    Hardware {
        cpu: cpu_name(),
        family_and_model,
        caches: caches(),
        system: sysinfo::System::long_os_version().unwrap_or("Windows".into()),
        is_on_battery: knows_power && power.ACLineStatus == 0,
        is_saving_power: power.SystemStatusFlag == 1,
        has_mixed_cores: Vec::from_iter(classes).windows(2).any(|pair| pair[0] != pair[1]),
    }
}

/// Those of the first core, which is a fast one where they differ.
fn caches() -> Vec<(u32, u64)> {
    // SAFETY: `list` gives a buffer of that size.
    let parts = list(|parts: *mut SYSTEM_LOGICAL_PROCESSOR_INFORMATION, size| unsafe {
        GetLogicalProcessorInformation(parts, size)
    });
    let caches =
        parts.iter().filter(|p| p.Relationship == RelationCache && p.ProcessorMask & 1 == 1);
    // SAFETY: the relationship says which field of the union is set.
    let caches = caches.map(|part| unsafe { part.Anonymous.Cache });
    let data = caches.filter(|cache| cache.Type != CacheInstruction);
    BTreeMap::from_iter(data.map(|cache| (cache.Level.into(), cache.Size.into())))
        .into_iter()
        .collect()
}

/// What a call writes to a buffer, whose size in bytes it replaces with that of the part it filled.
fn list<T: Default + Clone>(call: impl FnOnce(*mut T, &mut u32) -> i32) -> Vec<T> {
    let mut records = vec![T::default(); 2048];
    let mut size = size_of_val(&records[..]) as u32;
    let has_worked = call(records.as_mut_ptr(), &mut size) != 0;
    records.truncate(if has_worked { size as usize / size_of::<T>() } else { 0 });
    records
}
