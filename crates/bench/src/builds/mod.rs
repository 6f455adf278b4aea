//! The executables that are measured. Each *side* is the same bench, as Cargo builds and runs it in
//! some tree. It has a folder of its own, so what Cargo built for the user is only ever read.

mod checkout;
pub(crate) mod code;
pub(crate) mod command;
mod crates;
mod git;
pub(crate) mod introduction;
mod layouts;
mod order;
mod placing;
pub(crate) mod project;
mod seeding;
mod sides;
mod variant;

pub(crate) use git::Revision;
pub(crate) use order::BuiltSide;
pub(crate) use variant::VariantRequest;
