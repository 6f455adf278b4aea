//! Linux. Any other Unix but Apple's gets as much of this as works there.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use super::facts::{Counters, Hardware, Process};
pub use super::unix::*;
use crate::{Cargo, output_of};

pub const CAN_SHUFFLE: bool = true;
/// Bytes per unit of `ru_maxrss`.
pub(super) const PEAK_UNIT: u64 = 1024;

pub fn counters() -> Counters {
    // Sandboxes that imitate Linux may never count a wait.
    static COUNTS_WAITS: LazyLock<bool> = LazyLock::new(|| {
        let before = usage().ru_nvcsw;
        (0..5)
            .any(|_| (std::thread::sleep(Duration::from_micros(100)), usage().ru_nvcsw > before).1)
    });
    let time = if *COUNTS_WAITS { read_clock(libc::CLOCK_THREAD_CPUTIME_ID) } else { None };
    let usage = usage();
    Counters { cpu: time.zip(Some(usage.ru_nvcsw as u64)), page_faults: usage.ru_minflt as u64 }
}

pub fn monotonic_ns() -> Option<u64> {
    Some(read_clock(libc::CLOCK_MONOTONIC)?.as_nanos() as u64)
}

fn read_clock(clock: libc::clockid_t) -> Option<Duration> {
    // SAFETY: `timespec` is plain integers, for which zero is valid, and the pointer is to a local.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_gettime(clock, &mut time) != 0 {
            return None;
        }
        Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

pub fn load_bias() -> Option<u64> {
    unsafe extern "C" fn first(
        info: *mut libc::dl_phdr_info,
        _: usize,
        bias: *mut libc::c_void,
    ) -> libc::c_int {
        // SAFETY: the loader passes a live description, and the pointer that it was given below.
        unsafe { *bias.cast::<u64>() = (*info).dlpi_addr as _ };
        1
    }
    let mut load_bias = 0u64;
    // SAFETY: the pointer is to a local, of the type that `first` writes.
    unsafe { libc::dl_iterate_phdr(Some(first), (&raw mut load_bias).cast()) };
    Some(load_bias)
}

pub fn die_with_parent() {
    #[cfg(target_os = "linux")]
    // SAFETY: this `prctl` only takes integers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
    }
}

/// Makes orphaned descendants this process's children, so that they can be found and reaped.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: this `prctl` only takes integers.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// The link still leads to the running code after a rebuild has replaced the file.
pub(crate) fn running_code(path: &Path) -> Command {
    let link = Path::new("/proc/self/exe");
    let mut command = Command::new(if link.exists() { link } else { path });
    command.arg0(path);
    command
}

pub(crate) fn ancestors() -> impl Iterator<Item = Cargo> {
    let folder = |id: u32| Path::new("/proc").join(id.to_string());
    let parent_of = move |&id: &u32| Some(process(folder(id))?.parent);
    std::iter::successors(Some(parent_id()), parent_of).map_while(move |id| started(&folder(id)))
}

fn started(process: &Path) -> Option<Cargo> {
    let read = |file| fs::read(process.join(file)).ok();
    let link = |file| process.join(file).read_link().ok();
    let line = read("cmdline")?;
    let environment = read("environ")?;
    let [words, variables] = [&line, &environment].map(|list| {
        let list = list.strip_suffix(&[0]).unwrap_or(list);
        list.split(|&byte| byte == 0).map(OsStr::from_bytes)
    });
    Some(Cargo::new(link("exe")?, words, variables, link("cwd")?))
}

pub fn processes() -> Vec<Process> {
    entries("/proc".as_ref()).filter_map(process).collect()
}

fn process(folder: PathBuf) -> Option<Process> {
    // SAFETY: `sysconf` only takes an integer.
    let page_bytes = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    let id = folder.file_name()?.to_str()?.parse().ok()?;
    let stat = fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name before the bracket may hold anything; the parent and the pages follow it.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    let parent = fields.nth(1)?.parse().ok()?;
    let pages = fields.nth(19)?.parse::<u64>().ok()?;
    Some(Process { id, parent, resident_bytes: pages * page_bytes })
}

