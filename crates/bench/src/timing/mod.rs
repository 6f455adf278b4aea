//! The one timing loop, and what it needs to give a true figure.

pub(crate) mod clock;
pub(crate) mod forgetting;
pub(crate) mod pacing;
pub(crate) mod recipe;
pub(crate) mod timer;
mod witness;
