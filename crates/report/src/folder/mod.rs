//! A report on disk: who may write it, and what a new run replaces.

mod archive;
mod bounds;
mod checks;
mod contents;
mod lock;
mod replace;
mod signature;
mod staging;

pub use contents::{JUDGED, RESERVED_FOLDERS, SCRATCH};
pub(crate) use contents::{load, load_past};
pub use lock::Folder;
pub use replace::Staged;
pub use signature::may_replace;
pub use staging::finish_publishing;
