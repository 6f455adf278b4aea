//! A document as Markdown or HTML, and a table as LaTeX or CSV. Each escapes all text itself.

pub(crate) mod csv;
pub(crate) mod html;
pub(crate) mod latex;
pub(crate) mod markdown;
pub(crate) mod markup;
