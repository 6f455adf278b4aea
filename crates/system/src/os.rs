//! The system calls that `std` lacks, each behind a safe function.

/// What `settle_allocator` does, for provenance.
pub const ALLOCATOR: &str = if cfg!(all(target_os = "linux", target_env = "gnu")) {
    "glibc malloc; no mmap, no trimming"
} else {
    "system default"
};

/// glibc moves its thresholds as blocks are freed, so whether a call pays for fresh pages would
/// depend on what ran before it. With mapping and trimming off, freed memory is always reused.
pub fn settle_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` only takes integers.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
    }
}

/// Elsewhere than on Linux, a worker ends when it next reports to its dead parent.
pub fn die_with_parent() {
    #[cfg(target_os = "linux")]
    // SAFETY: this `prctl` only takes integers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
    }
}

/// Installs signal handlers, but leaves SIGHUP ignored if it was, as under `nohup`.
pub fn keep_ignoring_hangups(install: impl FnOnce()) {
    #[cfg(unix)]
    // SAFETY: zero is a valid `sigaction`, and with no new action this only reads the old one.
    let was_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    install();
    #[cfg(unix)]
    if was_ignored {
        // SAFETY: `SIG_IGN` is no handler, so nothing runs.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

/// Does some work during which no program can be found by its name.
pub fn without_search_path<T>(work: impl FnOnce() -> T) -> T {
    let Some(path) = std::env::var_os("PATH") else { return work() };
    // SAFETY: a worker calls this as it starts, before any contender could start a thread that
    // reads the environment from C. Rust's own reads take the same lock as this.
    let set = |value: &std::ffi::OsStr| unsafe { std::env::set_var("PATH", value) };
    // An empty list would mean the current folder.
    set("/dev/null".as_ref());
    let result = work();
    set(&path);
    result
}

/// Elsewhere than on Unix, no clock of a thread's CPU time is fine enough for a sample.
#[cfg(not(unix))]
pub fn cpu_use() -> Option<(std::time::Duration, u64)> {
    None
}

#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};
    use std::time::Duration;

    /// This thread's CPU time, and how often this process has given up the CPU by itself.
    pub fn cpu_use() -> Option<(Duration, u64)> {
        // SAFETY: both are plain integers, for which zero is valid.
        let (mut time, mut usage): (libc::timespec, libc::rusage) = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals.
        let failed = unsafe {
            libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) != 0
                || libc::getrusage(libc::RUSAGE_SELF, &mut usage) != 0
        };
        let time = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
        (!failed).then_some((time, usage.ru_nvcsw as u64))
    }

    /// Makes orphaned descendants this process's children, so that they can be found and reaped.
    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        // SAFETY: this `prctl` only takes integers.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
    }

    /// For the programs that this process starts, as far as the system allows.
    pub fn let_stacks_grow_to(bytes: u64) {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both pointers are to a live, initialized `rlimit`.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_cur.max(bytes as libc::rlim_t).min(limit.rlim_max);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
        }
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
        // SAFETY: `rusage` is plain integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals.
        while unsafe { libc::wait4(child as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * unit))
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

    /// Kills one process.
    pub fn kill(process: u32) {
        send_kill(process, 1);
    }

    /// Kills a process and its group.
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

    /// The size of a page of memory.
    pub fn page_bytes() -> u64 {
        // SAFETY: `sysconf` only takes an integer.
        unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.try_into().unwrap_or(4096)
    }
}
