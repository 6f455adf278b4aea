use std::marker::PhantomData;
use std::{fmt, io};

/// An error that is only a message. `Kind` lets a caller tell one sort from another.
#[derive(Clone, PartialEq, Eq)]
pub struct Message<Kind>(String, PhantomData<Kind>);

impl<Kind> Message<Kind> {
    /// An error with causes gives them all.
    #[doc(hidden)]
    pub fn new(text: impl fmt::Display) -> Self {
        Self(format!("{text:#}"), PhantomData)
    }
}

impl<Kind> fmt::Display for Message<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<Kind> fmt::Debug for Message<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<Kind> std::error::Error for Message<Kind> {}

/// Why an input was refused, and where.
pub type InputError = Message<Parsing>;

#[derive(Clone, PartialEq, Eq)]
pub enum Parsing {}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot read the input: {error}"))
    }
}