pub fn hardware() -> Hardware {
    let mut hardware = described_under("/".as_ref());
    if hardware.cpu.is_empty() {
        // An ARM CPU has only a part number there, which this looks up.
        let listing = output_of("env", &["LC_ALL=C", "lscpu"]).unwrap_or_default();
        hardware.cpu = field(&listing, "Model name", ':').unwrap_or_default();
    }
    let kernel = output_of("uname", &["-sr"]).unwrap_or_default();
    // What follows the version may name the machine that built the kernel.
    hardware.system += kernel.split(['-', '+']).next().unwrap_or_default();
    hardware
}

fn described_under(root: &Path) -> Hardware {
    let text = |file: PathBuf| fs::read_to_string(file).unwrap_or_default().trim().to_owned();
    let info = text(root.join("proc/cpuinfo"));
    let cpus = root.join("sys/devices/system/cpu");
    let capacity = |cpu: PathBuf| Some((text(cpu.join("cpu_capacity")).parse::<u32>().ok()?, cpu));
    let capacities: Vec<_> = entries(&cpus).filter_map(capacity).collect();
    let fast = capacities.iter().max().map_or(cpus.join("cpu0"), |(_, cpu)| cpu.clone());
    let cache = |index: PathBuf| {
        let kibibytes: u64 = text(index.join("size")).strip_suffix('K')?.parse().ok()?;
        let level = text(index.join("level")).parse().ok()?;
        if text(index.join("type")) == "Instruction" {
            None
        } else {
            Some((level, kibibytes << 10))
        }
    };
    let mut caches: Vec<_> = entries(&fast.join("cache")).filter_map(cache).collect();
    caches.sort_unstable();
    let distribution = field(&text(root.join("etc/os-release")), "PRETTY_NAME", '=');
    let profile = text(root.join("sys/firmware/acpi/platform_profile"));
    let number = |name| field(&info, name, ':')?.parse().ok();
    Hardware {
        cpu: field(&info, "model name", ':').unwrap_or_default(),
        family_and_model: number("cpu family").zip(number("model")),
        caches,
        system: distribution.map(|name| name + ", ").unwrap_or_default(),
        // A mouse's battery has the scope of a device.
        is_on_battery: entries(&root.join("sys/class/power_supply")).any(|supply| {
            text(supply.join("status")) == "Discharging" && text(supply.join("scope")) != "Device"
        }),
        is_saving_power: profile == "low-power" || profile == "quiet",
        has_mixed_cores: root.join("sys/devices/cpu_atom").exists()
            || capacities.windows(2).any(|pair| pair[0].0 != pair[1].0),
    }
}

fn field(text: &str, name: &str, separator: char) -> Option<String> {
    let mut fields = text.lines().filter_map(|line| line.split_once(separator));
    let (_, value) = fields.find(|(key, _)| key.trim() == name)?;
    Some(value.trim().trim_matches('"').into())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[test]
fn a_laptop_is_described_by_its_fast_core_and_its_own_battery() {
    let root = tempfile::tempdir().unwrap();
    let with = |files: &[(&str, &str)]| {
        for (file, text) in files {
            let file = root.path().join(file.replace("cpu/", "sys/devices/system/cpu/"));
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{text}\n")).unwrap();
        }
        let found = described_under(root.path());
        ([found.is_on_battery, found.is_saving_power, found.has_mixed_cores], found)
    };
    let (conditions, _) = with(&[
        ("sys/class/power_supply/mouse/status", "Discharging"),
        ("sys/class/power_supply/mouse/scope", "Device"),
        ("cpu/cpu0/cpu_capacity", "400"),
    ]);
    assert_eq!(conditions, [false; 3]);
    let (conditions, found) = with(&[
        ("sys/class/power_supply/BAT0/status", "Discharging"),
        ("sys/firmware/acpi/platform_profile", "low-power"),
        ("cpu/cpu4/cpu_capacity", "1024"),
        ("cpu/cpu4/cache/index0/size", "128K"),
        ("cpu/cpu4/cache/index0/level", "1"),
        ("etc/os-release", "PRETTY_NAME=\"Fedora Linux 41\""),
    ]);
    assert_eq!((conditions, found.caches), ([true; 3], vec![(1, 128 << 10)]));
    assert_eq!(found.system, "Fedora Linux 41, ");
}
