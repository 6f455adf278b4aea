//! All that differs between systems. Each system has one module, which gives everything in this list.

#![allow(missing_docs, reason = "the list documents each item once")]

mod facts;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod linux;
#[cfg(target_vendor = "apple")]
mod macos;
#[cfg(any(windows, target_vendor = "apple"))]
mod queried;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::{OsStr, OsString};

pub use facts::{Counters, Hardware, Process};
#[cfg(all(unix, not(target_vendor = "apple")))]
use linux as this;
#[cfg(target_vendor = "apple")]
use macos as this;
/// Whether Rust's linker here may be one that can shuffle functions.
pub use this::CAN_SHUFFLE;
/// The keys that end a terminal's input.
pub use this::END_OF_INPUT;
/// How this process' parent was started, then that one's, and so on.
pub(crate) use this::ancestors;
/// From now on, Ctrl-C, a closed terminal and a request to terminate set the flag.
pub use this::catch_interrupts;
/// This thread's and this process' counts so far.
pub use this::counters;
/// Makes a command's process one that Ctrl-C and a closed terminal do not reach.
pub use this::detach;
/// Where it does nothing, a worker ends when it next reports to its dead parent.
pub use this::die_with_parent;
/// This machine.
pub use this::hardware;
/// Kills a detached child, with any runner around it.
pub use this::kill_detached;
/// How far the executable's code lies from the addresses in its file. Only Linux tells.
pub use this::load_bias;
/// The clock that a sampling profiler stamps its samples with. Only on Linux.
pub use this::monotonic_ns;
/// A command that starts the running code, which lies or lay at this path.
pub(crate) use this::running_code;
/// Whether a process was ended from outside.
pub(crate) use this::was_killed;
#[cfg(windows)]
use windows as this;
/// What judging needs, and only Unix has.
#[cfg(unix)]
pub use {this::adopt_orphans, this::processes, unix::supervising::*};

/// What lies before and after an ASCII character, whose position in the encoded bytes is given.
pub(crate) fn split_around(text: &OsStr, position: usize) -> (OsString, OsString) {
    let bytes = text.as_encoded_bytes();
    assert!(bytes[position].is_ascii());
    // SAFETY: encoded bytes may be split next to any valid UTF-8, such as that character.
    let part = |part| unsafe { OsStr::from_encoded_bytes_unchecked(part) }.to_owned();
    (part(&bytes[..position]), part(&bytes[position + 1..]))
}

/// Does some work during which no program can be found by its name.
pub fn without_search_path<T>(work: impl FnOnce() -> T) -> T {
    let Some(path) = std::env::var_os("PATH") else { return work() };
    // SAFETY: a worker calls this as it starts, before any contender could start a thread that
    // reads the environment from C. Rust's own reads take the same lock as this.
    let set = |value: &OsStr| unsafe { std::env::set_var("PATH", value) };
    // An empty list would mean the current folder.
    set("/dev/null".as_ref());
    let result = work();
    set(&path);
    result
}

#[test]
fn the_machine_has_a_name_and_a_system() {
    let Hardware { cpu, system, caches, .. } = hardware();
    assert!(!cpu.is_empty() && system.contains(|c: char| c.is_ascii_digit()), "{cpu}; {system}");
    assert!(caches.is_sorted(), "{caches:?}");
}
