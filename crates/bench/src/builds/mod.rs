//! The executables that are measured: this one, its other layouts, and another revision's.

pub(crate) mod checkout;
pub(crate) mod code;
pub(crate) mod layouts;
