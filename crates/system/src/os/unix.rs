//! What Linux and macOS share.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub const END_OF_INPUT: &str = "Ctrl-D";

pub fn catch_interrupts(stop: &'static AtomicBool) {
    static STOP: OnceLock<&AtomicBool> = OnceLock::new();
    extern "C" fn handle(_: libc::c_int) {
        STOP.get().inspect(|stop| stop.store(true, Ordering::Relaxed));
    }
    STOP.get_or_init(|| stop);
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the handler only uses atomics, and `SIG_IGN` runs nothing.
        unsafe {
            let before = libc::signal(signal, handle as *const () as libc::sighandler_t);
            // As under `nohup`.
            if signal == libc::SIGHUP && before == libc::SIG_IGN {
                libc::signal(signal, before);
            }
        }
    }
}

pub fn detach(command: &mut Command) {
    command.process_group(0);
}

pub fn kill_detached(child: &mut Child) {
    supervising::kill_group(child.id());
}

pub(crate) fn was_killed(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP))
}

pub(super) fn usage() -> libc::rusage {
    // SAFETY: `rusage` is plain integers, for which zero is valid, and the pointer is to a local.
    unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    }
}

pub(super) mod supervising {
    use std::io;

    use super::*;

    /// For the programs that this process starts. Returns how far the system lets them grow.
    pub fn let_stacks_grow_to(bytes: u64) -> u64 {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: every pointer is to a live, initialized `rlimit`.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_cur.max(bytes as libc::rlim_t).min(limit.rlim_max);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
                libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
            }
        }
        limit.rlim_cur.min(bytes as libc::rlim_t) as _
    }

    /// Starts the command in a process group of its own, without core dumps.
    ///
    /// Having a hook also makes `std` fork. With `posix_spawn`, the child's peak memory would
    /// start at this process's.
    pub fn isolate(command: &mut Command) {
        let no_core_dumps = || {
            // SAFETY: the pointer is to a live, initialized `rlimit`.
            unsafe {
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 })
            };
            Ok(())
        };
        // SAFETY: the hook makes one system call and touches no lock or heap.
        unsafe { command.process_group(0).pre_exec(no_core_dumps) };
    }

    /// Waits for a child. Returns its status and its peak resident bytes.
    pub fn wait_with_peak(child: u32) -> io::Result<(ExitStatus, u64)> {
        let mut status = 0;
        let mut usage = usage();
        // SAFETY: both pointers are to live locals.
        while unsafe { libc::wait4(child as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * crate::os::this::PEAK_UNIT))
    }

    /// Reaps the children that have ended. Returns whether any is still running.
    pub fn reap() -> bool {
        loop {
            // SAFETY: a null status pointer is allowed.
            let reaped = unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) };
            if reaped <= 0 {
                return reaped == 0;
            }
        }
    }

    pub fn kill(process: u32) {
        send_kill(process, 1);
    }

    pub fn kill_group(leader: u32) {
        send_kill(leader, -1);
    }

    fn send_kill(id: u32, sign: libc::pid_t) {
        // 0 and -1 would mean this group and every process.
        if let Ok(id @ 2..) = libc::pid_t::try_from(id) {
            // SAFETY: `kill` only takes integers.
            unsafe { libc::kill(sign * id, libc::SIGKILL) };
        }
    }
}
