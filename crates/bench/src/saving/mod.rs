//! Gets a run's figures safely into a report.

pub(crate) mod destination;
pub(crate) mod publish;
pub(crate) mod unfinished;
