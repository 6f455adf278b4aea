use std::ffi::OsString;
use std::path::Path;

use countout_results::Allowance;
use countout_study::Limit;

/// Decides which of BOJ's allowances a program gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// Time ×2 + 1 s, memory ×2.
    Java,
    /// Time ×3 + 2 s, memory ×2.
    Python,
    /// The limits as stated.
    Native,
}

impl Language {
    /// The name that `--language` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::Python => "python",
            Self::Native => "native",
        }
    }

    /// From the first word that names an interpreter or one of its files, so that wrappers such
    /// as `env` do not hide it.
    pub fn guess(command: &[OsString]) -> Self {
        let of_file = |word: &OsString| match Path::new(word).extension()?.to_str()? {
            "java" | "jar" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        };
        command
            .iter()
            .find_map(|word| Self::of_interpreter(word).or_else(|| of_file(word)))
            .unwrap_or(Self::Native)
    }

    pub(super) fn of_interpreter(word: &OsString) -> Option<Self> {
        let file = Path::new(word).file_name()?.to_str()?;
        match file.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" => Some(Self::Java),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }

    /// The fixed part of BOJ's memory allowance stands for the idle runtime. That is measured and
    /// subtracted here, so only the multiplied part is left.
    pub(crate) fn allowance(self, limit: &Limit) -> Allowance {
        let (seconds, memory_factor) = match self {
            Self::Java => (limit.seconds * 2.0 + 1.0, 2),
            Self::Python => (limit.seconds * 3.0 + 2.0, 2),
            Self::Native => (limit.seconds, 1),
        };
        let seconds = if limit.extra_time { seconds } else { limit.seconds };
        Allowance {
            time_ns: (seconds * 1e9) as u64,
            extra_bytes: (limit.megabytes * memory_factor) << 20,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Language::{self, Java, Native, Python};
    use super::*;

    #[test]
    fn is_guessed_from_the_command() {
        let cases = [
            ("/usr/bin/java -cp python Main", Java),
            ("env A=1 python3.11 solve", Python),
            ("./solve.py", Python),
            ("pypy3 x", Python),
            ("./javelin", Native),
        ];
        for (command, expected) in cases {
            let words: Vec<OsString> = command.split(' ').map(OsString::from).collect();
            assert_eq!(Language::guess(&words), expected, "{command}");
        }
    }

    #[test]
    fn allowances_are_bojs() {
        let allowed = |language: Language, extra_time| {
            let limit =
                Limit { problem: String::new(), max_n: 1, seconds: 2.0, extra_time, megabytes: 4 };
            let allowance = language.allowance(&limit);
            (allowance.time_ns / 1_000_000_000, allowance.extra_bytes >> 20)
        };
        assert_eq!(
            [Java, Python, Native].map(|language| allowed(language, true)),
            [(5, 8), (8, 8), (2, 4)]
        );
        assert_eq!(allowed(Java, false), (2, 8));
    }
}
