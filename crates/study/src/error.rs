use std::{fmt, io};

/// Why something that a user typed or saved was refused. A command that meets it exits with 2.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError(String);

impl InputError {
    /// An error with causes gives them all.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(format!("{cause:#}"))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot read the input: {error}"))
    }
}
