//! Describes this machine and moment, without naming either its owner or itself.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::time::SystemTime;

use countout_results::{Build, Machine, Provenance};
use countout_system::os::ALLOCATOR;
use countout_system::output_of;

/// The provenance of a run that starts now.
pub fn provenance(build: Build, vector_path: &str, seed: u64, command: String) -> Provenance {
    let release = output_of("uname", &["-r"]).map(|release| {
        // What follows the version may name the machine that built the kernel.
        release.split(['-', '+']).next().unwrap_or_default().to_owned()
    });
    let machine = Machine {
        cpu: cpu().unwrap_or_else(|| format!("unknown {ARCH} CPU")),
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        caches: caches().unwrap_or_else(|| "unknown".into()),
        os: [Some(OS), release.as_deref(), Some(ARCH)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
    };
    Provenance {
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        command,
        seed,
        build,
        machine,
        vector_path: vector_path.into(),
        allocator: match crate::CountingAllocator::counted() {
            Some(name) if name == std::any::type_name::<std::alloc::System>() => ALLOCATOR.into(),
            Some(name) => format!("{name}; times may include page faults"),
            None => format!("not counted; unless the program chose its own, {ALLOCATOR}"),
        },
    }
}

fn cpu() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
    };
    match (field("model name"), field("cpu family"), field("model")) {
        // Virtual machines often give only a brand, so the numbers are what tells generations apart.
        (Some(name), Some(family), Some(model)) => {
            Some(format!("{name} (family {family}, model {model})"))
        }
        (Some(name), ..) => Some(name),
        _ => field("CPU part")
            .map(|part| format!("{ARCH} part {part}"))
            .or_else(|| output_of("sysctl", &["-n", "machdep.cpu.brand_string"]))
            .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok()),
    }
}

fn caches() -> Option<String> {
    let from_linux = (0..8).filter_map(|index| {
        let read = |file| {
            fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{file}"))
                .ok()
        };
        let kibibytes: u64 = read("size")?.trim().strip_suffix('K')?.parse().ok()?;
        (read("type")?.trim() != "Instruction")
            .then_some((read("level")?.trim().parse().ok()?, kibibytes))
    });
    let from_apple = (1..).zip(["l1dcachesize", "l2cachesize", "l3cachesize"]);
    let from_apple = from_apple.filter(|_| OS == "macos").filter_map(|(level, name)| {
        // On Apple Silicon, the plain names describe the efficiency cores.
        let read = |group| output_of("sysctl", &["-n", &format!("{group}.{name}")]);
        Some((level, read("hw.perflevel0").or_else(|| read("hw"))?.parse::<u64>().ok()? / 1024))
    });
    let describe = |(level, kibibytes): (u32, u64)| match kibibytes % 1024 {
        0 => format!("L{level} {} MiB", kibibytes / 1024),
        _ => format!("L{level} {kibibytes} KiB"),
    };
    let caches: Vec<String> = from_linux.chain(from_apple).map(describe).collect();
    (!caches.is_empty()).then(|| caches.join(", "))
}
