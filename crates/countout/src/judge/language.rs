use std::ffi::{OsStr, OsString};
use std::path::Path;

use countout_results::Allowance;
use countout_study::Limit;

/// Decides which of BOJ's allowances a program gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runtime {
    Java,
    Python,
    PyPy,
    Node,
    Native,
}

impl Runtime {
    /// In the order of `--help`.
    pub(crate) const ALL: [Self; 5] =
        [Self::Java, Self::Python, Self::PyPy, Self::Node, Self::Native];

    /// The name that `--language` takes.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Python => "python",
            Self::PyPy => "pypy",
            Self::Node => "node",
            Self::Native => "native",
        }
    }

    /// The usual name of its interpreter.
    pub(crate) fn interpreter(self) -> Option<&'static str> {
        match self {
            Self::Python => Some("python3"),
            Self::PyPy => Some("pypy3"),
            Self::Java | Self::Node => Some(self.name()),
            Self::Native => None,
        }
    }

    /// From the first word that names an interpreter or one of its files, so that wrappers such
    /// as `env` do not hide it.
    pub(crate) fn guess(command: &[OsString]) -> Self {
        let named = |word: &OsString| Self::of_interpreter(word).or_else(|| Self::of_script(word));
        command.iter().find_map(named).unwrap_or(Self::Native)
    }

    pub(crate) fn of_interpreter(word: &OsStr) -> Option<Self> {
        let file = Path::new(word).file_name()?.to_str()?;
        match file.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" => Some(Self::Java),
            "python" => Some(Self::Python),
            "pypy" => Some(Self::PyPy),
            "node" | "nodejs" => Some(Self::Node),
            _ => None,
        }
    }

    pub(crate) fn of_script(word: &OsStr) -> Option<Self> {
        match Path::new(word).extension()?.to_str()? {
            "java" | "jar" => Some(Self::Java),
            "py" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::Node),
            _ => None,
        }
    }

    /// BOJ's memory limit included the runtime, whose size differs here. So what the runtime took
    /// there comes off the limit, and what it takes here comes off the measurement.
    pub(crate) fn allowance(self, limit: &Limit) -> Allowance {
        let stated = limit.seconds;
        let doubled = limit.megabytes * 2;
        let (seconds, megabytes, runtime_megabytes) = match self {
            Self::Java => (stated * 2.0 + 1.0, doubled + 16, 16),
            Self::Python => (stated * 3.0 + 2.0, doubled + 32, 32),
            Self::PyPy => (stated * 3.0 + 2.0, doubled + 128, 109),
            Self::Node => (stated * 3.0 + 2.0, doubled, 8),
            Self::Native => (stated, limit.megabytes, 0),
        };
        Allowance {
            time_ns: (if limit.extra_time { seconds } else { stated } * 1e9) as u64,
            extra_bytes: megabytes.saturating_sub(runtime_megabytes) << 20,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Runtime::{Java, Native, Node, PyPy, Python};
    use super::*;

    #[test]
    fn is_guessed_from_the_command() {
        let cases = [
            ("/usr/bin/java -cp python Main", Java),
            ("env A=1 python3.11 solve", Python),
            ("./solve.py", Python),
            ("pypy3 x.py", PyPy),
            ("nodejs main", Node),
            ("./javelin", Native),
        ];
        for (command, runtime) in cases {
            let words: Vec<OsString> = command.split(' ').map(OsString::from).collect();
            assert_eq!(Runtime::guess(&words), runtime);
        }
    }

    #[test]
    fn allowances_are_bojs() {
        let allowed = |runtime: Runtime, megabytes, extra_time| {
            let limit =
                Limit { problem: String::new(), max_n: 1, seconds: 2.0, extra_time, megabytes };
            let allowance = runtime.allowance(&limit);
            (allowance.time_ns / 1_000_000_000, allowance.extra_bytes >> 20)
        };
        assert_eq!(
            [Java, Python, PyPy, Node, Native].map(|runtime| allowed(runtime, 4, true)),
            [(5, 8), (8, 8), (8, 27), (8, 0), (2, 4)]
        );
        assert_eq!([Java, Node].map(|runtime| allowed(runtime, 128, false)), [(2, 256), (2, 248)]);
    }
}
