//! Why a child did not finish its job.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::os;

/// How Rust reports an allocation that failed.
pub(crate) const NO_MEMORY: &str = "memory allocation of ";

/// The user asked to stop.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Why a child did not finish its job, worded to follow the name of what it was running.
#[derive(Debug)]
pub enum Crashed {
    /// A panic, a crash or a wrong answer.
    Fault(String),
    /// It was silent for this long.
    TooSlow(Duration),
    /// An allocation failed.
    OutOfMemory,
    /// From outside, so what it was running may be blameless.
    Killed,
}

impl Crashed {
    pub(crate) fn of_panic(message: &str) -> Self {
        if message.ends_with("capacity overflow") {
            Self::OutOfMemory
        } else {
            Self::Fault(message.replace('\n', " "))
        }
    }

    pub(crate) fn of_ending(status: ExitStatus, last_words: Option<String>) -> Self {
        if os::was_killed(status) {
            return Self::Killed;
        }
        if status.success() {
            return Self::Fault("ended the process, as `exit(0)` does".into());
        }
        if last_words.as_ref().is_some_and(|line| line.contains(NO_MEMORY)) {
            return Self::OutOfMemory;
        }
        let cause = last_words.map(|line| format!(": {line}")).unwrap_or_default();
        Self::Fault(format!("crashed ({status}{cause})"))
    }
}

impl fmt::Display for Crashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(how) => f.write_str(how),
            Self::TooSlow(waited) => {
                write!(f, "did not return, and was stopped after {waited:.0?}")
            }
            Self::OutOfMemory => {
                f.write_str("ran out of memory; free some, or choose smaller sizes")
            }
            Self::Killed => f.write_str(
                "was killed from outside, by a person or by the system for lack of memory",
            ),
        }
    }
}

impl std::error::Error for Crashed {}
