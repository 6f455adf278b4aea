//! Tables, free of any markup.

mod grid;
mod of_selection;
mod records;

pub(crate) use grid::{Cell, Table, datum, figure, key, words};
pub(crate) use of_selection::of;
